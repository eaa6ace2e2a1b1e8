import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from porteira.permits.api.ids import read_id_files, request_ids
from porteira.permits.api.known_ids import land_map
from support.home import Home


@pytest.mark.parametrize(
    ("spelling", "asked"),
    [
        ("123.456.789-09", ["12345678909"]),
        ("11.222.333/0001-81", ["11222333xxxxxx"]),
        ("11222333XXXXXX", ["11222333xxxxxx"]),
        ("12.abc.345/01de-35", ["12ABC345xxxxxx"]),
        ("1234567890", ["1234567890", "01234567890", "00001234xxxxxx"]),
        ("1222333000181", ["1222333000181", "01222333xxxxxx"]),
        ("12345678909.0", ["12345678909"]),
        ('="01234567890"', ["01234567890"]),
        ("011222333000181", ["011222333000181"]),
        ("***.456.789-**", []),
        ("../../etc", []),
        ("1,12223E+13", []),
        ("12345678909 98765432100", []),
    ],
)
def test_an_id_is_asked_for_as_the_api_files_it(spelling, asked):
    assert request_ids(spelling) == asked


@given(st.text("0123456789Ax*./- \n", max_size=20))
def test_a_requested_id_is_safe_in_a_path_and_is_retried_as_it_is(spelling):
    for org_id in request_ids(spelling):
        assert org_id.isalnum()
        assert request_ids(org_id, pad=False) == [org_id]


@pytest.mark.parametrize(
    "text",
    [
        "12345678909\n11222333000181\n11222333000262\n",
        "\ufeffFazendas, em 20/07/2026\r\n\r\n11.222.333/0001-81\r\n 123.456.789-09 \r\n",
        "id;Nome;CPF/CNPJ\n1;Boi, Ltda;11222333000181\n2;Sem;\n3;Vaca;12345678909\n",
        '"","org_id"\n"1","12345678909"\n"2",NA\n"3","11222333xxxxxx"\n',
    ],
)
def test_a_list_gives_each_request_once_however_it_was_saved(tmp_path, text):
    (tmp_path / "ids").write_text(text, newline="")
    assert read_id_files([tmp_path / "ids"]) == ["11222333xxxxxx", "12345678909"]


def test_a_cnpj_with_letters_on_the_first_line_is_no_title(tmp_path):
    (tmp_path / "ids").write_text("AB1CD2EF3GH456\n")
    assert read_id_files([tmp_path / "ids"]) == ["AB1CD2EFxxxxxx"]


def test_a_number_cell_that_lost_its_zero_is_still_found(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([1234567890])
    book.save(tmp_path / "ids.xlsx")
    assert "01234567890" in read_id_files([tmp_path / "ids.xlsx"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cnpj\n1,12223E+13\n", "line 2: a spreadsheet has rounded"),
        ("12345678909\nunknown\n", "line 2: 'unknown' is not a CPF or CNPJ"),
        ("12345678909,1\n98765432100,2\n", "line 1, has several values"),
    ],
)
def test_a_line_that_is_no_id_is_named(tmp_path, text, message):
    (tmp_path / "ids").write_text(text)
    with pytest.raises(PorteiraError, match=message):
        read_id_files([tmp_path / "ids"])


def test_the_map_says_which_of_its_rows_do_not_count(tmp_path, capsys):
    (tmp_path / "map.csv").write_text("cnpj;commodity\n191;Beef\n272;beef, pork\n353;\n")
    land_map(Home(tmp_path / "home").settings, tmp_path / "map.csv")
    assert "2 rows are not BEEF, and are left out: (empty), BEEF_PORK." in capsys.readouterr().err
