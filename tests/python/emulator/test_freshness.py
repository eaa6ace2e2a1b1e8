import json

import pytest

from checks.small_project import write_project
from porteira.builds.dbt import DbtError, build
from porteira.builds.dbt_child import one_dbt_start
from porteira.builds.ledger import load_ledger, refresh
from porteira.core.settings import Settings, Target


def test_edits_and_failed_tests_are_judged_as_on_duckdb(own_datasets, home, tmp_path):
    models = {"herds": ("select 1 as head", {}), "apart": ("select 'a' as word", {})}
    project = write_project(tmp_path / "project", models)
    tested = [{"name": "herds", "columns": [{"name": "head", "data_tests": ["not_null"]}]}]
    (project / "models/_models.yml").write_text(json.dumps({"models": tested}))
    settings = Settings(home.path, project, Target.BIGQUERY)

    def problems():
        ledger = load_ledger(settings)
        return [ledger.problem(model) for model in models]

    build(settings, "package:porteira")
    (project / "models/apart.sql").write_text("-- It's a comment.\nselect  'a' as word")
    (project / "models/herds.sql").write_text("select nullif(1, 1) as head")
    assert problems() == ["the project has changed herds since it was built", None]

    with pytest.raises(DbtError):
        build(settings, "herds")
    assert problems() == ["herds failed the test not_null_herds_head", None]


def test_one_dbt_process_builds_on_duckdb_and_then_on_bigquery(own_datasets, home, tmp_path):
    """As a run does, whose gate is always on DuckDB."""
    project = write_project(tmp_path / "project", {"herds": ("select 1 as head", {})})
    gate, cloud = (
        Settings(tmp_path / "gate", project),
        Settings(home.path, project, Target.BIGQUERY),
    )
    with one_dbt_start():
        build(gate, "herds")
        refresh(load_ledger(cloud), ["+herds"])
    assert [load_ledger(each).problem("herds") for each in (gate, cloud)] == [None, None]
    assert not cloud.warehouse_file.exists()
