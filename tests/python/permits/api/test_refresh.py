"""From the ids in last year's permits to this year's tables, by the commands that users run."""

import json
import shlex
import signal
import subprocess

import pytest

from porteira.core.errors import PorteiraError
from porteira.permits.api import refresh
from porteira.permits.api.download import DownloadOptions
from porteira.permits.api.known_ids import land_map
from porteira.permits.downloads.layout import OrgType
from porteira.permits.landing.gta import CorruptFilesError, land_vintage
from porteira.sample.stand_in import Fault
from porteira.warehouse.raw_store import RawStore
from support.gta_api import FARM, VINTAGE, farm_ids

PLANT = OrgType.SLAUGHTERHOUSE


def permits(*movements):
    records = [
        {"uf": "PA", "serie": "A", "num": num, "origem_id": a, "dest_id": b, "finalidade": purpose}
        for num, a, b, purpose in movements
    ]
    return json.dumps(records).encode()


def test_a_refresh_goes_from_last_years_ids_to_this_years_table(rig, home, monkeypatch):
    monkeypatch.setenv("PORTEIRA_GTA_STORE", rig.store.location)
    last_year = rig.folder / "last_year.json"
    last_year.write_bytes(
        permits(
            (1, "1234567890", "111.444.777-35", "Engorda"),
            (2, "111.444.777-35", "11.222.333/0001-81", "Abate"),
            (3, "***.456.789-**", "11222333000262", "Abate"),
        )
    )
    land_vintage(home.settings, "2025_02", [last_year])
    plants = rig.folder / "plants.csv"
    plants.write_text("Commodity;CNPJ\nbeef;11.444.777/0001-61\nsoy;61234177000100\nBEEF;NA\n")
    rig.know(["1234567890"], permits=permits((4, "1234567890", "12345678909", "Recria")))
    rig.know(["11144477735"], permits=permits((5, "11144477735", "11444777000161", "Abate")))
    rig.know(["11222333xxxxxx", "11444777xxxxxx"], org_type=PLANT, permits=b"[]")
    flaky = FARM.permits_key("11144477735")
    rig.fault = lambda call: Fault.CUT_BODY if call.key == flaky and rig.calls[flaky] <= 5 else None

    home.run("gta", "refresh", VINTAGE, "--slaughterhouse-map", plants)
    assert {key for key in rig.calls if "/summaries/" in key} == {
        *map(FARM.summary_key, ["1234567890", "01234567890", "00001234xxxxxx", "11144477735"]),
        *map(PLANT.summary_key, ["11222333xxxxxx", "11444777xxxxxx"]),
    }
    rows = home.rows(f"select id, row_source from gtas.gtas_consolidated_{VINTAGE} order by id")
    assert rows == [(f"PA-A-{n}", "2025_02" if n < 4 else VINTAGE) for n in range(1, 6)]

    rig.calls.clear()
    rig.know(["12345678909"])
    home.run("gta", "download", VINTAGE, "--new-ids")
    assert rig.asked() == {"12345678909"}


@pytest.fixture
def refresh_farms(rig, monkeypatch):
    """A refresh without dbt, which counts its audits that read every file."""
    audit = refresh.audit_vintage

    def run(ids=None, build=lambda *_: []):
        reads = []
        monkeypatch.setattr(refresh, "build", build)
        monkeypatch.setattr(
            refresh, "audit_vintage", lambda *a: reads.append(a[3].verify_every_file) or audit(*a)
        )
        rig.calls.clear()
        options = DownloadOptions(rig.sources(ids))
        done = refresh.refresh_vintage(rig.settings, rig.store, VINTAGE, options, False)
        return sum(reads), done.audits[0].to_retry

    return run


def test_a_refresh_that_stopped_at_the_build_repeats_neither_download_nor_audit(rig, refresh_farms):
    def interrupted(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        refresh_farms(rig.know(farm_ids(3)), build=interrupted)
    assert refresh_farms() == (0, 0)
    assert rig.asked() == set()


def test_a_file_spoilt_after_the_audit_is_mended_by_the_next_refresh(rig, refresh_farms):
    ids = rig.know(farm_ids(2))
    refresh_farms(ids)
    rig.store.write(FARM.permits_key(ids[0]), b'[{"uf":')
    with pytest.raises(CorruptFilesError):
        refresh_farms()
    assert refresh_farms() == (1, 0)
    assert rig.asked() == {ids[0]}


def test_ids_that_fail_the_retry_too_are_counted(rig, refresh_farms):
    ids = rig.know(farm_ids(2))
    rig.fault = lambda call: Fault.SERVER_ERROR if call.org_id == ids[0] else None
    assert refresh_farms(ids) == (1, 1)


def test_a_vintage_with_no_models_is_refused_before_days_of_downloading(rig):
    options = DownloadOptions(rig.sources(rig.know(farm_ids(1))))
    with pytest.raises(PorteiraError, match="new-vintage"):
        refresh.refresh_vintage(rig.settings, rig.store, "2099_01", options, False)
    assert rig.api.logins == 0


def test_the_same_map_again_changes_nothing(rig):
    path, manifests = rig.folder / "map.csv", []
    for cnpj in ("11222333000181", "11222333000181", "11444777000161"):
        path.write_text(f"cnpj,commodity\n{cnpj},beef\n")
        land_map(rig.settings, path)
        manifests.append(RawStore(rig.settings.home).manifest("slaughterhouse_map"))
    assert manifests[0] == manifests[1] != manifests[2]


def test_a_map_with_no_beef_is_refused(rig):
    (rig.folder / "map.csv").write_text("cnpj,commodity\n11222333000181,carne\n")
    with pytest.raises(PorteiraError, match=r"is BEEF\. It has: CARNE"):
        land_map(rig.settings, rig.folder / "map.csv")


def test_the_stand_in_prints_all_that_a_rehearsal_needs(home):
    command = home.command("gta", "stand-in", "--delay", "0")
    with subprocess.Popen(
        command, env=home.environment(), stdout=subprocess.PIPE, text=True
    ) as api:
        try:
            variables = {}
            while (words := shlex.split(api.stdout.readline(), comments=True))[:1] != ["porteira"]:
                assert api.poll() is None
                variables.update(word.split("=", 1) for word in words[1:])
            home.run("gta", "download", *words[3:4], *words[-2:], env=variables)
            audit = home.run(
                "gta", "audit", VINTAGE, "--verify-every-file", "--check", env=variables
            )
        finally:
            api.send_signal(signal.SIGTERM)
    plants = list((home.path / "rehearsal/answers" / VINTAGE / PLANT.permits).iterdir())
    shown = audit.stdout.split()
    assert int(shown[shown.index("complete") + 1]) == len(plants) > 0
    assert not (home.path / "progress").exists()
