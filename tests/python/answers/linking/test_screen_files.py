"""How `screen` reads the files that users bring."""

import random

import openpyxl
import pytest

from porteira.core.errors import PorteiraError
from support import linked
from support.linked import BARRED, HONEST, cnpj
from support.screened import screen, screen_rows

pytestmark = pytest.mark.xdist_group("linked")

BARRED_NAME = "Beltrano Inventado Barrado"
QUENTIN = "Imaginary Quentin Nobody"
CLEAN = cnpj(linked.CLEAN)
# A sheet, and the role in which its first row is found.
HIDDEN = {
    "split name": ([("Nome", "Sobrenome"), ("Imaginary Quentin", "Nobody")], "the party itself"),
    "surname first": ([("Last name", "First name"), ("Nobody", "Imaginary")], "the party itself"),
    "owner": ([("cnpj", "Beneficial owner"), (CLEAN, QUENTIN)], "an owner"),
    "owners": ([("cnpj", "Sócios"), (CLEAN, f"Ana Limpa, {QUENTIN} e Rui Limpo")], "an owner"),
    "owner's id": ([("cnpj", "Sócio 1", "CPF do sócio 1"), (CLEAN, "Outro", BARRED)], "an owner"),
    "responsible": ([("CNPJ", "CPF do responsável"), (CLEAN, BARRED)], "a representative"),
    "owner's birth": ([("Nome", "Sócio nascimento"), (QUENTIN, "1995")], "the party itself"),
    "farm's owner": ([("cnpj", "Dono da fazenda"), (CLEAN, QUENTIN)], "an owner"),
    "farmer": ([("Fazenda", "Proprietário da fazenda"), ("Um", QUENTIN)], "the party itself"),
    "split owner": (
        [("cnpj", "Nome do sócio", "Sobrenome do sócio"), (CLEAN, "Imaginary", "Nobody")],
        "an owner",
    ),
    "farmer or farm": (
        [("cnpj", "Produtor e fazenda"), (CLEAN, QUENTIN)],
        "someone in another column",
    ),
    "company as farm": (
        [("cnpj", "Fazenda"), (CLEAN, f"{QUENTIN} Ltda")],
        "someone in another column",
    ),
    "split farmer": (
        [("cnpj", "Owner first name", "Owner last name"), (CLEAN, "Imaginary", "Nobody")],
        "the party itself",
    ),
    "with a farm": ([("Nome",), ("Imaginary Nobody - Sítio Ipê Roxo Alto",)], "the party itself"),
    "trading as": ([("Nome",), ("Orvax Teld Kumo Ltd t/a Imaginary Nobody",)], "the party itself"),
    "in a sentence": (
        [("cnpj", "Obs"), (CLEAN, f"comprada em 2019, segundo o cartório, por {QUENTIN} e filhos")],
        "someone in another column",
    ),
    "director": ([("cnpj", "Diretor"), (CLEAN, QUENTIN)], "an officer"),
    "counterparty": ([("cnpj", "Counterparty"), ("", QUENTIN)], "the party itself"),
    "any heading": ([("cnpj", "Quem"), (CLEAN, QUENTIN)], "someone in another column"),
    "remark": ([("cnpj", "Obs"), (CLEAN, f"pagar a {BARRED}")], "someone in another column"),
    "foreign ids": (
        [("Supplier", "Ref"), ("Outra", "00.000.000/0001-91"), ("Acme", "DE1234"), ("Bo", "GB-9")],
        "the party itself",
    ),
    "no header": ([("12", QUENTIN), ("13", "Ana Limpa")], "someone in another column"),
}


def test_a_listed_party_is_found_in_any_sheet_and_column(linked_home, tmp_path):
    workbook = openpyxl.Workbook()
    for name, (rows, _) in HIDDEN.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(tmp_path / "in.xlsx")
    printed = linked_home.run("screen", tmp_path / "in.xlsx", "--on", linked.JULY).stdout
    header, *cells = openpyxl.load_workbook(tmp_path / "in_screened.xlsx").active.values
    rows = [dict(zip(header, row, strict=True)) for row in cells]
    assert len(rows) == 25
    found = {row["sheet"]: row["hit_on"] for row in rows if row["hit_on"]}
    assert found == {name: role for name, (_, role) in HIDDEN.items()}
    assert [row["ceis"] for row in rows if row["Supplier"] == "Acme"] == ["clear"]
    assert "Read 1 row of split name. Columns used: Nome + Sobrenome (name)." in printed

    choice = ("--sheet", "any heading", "--id-column", "cnpj")
    printed = linked_home.run("screen", tmp_path / "in.xlsx", *choice).stdout
    assert "Columns not read of any heading: Quem." in printed
    assert "Sheets not read: split name, surname first," in printed


def test_a_garbled_name_is_never_clear_and_a_sound_one_is(linked_home, tmp_path):
    chance = random.Random(16)
    words = ["José", "João", "Conceição", "Antônio", "Gonçalves", "Araújo", "Inês", "Müller"]
    sound = [f"{chance.choice(words)} Suposto {chance.choice(words)}" for _ in range(40)]
    sound += [name.upper() for name in sound]
    garbled = [
        name.encode(saved, "replace").decode(read, "replace")
        for name in sound
        for saved, read in [
            ("utf-8", "cp1252"),
            ("utf-8", "mac_roman"),
            ("cp1252", "utf-8"),
            ("ascii", "ascii"),
        ]
    ]
    garbled += [
        "José Conceição".encode(saved).decode("cp1252", "replace")
        for saved in ("cp850", "mac_roman")
    ]
    sound += ["Søren Ærø", "D’Ávila Suposto", "SÃO JOÃO — AÇÚCAR", "Nº 1 Suposta®", "Иван Петров"]  # noqa: RUF001
    rows = screen_rows(linked_home, tmp_path, ["nome"], [[name] for name in sound + garbled])
    expected = dict.fromkeys(sound, "clear") | dict.fromkeys(garbled, "not checked")
    assert {row["nome"]: row["ceis"] for row in rows} == expected
    assert "garbled" in rows[-1]["screening_note"]


def test_a_cell_too_long_to_read_is_never_clear(linked_home, tmp_path):
    [row] = screen(linked_home, tmp_path, f"nome\n{'Ana Limpa ' * 300}\n")
    assert (row["screening"], "too long" in row["screening_note"]) == ("not checked", True)


@pytest.mark.parametrize("header", ["C.N.P.J.", "C.P.F./C.N.P.J.", "Nº do C.N.P.J", "Doc."])
def test_a_dotted_header_marks_the_ids(linked_home, tmp_path, header):
    content = f"Fornecedor,{header}\nOutro Nome,{cnpj(linked.BUILDER)}\n"
    [row] = screen(linked_home, tmp_path, content)
    assert row["ceis"] == "match"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_as_excel_saves_it_comes_back_with_its_cells(linked_home, tmp_path, encoding):
    content = "Relação de 2026;;\r\n\r\nRAZÃO SOCIAL;Saldo;Obs\r\nGêmeo Inventado;-1,5;=1+1\r\n"
    [row] = screen(linked_home, tmp_path, content.encode(encoding))
    assert list(row.values())[:4] == ["Gêmeo Inventado", "-1,5", "'=1+1", "possible"]


def test_one_bare_column_may_mix_ids_and_names(linked_home, tmp_path):
    rows = screen(linked_home, tmp_path, f"{BARRED}\n{BARRED_NAME}\n1,1E+13\nAna Inventada\n")
    assert [row["ceis"] for row in rows] == ["match", "possible", "not checked", "clear"]


def test_screening_the_result_again_replaces_the_findings(linked_home, tmp_path):
    first = screen(linked_home, tmp_path, f"cpf,nome\n{BARRED},\n{HONEST},\n")
    assert screen_rows(linked_home, tmp_path, first[0], map(dict.values, first)) == first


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
    printed = linked_home.run("screen", tmp_path / "in.xlsx", "--on", linked.JULY).stdout
    header, *cells = openpyxl.load_workbook(tmp_path / "in_screened.xlsx").active.values
    statuses = [row[header.index("ceis")] for row in cells]
    assert statuses == ["match", "possible", "not checked", "match"]
    assert "Lines: 5" in printed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cnpj_comprador,cnpj_vendedor\n1,2\n", "Choose with --id-column"),
        ("a,b\n1,2\n", "none is named cpf"),
        ("cpf,nome\n", "no rows"),
    ],
)
def test_a_file_that_does_not_say_what_to_screen_is_refused(
    linked_home, tmp_path, content, message
):
    with pytest.raises(PorteiraError, match=message):
        screen(linked_home, tmp_path, content)


def test_the_user_can_name_the_column(linked_home, tmp_path):
    content = f"cnpj_comprador,Quem Vende\n{cnpj(linked.BUILDER)},{HONEST}\n"
    [row] = screen(linked_home, tmp_path, content, ids=["quem vende"])
    assert row["ceis"] == "clear"
