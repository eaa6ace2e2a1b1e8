"""Reads what a user wants watched: files, by the reader of `screen`, and ids that are typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii

from porteira.answers.references import resolve
from porteira.answers.screening_columns import Columns, Field, unnamed_fields
from porteira.answers.screening_input import ScreenedSheet, read_input
from porteira.core.tax_numbers import is_rounded, without_punctuation
from porteira.formats.tabular import Row

_NUMBER = r"((n|no|nr|nro|num|numero|cod|codigo)_)?(d[aeo]_)?"
# The headings that only a watchlist has, by the kind of their cells.
_KINDS = {
    "sif": rf"{_NUMBER}s_?i_?f(_(number|no))?",
    "code": r"(cod|codigo)_(d[aeo]_)?(estab(elecimento)?|propriedade)|(establishment|farm)_code",
    "cnpj": r"raiz|root",
    "mixed": r"frigorificos?|plants?|planta|slaughterhouses?",
    "any": r"ids?|identificador|identifier|codigo|code|party|parte",
}
_SIF = re.compile(r"(?i)S\.?I\.?F\.?\W*(?:n[.º°o]*\s*)?([\d.]{1,6})")
# A slash is also in a CNPJ, in a state's code and in `S/A`.
_FILE_NAME = re.compile(r"(?i:.*\.(csv|tsv|txt|xls[xm]?|ods|zip|gz))|(?=.*[a-z]{3})\S*[/\\]\S*")
_NUMBER_KINDS = ("id", "cpf", "cnpj", "other_id", "sif", "code", "car")
_LONGEST_SERIAL = 5


class WatchedCell(NamedTuple):
    """A cell as screening takes it, less its row."""

    subject: int
    relation: str
    kind: str
    text: str

    @property
    def is_number(self) -> bool:
        return self.kind in _NUMBER_KINDS

    @property
    def mark(self) -> str:
        """The text without what differs between two spellings of it."""
        if self.is_number:
            return without_punctuation(self.text).lstrip("0")
        return "".join(filter(str.isalnum, anyascii(self.text).lower()))

    @property
    def content(self) -> tuple[str, str, str]:
        """Equal for two cells that make a look find the same."""
        return self.relation, self.kind if self.kind in ("sif", "code") else "", self.mark


@dataclass(frozen=True)
class GivenRow:
    """`source_file` is None for what was typed."""

    cells: Sequence[WatchedCell]
    source_file: str | None = None
    sheet: str | None = None
    line: int | None = None

    @property
    def own_cells(self) -> list[WatchedCell]:
        return [cell for cell in self.cells if cell.relation == "self"]

    @property
    def identity(self) -> frozenset[str]:
        """Its numbers, or all of its cells if none could tell one party from another."""
        numbers = [cell.mark for cell in self.own_cells if _tells_apart(cell)]
        return frozenset(numbers or [cell.mark for cell in self.own_cells or self.cells])

    @property
    def content(self) -> frozenset[tuple[str, str, str]]:
        return frozenset(cell.content for cell in self.cells)

    def joined(self, other: "GivenRow") -> "GivenRow":
        """Return this row with what another one says of the same party."""
        if other.content <= (known := self.content):
            return self
        last = max(cell.subject for cell in self.cells)
        subjects = {c.subject for c in other.cells if c.content not in known}
        more = [
            cell._replace(subject=cell.subject and cell.subject + last)
            for cell in other.cells
            if cell.subject in subjects and (cell.subject or cell.content not in known)
        ]
        return replace(self, cells=[*self.cells, *more])


@dataclass
class Given:
    """`unread` names the sheets and columns that were left out."""

    rows: list[GivenRow] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


class Typed(str):
    """An id that is never taken for the name of a file."""


def is_file_name(text: str) -> bool:
    if isinstance(text, Typed):
        return False
    try:
        return bool(_FILE_NAME.fullmatch(text)) or Path(text).exists()
    except OSError:
        return False


def read_given(home: Path, given: Sequence[str | Path], columns: Columns) -> Given:
    """Return every filled row of the files, and a row for each text that is no file."""
    read = Given()
    for each in given:
        if isinstance(each, Path) or is_file_name(each):
            source = read_input(Path(each), replace(columns, kinds=list(_KINDS.items())))
            read.unread += source.unread_sheets
            for sheet in map(_with_ids_chosen, source.sheets):
                read.rows += _rows(sheet, Path(each).name)
                read.unread += filter(None, sheet.unread)
        else:
            typed = [Row(1, [resolve(home, each).strip()])]
            read.rows += _rows(ScreenedSheet("", [""], typed, unnamed_fields(1, typed)), None)
    return read


def _with_ids_chosen(sheet: ScreenedSheet) -> ScreenedSheet:
    """A column headed `id` holds the parties, unless it only numbers the rows of other columns."""
    own = [each for each in sheet.fields if each.relation == "self" and each.kind != "any"]

    def chosen(column: Field) -> Iterator[Field]:
        cells = (row.cells[column.positions[0]] for row in sheet.rows)
        if column.kind != "any":
            yield column
        elif any(each.kind in ("id", "cpf", "cnpj", "sif", "code") for each in own):
            yield Field(column.positions, "text", "mentioned", column.positions[0] + 1)
        elif not own or any(len(cell) > _LONGEST_SERIAL for cell in cells):
            yield replace(column, kind="mixed")

    return replace(sheet, fields=[each for column in sheet.fields for each in chosen(column)])


def _rows(sheet: ScreenedSheet, file_name: str | None) -> Iterator[GivenRow]:
    for row, (_, found) in zip(sheet.rows, groupby(sheet.cells(0), lambda c: c[0]), strict=True):
        cells = [_cell(*cell[1:]) for cell in found if cell[-1]]
        yield GivenRow(cells, file_name, sheet.name or None, row.line if file_name else None)


def _cell(subject: int, relation: str, kind: str, text: str) -> WatchedCell:
    if relation == "self" and (sif := _SIF.fullmatch(text)):
        return WatchedCell(0, "self", "sif", sif[1])
    return WatchedCell(subject, relation, kind, " ".join(text.replace("\n", " ; ").split()))


def _tells_apart(cell: WatchedCell) -> bool:
    """False for a placeholder, a masked CPF or a rounded number, which many rows may share."""
    mark = cell.mark if cell.is_number else ""
    is_placeholder = len(mark) > _LONGEST_SERIAL and len(set(mark)) == 1
    is_spoilt = "*" in mark or is_rounded(cell.text) or mark.endswith("00000")
    return any(map(str.isdigit, mark)) and not (is_placeholder or is_spoilt)
