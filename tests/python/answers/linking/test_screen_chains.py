"""`screen` with permits and every list, as in the demo, and with no permits."""

from datetime import date

from benchmarks.raw_rows import land_rows
from porteira.sample.world import EMBARGOED_FARM, UNLISTED_FARM
from porteira.warehouse.duck import scratch_connection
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


def test_the_result_says_when_permits_were_not_consulted(home, tmp_path):
    with scratch_connection(home.settings) as connection:
        entry = "select '1' as codigo_da_sancao, 'Outra Suposta' as nome_do_sancionado"
        land_rows(home.settings, connection, {"ceis": {"ceis": entry}}, str(LISTS_DAY))
    [row] = screen(home, tmp_path, f"cnpj\n{cnpj('29999999')}\n", on=LISTS_DAY)
    assert (row["ceis"], row["chain"]) == ("clear", "permits not consulted")
    assert "the company registry is not loaded" in row["screening_note"]
