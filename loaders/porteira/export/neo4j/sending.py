"""Streams a plan to Neo4j in batches."""

import threading
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from porteira.core.errors import PorteiraError
from porteira.core.progress import progress
from porteira.core.threads import in_parallel
from porteira.export.neo4j.database import Database
from porteira.export.neo4j.node_ids import Recorder
from porteira.export.neo4j.plan import ChangePlan
from porteira.export.neo4j.steps import Step

# One batch is encoded while the server works on the other. More would wait for each other's locks.
_WRITERS = 2


def send(
    database: Database,
    duck: DuckDBPyConnection,
    plan: ChangePlan,
    steps: Iterable[Step],
    batch_size: int,
    record: Recorder | None = None,
) -> None:
    writer = _Writer(database, plan.kind.name)
    with progress(f"Sending {plan.kind.name}", plan.tally.to_send, "rows") as advance:
        for step in steps:
            batches = duck.sql(step.query).to_arrow_reader(batch_size)
            for batch, answer in in_parallel(partial(writer.write, step), batches, _WRITERS):
                advance(len(batch))
                if record:
                    _, places, ids = answer
                    record(batch.column(0).take(pa.array(places)), ids)
            if step.constraint:
                database.run(step.constraint)


class _Writer:
    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name
        self._has_failed = False
        self._turn = threading.Lock()

    def write(self, step: Step, batch: pa.RecordBatch) -> tuple[pa.RecordBatch, list[Any]]:
        # A batch whose answer was lost may have been written, so only a first try may CREATE.
        shortcuts = iter([step.shortcut])

        def attempt() -> list[Any]:
            shortcut = next(shortcuts, None)
            if step.constraint and not shortcut:
                self._database.once(step.constraint)
            return self._try(shortcut or step.statement, batch)

        answer = self._database.retrying(attempt)
        if answer[0] != len(batch):
            raise PorteiraError(
                f"Neo4j found {answer[0]:,} places for {len(batch):,} rows of {self._name}, so its "
                "nodes were changed by something else. Run the export again with --resend."
            )
        return batch, answer

    def _try(self, statement: str, batch: pa.RecordBatch) -> list[Any]:
        columns = {
            f"c{place}": column.to_pylist()
            for place, column in enumerate(batch.columns)
            if f"$c{place}[" in statement
        }
        # After a deadlock, or on a server short of memory, the batches go one at a time.
        with self._turn if self._has_failed else nullcontext():
            try:
                return self._database.once(statement, rows=len(batch), **columns)[0]
            except Exception:
                self._has_failed = True
                raise
