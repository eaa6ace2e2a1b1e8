import os
from datetime import UTC, date, datetime
from itertools import permutations

import pytest

from porteira.core.errors import PorteiraError
from porteira.sources.landing.candidate import waiting_candidate
from porteira.sources.landing.releases import Release
from porteira.sources.landing.wholeness import row_count_problems
from porteira.sources.steps import Job, accept_unchecked, fetch_only, land_only
from porteira.warehouse.raw_store import RawStore
from support.declared import landed, raw_rows, source, table, write, zipped

DATED = {"in_name": r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)", "in_column": "name"}


def load(folder, declared, files, day=None):
    place = write(folder / f"in{len(list(folder.glob('in*')))}", files)
    accept_unchecked(folder / "home", Job(declared, place, {"release": day} if day else {}))


def ids(folder, name="things"):
    return sorted(raw_rows(folder / "home", "things", name, "id, release_date::text"))


@pytest.mark.parametrize(
    ("name", "value", "params", "expected"),
    [
        ("things20260711", "a", {"release": "2026-01-02"}, date(2026, 7, 11)),
        ("things", "12/07/2026", {"release": "2026-01-02"}, date(2026, 7, 12)),
        ("things", "a", {"release": "2026-01-02"}, date(2026, 1, 2)),
    ],
)
def test_the_publishers_date_comes_before_the_users(tmp_path, name, value, params, expected):
    files = {name: f"id;name\n1;{value}\n"}
    rows = landed(
        tmp_path, source(release_date=DATED), files, "release_date, source_file", **params
    )
    assert rows == [(expected, name)]


def test_an_undated_release_takes_its_files_day_and_is_loaded_once(tmp_path):
    file = write(tmp_path / "in", {"any name": "id;name\n1;a\n"}) / "any name"
    for day in (2, 9):
        os.utime(file, (0, datetime(2026, 7, day, 1, tzinfo=UTC).timestamp()))
        accept_unchecked(tmp_path / "home", Job(source(), file))
        assert ids(tmp_path) == [("1", "2026-07-01")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"things20260711": "id;name\n1;a", "things20260712": "id;name\n2;a"}, "one release at a"),
        ({"things": "id;name\n1;2026-07-11\n2;2026-08-08"}, "one release at a time"),
        ({"things29260711": "id;name\n1;a"}, "in the future"),
        (dict.fromkeys(["things", "things (1)"], "id;name\n" + "1;a\n" * 300), "the same file"),
        ({"other": "id;name\n1;a"}, "has no file of things"),
    ],
)
def test_files_that_are_not_one_release_are_refused(tmp_path, files, message):
    with pytest.raises(PorteiraError, match=message):
        landed(tmp_path, source(release_date=DATED), files)


def test_a_release_that_lost_a_part_is_refused_but_a_small_cut_is_not(tmp_path):
    declared = source(table(parts={"number": r"(\d)", "count": 4}))
    parts = {f"things{number}": f"id;name\n{number};a\n" for number in (0, 1, 3)}
    assert len(landed(tmp_path / "cut", declared, {"things1": parts["things1"]})) == 1
    with pytest.raises(PorteiraError, match="lacks part 2 of things"):
        landed(tmp_path, declared, parts)


@pytest.mark.parametrize("months", list(permutations("789")))
def test_releases_may_come_in_any_order(tmp_path, months):
    declared = source(table(), table(name="history", keep="all"))
    for month in months:
        load(tmp_path, declared, {"things": f"id;name\n{month};a\n"}, f"2026-0{month}")
    assert ids(tmp_path) == [("9", "2026-09-01")]
    assert ids(tmp_path, "history") == [(month, f"2026-0{month}-01") for month in "789"]
    assert len(list(tmp_path.rglob("*.parquet"))) == 4


def test_the_same_release_changes_nothing_and_a_corrected_one_replaces_it(tmp_path):
    declared, store = source(table(keep="all")), RawStore(tmp_path / "home")
    load(tmp_path, declared, {"things": "id;name\n1;a\n"}, "2026-07")
    before = store.manifest("things")
    load(tmp_path, declared, {"things": "id;name\n1;a\n"}, "2026-07")
    assert store.manifest("things") == before
    for number in "21":
        load(tmp_path, declared, {"things": f"id;name\n{number};a\n"}, "2026-07")
        assert ids(tmp_path) == [(number, "2026-07-01")]


def test_an_older_release_does_not_replace_the_newest(tmp_path):
    load(tmp_path, source(), {"things": "id;name\n8;a\n"}, "2026-08")
    with pytest.raises(PorteiraError, match="one of 2026-08-01 is loaded"):
        load(tmp_path, source(), {"things": "id;name\n7;a\n"}, "2026-07")
    assert ids(tmp_path) == [("8", "2026-08-01")]


def test_a_table_with_no_file_is_refused_kept_or_emptied_as_declared(tmp_path):
    others = [table(name=name, files=name, if_missing=name) for name in ("keep", "empty")]
    declared, rows = source(table(), *others), "id;name\n1;a\n"
    load(tmp_path, declared, dict.fromkeys(["things", "keep", "empty"], rows), "2026-07")
    with pytest.raises(PorteiraError, match="no file for things"):
        load(tmp_path, declared, {"keep": rows}, "2026-08")
    load(tmp_path, declared, {"things": rows}, "2026-08")
    assert RawStore(tmp_path / "home").manifest("things").tables["empty"].rows == 0
    assert ids(tmp_path, "keep") == [("1", "2026-07-01")]


@pytest.mark.parametrize("damage", [lambda z: z[: len(z) // 2], lambda z: z[:99] + b"?" + z[100:]])
def test_a_damaged_zip_is_refused_by_name_and_the_earlier_release_stays(tmp_path, damage):
    whole = zipped({"things": "id;name\n" + "".join(f"{n};a\n" for n in range(500))})
    load(tmp_path, source(), {"things.zip": whole}, "2026-07")
    with pytest.raises(PorteiraError, match=r"things\.zip is damaged"):
        load(tmp_path, source(), {"things.zip": damage(whole)}, "2026-07")
    assert len(ids(tmp_path)) == 500


def test_a_zip_damaged_on_the_way_is_fetched_again(tmp_path, publisher):
    whole = zipped({"things": "id;name\n" + "".join(f"{n};a\n" for n in range(500))})
    publisher.routes["/things.zip"] = [whole[:99] + b"?" + whole[100:], whole]
    job = Job(source(fetch={"kind": "url", "urls": f"{publisher.url}/things.zip"}))
    fetch_only(tmp_path, job)
    with pytest.raises(PorteiraError, match="is damaged"):
        land_only(tmp_path, job)
    fetch_only(tmp_path, job)
    assert "if-none-match" not in publisher.asked[-1].headers
    assert land_only(tmp_path, job) == waiting_candidate(tmp_path, job.source)
    assert waiting_candidate(tmp_path, job.source).rows == {"things": 500}


@pytest.mark.parametrize(
    ("rows", "allow_shrink", "problem"),
    [
        ({"things": 50}, False, None),
        ({"things": 49}, False, "things has 49 rows, and had 100 on 2026-07-01"),
        ({"things": 49}, True, None),
        ({"things": 0}, True, "things has no rows"),
        ({"other": 5}, False, "things has 0 rows, and had 100"),
    ],
)
def test_a_row_count_that_collapses_is_a_problem(rows, allow_shrink, problem):
    earlier = [Release("2026-06-01.a", {"things": 10}), Release("2026-07-01.a", {"things": 100})]
    problems = row_count_problems(
        source(table(if_missing="empty")),
        Release("2026-08-01.a", rows),
        earlier,
        allow_shrink=allow_shrink,
    )
    assert [each[: len(problem)] for each in problems] == ([problem] if problem else [])
