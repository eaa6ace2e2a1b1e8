"""Whatever goes wrong, no id is done without its files and no good file is spoilt."""

import json
import random
import signal
import subprocess
import threading
import time

import pytest

from porteira.core.errors import PorteiraError
from porteira.permits.api.outcomes import MOST_FAILURES_IN_A_ROW, MOST_MISSES_IN_A_ROW
from porteira.permits.downloads.activity import require_no_download
from porteira.sample.stand_in import Fault
from support.aws import s3_error
from support.gta_api import FARM, VINTAGE, farm_ids

RETRIED = [fault for fault in Fault if fault is not Fault.NOT_FOUND]
BAD_BODIES = [Fault.CUT_BODY, Fault.CUT_BODY_OF_UNSTATED_LENGTH, Fault.ERROR_PAGE]
LARGE_BODY = json.dumps([{"num": n, "obs": "x" * 500} for n in range(5000)]).encode()


@pytest.mark.parametrize("fault", RETRIED)
def test_a_passing_fault_costs_only_a_retry(rig, fault, monkeypatch):
    monkeypatch.setenv("GTA_API_TIMEOUT", "1" if fault is Fault.STALL else "60")
    [org_id] = rig.know(farm_ids(1))
    rig.fault = lambda call: fault if rig.calls[call.key] == 1 else None
    assert rig.download([org_id]).stored == 1
    assert rig.has_answers_of(org_id)
    assert rig.calls.total() >= 4


@pytest.mark.parametrize("fault", BAD_BODIES)
@pytest.mark.parametrize("permits", [None, LARGE_BODY], ids=["small", "large"])
def test_a_bad_body_never_replaces_a_good_file(rig, fault, permits):
    ids = rig.know(farm_ids(1), permits=permits)
    rig.download(ids)
    rig.fault = lambda call: fault if call.wants_permits else None
    with pytest.raises(PorteiraError, match="Every id failed"):
        rig.download(ids, "2027_09")
    assert rig.has_answers_of(ids[0])
    assert rig.progress("2027_09") == {}


@pytest.mark.parametrize("body", [b"", b'{"error": "busy"}', b"[1]", b'[{"a": [1]', b"null"])
def test_an_answer_that_is_no_list_of_permits_is_a_failure(rig, body):
    good, bad = rig.know(farm_ids(2))
    rig.know([bad], permits=body)
    assert rig.download([good, bad]).failed == 1
    assert rig.store.stat(FARM.permits_key(bad)) is None


def test_a_token_that_is_refused_again_is_renewed_only_once(rig):
    good, refused = rig.know(farm_ids(2))
    rig.fault = lambda call: Fault.EXPIRED_TOKEN if call.org_id == refused else None
    assert rig.download([good, refused]).failed == 1
    assert rig.api.logins == 2


def test_retry_after_is_waited_out(rig):
    rig.api.retry_after, times = 1, []
    rig.fault = lambda call: (
        times.append(time.monotonic()) or (Fault.TOO_MANY_REQUESTS if len(times) == 1 else None)
    )
    rig.download(rig.know(farm_ids(1)))
    assert times[1] - times[0] >= 1


def test_a_pause_of_hours_stops_the_run_and_fails_no_id(rig):
    rig.api.retry_after, rig.fault = 7200, lambda call: Fault.TOO_MANY_REQUESTS
    with pytest.raises(PorteiraError, match=r"pause of 2\.0 hours"):
        rig.download(rig.know(farm_ids(3)))
    assert rig.calls.total() == 1
    assert rig.store.read(FARM.failed_key) == b""


def test_wrong_credentials_stop_the_run_before_it_starts(rig, monkeypatch):
    monkeypatch.setenv("GTA_API_PASSWORD", "wrong-password")
    with pytest.raises(PorteiraError, match="Check GTA_API_USERNAME") as refusal:
        rig.download(rig.know(farm_ids(3)))
    assert "127.0.0.1" not in str(refusal.value)
    assert list(rig.store.entries("progress/progress")) == []


def test_an_outage_stops_the_run_and_ids_that_always_fail_do_not(rig):
    ids = rig.know(farm_ids(60))
    broken = ids[5:30]
    rig.fault = lambda call: Fault.SERVER_ERROR if call.org_id in broken else None
    with pytest.raises(PorteiraError, match="seems to be down"):
        rig.download(ids)
    assert len(rig.store.read(FARM.failed_key).split()) == MOST_FAILURES_IN_A_ROW
    standing = rig.download()
    assert (standing.stored, standing.failed) == (35, 25)


@pytest.mark.parametrize("setting", ["GTA_API_SUMMARY_PATH", "GTA_API_PERMITS_PATH"])
def test_a_wrong_path_marks_no_id_missing(rig, monkeypatch, setting):
    ids = rig.know(farm_ids(30))
    rig.download(ids[:1])
    monkeypatch.setenv(setting, "/wrong/{id}")
    with pytest.raises(PorteiraError, match="None is marked missing"):
        rig.download(ids)
    assert rig.progress() == {ids[0]: "stored"}


@pytest.mark.parametrize("concurrency", [1, 4])
@pytest.mark.parametrize("outage", [range(9, 10), range(9, 30), range(1, 8)], ids=str)
def test_a_short_outage_of_404s_marks_no_id_missing(rig, outage, concurrency):
    *known, closed = ids = farm_ids(41)
    rig.know(known)
    rig.fault = lambda call: Fault.NOT_FOUND if rig.calls.total() in outage else None
    rig.download(ids, concurrency=concurrency)
    assert rig.progress() == {**dict.fromkeys(known, "stored"), closed: "missing"}


def test_answers_from_before_an_outage_do_not_vouch_for_its_404s(rig):
    *slow, unlucky = ids = rig.know(farm_ids(3))
    under_way = threading.Barrier(3)
    refused = {org_id: threading.Event() for org_id in slow}

    def fault(call):
        is_over = any(rig.calls[FARM.summary_key(org_id)] > 1 for org_id in slow)
        if call.org_id in slow and call.wants_permits and not is_over:
            under_way.wait(30)
            # Each arrives just after a 404, unless the run is rightly waiting for a later sign.
            refused[call.org_id].wait(1)
            time.sleep(0.1)
        elif call.org_id == unlucky and not is_over:
            if rig.calls[call.key] == 1:
                under_way.wait(30)
            refused[slow[min(rig.calls[call.key], 2) - 1]].set()
            return Fault.NOT_FOUND
        return None

    rig.fault = fault
    rig.download(ids, concurrency=3)
    assert rig.progress() == dict.fromkeys(ids, "stored")


def test_a_trial_that_finds_nothing_is_no_success(rig):
    with pytest.raises(PorteiraError, match="knows none of the ids"):
        rig.download(farm_ids(3))


def test_a_long_stretch_of_unknown_ids_is_missing_while_the_api_knows_others(rig):
    ids = farm_ids(MOST_MISSES_IN_A_ROW + 10)
    rig.know(ids[:1])
    assert rig.download(ids).missing == len(ids) - 1


def test_an_id_is_not_done_while_s3_refuses_one_of_its_files(s3_rig, aws):
    good, refused = s3_rig.know(farm_ids(2))
    aws.intercept = lambda request: (
        s3_error(403, "AccessDenied") if request.path.endswith(FARM.summary_key(refused)) else None
    )
    with pytest.raises(PorteiraError, match="AccessDenied"):
        s3_rig.download([good, refused])
    assert s3_rig.progress() == {good: "stored"}
    aws.intercept = None
    s3_rig.download()
    assert s3_rig.asked() == {refused}
    assert s3_rig.has_answers_of(refused)


def test_the_api_is_not_kept_waiting_by_uploads(s3_rig, aws):
    ids, all_asked, waits = s3_rig.know(farm_ids(10)), threading.Event(), []
    s3_rig.fault = lambda call: all_asked.set() if call.org_id == ids[-1] else None
    aws.intercept = lambda request: (
        waits.append(all_asked.wait(30)) if "/gtas/" in request.path else None
    )
    s3_rig.download(ids)
    assert waits == [True] * 10


def test_kills_and_faults_of_every_kind_lose_nothing_and_repeat_nothing(
    s3_rig, aws, home, monkeypatch
):
    rig, chance = s3_rig, random.Random(4)
    rig.settings = home.settings
    monkeypatch.setenv("GTA_API_TIMEOUT", "2")
    complete, empty = rig.know(farm_ids(90)), rig.know(farm_ids(10, 91), permits=b"[]")
    missing = farm_ids(10, 101)
    id_file = rig.id_file([*complete, *empty, *missing])
    faults = [*RETRIED, *[None] * 80]
    aws.intercept = lambda request: (
        s3_error(500, "InternalError")
        if "/farms/gtas/" in request.path and request.method == "PUT" and chance.random() < 0.05
        else None
    )

    def run(calls_before_kill):
        done_before, doomed, killed = set(rig.progress()), threading.Event(), threading.Event()
        rig.calls.clear()

        def fault(call):
            if rig.calls.total() >= calls_before_kill:
                doomed.set()
                killed.wait(30)
            return chance.choice(faults)

        rig.fault = fault
        options = ["--store", rig.store.location, "--farm-ids", id_file, "--concurrency", "3"]
        command = home.command("gta", "download", VINTAGE, *options)
        with subprocess.Popen(command, env=home.environment()) as process:
            while process.poll() is None and not doomed.wait(0.05):
                pass
            time.sleep(chance.random() / 10)
            process.kill()
            killed.set()
        # One known id is asked for again, to confirm the last 404s.
        assert len(rig.asked() & done_before) <= 1
        stored = [org_id for org_id, status in rig.progress().items() if status == "stored"]
        assert all(map(rig.has_answers_of, set(stored) - done_before))
        return process.returncode

    assert [run(chance.randrange(5, 45)) for _ in range(4)] == [-signal.SIGKILL] * 4
    require_no_download(rig.store)
    faults[:] = [None]
    assert run(float("inf")) == 0
    assert rig.buckets(verify_every_file=True) == {
        **dict.fromkeys(complete, "complete"),
        **dict.fromkeys(empty, "empty"),
        **dict.fromkeys(missing, "missing"),
    }


@pytest.mark.parametrize("retried", [1, 3])
def test_a_short_retry_during_an_outage_marks_no_id_missing(rig, monkeypatch, retried):
    ids = rig.know(farm_ids(3))
    rig.download(ids)
    monkeypatch.setenv("GTA_API_SUMMARY_PATH", "/wrong/{id}")
    with pytest.raises(PorteiraError, match="None is marked missing"):
        rig.download(retry_files={FARM: rig.id_file(ids[:retried], "retry.txt")})
    assert rig.progress() == dict.fromkeys(ids, "stored")


def test_a_retried_id_that_has_closed_is_missing_though_another_has_closed_too(rig):
    ids = rig.know(farm_ids(3))
    rig.download(ids)
    for closed in ids[:2]:
        rig.answers.local_path(FARM.summary_key(closed)).unlink()
    assert rig.download(retry_files={FARM: rig.id_file(ids[:1], "retry.txt")}).missing == 1


def test_a_repair_tells_an_outage_by_the_ids_in_the_store(rig):
    there, lacking = farm_ids(2)
    rig.store.write(FARM.permits_key(there), b"[]")
    with pytest.raises(PorteiraError, match="None is marked missing"):
        rig.download(retry_files={FARM: rig.id_file([lacking])})
    assert rig.store.read(FARM.missing_key) == b""


def test_the_token_may_come_under_another_name(rig, monkeypatch):
    ids = rig.know(farm_ids(1))
    rig.api.token_field = "jwt"
    with pytest.raises(PorteiraError, match=r"no access_token.*GTA_API_TOKEN_FIELD"):
        rig.download(ids)
    monkeypatch.setenv("GTA_API_TOKEN_FIELD", "jwt")
    assert rig.download(ids).stored == 1
