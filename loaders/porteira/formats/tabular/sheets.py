"""The rows of the one sheet of an XLSX that holds the table."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from porteira.core.errors import PorteiraError
from porteira.formats.tabular.header import Row, best_header
from porteira.formats.tabular.limits import TOP_LINES, refuse_if_large


@contextmanager
def sheet_rows(
    path: Path, known: str, sheet: str | None
) -> Iterator[tuple[Iterator[Row], str | None]]:
    unreadable = PorteiraError(f"{path} is not a readable XLSX workbook. Save it as XLSX or CSV.")
    try:
        with zipfile.ZipFile(path) as parts:
            refuse_if_large(path, sum(part.file_size for part in parts.infolist()))
            # calamine stops at a sheet's last cell, before its checksum.
            if "[Content_Types].xml" not in parts.namelist() or parts.testzip():
                raise unreadable
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            sheets = {
                name: _cells(workbook.get_sheet_by_name(name, load_merged_cells=False))
                for name in workbook.sheet_names
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise unreadable from None
    except CalamineError as error:
        if "limit exceeded" not in str(error):
            raise unreadable from None
        raise PorteiraError(
            f"{path} has a sheet that spans over 100 million cells. Delete what lies far to the "
            "right of the table or below it."
        ) from None
    tops = {name: list(islice(rows, TOP_LINES)) for name, rows in sheets.items()}
    name = _choose_sheet(path, tops, known, sheet)
    yield chain(tops[name], sheets[name]), None


def _choose_sheet(path: Path, tops: dict[str, list[Row]], known: str, sheet: str | None) -> str:
    if sheet is not None:
        if sheet not in tops:
            raise PorteiraError(f"{path} has no sheet {sheet!r}. It has: {', '.join(tops)}.")
        return sheet
    filled = [name for name, top in tops.items() if top]
    likely = [name for name in filled if best_header(tops[name], known)] or filled
    if len(likely) > 1:
        raise PorteiraError(
            f"{path} has data on several sheets: {', '.join(likely)}. Save the one to read alone."
        )
    return (likely or list(tops))[0]


def _cells(sheet: CalamineSheet) -> Iterator[Row]:
    # calamine starts at the first column in use, and columns are named to users by position.
    margin = [""] * sheet.start[1] if sheet.start else []
    rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for line, values in enumerate(rows, start=1):
        if values.count("") < len(values) and any(cells := list(map(_cell_text, values))):
            yield Row(line, margin + cells)


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return value.value if isinstance(value, CellError) else str(value).strip()
