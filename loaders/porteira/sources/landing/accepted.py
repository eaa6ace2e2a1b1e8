"""Accepts a release of a source, takes one back, and restores it.

A part's name starts with its release's `load_version`. `<table>` has the newest release, or every
one with `keep: all`; in records, the last one loaded of each period. `<table>__set_aside` has
those that were withdrawn or replaced.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Literal

from duckdb import DuckDBPyConnection

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.sources.declarations.source import Source, SourceTable
from porteira.sources.landing.history import SUFFIX, History, series_of
from porteira.sources.landing.releases import (
    Release,
    SetAside,
    as_notes,
    day_of,
    origin_of,
    releases_in,
    set_aside_in,
    slice_name,
)
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.raw_store import HISTORY_FORMAT, Draft, RawStore, RawTable

_ASIDE = "__set_aside"


def candidates_home(home: Path) -> Path:
    """A home of its own, so that nothing in the user's warehouse can see a candidate."""
    return home / "candidates"


def accept(home: Path, source: Source) -> None:
    """Move the candidate among the accepted releases. Readers see all of it, or none."""
    candidates = RawStore(candidates_home(home))
    with candidates.draft(source.name) as waiting, _changing(home, source) as accepted:
        assert waiting.previous is not None
        [release] = releases_in(waiting.previous)
        # From here a kill loses the candidate, which can be landed again, and nothing else.
        waiting.withdraw()
        for table in waiting.previous.tables.values():
            for part in table.parts:
                (waiting.folder / part.name).rename(accepted.draft.folder / part.name)
        accepted.add(release, waiting.previous.tables)


def withdraw(home: Path, source: Source, day: date) -> None:
    """Set aside the release of that date, so that it counts for nothing."""
    with _changing(home, source) as accepted:
        if not (chosen := [each for each in accepted.releases if each.day == day]):
            raise _no_release(source, day, "loaded", accepted.releases)
        for release in chosen:
            accepted.set_aside(release, "withdrawn")
        if emptied := [name for name in chosen[-1].rows if not accepted.table(name).parts]:
            log(f"Warning: no earlier rows of {', '.join(emptied)} are kept. Load a release.")


def restore(home: Path, source: Source, day: date) -> None:
    """Bring back what was withdrawn for that date, or else the release that was last replaced."""
    with _changing(home, source) as accepted:
        if not (found := [each for each in accepted.aside if each.release.day == day]):
            raise _no_release(source, day, "set aside", [each.release for each in accepted.aside])
        for each in [each for each in found if each.reason == "withdrawn"] or found[-1:]:
            accepted.add(each.release, accepted.take_back(each))


def _no_release(source: Source, day: date, state: str, others: Sequence[Release]) -> PorteiraError:
    days = sorted({each.day for each in others}, key=lambda each: abs(each - day))[:5]
    nearest = f" The nearest: {', '.join(map(str, sorted(days)))}." if days else ""
    return PorteiraError(f"No release of {source.name} dated {day} is {state}.{nearest}")


@contextmanager
def _changing(home: Path, source: Source) -> Iterator["_Accepted"]:
    settings = Settings(home, home)
    with RawStore(home).draft(source.name) as draft, scratch_connection(settings) as connection:
        accepted = (_AcceptedRecords if source.is_sliced else _Accepted)(source, draft, connection)
        yield accepted
        accepted.drop_unused_rejects()
        notes = as_notes(accepted.releases, accepted.aside)
        if source.is_sliced or any(name.endswith((SUFFIX, _ASIDE)) for name in accepted.tables):
            draft.publish(accepted.tables, notes, HISTORY_FORMAT)
        else:
            draft.publish(accepted.tables, notes)


class _Accepted:
    """A source's tables and releases while they are being changed."""

    def __init__(self, source: Source, draft: Draft, connection: DuckDBPyConnection) -> None:
        self.source, self.draft, self.connection = source, draft, connection
        self.tables = dict(draft.previous.tables) if draft.previous else {}
        self.aside = set_aside_in(draft.previous)
        self.releases = [self._with_files_known(each) for each in releases_in(draft.previous)]

    def table(self, name: str) -> RawTable:
        return self.tables.get(name, RawTable())

    def add(self, release: Release, rows: Mapping[str, RawTable]) -> None:
        for other in list(self.releases):
            is_dated_anew = other.is_undated and other.digest == release.digest
            if other.day == release.day or is_dated_anew:
                self._replace(other, release)
        self.releases = sorted([*self.releases, release], key=lambda each: each.day)
        for series in self._series_in(release):
            if len(versions := self._versions(series)) > 1:
                history = self._history(series, leaving_out=release)
                self.tables |= history.rewritten(versions, release.load_version, rows).stored
        for table in self.source.tables:
            self._place(table, rows.get(table.name), release.day)
        self._add_rejects(rows)

    def drop_unused_rejects(self) -> None:
        """Rejected rows stay for as long as the rows that they came with."""
        for table in self.source.tables:
            if table.rejects_name in self.tables:
                in_use = {origin_of(part.name) for part in self.table(table.name).parts}
                parts = self.tables[table.rejects_name].parts
                kept = tuple(part for part in parts if origin_of(part.name) in in_use)
                self.tables[table.rejects_name] = RawTable(kept)

    def _add_rejects(self, rows: Mapping[str, RawTable]) -> None:
        for name in {table.rejects_name for table in self.source.tables} & rows.keys():
            anew = {origin_of(part.name) for part in rows[name].parts}
            others = (part for part in self.table(name).parts if origin_of(part.name) not in anew)
            self.tables[name] = RawTable((*others, *rows[name].parts))

    def set_aside(self, release: Release, reason: Literal["withdrawn", "replaced"]) -> None:
        rejects = [t.rejects_name for t in self.source.tables if t.name in release.rows]
        names = [*release.rows, *(name for name in rejects if name in self.tables)]
        rows = {name: self._parts_of(name, release) for name in names}
        histories = [self._history(series) for series in self._series_in(release)]
        self._forget(release)
        for history in histories:
            if not any(rows.get(table.name, RawTable()).parts for table in history.tables):
                rows |= history.rows_of(release)
            self._rebuild(history)
        for name, table in rows.items():
            self.tables[name + _ASIDE] = RawTable(self.table(name + _ASIDE).parts + table.parts)
        parts = {name: [part.name for part in table.parts] for name, table in rows.items()}
        self.aside.append(SetAside(reason, release, parts))

    def take_back(self, aside: SetAside) -> dict[str, RawTable]:
        self.aside.remove(aside)
        rows = {}
        for name, own in aside.parts.items():
            parts = self.table(name + _ASIDE).parts
            self.tables[name + _ASIDE] = RawTable(tuple(p for p in parts if p.name not in own))
            if own:
                rows[name] = RawTable(tuple(p for p in parts if p.name in own))
        return rows

    def _replace(self, old: Release, new: Release) -> None:
        """A table that keeps its earlier rows is replaced only if the new release has it."""
        kept = {t.name for t in self.source.tables if t.if_missing == "keep"} - set(new.rows)
        staying, going = _split(old, kept)
        if not going.rows:
            return
        self.releases[self.releases.index(old)] = going
        if self.source.list:
            self.set_aside(going, "replaced")
        else:
            self.releases.remove(going)
        if staying.rows:
            self.releases = sorted([*self.releases, staying], key=lambda each: each.day)

    def _forget(self, release: Release) -> None:
        self.releases.remove(release)
        for name in release.rows:
            own = self._parts_of(name, release).parts
            self.tables[name] = RawTable(tuple(p for p in self.table(name).parts if p not in own))

    def _rebuild(self, history: History) -> None:
        """Drop a forgotten release from the history, and put the newest one back in its tables."""
        stored = self._stored(history.tables)
        if history.stored:
            history = history.rewritten(self._versions(history.tables))
            self.tables |= history.stored
        if stored and not any(self.table(table.name).parts for table in history.tables):
            self.tables |= history.rows_of(stored[-1])

    def _history(
        self, series: Sequence[SourceTable], leaving_out: Release | None = None
    ) -> History:
        """A series with one release has no stored history yet: its tables are all of it."""
        names = [table.name + SUFFIX for table in series]
        held = {name: self.tables[name] for name in names if self.table(name).parts}
        history = History(self.connection, self.draft, self.source, series, held)
        if held or leaving_out is None:
            return history
        [only] = [each.load_version for each in self._stored(series) if each is not leaving_out]
        return history.rewritten([only], only, self.tables)

    def _series_in(self, release: Release) -> list[tuple[SourceTable, ...]]:
        every = series_of(self.source) if self.source.list else []
        return [series for series in every if any(each.name in release.files for each in series)]

    def _stored(self, series: Sequence[SourceTable]) -> list[Release]:
        return [each for each in self.releases if any(t.name in each.files for t in series)]

    def _versions(self, series: Sequence[SourceTable]) -> list[str]:
        return [each.load_version for each in self._stored(series)]

    def _parts_of(self, name: str, release: Release) -> RawTable:
        return RawTable(tuple(p for p in self.table(name).parts if day_of(p.name) == release.day))

    def _with_files_known(self, release: Release) -> Release:
        """The first version kept a table's rows only for its newest release."""
        if release.in_snapshot is not None:
            return release
        files = {}
        for name in release.rows if self.source.list else ():
            for part in self.table(name).parts:
                if part.name.startswith(release.load_version):
                    landed = self.connection.read_parquet(str(self.draft.folder / part.name))
                    [(files[name],)] = landed.aggregate("coalesce(min(source_file), '')").fetchall()
        return replace(release, files=files, in_snapshot=len(files) < len(release.rows))

    def _place(self, table: SourceTable, new: RawTable | None, day: date) -> None:
        held = self.table(table.name).parts
        is_newest = all(each.day <= day for each in self.releases if self._has(each, table))
        if new is not None and table.keep == "all":
            others = (part for part in held if day_of(part.name) != day)
            self.tables[table.name] = RawTable((*others, *new.parts))
        elif new is not None and (is_newest or not (held or self.source.list)):
            self.tables[table.name] = new
        elif held and is_newest and table.if_missing == "empty" and table.keep == "newest":
            self.tables[table.name] = RawTable()
            log(f"Warning: this release has no file for {table.name}, which is now empty.")
        elif held and is_newest and all(day_of(part.name) < day for part in held):
            log(f"Warning: this release has no file for {table.name}, which keeps its older rows.")

    def _has(self, release: Release, table: SourceTable) -> bool:
        """Whether the release says what the table holds, if only by lacking its file."""
        stored = release.files if self.source.list else release.rows
        return table.name in stored or (table.if_missing == "empty" and bool(stored))


class _AcceptedRecords(_Accepted):
    """A release of records replaces its own tables and periods, whatever its date."""

    def add(self, release: Release, rows: Mapping[str, RawTable]) -> None:
        rest = [_without_slices(each, release) for each in self.releases]
        self.releases = [*(each for each in rest if each.slices), release]
        for name in release.rows:
            others = (
                part
                for part in self.table(name).parts
                if slice_name(name, origin_of(part.name)[1]) not in release.slices
            )
            self.tables[name] = RawTable((*others, *rows[name].parts))
        self._add_rejects(rows)

    def _parts_of(self, name: str, release: Release) -> RawTable:
        parts = self.table(name).parts
        return RawTable(tuple(p for p in parts if p.name.startswith(release.load_version)))


def _without_slices(release: Release, newer: Release) -> Release:
    slices = {name: each for name, each in release.slices.items() if name not in newer.slices}
    rows: Counter[str] = Counter()
    for name, each in slices.items():
        rows[name.split()[0]] += each["rows"]
    return replace(release, slices=slices, rows=dict(rows))


def _split(release: Release, tables: set[str]) -> tuple[Release, Release]:
    """Return the part of a release that has these tables, and the rest."""

    def having(names: set[str]) -> Release:
        rows = {name: count for name, count in release.rows.items() if name in names}
        files = {name: file for name, file in release.files.items() if name in names}
        return replace(release, rows=rows, files=files)

    return having(tables), having(set(release.rows) - tables)
