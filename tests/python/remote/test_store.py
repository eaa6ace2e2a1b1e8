import threading

import pytest
from werkzeug.wrappers import Response

from porteira.core.errors import PorteiraError
from porteira.core.threads import in_parallel
from porteira.remote.store import NotStoredError, StoreError, open_store
from support.aws import s3_error


@pytest.fixture
def s3(aws):
    return open_store(f"s3://{aws.bucket()}/gta/")


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path):
    return request.getfixturevalue("s3") if request.param == "s3" else open_store(tmp_path / "st")


def test_keys_are_listed_in_order_and_by_prefix(store):
    for key in ["b/2.json", "a.txt", "a/z.json", "b/10.json", "b-c.json"]:
        store.write(key, key.encode())
    listed = [(entry.key, entry.size) for entry in store.entries()]
    assert listed == [
        ("a.txt", 5),
        ("a/z.json", 8),
        ("b-c.json", 8),
        ("b/10.json", 9),
        ("b/2.json", 8),
    ]
    assert [entry.key for entry in store.entries("b/1")] == ["b/10.json"]
    assert list(store.entries("nothing/")) == []


def test_bytes_come_back_whichever_way_they_are_read(store, tmp_path):
    content = bytes(range(256))
    (tmp_path / "in").write_bytes(content)
    store.upload("a/file", tmp_path / "in")
    store.download("a/file", tmp_path / "out")
    assert (tmp_path / "out").read_bytes() == store.read("a/file") == content
    assert store.read("a/file", span=range(250, 253)) == bytes([250, 251, 252])
    assert [read for _, read in store.read_many(store.versions())] == [content]


def test_an_absent_key_is_named(store):
    assert store.stat("absent.json") is None
    with pytest.raises(NotStoredError, match=r"absent\.json"):
        store.read("absent.json")


def test_a_folder_never_gives_new_content_for_an_old_version(tmp_path):
    store = open_store(tmp_path)
    store.write("key", b"old")
    [listed] = store.entries()
    store.write("key", b"newer")
    with pytest.raises(NotStoredError, match="has changed"):
        store.read("key", listed.version_id)


def test_a_key_cannot_leave_the_folder(tmp_path):
    with pytest.raises(StoreError, match="not inside"):
        open_store(tmp_path / "store").write("../outside", b"")
    assert list(tmp_path.iterdir()) == []


def test_a_delete_spares_a_changed_key_and_destroys_no_version(s3):
    s3.write("key", b"first")
    first = s3.stat("key")
    s3.write("key", b"second")
    assert not s3.delete_if_unchanged(first)
    assert s3.delete_if_unchanged(s3.stat("key"))
    assert s3.stat("key") is None
    marker, *kept = s3.versions()
    assert (marker.is_delete_marker, marker.is_current) == (True, True)
    assert [content for _, content in s3.read_many(kept)] == [b"second", b"first"]


def test_versioning_is_reported(aws):
    assert open_store(f"s3://{aws.bucket()}").is_versioned()
    assert not open_store(f"s3://{aws.bucket(versioned=False)}").is_versioned()


def test_a_refusal_by_s3_is_a_message(s3, aws):
    aws.intercept = lambda request: s3_error(403, "AccessDenied")
    with pytest.raises(StoreError, match=r"gta/key.*AccessDenied"):
        s3.write("key", b"")


def test_an_s3_body_that_breaks_off_is_read_again(s3, aws):
    s3.write("key", b"whole body")
    answers = [Response(iter([b"who"]), headers={"Content-Length": "10"})]
    aws.intercept = lambda request: answers.pop() if answers else None
    assert s3.read("key") == b"whole body"


def test_small_objects_are_read_at_the_same_time(s3, aws):
    for number in range(8):
        s3.write(f"{number}", b"%d" % number)
    entries = list(s3.entries())
    all_under_way = threading.Barrier(8, timeout=30)
    aws.intercept = lambda request: all_under_way.wait() and None
    assert b"".join(content for _, content in s3.read_many(entries)) == b"01234567"


def test_parallel_work_reads_little_of_its_input_ahead():
    numbers = iter(range(1000))
    assert next(in_parallel(str, numbers, 2)) == "0"
    assert next(numbers) == 8
    assert next(in_parallel(str, numbers, 2, weigh=lambda _: 0.5)) == "9"
    assert next(numbers) == 11


def test_another_scheme_is_not_taken_for_a_folder():
    with pytest.raises(PorteiraError, match="a folder or an s3"):
        open_store("gs://bucket/gta")
