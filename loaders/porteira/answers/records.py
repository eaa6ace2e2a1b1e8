"""Rows from the warehouse as dicts that are fit to show: with CPFs masked, unless asked."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from porteira.core.privacy import mask_cpfs, mask_cpfs_in_path
from porteira.warehouse.reader import Warehouse

Record = dict[str, Any]

# Evidence has to be exact, and these are made of digits that are no one's CPF.
_LEFT_WHOLE = re.compile(r"permit_id|geocode|^code$|_key$|_version$|^(plant|supplier|holding)_id$")
_AS_WRITTEN = re.compile(r"^[0\W]*(?:\d\W*){6,11}$")
_LONG_NUMBER = re.compile(r"\d{3}\W?\d{3}")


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
        if self.unmask or _LEFT_WHOLE.search(column):
            return values
        mask = _mask_for(column)
        masked = {
            value: mask(value)
            for value in set(values)
            if isinstance(value, str) and _LONG_NUMBER.search(value)
        }
        return list(map(masked.get, values, values)) if masked else values


def _mask_for(column: str) -> Callable[[str], str]:
    if column.endswith("source_file"):
        return mask_cpfs_in_path
    if column.endswith("tax_number"):
        # An invalid number may be a CPF with one digit missing.
        return lambda number: mask_cpfs(number.zfill(11) if len(number) in (9, 10) else number)
    if column.endswith("tax_number_raw"):
        return lambda written: mask_cpfs(_AS_WRITTEN.sub(_at_full_length, written))
    return mask_cpfs


def _at_full_length(number: re.Match[str]) -> str:
    return re.sub(r"\D", "", number[0]).lstrip("0").zfill(11)
