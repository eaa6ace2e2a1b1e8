"""What reaches the raw tables on BigQuery, and what never does."""

import json
from dataclasses import replace

import pytest
from google.cloud.bigquery import SchemaField, Table
from werkzeug.wrappers import Response

from porteira.core.errors import PorteiraError
from porteira.core.settings import Target
from porteira.permits.landing.gta import LandingOptions, land_vintage
from porteira.warehouse.bigquery import connect
from porteira.warehouse.reader import open_warehouse
from support.home import Home

pytestmark = pytest.mark.usefixtures("own_datasets")


def on_bigquery(home):
    return replace(home.settings, target=Target.BIGQUERY)


def land(home, folder, vintage="2026_09", fresh=False, **files):
    for name, numbers in files.items():
        file = folder / "download" / name / "gtas" / "00011122285.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps([{"uf": "PA", "num": number} for number in numbers]))
    paths = [folder / "download" / name for name in files]
    land_vintage(on_bigquery(home), vintage, paths, LandingOptions(fresh=fresh))


def numbers(home, vintage="2026_09"):
    with open_warehouse(on_bigquery(home)) as warehouse:
        rows = warehouse.rows(f"select record from {warehouse.relation('raw', f'gtas_{vintage}')}")
    return sorted(json.loads(record)["num"] for (record,) in rows)


def raw_tables():
    with connect() as bigquery:
        return {each.table_id for each in bigquery.client.list_tables(bigquery.dataset_id("raw"))}


def is_copy(request):
    return (
        request.method == "POST"
        and request.is_json
        and "copy" in request.json.get("configuration", {})
    )


def test_farms_join_slaughterhouses_and_a_changed_file_replaces_its_rows(home, tmp_path):
    land(home, tmp_path, slaughterhouses=[1, 2])
    land(home, tmp_path, farms=[3, 4])
    land(home, tmp_path, farms=[5])
    assert numbers(home) == [1, 2, 5]


def test_a_vintage_leaves_another_alone(home, tmp_path):
    land(home, tmp_path / "old", "2023", farms=[1])
    land(home, tmp_path, farms=[2])
    assert (numbers(home, "2023"), numbers(home)) == ([1], [2])


def test_unchanged_tables_are_not_sent_again_unless_they_were_deleted(home, tmp_path, emulator):
    land(home, tmp_path, farms=[1])
    emulator.jobs.clear()
    land(home, tmp_path, farms=[1])
    copied = [job["copy"]["destinationTable"]["tableId"] for job in emulator.jobs if "copy" in job]
    assert "gtas_2026_09" not in copied
    with connect() as bigquery:
        bigquery.client.delete_table(bigquery.table_id("raw", "gtas_2026_09"))
    land(home, tmp_path, farms=[1])
    assert numbers(home) == [1]


@pytest.mark.parametrize(
    ("damage", "message"),
    [("delete from `{}` where record like '%3%'", "2 rows, not 3"), (None, "with the columns")],
)
def test_a_bad_load_replaces_nothing(home, tmp_path, emulator, damage, message):
    land(home, tmp_path, farms=[1])
    before = raw_tables()

    def spoil(request):
        sql = (
            request.json.get("configuration", {}).get("query", {})
            if request.data and request.is_json
            else {}
        )
        if "count(*)" in sql.get("query", "") and "gtas_2026_09__" in sql["query"]:
            staging = sql["query"].split("`")[1]
            with connect() as bigquery:
                if damage:
                    bigquery.query(damage.format(staging)).result()
                else:
                    table = bigquery.client.get_table(staging)
                    table.schema = [*table.schema, SchemaField("extra", "STRING")]
                    bigquery.client.update_table(table, ["schema"])

    emulator.intercept = spoil
    with pytest.raises(PorteiraError, match=message):
        land(home, tmp_path, farms=[2, 3, 4])
    assert (numbers(home), raw_tables()) == ([1], before)


def test_no_build_starts_until_a_sending_that_was_cut_short_is_repeated(
    home, tmp_path, emulator, project
):
    land(home, tmp_path, farms=[1])
    refusal = Response(json.dumps({"error": {"message": "Denied"}}), 403)
    emulator.intercept = lambda request: is_copy(request) and refusal
    with pytest.raises(PorteiraError, match="Denied"):
        land(home, tmp_path, farms=[2])
    emulator.intercept = None
    refused = home.run("dbt", "seed", "-t", "bigquery", "-s", "states", cwd=project, fails=True)
    assert "gta_2026_09 was cut short" in refused.stdout
    land(home, tmp_path, farms=[2])
    with open_warehouse(on_bigquery(home)) as warehouse:
        sent = warehouse.rows(
            f"select table_name, fingerprint from {warehouse.relation('raw', 'landings')}"
        )
    assert sorted(sent) == sorted(home.rows("select table_name, fingerprint from raw.landings"))
    assert numbers(home) == [2]


def test_a_table_that_porteira_did_not_create_is_not_replaced(home, tmp_path):
    with connect() as bigquery:
        bigquery.client.create_dataset(bigquery.dataset_id("raw"))
        table_id = bigquery.table_id("raw", "gtas_2026_09")
        bigquery.client.create_table(Table(table_id, [SchemaField("record", "STRING")]))
        bigquery.query(
            f"insert into `{table_id}` values ($record)", {"record": '{"num": 9}'}
        ).result()
    with pytest.raises(PorteiraError, match="Porteira did not create it"):
        land(home, tmp_path, fresh=True, farms=[1])
    assert numbers(home) == [9]


def test_another_home_replaces_a_vintage_only_with_fresh(home, tmp_path):
    land(home, tmp_path, slaughterhouses=[1])
    other = Home(tmp_path / "other")
    with pytest.raises(PorteiraError, match="another PORTEIRA_HOME"):
        land(other, tmp_path, farms=[2])
    assert numbers(home) == [1]
    land(other, tmp_path, fresh=True, farms=[2])
    assert numbers(home) == [2]


def test_files_go_through_the_bucket_and_do_not_stay_there(home, tmp_path, emulator, monkeypatch):
    monkeypatch.setenv("PORTEIRA_BIGQUERY_BUCKET", "gs://staging/porteira")
    land(home, tmp_path, farms=[1, 2])
    uris = [uri for job in emulator.jobs for uri in job.get("load", {}).get("sourceUris", [])]
    assert uris
    assert all(uri.startswith("gs://staging/porteira/") for uri in uris)
    assert numbers(home) == [1, 2]
    assert not list(emulator.storage.rglob("*.parquet"))


def test_a_users_query_reads_the_prefixed_tables_and_the_runs(home, tmp_path):
    land(home, tmp_path, farms=[1, 2])
    query = (
        "select step, rows_out, 'from raw.x' as note, (select count(*) from raw.gtas_2026_09) as n "
        "from audit.runs where step = 'land'"
    )
    answer = home.run("sql", query, "--target", "bigquery", "--format", "json")
    assert json.loads(answer.stdout) == [
        {"step": "land", "rows_out": 2, "note": "from raw.x", "n": 2}
    ]


def test_a_users_query_cannot_write(home, tmp_path):
    land(home, tmp_path, farms=[1])
    environment = {"PORTEIRA_TARGET": "bigquery"}
    refused = home.run(
        "sql", "delete from raw.gtas_2026_09 where true", env=environment, fails=True
    )
    assert "read-only" in refused.stderr
    assert numbers(home) == [1]
