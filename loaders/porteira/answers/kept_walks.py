"""Keeps what the last few long walks found, so that the next question about a plant is quick.

The files hold keys and counts, and no name or number of anyone. They are safe to delete.
"""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import duckdb

from porteira.builds.ledger import read_ledger
from porteira.core import files
from porteira.warehouse.duck import DuckDBWarehouse
from porteira.warehouse.reader import Warehouse
from porteira.warehouse.sql_text import literal

FORMAT_VERSION = 1
# A walk that finds less takes no longer than keeping it does.
LEAST_ROWS_KEPT = 100_000
_WALKS_KEPT = 8

Tables = Mapping[str, str]
"""Tables or subqueries, by a name for each."""


def kept_or_walked(warehouse: Warehouse, question: object, walk: Callable[[], Tables]) -> Tables:
    """Return the tables of `walk`, from a file if nothing was landed or built since it last ran."""
    if not isinstance(warehouse, DuckDBWarehouse):
        return walk()
    facts = repr((read_ledger(warehouse).state(), duckdb.__version__, question))
    name = f"v{FORMAT_VERSION}_{hashlib.sha256(facts.encode()).hexdigest()[:32]}"
    file = warehouse.settings.home / "walks" / f"{name}.duckdb"
    with suppress(duckdb.IOException):
        return _opened(warehouse, file)
    tables = walk()
    rows = sum(warehouse.rows(f"select count(*) from {each}")[0][0] for each in tables.values())
    if rows >= LEAST_ROWS_KEPT:
        # The answer does not need the file, so a full or read-only disk is no failure.
        with suppress(OSError, duckdb.IOException):
            _keep(warehouse, file, tables)
    return tables


def _opened(warehouse: DuckDBWarehouse, file: Path) -> Tables:
    warehouse.connection.execute(f"attach {literal(file)} as {file.stem} (read_only)")
    names = warehouse.rows(
        "select table_name from duckdb_tables() where database_name = $name", {"name": file.stem}
    )
    return {name: f"{file.stem}.{name}" for (name,) in names}


def _keep(warehouse: DuckDBWarehouse, file: Path, tables: Tables) -> None:
    with files.replacing(file) as scratch:
        warehouse.connection.execute(f"attach {literal(scratch)} as keeping")
        for name, table in tables.items():
            warehouse.connection.execute(f"create table keeping.{name} as from {table}")
        warehouse.connection.execute("checkpoint keeping; detach keeping")
    newest_first = sorted(file.parent.iterdir(), key=lambda each: -each.stat().st_mtime_ns)
    for old in newest_first[_WALKS_KEPT:]:
        old.unlink()
