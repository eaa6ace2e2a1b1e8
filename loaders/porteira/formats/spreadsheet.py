"""Writes tables for a spreadsheet, in which no text from the data may run as a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.formats.workbook import Worksheet, write_workbook

FORMULA_START = r"^\s*[=+\-@]"
_formula = re.compile(FORMULA_START).match


def as_text_cell(text: str) -> str:
    return f"'{text}" if _formula(text) else text


def require_table_suffix(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise PorteiraError(
            _("Cannot write {path}. Name a file that ends in .csv or .xlsx.").format(path=path)
        )


def write_table(path: Path, rows: Iterable[Sequence[str]], separator: str = ",") -> None:
    """Write a header and its rows as CSV or XLSX, every cell as text, whole or not at all."""
    with files.replacing(path) as scratch:
        if path.suffix.lower() == ".xlsx":
            body = iter(rows)
            write_workbook(scratch, [Worksheet("", next(body), body)])
            return
        # Without the byte order mark, Excel would misread every accent.
        with scratch.open("w", encoding="utf-8-sig", newline="") as file:
            safe = ([cell and _as_csv_cell(cell) for cell in row] for row in rows)
            csv.writer(file, delimiter=separator).writerows(safe)


def _as_csv_cell(text: str) -> str:
    """A user's negative amount is no formula, and must come back as it was."""
    return text if text[0] == "-" and re.fullmatch(r"-[\d.,]*", text) else as_text_cell(text)
