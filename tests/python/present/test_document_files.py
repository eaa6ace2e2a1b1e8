import json
from datetime import date, datetime

import openpyxl
import pyogrio
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from porteira.core.errors import PorteiraError
from porteira.core.language import speaking
from porteira.present.document import Column, Document, Section
from porteira.present.document_files import write_document

ALTAMIRA, MARABA = "1500602", "1504208"


def document(*rows, **options):
    columns = [Column(field, field) for field in rows[0]]
    return Document("A question", [Section("rows", "Rows", columns, rows)], **options)


def features(tmp_path, *rows):
    write_document(document(*rows), tmp_path / "map.geojson")
    assert pyogrio.read_info(tmp_path / "map.geojson")["features"] == len(rows)
    return json.loads((tmp_path / "map.geojson").read_text())["features"]


def test_a_workbook_has_typed_cells_and_ids_as_text(tmp_path):
    row = {"id": "00012345", "head": 29505, "share": 0.25, "day": date(2025, 3, 1), "is_it": False}
    row |= {"name": "=1+1", "huge": 12345678901234567, "old": date(1899, 1, 1), "list": ["a", 1]}
    with speaking("pt"):
        write_document(document(row), tmp_path / "answer.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "answer.xlsx").worksheets[0][2]
    assert [(cell.value, cell.data_type, cell.number_format) for cell in cells] == [
        ("00012345", "s", "@"),
        (29505, "n", "#,##0"),
        (0.25, "n", "0.0%"),
        (datetime(2025, 3, 1), "d", "dd/mm/yyyy"),
        (False, "b", "General"),
        ("=1+1", "s", "@"),
        ("12345678901234567", "s", "@"),
        ("1899-01-01", "s", "@"),
        ("a; 1", "s", "@"),
    ]


def test_a_workbook_says_its_sources_and_limits_and_what_an_empty_table_means(tmp_path):
    source = {"source": "ceis", "release_date": date(2026, 9, 30), "landed_on": date(2026, 10, 2)}
    empty = Section("leads", "Leads", [Column("a", "A")], [], when_empty="Not checked.")
    sections = [*document({"a": 1}).sections, empty]
    with speaking("pt"):
        write_document(Document("Why?", sections, ["A limit."], [source]), tmp_path / "a.xlsx")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["Rows", "Fontes e limitações"]
    assert list(book.worksheets[1].values)[3:] == [
        ("Fonte", "ceis: publicação de 30/09/2026, carga em 02/10/2026"),
        ("Limitação", "Leads: Not checked."),
        ("Limitação", "A limit."),
    ]


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from([*"=+-@<>&'\"ã 0\n", "<r>", "</r>", "http://a", "_x0041_"]), min_size=1
    )
)
def test_any_text_comes_back_from_a_workbook_as_it_was(tmp_path_factory, parts):
    path = tmp_path_factory.mktemp("text") / "answer.xlsx"
    texts = ["".join(parts), f"<r>{''.join(parts)}</r>"]
    write_document(document({"a": texts[0], "b": texts[1]}), path)
    book = CalamineWorkbook.from_path(path)
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1] == texts


def test_a_map_keeps_the_rows_that_it_cannot_place(tmp_path):
    placed, unknown = features(tmp_path, {"geocode": ALTAMIRA}, {"geocode": None})
    longitude, latitude = placed["geometry"]["coordinates"]
    assert -56 < longitude < -52 and -9 < latitude < -3
    assert placed["properties"] == {"geocode": ALTAMIRA, "placed_by": "municipality"}
    assert unknown["geometry"] is None


def test_a_flow_is_a_line_unless_it_stays_in_one_municipality_or_lacks_an_end(tmp_path):
    rows = [
        {"origin_geocode": ALTAMIRA, "destination_geocode": to} for to in (MARABA, ALTAMIRA, None)
    ]
    kinds = [each["geometry"] and each["geometry"]["type"] for each in features(tmp_path, *rows)]
    assert kinds == ["LineString", "Point", None]


def test_a_shape_comes_before_the_municipality(tmp_path):
    box = shapely.box(-52, -5, -51, -4)
    rows = [{"shape": shape, "geocode": ALTAMIRA} for shape in (box.wkb, None)]
    outlined, centred = features(tmp_path, *rows)
    assert shapely.geometry.shape(outlined["geometry"]).equals(box)
    assert outlined["properties"] == {"geocode": ALTAMIRA, "placed_by": "shape"}
    assert centred["geometry"]["type"] == "Point"


def test_rows_with_no_place_make_no_map(tmp_path):
    with pytest.raises(PorteiraError, match="no place"):
        write_document(document({"a": 1}), tmp_path / "map.geojson")
    assert list(tmp_path.iterdir()) == []
