"""Exports to moto's S3 and Glue, read back the way Athena would: through the catalog."""

import io
import json
import secrets
from dataclasses import dataclass

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sqlglot
from werkzeug.wrappers import Response

from porteira.builds.models import all_models
from porteira.core.errors import PorteiraError
from porteira.export import parquet_files
from porteira.export.athena import ExportOptions, export_tables
from porteira.remote.glue import Glue
from porteira.remote.glue_table import GlueTable
from support.aws import s3_error

pytestmark = pytest.mark.xdist_group("athena")

PERMITS = "gtas.gtas_consolidated_2026_09"
TABLE = "gta_v2026_09"


@dataclass
class Lake:
    aws: object
    bucket: str
    database: str

    @property
    def url(self):
        return f"s3://{self.bucket}/gold"

    @property
    def glue(self):
        return self.aws.client("glue")

    def export(self, home, **options):
        return export_tables(
            home.settings, "2026_09", [], self.url, ExportOptions(self.database, **options)
        )

    def table(self, name=TABLE):
        return self.glue.get_table(DatabaseName=self.database, Name=name)["Table"]

    def partitions(self, name=TABLE):
        pages = self.glue.get_paginator("get_partitions")
        found = pages.paginate(DatabaseName=self.database, TableName=name).search("Partitions")
        return {each["Values"][0]: each["StorageDescriptor"]["Location"] for each in found}

    def stored(self, location=""):
        prefix = location.removeprefix(f"s3://{self.bucket}/")
        listing = self.aws.client("s3").list_objects_v2(Bucket=self.bucket, Prefix=prefix)
        return [each["Key"] for each in listing.get("Contents", [])]

    def files(self, location):
        s3 = self.aws.client("s3")
        bodies = (
            s3.get_object(Bucket=self.bucket, Key=key)["Body"] for key in self.stored(location)
        )
        return [pq.ParquetFile(io.BytesIO(body.read())) for body in bodies]

    def visible_rows(self):
        rows = [
            {**row, "transport_year": int(year)}
            for year, location in self.partitions().items()
            for file in self.files(location)
            for row in file.read().to_pylist()
        ]
        return sorted(rows, key=lambda row: row["id"])


@pytest.fixture(scope="module")
def listed_home(demo_home, tmp_path_factory):
    """The demo with two years and some permits of none. dbt has listed its models."""
    home = demo_home.copy_to(tmp_path_factory.mktemp("athena") / "home")
    change(home, f"update {PERMITS} set transport_year = null where id like '%7'")
    change(home, f"delete from {PERMITS} where transport_year < 2025")
    all_models(home.settings)
    return home


@pytest.fixture
def built(listed_home, tmp_path):
    return listed_home.copy_to(tmp_path / "home")


@pytest.fixture
def lake(aws):
    return Lake(aws, aws.bucket(), f"gta_{secrets.token_hex(4)}")


def change(home, statement):
    with duckdb.connect(home.settings.warehouse_file) as connection:
        connection.execute(statement)


def permits_in(home):
    year = "coalesce(transport_year, 0) as transport_year"
    return home.records(f"select * replace ({year}) from {PERMITS} order by id")


def is_call(request, name):
    return request.headers.get("X-Amz-Target", "").endswith(f".{name}")


def test_athena_sees_every_row_and_those_with_no_year_in_partition_0(built, lake):
    built.run(
        "export", "athena", "--vintage", "2026_09", "--to", lake.url, "--database", lake.database
    )
    assert lake.visible_rows() == permits_in(built)
    assert all(key.startswith("gold/2026_09/") for key in lake.stored())
    [file] = lake.files(lake.partitions()["0"])
    assert file.metadata.row_group(0).column(0).compression == "ZSTD"
    [run] = built.rows("select status, rows_out from audit.runs where step = 'export'")
    assert run == ("success", len(permits_in(built)))


def test_glues_types_are_those_of_the_files_and_every_column_has_a_comment(built, lake):
    lake.export(built)
    table = lake.table()
    columns = table["StorageDescriptor"]["Columns"]
    # sqlglot reads the Hive types and DuckDB the Parquet, so no code of the exporter's judges.
    nulls = ", ".join(f"cast(null as {each['Type']}) as `{each['Name']}`" for each in columns)
    declared = duckdb.sql(sqlglot.transpile(f"select {nulls}", read="hive", write="duckdb")[0])
    stored = duckdb.from_arrow(lake.files(lake.partitions()["0"])[0].read())
    assert (declared.columns, declared.types) == (stored.columns, stored.types)
    assert "amount_sent BIGINT)[]" in str(declared.types[declared.columns.index("animals")])
    assert [key["Name"] for key in table["PartitionKeys"]] == ["transport_year"]
    assert all(0 < len(each["Comment"]) <= 255 for each in [*columns, *table["PartitionKeys"]])


def test_a_second_export_leaves_no_stale_row_or_partition(built, lake):
    lake.export(built)
    change(built, f"delete from {PERMITS} where transport_year is null or id like '%3'")
    change(built, f"update {PERMITS} set transport_year = 1999 where id like '%4'")
    lake.export(built)
    assert lake.visible_rows() == permits_in(built)
    assert "0" not in lake.partitions()


def test_only_the_last_two_exports_are_kept_and_no_other_file_is_removed(built, lake):
    theirs = ["gold/2026_09/notes.txt", f"gold/2026_09/{lake.database}-mine/a.parquet"]
    for key in theirs:
        lake.aws.client("s3").put_object(Bucket=lake.bucket, Key=key, Body=b"theirs")
    locations = []
    for _ in range(3):
        lake.export(built)
        locations.append(lake.table()["StorageDescriptor"]["Location"])
    assert [bool(lake.stored(location)) for location in locations] == [False, True, True]
    assert set(theirs) <= set(lake.stored())


@pytest.mark.parametrize(
    ("answer", "message"),
    [(s3_error(403, "AccessDenied"), "AccessDenied"), (Response(), "does not hold the files")],
)
def test_an_upload_that_fails_or_is_lost_leaves_the_previous_export(built, lake, answer, message):
    lake.export(built)
    before = lake.visible_rows()
    change(built, f"delete from {PERMITS} where id like '%3'")
    lake.aws.intercept = lambda request: (
        request.method == "PUT" and "=0/" in request.path and answer
    )
    with pytest.raises(PorteiraError, match=message):
        lake.export(built)
    assert lake.visible_rows() == before


def test_files_that_lack_rows_are_not_registered(built, lake, monkeypatch):
    def lossy(batches, _):
        return (batch.slice(1) for batch in batches)

    monkeypatch.setattr(parquet_files, "_advancing", lossy)
    with pytest.raises(PorteiraError, match="do not match its table"):
        lake.export(built)
    assert lake.stored() == []


@pytest.mark.parametrize("failures", [1, 99])
def test_partitions_that_glue_refuses_are_retried_and_never_passed_over(built, lake, failures):
    lake.export(built)
    change(built, f"delete from {PERMITS} where id like '%3'")
    error = {"PartitionValueList": ["0"], "ErrorDetail": {"ErrorMessage": "Rate exceeded"}}
    refusals = [Response(json.dumps({"Errors": [error]}))] * failures
    lake.aws.intercept = lambda request: (
        is_call(request, "BatchUpdatePartition") and refusals and refusals.pop()
    )
    if failures > 1:
        with pytest.raises(PorteiraError, match=r"partition 0 .* Rate exceeded"):
            lake.export(built)
        refusals.clear()
    lake.export(built)
    assert lake.visible_rows() == permits_in(built)


def test_no_call_carries_more_partitions_than_glue_takes(lake):
    glue, sizes = Glue(lake.database), {}

    def measure(parameters, model):
        lists = [len(value) for value in parameters.values() if isinstance(value, list)]
        sizes[model.name] = max([sizes.get(model.name, 0), *lists])

    glue._client.meta.events.register(
        "provide-client-params.glue.*", lambda params, model, **_: measure(params, model)
    )
    for values in (range(150), range(40, 160)):
        partitions = {str(value): f"{lake.url}/{value}/" for value in values}
        schema, key = pa.schema({"a": pa.string()}), pa.field("n", pa.int32())
        glue.register(GlueTable("many", lake.url, schema, partition_key=key, partitions=partitions))
    assert lake.partitions("many") == partitions
    calls = ("BatchCreatePartition", "BatchUpdatePartition", "BatchDeletePartition")
    assert [sizes[call] for call in calls] == [100, 100, 25]


def retype_a_column(lake):
    kept = ("Name", "Description", "StorageDescriptor", "PartitionKeys", "Parameters")
    table = {key: value for key, value in lake.table().items() if key in kept}
    table["StorageDescriptor"]["Columns"][0]["Type"] = "varchar(9)"
    lake.glue.update_table(DatabaseName=lake.database, TableInput=table)


def add_a_partition(lake):
    partition = {"Values": ["1900"], "StorageDescriptor": {"Location": f"{lake.url}/theirs/"}}
    lake.glue.create_partition(
        DatabaseName=lake.database, TableName=TABLE, PartitionInput=partition
    )


def make_another_table(lake):
    lake.glue.delete_table(DatabaseName=lake.database, Name=TABLE)
    table = {"Name": TABLE, "StorageDescriptor": {"Location": f"{lake.url}/theirs/"}}
    lake.glue.create_table(DatabaseName=lake.database, TableInput=table)


@pytest.mark.parametrize(
    ("edit", "report"),
    [
        (retype_a_column, "changed its columns"),
        (add_a_partition, "partition 1900"),
        (make_another_table, "did not create it"),
    ],
)
def test_a_table_changed_by_hand_is_replaced_only_with_update(built, lake, edit, report):
    lake.export(built)
    edit(lake)
    before = lake.table(), lake.stored()
    with pytest.raises(PorteiraError, match=f"{report}.* --update"):
        lake.export(built)
    assert (lake.table(), lake.stored()) == before
    lake.export(built, update=True)
    assert lake.visible_rows() == permits_in(built)
    assert Glue(lake.database).changes_by_hand(TABLE, update=False) is None


def test_a_dry_run_counts_and_writes_nothing(built, lake, tmp_path):
    [export] = lake.export(built, dry_run=True)
    export_tables(built.settings, "2026_09", [], str(tmp_path / "out"), ExportOptions(dry_run=True))
    assert export.extent.total == len(permits_in(built))
    assert lake.stored() == []
    assert lake.database not in [each["Name"] for each in lake.glue.get_databases()["DatabaseList"]]
    assert not (tmp_path / "out").exists()


def test_select_exports_any_other_model(built, lake):
    name = "gta_quality_2026_09"
    export_tables(built.settings, None, [name], lake.url, ExportOptions(lake.database))
    table = lake.table(name)
    [file] = lake.files(table["StorageDescriptor"]["Location"])
    assert [(file.metadata.num_rows,)] == built.rows(f"select count(*) from gtas.{name}")
    assert table["PartitionKeys"] == []


def test_a_folder_gets_plain_parquet_and_loses_only_what_an_export_wrote(built, tmp_path):
    def export():
        export_tables(built.settings, "2026_09", [], str(tmp_path / "it's [out]"), ExportOptions())

    export()
    change(built, f"delete from {PERMITS} where transport_year is null")
    export()
    folder = tmp_path / "it's [out]" / "2026_09"
    assert pq.read_table(folder).sort_by("id").to_pylist() == permits_in(built)
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(PorteiraError, match=r"notes\.txt, which no export wrote"):
        export()
    assert (folder / "notes.txt").exists()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("update audit.builds set status = 'failed' where model like '%dated_2026_09'", "failed"),
        ("update audit.builds set version = '' where model = 'clean_gtas_2026_09'", "has changed"),
        (f"delete from {PERMITS}", "no permits yet"),
    ],
)
def test_a_failed_stale_or_empty_table_is_not_published(built, lake, statement, message):
    change(built, statement)
    with pytest.raises(PorteiraError, match=message):
        lake.export(built)
    assert lake.stored() == []


def test_missing_credentials_give_one_line(home, lake, monkeypatch, tmp_path):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    arguments = ("export", "athena", "--vintage", "2026_09", "--to", lake.url)
    [line] = home.run(*arguments, fails=True, env={"HOME": str(tmp_path)}).stderr.splitlines()
    assert "No AWS credentials" in line
