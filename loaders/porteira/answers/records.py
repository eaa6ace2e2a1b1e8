"""Rows from the warehouse as dicts that are fit to show: with CPFs masked, unless asked.

A column named `ref`, or ending in `_ref`, holds an id that `show` takes, and never shows a CPF.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from porteira.answers.references import HOLDING_ID, reference
from porteira.core.privacy import digits_in, is_valid_cpf, mask_cpfs, masked
from porteira.warehouse.reader import Warehouse

Record = dict[str, Any]
_MASKED_CPF = re.compile(r"\*{3}\.(\d{3})\.(\d{3})-\*\*")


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
        records = [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
        if not self.unmask and {"code", "tax_number", "geocode"} <= set(names):
            for holding in filter(lambda record: record["code"], records):
                holding["code"] = _masked_code(holding)
        return records

    def one(self, query: str, parameters: Mapping[str, Any] | None = None) -> Record:
        [record] = self.all(query, parameters)
        return record

    def shown(self, column: str, text: str) -> str:
        return str(self._all_shown(column, [text])[0])

    def _ref(self, identifier: str) -> str:
        if self.unmask and HOLDING_ID.fullmatch(identifier):
            return identifier
        return reference(self.warehouse.settings.home, identifier)

    def _all_shown(self, column: str, values: list[Any]) -> list[Any]:
        if column == "ref" or column.endswith("_ref"):
            refs = {each: each and self._ref(each) for each in set(values)}
            return list(map(refs.get, values))
        if self.unmask:
            return values
        if isinstance(next((each for each in values if each is not None), None), str):
            return list(map({each: masked(each, column) for each in set(values)}.get, values))
        return [masked(each, column) if isinstance(each, list | dict) else each for each in values]


def _masked_code(holding: Record) -> str:
    """Return the code, masked if it may hold a CPF. Many other codes have 11 digits."""
    code: str = holding["code"]
    digits = digits_in(code)
    # The owner's CPF is in the tax number or, for a sole trader, in the company's name.
    others = " ".join([value for value in holding.values() if isinstance(value, str)])
    for known in _MASKED_CPF.finditer(others):
        if known[1] + known[2] in digits:
            return mask_cpfs(code) if known[0] in mask_cpfs(code) else known[0]
    if holding["geocode"] and code.startswith(holding["geocode"][:2]):
        return code
    return mask_cpfs(code) if holding["tax_number"] is None or is_valid_cpf(digits) else code
