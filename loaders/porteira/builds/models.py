"""Asks dbt about the project's models. It takes no lock, and works on a read-only home."""

import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from porteira.builds.dbt import artifacts_folder, start_dbt
from porteira.builds.dbt_process import CODE_HASHES
from porteira.builds.manifest import Model, read_manifest
from porteira.builds.project import project_key
from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.scratch import ScratchFolder
from porteira.core.settings import Settings, Target
from porteira.core.state_files import StateFormat

__all__ = ["Model", "all_models", "code_hashes", "select_models"]

_FORMAT = StateFormat(2)
_SAVED_PARSE = "partial_parse.msgpack"


def select_models(settings: Settings, selectors: Sequence[str]) -> list[Model]:
    """Return the models that dbt's selectors name. Naming none is an error."""
    if models := _list_models(settings, "--select", *selectors):
        return [Model(**model) for model in models]
    raise PorteiraError(
        f"No model fits {' '.join(selectors)!r}. See what there is with: porteira dbt ls"
    )


def all_models(settings: Settings) -> list[Model]:
    return [Model(**model) for model in _remembered(settings, "models", _list_models)]


def code_hashes(settings: Settings) -> dict[str, str]:
    """Return, for each model and seed, the hash of the code that dbt would run now."""
    return dict(_remembered(settings, "code_hashes", _compile))


def _list_models(settings: Settings, *selection: str) -> list[dict[str, Any]]:
    listing = ["ls", "--quiet", "--resource-type", "model", "--output", "name", *selection]
    with _dbt_apart(settings, *listing) as (lines, artifacts):
        nodes = read_manifest(artifacts).values()
    models = {node.name: node for node in nodes if node.kind == "model" and node.name in lines}
    return [
        {each.name: getattr(model, each.name) for each in fields(Model)}
        for _, model in sorted(models.items())
    ]


def _compile(settings: Settings) -> Any:
    log("The project has changed. Compiling it, to see which tables that affects")
    offline = ["--no-introspect"] if settings.target is Target.BIGQUERY else []
    with _dbt_apart(settings, CODE_HASHES, *offline) as (lines, _):
        return json.loads(next(line for line in reversed(lines) if line.startswith("{")))


def _remembered(settings: Settings, name: str, ask: Callable[[Settings], Any]) -> Any:
    """dbt takes seconds to start, so its answer is kept until the project's files change."""
    file, key = artifacts_folder(settings) / f"{name}.json", project_key(settings.project)
    with suppress(OSError, PorteiraError), _FORMAT.reading(file.read_bytes(), file) as kept:
        if kept["project_key"] == key:
            return kept["answer"]
    answer = ask(settings)
    if project_key(settings.project) == key:
        with suppress(OSError):
            _FORMAT.write(file, {"project_key": key, "answer": answer})
    return answer


@contextmanager
def _dbt_apart(settings: Settings, *arguments: str) -> Iterator[tuple[list[str], Path]]:
    """Run dbt in an empty home, and yield the lines that it printed and its artifacts' folder."""
    with ScratchFolder(settings.home) as home:
        apart = replace(settings, home=home)
        _copy_parse(settings, apart)
        outcome = start_dbt(apart, arguments, DBT_LOG_LEVEL_FILE="none")
        if not outcome.has_succeeded:
            raise PorteiraError(
                f"dbt cannot read the project in {settings.project}.\n"
                f"{outcome.output.strip()[-2000:]}"
            )
        _copy_parse(apart, settings)
        yield outcome.output.splitlines(), artifacts_folder(apart)


def _copy_parse(source: Settings, destination: Settings) -> None:
    with suppress(OSError), files.replacing(artifacts_folder(destination) / _SAVED_PARSE) as copy:
        shutil.copyfile(artifacts_folder(source) / _SAVED_PARSE, copy)
