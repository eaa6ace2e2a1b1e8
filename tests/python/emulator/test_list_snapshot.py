"""The first release's snapshot on BigQuery, which reaches `raw` whoever comes first."""

from dataclasses import replace

import pytest

from porteira.core.settings import Target
from porteira.warehouse.bigquery import connect
from porteira.warehouse.raw_store import RawStore
from porteira.warehouse.send import send_landed
from support.declared import raw_rows

pytestmark = pytest.mark.usefixtures("own_datasets")


@pytest.fixture
def released(home):
    """A home with the first release's notes, and a snapshot of one version on BigQuery."""
    with RawStore(home.path).draft("ceis") as draft:
        draft.publish({}, {"releases": [{"load_version": "2026-08-01.a", "rows": {"ceis": 1}}]})
    with connect() as bigquery:
        bigquery.client.create_dataset(bigquery.dataset_id("lists"))
        dataset = "`.`".join(bigquery.table_id("lists", "entry_versions").split("."))
        bigquery.query(
            f"create table `{dataset}` options (labels = [('created_by', 'porteira')]) as "
            "select 'a' as dbt_scd_id, 'ceis:1' as entry_key, 'ceis' as list, "
            "numeric '10.5' as fine, date '2026-08-01' as release_date, "
            "date '2026-08-01' as last_seen_on, cast(null as date) as superseded_on"
        ).result()
    return home


def on_bigquery(columns):
    with connect() as bigquery:
        table = bigquery.table_id("raw", "snapshot_entries")
        return [row.values() for row in bigquery.query(f"select {columns} from `{table}`").result()]


def at_home(home):
    return raw_rows(home.path, "list_snapshot", "snapshot_entries", "entry_key, fine::double")


def test_a_command_brings_the_snapshot_home_and_sends_it_back_as_raw(released):
    send_landed(replace(released.settings, target=Target.BIGQUERY), [])
    assert at_home(released) == [("ceis:1", 10.5)]
    assert on_bigquery("entry_key, moved_from") == [("ceis:1", "bigquery")]


def test_plain_dbt_copies_it_to_raw_where_the_next_command_finds_it(released):
    released.run("dbt", "--target", "bigquery", "seed", "--select", "states")
    assert on_bigquery("entry_key, moved_from") == [("ceis:1", "bigquery")]
    with connect() as bigquery:
        bigquery.client.delete_table(bigquery.table_id("lists", "entry_versions"))
    released.run("status", "--target", "bigquery")
    assert at_home(released) == [("ceis:1", 10.5)]
