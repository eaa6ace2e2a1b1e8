import openpyxl
import pytest

from porteira.core.errors import PorteiraError
from porteira.formats.spreadsheet import write_table


def test_a_workbook_keeps_every_cell_as_text_in_its_place(tmp_path):
    rows = [("a", "b", "c"), ("=1+1", "", "007"), ("<t>&amp;", "São\nJoão", "x\x00y")]
    write_table(tmp_path / "out.xlsx", rows)
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert list(sheet.values)[1:] == [("=1+1", None, "007"), ("<t>&amp;", "São\nJoão", "x_x0000_y")]
    assert sheet["A2"].data_type == "s"


def test_a_cell_too_long_for_a_sheet_leaves_no_file(tmp_path):
    with pytest.raises(PorteiraError, match="Row 2, column 1 is too long"):
        write_table(tmp_path / "out.xlsx", [("a",), ("x" * 40_000,)])
    assert list(tmp_path.iterdir()) == []
