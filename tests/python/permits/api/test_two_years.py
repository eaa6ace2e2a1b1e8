"""Two years' downloads into the same keys."""

import json
import time

import pytest

from porteira.permits.archive.copy import copy_archive
from porteira.permits.archive.delete import delete_archived
from porteira.permits.archive.plan import plan_archive
from porteira.permits.archive.verify import verify_archive
from porteira.permits.landing.gta import land_vintage
from porteira.sample.stand_in import Fault
from support.gta_api import FARM, farm_ids
from support.home import Home


@pytest.fixture
def home(rig):
    return Home(rig.settings.home)


def years_landed(rig, home, vintage):
    """The year of each farm's permit, which its number begins with."""
    land_vintage(home.settings, vintage, [rig.store.location])
    rows = home.rows(f"select source_path, record from raw.gtas_{vintage}")
    return {path[-16:-5]: int(json.loads(record)["num"][:4]) for path, record in rows}


@pytest.mark.parametrize("only_changed", [False, True])
def test_no_file_of_last_year_passes_for_this_years(s3_rig, home, only_changed):
    rig = s3_rig
    changed, same, failed, half_failed, closed, dropped, new = farm_ids(7)
    last_year = rig.know([changed, same, failed, half_failed, closed, dropped], year=2025)
    rig.download(last_year, "2025_02")
    # S3 dates its objects to the second.
    time.sleep(2)

    rig.know([changed, failed, half_failed, new], year=2026)
    rig.answers.local_path(FARM.summary_key(closed)).unlink()
    rig.fault = lambda call: (
        Fault.SERVER_ERROR
        if call.org_id == failed or (call.org_id == half_failed and call.wants_permits)
        else None
    )
    rig.download([changed, same, failed, half_failed, closed, new], only_changed=only_changed)
    assert rig.calls[FARM.permits_key(same)] == (not only_changed)
    assert rig.buckets(verify_every_file=True) == {
        **dict.fromkeys([changed, same, new], "complete"),
        **dict.fromkeys([failed, half_failed], "stale"),
        closed: "missing",
    }
    assert years_landed(rig, home, "2026_09") == {changed: 2026, same: 2025, new: 2026}

    rig.fault = lambda call: None
    rig.download()
    renewed = dict.fromkeys([changed, failed, half_failed, new], 2026)
    assert years_landed(rig, home, "2026_09") == {**renewed, same: 2025}
    assert years_landed(rig, home, "2025_02") == dict.fromkeys(last_year, 2025)


def test_last_years_files_land_from_behind_the_archives_delete_markers(s3_rig, home):
    rig, ids = s3_rig, farm_ids(2)
    rig.download(rig.know(ids, year=2025), "2025_02")
    time.sleep(2)
    rig.download(rig.know(ids[:1], year=2026))
    plan_archive(home.path, rig.store, ["farms_gtas"], current_only=True)
    copy_archive(home.path, rig.store)
    verify_archive(home.path, rig.store)
    assert delete_archived(home.path, rig.store, execute=True).deleted == 2
    assert years_landed(rig, home, "2025_02") == dict.fromkeys(ids, 2025)
