"""What a CSV and a workbook's sheet have in common: a header, and the rows under it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.formats.tabular.header import (
    IsKnown,
    Row,
    best_header,
    column_name,
    data_above,
    is_note,
    widest_row,
)
from porteira.formats.text import Encoding

SEPARATORS = ",;\t|"
# Stands in where there is one column, so that a comma in a cell does not split it.
NO_SEPARATOR = "\x1f"
BLOCK_BYTES = 1 << 23
_AROUND_A_HEADING = ' "\ufeff'


@dataclass(frozen=True)
class Dialect:
    """How a file may be written. The default is whatever a spreadsheet saves."""

    separators: str = NO_SEPARATOR + SEPARATORS
    quote: str | None = '"'
    encoding: Encoding = Encoding()  # noqa: RUF009
    # Texts that mean null, besides the empty one, and whether they still do between quotes.
    nulls: Sequence[str] = ()
    quoted_nulls: bool = True
    # Lines after the last one that matches are a footer.
    rows_match: re.Pattern[str] | None = None
    # The columns of a file that has no header.
    names: Sequence[str] = ()
    longest_row: int = 2_000_000
    # Takes each CSV row with the wrong number of cells, which is otherwise an error.
    reject: Callable[[str], object] | None = None


@dataclass(frozen=True)
class Sheet(ABC):
    """`top` is the first rows that are not empty. `name` is empty for a CSV."""

    origin: str
    name: str
    top: Sequence[Row]
    is_known: IsKnown
    dialect: Dialect
    # Empty for a CSV of one column, and None for a workbook.
    separator: str | None

    @cached_property
    def header(self) -> Row | None:
        """None when no row at the top has a known heading."""
        if self.dialect.names:
            return Row(0, self.dialect.names)
        return best_header(self.top, self.is_known)

    @property
    def headings(self) -> Sequence[str]:
        """The header's cells up to the last that is filled, or else those most like a header."""
        cells = self.header.cells if self.header else widest_row(self.top)
        return cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=0)]

    @property
    def is_note(self) -> bool:
        return self.separator is None and is_note(self.top)

    def rows(self) -> Iterator[Row]:
        """Yield the filled rows, trimmed. Under a header, each is as wide as it."""
        if self.header is None:
            yield from self._rows()
            return
        self._refuse_data_above(self.header)
        width = len(self.header.cells)
        for row in self._rows():
            if row.line <= self.header.line:
                continue
            if any(row.cells[width:]):
                raise PorteiraError(
                    _(
                        "{origin}, line {line}: there are {count} cells under a header of {width}. "
                        "Name every column, and quote a value that holds the separator."
                    ).format(origin=self.origin, line=row.line, count=len(row.cells), width=width)
                )
            if not self._is_header_again(row.cells, f"line {row.line}"):
                yield Row(row.line, [*row.cells[:width], *[""] * (width - len(row.cells))])

    def batches(
        self, advance: Callable[[int], object] = lambda _: None, block_bytes: int = BLOCK_BYTES
    ) -> Iterator[pa.Table]:
        """Yield the filled rows under the header, as written: a column of text per heading."""
        assert self.header is not None
        self._refuse_data_above(self.header)
        width, rows_read = len(self.header.cells), 0
        for batch in self._batches(self.header, advance, block_bytes):
            for extra in batch.columns[width:]:
                if (at := pc.index(_is_blank(extra), False).as_py()) >= 0:
                    raise self._misfit(rows_read + at + 1, batch.num_columns, width)
            kept = batch if self.dialect.names else self._without_headers(batch, rows_read)
            yield _without_blank_rows(kept.select(range(min(width, batch.num_columns))))
            rows_read += batch.num_rows

    @abstractmethod
    def _rows(self) -> Iterator[Row]:
        """Yield every filled row of the sheet, trimmed."""

    @abstractmethod
    def _batches(
        self, header: Row, advance: Callable[[int], object], block_bytes: int
    ) -> Iterator[pa.Table]:
        """Yield the rows under the header, with at least a column for each heading."""

    def _misfit(self, row: int, found: int, expected: int, detail: str = "") -> PorteiraError:
        return PorteiraError(
            f"{self.origin}: row {row:,} has {found} columns where {expected} are expected{detail}"
        )

    def _refuse_data_above(self, header: Row) -> None:
        if problem := data_above(header, self.top, self.is_known):
            raise PorteiraError(f"{self.origin}: {problem}.")

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(cell.lower() for cell in self.headings if any(map(str.isalpha, cell)))

    def _is_header_again(self, cells: Sequence[str], place: str) -> bool:
        """Exports that were joined end to end repeat their header. Another header is refused."""
        if not (shared := self._names.intersection(map(str.lower, cells))):
            return False
        if list(map(column_name, cells[: len(self.headings)])) == [
            *map(column_name, self.headings)
        ]:
            return True
        if len(shared) > 1:
            raise PorteiraError(
                f"{self.origin}: {place} is a second header, with other columns or in another "
                "order. Keep one table in the file."
            )
        return False

    def _without_headers(self, batch: pa.Table, rows_read: int) -> pa.Table:
        names = pa.array(self._names, pa.string())
        suspects: set[int] = set()
        for at in [at for at, cell in enumerate(self.headings) if self.is_known(cell)][:2]:
            cells = pc.utf8_lower(
                pc.utf8_trim(batch.column(at).combine_chunks(), _AROUND_A_HEADING)
            )
            found: Any = pc.indices_nonzero(pc.is_in(cells, names))
            suspects.update(found.to_pylist())
        repeats = {
            at
            for at in sorted(suspects)
            if self._is_header_again(
                [(column[at].as_py() or "").strip(_AROUND_A_HEADING) for column in batch.columns],
                f"row {rows_read + at + 1:,}",
            )
        }
        return batch.filter([at not in repeats for at in range(len(batch))]) if repeats else batch


def _is_blank(column: "pa.ChunkedArray[Any]") -> Any:
    is_empty = pc.equal(column, pa.scalar(""))
    return pc.or_kleene(pc.is_null(column), pc.or_(pc.utf8_is_space(column), is_empty))


def _without_blank_rows(batch: pa.Table) -> pa.Table:
    is_blank = _is_blank(batch.column(0))
    for column in batch.columns[1:]:
        if not pc.any(is_blank).as_py():
            return batch
        is_blank = pc.and_(is_blank, _is_blank(column))
    return batch.filter(pc.invert(is_blank))
