import json

import pytest

from checks.small_project import write_project
from porteira.builds.dbt import artifacts_folder, run_dbt
from porteira.core.settings import Settings, load_settings, memory_bytes


def land_blanks(home, gigabytes):
    (folder := home / "raw" / "gta_2026_09").mkdir(parents=True)
    with (folder / "part-0.parquet").open("wb") as part:
        part.truncate(gigabytes * 10**9)


@pytest.mark.parametrize(("given", "gigabytes"), [("", 1), ("2GB", 2), ("1.5 GiB", 1.61)])
def test_the_memory_limit_is_half_of_what_the_job_may_use(home, given, gigabytes):
    allowance = {"SLURM_MEM_PER_NODE": "2G", "PORTEIRA_MEMORY_LIMIT": given}
    query = "select current_setting('memory_limit')"
    shown = home.run("sql", query, "--format", "csv", env=allowance).stdout.splitlines()[-1]
    assert memory_bytes(shown.strip('"')) == pytest.approx(gigabytes * 1e9, rel=0.1)


def test_every_step_obeys_the_users_memory_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("PORTEIRA_MEMORY_LIMIT", "2GB")
    assert Settings(tmp_path, tmp_path).memory_limit == "2GB"


@pytest.mark.parametrize(("given", "expected"), [("", "500MB"), ("3GB", "3GB")])
def test_a_commands_own_memory_limit_gives_way_to_the_users(monkeypatch, given, expected):
    monkeypatch.setenv("PORTEIRA_MEMORY_LIMIT", given)
    assert load_settings().with_default_memory_limit("500MB").memory_limit == expected


def test_a_home_that_is_large_for_its_memory_builds_one_model_at_a_time(tmp_path, monkeypatch):
    monkeypatch.delenv("PORTEIRA_DBT_THREADS", raising=False)
    monkeypatch.setenv("PORTEIRA_MEMORY_LIMIT", "3GB")
    models = {name: ("select 1 as one", {}) for name in "abcd"}
    settings = Settings(tmp_path / "home", write_project(tmp_path / "project", models))
    land_blanks(settings.home, 2)
    run_dbt(settings, "run")
    results = json.loads((artifacts_folder(settings) / "run_results.json").read_text())["results"]
    assert len({each["thread_id"] for each in results if each["unique_id"][:5] == "model"}) == 1
