"""Rows from the warehouse as dicts that are fit to show: with CPFs masked, unless asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from porteira.core.privacy import masked
from porteira.warehouse.reader import Warehouse

Record = dict[str, Any]


@dataclass(frozen=True)
class RecordReader:
    warehouse: Warehouse
    unmask: bool

    def chains(self, table: str) -> str:
        return self.warehouse.relation("supply_chains", table)

    def all(self, query: str, parameters: Mapping[str, Any] | None = None) -> list[Record]:
        table = self.warehouse.batches(query, parameters).read_all()
        names = table.column_names
        columns = [self._all_shown(name, table[name].to_pylist()) for name in names]
        return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]

    def one(self, query: str, parameters: Mapping[str, Any] | None = None) -> Record:
        [record] = self.all(query, parameters)
        return record

    def shown(self, column: str, text: str) -> str:
        return str(self._all_shown(column, [text])[0])

    def _all_shown(self, column: str, values: list[Any]) -> list[Any]:
        if self.unmask:
            return values
        if isinstance(next((each for each in values if each is not None), None), str):
            return list(map({each: masked(each, column) for each in set(values)}.get, values))
        return [masked(each, column) if isinstance(each, list | dict) else each for each in values]
