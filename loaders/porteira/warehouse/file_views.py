"""DuckDB views over the home's files: the `raw` schema and `audit.runs`.

They are made anew for each connection, so they follow every landing and a moved home.
"""

import json
from collections.abc import Mapping
from pathlib import Path

from duckdb import DuckDBPyConnection

from porteira.warehouse.raw_store import ROWS_SHOWN, Manifest, RawStore
from porteira.warehouse.runs import RUN_COLUMNS, runs_folder
from porteira.warehouse.sql_text import exact_path, identifier, literal

LANDING_COLUMNS = {
    "table_name": "varchar",
    "dataset": "varchar",
    "fingerprint": "varchar",
    "row_count": "bigint",
    "landed_at": "timestamptz",
    "notes": "varchar",
}


def landings_view(home: Path) -> dict[str, str]:
    """Return the view `raw.landings` alone, which is quick to make as it opens no part."""
    return {"raw.landings": landings_query(RawStore(home).manifests())}


def all_file_views(home: Path) -> dict[str, str]:
    store = RawStore(home)
    manifests = store.manifests()
    tables = {
        f"raw.{identifier(name)}": store.query(
            manifest.dataset, table, manifest.notes.get(ROWS_SHOWN)
        )
        for manifest in manifests
        for name, table in manifest.tables.items()
        if table.parts
    }
    return tables | {"raw.landings": landings_query(manifests), "audit.runs": _runs_query(home)}


def create_views(connection: DuckDBPyConnection, catalog: str, views: Mapping[str, str]) -> None:
    """Make `views`, a query for each name, the only ones in the catalog's `raw` schema."""
    connection.begin()
    connection.execute(f"create schema if not exists {catalog}.raw")
    connection.execute(f"create schema if not exists {catalog}.audit")
    _drop_raw_views(connection, catalog)
    for name, query in views.items():
        connection.execute(f"create or replace view {catalog}.{name} as {query}")
    connection.commit()


def landings_query(manifests: list[Manifest]) -> str:
    """Return SQL with a row per landed table, from which dbt learns what is there or changed."""
    rows = [
        (
            name,
            each.dataset,
            each.fingerprint(name),
            table.rows,
            each.landed_at,
            json.dumps(each.notes),
        )
        for each in manifests
        for name, table in each.tables.items()
    ]
    selects = [f"select {', '.join(literal(str(value)) for value in row)}" for row in rows]
    landings = " union all ".join([_no_rows(LANDING_COLUMNS), *selects])
    typed = ", ".join(f"{name}::{kind} as {name}" for name, kind in LANDING_COLUMNS.items())
    return f"select {typed} from ({landings})"


def _runs_query(home: Path) -> str:
    folder = runs_folder(home)
    if not any(folder.glob("*.json")):
        return _no_rows(RUN_COLUMNS)
    pattern = literal(f"{exact_path(folder)}/*.json")
    return f"select * from read_json({pattern}, columns = {RUN_COLUMNS}, hive_partitioning = false)"


def _no_rows(columns: dict[str, str]) -> str:
    nulls = ", ".join(f"null::{kind} as {name}" for name, kind in columns.items())
    return f"select {nulls} where false"


def _drop_raw_views(connection: DuckDBPyConnection, catalog: str) -> None:
    views = connection.execute(
        "select view_name from duckdb_views() where database_name = ? and schema_name = 'raw'",
        [catalog],
    ).fetchall()
    for (name,) in views:
        connection.execute(f"drop view {catalog}.raw.{identifier(name)}")
