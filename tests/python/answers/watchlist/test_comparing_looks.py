"""The stored stages that compare two looks, given each look's findings and releases."""

import re
from dataclasses import dataclass, field
from datetime import date

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

AUGUST, SEPTEMBER, OCTOBER = (date(2026, month, 1) for month in (8, 9, 10))
LISTED = {"state": "active", "state_since": AUGUST, "standing": "in_force"}
ADDED = LISTED | {"state_since": SEPTEMBER}
REMOVED = {"state": "inactive", "state_since": SEPTEMBER, "removed_on": SEPTEMBER}
UNTIL_AUTUMN = LISTED | {"ends_on": date(2026, 9, 15)}
LAPSED = UNTIL_AUTUMN | {"state": "inactive", "standing": "not_in_force"}
PARTNER = {"kind": "partner", "state": "active", "source": "cnpj", "other_sources": None}


@dataclass
class Look:
    """One finding or none, and the releases that are loaded of its list and of the registry."""

    found: dict | None
    releases: list = field(default_factory=lambda: [AUGUST])
    registry: list = field(default_factory=lambda: [AUGUST])
    gap: str | None = None
    revision: int = 1


@pytest.fixture(scope="module")
def queries(demo_home):
    [stored] = demo_home.records("from watchlist.watch_queries")
    stages = ("past_", "watch_steadiness", "watch_pairs", "watch_findings")
    return {
        name.removesuffix("_query"): re.sub(r"\{([a-z_]+)\}", r"\1", text)
        for name, text in stored.items()
        if name.startswith(stages)
    }


def changes_at(queries, looks):
    """Return what each look calls the finding."""
    connection, said = duckdb.connect(config={"threads": 1}), []

    def insert(table, **row):
        values = ", ".join("?" * len(row))
        connection.execute(
            f"insert into {table} ({', '.join(row)}) values ({values})", row.values()
        )

    for table in ("past_findings", "past_sources"):
        connection.execute(f"create table {table} as {queries[table]}")
    connection.execute("create table cells as select 1 as row_id")
    for number, look in enumerate(looks, start=1):
        connection.execute(
            "create or replace table watch_found as from past_findings limit 0;"
            "create or replace table watch_sources as from past_sources limit 0;"
            "create or replace table watch_releases (source text, release_date date)"
        )
        row = {"watch_id": 1, "kind": "scope", "state": "active", "category": "revision"}
        insert("watch_found", finding_key=f"revision {look.revision}", **row)
        if look.found:
            row = {"kind": "listing", "source": "ceis", "is_sure": True, "other_sources": "cnpj"}
            insert("watch_found", finding_key="it", watch_id=1, **row | look.found)
        for source, days in {"ceis": look.releases, "cnpj": look.registry}.items():
            day, gap = max(days, default=None), look.gap if days else "not_loaded"
            insert("watch_sources", source=source, gap=gap, release_date=day, known_until=day)
            for each in days:
                insert("watch_releases", source=source, release_date=each)
        for stage in ("watch_steadiness", "watch_pairs", "watch_findings"):
            connection.execute(f"create or replace table {stage} as {queries[stage]}")
        connection.execute(
            f"insert into past_findings by name select *, {number} as look_number "
            "from watch_findings;"
            f"insert into past_sources select * replace ({number} as look_number) "
            "from watch_sources"
        )
        said += connection.sql("select max(change) from watch_findings").fetchall()[0]
    return said


TWO = [AUGUST, SEPTEMBER]
STORIES = {
    "listed": ([Look(None), Look(ADDED, TWO), Look(ADDED, TWO)], [None, "listed", None]),
    "lifted": ([Look(LISTED), Look(REMOVED, TWO)], ["baseline", "lifted"]),
    "lifted by a release that is itself old": (
        [Look(LISTED), Look(REMOVED, TWO, gap="too_old")],
        ["baseline", "lifted"],
    ),
    "listed and lifted between two looks": ([Look(None), Look(REMOVED, TWO)], [None, "new_entry"]),
    "a list's first load": ([Look(None, []), Look(LISTED)], [None, "baseline"]),
    "the registry's first load shows a listed owner": (
        [Look(None, registry=[]), Look(LISTED)],
        [None, "baseline"],
    ),
    "a new entry beside the registry's first load": (
        [Look(None, registry=[]), Look(ADDED, TWO)],
        [None, "listed"],
    ),
    "a listed owner joins": ([Look(None), Look(LISTED, registry=TWO)], [None, "listed"]),
    "a list goes missing and returns": (
        [Look(LISTED), Look(None, []), Look(LISTED)],
        ["baseline", None, None],
    ),
    "the registry goes missing": ([Look(LISTED), Look(None, registry=[])], ["baseline", None]),
    "the release that listed it is withdrawn, and restored": (
        [Look(None), Look(ADDED, TWO), Look(None), Look(ADDED, TWO)],
        [None, "listed", "no_longer_found", "found_again"],
    ),
    "the same, while the registry is missing": (
        [Look(None), Look(ADDED, TWO), Look(None, registry=[])],
        [None, "listed", "no_longer_found"],
    ),
    "the release that dropped it is withdrawn": (
        [Look(LISTED), Look(REMOVED, TWO), Look(LISTED)],
        ["baseline", "lifted", "found_again"],
    ),
    "and a newer one is loaded before the next look": (
        [Look(LISTED), Look(REMOVED, TWO), Look(LISTED, [AUGUST, OCTOBER])],
        ["baseline", "lifted", "found_again"],
    ),
    "an older release shows what was never seen": (
        [Look(None, [SEPTEMBER]), Look(LISTED)],
        [None, "baseline"],
    ),
    "history is loaded": (
        [Look(None, [OCTOBER]), Look(REMOVED, [*TWO, OCTOBER])],
        [None, "baseline"],
    ),
    "its term ends": ([Look(UNTIL_AUTUMN), Look(LAPSED)], ["baseline", "lifted"]),
    "its term ends in a stale list": (
        [Look(UNTIL_AUTUMN), Look(LAPSED, gap="too_old"), Look(LAPSED, [AUGUST, OCTOBER])],
        ["baseline", None, "lifted"],
    ),
    "it is missing from an incomplete release": (
        [Look(LISTED), Look(REMOVED | {"state": "absent", "reason": "incomplete"}, TWO)],
        ["baseline", "no_longer_found"],
    ),
    "the listed owner leaves": (
        [
            Look(LISTED),
            Look(LISTED | {"state": "inactive", "reason": "former_owner"}, registry=TWO),
        ],
        ["baseline", "no_longer_found"],
    ),
    "a rejected namesake is dropped": (
        [Look(LISTED), Look({"state": "absent", "reason": "dismissed"}), Look(REMOVED, TWO)],
        ["baseline", "no_longer_found", None],
    ),
    "a possible match becomes sure": (
        [Look(LISTED | {"is_sure": False}), Look(LISTED)],
        ["baseline", "confirmed"],
    ),
    "the row is rewritten": (
        [Look(None), Look(LISTED, revision=2), Look(None, revision=3)],
        [None, "baseline", None],
    ),
    "a lead becomes an exposure": (
        [
            Look(LISTED | {"kind": "supplier", "is_sure": False}),
            Look(LISTED | {"kind": "supplier"}),
        ],
        ["baseline", "exposed_supplier"],
    ),
    "a company is first in the registry": (
        [Look(None), Look(PARTNER | {"scope_key": "company"}, registry=TWO)],
        [None, "baseline"],
    ),
    "the release with a new partner is withdrawn": (
        [Look(None), Look(PARTNER, registry=TWO), Look(None)],
        [None, "new_partner", "no_longer_found"],
    ),
    "a year's clearing grows": (
        [Look(LISTED | {"kind": "clearing", "hectares": ha}) for ha in (10.0, 10.2, 30.0)],
        ["baseline", None, "new_clearing"],
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_a_change_is_named_for_what_happened(queries, story):
    looks, expected = STORIES[story]
    assert changes_at(queries, looks) == expected


@settings(max_examples=8)
@given(st.lists(st.sets(st.sampled_from([AUGUST, SEPTEMBER, OCTOBER])), min_size=2, max_size=4))
def test_an_entry_that_is_in_every_release_is_never_news(queries, loaded):
    looks = [
        Look(LISTED | {"state_since": min(days)} if days else None, sorted(days)) for days in loaded
    ]
    assert [each for each in changes_at(queries, looks) if each] == ["baseline"] * any(loaded)
