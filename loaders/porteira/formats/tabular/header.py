"""Which of a table's first rows is its header, and what its columns are called."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

_LONG_NUMBER = re.compile(r"(?:[0-9][./-]?){9,}")


@dataclass(frozen=True, slots=True)
class Row:
    """`line` is what an editor or a spreadsheet shows beside the row."""

    line: int
    cells: Sequence[str]


def column_name(text: str) -> str:
    """`Razão Social` and `RAZAO_SOCIAL` are both `razao_social`."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[^a-z0-9]+", "_", "".join(letters).lower()).strip("_")


def name_letters(name: str) -> str:
    """Alike for `dataEmissao`, `data_emissao` and `Data Emissão`."""
    return column_name(name).replace("_", "")


def is_known(cell: str, known: str) -> bool:
    return re.fullmatch(known, column_name(cell)) is not None


def best_header(top: Iterable[Row], known: str) -> Row | None:
    best = max(top, key=lambda row: header_score(row, known), default=None)
    return best if best and header_score(best, known)[0] else None


def header_score(row: Row, known: str) -> tuple[int, int, int]:
    return sum(is_known(cell, known) for cell in row.cells), _filled(row), len(row.cells)


def data_above(header: Row, top: Sequence[Row], known: str) -> str | None:
    """Why the lines above the header are no title, if so. Skipping them would lose rows."""
    above = [row for row in top if row.line < header.line]
    for row, following in pairwise(above):
        named = [is_known(cell, known) and not cell.endswith(":") for cell in row.cells]
        if any(is_name and cell for is_name, cell in zip(named, following.cells, strict=False)):
            return two_tables(row, header)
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


def two_tables(first: Row, second: Row) -> str:
    return (
        f"lines {first.line} and {second.line} look like two different headers. "
        "Keep one table in the file"
    )


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))
