"""A vintage built on the emulator, beside the same one on DuckDB."""

import json
import re
from dataclasses import replace

import pyarrow.dataset
import pytest
from google.cloud.bigquery import SchemaField, Table

from porteira.builds.ledger import load_ledger
from porteira.core.settings import Target
from porteira.warehouse.bigquery import connect
from porteira.warehouse.reader import open_warehouse
from support.home import Home

BIGQUERY = ("--target", "bigquery")


def rows_of(home, target, table):
    with open_warehouse(replace(home.settings, target=target)) as warehouse:
        return in_order(warehouse.whole_table("gtas", table).read_all())


def in_order(table):
    return sorted(table.to_pylist(), key=lambda row: json.dumps(row, default=str, sort_keys=True))


def statements(jobs):
    return [" ".join(job["query"]["query"].split()) for job in jobs if "query" in job]


@pytest.fixture(scope="module")
def built(emulator_server, project, permits, tmp_path_factory):
    """The home, and the jobs that its build on BigQuery ran."""
    home = Home(tmp_path_factory.mktemp("built"))
    for source, folder in permits.items():
        home.run("gta", "land", source, folder, *BIGQUERY)
    build = ("dbt", "build", "--select", "tag:gta_2026_09", "--exclude-resource-type", "unit_test")
    home.run(*build, cwd=project)
    emulator_server.jobs.clear()
    home.run(*build, *BIGQUERY, cwd=project)
    return home, list(emulator_server.jobs)


def test_every_public_table_has_the_same_rows_as_on_duckdb(built):
    home, _ = built
    tables = [
        name for name in load_ledger(home.settings).builds if re.search(r"\d$|historical$", name)
    ]
    public = [name for name in tables if not name.startswith("parsed_")]
    assert len(rows_of(home, Target.BIGQUERY, "gtas_consolidated_2026_09")) > 300
    assert len(public) > 20
    for table in public:
        assert rows_of(home, Target.BIGQUERY, table) == rows_of(home, Target.DUCKDB, table), table


def test_every_query_is_capped(built):
    caps = {job["query"].get("maximumBytesBilled") for job in built[1] if "query" in job}
    assert caps == {str(500 * 2**30)}


def test_the_consolidated_table_is_partitioned_clustered_and_granted(built):
    table = "`test-project`.`porteira_gtas`.`gtas_consolidated_2026_09`"
    [create] = [sql for sql in statements(built[1]) if f"replace table {table}" in sql]
    assert "partition by range_bucket( transport_year" in create
    assert "cluster by" in create
    grant = f'grant `roles/bigquery.dataViewer` on table {table} to "group:team@example.org"'
    assert any(grant in sql for sql in statements(built[1]))
    of_ledger = grant.replace(table, "`test-project`.`porteira_audit`.`builds`")
    assert any(of_ledger in sql for sql in statements(built[1]))


def test_an_unchanged_table_is_not_built_again(built, project):
    again = built[0].run("dbt", "run", *BIGQUERY, "-s", "parsed_gtas_2026_09", cwd=project)
    assert "UNCHANGED" in again.stdout


def test_an_export_has_the_same_rows_from_either_warehouse(built, project, tmp_path):
    exported = {}
    for target in Target:
        folder = tmp_path / target
        export = ("export", "athena", "--vintage", "2026_09", "--to", folder, "--target", target)
        built[0].run(*export, cwd=project)
        exported[target] = pyarrow.dataset.dataset(folder / "2026_09", partitioning="hive")
    assert in_order(exported[Target.BIGQUERY].to_table()) == in_order(
        exported[Target.DUCKDB].to_table()
    )


def test_a_dry_run_prices_only_the_models_whose_inputs_are_built(built, project, emulator):
    models = ("gta_changed_ids_2023", "gtas_consolidated_2023")
    report = built[0].run("dry-run", *(f"--select={name}" for name in models), cwd=project).stdout
    assert re.search(r"gta_changed_ids_2023 +549,755,813,888 +3\.12 +over PORTEIRA_BIGQ", report)
    assert re.search(
        r"consolidated_2023 +not priced +not priced +gta_changed_ids_2023 has not", report
    )
    assert re.search(r"total .* leaves out \d+ of", report)
    ran = [job for job in emulator.jobs if not job.get("dryRun")]
    assert all(sql.startswith("select") and "clean_gtas" not in sql for sql in statements(ran))


def test_a_users_own_table_gives_the_same_permits_and_is_always_read_anew(
    built, home, project, own_datasets
):
    landed = built[0].rows("select record, source_path, source_modified_at from raw.gtas_2026_09")
    with connect() as bigquery:
        table_id = f"{bigquery.client.create_dataset('theirs').reference}.permits"
        types = {"data": "STRING", "file": "STRING", "seen": "TIMESTAMP"}
        table = bigquery.client.create_table(
            Table(table_id, [SchemaField(*c) for c in types.items()])
        )
        assert not bigquery.client.insert_rows(table, landed)
    columns = {"json_column": "data", "path_column": "file", "modified_column": "seen"}
    variables = json.dumps({"gta_raw_tables": {"2026_09": {"table": table_id, **columns}}})
    build = ("dbt", "build", *BIGQUERY, "--vars", variables, "--select")
    home.run(*build, "+clean_gtas_2026_09", cwd=project)
    expected = rows_of(built[0], Target.DUCKDB, "clean_gtas_2026_09")
    assert rows_of(home, Target.BIGQUERY, "clean_gtas_2026_09") == expected
    assert "UNCHANGED" not in home.run(*build, "parsed_gtas_2026_09", cwd=project).stdout


def test_dbt_replaces_no_model_seed_or_view_that_porteira_did_not_create(
    home, project, own_datasets
):
    names = ["municipality_aliases", "parsed_gtas_2023", "animal_movements_2026_09"]
    with connect() as bigquery:
        bigquery.client.create_dataset(bigquery.dataset_id("gtas"))
        for name in names:
            table = Table(bigquery.table_id("gtas", name), [SchemaField("theirs", "STRING")])
            bigquery.client.create_table(table)
        for name in names:
            build = ("dbt", "build", *BIGQUERY, "--full-refresh", "--select", name)
            assert "Porteira did not create it" in home.run(*build, cwd=project, fails=True).stdout
            assert bigquery.find(bigquery.table_id("gtas", name)).schema[0].name == "theirs"
