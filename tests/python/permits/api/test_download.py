import json
import os
import shutil
import threading
import time
from dataclasses import replace

import pytest

from porteira.core.errors import PorteiraError
from porteira.permits.api import checkpoints
from porteira.permits.api.download import standings
from porteira.permits.downloads.activity import require_no_download
from porteira.permits.downloads.layout import progress_key, run_key
from porteira.remote.store import open_store
from porteira.sample.stand_in import Fault
from porteira.warehouse.runs import read_runs
from support.gta_api import FARM, VINTAGE, farm_ids

PROGRESS = progress_key(FARM, VINTAGE)


def failing(*ids):
    return lambda call: Fault.SERVER_ERROR if call.org_id in ids else None


def test_each_id_ends_up_stored_missing_or_failed(rig):
    stored, failed, missing = farm_ids(3)
    rig.know([stored, failed])
    rig.fault = failing(failed)
    standing = rig.download([stored, failed, missing])
    assert (standing.stored, standing.missing, standing.failed, standing.remaining) == (1, 1, 1, 1)
    assert rig.has_answers_of(stored)
    assert rig.progress() == {stored: "stored", missing: "missing"}
    assert rig.store.read("farms/missing_records.txt").decode() == f"{missing}\n"
    assert rig.store.read("farms/failed_records.txt").decode() == f"{failed}\n"
    assert rig.store.read(PROGRESS) == (rig.settings.home / PROGRESS).read_bytes()
    [run] = read_runs(rig.settings.home)
    assert (run.step, run.rows_in, run.rows_out, run.status) == ("download", 3, 2, "success")


def test_a_run_resumes_with_no_ids_given_and_says_where_it_stands(rig, capsys):
    ids = rig.know(farm_ids(5))
    rig.fault = failing(ids[1])
    rig.download(ids)
    rig.fault = failing()
    assert rig.download().remaining == 0
    assert rig.asked() == {ids[1]}
    assert "4 done, 1 to go" in capsys.readouterr().err
    assert rig.store.read("farms/failed_records.txt") == b""


def test_another_machine_resumes_from_the_store(rig):
    ids = rig.know(farm_ids(3))
    rig.fault = failing(ids[0])
    rig.download(ids)
    rig.settings, rig.fault = replace(rig.settings, home=rig.folder / "elsewhere"), failing()
    assert rig.download().done == 3
    assert rig.asked() == {ids[0]}


def test_a_progress_line_cut_short_does_not_count_or_spoil_the_next(rig):
    first, second = rig.know(farm_ids(2))
    rig.download([first])
    with (rig.settings.home / PROGRESS).open("a") as file:
        file.write(f"2026-09-01T00:00:00+00:00,{second},stor")
    rig.download([first, second])
    assert rig.asked() == {second}
    assert rig.progress() == {first: "stored", second: "stored"}


def test_progress_made_for_one_store_is_not_believed_of_another(rig):
    ids = rig.know(farm_ids(2))
    rig.download(ids)
    rig.store = open_store(rig.folder / "other")
    with pytest.raises(PorteiraError, match="does not hold that run"):
        rig.download(ids)
    rig.download(ids, fresh=True)
    assert all(map(rig.has_answers_of, ids))


def test_fresh_starts_over_and_keeps_the_old_progress(rig):
    ids = rig.know(farm_ids(2))
    rig.download(ids)
    old = rig.store.read(PROGRESS)
    rig.download(ids, fresh=True)
    assert rig.asked() == set(ids)
    for root in (rig.settings.home, rig.store.root):
        assert [path.read_bytes() for path in root.glob("progress/*.old")] == [old]


def test_a_bad_id_file_leaves_the_progress_alone_even_with_fresh(rig):
    rig.download(rig.know(farm_ids(2)))
    with pytest.raises(PorteiraError, match="not a CPF"):
        rig.download(["00000000001", "oops"], fresh=True)
    assert len(rig.progress()) == 2


def test_status_needs_neither_the_api_nor_the_store(rig, home, monkeypatch):
    rig.settings = home.settings
    rig.download([*rig.know(farm_ids(2)), "00000000009"])
    monkeypatch.delenv("GTA_API_URL")
    shown = home.run("gta", "download", VINTAGE, "--status").stdout.split()
    assert shown[shown.index("done") + 1] == "3"
    with pytest.raises(PorteiraError, match="No download of 2027_09"):
        standings(home.path, "2027_09", [FARM])


def test_a_retry_file_fetches_just_its_ids_and_resumes_too(rig):
    ids = rig.know(farm_ids(30))
    rig.download(ids)
    retry = {FARM: rig.id_file(ids[:25], "retry.txt")}
    rig.fault = failing(*ids[3:])
    with pytest.raises(PorteiraError, match="in a row"):
        rig.download(retry_files=retry)
    rig.fault = failing()
    rig.download(retry_files=retry)
    assert rig.asked() == set(ids[3:25])
    rig.download(retry_files=retry)
    assert rig.asked() == set(ids[:25])


def test_a_done_id_whose_retry_fails_is_reported_and_tried_again(rig):
    ids = rig.know(farm_ids(2))
    rig.download(ids)
    rig.fault = failing(ids[0])
    assert rig.download(retry_files={FARM: rig.id_file(ids, "retry.txt")}).failed == 1
    rig.fault = failing()
    assert rig.download().failed == 0
    assert rig.asked() == {ids[0]}


def test_a_failed_id_that_was_finished_just_before_a_kill_is_not_fetched_again(rig):
    ids = rig.know(farm_ids(2))
    rig.fault = failing(ids[0])
    rig.download(ids)
    failed_list = rig.settings.home / f"progress/failed_farm_{VINTAGE}.txt"
    before_the_kill = shutil.copy2(failed_list, rig.folder)
    rig.fault = failing()
    rig.download()
    shutil.copy2(before_the_kill, failed_list)
    assert rig.download().failed == 0
    assert rig.asked() == set()


def test_only_changed_skips_permits_only_where_the_stored_ones_are_vouched_for(rig):
    same, changed, lost, outdated, new = ids = rig.know(farm_ids(5))
    rig.download(ids[:4])
    rig.know([changed], year=2027)
    rig.answers.write(FARM.summary_key(same), b'{ "year": 2026, "id": "%s" }' % same.encode())
    rig.store.local_path(FARM.permits_key(lost)).unlink()
    os.utime(rig.store.local_path(FARM.permits_key(outdated)), (1e9, 1e9))
    standing = rig.download(ids, "2027_09", only_changed=True)
    fetched = {org_id for org_id in ids if rig.calls[FARM.permits_key(org_id)]}
    assert fetched == {changed, lost, outdated, new}
    assert (standing.unchanged, standing.stored) == (1, 4)


def test_an_earlier_vintage_is_not_downloaded_over_a_later_one(rig):
    ids = rig.know(farm_ids(1))
    rig.download(ids, "2027_09")
    with pytest.raises(PorteiraError, match="later download 2027_09"):
        rig.download(ids, "2026_09")


@pytest.mark.parametrize("concurrency", [1, 4])
def test_as_many_requests_are_under_way_as_were_allowed(rig, concurrency):
    together, under_way, most = threading.Barrier(concurrency, timeout=30), [], []

    def watch(call):
        under_way.append(call)
        together.wait()
        time.sleep(0.005)
        most.append(len(under_way))
        under_way.remove(call)

    rig.fault = watch
    rig.download(rig.know(farm_ids(8)), **({"concurrency": 4} if concurrency > 1 else {}))
    assert max(most) == concurrency


def test_the_rate_holds_across_all_workers(rig):
    ids, started = rig.know(farm_ids(5)), time.monotonic()
    rig.download(ids, concurrency=5, rate=10)
    assert time.monotonic() - started >= 0.9


def test_the_token_is_renewed_before_it_expires(rig, monkeypatch):
    clock = [time.time()]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    rig.fault = lambda call: clock.__setitem__(0, clock[0] + 100)
    rig.download(rig.know(farm_ids(9)))
    assert (rig.api.logins, rig.api.refusals) == (3, 0)


def test_the_login_can_be_sent_as_json(rig, monkeypatch):
    monkeypatch.setenv("GTA_API_LOGIN", "json")
    assert rig.download(rig.know(farm_ids(1))).stored == 1


def test_a_long_run_keeps_the_store_up_to_date_and_claims_it(rig, monkeypatch):
    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_CHECKPOINTS", 0.05)
    first, second = rig.know(farm_ids(2))
    seen = []

    def wait_for_checkpoint(call):
        deadline = time.monotonic() + 30
        while call.org_id == second and not seen and time.monotonic() < deadline:
            time.sleep(0.02)
            if first in rig.store.read(PROGRESS).decode():
                with pytest.raises(PorteiraError, match="is running on") as refusal:
                    require_no_download(rig.store)
                seen.append(refusal)

    rig.fault = wait_for_checkpoint
    rig.download([first, second])
    assert seen
    require_no_download(rig.store)


def test_another_machines_download_is_respected_until_it_falls_silent(rig):
    beat = {"vintage": VINTAGE, "running": True, "host": "elsewhere", "process": 1, "token": "t"}
    rig.store.write("progress/activity.json", json.dumps({"format_version": 1, **beat}).encode())
    ids = rig.know(farm_ids(1))
    with pytest.raises(PorteiraError, match="running on elsewhere"):
        rig.download(ids)
    os.utime(rig.store.local_path("progress/activity.json"), (1e9, 1e9))
    assert rig.download(ids).stored == 1


def test_progress_from_a_newer_porteira_is_refused(rig):
    rig.download(rig.know(farm_ids(1)))
    rig.store.write(run_key(FARM, VINTAGE), b'{"format_version": 2}')
    with pytest.raises(PorteiraError, match="newer Porteira"):
        rig.download()


def test_the_log_has_the_cause_but_no_cpf_secret_or_address(rig):
    good, bad = rig.know(["11144477735", "12345678909"])
    rig.fault = failing(bad)
    rig.download([good, bad])
    [entry] = rig.store.entries("logs/")
    log = rig.store.read(entry.key).decode()
    assert "***.456.789-** failed" in log
    assert "503" in log
    assert not any(text in log for text in (bad, "127.0.0.1", os.environ["GTA_API_PASSWORD"]))


def test_unset_variables_are_all_named(rig, monkeypatch):
    monkeypatch.delenv("GTA_API_PASSWORD")
    monkeypatch.delenv("GTA_API_PERMITS_PATH")
    with pytest.raises(PorteiraError, match="Set GTA_API_PASSWORD, GTA_API_PERMITS_PATH"):
        rig.download(farm_ids(1))


def test_a_failing_cpf_that_lost_a_zero_is_masked_in_every_form_asked_for(rig, monkeypatch):
    monkeypatch.setattr("porteira.permits.api.outcomes.MOST_FAILURES_IN_A_ROW", 3)
    rig.fault = lambda call: Fault.SERVER_ERROR
    with pytest.raises(PorteiraError, match="in a row"):
        rig.download(["1234567890"])
    [entry] = rig.store.entries("logs/")
    for text in (rig.store.read(entry.key).decode(), read_runs(rig.settings.home)[0].error):
        assert "***.345.678-**" in text
        assert "1234567890" not in text
        assert "00001234x" not in text
