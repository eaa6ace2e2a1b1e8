"""How much of a user's table is read."""

from pathlib import Path

from porteira.core.errors import PorteiraError

LARGEST_FILE = 200_000_000
LONGEST_LINE = 2_000_000
# The header is looked for in this many lines.
TOP_LINES = 30


def refuse_if_large(path: Path, size: int) -> None:
    if size > LARGEST_FILE:
        raise PorteiraError(f"{path} holds over {LARGEST_FILE // 10**6} MB. Split it into parts.")
