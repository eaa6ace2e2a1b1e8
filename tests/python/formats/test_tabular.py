import csv
import gzip
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.chart import BarChart

from porteira.core.errors import PorteiraError
from porteira.formats.tabular import open_table, open_tables


def read(path, **options):
    with open_table(path, "cnpj|razao_social", **options) as table:
        cnpj, name = table.column("cnpj"), table.column("razao_social")
        return [(row.cells[cnpj], row.cells[name]) for row in table.rows]


def saved(folder, content):
    path = folder / "table.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def workbook(folder, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize(
    "text",
    [
        'cnpj,razao_social\n01,"Boi, Ltda"\n02,\n',
        "\ufeffCNPJ;Razão Social\r\n01;Boi, Ltda\r\n02;\r\n",
        'Razão social:,Boi\nCNPJ:,11222333000181\ncnpj,razao_social\n01,"Boi, Ltda"\n02,\n',
        "cnpj;razao_social\n01;Boi, Ltda\n\ufeffCNPJ;RAZAO_SOCIAL\n02;\n",
        "sep=|\n cnpj | RAZAO SOCIAL \n01|Boi, Ltda\n02",
        "Fornecedores, por CNPJ\t\n\nRazão social\tCNPJ\n\t\nBoi, Ltda\t01\n\n\t02\n",
        'CNPJ\r"cnpj";"razao_social";\r"01";"Boi, Ltda";\r"cnpj";"razao_social";\r"02";"";\r',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(saved(tmp_path, text)) == [("01", "Boi, Ltda"), ("02", "")]


@given(
    rows=st.lists(st.tuples(*[st.text('a1é,;\t|"\n ').map(str.strip)] * 2).filter(any)),
    separator=st.sampled_from(",;\t|"),
)
def test_what_a_csv_writer_wrote_comes_back(tmp_path_factory, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("cnpj", "razao_social"), *rows])
    assert read(saved(tmp_path_factory.getbasetemp(), text.getvalue())) == rows


def test_utf8_is_never_taken_for_another_encoding(tmp_path):
    with open_table(saved(tmp_path, "cnpj;nome\n1;Ü É SÃO\n"), "cnpj") as table:
        assert [row.cells[1] for row in table.rows] == ["Ü É SÃO"]


@pytest.mark.parametrize("name", ["SÃO JOSÉ", "É SÓ BOI", "Sítio “Boa Fé”, nº 3", "Açaí"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_short_name_is_enough_to_keep_its_accents(tmp_path, encoding, name):
    with open_table(saved(tmp_path, f"cnpj;nome\n1;{name}\n".encode(encoding)), "cnpj") as table:
        assert [row.cells[1] for row in table.rows] == [name]


def test_a_list_with_no_header_keeps_its_first_row_and_its_line_numbers(tmp_path):
    with open_table(saved(tmp_path, "01\n\n1,5\n03\n"), "cnpj") as table:
        assert [(row.line, *row.cells) for row in table.rows] == [(1, "01"), (3, "1,5"), (4, "03")]


def test_number_and_date_cells_become_plain_text(tmp_path):
    rows = [
        ["Title"],
        [],
        ["CNPJ", "Razão Social"],
        [11222333000181.0, datetime(2026, 7, 20)],
        [191],
    ]
    path = workbook(tmp_path, notes=[["About this file"]], data=rows)
    assert read(path) == [("11222333000181", "2026-07-20"), ("191", "")]


def test_a_second_sheet_of_data_is_not_passed_over(tmp_path):
    header = ["cnpj", "razao_social"]
    path = workbook(tmp_path, north=[header, [1, "A"]], south=[header, [2, "B"]])
    with pytest.raises(PorteiraError, match="several sheets: north, south"):
        read(path)
    assert read(path, sheet="south") == [("2", "B")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cnpj,razao_social\n01,Boi, Ltda\n", "line 2: there are 3 cells"),
        ('cnpj,razao_social\n01,"Boi\n02,Vaca\n', "line 2 opens a quote that never closes"),
        ("cnpj,nome\n01,Boi\n", "no column named razao_social. Its columns are: cnpj, nome"),
        ("11.222.333/0001-81,Boi\ncnpj,razao_social\n01,Vaca\n", "line 1 looks like data"),
        ("11222333000181,Boi,\ncnpj,razao_social,uf\n01,Vaca,PA\n", "line 1 looks like data"),
        ("razao_social\nBoi\ncnpj,razao_social\n01,Vaca\n", "lines 1 and 3 .* different headers"),
        ("cnpj,razao_social\n01,Boi\nrazao_social,cnpj\nVaca,02\n", "line 3 is a second header"),
        pytest.param("cnpj,razao_social\n" + "1," * 1_000_001, "line 2 is over 2 MB", id="long"),
        ("cnpj,CNPJ,razao_social\n", "'cnpj' and 'CNPJ'"),
        (b"cnpj,raz\x81o social\n\n", "not utf-8 text"),
        (b"PK\x03\x04 cut short", "not a readable XLSX"),
    ],
)
def test_a_table_that_cannot_be_read_whole_is_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(PorteiraError, match=message):
        read(saved(tmp_path, content))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_accents_survive_each_encoding_that_excel_saves(tmp_path, encoding):
    path = saved(tmp_path, "cnpj;razão social\n01;Conceição\n".encode(encoding))
    assert read(path) == [("01", "Conceição")]


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    path = workbook(tmp_path, data=[["cnpj", "razao_social"], *[[1, "A"]] * 500])
    monkeypatch.setattr("porteira.formats.tabular.table.LARGEST_FILE", path.stat().st_size + 1)
    with pytest.raises(PorteiraError, match="Split it"):
        read(path)


def test_a_cell_keeps_its_place_and_an_error_is_no_blank(tmp_path):
    path = workbook(tmp_path, data=[[], [None, "cnpj"], [], [None, "#N/A"], [None, 0]])
    with open_table(path, "cnpj") as table:
        assert [(row.line, *row.cells) for row in table.rows] == [(4, "", "#N/A"), (5, "", "0")]


def test_a_chart_on_its_own_sheet_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["cnpj", "razao_social"])
    book.active.append([1, "A"])
    book.create_chartsheet("chart", 0).add_chart(BarChart())
    book.save(tmp_path / "book.xlsx")
    assert read(tmp_path / "book.xlsx") == [("1", "A")]


def test_a_stray_cell_in_the_far_corner_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "cnpj", "x"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(PorteiraError, match="spans over 100 million cells"):
        read(tmp_path / "book.xlsx")


@pytest.mark.parametrize("damage", ["a changed digit", "a sheet cut short"])
def test_a_damaged_workbook_gives_no_rows(tmp_path, damage):
    whole = workbook(tmp_path, data=[["cnpj", "razao_social"], [191, "A"], [272, "B"]])
    content = io.BytesIO()
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(content, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, part.split(b'<row r="3"')[0] if "cut" in damage else part)
    with pytest.raises(PorteiraError, match="not a readable XLSX"):
        read(saved(tmp_path, content.getvalue().replace(b">272<", b">273<")))


def test_a_title_that_names_a_column_is_no_header_and_is_said_to_be_left_out(tmp_path, capsys):
    with open_table(saved(tmp_path, "CNPJ,\nuf,cnpj\nPA,01\n"), "cnpj") as table:
        assert [row.cells[table.column("cnpj")] for row in table.rows] == ["01"]
    assert "left out 1 line(s) above the header" in capsys.readouterr().err


def test_every_table_of_a_zip_is_given_and_a_bad_one_hides_no_other(tmp_path):
    bad = [[11222333000181, "Boi"], ["cnpj", "nome"]]
    book = workbook(tmp_path, bad=bad, north=[["cnpj"], [1]], plain=[[2]])
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(book, "book.xlsx")
        archive.writestr("south.csv.gz", gzip.compress(b"cnpj\n3\n"))
    with open_tables(tmp_path / "all.zip", "cnpj") as (first, *others):
        with pytest.raises(PorteiraError, match="sheet 'bad': line 1 looks like data"):
            next(first.rows)
        assert [(t.name, [*t.header], [row.cells[0] for row in t.rows]) for t in others] == [
            ("book.xlsx/north", ["cnpj"], ["1"]),
            ("book.xlsx/plain", [], ["2"]),
            ("south.csv.gz", ["cnpj"], ["3"]),
        ]


def test_a_number_cell_with_more_digits_than_a_spreadsheet_keeps_is_no_id(tmp_path):
    path = workbook(tmp_path, data=[["cnpj", "razao_social"], [1234567890123456, 999999999999999]])
    assert read(path) == [("1.23456789012346E+15", "999999999999999")]


def test_utf8_with_one_bad_byte_is_refused_and_not_garbled(tmp_path):
    content = "cnpj;razao_social\n1;São João\n2;Conceição\n".encode() + b"3;Par\xe1\n"
    with pytest.raises(PorteiraError, match="not utf-8 text throughout"):
        read(saved(tmp_path, content))


def test_the_first_accent_may_come_late(tmp_path):
    content = "cnpj;razao_social\n" + "1;BOI GORDO LTDA\n" * 40_000 + "2;AÇAÍ\n"
    assert read(saved(tmp_path, content.encode("cp1252")))[-1] == ("2", "AÇAÍ")
