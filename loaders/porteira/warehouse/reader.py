"""Reading from whichever warehouse the settings name."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol

from porteira.core.settings import Settings, Target
from porteira.warehouse.duck import open_duckdb, open_with_views
from porteira.warehouse.file_views import landings_view

if TYPE_CHECKING:
    import pyarrow as pa


class Warehouse(Protocol):
    """A reader of DuckDB or BigQuery. Queries use `$name` for parameters, `relation` for tables."""

    @property
    def settings(self) -> Settings: ...

    def tables(self, schemas: Iterable[str]) -> set[tuple[str, str]]:
        """Return the schema and name, in lower case, of each table and view in those schemas."""

    def relation(self, schema: str, table: str) -> str: ...

    def has_table(self, schema: str, table: str) -> bool: ...

    def rows(
        self, query: str, parameters: Mapping[str, Any] | None = None
    ) -> list[tuple[Any, ...]]: ...

    def batches(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, size: int = 100_000
    ) -> "pa.RecordBatchReader": ...

    def whole_table(self, schema: str, table: str) -> "pa.RecordBatchReader": ...

    def users_query(self, query: str) -> str:
        """Return a query that a user typed with plain `schema.table` names, ready to run."""
        ...

    def scratch_table(self, query: str, parameters: Mapping[str, Any] | None = None) -> str:
        """Run a query once, and name a relation that holds its rows while the warehouse is open."""


def open_warehouse(settings: Settings) -> AbstractContextManager[Warehouse]:
    """Open the warehouse to read what dbt has built, and `raw.landings`."""
    if settings.target is Target.BIGQUERY:
        from porteira.warehouse.bigquery_reader import open_bigquery

        return open_bigquery(settings)
    return open_with_views(settings, landings_view(settings.home))


def open_everything(settings: Settings) -> AbstractContextManager[Warehouse]:
    """Open the warehouse with the raw tables and `audit.runs` too, which takes longer."""
    return open_duckdb(settings) if settings.target is Target.DUCKDB else open_warehouse(settings)
