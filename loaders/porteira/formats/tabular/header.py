"""Which of a table's first rows is its header, and what its columns are called."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

_LONG_NUMBER = re.compile(r"(?:[0-9][./-]?){9,}")
_MOST_CELLS_IN_A_NOTE = 3
# The header is looked for in this many rows.
TOP_LINES = 100

# Tells whether a cell is a heading that the caller reads.
IsKnown = Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Row:
    """`line` is what an editor or a spreadsheet shows beside the row."""

    line: int
    cells: Sequence[str]


@lru_cache(maxsize=4096)
def column_name(text: str) -> str:
    """`Razão Social` and `RAZAO_SOCIAL` are both `razao_social`."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[^a-z0-9]+", "_", "".join(letters).lower()).strip("_")


def name_letters(name: str) -> str:
    """Alike for `dataEmissao`, `data_emissao` and `Data Emissão`."""
    return column_name(name).replace("_", "")


def named_like(pattern: str) -> IsKnown:
    """Return a test of whether a cell's `column_name` matches the pattern whole."""
    return lambda cell: re.fullmatch(pattern, column_name(cell)) is not None


def best_header(top: Iterable[Row], is_known: IsKnown) -> Row | None:
    """Return the first row with the most known headings, or None when no row has any."""
    best = max(top, key=lambda row: header_score(row, is_known), default=None)
    return best if best and header_score(best, is_known)[0] else None


def header_score(row: Row, is_known: IsKnown) -> tuple[int, int, int]:
    return sum(map(is_known, row.cells)), _filled(row), len(row.cells)


def data_above(header: Row, top: Sequence[Row], is_known: IsKnown) -> str | None:
    """Return why the lines above the header are data and no title, or None."""
    above = [row for row in top if row.line < header.line]
    for row, following in pairwise(above):
        named = [is_known(cell) and not cell.endswith(":") for cell in row.cells]
        if any(is_name and cell for is_name, cell in zip(named, following.cells, strict=False)):
            return (
                f"lines {row.line} and {header.line} look like two different headers. "
                "Keep one table in the file"
            )
    for row in above:
        filled = _filled(row)
        is_alike = _filled(header) / 2 < filled <= len(header.cells)
        if (
            is_alike
            and not row.cells[0].endswith(":")
            and any(map(_LONG_NUMBER.fullmatch, row.cells))
        ):
            return (
                f"line {row.line} looks like data, but the header is on line {header.line}. "
                "Move the header above the data, or remove one of the two lines"
            )
    return None


def is_note(top: Sequence[Row]) -> bool:
    """Whether a sheet is a few narrow lines with no ids, such as a cover or a legend."""
    return len(top) < TOP_LINES and not any(
        _filled(row) > _MOST_CELLS_IN_A_NOTE or any(map(_LONG_NUMBER.fullmatch, row.cells))
        for row in top
    )


def widest_row(top: Sequence[Row]) -> Sequence[str]:
    """Return the cells that are most like a header, to show where no heading is known."""
    return max(top, key=_filled).cells if top else ()


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))
