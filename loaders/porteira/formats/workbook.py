"""Writes XLSX workbooks with typed cells, in which text stays text and never becomes a formula."""

import tempfile
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any

from porteira.core.errors import PorteiraError
from porteira.core.language import Language, _, current_language, number

MOST_ROWS = 1_048_575
_MOST_COLUMNS = 16_384
_LONGEST_CELL = 32_767
# Excel keeps 15 digits of a number, and its calendar is wrong before March 1900.
_LARGEST_EXACT = 10**15
_FIRST_DAY = (1900, 3)
_ROWS_MEASURED, _WIDEST_COLUMN = 100, 60
_NOT_IN_A_NAME = str.maketrans(dict.fromkeys("[]:*?/\\'", " "))


@dataclass(frozen=True)
class Worksheet:
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[object]]
    shares: Set[int] = frozenset()
    """The columns whose numbers are shown as percentages."""
    is_prose: bool = False
    """Whether its text wraps, to be read rather than filtered."""


def write_workbook(path: Path, sheets: Iterable[Worksheet]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # Rows wait in scratch files, which may hold CPFs and must not outlast a failure.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        styles = _styles(book)
        for sheet in sheets:
            _write_sheet(book.add_worksheet(_free_name(book, sheet.name)), sheet, styles)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _styles(book: Any) -> dict[str, Any]:
    """Excel draws the separators of numbers as its own language does."""
    day = "dd/mm/yyyy" if current_language() is Language.PORTUGUESE else "yyyy-mm-dd"
    formats = {"text": "@", "whole": "0", "count": "#,##0", "fraction": "#,##0.0###"}
    formats |= {"share": "0.0%", "day": day, "time": f"{day} hh:mm:ss"}
    return {name: book.add_format({"num_format": code}) for name, code in formats.items()} | {
        "heading": book.add_format({"bold": True, "bottom": 1}),
        "prose": book.add_format({"text_wrap": True, "valign": "top"}),
    }


def _free_name(book: Any, wanted: str) -> str:
    taken = {name.lower() for name in book.sheetnames}
    name = wanted.translate(_NOT_IN_A_NAME)[:31].strip() or _("Rows")
    return f"{name[:27]} {len(taken) + 1}" if name.lower() in taken else name


def _write_sheet(page: Any, sheet: Worksheet, styles: dict[str, Any]) -> None:
    if len(sheet.header) > _MOST_COLUMNS:
        raise PorteiraError(_("There are too many columns for a sheet. Write a .csv."))
    rows = iter(sheet.rows)
    first = list(islice(rows, _ROWS_MEASURED))
    for at, heading in enumerate(sheet.header):
        longest = max(len(str(row[at] or "")) for row in (sheet.header, *first) if at < len(row))
        page.set_column(at, at, min(longest + 4, _WIDEST_COLUMN * (1 + sheet.is_prose)))
        page.write_string(0, at, heading, styles["heading"])
    line, text_style = 0, styles["prose" if sheet.is_prose else "text"]
    for line, row in enumerate(chain(first, rows), start=1):
        require_fitting_rows(line)
        for at, value in enumerate(row):
            if value is None or value == "":
                continue
            if isinstance(value, str) or not _write_typed(page, line, at, value, sheet, styles):
                _write_text(page, line, at, str(value), text_style)
    page.freeze_panes(1, 0)
    if not sheet.is_prose:
        page.autofilter(0, 0, line, len(sheet.header) - 1)


def require_fitting_rows(count: int) -> None:
    if count > MOST_ROWS:
        message = _(
            "There are over {most} rows, which is too many. Ask for fewer, or write a .csv."
        )
        raise PorteiraError(message.format(most=number(MOST_ROWS)))


def _write_text(page: Any, line: int, at: int, text: str, style: Any) -> None:
    if len(text) > _LONGEST_CELL:
        message = _("Row {row}, column {column} is too long for a sheet's cell. Write a .csv.")
        raise PorteiraError(message.format(row=number(line + 1), column=at + 1))
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped.
        page.write_rich_string(line, at, *text, style)
    else:
        page.write_string(line, at, text, style)


def _write_typed(
    page: Any, line: int, at: int, value: object, sheet: Worksheet, styles: dict[str, Any]
) -> bool:
    """Write a value that Excel can hold exactly, and say whether it could."""
    match value:
        case bool():
            page.write_boolean(line, at, value)
        case int() | float() | Decimal() if abs(float(value)) < _LARGEST_EXACT:
            # A year must not read 2.025.
            whole = "whole" if abs(float(value)) < 10_000 else "count"
            style = "share" if at in sheet.shares else whole if value % 1 == 0 else "fraction"
            page.write_number(line, at, float(value), styles[style])
        case datetime() if (value.year, value.month) >= _FIRST_DAY:
            moment = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
            page.write_datetime(line, at, moment, styles["time"])
        case date() if (value.year, value.month) >= _FIRST_DAY:
            page.write_datetime(line, at, value, styles["day"])
        case _:
            return False
    return True
