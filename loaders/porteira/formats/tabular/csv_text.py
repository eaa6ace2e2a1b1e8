"""A CSV as a sheet, whichever usual separator and encoding it has."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from porteira.core.errors import PorteiraError
from porteira.formats.members import START_BYTES, Member
from porteira.formats.tabular.csv_blocks import BadRowError, shown, whole_rows
from porteira.formats.tabular.header import TOP_LINES, IsKnown, Row, header_score
from porteira.formats.tabular.quotes import Quoting
from porteira.formats.tabular.sheet import NO_SEPARATOR, Dialect, Sheet
from porteira.formats.text import as_utf8

_SEPARATOR_HINT = re.compile(rb'"?sep=([\t -~])"?[,;\t]*[\r\n]+', re.IGNORECASE)
_QUOTED_QUOTES = re.compile(r'"[^"]*(?:""[^"]*)+"')
# A row's length is bounded by `Dialect.longest_row` instead.
csv.field_size_limit(2**31 - 1)


def read_csv(member: Member, is_known: IsKnown, dialect: Dialect) -> Sheet:
    """Find the separator under which the first lines have the best header."""
    start = next(as_utf8(member.blocks(START_BYTES), dialect.encoding, member.label), b"")
    lines = start.splitlines(keepends=True)[:TOP_LINES]
    hint = _SEPARATOR_HINT.fullmatch(lines[0]) if lines else None
    text = b"".join([b"\n", *lines[1:]] if hint else lines) + b"\n"
    sheets = []
    for separator in hint[1].decode() if hint else dialect.separators:
        quoting = dialect.quote and Quoting(separator, dialect.quote)
        mended = quoting.mend(text, is_last=True, forgiving=True).text if quoting else text
        rows = list(_split([mended], separator, dialect))
        top, named = [row for row, _ in rows], separator.strip(NO_SEPARATOR)
        last_lines = {0: int(bool(hint))} | {row.line: last for row, last in rows}
        sheets.append(_Csv(member.label, "", top, is_known, dialect, named, member, last_lines))
    return max(sheets, key=_fitness)


def _fitness(sheet: Sheet) -> tuple[int, ...]:
    if sheet.dialect.names:
        return (any(len(row.cells) == len(sheet.dialect.names) for row in sheet.top[:1]),)
    if sheet.header:
        return header_score(sheet.header, sheet.is_known)
    return 0, 2 * sum(len(row.cells) > 1 for row in sheet.top) > len(sheet.top)


def _split(blocks: Iterable[bytes], separator: str, dialect: Dialect) -> Iterator[tuple[Row, int]]:
    """Yield each filled row of well-formed text, trimmed, with the line on which it ends."""
    reader = csv.reader(
        chain.from_iterable(io.StringIO(block.decode(), newline="") for block in blocks),
        delimiter=separator,
        quotechar=dialect.quote,
        quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
    )
    line = 1
    try:
        for cells in reader:
            if any(trimmed := [cell.strip() for cell in cells]):
                yield Row(line, trimmed), reader.line_num
            line = reader.line_num + 1
    except BadRowError as error:
        raise BadRowError(f"line {line} {error}") from None


@dataclass(frozen=True)
class _Csv(Sheet):
    member: Member
    # For each row at the top, by its first line. Line 0 stands for a `sep=;` hint.
    last_lines: dict[int, int]

    @property
    def _delimiter(self) -> str:
        return self.separator or NO_SEPARATOR

    def _blocks(
        self, after: int, size: int, advance: Callable[[int], object] = lambda _: None
    ) -> Iterator[bytes]:
        """Yield whole rows, with the first `after` lines left empty."""

        def counted() -> Iterator[bytes]:
            for block in self.member.blocks(max(size, START_BYTES)):
                advance(len(block))
                yield block

        def text() -> Iterator[bytes]:
            blocks = as_utf8(counted(), self.dialect.encoding, self.origin)
            lines = rb"\A(?:[^\r\n]*(?:\r\n|\r|\n|\Z)){%d}" % after
            yield re.sub(lines, b"", next(blocks, b""), count=1)
            yield from blocks

        yield b"\n" * after
        yield from whole_rows(text(), self._delimiter, self.dialect, self.origin)

    def _rows(self) -> Iterator[Row]:
        blocks = self._blocks(self.last_lines[self.header.line if self.header else 0], START_BYTES)
        try:
            yield from (row for row, _ in _split(blocks, self._delimiter, self.dialect))
        except BadRowError as error:
            raise PorteiraError(f"{self.origin}: {error}") from None

    def _batches(
        self, header: Row, advance: Callable[[int], object], block_bytes: int
    ) -> Iterator[pa.Table]:
        # The header or the rows can end in separators that the other lacks.
        first = next((row.cells for row in self.top if row.line > header.line), ())
        # Where rows may be ragged, a value under no heading is a cell that was pushed there.
        named = self.headings if self.dialect.reject else header.cells
        is_too_wide = any(first[len(named) :]) or self.dialect.names
        width = max(len(self.headings), 0 if is_too_wide else len(first))
        rows_read = 0
        try:
            for block in self._blocks(self.last_lines[header.line], block_bytes, advance):
                if block and not block.isspace():
                    batch = self._parse(block, width, rows_read)
                    rows_read += batch.num_rows
                    yield batch if self.dialect.quote else _without_added_quotes(batch)
        except BadRowError as error:
            raise PorteiraError(f"{self.origin}: row {rows_read + 1:,} {error}") from None

    def _parse(self, block: bytes, width: int, rows_read: int) -> pa.Table:
        misfits: list[pyarrow.csv.InvalidRow] = []

        def note_misfit(row: pyarrow.csv.InvalidRow) -> Literal["skip"]:
            if misfits or not row.text.strip(f'{self._delimiter} \t"\x1a'):
                return "skip"
            # A last line with no line end comes as a block of its own.
            is_cut_short = row.actual_columns < width and len(block) == len(row.text.encode()) + 1
            if self.dialect.reject and not is_cut_short:
                self.dialect.reject(row.text)
            else:
                misfits.append(row)
            return "skip"

        schema = pa.schema((str(position), pa.string()) for position in range(width))
        nulls = self.dialect.nulls
        batch = pyarrow.csv.read_csv(
            pa.BufferReader(block),  # type: ignore[arg-type]
            pyarrow.csv.ReadOptions(
                column_names=schema.names, use_threads=False, block_size=len(block) + 1
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self._delimiter,
                quote_char=self.dialect.quote or False,
                invalid_row_handler=note_misfit,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=schema,
                null_values=["", *nulls, *(f" {each}" for each in nulls)],
                strings_can_be_null=True,
                quoted_strings_can_be_null=self.dialect.quoted_nulls,
                check_utf8=False,
            ),
        )
        for row in misfits:
            detail = f", separated by {self._delimiter!r}: {shown(row.text.encode())}"
            raise self._misfit(rows_read + (row.number or 1), row.actual_columns, width, detail)
        return batch


def _without_added_quotes(batch: pa.Table) -> pa.Table:
    """In a file that quotes nothing, a spreadsheet still quotes the values that hold a quote."""
    for at, name in enumerate(batch.column_names):
        if pc.any(pc.starts_with(batch.column(at), '"')).as_py():
            values = [value and _unquoted(value) for value in batch.column(at).to_pylist()]
            batch = batch.set_column(at, name, pa.chunked_array([pa.array(values, pa.string())]))
    return batch


def _unquoted(value: str) -> str:
    return value[1:-1].replace('""', '"') if _QUOTED_QUOTES.fullmatch(value) else value
