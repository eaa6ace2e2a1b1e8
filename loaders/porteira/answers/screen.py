"""Screens the rows of a user's file against the lists, the registry and the permits."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from porteira.answers import name_search
from porteira.answers.land import FINDING_ORDER, land_models, read_land_queries, with_findings
from porteira.answers.records import Record
from porteira.answers.screening_columns import Columns
from porteira.answers.screening_input import ScreenedSheet, ScreeningInput, read_input
from porteira.answers.screening_stages import LOOKUPS, SCREENING, Stages
from porteira.builds.ledger import open_current
from porteira.core import language
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.settings import Settings
from porteira.formats.tabular import Row


@dataclass(frozen=True)
class ScreenedRow:
    """A user's row, with its records of the stages `rows`, `hits`, `chain_findings` and of land."""

    sheet: ScreenedSheet
    row: Row
    result: Record
    hits: Sequence[Record]
    chain_findings: Sequence[Record]
    properties: Sequence[Record]


@dataclass(frozen=True)
class Screening:
    """`lists` are in the order of each result's `statuses`, and `results` in that of the file."""

    day: date
    source: ScreeningInput
    lists: Sequence[Record]
    results: Sequence[Record]
    hits: Mapping[int, Sequence[Record]]
    chain_findings: Mapping[int, Sequence[Record]]
    properties: Mapping[int, Sequence[Record]] | None
    """None when no land is loaded."""

    def rows(self) -> Iterator[ScreenedRow]:
        given = ((sheet, row) for sheet in self.source.sheets for row in sheet.rows)
        for at, ((sheet, row), result) in enumerate(zip(given, self.results, strict=True)):
            hits, findings = self.hits.get(at, ()), self.chain_findings.get(at, ())
            properties = (self.properties or {}).get(at, ())
            yield ScreenedRow(sheet, row, result, hits, findings, properties)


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
        raise PorteiraError(
            _("Cannot screen as of {on}, which is in the future.").format(on=language.day(on))
        )
    day, source = on or today, read_input(path, columns or Columns())
    models = [LOOKUPS, SCREENING, *name_search.MODELS]
    with open_current(settings, models, land_models) as warehouse:
        stages = Stages(warehouse, [LOOKUPS, SCREENING], source.cells(), day)
        if land := read_land_queries(warehouse):
            stages.override(land | {"placements_query": land["screened_placements_query"]})
        records = partial(stages.records, unmask=unmask)
        lists = records("lists", "list")
        if not land and all(each["gap"] == "not_loaded" for each in lists):
            raise PorteiraError(
                _(
                    "No list is loaded, so nothing can be checked. `porteira sources` names them; "
                    "load one with, say: porteira run ibama_embargoes"
                )
            )
        return Screening(
            day,
            source,
            lists,
            records("rows", "row_id"),
            _by_row(records("shown_hits", "row_id, list, place")),
            _by_row(records("shown_chain_findings", "row_id, place")),
            _properties(records) if land else None,
        )


def _properties(records: Callable[[str, str], list[Record]]) -> dict[int, list[Record]]:
    places = records("land_properties", "gravity, car_code")
    found = with_findings(places, records("land_evidence", FINDING_ORDER))
    return _by_row([place | {"row_id": place["origin_key"]} for place in found])


def _by_row(records: Sequence[Record]) -> dict[int, list[Record]]:
    grouped = defaultdict(list)
    for record in records:
        grouped[record["row_id"]].append(record)
    return dict(grouped)
