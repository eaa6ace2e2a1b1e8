"""Three-way merges of a file that both the user and a release have changed."""

import csv
import io
from difflib import SequenceMatcher
from typing import NamedTuple

Row = dict[str, str]


class Merged(NamedTuple):
    """`overridden` has the keys of the seed rows in which the user's replace the release's."""

    content: bytes
    overridden: tuple[str, ...] = ()


def merge(name: str, original: bytes, yours: bytes, new: bytes) -> Merged | None:
    """Return the file with both sets of changes, or None if they collide."""
    if name.endswith(".csv"):
        try:
            return _merge_rows(*(each.decode("utf-8-sig") for each in (original, yours, new)))
        except (UnicodeDecodeError, csv.Error):
            return None
    lines = original.splitlines(keepends=True)
    merged, done, added_at = [], 0, None
    for start, end, text in sorted({*_changes(lines, new), *_changes(lines, yours)}):
        # Of two additions at one place, nobody knows which comes first. In YAML either can.
        if start < done or (start == end == added_at and not name.endswith(".yml")):
            return None
        merged += [*lines[done:start], text]
        done, added_at = end, end if start == end else None
    return Merged(b"".join([*merged, *lines[done:]]))


def _changes(lines: list[bytes], changed: bytes) -> list[tuple[int, int, bytes]]:
    """Each run of lines that was replaced: its start, its end, and what stands there now."""
    now = [line + b"\n" for line in changed.splitlines()]
    steps = SequenceMatcher(None, lines, now, autojunk=False).get_opcodes()
    return [(a, b, b"".join(now[c:d])) for step, a, b, c, d in steps if step != "equal"]


def _merge_rows(*texts: str) -> Merged | None:
    readers = [csv.DictReader(io.StringIO(text, newline="")) for text in texts]
    old_header, your_header, header = (list(each.fieldnames or ()) for each in readers)
    tables = [list(reader) for reader in readers]
    if your_header != old_header or not set(old_header) <= set(header):
        return None
    if any(None in row for row in tables[1]):
        return None  # A row has more cells than the header.

    def keyed(rows: list[Row], width: int) -> dict[tuple[str, ...], Row]:
        return {tuple(row[name] for name in old_header[:width]): row for row in rows}

    # A row's key is as many of the first columns as it takes to tell the rows apart.
    widths = range(1, len(old_header) + 1)
    width = next(
        (n for n in widths if all(len(keyed(rows, n)) == len(rows) for rows in tables)), widths[-1]
    )
    original, yours, new = (keyed(rows, width) for rows in tables)
    edited = {key: row for key, row in yours.items() if row != original.get(key)}
    merged = {key: row for key, row in new.items() if key in yours or key not in original}
    overridden = []
    for key, row in edited.items():
        released = {name: new[key][name] for name in old_header} if key in new else None
        if released and released not in (row, original.get(key)):
            overridden.append(",".join(key))
        merged[key] = new.get(key, {}) | row
    writer = csv.DictWriter(text := io.StringIO(), header, lineterminator="\n")
    writer.writeheader()
    writer.writerows(merged.values())
    return Merged(text.getvalue().encode(), tuple(overridden))
