"""Reads a publisher's CSV, or the same table as a workbook, as batches of the declared columns."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import pyarrow as pa

from porteira.core.errors import PorteiraError
from porteira.core.progress import Advance, log
from porteira.formats.members import Member
from porteira.formats.tabular import SEPARATORS, Dialect, Sheet, read_sheets
from porteira.formats.text import Encoding
from porteira.sources.declarations.layouts import Csv
from porteira.sources.declarations.source import SourceTable
from porteira.sources.landing.headers import heading_test, match_headers

LONGEST_ROW = 64_000_000


def declared_sheets(
    table: SourceTable,
    layout: Csv,
    member: Member,
    encoding: str | None,
    reject: Callable[[str], object] | None = None,
) -> Iterator[Sheet]:
    """Yield the sheets that are not empty. `encoding` is the user's word against the layout's."""
    # A spreadsheet that changes the separator also adds quotes, which such a layout cannot read.
    separators = "".join(layout.delimiter) + (SEPARATORS if layout.quote else "")
    required = [each for each in table.columns if each not in table.optional_columns]
    advice = "Name its encoding, such as: --param encoding=cp1252"
    dialect = Dialect(
        separators="".join(dict.fromkeys(separators)),
        quote=layout.quote,
        encoding=Encoding(encoding or layout.encoding, encoding is not None, advice),
        nulls=layout.nulls,
        rows_match=layout.rows_match,
        names=() if layout.header else required,
        longest_row=LONGEST_ROW,
        reject=reject if table.max_share_rejected else None,
    )
    return (each for each in read_sheets(member, heading_test(table), dialect) if each.top)


def declared_batches(
    table: SourceTable,
    layout: Csv,
    sheets: Iterator[Sheet],
    origin: str,
    advance: Advance,
    block_bytes: int,
) -> Iterator[pa.Table]:
    """Yield the declared columns that the file has, from every sheet but a workbook's notes."""
    has_rows = False
    for sheet in sheets:
        if sheet.is_note and sum(map(sheet.is_known, sheet.headings)) < min(2, len(table.columns)):
            log(f"{sheet.origin} holds notes and no table, and is left out.")
            continue
        if sheet.dialect.names:
            positions = {column: at for at, column in enumerate(sheet.headings)}
        else:
            positions = match_headers(table, sheet.headings, sheet.origin)
        has_rows = True
        overflow_at = positions.get(layout.overflow_in or "")
        for batch in _batches(sheet, overflow_at, advance, block_bytes):
            yield pa.table({column: batch.column(at) for column, at in positions.items()})
    if not has_rows and not table.may_be_empty:
        raise PorteiraError(f"{origin} is empty, or holds no table.")


def _batches(
    sheet: Sheet, overflow_at: int | None, advance: Advance, block_bytes: int
) -> Iterator[pa.Table]:
    """Yield the sheet's rows. Those that are too long come last, with their extra cells joined."""
    separator, dialect = sheet.separator, sheet.dialect
    if overflow_at is None or not separator or dialect.reject is None:
        yield from sheet.batches(advance, block_bytes)
        return
    width, reject = len(sheet.headings), dialect.reject
    mended: list[list[str | None]] = []

    def mend(line: str) -> None:
        cells = line.removesuffix(separator).split(separator)
        if len(cells) < width:
            reject(line)
            return
        end = overflow_at + len(cells) - width + 1
        cells[overflow_at:end] = [separator.join(cells[overflow_at:end])]
        mended.append([None if cell in ("", *dialect.nulls) else cell for cell in cells])

    yield from replace(sheet, dialect=replace(dialect, reject=mend)).batches(advance, block_bytes)
    if mended:
        columns = [pa.array(column, pa.string()) for column in zip(*mended, strict=True)]
        yield pa.table(columns, names=list(map(str, range(width))))
