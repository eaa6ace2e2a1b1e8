"""The accepted releases of a source, and how a candidate joins them.

They are listed in the notes of the source's manifest, which `accepted_releases()` reads in dbt.
A part's name starts with its release's `load_version`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.sources.declarations.source import Source, Table
from porteira.warehouse.raw_store import Manifest, Part, RawStore, RawTable

# Below this many rows, losing half of them is no sign of a broken file.
_FEWEST_ROWS_TO_COMPARE = 10


@dataclass(frozen=True)
class Release:
    """`load_version` is the date and a hash of the files. `rows` counts each table that it had."""

    load_version: str
    rows: Mapping[str, int]

    @property
    def day(self) -> date:
        return _day(self.load_version)

    @property
    def total_rows(self) -> int:
        return sum(self.rows.values())


def _day(versioned_name: str) -> date:
    return date.fromisoformat(versioned_name[:10])


def releases_in(manifest: Manifest | None) -> list[Release]:
    """Oldest first; of one date, in the order accepted."""
    return [Release(**stored) for stored in manifest.notes["releases"]] if manifest else []


def as_notes(releases: Sequence[Release]) -> dict[str, object]:
    return {"releases": [asdict(each) for each in sorted(releases, key=lambda each: each.day)]}


def candidates_home(home: Path) -> Path:
    """A home of its own, so that nothing in the user's warehouse can see a candidate."""
    return home / "candidates"


def refuse_if_outdated(source: Source, day: date, accepted: Sequence[Release]) -> None:
    if not accepted or day >= accepted[-1].day:
        return
    older = f"This release of {source.name} is of {day}, and one of {accepted[-1].day} is loaded."
    if all(table.keep == "newest" for table in source.tables):
        raise PorteiraError(f"{older} Only the newest is kept, so nothing was changed.")
    log(f"{older} It will add to the history; the current tables stay those of the newer one.")


def row_count_problems(
    source: Source, candidate: Release, accepted: Sequence[Release], *, allow_shrink: bool
) -> list[str]:
    problems = []
    for table in source.tables:
        earlier = [each for each in accepted if table.name in each.rows]
        nearest = min(reversed(earlier), key=lambda r: abs(r.day - candidate.day), default=None)
        rows = candidate.rows.get(table.name)
        if rows == 0 and not table.may_be_empty:
            problems.append(f"{table.name} has no rows")
        elif nearest and not allow_shrink and _has_shrunk(table, candidate, nearest):
            problems.append(
                f"{table.name} has {rows or 0:,} rows, and had {nearest.rows[table.name]:,} on "
                f"{nearest.day} (if that is right, add --param allow_shrink=true)"
            )
    if not problems and not any(candidate.rows.values()):
        problems.append("it has no rows")
    return problems


def _has_shrunk(table: Table, candidate: Release, other: Release) -> bool:
    before = other.rows[table.name]
    if table.name in candidate.rows:
        is_comparable = before >= _FEWEST_ROWS_TO_COMPARE
        return is_comparable and candidate.rows[table.name] < before * table.min_share_kept
    return table.if_missing == "empty" and other.day < candidate.day and before > 0


def accept(home: Path, source: Source) -> Manifest:
    """Move the candidate among the accepted releases. Readers see all of it, or none."""
    candidates = RawStore(candidates_home(home))
    with candidates.draft(source.name) as waiting, RawStore(home).draft(source.name) as draft:
        assert waiting.previous is not None
        [release] = releases_in(waiting.previous)
        accepted = releases_in(draft.previous)
        held = draft.previous.tables if draft.previous else {}
        tables = {}
        for table in source.tables:
            old, new = held.get(table.name, RawTable()), waiting.previous.tables.get(table.name)
            parts = _parts_after(table, old.parts, new, release.day)
            if parts or table.name in held:
                tables[table.name] = RawTable(parts)
            if old.parts and not parts:
                log(f"Warning: this release has no file for {table.name}, which is now empty.")
        # From here a kill loses the candidate, which can be landed again, and nothing else.
        waiting.withdraw()
        for kept in tables.values():
            for part in kept.parts:
                if (waiting.folder / part.name).exists():
                    (waiting.folder / part.name).rename(draft.folder / part.name)
        others = [each for each in accepted if each.load_version != release.load_version]
        return draft.publish(tables, as_notes([*others, release]))


def _parts_after(
    table: Table, held: tuple[Part, ...], new: RawTable | None, day: date
) -> tuple[Part, ...]:
    is_newer = all(_day(part.name) < day for part in held)
    if new is None:
        # History is never dropped.
        if table.if_missing == "empty" and table.keep == "newest" and is_newer:
            return ()
        if held and is_newer:
            log(f"Warning: this release has no file for {table.name}, which keeps its older rows.")
        return held
    if table.keep == "all":
        return (*(part for part in held if _day(part.name) != day), *new.parts)
    return held if any(_day(part.name) > day for part in held) else new.parts
