"""What the looks at the watchlist have recorded: the changes, the baseline and what was checked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from porteira.answers.records import Record, RecordReader
from porteira.answers.watch_input import GivenRow
from porteira.answers.watch_looks import look_if_due, update_snapshot
from porteira.answers.watch_store import (
    FINDINGS,
    HISTORY,
    PARTIES,
    SOURCES,
    WATCHLIST,
    Watched,
    open_history,
    read_watchlist,
    stored,
    watch_lock,
)
from porteira.core.errors import PorteiraError
from porteira.core.language import _, day
from porteira.core.privacy import masked
from porteira.core.settings import Settings
from porteira.warehouse.runs import is_read_only

_EVIDENCE = (
    "kind, reason, is_sure, source, release_date, entry_id, listed_name, category, standing, "
    "basis, link_evidence, relation, role, route, related_name, related_tax_number, related_ref, "
    "farm_name, geocode, car_code, car_code as property_ref, year, hectares, starts_on, ends_on, "
    "removed_on, tier, permits, head, permit_id, first_permit_on, last_permit_on"
)
_READING = (
    *("kind", "name", "tax_number", "ref", "parties", "plants", "unknown_numbers", "screening"),
    *("owners", "chain", "land", "notes", "registered_name"),
)


@dataclass(frozen=True)
class Watchlist:
    """`looked_at` is None before the first look."""

    watched: Sequence[Record]
    looked_at: datetime | None = None


@dataclass(frozen=True)
class Changes:
    """`changes` and `baseline` are newest first. `checked` has the sources of the last look."""

    watched: Sequence[Record]
    since: date | None = None
    changes: Sequence[Record] = ()
    baseline: Sequence[Record] = ()
    checked: Sequence[Record] = ()
    looked_at: datetime | None = None


def changes(
    settings: Settings, since: date | None = None, *, unmask: bool = False, look: bool = True
) -> Changes:
    """Return what was noticed on or after a day, after a new look if one is due.

    Without `look`, or in a home that may not be changed, the last look is the newest.
    """
    if since and since > date.today():
        raise PorteiraError(
            _("Cannot show changes since {day}, which is in the future.").format(day=day(since))
        )
    if not stored(settings.home, WATCHLIST):
        return Changes([], since)
    if look and settings.may_build and not is_read_only(settings.home):
        with watch_lock(settings.home):
            # On built tables the answer does not wait for dbt.
            if look_if_due(settings):
                update_snapshot(settings)
    rows = read_watchlist(settings)
    if not stored(settings.home, HISTORY):
        return Changes([_watched(each, {}, unmask) for each in rows], since)
    with open_history(settings) as history:
        reader = RecordReader(history, unmask)
        watched, (checked, looked_at) = _watched_rows(reader, rows), _last_look(reader)
        found = _recorded(reader, since, watched)
    news = [each for each in found if each["change"] != "baseline"]
    baseline = [each for each in found if each["change"] == "baseline"]
    return Changes(watched, since, news, baseline, checked, looked_at)


def watchlist(settings: Settings, *, unmask: bool = False) -> Watchlist:
    """Return the watched rows as the last look read them. It builds and records nothing."""
    rows = read_watchlist(settings)
    if not stored(settings.home, HISTORY):
        return Watchlist([_watched(each, {}, unmask) for each in rows])
    with open_history(settings) as history:
        reader = RecordReader(history, unmask)
        return Watchlist(_watched_rows(reader, rows), _last_look(reader)[1])


def describe_row(row: GivenRow, unmask: bool) -> Record:
    """Return what a row said, and where."""
    texts = [
        # A number that could not be read may be a CPF with a slip in it.
        cell.text if unmask or cell.kind in ("name", "car") else masked(cell.text, "tax_number_raw")
        for cell in row.own_cells or row.cells
    ]
    described = {"given": "; ".join(texts), "source_file": row.source_file, "sheet": row.sheet}
    return (described if unmask else masked(described)) | {"line": row.line}


def _watched_rows(reader: RecordReader, rows: Sequence[Watched]) -> list[Record]:
    parties, findings = (reader.warehouse.relation("raw", name) for name in (PARTIES, FINDINGS))
    readings = reader.all(f"select watch_id, {', '.join(_READING)} from {parties}")
    active = reader.warehouse.rows(f"""
        select watch_id, count(*)
        from (
            select watch_id, state from {findings} where kind not in ('scope', 'partner')
            qualify row_number() over (partition by finding_key order by look_number desc) = 1
        )
        where state = 'active'
        group by watch_id
    """)
    counts = Counter(dict(active))
    by_id = {each["watch_id"]: each | {"findings": counts[each["watch_id"]]} for each in readings}
    return [_watched(each, by_id.get(each.watch_id, {}), reader.unmask) for each in rows]


def _watched(each: Watched, reading: Record, unmask: bool) -> Record:
    return {
        "key": f"w{each.watch_id}",
        **{name: reading.get(name) for name in (*_READING, "findings")},
        "added_on": each.added_on,
        **describe_row(each.row, unmask),
    }


def _last_look(reader: RecordReader) -> tuple[list[Record], datetime]:
    sources = reader.all(f"""
        select source, release_date, known_until, gap, missing_tables, noticed_at
        from {reader.warehouse.relation("raw", SOURCES)}
        qualify look_number = max(look_number) over ()
        order by gap is not null, source
    """)
    return sources, max(each.pop("noticed_at") for each in sources).astimezone()


def _recorded(reader: RecordReader, since: date | None, watched: Sequence[Record]) -> list[Record]:
    """Return the changes and baselines of the rows that are watched now."""
    found = reader.all(
        f"""
        select * from (
            select
                change_number,
                noticed_on,
                change,
                watch_id,
                {_EVIDENCE},
                if(
                    lead(reason) over later = 'withdrawn' and lead(change) over later != 'baseline',
                    lead(noticed_on) over later,
                    null
                ) as corrected_on,
                look_number
            from {reader.warehouse.relation("raw", FINDINGS)}
            where change is not null
            window later as (partition by finding_key order by look_number)
        )
        where noticed_on >= cast($since as date)
        order by look_number desc, change_number
        """,
        {"since": str(since or date.min)},
    )
    parties = {each["key"]: each for each in watched}
    return [
        {name: row.pop(name) for name in ("noticed_on", "change")}
        | {name: party[name] for name in ("key", "name", "tax_number", "ref", "given")}
        | row
        for row in found
        if (party := parties.get(f"w{row.pop('watch_id')}"))
    ]
