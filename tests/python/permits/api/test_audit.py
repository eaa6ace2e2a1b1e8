import gzip
import os
import shutil
import time
from datetime import UTC, datetime

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from porteira.permits.downloads.layout import progress_key, retry_file
from porteira.permits.downloads.membership import load_run
from porteira.remote.store import open_store
from porteira.sample.stand_in import Fault
from support.gta_api import FARM, VINTAGE, farm_ids
from support.permit_files import corrupt_among

DEEP = b'{"a":' + b"[" * 1100 + b"]" * 1100 + b"}"
LAST_YEAR = time.time() - 365 * 86_400


def backdate(rig, org_id):
    for key in (FARM.permits_key(org_id), FARM.summary_key(org_id)):
        os.utime(rig.store.local_path(key), (LAST_YEAR, LAST_YEAR))


@pytest.mark.parametrize("which", ["rig", "s3_rig"])
def test_every_id_is_in_the_bucket_that_says_what_became_of_it(request, which):
    rig = request.getfixturevalue(which)
    good, empty, cut, blank, error, bad_summary, stale, never, missing = ids = farm_ids(9)
    rig.download(rig.know([stale], year=2025), "2025_02")
    rig.know(ids[:-1])
    rig.know([empty], permits=b"[]")
    rig.fault = lambda call: Fault.SERVER_ERROR if call.org_id in (stale, never) else None
    rig.download(ids)
    for org_id, content in {cut: b'[{"a":1},', blank: b"", error: b"{}"}.items():
        rig.store.write(FARM.permits_key(org_id), content)
    rig.store.write(FARM.summary_key(bad_summary), b'{"id": ')

    listed = {blank: "corrupted", stale: "stale", never: "no_track", missing: "missing"}
    unopened = dict.fromkeys([good, cut, bad_summary], "complete_unverified")
    assert rig.buckets() == {**listed, **unopened, empty: "empty", error: "empty"}
    corrupted = dict.fromkeys([cut, error, bad_summary], "corrupted")
    expected = {**listed, **corrupted, good: "complete", empty: "empty"}
    assert rig.buckets(verify_every_file=True) == expected

    retry = retry_file(rig.settings.home, FARM)
    assert sorted(retry.read_text().split()) == [cut, blank, error, bad_summary, stale, never]
    rig.fault = lambda call: None
    rig.download(retry_files={FARM: retry})
    assert set(rig.buckets(verify_every_file=True).values()) == {"complete", "empty", "missing"}
    assert retry.read_text() == ""


@settings(max_examples=60)
@given(
    record=st.sampled_from(
        [b"{}", b'{"a":[1]}', b'{"a":NaN}', b'{"a":"\xff"}', b"1", b"null", DEEP]
    ),
    start=st.sampled_from([b"[", b" [", b"[[", b"[,", b"", b'{"a":[']),
    end=st.sampled_from([b"]", b"\n]\n", b",]", b",{}]", b"", b"]]", b"][{}]", b"]}"]),
)
@example(record=b"{}", start=b"[", end=b",]")
@example(record=DEEP, start=b"[", end=b"]")
@example(record=b'{"a":NaN}', start=b"[", end=b"]")
def test_the_quick_reading_of_small_files_clears_none_that_landing_refuses(
    tmp_path_factory, record, start, end
):
    plain = tmp_path_factory.getbasetemp() / "permits.json"
    plain.write_bytes(start + record + end)
    # A compressed file is always read as landing reads it.
    packed = plain.with_name("permits.json.gz")
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    assert bool(corrupt_among([plain])) == bool(corrupt_among([packed]))


def test_a_done_id_whose_file_is_gone_or_was_swapped_for_an_old_one_is_retried(rig):
    gone, no_summary, swapped = ids = rig.know(farm_ids(3))
    rig.download(ids)
    rig.store.local_path(FARM.permits_key(gone)).unlink()
    rig.store.local_path(FARM.summary_key(no_summary)).unlink()
    backdate(rig, swapped)
    assert rig.buckets() == {gone: "no_track", no_summary: "no_track", swapped: "stale"}


def test_since_opens_only_new_files_and_trusts_confirmed_old_ones(rig):
    old, new = rig.know(farm_ids(2))
    rig.download([old], "2025_02")
    backdate(rig, old)
    rig.download([old, new], only_changed=True)
    since = datetime.fromtimestamp(LAST_YEAR + 86_400, UTC)
    assert rig.buckets(since=since) == {old: "complete_unverified", new: "complete"}


def test_files_fetched_by_other_means_all_count_even_after_a_retry(rig):
    old, new, never, missing = ids = farm_ids(4)
    rig.know([old, new])
    shutil.copytree(rig.answers.root, rig.store.root)
    rig.store.write(FARM.missing_key, f"{missing}\n".encode())
    backdate(rig, old)
    there = dict.fromkeys([old, new], "complete_unverified")
    assert rig.buckets(ids) == {**there, never: "no_track", missing: "missing"}

    rig.know([never])
    rig.download(retry_files={FARM: retry_file(rig.settings.home, FARM)})
    assert rig.buckets(ids) == {**there, never: "complete_unverified", missing: "missing"}
    since = datetime.fromtimestamp(LAST_YEAR + 86_400, UTC)
    narrowed = {old: "stale", new: "complete", never: "complete", missing: "missing"}
    assert rig.buckets(ids, since=since) == narrowed


def test_the_homes_progress_counts_when_a_kill_left_the_stores_behind(rig):
    ids = rig.know(farm_ids(2))
    rig.download(ids)
    rig.store.write(progress_key(FARM, VINTAGE), b"timestamp,org_id,status,detail\n")
    assert set(rig.buckets().values()) == {"complete_unverified"}


def test_a_copy_of_the_store_with_new_file_times_is_still_the_same_download(rig):
    ids = rig.know(farm_ids(2))
    rig.download(ids[:1], "2025_02")
    rig.download(ids)
    shutil.copytree(rig.store.root, rig.folder / "copy", copy_function=shutil.copy)
    rig.store = open_store(rig.folder / "copy")
    assert set(rig.buckets().values()) == {"complete_unverified"}


def test_next_years_file_does_not_pass_for_this_years(rig):
    kept, overwritten = ids = rig.know(farm_ids(2))
    rig.download(ids)
    rig.download(rig.know([overwritten], year=2027), "2027_09")
    run = load_run(rig.store, VINTAGE, rig.settings.home)
    counted = [e.key for e in rig.store.entries(FARM.permits) if run.counts(e.key, e.modified_at)]
    assert counted == [FARM.permits_key(kept)]
