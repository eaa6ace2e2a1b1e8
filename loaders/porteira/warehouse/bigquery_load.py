"""Loads the rows of a DuckDB query into a BigQuery table, as Parquet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from duckdb import DuckDBPyConnection
from google.api_core.exceptions import GoogleAPIError
from google.cloud.bigquery import LoadJobConfig, SchemaField

from porteira.core.errors import PorteiraError
from porteira.core.progress import Advance, progress
from porteira.warehouse.bigquery import BigQuery
from porteira.warehouse.sql_text import identifier, literal

# DuckDB's types by BigQuery's. Any other is sent as text.
_TYPES = {
    "BOOLEAN": "BOOLEAN",
    "INTEGER": "INTEGER",
    "BIGINT": "INTEGER",
    "DOUBLE": "FLOAT",
    "BLOB": "BYTES",
    "DATE": "DATE",
    "TIMESTAMP WITH TIME ZONE": "TIMESTAMP",
}
_ALIASES = {"INT64": "INTEGER", "FLOAT64": "FLOAT", "BOOL": "BOOLEAN"}
_PARQUET = "format parquet, compression zstd, row_group_size_bytes '128MB', file_size_bytes '1GB'"


def write_parquet(connection: DuckDBPyConnection, query: str, folder: Path) -> list[SchemaField]:
    """Fill a new folder with files of one schema, and return it in BigQuery's terms."""
    types = {name: kind for name, kind, *_ in connection.execute(f"describe {query}").fetchall()}
    columns = ", ".join(
        f"{identifier(name)}::{kind if kind in _TYPES else 'varchar'} as {identifier(name)}"
        for name, kind in types.items()
    )
    connection.execute(f"copy (select {columns} from ({query})) to {literal(folder)} ({_PARQUET})")
    return [SchemaField(name, _TYPES.get(kind, "STRING")) for name, kind in types.items()]


def load_parquet(
    bigquery: BigQuery, folder: Path, table_id: str, schema: list[SchemaField]
) -> None:
    """Add the folder's files to a table, through the bucket if one is set."""
    files = sorted(folder.iterdir())
    config = LoadJobConfig(
        source_format="PARQUET",
        schema=schema,
        create_disposition="CREATE_NEVER",
        write_disposition="WRITE_APPEND",
    )
    size = sum(file.stat().st_size for file in files)
    with progress(f"Sending {folder.name} to BigQuery", size, "bytes") as advance:
        if bigquery.settings.bucket:
            with _in_bucket(bigquery, files, table_id, advance) as uris:
                bigquery.client.load_table_from_uri(uris, table_id, job_config=config).result()
            return
        for file in files:
            with file.open("rb") as stream:
                bigquery.client.load_table_from_file(stream, table_id, job_config=config).result()
            advance(file.stat().st_size)


def require_loaded(
    bigquery: BigQuery, table_id: str, name: str, rows: int, schema: list[SchemaField]
) -> None:
    [(loaded,)] = bigquery.query(f"select count(*) from `{table_id}`").result()
    found = _columns(bigquery.client.get_table(table_id).schema)
    if loaded != rows:
        fault = f"{loaded:,} rows, not {rows:,}"
    elif found != _columns(schema):
        fault = f"the columns ({found}), not ({_columns(schema)})"
    else:
        return
    raise PorteiraError(
        f"{name} arrived in BigQuery with {fault}. No table was replaced: run the command again."
    )


def _columns(schema: Sequence[SchemaField]) -> str:
    return ", ".join(
        f"{each.name} {_ALIASES.get(each.field_type, each.field_type)}" for each in schema
    )


@contextmanager
def _in_bucket(
    bigquery: BigQuery, files: Sequence[Path], table_id: str, advance: Advance
) -> Iterator[list[str]]:
    """Upload the files, and yield their URLs. Fixed names overwrite what a killed try left."""
    from google.cloud.storage import Client

    name, _, folder = bigquery.settings.bucket.removeprefix("gs://").partition("/")
    bucket = Client(bigquery.settings.project, bigquery.credentials).bucket(name)
    prefix = f"{folder.strip('/')}/{table_id}".lstrip("/")
    blobs = [bucket.blob(f"{prefix}/{file.name}") for file in files]
    try:
        for blob, file in zip(blobs, files, strict=True):
            blob.upload_from_filename(str(file), checksum="crc32c")
            advance(file.stat().st_size)
        yield [f"gs://{name}/{blob.name}" for blob in blobs]
    finally:
        for blob in blobs:
            with suppress(GoogleAPIError):
                blob.delete()
