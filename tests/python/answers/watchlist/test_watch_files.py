import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from porteira.answers.screening_columns import Columns
from porteira.answers.watch_input import read_given
from porteira.answers.watchlist import distinct_rows, with_rows
from porteira.core.errors import PorteiraError

CAR = "PA-1507300-000000000000000000000000000000A1"


def read(folder, text):
    (folder / "rows.csv").write_text(text, encoding="utf-8")
    return read_given(folder, [folder / "rows.csv"], Columns())


def own(rows):
    return [[(cell.kind, cell.text) for cell in row.own_cells] for row in rows]


def typed(folder, *texts):
    return distinct_rows(read_given(folder, texts, Columns()).rows)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (
            f"123.456.789-09\nS.I.F. nº 42\n{CAR}\nMaria Inventada\n",
            [
                [("id", "123.456.789-09")],
                [("sif", "42")],
                [("car", CAR)],
                [("name", "Maria Inventada")],
            ],
        ),
        ("Título\n\nNº SIF;Frigorífico\n42;Boi Bom\n", [[("name", "Boi Bom"), ("sif", "42")]]),
        ("Código do estabelecimento\n15100000123\n", [[("code", "15100000123")]]),
        ("Raiz,UF\n1000001,PA\n", [[("cnpj", "1000001")]]),
        ("id,note\n42,\n12345678909,\n", [[("id", "42")], [("id", "12345678909")]]),
        ("id,nome\n1,Maria Inventada\n", [[("name", "Maria Inventada")]]),
        ("Código,CPF\n1234567,12345678909\n", [[("cpf", "12345678909")]]),
    ],
)
def test_each_kind_of_id_is_read_by_its_heading_or_its_form(tmp_path, text, cells):
    assert list(map(sorted, own(read(tmp_path, text).rows))) == list(map(sorted, cells))


def test_every_sheet_of_a_workbook_is_read(tmp_path):
    book = Workbook()
    for name, rows in {"Pessoas": [["CPF"], [1234567890]], "Plantas": [["SIF"], [42]]}.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "rows.xlsx")
    rows = read_given(tmp_path, [tmp_path / "rows.xlsx"], Columns()).rows
    assert own(rows) == [[("cpf", "1234567890")], [("sif", "42")]]
    assert [(row.sheet, row.line) for row in rows] == [("Pessoas", 2), ("Plantas", 2)]


def test_rows_of_one_party_are_joined_but_not_those_that_share_a_placeholder(tmp_path):
    rows = read(
        tmp_path,
        "cpf;nome\n012.345.678-90;Maria A\n1234567890;Maria B\n"
        "000.000.000-00;Ana C\n000.000.000-00;Ana D\n1,2E+10;Rui E\n1,2E+10;Rui F\n",
    ).rows
    names = [
        [text for kind, text in row if kind == "name"] for row in own(distinct_rows(rows).values())
    ]
    assert names == [["Maria A", "Maria B"], ["Ana C"], ["Ana D"], ["Rui E"], ["Rui F"]]


def test_only_a_rewritten_or_returning_row_starts_a_new_baseline(tmp_path):
    first = with_rows([], typed(tmp_path, "012.345.678-90", "SIF 42"))
    assert with_rows(first, typed(tmp_path, "SIF 0042", "1234567890"), replacing=True) == first
    named = distinct_rows(read(tmp_path, "cpf,nome\n01234567890,Maria Inventada\n").rows)
    second = with_rows(first, named, replacing=True)
    assert [(each.revision, bool(each.removed_on)) for each in second] == [(2, False), (1, True)]
    third = with_rows(second, typed(tmp_path, "SIF 42", "01234567890"))
    assert [(e.watch_id, e.revision, e.removed_on) for e in third] == [(1, 2, None), (2, 2, None)]
    assert third[0].row.cells == second[0].row.cells


@given(st.lists(st.tuples(st.booleans(), st.sets(st.integers(1, 6), min_size=1)), max_size=5))
def test_edits_act_as_on_a_set(tmp_path_factory, edits):
    stored, expected = [], set()
    for replacing, numbers in edits:
        rows = typed(tmp_path_factory.getbasetemp(), *map(str, numbers))
        stored = with_rows(stored, rows, replacing=replacing)
        expected = numbers if replacing else expected | numbers
    assert sorted(int(e.row.cells[0].text) for e in stored if not e.removed_on) == sorted(expected)


def test_a_file_with_no_party_is_refused(tmp_path):
    with pytest.raises(PorteiraError, match="No row has a number or a name"):
        distinct_rows(read(tmp_path, "cpf,cidade\n,Marabá\n").rows)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lst"], "'lst' is no file and no number"),
        (["replace", "2026/suppliers"], "is not a file"),
        (["remove", "12345678909"], "None of that is on the watchlist"),
    ],
)
def test_a_slip_changes_nothing(home, arguments, message):
    assert message in home.run("watch", *arguments, fails=True).stderr
    assert not (home.path / "raw").exists()
