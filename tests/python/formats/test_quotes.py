import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.formats.members import Member
from porteira.formats.tabular import Dialect, read_sheets
from porteira.formats.tabular.csv_blocks import whole_rows


def rows_in_blocks(text, size):
    data = text.encode()
    blocks = (data[at : at + size] for at in range(0, len(data), size))
    parts = (part.decode() for part in whole_rows(blocks, ";", Dialect(), "things"))
    readers = (csv.reader(io.StringIO(p, newline=""), delimiter=";", strict=True) for p in parts)
    return [tuple(row) for reader in readers for row in reader if row]


@settings(max_examples=200)
@given(
    rows=st.lists(st.tuples(*[st.text('a;"\\\n\r é', min_size=1, max_size=6)] * 2), max_size=6),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    size=st.integers(1, 40),
)
def test_values_are_intact_wherever_the_blocks_end(rows, quoting, size):
    text = io.StringIO()
    csv.writer(text, delimiter=";", quoting=quoting).writerows(rows)
    assert rows_in_blocks(text.getvalue(), size) == rows


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"Casa do Vinho "Al Mare""', 'Casa do Vinho "Al Mare"'),
        ('""Al Mare" Casa"', '"Al Mare" Casa'),
        ('""Al Mare""', '"Al Mare"'),
        ('"Bloco "A"; sala 2"', 'Bloco "A"; sala 2'),
        ('"Tubo 2""', 'Tubo 2"'),
        ('"D"Oeste"', 'D"Oeste'),
        ('"B" FUNDOS', '"B" FUNDOS'),
        ('Loja "B"', 'Loja "B"'),
        (' "a;b" ', "a;b"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_quote_that_was_not_doubled_stays_where_it_was(tmp_path, written, value, line_end):
    lines = ["id;name;note", f'"1";{written};""', '"2";"x";"y"', f'"3";"";{written}', ""]
    text = line_end.join(lines)
    right = [("1", value, ""), ("2", "x", "y"), ("3", "", value)]
    assert all(rows_in_blocks(text, size)[1:] == right for size in (3, 17, 1000))

    (path := tmp_path / "things.csv").write_bytes(text.encode())
    [sheet] = read_sheets(Member(path, "things", 0, 1000), "name".__eq__, Dialect())
    assert [tuple(row.cells) for row in sheet.rows()] == right
    batches = [row.values() for batch in sheet.batches() for row in batch.to_pylist()]
    assert [tuple(cell or "" for cell in row) for row in batches] == right
