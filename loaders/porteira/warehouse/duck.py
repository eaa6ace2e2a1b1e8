"""DuckDB connections, all with the same limits."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from porteira.core.errors import PorteiraError
from porteira.core.scratch import ScratchFolder
from porteira.core.settings import Settings, memory_bytes
from porteira.warehouse.file_views import all_file_views, create_views
from porteira.warehouse.sql_text import identifier, literal
from porteira.warehouse.turns import turn_to_read

if TYPE_CHECKING:
    import pyarrow as pa

CATALOG = "porteira"
_BYTES_PER_THREAD = 250e6


def engine_config(settings: Settings, spill_folder: Path) -> dict[str, Any]:
    memory_limit = settings.memory_limit
    return {
        "memory_limit": memory_limit,
        "threads": _threads(memory_limit),
        "temp_directory": str(spill_folder),
        "preserve_insertion_order": False,
        "autoinstall_known_extensions": False,
        # It would fill the memory limit with Parquet that is read once.
        "enable_external_file_cache": False,
        # It copies a named expression into every aggregate that reads it, and sped up no model.
        "disabled_optimizers": "partial_aggregate_pushdown",
    }


def _threads(memory_limit: str) -> int:
    """Return as many threads as the memory limit allows. What each one holds cannot spill."""
    return min(os.cpu_count() or 1, max(2, int(memory_bytes(memory_limit) / _BYTES_PER_THREAD)))


def has_room_for_two_queries(settings: Settings) -> bool:
    """Whether the data is small enough for two queries at once. Two that both spill can fail."""
    landed = 0
    for part in settings.home.glob("raw/*/*.parquet"):
        with suppress(FileNotFoundError):
            landed += part.stat().st_size
    return landed < memory_bytes(settings.memory_limit) / 2


def configure_session(connection: duckdb.DuckDBPyConnection) -> None:
    # The machine's time zone must not reach a table.
    connection.execute("set global timezone = 'UTC'")


@contextmanager
def scratch_connection(settings: Settings) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yield an in-memory DuckDB that spills under the home, and does not lock the warehouse."""
    with (
        ScratchFolder(settings.home) as spill_folder,
        duckdb.connect(config=engine_config(settings, spill_folder)) as connection,
    ):
        configure_session(connection)
        connection.execute("set enable_progress_bar = false")
        yield connection


@contextmanager
def explaining_lock(settings: Settings) -> Iterator[None]:
    try:
        yield
    except duckdb.IOException as error:
        if "lock" not in str(error):
            raise
        raise PorteiraError(
            f"The warehouse {settings.warehouse_file} is locked by another program. "
            "Let it finish, or close it, and try again."
        ) from None


def require_unlocked(settings: Settings) -> None:
    """Make sure that dbt can write to the warehouse, and clear a killed build's spills."""
    settings.home.mkdir(parents=True, exist_ok=True)
    with explaining_lock(settings), duckdb.connect(settings.warehouse_file):
        shutil.rmtree(settings.build_spills, ignore_errors=True)


@dataclass(frozen=True)
class DuckDBWarehouse:
    connection: duckdb.DuckDBPyConnection
    settings: Settings

    def tables(self, schemas: Iterable[str]) -> set[tuple[str, str]]:
        stored = f"from information_schema.tables where table_catalog = '{CATALOG}'"
        wanted = {schema.lower() for schema in schemas}
        found = self.rows(f"select lower(table_schema), lower(table_name) {stored}")
        return {(schema, table) for schema, table in found if schema in wanted}

    def relation(self, schema: str, table: str) -> str:
        return f"{identifier(schema)}.{identifier(table)}"

    def whole_table(self, schema: str, table: str) -> "pa.RecordBatchReader":
        return self.batches(f"from {self.relation(schema, table)}")

    def users_query(self, query: str) -> str:
        return query

    def has_table(self, schema: str, table: str) -> bool:
        found = (
            "from information_schema.tables where table_schema = $schema and table_name = $table"
        )
        return bool(self.rows(found, {"schema": schema, "table": table}))

    def rows(
        self, query: str, parameters: Mapping[str, Any] | None = None
    ) -> list[tuple[Any, ...]]:
        return self.connection.execute(query, parameters).fetchall()

    def batches(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, size: int = 100_000
    ) -> "pa.RecordBatchReader":
        # `execute` would gather the whole answer in memory first.
        answer = self.connection.sql(query, params=parameters)
        if answer is None:
            raise PorteiraError("That statement gives no rows. Write a query.")
        reader: pa.RecordBatchReader = answer.to_arrow_reader(size)
        return reader

    def scratch_table(self, query: str, parameters: Mapping[str, Any] | None = None) -> str:
        name = f"scratch_{secrets.token_hex(8)}"
        self.connection.execute(f"create temporary table {name} as {query}", parameters)
        return name


def open_duckdb(settings: Settings) -> AbstractContextManager[DuckDBWarehouse]:
    """Open the warehouse read-only, with `raw` and `audit.runs` as they are now."""
    return open_with_views(settings, all_file_views(settings.home))


@contextmanager
def open_with_views(settings: Settings, views: Mapping[str, str]) -> Iterator[DuckDBWarehouse]:
    turn = nullcontext() if settings.may_build else turn_to_read(settings.home)
    with turn, scratch_connection(settings) as connection:
        create_views(connection, "memory", views)
        if settings.warehouse_file.exists():
            with explaining_lock(settings):
                file = literal(settings.warehouse_file)
                connection.execute(f"attach {file} as {CATALOG} (read_only)")
            # The fresh views come before those that dbt stored in the warehouse.
            path = f"{CATALOG}.main,memory.raw,memory.audit,{CATALOG}.raw,{CATALOG}.audit"
            # The file has no schema, and so no table, until dbt has connected to it.
            with suppress(duckdb.CatalogException):
                connection.execute(f"set search_path = '{path}'")
        yield DuckDBWarehouse(connection, settings)
