"""Tells a release that was cut short: by its publisher's marks, and by how much it shrank."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from pathlib import Path

import pyarrow.parquet as pq

from porteira.sources.declarations.source import Source, SourceTable
from porteira.sources.landing.inputs import Input
from porteira.sources.landing.releases import Release, slices_in_use
from porteira.warehouse.raw_store import RawTable

# Below this many rows, losing half of them is no sign of a broken file. Nor is losing this many.
_FEW_ROWS = 10
# A list may have doubled since an old copy was made, but not within this time.
_RECENTLY = timedelta(days=92)
_END_BYTES = 4096
# Excel drops the rows past its last one, which is one of these, and saves the rest.
_ROWS_OF_A_SHEET = (65_536, 1_048_576)
OVERRULE = "if that is right, add --param allow_shrink=true"


def row_count_problems(
    source: Source, candidate: Release, accepted: Sequence[Release], *, allow_shrink: bool
) -> list[str]:
    problems = [] if allow_shrink else list(_shrunk_slices(source, candidate, accepted))
    may_shrink = allow_shrink or source.is_sliced
    for table in source.tables:
        rows = candidate.rows.get(table.name)
        if rows == 0 and not table.may_be_empty:
            problems.append(f"{table.name} has no rows")
        elif not may_shrink and (other := _far_larger(table, candidate, accepted)):
            problems.append(
                f"{table.name} has {rows or 0:,} rows, and had {other.rows[table.name]:,} on "
                f"{other.day} ({OVERRULE})"
            )
    if not problems and not any(candidate.rows.values()):
        problems.append("it has no rows")
    return problems


def _shrunk_slices(
    source: Source, candidate: Release, accepted: Sequence[Release]
) -> Iterator[str]:
    shares = {table.name: table.min_share_kept for table in source.tables}
    for name, held in slices_in_use(accepted).items():
        # A slice with no files stands for an area that another one takes in.
        if name in candidate.slices and candidate.slices[name]["digest"]:
            rows, had = candidate.slices[name]["rows"], held.slices[name]["rows"]
            if had >= _FEW_ROWS and rows < had * shares[name.split()[0]]:
                yield f"{name} has {rows:,} rows, and had {had:,} ({OVERRULE})"


def _far_larger(
    table: SourceTable, candidate: Release, accepted: Sequence[Release]
) -> Release | None:
    """Return the release just before or just after, if the candidate is too small beside it."""
    having = [each for each in accepted if table.name in each.rows]
    before = next((each for each in reversed(having) if each.day <= candidate.day), None)
    after = next((each for each in having if each.day > candidate.day), None)
    rows = candidate.rows.get(table.name)
    if rows is None:
        is_lost = table.if_missing == "empty" and before and before.day < candidate.day
        return before if is_lost and before and before.rows[table.name] else None
    for other in filter(None, (before, after)):
        had, share = other.rows[table.name], table.min_share_kept
        if other.day - candidate.day > _RECENTLY:
            continue
        is_halved = had >= _FEW_ROWS and rows < had * min(share, 0.5)
        if is_halved or (other is before and rows < min(had * share, had - _FEW_ROWS)):
            return other
    return None


def signs_of_a_cut(
    source: Source, inputs: Sequence[Input], tables: Mapping[str, RawTable], folder: Path
) -> Iterator[str]:
    """Yield each sign that a file is not whole. `tables` are its rows, landed in `folder`."""
    main = source.tables[0]

    def parties(table: SourceTable) -> list[str]:
        parts = tables.get(table.name, RawTable()).parts if table.together_by else ()
        columns = (pq.read_table(folder / p.name, columns=[str(table.together_by)]) for p in parts)
        return [str(key).strip() for each in columns for key in each.column(0).to_pylist()]

    details = [t for t in source.tables[1:] if t.together_by and t.if_missing == "empty"]
    listed = parties(main) if details else []
    for name in dict.fromkeys(file.table.name for file in inputs):
        if (rows := tables[name].rows) + 1 in _ROWS_OF_A_SHEET:
            yield f"{name} has {rows:,} rows and a header, which is all that a spreadsheet holds"
    for file in inputs:
        table, label = file.table, file.member.label
        if table.rows_asked_for == tables[table.name].rows:
            yield f"{label} has {table.rows_asked_for:,} rows, the most that the fetch asks for"
        if not (table.ends_with or table.cut_short_if):
            continue
        end = _end_of(file)
        start = file.start[:_END_BYTES].decode(errors="ignore")
        if table.cut_short_if and table.cut_short_if.search(f"{start}\n{end}"):
            yield f"{label} says that more rows follow"
        last_line = end.rstrip("\r\n\t ,;").rpartition("\n")[2]
        lacks_mark = table.ends_with and table.ends_with not in last_line
        # Files are in the parties' order, so a file of details that reaches the last party is
        # whole too. So is a workbook, which cannot hold the mark, if such a file ends with it.
        beside = [table] if table in details else details if file.start[:2] == b"PK" else []
        if lacks_mark and not any(parties(each)[-1:] == listed[-1:] for each in beside):
            yield f"{label} does not end in {table.ends_with!r}, as the publisher's file does"
    for table in details:
        described = set(parties(table))
        if len(absent := described - set(listed)) > max(_FEW_ROWS, len(described) / 10):
            yield f"{main.name} lacks {len(absent):,} of the parties in {table.name}"


def _end_of(file: Input) -> str:
    end = b""
    for block in file.member.blocks(1 << 22):
        end = (end + block[-_END_BYTES:])[-_END_BYTES:]
    return end.replace(b"\0", b"").decode(errors="ignore")
