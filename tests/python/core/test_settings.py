import json
from types import SimpleNamespace

import psutil
import pytest

from checks.small_project import write_project
from porteira.builds.dbt import artifacts_folder, run_dbt
from porteira.core.settings import Settings, load_settings


def land_blanks(home, gigabytes):
    (folder := home / "raw" / "gta_2026_09").mkdir(parents=True)
    with (folder / "part-0.parquet").open("wb") as part:
        part.truncate(gigabytes * 10**9)


@pytest.mark.parametrize(
    ("landed_gb", "machine_gb", "given", "expected"),
    [(1, 16, "", "3GB"), (4, 16, "", "5500MB"), (4, 8, "", "3GB"), (4, 16, "1GB", "1GB")],
)
def test_a_full_size_home_gets_more_memory_where_there_is_some(
    tmp_path, monkeypatch, landed_gb, machine_gb, given, expected
):
    land_blanks(tmp_path, landed_gb)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=machine_gb * 1e9))
    monkeypatch.setenv("PORTEIRA_HOME", str(tmp_path))
    monkeypatch.setenv("PORTEIRA_MEMORY_LIMIT", given)
    assert load_settings().memory_limit == expected


@pytest.mark.parametrize(("given", "expected"), [("", "500MB"), ("3GB", "3GB")])
def test_a_commands_own_memory_limit_gives_way_to_the_users(monkeypatch, given, expected):
    monkeypatch.setenv("PORTEIRA_MEMORY_LIMIT", given)
    assert load_settings().with_default_memory_limit("500MB").memory_limit == expected


def test_a_home_that_is_large_for_its_memory_builds_one_model_at_a_time(tmp_path, monkeypatch):
    monkeypatch.delenv("PORTEIRA_DBT_THREADS", raising=False)
    models = {name: ("select 1 as one", {}) for name in "abcd"}
    settings = Settings(tmp_path / "home", write_project(tmp_path / "project", models))
    land_blanks(settings.home, 2)
    run_dbt(settings, "run")
    results = json.loads((artifacts_folder(settings) / "run_results.json").read_text())["results"]
    assert len({each["thread_id"] for each in results if each["unique_id"][:5] == "model"}) == 1
