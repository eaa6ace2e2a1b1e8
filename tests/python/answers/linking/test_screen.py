import csv
import io

import openpyxl
import pytest

from porteira.answers.screen import screen_file
from porteira.answers.screening_input import Columns
from porteira.core.errors import PorteiraError
from porteira.core.privacy import mask_cpfs
from support import linked
from support.linked import BARRED, HONEST, cnpj

pytestmark = pytest.mark.xdist_group("linked")

BARRED_NAME = "Beltrano Inventado Barrado"
ROUNDED = next(
    number
    for number in (f"{digits}0000000" for digits in range(1_000_000, 1_001_000))
    if linked.with_check_digits(number[:12]) == number
)
# What is screened, and what ceis, pep and ofac must say.
CASES = {
    "a listed CPF": (BARRED, "", "match clear clear"),
    "a CPF that lost its zero": (BARRED[1:], "", "match clear clear"),
    "a branch of a listed company": (
        linked.with_check_digits(f"{linked.BUILDER}0002").lower(),
        "",
        "match clear clear",
    ),
    "a company that a listed one owns": (cnpj(linked.OF_BUILDER), "", "match clear clear"),
    "a root with a probable owner": (linked.FARM, "", "possible clear clear"),
    "a company whose listed owner left": (cnpj(linked.SOLD), "", "clear clear clear"),
    "a company of an owner in doubt": (cnpj(linked.OF_TWIN), "", "possible clear clear"),
    "a namesake": (linked.NAMESAKE, BARRED_NAME, "clear clear clear"),
    "a shared mask": (linked.SAME_MASK, "Outro Inventado", "clear clear clear"),
    "a name alone": ("", BARRED_NAME.lower(), "possible clear clear"),
    "a company's name alone": ("", "Filha das Obras", "possible clear clear"),
    "a name on a list of names": (HONEST, "Imaginary Quentin Nobody", "clear clear possible"),
    "a registered name on such a list": (cnpj(linked.SHIPPER), "", "clear clear possible"),
    "a CPF with no known name": (HONEST, "", "clear clear unchecked"),
    "a mask on a masked list": (linked.MAYOR, "", "clear possible clear"),
    "a mask and another name": (
        linked.with_check_digits("909777888"),
        "Outra Inventada",
        "clear clear clear",
    ),
    "a masked CPF": ("***.345.670-**", "", "possible clear unchecked"),
    "both a CPF and a CNPJ": ("191", "", "possible clear clear"),
    "a destroyed id": ("1,12223E+13", "Sitio Limpo", "unchecked unchecked unchecked"),
    "a destroyed id of a listed name": ("1.2E+10", BARRED_NAME, "possible unchecked unchecked"),
    "a rounded id with right check digits": (ROUNDED, "", "unchecked unchecked unchecked"),
    "a mistyped CPF": ("12345678900", "", "unchecked unchecked unchecked"),
    "SQL": ("'); drop table x; --", "$today|name|\n1", "unchecked unchecked unchecked"),
    "nothing": ("-", "", "unchecked unchecked unchecked"),
}


def read(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def screen(home, folder, content, **columns):
    path = folder / "suppliers.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return screen_file(home.settings, path, None, Columns(**columns), mask_cpfs).output


@pytest.fixture(scope="module")
def screened(linked_home, tmp_path_factory):
    text = io.StringIO()
    rows = [(case, number, name) for case, (number, name, _) in CASES.items()]
    csv.writer(text).writerows([("case", "CPF/CNPJ", "Nome"), *rows])
    output = screen(linked_home, tmp_path_factory.mktemp("screen"), text.getvalue())
    return {row["case"]: row for row in read(output)}


@pytest.mark.parametrize("case", CASES)
def test_each_kind_of_row_gets_its_status(screened, case):
    said = [screened[case][name] for name in ("ceis", "pep", "ofac")]
    assert said == [each.replace("unchecked", "not checked") for each in CASES[case][2].split()]


def test_a_list_that_is_not_loaded_clears_no_one(screened):
    assert {row["ibama_embargoes"] for row in screened.values()} == {"not checked"}
    assert screened["a namesake"]["screening"] == "clear where checked"


def test_a_list_that_is_partly_loaded_finds_but_clears_no_one(linked_home, tmp_path):
    rows = read(screen(linked_home, tmp_path, f"cpf\n{linked.DEBARRED}\n{HONEST}\n"))
    assert [row["tcu"] for row in rows] == ["match", "not checked"]


def test_rows_keep_their_order_and_say_why(screened):
    assert list(screened) == list(CASES)
    assert "spreadsheet has destroyed" in screened["a destroyed id"]["screening_note"]
    assert "spreadsheet" in screened["a rounded id with right check digits"]["screening_note"]
    through = screened["a root with a probable owner"]
    assert "entry 1," in through["ceis_evidence"]
    assert "through BELTRANO INVENTADO BARRADO" in through["ceis_evidence"]
    assert (through["adverse_today"], through["owners"]) == ("possibly", "checked")
    assert screened["a listed CPF"]["adverse_today"] == "yes"
    assert screened["a mask on a masked list"]["adverse_today"] == ""


def test_an_ended_sanction_matches_but_is_not_adverse_today(linked_home, tmp_path):
    [row] = read(screen(linked_home, tmp_path, "cnpj\n191\n"))
    assert (row["ceis"], row["adverse_today"]) == ("match", "")
    assert "until 2021-01-01" in row["ceis_evidence"]


def test_owners_that_cannot_be_seen_are_not_said_to_be_checked(linked_home, tmp_path):
    expected = {
        "not checked": [linked.ABSENT, linked.BUILDER, linked.SOLD_LONG_AGO],
        "partly checked": [linked.MIXED, linked.LISTED, linked.OF_FOREIGNER, linked.OF_BANK],
        "checked": [linked.CLEAN, linked.TRADER],
    }
    by_cnpj = {cnpj(root): status for status, roots in expected.items() for root in roots}
    rows = read(screen(linked_home, tmp_path, "\n".join(["cnpj", *by_cnpj])))
    assert {row["cnpj"]: row["owners"] for row in rows} == by_cnpj


@pytest.mark.parametrize("header", ["C.N.P.J.", "C.P.F./C.N.P.J.", "Nº do C.N.P.J", "Doc."])
def test_a_dotted_header_marks_the_ids(linked_home, tmp_path, header):
    content = f"Fornecedor,{header}\nOutro Nome,{cnpj(linked.BUILDER)}\n"
    [row] = read(screen(linked_home, tmp_path, content))
    assert row["ceis"] == "match"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_as_excel_saves_it_comes_back_with_its_cells(linked_home, tmp_path, encoding):
    content = "Relação de 2026;;\r\n\r\nRAZÃO SOCIAL;Saldo;Obs\r\nGêmeo Inventado;-1,5;=1+1\r\n"
    [row] = read(screen(linked_home, tmp_path, content.encode(encoding)), ";")
    assert list(row.values())[:4] == ["Gêmeo Inventado", "-1,5", "'=1+1", "possible"]


def test_one_bare_column_may_mix_ids_and_names(linked_home, tmp_path):
    rows = read(screen(linked_home, tmp_path, f"{BARRED}\n{BARRED_NAME}\n1,1E+13\nAna Inventada\n"))
    assert [row["ceis"] for row in rows] == ["match", "possible", "not checked", "clear"]


def test_screening_the_result_again_replaces_the_findings(linked_home, tmp_path):
    first = screen(linked_home, tmp_path, f"cpf,nome\n{BARRED},\n").read_bytes()
    assert screen(linked_home, tmp_path, first).read_bytes() == first


def test_a_workbook_with_number_cells_comes_back_as_a_workbook(linked_home, tmp_path):
    workbook = openpyxl.Workbook()
    rows = [
        ("CPF", "CNPJ"),
        (int(BARRED), None),
        (None, int(cnpj(linked.FARM))),
        (None, 1.12223e13),
    ]
    for row in [("Fornecedores",), *rows, (None, int(cnpj(linked.TRADER)))]:
        workbook.active.append(row)
    workbook.save(tmp_path / "in.xlsx")
    printed = linked_home.run("screen", tmp_path / "in.xlsx").stdout
    header, *cells = openpyxl.load_workbook(tmp_path / "in_screened.xlsx").active.values
    statuses = [row[header.index("ceis")] for row in cells]
    assert statuses == ["match", "possible", "not checked", "match"]
    assert "Lines: 5" in printed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cnpj_comprador,cnpj_vendedor\n1,2\n", "Choose with --id-column"),
        ("Nome,Inscrição\nAna,11.444.777/0001-61\n", "'Inscrição'.* --id-column"),
        ("a,b\n1,2\n", "none is named cpf"),
        ("cpf,nome\n", "no rows"),
    ],
)
def test_a_file_that_does_not_say_what_to_screen_is_refused(
    linked_home, tmp_path, content, message
):
    with pytest.raises(PorteiraError, match=message):
        screen(linked_home, tmp_path, content)
    assert not (tmp_path / "suppliers_screened.csv").exists()


def test_the_user_can_name_the_column(linked_home, tmp_path):
    content = f"cnpj_comprador,Quem Vende\n{cnpj(linked.BUILDER)},{HONEST}\n"
    [row] = read(screen(linked_home, tmp_path, content, ids=["quem vende"]))
    assert row["ceis"] == "clear"
