"""Runs the stages of screening, which dbt compiled into two tables of queries."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from porteira.answers import name_search
from porteira.answers.records import Record, RecordReader
from porteira.warehouse.reader import Warehouse

LOOKUPS, SCREENING = "lookup_queries", "screening_queries"
# BigQuery takes a request of 10 MB.
_BYTES_PER_QUERY = 8_000_000
_STAGE = re.compile(r"\{([a-z_]+)\}")

# The row, the subject within it, its relation to the row's party, the kind of column, the text.
Cell = tuple[int, int, str, str, str]


class Stages:
    """Each stage is run once, when it is first needed, into a table that lasts for the session."""

    def __init__(
        self, warehouse: Warehouse, models: Sequence[str], cells: Iterable[Cell], day: date
    ) -> None:
        self._warehouse, self._day = warehouse, day
        self._queries: dict[str, str] = {}
        for model in models:
            self._queries |= warehouse.whole_table("linking", model).read_all().to_pylist()[0]
        parts = [
            warehouse.scratch_table(self._queries["cells_query"], {"items": items})
            for items in _in_requests(cells)
        ]
        union = " union all ".join(f"select * from {part}" for part in parts)
        self._tables = {"cells": warehouse.scratch_table(union) if parts[1:] else parts[0]}

    def override(self, queries: Mapping[str, str]) -> None:
        """Add stages that are stored elsewhere, in place of any of the same name."""
        self._queries |= queries

    def records(self, stage: str, order: str, *, unmask: bool = True) -> list[Record]:
        query = f"select * from {self.table(stage)} order by {order}"
        return RecordReader(self._warehouse, unmask).all(query)

    def table(self, stage: str) -> str:
        if stage not in self._tables:
            self._tables[stage] = self._run(stage)
        return self._tables[stage]

    def _run(self, stage: str) -> str:
        if stage == "name_matches":
            sought = f"select name from {self.table('sought_names')}"
            return name_search.match_names(self._warehouse, sought, {})
        query = _STAGE.sub(lambda name: self.table(name[1]), self._queries[f"{stage}_query"])
        parameters = {"today": self._day.isoformat()} if "$today" in query else None
        return self._warehouse.scratch_table(query, parameters)


def _in_requests(cells: Iterable[Cell]) -> Iterator[str]:
    lines: list[str] = []
    size = 0
    for row, subject, relation, kind, text in cells:
        # A line break in a cell parts two names or numbers.
        written = " ".join(text.replace("\n", " ; ").split())
        lines.append(f"{row}|{subject}|{relation}|{kind}|{written}")
        if (size := size + len(lines[-1].encode())) > _BYTES_PER_QUERY:
            yield "\n".join(lines)
            lines, size = [], 0
    yield "\n".join(lines)
