"""Reading Porteira's tables on BigQuery."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.warehouse.bigquery import BigQuery, connect
from porteira.warehouse.list_snapshot import move_from_bigquery
from porteira.warehouse.runs import RUN_COLUMNS, read_runs

if TYPE_CHECKING:
    from google.cloud.bigquery import QueryJob
    from google.cloud.bigquery.table import RowIterator

_SCHEMAS = (
    "audit|companies|geo|graph|gtas|linking|lists|public_records|raw|securities|supply_chains"
)
_TEXT_OR_TABLE = re.compile(
    r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|--[^\n]*|/\*.*?\*/"""
    rf"|(?P<clause>\b(?:from|join)\s+)?(?<![\w.`-])(?P<quote>`?)(?P<schema>{_SCHEMAS})\."
    r"(?P<table>\w+)(?P=quote)(?![\w.])|`[^`]*`",
    re.IGNORECASE | re.DOTALL,
)
_RUN_TYPES = {"varchar": "string", "bigint": "int64", "timestamptz": "timestamp"}
_RUNS = "porteira_runs"


@dataclass(frozen=True)
class BigQueryWarehouse:
    bigquery: BigQuery
    settings: Settings

    def tables(self, schemas: Iterable[str]) -> set[tuple[str, str]]:
        from google.api_core.exceptions import NotFound

        found: set[tuple[str, str]] = set()
        for schema in schemas:
            with suppress(NotFound):
                listed = self.bigquery.client.list_tables(self.bigquery.dataset_id(schema))
                found.update((schema.lower(), table.table_id.lower()) for table in listed)
        return found

    def relation(self, schema: str, table: str) -> str:
        if (schema, table) == ("audit", "runs"):
            return _runs_query()
        if not re.fullmatch(r"\w+", schema + table):
            raise PorteiraError(f"{schema}.{table} is no name for a table.")
        return f"`{self.bigquery.table_id(schema, table)}`"

    def has_table(self, schema: str, table: str) -> bool:
        if (schema, table) == ("audit", "runs"):
            return True
        return self.bigquery.find(self.bigquery.table_id(schema, table)) is not None

    def rows(
        self, query: str, parameters: Mapping[str, Any] | None = None
    ) -> list[tuple[Any, ...]]:
        return [row.values() for row in self._start(query, parameters).result()]

    def batches(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, size: int = 100_000
    ) -> pa.RecordBatchReader:
        return self._stream(self._start(query, parameters).result(), size)

    def whole_table(self, schema: str, table: str) -> pa.RecordBatchReader:
        stored = self.bigquery.client.get_table(self.bigquery.table_id(schema, table))
        if stored.table_type != "TABLE":
            return self.batches(f"select * from {self.relation(schema, table)}")
        # Unlike a query's answer, a table is read whatever its size.
        return self._stream(self.bigquery.client.list_rows(stored), 100_000)

    def scratch_table(self, query: str, parameters: Mapping[str, Any] | None = None) -> str:
        """Run a query, and name the private table in which BigQuery keeps its answer for a day."""
        job = self._start(query, parameters)
        job.result()
        return f"`{job.destination}`"

    def users_query(self, query: str) -> str:
        """Add the prefix to schema names, or `gtas.x` would be the user's own dataset `gtas`."""

        def prefixed(match: re.Match[str]) -> str:
            schema, table = (match["schema"] or "").lower(), match["table"]
            if schema and (match["clause"] or self.has_table(schema, table)):
                return (match["clause"] or "") + self.relation(schema, table)
            return match[0]

        query = _TEXT_OR_TABLE.sub(prefixed, query)
        if self._start(query, None, dry_run=True).statement_type != "SELECT":
            raise PorteiraError("Only one SELECT can be run here: the warehouse is read-only.")
        return query

    def _start(
        self, query: str, parameters: Mapping[str, Any] | None, *, dry_run: bool = False
    ) -> "QueryJob":
        values = dict(parameters or {})
        if f"${_RUNS}" in query:
            values[_RUNS] = [json.dumps(asdict(run)) for run in read_runs(self.settings.home)]
        return self.bigquery.query(query, values, dry_run=dry_run)

    def _stream(self, rows: "RowIterator", size: int) -> pa.RecordBatchReader:
        batches = iter(rows.to_arrow_iterable(self._fast_reader(), max_queue_size=2))
        first = next(batches, None)
        if first is None:
            from google.cloud.bigquery._pandas_helpers import bq_to_arrow_schema

            return pa.RecordBatchReader.from_batches(bq_to_arrow_schema(rows.schema), [])
        slices = (
            batch.slice(start, size)
            for batch in chain([first], batches)
            for start in range(0, batch.num_rows, size)
        )
        return pa.RecordBatchReader.from_batches(first.schema, slices)

    def _fast_reader(self) -> Any:
        """Return a client of the Storage Read API, or None when another endpoint is set."""
        if self.bigquery.settings.endpoint:
            return None
        from google.cloud.bigquery_storage import BigQueryReadClient

        return BigQueryReadClient(credentials=self.bigquery.credentials)


def _runs_query() -> str:
    """Return SQL for `audit.runs` over a parameter, since the runs are files in the home."""
    columns = ", ".join(
        f"cast(json_value(run, '$.{name}') as {_RUN_TYPES[kind]}) as {name}"
        for name, kind in RUN_COLUMNS.items()
    )
    return f"(select {columns} from unnest(${_RUNS}) as run)"


@contextmanager
def open_bigquery(settings: Settings) -> Iterator[BigQueryWarehouse]:
    with connect() as bigquery:
        warehouse = BigQueryWarehouse(bigquery, settings)
        # A home that cannot be written can still be read.
        with suppress(OSError):
            move_from_bigquery(settings, warehouse)
        yield warehouse
