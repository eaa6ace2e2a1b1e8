"""Tables for the terminal."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_UNLIMITED_WIDTH = 100_000
_COLUMN_GAP = 3


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None
) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in header:
        table.add_column(Text(name), overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain_text(value)) for value in row))
    if title:
        print(title)
    Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH).print(table)


def fits_terminal(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a table can be drawn without breaking a word, such as an id that is to be copied."""
    if not sys.stdout.isatty():
        return True
    columns = (" ".join(column).split() for column in zip(*rows, strict=True))
    widths = (max(map(len, words), default=0) + _COLUMN_GAP for words in columns)
    return sum(widths) <= shutil.get_terminal_size().columns


def plain_text(value: object) -> str:
    """A value as text that cannot drive the terminal."""
    return "" if value is None else _CONTROL_CHARACTERS.sub(" ", str(value))
