"""A large landing copies its plain arrays in other processes. It must land what DuckDB would."""

import json
import os
import subprocess
import sys

import duckdb
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.permits.landing import array_workers, batches
from porteira.permits.landing.gta import CorruptFilesError
from porteira.permits.landing.record_files import open_records, records_query
from porteira.permits.landing.sound_arrays import ListedFile, copy_sound_arrays
from support.corrupt_files import CORRUPT, SOUND
from support.home import Home
from support.permit_files import FARM, OTHER_FARM, PLANT, land, landed, permits, write_files
from support.released import ReleasedHome, released_code

STRICT = (
    '[ {"a" : "Pará \\u00e9\\ud83d\\ude00\\n\\"", "b":[1.50,-0,1E+2,{}]}\r\n,\t{"c":null} ]\n'
).encode()
ODD_VALUES = [
    *(rb'"\ud800"', rb'"\udc00"', rb'"\ud800\u0041"', rb'"\u0000"', rb'"\u12"', rb'"\x"'),
    *(b'"\t"', b'"\0"', b'"\x7f"', b'"\xed\xa0\x80"', b'"\xc0\xaf"', b'"\xf4\x90\x80\x80"'),
    *(b"1e999", b"9" * 400, b"01", b"1.", b".5", b"+1", b"-", b"1e", b"nan", b"-Infinity", b"tru"),
    *(b"[1,]", b"{,}", b'{"a"}', b"{1:2}", b"1/**/", b"\x0c1", b"[}", b'1,"a":2'),
]


def copied_records(folder, content, size=None):
    """The records of a file as a worker copies them, or None if it leaves the file out."""
    path, part = write_files(folder, {"a.json": content}) / "a.json", folder / "part"
    file = ListedFile(1, str(path), size or len(content), "a.json", 0)
    copied = copy_sound_arrays([file], part, landed_at=0)
    records = pq.read_table(part)["record"].to_pylist()
    assert copied or not records
    return records if copied else None


def assert_copied_only_as_duckdb_reads(folder, content):
    if (records := copied_records(folder, content)) is not None:
        query = records_query([open_records(str(folder / "a.json"), folder)])
        assert records == [record for _, record in duckdb.sql(query).fetchall()], content


def test_records_are_copied_as_written(tmp_path):
    assert copied_records(tmp_path, STRICT) == [
        '{"a" : "Pará \\u00e9\\ud83d\\ude00\\n\\"", "b":[1.50,-0,1E+2,{}]}',
        '{"c":null}',
    ]
    assert copied_records(tmp_path, b"[]") == []


def test_a_part_states_the_range_of_its_records_so_that_the_build_can_skip_it(tmp_path):
    copied_records(tmp_path, b'[{"b":1},{"a":1}]')
    stated = f"select stats_min_value, stats_max_value from parquet_metadata('{tmp_path}/part')"
    assert duckdb.sql(stated).fetchall()[0] == ('{"a":1}', '{"b":1}')


def test_no_corrupt_file_is_copied(tmp_path):
    for name, (content, _) in CORRUPT.items():
        assert copied_records(tmp_path, content) is None, name


@pytest.mark.parametrize("levels", [1000, 1001])
def test_the_limit_on_depth_holds_whatever_pythons_own_is(tmp_path, levels):
    content = b'[{"a":' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}]"
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(5000)
    try:
        assert (copied_records(tmp_path, content) is None) == (levels > 1000)
    finally:
        sys.setrecursionlimit(usual)


def test_a_file_that_has_grown_since_it_was_listed_is_left_out(tmp_path):
    assert copied_records(tmp_path, b"[{}]" + permits(1), size=4) is None


def test_an_odd_value_is_copied_only_as_duckdb_reads_it(tmp_path):
    for value in ODD_VALUES:
        assert_copied_only_as_duckdb_reads(tmp_path, b'[{"a":' + value + b"}]")


@settings(max_examples=150)
@given(
    st.integers(0, len(STRICT)),
    st.integers(0, 2),
    st.sampled_from([b"", *(bytes([each]) for each in b'[]{},:"\\ 0ed-\0\xff')]),
)
def test_a_damaged_file_is_copied_only_as_duckdb_reads_it(tmp_path_factory, at, cut, added):
    folder = tmp_path_factory.getbasetemp() / "damaged"
    assert_copied_only_as_duckdb_reads(folder, STRICT[:at] + added + STRICT[at + cut :])


def test_workers_land_the_same_tables_and_find_the_same_corrupt_files(tmp_path, monkeypatch):
    contents = SOUND | {name: content for name, (content, _) in CORRUPT.items()}
    contents |= {"0 strict.json": STRICT, "0 more.json": permits(*range(400_000))}
    folder = write_files(tmp_path / "files", contents)
    tables = []
    for least in (10**12, 0):
        monkeypatch.setattr(array_workers, "_LEAST_BYTES", least)
        land(home := Home(tmp_path / f"home {least}"), folder, allow_corrupt=True)
        queries = [
            "select count(*), sum(hash(record, content_hash, source_path, source_modified_at)) "
            "from raw.gtas_2026_09",
            "select source_path, size, records, digest from raw.gta_files_2026_09 order by all",
            "select source_path, reason from raw.gta_corrupt_files_2026_09 order by all",
        ]
        tables.append([home.rows(query) for query in queries])
    assert tables[0] == tables[1]
    assert len(tables[1][2]) == len(CORRUPT)
    writers = home.rows(f"from parquet_file_metadata('{home.path}/raw/*/*.parquet')")
    assert "parquet-cpp" in str(writers)


def test_workers_parts_resume_and_mix_with_the_first_releases(build_once, tmp_path, monkeypatch):
    home = Home(tmp_path / "home")
    download = write_files(tmp_path / "files", {FARM: permits(1, 2), OTHER_FARM: permits(3)})
    ReleasedHome(home.path, released_code(build_once)).run("gta", "land", "2026_09", download)
    monkeypatch.setattr(array_workers, "_LEAST_BYTES", 0)
    write_files(download, {FARM: permits(2, 4), PLANT: b"<html>"})
    os.utime(download / OTHER_FARM, (1e9, 1e9))
    with pytest.raises(CorruptFilesError):
        land(home, download)
    monkeypatch.setattr(batches, "open_records", None)
    write_files(download, {PLANT: permits(2, 3)})
    landing = land(home, download)
    assert (landing.new, landing.changed, landing.unchanged) == (1, 1, 1)
    assert landed(home) == {FARM: [2, 4], OTHER_FARM: [3], PLANT: [2, 3]}
    assert home.rows("select count(distinct content_hash) from raw.gtas_2026_09") == [(3,)]


_KILLED_WITH_WORKERS = """
import json, os, psutil
from porteira.cli.main import main
from porteira.permits.landing import array_workers, batches
def die(*_):
    print(json.dumps([child.pid for child in psutil.Process().children()]), flush=True)
    os.kill(os.getpid(), 9)
array_workers._LEAST_BYTES, batches.BatchReader._list_files = 0, die
main()
"""


def test_no_worker_outlives_a_landing_that_was_killed(tmp_path):
    home, download = Home(tmp_path / "home"), write_files(tmp_path / "files", {FARM: permits(1)})
    command = [sys.executable, "-c", _KILLED_WITH_WORKERS, "gta", "land", "2026_09", download]
    # The workers hold the output open, so this returns only when they have all ended.
    killed = subprocess.run(command, env=home.environment(), capture_output=True, timeout=120)
    assert json.loads(killed.stdout)
    assert landed(home) == {}
    land(home, download)
    assert landed(home) == {FARM: [1]}
