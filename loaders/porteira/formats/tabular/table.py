"""Opens a file as sheets, and a user's file as tables of rows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.progress import log
from porteira.formats.members import ZIP_MARK, Member, list_members
from porteira.formats.tabular.csv_text import read_csv
from porteira.formats.tabular.header import IsKnown, Row, named_like
from porteira.formats.tabular.sheet import Dialect, Sheet
from porteira.formats.tabular.xlsx import read_workbook

LARGEST_FILE = 200_000_000
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"


def read_sheets(member: Member, is_known: IsKnown, dialect: Dialect) -> Iterator[Sheet]:
    """Yield each sheet of a workbook, or a CSV as one sheet. The content tells which it is."""
    start = member.start()
    if start.startswith(_OLD_EXCEL_MARK):
        raise PorteiraError(
            _("{label} is an old or encrypted workbook. Save it as XLSX or CSV.").format(
                label=member.label
            )
        )
    if start.startswith(ZIP_MARK):
        yield from read_workbook(member, is_known, dialect)
    else:
        yield read_csv(member, is_known, dialect)


@dataclass(frozen=True)
class Table:
    """`rows` can be read once. None is empty, and under a header each is as wide as it."""

    path: Path
    header: Sequence[str]
    rows: Iterator[Row]
    # Empty for a CSV of one column, and None for a workbook.
    separator: str | None
    # The sheet, after the file's name when that is in a zip. Empty for a plain CSV.
    name: str = ""

    def find(self, pattern: str) -> int | None:
        """The position of the one column whose `column_name` matches the pattern whole."""
        found = [at for at, cell in enumerate(self.header) if named_like(pattern)(cell)]
        if len(found) > 1:
            names = _(" and ").join(repr(self.header[at]) for at in found)
            raise PorteiraError(
                _("{path} has the columns {names}. Keep or name only one.").format(
                    path=self.path, names=names
                )
            )
        return found[0] if found else None

    def column(self, pattern: str) -> int:
        """As `find`, for a column that must be there."""
        if (position := self.find(pattern)) is None:
            refusal = _("{path} has no column named {wanted}. It has no header.")
            if self.header:
                refusal = _("{path} has no column named {wanted}. Its columns are: {names}.")
            wanted, names = _(" or ").join(pattern.split("|")), ", ".join(self.header)
            raise PorteiraError(refusal.format(path=self.path, wanted=wanted, names=names))
        return position


@contextmanager
def open_tables(path: Path, known: str, *, sheet: str | None = None) -> Iterator[list[Table]]:
    """Give every table in a file that has any rows, or only the one named `sheet`.

    `known` is a pattern, such as `cnpj|commodity`, for the names that mark a header. What is wrong
    with one table's rows is raised when they are read.
    """
    if not path.is_file():
        raise PorteiraError(_("{path} is not a file.").format(path=path))
    members = list_members(path, LARGEST_FILE)
    Member(path, str(path), 0, LARGEST_FILE).refuse_if_over_limit(sum(m.size for m in members))
    sheets = {
        "/".join(filter(None, (member.entry, each.name))): each
        for member in members
        for each in read_sheets(
            replace(member, label=str(path.parent / member.label)), named_like(known), Dialect()
        )
    }
    names = [name for name, each in sheets.items() if each.top or each.separator is not None]
    if sheet is not None and "" not in sheets:
        if sheet not in sheets:
            raise PorteiraError(
                _("{path} has no sheet {sheet!r}. It has: {names}.").format(
                    path=path, sheet=sheet, names=", ".join(sheets)
                )
            )
        names = [sheet]
    yield [_table(path, name, sheets[name]) for name in names]


@contextmanager
def open_table(path: Path, known: str, *, sheet: str | None = None) -> Iterator[Table]:
    """As `open_tables`, for a file that must hold one table. Sheets with no header give way."""
    with open_tables(path, known, sheet=sheet) as tables:
        likely = [table for table in tables if table.header] or tables
        if len(likely) > 1:
            names = ", ".join(table.name for table in likely)
            raise PorteiraError(
                _("{path} has data on several sheets: {names}. Save the one to read alone.").format(
                    path=path, names=names
                )
            )
        yield likely[0] if likely else Table(path, (), iter(()), None)


def _table(path: Path, name: str, sheet: Sheet) -> Table:
    if sheet.header and (skipped := sum(row.line < sheet.header.line for row in sheet.top)):
        log(f"{path.name}: left out {skipped} line(s) above the header, as its title.")
    return Table(
        path, sheet.header.cells if sheet.header else (), sheet.rows(), sheet.separator, name
    )
