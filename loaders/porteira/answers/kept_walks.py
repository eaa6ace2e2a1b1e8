"""Keeps what the last few long walks found, so that the next question about a plant is quick.

The files hold keys and counts, and no name or number of anyone. They are safe to delete.
"""

import hashlib
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import duckdb

from porteira.builds.ledger import read_ledger
from porteira.core import files
from porteira.warehouse.duck import DuckDBWarehouse
from porteira.warehouse.reader import Warehouse
from porteira.warehouse.sql_text import file_list, literal

FORMAT_VERSION = 1
# A walk that finds less takes no longer than keeping it does.
LEAST_ROWS_KEPT = 100_000
_WALKS_KEPT = 8

Tables = Mapping[str, str]
"""Tables or subqueries, by a name for each."""


def kept_or_walked(
    warehouse: Warehouse, question: object, names: Sequence[str], walk: Callable[[], Tables]
) -> Tables:
    """Return those tables of `walk`, from files if nothing was landed or built since it ran."""
    if not isinstance(warehouse, DuckDBWarehouse):
        return walk()
    facts = repr((read_ledger(warehouse).state(), question))
    digest = hashlib.sha256(facts.encode()).hexdigest()[:32]
    folder = warehouse.settings.home / "walks" / f"v{FORMAT_VERSION}-{digest}"
    paths = {name: folder / f"{name}.parquet" for name in names}
    # The answer does not need the files, so neither a damaged one nor a full disk is a failure.
    with suppress(duckdb.Error):
        return {name: _read(warehouse, path) for name, path in paths.items()}
    tables = walk()
    rows = sum(warehouse.rows(f"select count(*) from {tables[name]}")[0][0] for name in names)
    if rows >= LEAST_ROWS_KEPT:
        with suppress(OSError, duckdb.Error):
            for name, path in paths.items():
                with files.replacing(path) as scratch:
                    copy = f"copy (from {tables[name]}) to {literal(scratch)} (format parquet)"
                    warehouse.connection.execute(copy)
            _forget_oldest(folder.parent)
    return tables


def _read(warehouse: Warehouse, path: Path) -> str:
    return warehouse.scratch_table(
        f"from read_parquet({file_list([path])}, hive_partitioning = false)"
    )


def _forget_oldest(walks: Path) -> None:
    for old in sorted(walks.iterdir(), key=lambda each: -each.stat().st_mtime_ns)[_WALKS_KEPT:]:
        shutil.rmtree(old)
