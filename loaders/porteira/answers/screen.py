"""Screens the rows of a user's file against the lists, the registry and the permits."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from porteira.answers import name_search
from porteira.answers.records import Record
from porteira.answers.screening_columns import Columns
from porteira.answers.screening_input import ScreeningInput, Sheet, read_input
from porteira.answers.screening_stages import LOOKUPS, SCREENING, Stages
from porteira.builds.ledger import open_current
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.formats.tabular import Row


@dataclass(frozen=True)
class ScreenedRow:
    """A user's row, with its records of the stages `rows`, `hits` and `chain_findings`."""

    sheet: Sheet
    row: Row
    result: Record
    hits: Sequence[Record]
    chain_findings: Sequence[Record]


@dataclass(frozen=True)
class Screening:
    """`lists` are in the order of each result's `statuses`, and `results` in that of the file."""

    day: date
    source: ScreeningInput
    lists: Sequence[Record]
    results: Sequence[Record]
    hits: Mapping[int, Sequence[Record]]
    chain_findings: Mapping[int, Sequence[Record]]

    def rows(self) -> Iterator[ScreenedRow]:
        given = ((sheet, row) for sheet in self.source.sheets for row in sheet.rows)
        for at, ((sheet, row), result) in enumerate(zip(given, self.results, strict=True)):
            hits, findings = self.hits.get(at, ()), self.chain_findings.get(at, ())
            yield ScreenedRow(sheet, row, result, hits, findings)


def screen_file(
    settings: Settings,
    path: Path,
    columns: Columns | None = None,
    *,
    on: date | None = None,
    unmask: bool = False,
) -> Screening:
    """Screen every sheet as of a day, today by default. The user's rows are not stored."""
    today = date.today()
    if on and on > today:
        raise PorteiraError(f"Cannot screen as of {on}, which is in the future.")
    day, source = on or today, read_input(path, columns or Columns())
    with open_current(settings, [LOOKUPS, SCREENING, *name_search.MODELS]) as warehouse:
        stages = Stages(warehouse, [LOOKUPS, SCREENING], source.cells(), day)
        records = partial(stages.records, unmask=unmask)
        lists = records("lists", "list")
        if all(each["gap"] == "not_loaded" for each in lists):
            raise PorteiraError(
                "No list is loaded, so nothing can be checked. `porteira sources` names them; "
                "load one with, say: porteira run ibama_embargoes"
            )
        return Screening(
            day,
            source,
            lists,
            records("rows", "row_id"),
            _by_row(records("shown_hits", "row_id, list, place")),
            _by_row(records("shown_chain_findings", "row_id, place")),
        )


def _by_row(records: Sequence[Record]) -> dict[int, list[Record]]:
    grouped = defaultdict(list)
    for record in records:
        grouped[record["row_id"]].append(record)
    return dict(grouped)
