"""Tables for the terminal."""

import re
import sys
from collections.abc import Iterable, Sequence

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_UNLIMITED_WIDTH = 100_000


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


def plain_text(value: object) -> str:
    """A value as text that cannot drive the terminal."""
    return "" if value is None else _CONTROL_CHARACTERS.sub(" ", str(value))
