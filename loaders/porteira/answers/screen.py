"""Screens a user's file against the lists, and writes it back with the findings."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from porteira.answers.queries import ScreenedList, as_items, screened_lists, stored_query
from porteira.answers.screening_input import Columns, Subjects, read_subjects
from porteira.builds.ledger import open_current
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.formats.spreadsheet import require_table_suffix, write_table
from porteira.formats.tabular import Row
from porteira.warehouse.reader import Warehouse

_MODELS = ("screening_queries",)
_SUMMARY = ("screening", "adverse_today", "owners", "screening_note")
# BigQuery takes a request of 10 MB.
_ROWS_PER_QUERY = 50_000


@dataclass
class Screening:
    output: Path
    lists: list[ScreenedList]
    outcomes: Counter[str] = field(default_factory=Counter)
    by_list: Counter[tuple[str, str]] = field(default_factory=Counter)
    unchecked_lines: list[int] = field(default_factory=list)


def screen_file(
    settings: Settings,
    path: Path,
    output: Path | None,
    columns: Columns,
    mask: Callable[[str], str],
) -> Screening:
    subjects = read_subjects(path, columns)
    suffix = ".xlsx" if subjects.separator is None else ".csv"
    output = output or path.with_name(f"{path.stem}_screened{suffix}")
    require_table_suffix(output)
    if output.exists() and output.samefile(path):
        raise PorteiraError(f"--output is {path} itself. Name another file.")
    with open_current(settings, _MODELS) as warehouse:
        screening = Screening(output, screened_lists(warehouse))
        if not any(each.is_loaded for each in screening.lists):
            raise PorteiraError(
                "No list is loaded, so nothing can be checked. `porteira sources` names them; "
                "load one with, say: porteira run ibama_embargoes"
            )
        rows = _screened_rows(warehouse, subjects, screening, mask)
        write_table(output, rows, subjects.separator or ",")
    return screening


def _screened_rows(
    warehouse: Warehouse, subjects: Subjects, screening: Screening, mask: Callable[[str], str]
) -> Iterator[Sequence[str]]:
    names = [each.name for each in screening.lists]
    added = [*_SUMMARY, *names, *(f"{name}_evidence" for name in names)]
    unloaded = sum(not each.is_whole for each in screening.lists)
    kept = _users_own(subjects.header, added)
    yield [*(subjects.header[at] for at in kept), *added]
    blank = (
        "not checked",
        "",
        "",
        "no id and no name",
        ["not checked"] * len(names),
        [""] * len(names),
    )
    for row, found in _findings(warehouse, subjects):
        *summary, statuses, evidence = found or blank
        screening.outcomes[summary[0]] += 1
        screening.by_list.update(zip(names, statuses, strict=True))
        if "clear" not in statuses and statuses.count("not checked") > unloaded:
            screening.unchecked_lines.append(row.line)
        shown = [text and mask(text) for text in evidence]
        yield [*(row.cells[at] for at in kept), *summary, *statuses, *shown]


def _users_own(header: Sequence[str], added: Sequence[str]) -> list[int]:
    """A file that is screened again gets new findings in place of its old ones."""
    was_screened = set(added) <= set(header)
    first_added = len(header) - 1 - header[::-1].index(added[0]) if was_screened else len(header)
    return [at for at, name in enumerate(header) if at < first_added or name not in added]


def _findings(warehouse: Warehouse, subjects: Subjects) -> Iterator[tuple[Row, Any]]:
    query = stored_query(warehouse, "screen")
    for start in range(0, len(subjects.rows), _ROWS_PER_QUERY):
        rows = subjects.rows[start : start + _ROWS_PER_QUERY]
        items = as_items(cell for row in rows for cell in subjects.cells(row))
        parameters = {"items": items, "today": date.today().isoformat()}
        found = {line: rest for line, *rest in warehouse.rows(query, parameters)}
        yield from ((row, found.get(row.line)) for row in rows)
