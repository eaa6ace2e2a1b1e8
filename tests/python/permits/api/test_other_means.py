"""Stores whose files no run of this vintage accounts for."""

import shutil
from datetime import UTC, datetime

import pytest

from porteira.core.errors import PorteiraError
from porteira.permits.api import known_ids, refresh
from porteira.permits.api.download import DownloadOptions, download, standings
from porteira.permits.api.wanted import IdSources
from support.gta_api import FARM, VINTAGE, farm_ids
from support.home import Home
from support.permit_files import land, landed

NEW_IDS = DownloadOptions(IdSources(new=True))


@pytest.fixture
def home(rig):
    """It has landed four farms that were fetched by other means."""
    rig.know(farm_ids(4))
    shutil.copytree(rig.answers.root, rig.store.root)
    home = Home(rig.settings.home)
    land(home, rig.store.location)
    return home


def test_a_run_of_a_few_ids_drops_the_landed_files_only_with_fresh(rig, home):
    rig.download(rig.know(farm_ids(1, 5)))
    with pytest.raises(PorteiraError, match=r"8 file.* no longer count.*--fresh"):
        land(home, rig.store.location)
    assert len(landed(home)) == 4
    land(home, rig.store.location, fresh=True)
    assert len(landed(home)) == 1


def test_new_ids_are_added_to_the_landed_files(rig, home, monkeypatch):
    monkeypatch.setattr(refresh, "build", lambda *_: [])
    for count in (0, 1, 2):
        new = rig.know(farm_ids(count, 5))
        monkeypatch.setattr(known_ids, "known_ids", lambda *a, new=new: new * (a[2] is FARM))
        done = refresh.refresh_vintage(rig.settings, rig.store, VINTAGE, NEW_IDS, False)
        assert len(landed(home)) == 4 + count
        assert sum(audit.counts.total() for audit in done.audits) == count


def test_the_status_of_a_repair_is_shown(rig, home):
    rig.download(retry_files={FARM: rig.id_file(farm_ids(2))})
    assert [each.stored for each in standings(home.path, VINTAGE, [FARM])] == [2]


def test_new_ids_need_the_vintages_models(rig):
    with pytest.raises(PorteiraError, match="new-vintage"):
        download(rig.settings, rig.store, "2099_01", NEW_IDS)


def test_a_later_download_does_not_replace_the_rows_of_a_vintage_with_no_run(rig, home):
    before, moment = landed(home), datetime.now(UTC)
    rig.download(rig.know(farm_ids(2), year=2027), "2027_09")
    with pytest.raises(PorteiraError, match=r"later download 2027_09.*--as-of"):
        land(home, rig.store.location)
    land(home, rig.store.location, as_of=moment)
    assert landed(home) == before
