"""Sorting and filtering a table's rows."""

from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from porteira.core.language import speaking
from porteira.present.document import Column, Section
from porteira.present.table_order import Arrangement, arranged

FIELDS = ("name", "head", "sold_on", "tax_number")
ROWS = [
    ("Sítio Água Boa", 9, date(2024, 12, 1), "11222333000181"),
    (None, None, None, None),
    ("fazenda São João", 1200, date(2023, 1, 31), "***.456.789-**"),
    ("Água Fria", 0, date(2024, 2, 2), None),
]
TABLE = Section(
    "farms",
    "",
    [*(Column(name, name) for name in FIELDS[:3]), Column("tax_number", "", lambda row: "")],
    [dict(zip(FIELDS, row, strict=True)) for row in ROWS],
)


def heads(**how):
    return [row["head"] for row in arranged(TABLE, Arrangement(**how)).rows]


def test_figures_and_dates_sort_by_value_names_without_accents_and_blanks_last():
    with speaking("pt"):
        assert heads(sort="head") == [0, 9, 1200, None]
        assert heads(sort="-head") == [1200, 9, 0, None]
        assert heads(sort="sold_on") == [1200, 0, 9, None]
        assert heads(sort="name") == [0, 1200, 9, None]
        assert heads(sort="no such column") == [9, None, 1200, 0]


def test_a_filter_needs_every_word_and_forgives_case_accents_and_punctuation():
    assert heads(text="AGUA") == [9, 0]
    assert heads(text="boa água") == heads(text="11222333000181") == [9]
    assert heads(text="agua joao") == []


def test_rows_are_kept_by_a_value_a_blank_or_a_period():
    assert heads(values={"head": "0"}) == [0]
    assert heads(values={"head": ""}) == [None]
    assert heads(values={"sold_on": "2024-02-02..2024-12-01"}) == [9, 0]


@given(st.lists(st.none() | st.integers() | st.floats(allow_nan=False)), st.booleans())
def test_sorting_loses_no_row(values, is_descending):
    table = Section("t", "", [Column("n", "")], [{"n": value} for value in values])
    rows = arranged(table, Arrangement("-" * is_descending + "n")).rows
    figures = sorted((value for value in values if value is not None), reverse=is_descending)
    assert [row["n"] for row in rows] == figures + [None] * values.count(None)
