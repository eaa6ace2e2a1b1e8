import csv
import hashlib
import io
import json
import random
import subprocess
import time
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from porteira.permits.archive import parts, plan
from porteira.permits.archive.copy import copy_archive
from porteira.permits.archive.delete import delete_archived
from porteira.permits.archive.etags import etag_matches
from porteira.permits.archive.plan import plan_archive
from porteira.permits.archive.reader import ArchivedStore
from porteira.permits.archive.verify import verify_archive
from porteira.permits.downloads.activity import downloading
from porteira.remote.store import open_store
from support.aws import s3_error
from support.home import Home
from support.permit_files import FARM, OTHER_FARM, PLANT, land, landed, permits, write_files

PART = "json_archive/data/dataset=farms_gtas/part-00000.parquet"
MANIFEST = "json_archive/verified/dataset=farms_gtas/part-00000.parquet"
README = "farms/gtas/README.txt"


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return Home(tmp_path / "home")


@pytest.fixture
def store(aws, monkeypatch):
    """Two farms' files, in a versioned bucket. One dataset keeps the calls few."""
    monkeypatch.setenv("PORTEIRA_ARCHIVE_DATASETS", "farms_gtas=farms/gtas")
    store = open_store(f"s3://{aws.bucket()}/gta")
    store.write(FARM, permits(1))
    store.write(OTHER_FARM, permits(2))
    return store


def archive(home, store, **options):
    plan_archive(home.path, store, **options)
    copy_archive(home.path, store)
    return verify_archive(home.path, store)


def delete(home, store, **options):
    return delete_archived(home.path, store, execute=True, **options)


def live_keys(store):
    return {entry.key for entry in store.entries("farms/")} - {README}


def part_rows(store):
    return pq.read_table(io.BytesIO(store.read(PART))).to_pylist()


def store_part(store, rows):
    pq.write_table(pa.Table.from_pylist(rows, parts.SCHEMA), buffer := io.BytesIO())
    store.write(PART, buffer.getvalue())


def test_every_file_comes_back_byte_for_byte(home, store, aws, tmp_path):
    large = json.dumps(["ã€😀" * 1000] * 1900, ensure_ascii=False).encode()
    contents = {
        "farms/gtas/cut.json": b'[{"a":1},',
        "farms/gtas/nan.json": b"[NaN]",
        "farms/gtas/latin1.json": b'["Par\xe1"]\0',
        "farms/gtas/empty.json": b"",
        "farms/gtas/odd 'name' é+%20.json": b"[]",
        "farms/gtas/large_and_cut.json": large[:5_000_000],
    }
    for key, content in contents.items():
        store.write(key, content)
    store.upload("farms/gtas/large.json", write_files(tmp_path, {"large": large}) / "large")
    assert store.stat("farms/gtas/large.json").etag.endswith("-3")
    contents |= {"farms/gtas/large.json": large, FARM: permits(1), OTHER_FARM: permits(2)}

    plan_archive(home.path, store)
    copy_archive(home.path, store)
    # Every ETag is a digest here, so the check needs no original.
    aws.intercept = lambda request: "/farms/" in request.path and s3_error(403, "AccessDenied")
    assert verify_archive(home.path, store).files == 9
    aws.intercept = None
    assert delete(home, store).deleted == 9
    assert live_keys(store) == set()

    archived = ArchivedStore(store)
    assert {each.key: content for each, content in archived.read_many(archived.archived(""))} == (
        contents
    )
    rows = part_rows(store)
    chunks = [row["content"] for row in rows if row["key"] == "farms/gtas/large.json"]
    assert len(chunks) == 2
    assert "".join(chunk.decode() for chunk in chunks) == large.decode()
    invalid = {row["key"][11:-5] for row in rows if not row["is_valid_json"] and row["json_error"]}
    assert invalid == {"cut", "nan", "latin1", "empty", "large_and_cut"}
    command = home.command("archive", "cat", "farms/gtas/latin1.json", "--store", store.location)
    assert subprocess.check_output(command, env=home.environment()) == b'["Par\xe1"]\0'


@given(st.text(max_size=30).map(str.encode) | st.binary(max_size=30))
def test_chunks_make_up_the_file_and_split_no_character(content):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "CHUNK_BYTES", 5)
        lengths = parts._chunk_lengths(io.BytesIO(content))
    stream = io.BytesIO(content)
    chunks = [stream.read(length) for length in lengths]
    assert b"".join(chunks) == content and max(lengths) <= 5
    if content.decode(errors="ignore").encode() == content:
        assert "".join(chunk.decode() for chunk in chunks) == content.decode()


def test_a_multipart_etag_fits_only_its_own_bytes(store, tmp_path):
    content = random.Random(1).randbytes(9_000_000)
    store.upload("big", write_files(tmp_path, {"big": content}) / "big")
    entry = store.stat("big")
    assert etag_matches(entry, [content[:100], content[100:]])
    assert not etag_matches(entry, [content[:-1], bytes([content[-1] ^ 1])])


def flip_a_byte(store):
    content = bytearray(store.read(PART))
    column = pq.read_metadata(io.BytesIO(content)).row_group(0).column(10)
    assert column.path_in_schema == "content"
    content[column.data_page_offset + column.total_compressed_size - 5] ^= 1
    store.write(PART, bytes(content))


def change_a_file_and_its_hash(store):
    first, second = part_rows(store)
    forged = {"content": permits(9), "sha256": hashlib.sha256(permits(9)).hexdigest()}
    store_part(store, [first | forged, second])


@pytest.mark.parametrize(
    "damage",
    [
        flip_a_byte,
        change_a_file_and_its_hash,
        lambda store: store.write(PART, store.read(PART)[:-20]),
        lambda store: store_part(store, part_rows(store)[1:]),
        lambda store: store_part(store, part_rows(store) * 2),
    ],
    ids=["changed byte", "changed file", "cut short", "file missing", "file too many"],
)
def test_a_damaged_part_fails_and_is_copied_again(home, store, damage):
    plan_archive(home.path, store)
    copy_archive(home.path, store)
    damage(store)
    with pytest.raises(PorteiraError, match="did not pass"):
        verify_archive(home.path, store)
    assert store.stat(MANIFEST) is None
    assert delete(home, store).kept == {"not copied and verified yet": 2}
    assert archive(home, store).files == 2


def test_a_part_that_changed_after_its_check_protects_no_key_and_gives_no_bytes(home, store):
    archive(home, store)
    flip_a_byte(store)
    assert delete(home, store).kept == {"its part has changed or gone since it was verified": 2}
    failure = home.run("archive", "cat", FARM, "--store", store.location, fails=True)
    assert "damaged" in failure.stderr and not failure.stdout


@pytest.mark.parametrize("content", [permits(1), permits(7)], ids=["same bytes", "other bytes"])
def test_a_key_overwritten_after_the_plan_is_kept_for_a_further_plan(home, store, content):
    plan_archive(home.path, store)
    [first_plan] = store.entries("json_archive/plan/")
    store.write(FARM, content)
    copy_archive(home.path, store)
    verify_archive(home.path, store)
    assert delete(home, store).kept == {"stored or overwritten after the plan": 1}
    assert live_keys(store) == {FARM}
    assert archive(home, store).files == 1
    assert first_plan in store.entries("json_archive/plan/")
    assert delete(home, store).deleted == 1
    assert ArchivedStore(store).read(FARM) == content


@pytest.mark.parametrize(("method", "content"), [("HEAD", permits(1)), ("DELETE", permits(7))])
def test_a_key_overwritten_after_the_listing_is_kept(home, store, aws, method, content):
    archive(home, store)

    def overwrite_first(request):
        if request.method == method and request.path.endswith(FARM):
            store.write(FARM, content)

    aws.intercept = overwrite_first
    deletion = delete(home, store)
    assert (deletion.deleted, deletion.kept) == (1, {"changed after the listing": 1})
    assert store.read(FARM) == content


def test_deleting_is_asked_for_limited_logged_and_destroys_no_version(home, store):
    def run(*arguments):
        return home.run("archive", *arguments, env={"PORTEIRA_GTA_STORE": store.location}).stdout

    archive(home, store)
    versions = {entry.version_id for entry in store.versions("farms/")}
    assert "2 keys would be deleted" in run("delete")
    assert live_keys(store) == {FARM, OTHER_FARM}
    assert "Kept 1: beyond --max-keys" in run("delete", "--execute", "--max-keys", "1")
    assert live_keys(store) == {FARM}
    assert versions < {entry.version_id for entry in store.versions("farms/")}
    [(_, log)] = store.read_many(store.entries("json_archive/delete_log/"))
    [logged] = csv.DictReader(io.StringIO(log.decode()))
    assert (logged["key"], logged["outcome"]) == (OTHER_FARM, "deleted")
    assert " ".join(run("status").splitlines()[-1].split()) == "farms_gtas 2 0.0 0.0 0 0 0 1 1"
    assert [line.split("\t")[0] for line in run("ls", "farms/gtas/123").splitlines()] == [FARM]

    assert plan_archive(home.path, store) == []
    assert delete(home, store).deleted == 1
    assert b"json_archive" in store.read(README)


def test_nothing_is_deleted_while_a_download_runs(home, store, tmp_path):
    archive(home, store)
    with (
        downloading(store, tmp_path / "elsewhere", "2027_09"),
        pytest.raises(PorteiraError, match="download of 2027_09"),
    ):
        delete(home, store)
    assert live_keys(store) == {FARM, OTHER_FARM}


@pytest.mark.parametrize("kind", ["folder", "bucket"])
def test_a_store_without_versions_is_archived_but_never_deleted_from(home, aws, tmp_path, kind):
    store = open_store(tmp_path / "store" if kind == "folder" else f"s3://{aws.bucket(False)}")
    store.write(FARM, permits(1))
    store.write(OTHER_FARM, permits(2))
    plan_archive(home.path, store, ["farms_gtas"])
    store.write(FARM, permits(7, 8))
    assert copy_archive(home.path, store).gone == 1
    assert archive(home, store, names=["farms_gtas"]).files == 2
    archived = ArchivedStore(store)
    contents = [content for _, content in archived.read_many(archived.archived(""))]
    assert contents == [permits(2), permits(7, 8)]
    with pytest.raises(PorteiraError, match="keeps no versions"):
        delete(home, store)


def test_a_copy_that_fails_goes_on_from_the_part_it_stopped_at(home, store, aws, monkeypatch):
    monkeypatch.setattr(plan, "PART_BYTES", 10)
    assert plan_archive(home.path, store)[0].parts == 2
    aws.intercept = lambda request: request.path.endswith(FARM) and s3_error(403, "AccessDenied")
    with pytest.raises(PorteiraError, match="AccessDenied"):
        copy_archive(home.path, store)
    aws.intercept = None
    assert copy_archive(home.path, store).parts == 1
    assert verify_archive(home.path, store).files == 2


def test_landing_reads_live_and_archived_files_together_or_as_they_were(home, store, tmp_path):
    last_year = datetime.now(UTC)
    time.sleep(1.1)  # S3 dates to the second.
    store.write(FARM, permits(3))
    store.write(PLANT, permits(4))
    land(home, store.location)
    archive(home, store)
    delete(home, store)
    assert land(home, store.location).records_read == 0

    store.write(OTHER_FARM, permits(5))
    land(home, store.location, fresh=True)
    assert landed(home) == {FARM: [3], OTHER_FARM: [5], PLANT: [4]}
    land(home, f"{store.location}/farms/", vintage="2023", as_of=last_year)
    assert landed(home, "2023") == {FARM: [1], OTHER_FARM: [2]}
    land(home, f"{store.location}/{FARM}", vintage="2025_02")
    assert landed(home, "2025_02") == {FARM: [3]}


def test_current_only_leaves_out_earlier_versions(home, store):
    store.write(FARM, permits(3))
    assert archive(home, store, current_only=True).files == 2
    assert archive(home, store).files == 1
    assert ArchivedStore(store).read(FARM) == permits(3)


def test_any_s3_prefix_or_object_lands(home, store):
    store.write("old/2019/a.jsonl", b'{"num":1}\n')
    store.write("older/b.json", permits(2))
    land(home, f"{store.location}/old", f"{store.location}/older/b.json")
    assert landed(home) == {"2019/a.jsonl": [1], "b.json": [2]}


def test_an_archive_of_a_newer_format_is_refused(home, store):
    store.write("json_archive/datasets/farms_gtas.json", b'{"format_version": 2}')
    with pytest.raises(PorteiraError, match="newer Porteira"):
        land(home, store.location)
