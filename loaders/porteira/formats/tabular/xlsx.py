"""The sheets of an XLSX workbook."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.formats.members import WORKBOOK_ENTRY, Member
from porteira.formats.tabular.csv_blocks import log_footer
from porteira.formats.tabular.header import TOP_LINES, IsKnown, Row
from porteira.formats.tabular.sheet import BLOCK_BYTES, Dialect, Sheet

_ROWS_AT_ONCE = 10_000
# A number cell keeps 15 digits.
_LARGEST_EXACT = 1e15


def read_workbook(member: Member, is_known: IsKnown, dialect: Dialect) -> Iterator[Sheet]:
    """Yield each sheet in turn, so that only one need be in memory."""
    unreadable = PorteiraError(
        _("{label} is not a readable XLSX workbook. Save it as XLSX or CSV.").format(
            label=member.label
        )
    )
    content = io.BytesIO(b"".join(member.blocks(BLOCK_BYTES)))
    try:
        with zipfile.ZipFile(content) as parts:
            member.refuse_if_over_limit(sum(part.file_size for part in parts.infolist()))
            # calamine stops at a sheet's last cell, before its checksum.
            if WORKBOOK_ENTRY not in parts.namelist() or parts.testzip():
                raise unreadable
        content.seek(0)
        with CalamineWorkbook.from_filelike(content) as workbook:
            for name in workbook.sheet_names:
                cells = workbook.get_sheet_by_name(name, load_merged_cells=False)
                top = list(islice(_trimmed(cells), TOP_LINES))
                is_alone = len(workbook.sheet_names) == 1
                origin = member.label if is_alone else f"{member.label}, sheet {name!r}"
                yield _WorkbookSheet(origin, name, top, is_known, dialect, None, cells)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise unreadable from None
    except CalamineError as error:
        if "limit exceeded" not in str(error):
            raise unreadable from None
        raise PorteiraError(
            _(
                "{label} has a sheet that spans over 100 million cells. Delete what lies far to "
                "the right of the table or below it, or save it as CSV."
            ).format(label=member.label)
        ) from None


@dataclass(frozen=True)
class _WorkbookSheet(Sheet):
    cells: CalamineSheet

    def _rows(self) -> Iterator[Row]:
        return _trimmed(self.cells)

    def _batches(
        self, header: Row, advance: Callable[[int], object], block_bytes: int
    ) -> Iterator[pa.Table]:
        below = (row.cells for row in _as_written(self.cells) if row.line > header.line)
        rows = self._without_footer(below) if self.dialect.rows_match else below
        nulls = pa.array(["", *(self.dialect.nulls if self.dialect.quoted_nulls else ())])
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            columns = [pa.array(column, pa.string()) for column in zip(*some, strict=True)]
            # A sheet ends at its last filled column, which a file with no header cannot show.
            columns += [pa.array([""] * len(some))] * (len(header.cells) - len(columns))
            yield pa.table(
                {
                    str(at): pc.if_else(
                        pc.is_in(column, nulls), pa.scalar(None, pa.string()), column
                    )
                    for at, column in enumerate(columns)
                }
            )

    def _without_footer(self, rows: Iterable[Sequence[str]]) -> Iterator[Sequence[str]]:
        assert self.dialect.rows_match is not None
        waiting = []
        for cells in rows:
            waiting.append(cells)
            if self.dialect.rows_match.search(self.dialect.separators[0].join([*cells, ""])):
                yield from waiting
                waiting.clear()
        if waiting:
            log_footer(self.origin, len(waiting), " ".join(waiting[0]).encode())


def _trimmed(sheet: CalamineSheet) -> Iterator[Row]:
    for row in _as_written(sheet):
        if any(cells := [cell.strip() for cell in row.cells]):
            yield Row(row.line, cells)


def _as_written(sheet: CalamineSheet) -> Iterator[Row]:
    # calamine starts at the first column in use, and columns are named to users by position.
    margin = [""] * sheet.start[1] if sheet.start else []
    rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for line, values in enumerate(rows, start=1):
        if values.count("") < len(values):
            yield Row(line, [*margin, *map(_cell_text, values)])


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        # A longer number has lost digits, and is written so that it cannot pass for an id.
        return str(int(value)) if abs(value) < _LARGEST_EXACT else f"{value:.14E}"
    if isinstance(value, str):
        return value.replace("\0", "")
    return value.value if isinstance(value, CellError) else str(value)
