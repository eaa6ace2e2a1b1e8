import pytest
import yaml

from porteira.answers.vintage_diff import Example, diff_vintages
from porteira.core.errors import PorteiraError
from porteira.warehouse.duck import open_duckdb
from support import generated_permits
from support.home import PROJECT

pytestmark = pytest.mark.xdist_group("vintages")


def diff(home, before, after):
    with open_duckdb(home.settings) as warehouse:
        return diff_vintages(warehouse, before, after)


def export(home, query, file):
    home.rows(f"copy ({query}) to '{file}'")
    return file


def test_ids_added_gone_and_changed_are_counted_per_column(vintages_home, generated):
    old, new = (generated_permits.consolidate(generated, name) for name in ("2023", "2026_09"))
    difference = diff(vintages_home, "2023", "2026_09")
    # The pinned permits add RO-P-8 and RO-P-9, and RO-P-4 changes its source.
    assert difference.added == len(new.keys() - old.keys()) + 2
    assert difference.gone == len(old.keys() - new.keys())
    names = {change.column: change for change in difference.columns}["destination_name"]
    renamed = sorted(
        id_
        for id_ in old.keys() & new.keys()
        if old[id_]["destination_name"] != new[id_]["destination_name"]
    )
    first = renamed[0]
    assert names.ids == len(renamed)
    assert names.examples[0] == Example(
        first, old[first]["destination_name"], new[first]["destination_name"]
    )


def test_a_table_published_by_another_tool_is_compared_by_value(vintages_home, tmp_path):
    file = export(
        vintages_home,
        """select replace(id, '-P-', '_P_00') as "ID", 1 as "EXTRA",
            transport_date::timestamp as "TRANSPORT_DATE",
            if(id = 'RO-P-1', 21, num_animals)::double as "NUM_ANIMALS"
        from gtas.gtas_consolidated_2023 where id != 'RO-P-2'""",
        tmp_path / "published.parquet",
    )
    difference = diff(vintages_home, file, "2023")
    assert (difference.added_examples, difference.gone, difference.changed) == (["RO-P-2"], 0, 1)
    assert difference.columns[0].examples == [Example("RO-P-1", 21, 20)]
    assert difference.only_before == ["extra"]


def historical_spellings():
    tests = yaml.safe_load((PROJECT / "models/gta/_unit_tests.yml").read_bytes())["unit_tests"]
    [test] = [each for each in tests if each["model"] == "parsed_gtas_historical"]
    return [(row["source_file"], row["id"]) for row in test["expect"]["rows"] if row["id"]]


@pytest.mark.parametrize(
    ("written", "id_"),
    [*historical_spellings(), *((own, own) for own in ("PA-Q-A123", "PA--12-3", "PA-Q-12/3"))],
)
def test_an_id_pairs_with_the_one_that_the_models_give(home, tmp_path, written, id_):
    other = export(home, f"select '{written}' as id", tmp_path / "other.parquet")
    empty = export(home, "select '' as id limit 0", tmp_path / "empty.parquet")
    assert diff(home, empty, other).added_examples == [id_]


@pytest.mark.parametrize(
    ("query", "cause"),
    [("select 'PA-Q-1' as id from range(2)", "PA-Q-1 twice"), ("select 1 as gta", "no `id`")],
)
def test_a_file_whose_rows_cannot_be_paired_is_refused(vintages_home, tmp_path, query, cause):
    file = export(vintages_home, query, tmp_path / "published.parquet")
    with pytest.raises(PorteiraError, match=cause):
        diff(vintages_home, file, "2023")


def test_the_command_masks_cpfs_in_its_examples(vintages_home, tmp_path):
    query = "select 'RO-P-1' as id, 'other' as origin_tax_number"
    file = export(vintages_home, query, tmp_path / "published.parquet")
    assert "***.111.222-**" in vintages_home.run("gta", "diff", file, "2023").stdout
    assert "00011122285" in vintages_home.run("gta", "diff", file, "2023", "--unmask").stdout
