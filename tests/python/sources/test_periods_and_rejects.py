import gzip
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from porteira.sources.declarations.periods import parse_periods
from porteira.sources.landing.accepted import restore, withdraw
from porteira.sources.landing.releases import releases_in
from porteira.sources.landing.wholeness import row_count_problems
from porteira.sources.steps import Job, accept_unchecked, fetch_only, land_only
from porteira.warehouse.raw_store import RawStore
from support.declared import raw_rows, source, table, write, zipped
from support.publisher import Reply


def yearly(fetch=(), **declared):
    return source(table(period="year", **declared), records={"title": "Things"}, fetch=fetch)


def rows(*ids):
    return "id;name\n" + "".join(f"{each};a\n" for each in ids)


def job(folder, declared, files, **params):
    return Job(declared, write(folder / f"in{len(list(folder.glob('in*')))}", files), params)


def load(folder, declared, files, **params):
    accept_unchecked(folder / "home", job(folder, declared, files, **params))


def held(folder, columns="period, id", name="things"):
    return sorted(raw_rows(folder / "home", "things", name, columns))


def accepted(folder):
    return releases_in(RawStore(folder / "home").manifest("things"))


YEARS = st.dictionaries(st.sampled_from(["2018", "2020", "2022"]), st.integers(1, 2), min_size=1)


@settings(max_examples=12)
@given(st.lists(YEARS, min_size=2, max_size=4))
def test_each_period_is_as_it_was_last_loaded(tmp_path_factory, loads):
    folder, expected = tmp_path_factory.mktemp("periods"), {}
    for years in loads:
        load(folder, yearly(), {f"things_{year}.csv": rows(n) for year, n in years.items()})
        expected |= years
    assert held(folder) == sorted((year, str(n)) for year, n in expected.items())
    assert sum(each.total_rows for each in accepted(folder)) == len(expected)


def test_only_the_periods_that_changed_land_again(tmp_path):
    files = {"things_2020.csv": rows(1), "things_2022.csv": rows(2)}
    load(tmp_path, yearly(), files)
    assert land_only(tmp_path / "home", job(tmp_path, yearly(), files)) is None
    changed = job(tmp_path, yearly(), files | {"things_2022.csv": rows(3)})
    assert list(land_only(tmp_path / "home", changed).slices) == ["things 2022"]


def test_a_period_is_compared_only_with_itself(tmp_path):
    load(tmp_path, yearly(), {"things_2020.csv": rows(*range(30))})

    def problems(name):
        small = land_only(tmp_path / "home", job(tmp_path, yearly(), {name: rows(1)}))
        return row_count_problems(yearly(), small, accepted(tmp_path), allow_shrink=False)

    assert problems("things_2022.csv") == []
    assert "things 2020 has 1 rows, and had 30" in problems("things_2020.csv")[0]


def test_a_withdrawn_period_leaves_the_others_and_comes_back(tmp_path):
    load(tmp_path, yearly(), {"things_2020.csv": rows(1)}, release="2026-01-02")
    load(tmp_path, yearly(), {"things_2022.csv": rows(2)}, release="2026-01-01")
    withdraw(tmp_path / "home", yearly(), date(2026, 1, 2))
    assert held(tmp_path) == [("2022", "2")]
    restore(tmp_path / "home", yearly(), date(2026, 1, 2))
    assert held(tmp_path) == [("2020", "1"), ("2022", "2")]


def test_a_national_file_stands_for_the_states_of_its_own_year(tmp_path):
    entries = {"things_2020_PA.csv": rows(1), "things_2020_BRASIL.csv": rows(1, 2)}
    files = {"a.zip": zipped(entries), "things_2022_PA.csv": rows(3), "things_2022_MT.csv": rows(4)}
    load(tmp_path, yearly(is_split=True, whole_file="_brasil"), files)
    assert held(tmp_path) == [("2020", "1"), ("2020", "2"), ("2022", "3"), ("2022", "4")]


@pytest.mark.parametrize(
    ("files", "params", "message"),
    [
        ({"things_2020.csv": rows(1), "things_2020 (1).csv": rows(1, 2)}, {}, "count twice"),
        ({"things.csv": rows(1)}, {}, "--param periods=2024"),
        ({"things_2020.csv": rows(1)}, {"periods": "2021..2023"}, "Theirs are: 2020"),
        ({"things_2020.csv": rows(1)}, {"periods": "2023..2021"}, "Give years or months"),
    ],
)
def test_files_of_a_doubtful_period_are_refused(tmp_path, files, params, message):
    with pytest.raises(PorteiraError, match=message):
        load(tmp_path, yearly(), files, **params)


def test_the_user_gives_the_period_that_a_name_lacks(tmp_path):
    load(tmp_path, yearly(), {"things.gz": gzip.compress(rows(1).encode())}, periods="2019")
    assert held(tmp_path) == [("2019", "1")]


def test_a_range_takes_its_ends():
    chosen = parse_periods("2018, 2023-11..202402")
    candidates = ["2018-12", "2019", "2023-10", "2023-11", "2024-02", "2024-03", "2024"]
    assert [p for p in candidates if p in chosen] == ["2018-12", "2023-11", "2024-02", "2024"]


def test_each_chosen_period_is_fetched_and_one_may_be_missing(tmp_path, publisher, capsys):
    every_other = {"every": "year", "first_year": 2016, "years_apart": 2}
    url = publisher.url + "/things_{year}.csv"
    declared = yearly({"kind": "url", "urls": url, "for_each": every_other})
    publisher.routes |= {f"/things_{year}.csv": rows(year).encode() for year in (2016, 2018, 2020)}
    publisher.routes["/things_2022.csv"] = Reply(status=403)
    folder = fetch_only(tmp_path, Job(declared, params={"periods": "2017..2022"}))
    assert sorted(p.name for p in folder.glob("[!.]*")) == ["things_2018.csv", "things_2020.csv"]
    assert "no file of things for 2022" in capsys.readouterr().err
    with pytest.raises(PorteiraError, match="403"):
        fetch_only(tmp_path, Job(declared, params={"periods": "2022"}))


def test_a_hashed_column_joins_but_does_not_land(tmp_path):
    load(tmp_path, yearly(hashed_columns=["id"]), {"things_2020": rows("004211", "4211", "7")})
    first, second, other = raw_rows(tmp_path / "home", "things", "things", "id")
    assert first == second != other
    assert "4211" not in first[0]


@pytest.mark.parametrize("kind", [{}, {"records": {"title": "Things"}}])
def test_ragged_rows_are_kept_apart_while_their_release_is(tmp_path, kind):
    declared = source(table(max_share_rejected=0.2), **kind)
    load(tmp_path, declared, {"things": rows(*range(8)) + "8;a;b\n9\n"}, release="2026-01-01")
    assert len(held(tmp_path, "id")) == 8
    assert held(tmp_path, "line", "things__rejects") == [("8;a;b",), ("9",)]
    load(tmp_path, declared, {"things": rows(*range(10))}, release="2026-01-02")
    assert RawStore(tmp_path / "home").manifest("things").tables["things__rejects"].rows == 0


@pytest.mark.parametrize(
    ("ending", "message"),
    [("7;a;b\n8;a;b\n9\n", "3 of 10 rows have the wrong number"), ("7", "has 1 columns")],
)
def test_many_ragged_rows_or_a_cut_last_one_are_refused(tmp_path, ending, message):
    with pytest.raises(PorteiraError, match=message):
        load(tmp_path, source(table(max_share_rejected=0.2)), {"things": rows(*range(7)) + ending})
