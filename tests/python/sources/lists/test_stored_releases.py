"""How a list's releases are kept in `raw`, and which files are taken for a whole release."""

import os
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from porteira.sample.lists.international import ofac, un
from porteira.sources.declarations.catalog import find_sources
from porteira.sources.declarations.dates import today
from porteira.sources.landing.accepted import accept, restore, withdraw
from porteira.sources.landing.candidate import ReleaseFiles
from porteira.sources.landing.releases import Release, releases_in
from porteira.sources.landing.wholeness import row_count_problems
from porteira.sources.steps import Job, accept_unchecked, land, land_only
from porteira.warehouse.raw_store import RawStore
from support.declared import raw_rows, source, table, write
from support.home import PROJECT

LISTING = {"title": "T", "subject": "labour", "identifies_by": "name", "max_age_days": 1}
PARTIES = source(
    table(together_by="id"),
    table(name="aliases", files="aliases", together_by="id", if_missing="empty", may_be_empty=True),
    list=LISTING,
)
ROWS = st.lists(st.tuples(st.sampled_from("12"), st.sampled_from("ab")), max_size=3)
DAYS = st.integers(1, 4).map(lambda day: date(2026, 7, day))
STEPS = st.lists(
    st.tuples(st.just("load"), DAYS, ROWS.map(lambda rows: [("9", "z"), *rows]), ROWS)
    | st.tuples(st.just("load"), DAYS, st.just([("9", "z"), ("1", "a")]), st.just([]))
    | st.tuples(st.sampled_from(["withdraw", "restore"]), DAYS),
    min_size=4,
    max_size=9,
)


def csv(rows):
    return "id;name\n" + "".join(f"{key};{name}\n" for key, name in rows)


def load(folder, declared, files, day=None):
    place = write(folder / f"in{len(list(folder.glob('in*')))}", files)
    accept_unchecked(folder / "home", Job(declared, place, {"release": str(day)} if day else {}))


def stored(folder, name, columns="id, name"):
    held = RawStore(folder / "home").manifest("things").tables.get(name)
    return raw_rows(folder / "home", "things", name, columns) if held and held.parts else []


def releases(folder):
    found = releases_in(RawStore(folder / "home").manifest("things"))
    return [(each.day, each.dated_by) for each in found]


def runs_of(standing):
    """Work out the history from whole releases: (table, id, name, first, last, next) counted."""
    days, runs = sorted(standing), Counter()

    def party(at, key):
        if not 0 <= at < len(days):
            return None
        return sorted(
            (n, *row) for n, rows in standing[days[at]].items() for row in rows if row[0] == key
        )

    for key in "129":
        for first in range(len(days)):
            if party(first, key) != party(first - 1, key):
                last = first
                while party(last + 1, key) == party(first, key):
                    last += 1
                span = (days[first], days[last], [*days, None][last + 1])
                runs.update((*row, *span) for row in party(first, key))
    return runs


@settings(max_examples=12)
@given(steps=STEPS)
def test_the_history_is_that_of_the_standing_releases_however_they_came(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("releases")
    standing, withdrawn = {}, {}
    for action, day, *rows in steps:
        if action == "load":
            standing[day] = dict(zip(("things", "aliases"), rows, strict=True))
            load(folder, PARTIES, {name: csv(each) for name, each in standing[day].items()}, day)
        elif action == "withdraw" and day in standing:
            withdraw(folder / "home", PARTIES, day)
            withdrawn[day] = standing.pop(day)
        elif action == "restore" and day in withdrawn:
            restore(folder / "home", PARTIES, day)
            standing[day] = withdrawn.pop(day)
        else:
            continue
        newest = standing[max(standing)] if standing else {"things": [], "aliases": []}
        for name, expected in newest.items():
            found = stored(folder, name, "id, name, release_date")
            assert sorted(found) == sorted((*row, max(standing)) for row in expected)
        columns = "id, name, first_load_version[:10]::date, release_date, removed_on"
        history = Counter(
            (name, *row) for name in newest for row in stored(folder, f"{name}__history", columns)
        )
        assert history == runs_of(standing) or (len(standing) == 1 and not history)


def test_the_date_stamped_on_every_row_stores_no_row_again(tmp_path):
    declared = source(list=LISTING, release_date={"in_column": "name"})
    for day in ("2026-07-01", "2026-07-03", "2026-07-02"):
        load(tmp_path, declared, {"things": csv([("1", day), ("2", day)])})
    assert len(stored(tmp_path, "things__history", "id")) == 2
    withdraw(tmp_path / "home", declared, date(2026, 7, 3))
    assert sorted(stored(tmp_path, "things")) == [("1", "2026-07-02"), ("2", "2026-07-02")]


def test_a_replaced_release_can_be_restored(tmp_path):
    day, declared = date(2026, 7, 1), source(list=LISTING)
    for name in "ab":
        load(tmp_path, declared, {"things": csv([("1", name)])}, day)
    assert stored(tmp_path, "things") == [("1", "b")]
    restore(tmp_path / "home", declared, day)
    assert stored(tmp_path, "things") == [("1", "a")]


def test_files_of_one_day_loaded_apart_do_not_replace_each_other(tmp_path):
    tables = [table(name=name, files=name, if_missing="keep") for name in ("things", "others")]
    declared = source(*tables, list=LISTING)
    load(tmp_path, declared, {"things": csv([("1", "a")]), "others": csv([("2", "a")])}, "2026-07")
    load(tmp_path, declared, {"others": csv([("3", "a")])}, "2026-07")
    load(tmp_path, declared, {"others": csv([("4", "a")])}, "2026-08")
    assert stored(tmp_path, "things") == [("1", "a")]
    assert sorted(stored(tmp_path, "others__history", "id")) == [("3",), ("4",)]


def test_a_source_with_no_history_is_withdrawn_and_restored_too(tmp_path):
    files = {month: {"things": csv([(month, "a")])} for month in "78"}
    for month, its_files in files.items():
        load(tmp_path, source(), its_files, f"2026-0{month}")
    withdraw(tmp_path / "home", source(), date(2026, 8, 1))
    assert stored(tmp_path, "things") == []
    load(tmp_path, source(), files["7"], "2026-07")
    assert stored(tmp_path, "things") == [("7", "a")]
    restore(tmp_path / "home", source(), date(2026, 8, 1))
    assert stored(tmp_path, "things") == [("8", "a")]
    with pytest.raises(PorteiraError, match=r"dated 2026-09-01 is loaded\. The nearest: 2026-07"):
        withdraw(tmp_path / "home", source(), date(2026, 9, 1))


def test_a_release_of_the_future_is_refused(tmp_path):
    with pytest.raises(PorteiraError, match="in the future"):
        load(tmp_path, PARTIES, {"things": csv([("1", "a")])}, today() + timedelta(days=2))


def test_an_undated_file_is_unknown_until_it_is_loaded_with_its_date(tmp_path):
    file = write(tmp_path / "in", {"things": csv([("1", "a")])}) / "things"
    os.utime(file, (0, datetime(2026, 7, 2, 15, tzinfo=UTC).timestamp()))
    accept_unchecked(tmp_path / "home", Job(PARTIES, file))
    assert releases(tmp_path) == [(date(2026, 7, 2), "nobody")]
    accept_unchecked(tmp_path / "home", Job(PARTIES, file, {"release": "2021-05-01"}))
    assert releases(tmp_path) == [(date(2021, 5, 1), "user")]
    assert stored(tmp_path, "things", "release_date") == [(date(2021, 5, 1),)]


def test_an_undated_file_does_not_replace_a_dated_release(tmp_path):
    load(tmp_path, PARTIES, {"things": csv([("1", "a")])}, today())
    with pytest.raises(PorteiraError, match="they would replace the release of"):
        load(tmp_path, PARTIES, {"things": csv([("2", "a")])})


def test_each_fetch_dates_an_unchanged_list_but_brings_back_none_that_was_withdrawn(tmp_path):
    home, folder = tmp_path / "home", write(tmp_path / "in", {"things": csv([("1", "a")])})

    def fetched(day):
        return land(home, Job(PARTIES), ReleaseFiles(folder, True, None, date(2026, 7, day)))

    for day in (1, 2):
        fetched(day)
        accept(home, PARTIES)
    assert releases(tmp_path) == [(date(2026, 7, 1), "fetch"), (date(2026, 7, 2), "fetch")]
    withdraw(home, PARTIES, date(2026, 7, 2))
    assert fetched(3) is None


def land_shipped(folder, name, files, **params):
    [declared] = find_sources(PROJECT, [name])
    return land_only(folder / "home", Job(declared, write(folder / "in", files), params))


@pytest.mark.parametrize("quoted", ["='2024-11-30T00:00:00Z'", ' = "2024-11-30T00:00:00Z"'])
def test_the_uns_date_is_read_however_it_is_quoted(tmp_path, quoted):
    [(name, text)] = un(None).items()
    text = text.replace(b'="2026-09-30T12:00:09.554Z"', quoted.encode())
    release = land_shipped(tmp_path, "un", {name: text})
    assert (release.day, release.dated_by) == (date(2024, 11, 30), "publisher")


@pytest.mark.parametrize("name", ["sdn.csv", "alt.csv", "add.csv"])
def test_an_ofac_file_cut_at_a_line_is_refused(tmp_path, name):
    files = ofac(None)
    files[name] = files[name].splitlines(keepends=True)[0]
    with pytest.raises(PorteiraError, match=f"cut short: {name} does not end in"):
        land_shipped(tmp_path, "ofac", files)
    assert land_shipped(tmp_path, "ofac", files, allow_shrink="true")


def test_a_first_release_that_a_spreadsheet_cut_is_refused(tmp_path):
    files = {"things": csv((key, "a") for key in range(65_535))}
    with pytest.raises(PorteiraError, match="all that a spreadsheet holds"):
        load(tmp_path, source(table(), list=LISTING), files, "2026-07")


def test_a_list_that_lacks_the_parties_of_its_other_files_is_refused(tmp_path):
    files = {"things": csv([("1", "a")]), "aliases": csv((key, "a") for key in range(1, 13))}
    with pytest.raises(PorteiraError, match="things lacks 11 of the parties in aliases"):
        load(tmp_path, PARTIES, files, "2026-07")


@pytest.mark.parametrize(
    ("declared", "more", "message"),
    [
        ({"cut_short_if": '"next"'}, ', "next": 2', "says that more rows follow"),
        ({"rows_asked_for": 1}, "", "the most that the fetch asks for"),
    ],
)
def test_a_first_page_is_not_taken_for_the_list(tmp_path, declared, more, message):
    paged = source(table(layout={"format": "json", "records": "rows"}, **declared), list=LISTING)
    with pytest.raises(PorteiraError, match=message):
        load(
            tmp_path, paged, {"things": f'{{"rows": [{{"id": 1, "name": "a"}}]{more}}}'}, "2026-07"
        )


@pytest.mark.parametrize(
    ("day", "had", "rows", "is_refused"),
    [
        ("2026-07-02", 1000, 950, False),
        ("2026-07-02", 1000, 949, True),
        ("2026-07-02", 20, 12, False),
        ("2026-06-01", 1000, 499, True),
        ("2021-01-01", 1000, 499, False),
    ],
)
def test_a_list_may_shrink_only_so_far_but_may_have_grown(day, had, rows, is_refused):
    problems = row_count_problems(
        source(table(min_share_kept=0.95)),
        Release(f"{day}.b", {"things": rows}),
        [Release("2026-07-01.a", {"things": had})],
        allow_shrink=False,
    )
    assert bool(problems) == is_refused
