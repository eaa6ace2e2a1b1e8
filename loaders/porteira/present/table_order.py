"""Sorts and filters a section's rows as a reader sees them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from anyascii import anyascii

from porteira.answers.records import Record
from porteira.core.language import _, number
from porteira.present.document import Column, Section

RANGE = ".."


@dataclass(frozen=True)
class Arrangement:
    sort: str = ""
    """A column's field, after a minus for the largest first."""
    text: str = ""
    """Words that must all be somewhere in a row, whatever their case and accents."""
    values: Mapping[str, str] = field(default_factory=dict)
    """The value that each of these fields must have. For a date it may be `FIRST..LAST`."""

    @property
    def filters(self) -> bool:
        return bool(self.text or self.values)


def arranged(section: Section, how: Arrangement) -> Section:
    """Give it all of a table's rows: those of a table cut short would pass for the whole."""
    rows = list(section.rows)
    for name, wanted in how.values.items():
        rows = [row for row in rows if _has_value(row.get(name), wanted)]
    if words := _plain(how.text).split():
        rows = [row for row in rows if all(map(_searched(section, row).__contains__, words))]
    if column := next((c for c in section.columns if c.field == how.sort.lstrip("-")), None):
        rows = _sorted(rows, column, is_descending=how.sort.startswith("-"))
    return replace(section, rows=rows)


def filter_line(shown: int, in_all: int) -> str:
    return _("A filter keeps {shown} of this table's {total} rows.").format(
        shown=number(shown), total=number(in_all)
    )


def is_figure(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _has_value(value: object, wanted: str) -> bool:
    if isinstance(value, date) and RANGE in wanted:
        first, _dots, last = wanted.partition(RANGE)
        return first <= value.isoformat() <= last
    return ("" if value is None else str(value)) == wanted


def _plain(text: str) -> str:
    return anyascii(text).lower()


def _searched(section: Section, row: Record) -> str:
    """A tax number is also found without its punctuation."""
    cells = [column.text(row) for column in section.columns if column.field != "ref"]
    cells += [value for name, value in row.items() if value and name.endswith("tax_number")]
    return _plain("\n".join(cells))


def _sorted(rows: list[Record], column: Column, *, is_descending: bool) -> list[Record]:
    """Figures and dates go by value and the rest by their words. Empty cells come last."""
    values = [row[column.field] for row in rows]
    if not any(is_figure(value) or isinstance(value, date) for value in values):
        values = [_plain(column.text(row)) or None for row in rows]
    filled = [at for at, value in enumerate(values) if value is not None]
    filled.sort(key=values.__getitem__, reverse=is_descending)
    empty = [at for at, value in enumerate(values) if value is None]
    return [rows[at] for at in filled + empty]
