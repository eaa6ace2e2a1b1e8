"""A file's header, and the rows under it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.formats.tabular.csv_text import csv_rows
from porteira.formats.tabular.header import (
    Row,
    best_header,
    column_name,
    data_above,
    is_known,
    two_tables,
)
from porteira.formats.tabular.limits import TOP_LINES, refuse_if_large
from porteira.formats.tabular.sheets import sheet_rows

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Table:
    """`rows` can be read once. None is empty, and under a header each is as wide as it."""

    path: Path
    header: Sequence[str]
    rows: Iterator[Row]
    # Empty for a CSV of one column, and None for a workbook.
    separator: str | None

    def find(self, pattern: str) -> int | None:
        """The position of the one column whose `column_name` matches the pattern whole."""
        found = [at for at, cell in enumerate(self.header) if is_known(cell, pattern)]
        if len(found) > 1:
            names = " and ".join(repr(self.header[at]) for at in found)
            raise PorteiraError(f"{self.path} has the columns {names}. Keep or name only one.")
        return found[0] if found else None

    def column(self, pattern: str) -> int:
        """As `find`, for a column that must be there."""
        if (position := self.find(pattern)) is None:
            has = (
                f"Its columns are: {', '.join(self.header)}" if self.header else "It has no header"
            )
            wanted = " or ".join(pattern.split("|"))
            raise PorteiraError(f"{self.path} has no column named {wanted}. {has}.")
        return position


@contextmanager
def open_table(path: Path, known: str, *, sheet: str | None = None) -> Iterator[Table]:
    """`known` is a pattern, such as `cnpj|commodity`, for the names that mark the header."""
    if not path.is_file():
        raise PorteiraError(f"{path} is not a file.")
    refuse_if_large(path, path.stat().st_size)
    with path.open("rb") as file:
        magic = file.read(4)
    if magic == _OLD_EXCEL:
        raise PorteiraError(f"{path} is an old or encrypted workbook. Save it as XLSX or CSV.")
    opened = sheet_rows(path, known, sheet) if magic == _ZIP else csv_rows(path, known)
    with opened as (rows, separator):
        top = list(islice(rows, TOP_LINES))
        if header := best_header(top, known):
            if problem := data_above(header, top, known):
                raise PorteiraError(f"{path}: {problem}.")
            if skipped := sum(row.line < header.line for row in top):
                log(f"{path.name}: left out {skipped} line(s) above the header, as its title.")
            below = (row for row in chain(top, rows) if row.line > header.line)
            yield Table(path, header.cells, _fitted(path, header, below), separator)
        else:
            yield Table(path, (), chain(top, rows), separator)


def _fitted(path: Path, header: Row, rows: Iterable[Row]) -> Iterator[Row]:
    width = len(header.cells)
    names = {cell.lower() for cell in header.cells if any(map(str.isalpha, cell))}
    for row in rows:
        if any(row.cells[width:]):
            raise PorteiraError(
                f"{path}, line {row.line}: there are {len(row.cells)} cells under a header of "
                f"{width}. Name every column, and quote a value that holds the separator."
            )
        cells = [*row.cells[:width], *[""] * (width - len(row.cells))]
        # Exports that were joined end to end repeat their header.
        if shared := names.intersection(map(str.lower, cells)):
            if list(map(column_name, cells)) == list(map(column_name, header.cells)):
                continue
            if len(shared) > 1:
                raise PorteiraError(f"{path}: {two_tables(header, row)}.")
        yield Row(row.line, cells)
