"""Runs the queries that a model of the supply chains stores, one stage after another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from porteira.answers.findings import FindingQueries
from porteira.answers.records import RecordReader


@dataclass(frozen=True)
class ChainStages:
    queries: FindingQueries
    parameters: Mapping[str, str]

    @classmethod
    def read(
        cls, reader: RecordReader, model: str, lists: Sequence[str], **parameters: str
    ) -> "ChainStages":
        queries = FindingQueries.read(reader, lists)
        own = reader.warehouse.rows(f"select name, query from {reader.chains(model)}")
        return cls(replace(queries, texts=queries.texts | dict(own)), parameters)

    @property
    def reader(self) -> RecordReader:
        return self.queries.reader

    def table(self, name: str, **inputs: str) -> str:
        """Run a stored query with these placeholders filled, and return its table's name."""
        query = self.queries.subquery(name, **inputs)
        used = {key: value for key, value in self.parameters.items() if f"${key}" in query}
        return self.reader.warehouse.scratch_table(f"select * from {query}", used)
