"""The project's models, as dbt itself selects them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from porteira.builds.dbt import artifacts_folder, run_dbt
from porteira.builds.project import last_edit, project_key
from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings

FORMAT_VERSION = 1
_KEYS = ("name", "alias", "original_file_path", "description", "config", "columns")


@dataclass(frozen=True)
class Model:
    name: str
    schema: str
    table: str
    path: str
    materialized: str
    description: str
    meta: Mapping[str, Any]
    column_descriptions: Mapping[str, str]


def select_models(settings: Settings, selectors: Sequence[str]) -> list[Model]:
    """The models that dbt's selectors name. Naming none is an error."""
    if models := _ask_dbt(settings, "--select", *selectors):
        return models
    raise PorteiraError(
        f"No model fits {' '.join(selectors)!r}. See what there is with: porteira dbt ls"
    )


def all_models(settings: Settings) -> list[Model]:
    """Every model. The answer is kept until the project changes, as dbt takes seconds to start."""
    cache = artifacts_folder(settings) / "models.json"
    stamp = [FORMAT_VERSION, project_key(settings.project), last_edit(settings.project)]
    if cache.exists() and (kept := json.loads(cache.read_bytes()))["stamp"] == stamp:
        return [Model(**model) for model in kept["models"]]
    models = _ask_dbt(settings)
    files.write_text(cache, json.dumps({"stamp": stamp, "models": list(map(asdict, models))}))
    return models


def _ask_dbt(settings: Settings, *arguments: str) -> list[Model]:
    listing = ["ls", "--quiet", "--resource-type", "model", "--output", "json"]
    output = run_dbt(settings, *listing, "--output-keys", *_KEYS, *arguments)
    nodes = [json.loads(line) for line in output.split("\n") if line.startswith("{")]
    return [
        Model(
            name=node["name"],
            schema=node["config"]["schema"],
            table=node["alias"],
            path=node["original_file_path"],
            materialized=node["config"]["materialized"],
            description=node["description"],
            meta=node["config"]["meta"],
            column_descriptions={
                name: column["description"] for name, column in node["columns"].items()
            },
        )
        for node in sorted(nodes, key=lambda node: node["name"])
    ]
