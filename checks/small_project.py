"""A dbt project with Porteira's build ledger and a few graph models of the caller's own."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from porteira.core.settings import shipped_project


def write_project(folder: Path, models: Mapping[str, tuple[str, Mapping[str, Any]]]) -> Path:
    """`models` gives each model's SQL and meta."""
    shipped = shipped_project()
    for name in ("macros", "profiles"):
        shutil.copytree(shipped / name, folder / name, dirs_exist_ok=True)
    (folder / "models").mkdir(exist_ok=True)
    shutil.copy(shipped / "models" / "_landings.yml", folder / "models")
    project = {
        "name": "porteira",
        "profile": "porteira",
        "flags": {"send_anonymous_usage_stats": False},
        "on-run-start": "{{ prepare_warehouse() }}",
        "on-run-end": "{{ record_failures(results) }}",
        "models": {
            "+materialized": "reusable_table",
            "+post-hook": "{{ record_build() }}",
            "+schema": "graph",
        },
    }
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(project))
    declared = [{"name": name, "config": {"meta": meta}} for name, (_, meta) in models.items()]
    (folder / "models" / "_models.yml").write_text(yaml.safe_dump({"models": declared}))
    for name, (sql, _) in models.items():
        (folder / "models" / f"{name}.sql").write_text(sql)
    return folder
