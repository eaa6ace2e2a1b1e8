"""The rows of a CSV, whichever usual separator it has."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from porteira.core.errors import PorteiraError
from porteira.formats.tabular.header import Row, best_header, header_score
from porteira.formats.tabular.limits import LONGEST_LINE, TOP_LINES

# What Excel saves on a Western machine. The first that fits is taken: the library's own ranking
# now and then reads a short UTF-8 file as cp1252.
_CODECS = {"utf_8": "utf_8_sig", "utf_16": "utf_16", "cp1252": "cp1252"}
_SEPARATORS = ",;\t|"
# Stands in where there is one column, so that a comma in a cell does not split it.
_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True, eq=False)
class Layout:
    """`header` is None when no line at the top has a known name."""

    separator: str
    header: Row | None
    top: Sequence[Row]


@contextmanager
def csv_rows(path: Path, known: str) -> Iterator[tuple[Iterator[Row], str | None]]:
    from charset_normalizer import from_path

    fitting = from_path(path, cp_isolation=list(_CODECS), threshold=100, preemptive_behaviour=False)
    names = {name for match in fitting for name in match.could_be_from_charset}
    encoding = next((codec for name, codec in _CODECS.items() if name in names), "utf_8")
    try:
        with path.open(encoding=encoding, newline="") as file:
            lines = _short_lines(path, file)
            top = list(islice(lines, TOP_LINES))
            separator = find_layout(top, known).separator
            yield _split(chain(top, lines), separator, strict=True), separator.strip(_NO_SEPARATOR)
    except UnicodeError:
        raise PorteiraError(f"{path} is not text. Save it as CSV UTF-8 or XLSX.") from None
    except csv.Error as error:
        raise PorteiraError(f"{path} is not a well-formed CSV: {error}") from None


def find_layout(top: Sequence[str], known: str) -> Layout:
    """The separator and header of a CSV, from its first lines."""
    declared = re.fullmatch(r'"?sep=(.)"?[,;\t]*', top[0].rstrip("\r\n"), re.I) if top else None
    scores: dict[Layout, tuple[int, ...]] = {}
    for separator in declared[1] if declared else _NO_SEPARATOR + _SEPARATORS:
        rows: list[Row] = []
        # A cell too long for this look may be none under the right separator.
        with suppress(csv.Error):
            rows.extend(_split(top, separator, strict=False))
        header = best_header(rows, known)
        mostly_split = 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)
        score = header_score(header, known) if header else (0, mostly_split)
        scores[Layout(separator, header, rows)] = score
    return max(scores, key=lambda layout: scores[layout])


def _short_lines(path: Path, file: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), start=1):
        if len(line) > LONGEST_LINE:
            raise PorteiraError(f"{path}: line {number} is over {LONGEST_LINE // 10**6} MB long.")
        yield line


def _split(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            trimmed = [cell.strip() for cell in cells]
            if any(trimmed) and not (line == 1 and trimmed[0].lower().startswith("sep=")):
                yield Row(line, trimmed)
            line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"line {line}: {error}. Check its quotes.") from None
