"""`screen` on the demo, which has permits and every list."""

from datetime import date

from porteira.sample.world import EMBARGOED_FARM, UNLISTED_FARM
from support.linked import HONEST, cnpj
from support.screened import screen

LISTS_DAY = date(2026, 9, 30)


def test_a_farm_that_buys_from_an_embargoed_one_is_not_clear(demo_home, tmp_path):
    content = f"cpf_cnpj\n{UNLISTED_FARM.tax_number}\n"
    [row] = screen(demo_home, tmp_path, content, on=LISTS_DAY)
    assert (row["screening"], row["chain"]) == ("possible", "exposure")
    assert (row["ibama_embargoes"], row["adverse_today"], row["hit_on"]) == ("clear", "", "")
    assert "FAZENDA FAZ DE CONTA" in row["chain_evidence"]
    assert EMBARGOED_FARM.tax_number not in row["chain_evidence"].replace(".", "").replace("-", "")
    [earlier] = screen(demo_home, tmp_path, content, on=date(2001, 1, 1))
    assert (earlier["chain"], earlier["chain_evidence"]) == ("not in the permits", "")


def test_a_row_is_plain_clear_only_when_its_owners_were_checked_too(demo_home, tmp_path):
    content = f"cpf_cnpj,nome\n{HONEST},Honesta Suposta\n{cnpj('29999999')},Ausente Suposta\n"
    person, unknown = screen(demo_home, tmp_path, content, on=LISTS_DAY)
    assert (person["screening"], person["chain"]) == ("clear", "not in the permits")
    assert (unknown["screening"], unknown["owners"]) == ("clear where checked", "not checked")
