import os
import shutil
import signal
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from porteira.permits.landing import batches
from porteira.permits.landing.gta import CorruptFilesError
from porteira.warehouse.raw_store import RawStore
from support.home import PARSE_CACHE, Home, parsed_project
from support.permit_files import FARM, OTHER_FARM, PLANT, land, landed, permits, write_files

EVERYTHING = {FARM: [1, 2], OTHER_FARM: [3], PLANT: [2, 3]}


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return Home(tmp_path / "home")


@pytest.fixture
def download(tmp_path):
    return write_files(
        tmp_path / "secret provider's [2026] files",
        {name: permits(*numbers) for name, numbers in EVERYTHING.items()}
        | {
            "farms/gtas/00000000191.json": b"[]",
            "farms/summaries/12345678909.json": b'{"embargos": []}',
            "farms/gtas_filtered/12345678909.json": permits(99),
            "farms/missing_records.txt": b"1\n",
            "logs/run.json": b"{}",
        },
    )


def fingerprint(home):
    return home.rows("select fingerprint from raw.landings where table_name = 'gtas_2026_09'")


def test_only_the_gtas_folders_of_a_download_hold_permits(home, download):
    os.utime(download / FARM, (1_700_000_000, 1_700_000_000))
    output = home.run("gta", "land", "2026_09", download).stdout
    assert "5 permit records and 1 summaries" in output
    assert landed(home) == EVERYTHING
    assert home.rows("select tax_id, record from raw.gta_summaries_2026_09") == [
        ("12345678909", '{"embargos": []}')
    ]
    assert home.rows(
        "select distinct epoch(source_modified_at), content_hash = unhex(md5(record)) "
        f"from raw.gtas_2026_09 where source_path = '{FARM}'"
    ) == [(1_700_000_000, True)]


def test_any_part_of_a_download_lands_under_the_names_that_the_whole_gives(home, download):
    land(home, download / FARM)
    land(home, download / "slaughterhouses")
    land(home, download / "farms" / "gtas", download / "farms")
    assert landed(home) == EVERYTHING
    before = fingerprint(home)
    assert land(home, download).unchanged == 5
    assert fingerprint(home) == before


def test_a_changed_file_replaces_its_own_rows_and_a_deleted_one_keeps_them(home, download):
    land(home, download)
    write_files(download, {FARM: permits(7)})
    (download / PLANT).unlink()
    landing = land(home, download)
    assert (landing.new, landing.changed, landing.records_read) == (0, 1, 1)
    assert landed(home) == EVERYTHING | {FARM: [7]}
    land(home, download, fresh=True)
    assert landed(home) == {FARM: [7], OTHER_FARM: [3]}


def test_a_copy_with_new_dates_changes_no_row(home, download, tmp_path):
    land(home, download)
    before = fingerprint(home)
    copy = shutil.copytree(download, tmp_path / "copy", copy_function=shutil.copyfile)
    assert land(home, copy).unchanged == 5
    assert fingerprint(home) == before
    assert land(home, copy).records_read == 0


@settings(max_examples=8)
@given(
    st.lists(
        st.dictionaries(st.sampled_from("abcde"), st.lists(st.integers(0, 2), max_size=3)),
        min_size=3,
        max_size=5,
    )
)
def test_after_any_edits_each_file_has_just_its_last_records(tmp_path_factory, edits):
    folder = tmp_path_factory.mktemp("edits")
    home, expected = Home(folder / "home"), {}
    for moment, edit in enumerate(edits):
        for name, numbers in {"constant": [8, 9], **edit}.items():
            write_files(folder / "files", {f"{name}.json": permits(*numbers)})
            os.utime(folder / "files" / f"{name}.json", (moment, moment))
            expected[f"{name}.json"] = sorted(numbers)
        land(home, folder / "files")
        assert landed(home) == {name: numbers for name, numbers in expected.items() if numbers}


def test_files_that_share_a_name_never_replace_each_other_unasked(home, tmp_path):
    years = write_files(tmp_path / "years", {"a/data.json": permits(1), "b/data.json": permits(2)})
    with pytest.raises(PorteiraError, match=r"same name: data\.json"):
        land(home, years / "a", years / "b")
    land(home, years / "a")
    with pytest.raises(PorteiraError, match="--replace"):
        land(home, years / "b")
    assert landed(home) == {"data.json": [1]}
    land(home, years)
    assert landed(home) == {"data.json": [1], "b/data.json": [2]}
    land(home, write_files(tmp_path / "newer", {"data.json": permits(3)}), replace=True)
    assert landed(home) == {"data.json": [3], "b/data.json": [2]}


def test_corrupt_files_stop_the_landing_and_go_to_the_retry_files(home, download):
    land(home, download)
    write_files(
        download, {FARM: permits(1, 2)[:-1], OTHER_FARM: permits(4), PLANT: b'[{"a":1}{"b":2}]'}
    )
    message = home.run("gta", "land", "2026_09", download, fails=True).stderr
    assert "farms/gtas/***.456.789-**.json: it is cut short" in message
    assert f"{PLANT}: it is not valid JSON" in message
    assert "retry_records_farm.txt --org-type farm" in message
    assert (home.path / "retry_records_farm.txt").read_text() == "12345678909\n"
    assert (home.path / "retry_records_slaughterhouse.txt").read_text() == "11444777xxxxxx\n"
    assert landed(home) == EVERYTHING


def test_files_left_out_are_on_record_until_they_land(home, download):
    notes = "select distinct notes ->> 'corrupt_files' from raw.landings"
    write_files(download, {FARM: b""})
    land(home, download, allow_corrupt=True)
    land(home, download / "slaughterhouses")
    assert home.rows("from raw.gta_corrupt_files_2026_09")[0][:2] == (FARM, "it is empty")
    assert home.rows(notes) == [("1",)]
    write_files(download, {FARM: permits(1, 2)})
    land(home, download)
    assert (landed(home), home.rows(notes)) == (EVERYTHING, [("0",)])


def test_the_landing_after_a_failed_one_reads_only_the_rest(home, download, monkeypatch):
    write_files(download, {FARM: b"<html>"})
    with pytest.raises(CorruptFilesError):
        land(home, download)
    write_files(download, {FARM: permits(1, 2)})
    opened, open_records = [], batches.open_records

    def watched(path, *arguments, **options):
        opened.append(path)
        return open_records(path, *arguments, **options)

    monkeypatch.setattr(batches, "open_records", watched)
    land(home, download)
    assert (opened, landed(home)) == ([str(download / FARM)], EVERYTHING)


def test_what_a_failed_landing_read_is_dropped_when_the_file_changes(home, download):
    write_files(download, {FARM: b"<html>"})
    with pytest.raises(CorruptFilesError):
        land(home, download)
    write_files(download, {FARM: permits(1, 2), PLANT: permits(5)})
    land(home, download)
    assert landed(home) == EVERYTHING | {PLANT: [5]}


def test_a_file_that_changes_while_it_is_read_is_not_landed(home, download, monkeypatch):
    write_records = batches.write_records

    def after_an_edit(*arguments):
        (download / FARM).write_bytes(b"")
        return write_records(*arguments)

    monkeypatch.setattr(batches, "write_records", after_an_edit)
    with pytest.raises(PorteiraError, match="changed while"):
        land(home, download)
    assert landed(home) == {}


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"notes.txt": b"hello"}, "holds no permits"),
        ({FARM: b"[]", "farms/summaries/1.json": b"{}"}, "holds no permits"),
        ({f"inner/{FARM}": permits(1)}, "download inside"),
    ],
)
def test_a_path_that_gives_no_permits_is_an_error(home, download, tmp_path, contents, message):
    with pytest.raises(PorteiraError, match=message):
        land(home, download / "slaughterhouses", write_files(tmp_path / "other", contents))
    assert landed(home) == {}


def test_no_stored_file_names_the_download_folder(home, download):
    land(home, download)
    write_files(download, {FARM: b'[{"a":]'})
    with pytest.raises(CorruptFilesError, match="secret provider"):
        land(home, download)
    land(home, download, allow_corrupt=True)
    tables = [
        "audit.runs",
        *(f"raw.{name}" for (name,) in home.rows("select #1 from raw.landings")),
    ]
    assert len(tables) == 5
    assert "secret" not in str([home.rows(f"from {table}") for table in tables])


def test_a_second_landing_at_the_same_time_is_refused(home, download):
    with RawStore(home.path).draft("gta_2026_09"):
        assert "Another landing" in home.run("gta", "land", "2026_09", download, fails=True).stderr


_KILLED_AT_A_SYNC = """
import os, sys
from porteira.core import files
from porteira.cli.main import main
left, sync = int(sys.argv.pop(1)), files.sync
def sync_or_die(path):
    global left
    if (left := left - 1) == 0:
        os.kill(os.getpid(), 9)
    sync(path)
files.sync = sync_or_die
main()
"""


@pytest.mark.parametrize("sync", [3, 5, 7, 9, 10])
def test_a_kill_leaves_the_old_state_or_the_new(home, download, sync):
    land(home, download)
    write_files(download, {FARM: permits(7), OTHER_FARM: permits(8)})
    new = EVERYTHING | {FARM: [7], OTHER_FARM: [8]}
    command = [sys.executable, "-c", _KILLED_AT_A_SYNC, str(sync), "gta", "land", "2026_09"]
    killed = subprocess.run([*command, download], env=home.environment())
    assert killed.returncode == -signal.SIGKILL
    assert landed(home) == (new if sync == 10 else EVERYTHING)
    land(home, download)
    assert landed(home) == new


_WITH_SMALL_FILES_ONLY = """
import resource
from porteira.cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
main()
"""


def test_a_write_that_fails_leaves_the_old_state(home, download):
    land(home, download)
    write_files(download, {FARM: permits(*range(20_000))})
    process = subprocess.run(
        # Without -B, Python could cache bytecode that the limit has cut short.
        [sys.executable, "-B", "-c", _WITH_SMALL_FILES_ONLY, "gta", "land", "2026_09", download],
        env=home.environment(),
        capture_output=True,
        text=True,
    )
    assert process.stderr.startswith("Error: ") and "too large" in process.stderr
    assert landed(home) == EVERYTHING


def test_a_sample_is_built_in_a_home_of_its_own(tmp_path, download):
    home = Home.create(tmp_path / "real")
    # A sample's home starts empty, so dbt would parse the whole project again.
    parsed = {"DBT_PARTIAL_PARSE_FILE_PATH": str(parsed_project() / PARSE_CACHE)}
    home.run("gta", "land", "2023", download, "--sample", "2", env=parsed)
    assert landed(home, "2023") == {}
    sample = Home(home.path / "sample")
    assert landed(sample, "2023") == {OTHER_FARM: [3], PLANT: [2, 3]}
    assert sample.rows("select id from gtas.gtas_consolidated_2023 order by id") == [
        ("PA-Q-2",),
        ("PA-Q-3",),
    ]


@pytest.mark.parametrize("inner", ["secret", "top secret's, S.A. files"])
def test_a_run_does_not_name_a_download_inside_the_folder_given(home, tmp_path, inner):
    with pytest.raises(PorteiraError, match="secret"):
        land(home, write_files(tmp_path / "outer", {f"{inner}/{FARM}": permits(1)}))
    [(error,)] = home.rows("select error from audit.runs")
    assert error == "There is a download inside [path]. Land it by its own path: [path]"


def test_since_leaves_out_older_files_but_drops_no_landed_row_unasked(home, download):
    os.utime(download / FARM, (1e9, 1e9))
    home.run("gta", "land", "2026_09", download, "--since", "2020-01-01")
    assert landed(home) == {OTHER_FARM: [3], PLANT: [2, 3]}
    land(home, download)
    with pytest.raises(PorteiraError, match="no longer count"):
        land(home, download, since=datetime(2020, 1, 1, tzinfo=UTC))
    assert landed(home) == EVERYTHING
