import json
from datetime import datetime

import duckdb
import openpyxl
import pytest

import porteira
from porteira.answers import references
from porteira.answers.references import reference, resolve
from porteira.core.errors import PorteiraError

CPF = "11144477735"


def test_a_query_goes_to_a_workbook_with_its_sources(demo_home, tmp_path):
    query = (
        "select '007' as a, 2 as a, date '2025-03-01' as day from supply_chains.holdings limit 1"
    )
    demo_home.run("sql", query, "--output", tmp_path / "a.XLSX")
    with (tmp_path / "a.XLSX").open("rb") as file:
        rows, about = openpyxl.load_workbook(file).worksheets
    assert list(rows.values) == [("a", "a_1", "day"), ("007", 2, datetime(2025, 3, 1))]
    sources = {detail.split(":")[0] for what, detail in about.values if what == "Source"}
    assert "gta_2026_09" in sources and "ofac" not in sources


def test_a_query_of_properties_goes_to_a_map(demo_home, tmp_path):
    demo_home.run("sql", "from geo.properties limit 3", "--output", tmp_path / "a.geojson")
    features = json.loads((tmp_path / "a.geojson").read_text())["features"]
    assert [each["geometry"]["type"].removeprefix("Multi") for each in features] == ["Polygon"] * 3


def test_more_rows_than_a_sheet_holds_are_refused_before_the_query_ends(home, tmp_path):
    failed = home.run("sql", "from range(1_000_000_000_000)", "-o", tmp_path / "a.xlsx", fails=True)
    assert "over 1,048,575 rows" in failed.stderr
    assert not (tmp_path / "a.xlsx").exists()


def test_a_dataframe_keeps_its_types_and_leaves_no_lock(home):
    with duckdb.connect(home.settings.warehouse_file) as writer:
        writer.execute("create table t as from (values ('007', 1), ('08', null)) as t(id, head)")
    frame = porteira.sql("from porteira.t order by id", home=home.path)
    assert frame["id"].tolist() == ["007", "08"]
    assert frame["head"].dtype.kind == "i" and frame["head"].isna().tolist() == [False, True]
    with pytest.raises(PorteiraError, match="nowhere"):
        porteira.sql("from nowhere", home=home.path)
    with duckdb.connect(home.settings.warehouse_file) as writer:
        writer.execute("drop table t")


def test_a_reference_outlasts_the_command_in_a_home_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    home = tmp_path / "file" / "home"
    made = reference(home, CPF)
    references._key.cache_clear()
    assert resolve(home, made) == CPF


def test_a_reference_shows_no_digit_and_holds_only_in_its_home(tmp_path):
    made = reference(tmp_path / "one", CPF)
    assert not any(map(str.isdigit, made))
    assert resolve(tmp_path / "one", made.upper()) == CPF
    assert reference(tmp_path / "one", "11444777000161") == "11444777000161"
    for home, text in (("other", made), ("one", made[:-2])):
        with pytest.raises(PorteiraError, match="another home"):
            resolve(tmp_path / home, text)
