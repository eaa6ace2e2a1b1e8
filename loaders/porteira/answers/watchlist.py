"""Adds to the watchlist, replaces it, and takes rows off it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from porteira.answers.changes import Watchlist, describe_row, watchlist
from porteira.answers.records import Record
from porteira.answers.references import resolve
from porteira.answers.screening_columns import Columns
from porteira.answers.watch_input import Given, GivenRow, Typed, read_given
from porteira.answers.watch_looks import look_if_due, update_snapshot
from porteira.answers.watch_store import Watched, read_watchlist, watch_lock, write_watchlist
from porteira.builds.dbt import require_writable
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import CAR_CODE, masked
from porteira.core.settings import Settings

_KEY = re.compile(r"w(\d+)")
_WHOLE_ID = re.compile(rf"(SIF )?[0-9A-Z]{{1,20}}|{CAR_CODE}")


@dataclass(frozen=True)
class Edit:
    """Every row that was given is added, rewritten, kept, a repeat, removed or `left_out`."""

    watchlist: Watchlist
    added: Sequence[int] = ()
    rewritten: Sequence[int] = ()
    kept: Sequence[int] = ()
    repeats: int = 0
    removed: int = 0
    left_out: Sequence[Record] = ()
    unread: Sequence[str] = ()


def watch(
    settings: Settings,
    given: Sequence[str | Path],
    *,
    replacing: bool = False,
    columns: Columns | None = None,
    unmask: bool = False,
) -> Edit:
    """Watch the rows of these files and these ids, besides or instead of the others.

    A new row is looked at now, and that look is its baseline.
    """
    read = read_given(settings.home, given, columns or Columns())
    rows = distinct_rows(read.rows)
    before, after = _edit(
        settings,
        "replace" if replacing else "add",
        lambda known: with_rows(known, rows, replacing=replacing),
    )
    named = [each for each in after.values() if each.row.identity in rows]
    old = [each for each in named if each.watch_id in before]
    return Edit(
        watchlist(settings, unmask=unmask),
        added=[each.watch_id for each in named if each.watch_id not in before],
        rewritten=[e.watch_id for e in old if e.revision != before[e.watch_id].revision],
        kept=[e.watch_id for e in old if e.revision == before[e.watch_id].revision],
        repeats=sum(bool(row.cells) for row in read.rows) - len(rows),
        removed=len(before.keys() - after.keys()),
        left_out=[describe_row(row, unmask) for row in read.rows if not row.cells],
        unread=read.unread if unmask else masked(read.unread),
    )


def unwatch(
    settings: Settings,
    given: Sequence[str | Path],
    *,
    columns: Columns | None = None,
    unmask: bool = False,
) -> Edit:
    """Stop watching the rows that have these numbers, names or keys. Their history is kept."""
    read = read_given(settings.home, given, columns or Columns())
    fitting = _fitting(read_watchlist(settings), read)
    if not (gone := {watch_id for found in fitting for watch_id in found}):
        raise PorteiraError(
            _("None of that is on the watchlist. See its rows with: porteira watch list")
        )
    _edit(settings, "remove", lambda known: [_removed(e, e.watch_id in gone) for e in known])
    missing = [row for row, found in zip(read.rows, fitting, strict=True) if not found]
    return Edit(
        watchlist(settings, unmask=unmask),
        removed=len(gone),
        left_out=[describe_row(row, unmask) for row in missing],
    )


def watchable_id(settings: Settings, subject: Record) -> Typed | None:
    """Return the whole id, if any, to watch a subject of `show` by. A farm's is its owner's."""
    if subject["kind"] == "plant" and subject["trace_id"]:
        is_sif = subject["trace_id"] == subject["sif_number"]
        text = f"SIF {subject['sif_number']}" if is_sif else subject["trace_id"]
    else:
        text = subject["owner_ref" if subject["kind"] in ("farm", "plant") else "ref"] or ""
    return Typed(text) if _WHOLE_ID.fullmatch(resolve(settings.home, text)) else None


def is_watched(settings: Settings, subject: Record) -> bool:
    """Whether a watched row has the id of a subject of `show`, or its whole CNPJ."""
    ids = [watchable_id(settings, subject)]
    if (subject["tax_number"] or "").isalnum():
        ids.append(Typed(subject["tax_number"]))
    given = read_given(settings.home, list(filter(None, ids)), Columns())
    return any(_fitting(read_watchlist(settings), given))


def start_watchlist(settings: Settings, given: Sequence[str]) -> None:
    """Store a first watchlist, and leave its first look to the next `changes`."""
    rows = distinct_rows(read_given(settings.home, given, Columns()).rows)
    write_watchlist(settings, with_rows([], rows), "add")


def distinct_rows(rows: Sequence[GivenRow]) -> dict[frozenset[str], GivenRow]:
    """Return the rows by their identity, with those of one party joined."""
    distinct: dict[frozenset[str], GivenRow] = {}
    for row in filter(lambda row: row.cells, rows):
        first = distinct.get(identity := row.identity)
        distinct[identity] = first.joined(row) if first else row
    if not distinct:
        raise PorteiraError(_("No row has a number or a name. The watchlist is as it was."))
    return distinct


def with_rows(
    known: Sequence[Watched], rows: dict[frozenset[str], GivenRow], *, replacing: bool = False
) -> list[Watched]:
    """Return the stored watchlist with these rows. A party keeps its `watch_id` for good."""
    waiting, edited = dict(rows), []
    for each in known:
        if (row := waiting.pop(each.row.identity, None)) is None:
            edited.append(_removed(each, replacing))
        elif each.removed_on:
            edited.append(Watched(each.watch_id, each.revision + 1, row, date.today()))
        else:
            whole = row if replacing else each.row.joined(row)
            is_rewritten = whole.content != each.row.content
            # Its file and line are those of the last time that it was given.
            row = replace(row, cells=(whole if is_rewritten else each.row).cells)
            edited.append(replace(each, revision=each.revision + is_rewritten, row=row))
    numbered = enumerate(waiting.values(), start=len(known) + 1)
    return edited + [Watched(watch_id, 1, row, date.today()) for watch_id, row in numbered]


def _removed(each: Watched, is_removed: bool) -> Watched:
    return replace(each, removed_on=date.today()) if is_removed and not each.removed_on else each


def _edit(
    settings: Settings, action: str, change: Callable[[list[Watched]], list[Watched]]
) -> tuple[dict[int, Watched], dict[int, Watched]]:
    """Store the changed watchlist, and return the watched rows before and after."""
    require_writable(settings.home)
    with watch_lock(settings.home):
        known = read_watchlist(settings, with_removed=True)
        edited = change(known)
        before, after = (
            {each.watch_id: each for each in rows if not each.removed_on}
            for rows in (known, edited)
        )
        if any(before.get(key, each).revision != each.revision for key, each in after.items()):
            # What is new for a rewritten row must not end up in its next baseline.
            look_if_due(settings)
        if edited != known:
            write_watchlist(settings, edited, action)
        if action != "remove":
            look_if_due(settings)
            update_snapshot(settings)
    return before, after


def _fitting(known: Sequence[Watched], read: Given) -> list[set[int]]:
    """Return, for each given row, the watched rows that have all of its numbers, or its name."""
    by_mark = defaultdict(set)
    for each in known:
        for cell in each.row.own_cells or each.row.cells:
            by_mark[cell.mark].add(each.watch_id)
    ids = {each.watch_id for each in known}

    def fitting(row: GivenRow) -> set[int]:
        if len(row.cells) == 1 and (key := _KEY.fullmatch(row.cells[0].text.lower())):
            return {int(key[1])} & ids
        return set.intersection(*(by_mark[mark] for mark in row.identity)) if row.cells else set()

    return list(map(fitting, read.rows))
