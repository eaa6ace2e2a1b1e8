"""Cuts CSV text into blocks of whole, well-formed rows, so that memory is flat."""

from collections.abc import Iterable, Iterator

from porteira.core.privacy import mask_cpfs
from porteira.core.progress import log
from porteira.formats.tabular.quotes import Mended, Quoting
from porteira.formats.tabular.sheet import Dialect


class BadRowError(Exception):
    """Its text says what is wrong with the row after those that were yielded."""


def whole_rows(
    text: Iterable[bytes], separator: str, dialect: Dialect, origin: str
) -> Iterator[bytes]:
    """Yield the text as well-formed rows. A footer is left out, and logged."""
    quoting = dialect.quote and Quoting(separator, dialect.quote)
    rest = b""

    def take_rows(data: bytes, is_last: bool) -> Iterator[bytes]:
        nonlocal rest
        lines = data[: _end_of_lines(data, dialect)]
        mended = quoting.mend(lines, is_last=is_last) if quoting else Mended(lines, len(lines))
        rest = data[mended.used :]
        yield mended.text
        if mended.is_broken:
            raise BadRowError(f"has a quote that does not close: {shown(rest)}")
        if is_last and mended.used < len(lines):
            raise BadRowError("opens a quote that never closes; the file may be cut short")

    for block in text:
        first_line = len(rest) + _first_line_length(block)
        if first_line > dialect.longest_row:
            raise BadRowError(f"is over {dialect.longest_row // 10**6} MB, or leaves a quote open")
        yield from take_rows(rest + block, is_last=False)
    # 0x1A is the end-of-file mark of DOS.
    yield from take_rows(rest.rstrip(b"\x1a\r\n") + b"\n", is_last=True)
    if footer := [line for line in rest.splitlines() if line.strip()]:
        log_footer(origin, len(footer), footer[0])


def log_footer(origin: str, lines: int, first: bytes) -> None:
    log(f"{origin} ends with {lines} lines that are no data: {shown(first)}")


def shown(text: bytes) -> str:
    return repr(mask_cpfs(text[:200].decode(errors="ignore"))[:80])


def _first_line_length(block: bytes) -> int:
    return next((at for end in (b"\n", b"\r") if (at := block.find(end)) >= 0), len(block))


def _end_of_lines(data: bytes, dialect: Dialect) -> int:
    """Return where the last whole line ends, short of any lines that may be a footer."""
    # A last `\r` may be half of a line end.
    end = (data.rfind(b"\n") if b"\n" in data else data.rfind(b"\r", 0, -1)) + 1
    if dialect.rows_match:
        for line in reversed(data[:end].splitlines(keepends=True)):
            if dialect.rows_match.search(line.decode()):
                break
            end -= len(line)
    return end
