"""A spreadsheet dropped on the page."""

import io
import re

import pytest

from porteira.answers.review import HIT_VERDICTS, landed_verdicts
from porteira.sample.world import EMBARGOED_FARM
from porteira.warehouse.turns import take_turn_to_build
from support.web import Visitor, words

SUPPLIERS = (
    "cpf_cnpj;nome\n"
    "529.982.247-25;<script>Maria</script> Qualquer\n"
    ";Zorban Inventadov\n"
    f"{EMBARGOED_FARM.tax_number};=Fazenda\n"
    "11122285;Sem Zeros\n"
).encode()


def screen(visitor, content=SUPPLIERS, name="suppliers.csv", **fields):
    return visitor.post("/screen", {"file": (io.BytesIO(content), name), **fields})


def test_hits_come_first_with_their_evidence_and_no_cpf(visitor):
    page = screen(visitor, name="of 529.982.247-25.csv")
    text = words(page)
    assert text.index("IBAMA embargoes entry") < text.index("Zorban") < text.index("Qualquer")
    assert "exact: same CPF" in text and "EU financial sanctions entry 990001" in text
    assert "<script>Maria" not in page.text and "<script>Maria" in text
    assert not re.search(rf"529\W?982|{EMBARGOED_FARM.tax_number}|11122285", page.text)
    assert re.search(r'href="/show/ref-[a-p]+"', page.text)
    matches = words(visitor.get(f"{page.request.path}?status=match"))
    assert "=Fazenda" in matches and "Zorban" not in matches
    download = visitor.get(f"{page.request.path}/result.xlsx")
    assert download.data.startswith(b"PK") and "529" not in download.headers["Content-Disposition"]


def test_the_download_is_the_file_that_the_command_writes(visitor, demo_home, tmp_path):
    (tmp_path / "suppliers.csv").write_bytes(SUPPLIERS)
    demo_home.run("screen", tmp_path / "suppliers.csv", "--on", "2026-10-01")
    download = visitor.get(f"{screen(visitor, on='2026-10-01').request.path}/result.csv")
    assert download.data == (tmp_path / "suppliers_screened.csv").read_bytes()


@pytest.mark.parametrize(
    ("content", "fields", "message"),
    [
        (b"", {}, "suppliers.csv"),
        (SUPPLIERS, {"on": "yesterday"}, "such as 2026-08-01"),
        (SUPPLIERS, {"on": "2999-01-01"}, "in the future"),
        (SUPPLIERS, {"id_column": "/etc/passwd"}, "cpf_cnpj"),
        (SUPPLIERS, {"name": ""}, "Choose one file"),
    ],
)
def test_a_bad_file_is_explained_by_its_own_name(visitor, demo_home, content, fields, message):
    answer = screen(visitor, content, **fields)
    assert answer.status_code == 400 and message in words(answer)
    assert str(demo_home.path) not in answer.text


def test_a_file_waits_for_a_build_and_a_verdict_is_kept(demo_home, tmp_path):
    home = demo_home.copy_to(tmp_path / "home")
    visitor = Visitor(home.settings)
    with take_turn_to_build(home.path):
        waiting = screen(visitor, b"nome\nZorban Inventadov\n")
        assert waiting.status_code == 409 and "A build is running" in words(waiting)
        assert "A build is running" in words(visitor.get("/sources"))
        assert "Nothing was done" in words(visitor.post("/build", {"model": "links"}))
    address = waiting.request.path
    hit = re.search(r'name="hit" value="(\w+)"', visitor.get(address).text)[1]
    verdict = {"hit": hit, "verdict": "reject", "note": "Another age", "next": address}
    assert "takes no verdict" in words(visitor.post(f"{address}/verdict", verdict | {"hit": "H0"}))
    assert "Your verdicts are saved" in words(visitor.post(f"{address}/verdict", verdict))
    [(key, said)] = landed_verdicts(home.settings, HIT_VERDICTS).items()
    assert (key, said.verdict, said.note) == (hit, "rejected", "Another age")
    stale = visitor.post(f"{address}/again")
    assert stale.status_code == 409 and "out of date" in words(stale)
    assert 'name="model" value="screening_queries"' in stale.text and not visitor.site.jobs.by_key
