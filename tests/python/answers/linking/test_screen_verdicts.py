import csv

import pytest

from support import linked
from support.linked import BARRED, cnpj
from support.screened import screen

pytestmark = pytest.mark.xdist_group("linked")


def test_a_verdict_on_a_row_holds_next_time_and_says_who_gave_it(linked_home, tmp_path):
    home = linked_home.copy_to(tmp_path / "home")
    given, hits = tmp_path / "given.csv", tmp_path / "hits.csv"
    given.write_text(
        f"cpf_cnpj,nome\n{linked.HONEST},Imaginary Quentin Nobody\n,Beltrano Inventado Barrado\n"
        f"{cnpj(linked.OF_OFFICER)},\n{linked.DEBARRED},\n"
    )
    home.run("screen", given, "--on", linked.JULY, "--hits", hits)
    with hits.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    # The last row's own CPF is listed, which takes no verdict.
    assert {row["line"] for row in rows} == {"2", "3", "4"}
    for row in rows:
        row["verdict"] = "reject" if row["line"] == "2" else "accept"
    rows[0] |= {"verdict_note": "born in Goiás", "reviewer": "Second desk"}
    with hits.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *map(dict.values, rows)])
    assert "may hold verdicts" in home.run("screen", given, "--hits", hits, fails=True).stderr
    assert "fit no link" not in home.run("review", "import", hits, "--by", "First desk").stdout

    punctuated = "{}.{}.{}-{}".format(*(linked.HONEST[at : at + 3] for at in range(0, 12, 3)))
    officer, accepted, dismissed, other = screen(
        home,
        tmp_path,
        f"Nome;Documento\n;{cnpj(linked.OF_OFFICER)}\nBELTRANO INVENTADO BARRADO;\n"
        f"IMAGINARY QUENTIN NOBODY;{punctuated}\nImaginary Quentin Nobody;{linked.NAMESAKE}\n",
    )
    assert (dismissed["ofac"], dismissed["un"], dismissed["hit_on"]) == ("clear", "clear", "")
    assert "dismissed by Second desk on 20" in dismissed["ofac_evidence"]
    assert '("born in Goiás")' in dismissed["ofac_evidence"]
    assert "dismissed by First desk" in dismissed["un_evidence"]
    assert other["ofac"] == "possible"
    assert (accepted["ceis"], accepted["adverse_today"]) == ("match", "yes")
    assert (officer["screening"], officer["adverse_today"]) == ("possible", "")
    assert "accepted by First desk" in officer["ceis_evidence"]
    stored = str(home.rows("from raw.hit_verdicts"))
    assert BARRED not in stored
    assert linked.HONEST not in stored
