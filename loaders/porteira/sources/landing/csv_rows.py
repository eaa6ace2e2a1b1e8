"""Reads a CSV of any size as batches of text, and stops at the first row that does not fit."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from porteira.core.errors import PorteiraError
from porteira.core.privacy import mask_cpfs
from porteira.core.progress import log
from porteira.sources.declarations.layouts import Csv
from porteira.sources.declarations.source import Table
from porteira.sources.landing.headers import count_known, match_headers
from porteira.sources.landing.text import as_utf8

BLOCK_BYTES = 1 << 23
LONGEST_ROW = 64_000_000
# The header is looked for in this many lines.
_TOP_LINES = 100
_QUOTED_QUOTES = re.compile(r'"[^"]*(?:""[^"]*)+"')


@dataclass(frozen=True)
class Header:
    """`end` is the offset of the first row, and `width` the number of fields that rows have."""

    delimiter: str
    names: Sequence[str]
    known: int
    end: int
    width: int


def find_header(table: Table, layout: Csv, start: bytes, encoding: str) -> Header:
    """The top line with the most declared columns. Titles and `sep=|` stand above it."""
    text = next(as_utf8([start], encoding, "", errors="replace"))
    lines = text.splitlines(keepends=True)[:_TOP_LINES] or [b""]
    scores = {
        (at, delimiter): count_known(table, _split(line, delimiter, layout.quote))
        for at, line in enumerate(lines)
        for delimiter in layout.delimiter
    }
    at, delimiter = max(scores, key=lambda place: scores[place])
    names = _split(lines[at], delimiter, layout.quote)
    full_width = len(names)
    while names and not names[-1].strip():
        names.pop()
    # A header can end in a separator that the rows lack.
    first_row = next((line for line in lines[at + 1 :] if line.strip()), b"")
    row_width = len(_split(first_row, delimiter, layout.quote))
    width = row_width if len(names) < row_width <= full_width else len(names)
    end = sum(map(len, lines[: at + 1]))
    return Header(delimiter, names, scores[at, delimiter], end, width)


def implied_header(table: Table, layout: Csv, start: bytes, encoding: str) -> Header:
    """For a file with none: the declared columns, and the separator that gives as many fields."""
    text = next(as_utf8([start], encoding, "", errors="replace"))
    hint = re.match(rb"sep=.[\r\n]+", text)
    end = hint.end() if hint else 0
    first_row = next(iter(text[end:].lstrip().splitlines()), b"")
    names = [each for each in table.columns if each not in table.optional_columns]
    delimiter = min(
        layout.delimiter,
        key=lambda each: len(_split(first_row, each, layout.quote)) != len(names),
    )
    return Header(delimiter, names, len(names), end, len(names))


def _split(line: bytes, delimiter: str, quote: str | None) -> list[str]:
    text = line[:20_000].decode(errors="replace").rstrip("\r\n")
    if quote is None:
        return text.split(delimiter)
    return next(csv.reader([text], delimiter=delimiter, quotechar=quote), [])


def read_csv(
    table: Table, layout: Csv, header: Header, text: Iterable[bytes], origin: str
) -> Iterator[pa.Table]:
    """Batches of the declared columns that the file has. `text` is the whole file, as UTF-8."""
    if layout.header:
        positions = match_headers(table, header.names, origin)
    else:
        positions = {column: position for position, column in enumerate(header.names)}
    parser = _Parser(layout, header.delimiter, header.width, origin)
    for batch in parser.batches(text, skip=header.end):
        wanted = pa.table({column: batch.column(at) for column, at in positions.items()})
        yield wanted if layout.quote else _without_added_quotes(wanted)


@dataclass
class _Parser:
    """Gives pyarrow whole rows, a block at a time, so that memory is flat and no row too long."""

    layout: Csv
    delimiter: str
    width: int
    origin: str
    rows_read: int = 0

    def batches(self, text: Iterable[bytes], skip: int) -> Iterator[pa.Table]:
        rest = b""
        for block in text:
            pending, skip = rest + block[skip:], max(skip - len(block), 0)
            batch, used = self._take_rows(pending, self._end_of_lines(pending))
            rest = pending[used:]
            if len(rest) > LONGEST_ROW:
                raise self._error(
                    1, f"is longer than {LONGEST_ROW // 10**6} MB, or leaves a quote open"
                )
            yield batch
        yield self._last_rows(rest)

    def _last_rows(self, rest: bytes) -> pa.Table:
        # 0x1A is the end-of-file mark of DOS.
        rest = rest.rstrip(b"\x1a\r\n") + b"\n"
        end = self._end_of_lines(rest)
        batch, used = self._take_rows(rest, end)
        if used < end:
            raise self._error(1, "opens a quote that never closes; the file may be cut short")
        if footer := [line for line in rest[end:].splitlines() if line.strip()]:
            log(
                f"{self.origin} ends with {len(footer)} lines that are no data: {_shown(footer[0])}"
            )
        return batch

    def _end_of_lines(self, data: bytes) -> int:
        """Where the last whole line ends, short of any lines that may be a footer."""
        end = (data.rfind(b"\n") if b"\n" in data else data.rfind(b"\r")) + 1
        if self.layout.rows_match:
            for line in reversed(data[:end].splitlines(keepends=True)):
                if self.layout.rows_match.search(line.decode()):
                    break
                end -= len(line)
        return end

    def _take_rows(self, data: bytes, end: int) -> tuple[pa.Table, int]:
        """The rows in `data[:end]` and their length in bytes, less a last one still in a quote."""
        batch, misfits = self._parse(data, end)
        if self.layout.quote and not self._is_a_row_a_line(data, end, batch.num_rows):
            whole = self._rows_pattern.match(data, 0, end)
            assert whole is not None
            if whole.end() < end:
                is_open = self._open_row_pattern.fullmatch(data, whole.end(), end)
                end = whole.end()
                batch, misfits = self._parse(data, end)
                if not is_open and not misfits:
                    problem = f"has a quote that does not close: {_shown(data[end : end + 200])}"
                    raise self._error(batch.num_rows + 1, problem)
        for row in misfits:
            raise self._error(
                row.number or 1,
                f"has {row.actual_columns} columns where {self.width} are expected, "
                f"separated by {self.delimiter!r}: {_shown(row.text.encode())}",
            )
        self.rows_read += batch.num_rows
        return _without_empty_rows(batch), end

    def _is_a_row_a_line(self, data: bytes, end: int, rows: int) -> bool:
        """Then no quote spans lines, and the slow check of every quote can be skipped."""
        last_line = data.rfind(b"\n", 0, max(end - 1, 0)) + 1
        is_closed = self._rows_pattern.fullmatch(data, last_line, end)
        return is_closed is not None and data.count(b"\n", 0, end) == rows

    def _parse(self, data: bytes, end: int) -> tuple[pa.Table, list[pyarrow.csv.InvalidRow]]:
        misfits: list[pyarrow.csv.InvalidRow] = []

        def note_misfit(row: pyarrow.csv.InvalidRow) -> Literal["skip"]:
            if not misfits and row.text.strip(f'{self.delimiter} \t"\x1a'):
                misfits.append(row)
            return "skip"

        schema = pa.schema((str(position), pa.string()) for position in range(self.width))
        if end == 0:
            return schema.empty_table(), misfits
        batch = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(data).slice(0, end)),  # type: ignore[arg-type]
            pyarrow.csv.ReadOptions(
                column_names=schema.names, use_threads=False, block_size=end + 1
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.delimiter,
                quote_char=self.layout.quote or False,
                invalid_row_handler=note_misfit,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=schema,
                null_values=["", *self.layout.nulls, *(f" {each}" for each in self.layout.nulls)],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
        return batch, misfits

    @cached_property
    def _rows_pattern(self) -> re.Pattern[bytes]:
        return self._pattern(r"(?:(?:{field}{delimiter})*+{field}[\r\n])*+")

    @cached_property
    def _open_row_pattern(self) -> re.Pattern[bytes]:
        return self._pattern(r"(?:{field}{delimiter})*+{q}(?:[^{q}]++|{q}{q})*+")

    def _pattern(self, template: str) -> re.Pattern[bytes]:
        q, delimiter = re.escape(self.layout.quote or ""), re.escape(self.delimiter)
        plain = rf"[^{delimiter}\r\n]*+"
        # Text may follow a closing quote only on the line where the quote opened.
        field = (
            rf"(?>{q}(?:[^{q}\r\n]++|{q}{q})*+{q}{plain}"
            rf"|{q}(?:[^{q}]++|{q}{q})*+{q}"
            rf"|(?!{q}){plain})"
        )
        return re.compile(template.format(field=field, delimiter=delimiter, q=q).encode())

    def _error(self, row: int, problem: str) -> PorteiraError:
        return PorteiraError(f"{self.origin}: row {self.rows_read + row:,} {problem}")


def _without_added_quotes(batch: pa.Table) -> pa.Table:
    """In a file that quotes nothing, a spreadsheet still quotes the values that hold a quote."""
    for at, name in enumerate(batch.column_names):
        if pc.any(pc.starts_with(batch.column(at), '"')).as_py():
            values = [value and _unquoted(value) for value in batch.column(at).to_pylist()]
            batch = batch.set_column(at, name, pa.chunked_array([pa.array(values, pa.string())]))
    return batch


def _unquoted(value: str) -> str:
    return value[1:-1].replace('""', '"') if _QUOTED_QUOTES.fullmatch(value) else value


def _without_empty_rows(batch: pa.Table) -> pa.Table:
    if not all(column.null_count for column in batch.columns):
        return batch
    return batch.filter(reduce(pc.or_, map(pc.is_valid, batch.columns)))


def _shown(text: bytes) -> str:
    return repr(mask_cpfs(text[:200].decode(errors="ignore"))[:80])
