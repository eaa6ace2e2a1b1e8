"""Stored stages that look up a few subjects in large, sorted tables."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from porteira.answers.screening_stages import Stages
from porteira.warehouse.reader import Warehouse

_EACH = re.compile(r"each_(?P<column>\w+?)_in_(?P<stage>\w+)")
_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
# The warehouses escape these differently, and no id or indexed word has them.
_UNQUOTABLE = re.compile(r"['\\\r\n]")


class LookupStages(Stages):
    """`{each_COLUMN_in_STAGE}` becomes a list of constants.

    A warehouse skips the blocks of a sorted table by constants, but reads them all for a join.
    """

    def __init__(
        self,
        warehouse: Warehouse,
        models: Sequence[str],
        given: Mapping[str, str | None],
        most_read: int = 0,
    ) -> None:
        cells = [(0, 0, "self", kind, text) for kind, text in given.items() if text]
        super().__init__(warehouse, models, cells, date.today())
        self._tables["most_read"] = f"{most_read:d}"

    def query(self, stage: str) -> str:
        """Return a stage's SQL without running it, for a stage too large to keep."""
        return _PLACEHOLDER.sub(lambda name: self.table(name[1]), self._queries[f"{stage}_query"])

    def _run(self, stage: str) -> str:
        if not (each := _EACH.fullmatch(stage)):
            return super()._run(stage)
        rows = self._warehouse.rows(
            f"select distinct {each['column']} from {self.table(each['stage'])} order by 1"
        )
        constants = [
            f"'{value}'" if isinstance(value, str) else f"{value:d}"
            for (value,) in rows
            if value is not None and not _UNQUOTABLE.search(str(value))
        ]
        return ", ".join(constants) or "null"
