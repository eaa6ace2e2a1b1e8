import time

import pytest

from porteira.builds.dbt import run_dbt
from porteira.core.errors import PorteiraError
from porteira.permits.archive.copy import copy_archive
from porteira.permits.archive.delete import delete_archived
from porteira.permits.archive.plan import plan_archive
from porteira.permits.archive.verify import verify_archive
from porteira.sample.permits import PermitSample, write_permits
from porteira.sample.stand_in import Fault
from porteira.sample.world import World
from support.gta_api import FARM, VINTAGE, farm_ids
from support.home import Home
from support.permit_files import land, landed, permits

CONSOLIDATED = f"from gtas.gtas_consolidated_{VINTAGE} order by id"
SAMPLE = PermitSample(permits=90, world=World(farms=12), oddities=0)


def build(home):
    run_dbt(
        home.settings,
        *("build", "--resource-types", "seed", "model"),
        *("--select", f"+gtas_consolidated_{VINTAGE}"),
    )
    return home.rows(CONSOLIDATED)


def test_the_archive_alone_gives_the_rows_that_the_download_gave(s3_rig, tmp_path, monkeypatch):
    rig, home = s3_rig, Home.create(s3_rig.settings.home)
    monkeypatch.setenv("PORTEIRA_GTA_STORE", rig.store.location)
    answers = rig.api.folder = write_permits(tmp_path / "invented", SAMPLE, [VINTAGE])[VINTAGE]
    ids = {
        kind: sorted(path.stem for path in (answers / f"{kind}s" / "gtas").iterdir())
        for kind in ("farm", "slaughterhouse")
    }
    lists = [f"--{kind}-ids={rig.id_file(ids[kind], kind + '.txt')}" for kind in ids]
    unlucky, damaged = ids["farm"][:2]

    rig.fault = lambda call: Fault.SERVER_ERROR if call.org_id == unlucky else None
    home.run("gta", "download", VINTAGE, *lists)
    rig.fault = lambda call: None
    rig.store.write(f"farms/gtas/{damaged}.json", b'[{"uf":"PA"},')
    home.run("gta", "audit", VINTAGE, "--verify-every-file", "--check", fails=True)
    retry_file = home.path / "retry_records_farm.txt"
    assert sorted(retry_file.read_text().split()) == [unlucky, damaged]
    home.run("gta", "download", VINTAGE, "--retry-file", retry_file, "--org-type", "farm")
    home.run("gta", "land", VINTAGE, rig.store.location)
    from_the_download = build(home)
    [(count,)] = home.rows(
        f"select count(distinct json ->> 'num') from read_json_objects('{answers}/*/gtas/*')"
    )
    assert len(from_the_download) == count > 80

    for step in ("plan", "copy", "verify"):
        home.run("archive", step)
    home.run("archive", "delete", "--execute")
    assert not [
        entry
        for folder in ("farms/", "slaughterhouses/")
        for entry in rig.store.entries(folder)
        if entry.key.endswith(".json")
    ]
    elsewhere = Home.create(tmp_path / "elsewhere")
    elsewhere.run("gta", "land", VINTAGE, rig.store.location)
    assert build(elsewhere) == from_the_download
    summaries = f"select tax_id, record from raw.gta_summaries_{VINTAGE} order by all"
    assert elsewhere.rows(summaries) == home.rows(summaries) != []


def test_each_year_comes_back_from_the_archive_with_only_its_own_files(s3_rig):
    rig, home = s3_rig, Home(s3_rig.settings.home)
    renewed, failed = ids = farm_ids(2)
    rig.download(rig.know(ids, permits=permits(2025)), "2025_02")
    time.sleep(1.2)  # S3 dates to the second.
    # Before this year's download has begun, nothing says that these files are last year's.
    land(home, rig.store.location)
    rig.fault = lambda call: Fault.SERVER_ERROR if call.org_id == failed else None
    rig.download(rig.know(ids, year=2026, permits=permits(2026)))

    plan_archive(home.path, rig.store, ["farms_gtas"])
    copy_archive(home.path, rig.store)
    verify_archive(home.path, rig.store)
    assert delete_archived(home.path, rig.store, execute=True).deleted == 2
    with pytest.raises(PorteiraError, match="no longer count for 2026_09"):
        land(home, rig.store.location)
    land(home, rig.store.location, fresh=True)
    land(home, rig.store.location, vintage="2025_02")
    assert landed(home) == {FARM.permits_key(renewed): [2026]}
    assert landed(home, "2025_02") == {FARM.permits_key(org_id): [2025] for org_id in ids}
