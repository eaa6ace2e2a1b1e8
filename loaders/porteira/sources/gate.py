"""The quality gate: the staging models and their tests, run on the candidates in one dbt start.

It runs on DuckDB in the candidates' own home, whatever the target. A release that fails has thus
touched no table, no build record and no cloud project.
"""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from porteira.builds.dbt import DbtError, Finding, artifacts_folder, build
from porteira.core.progress import log
from porteira.core.settings import Settings, Target
from porteira.sources.declarations.source import Source
from porteira.sources.landing.accepted import candidates_home

# The final build leaves these out: the accepted data has passed them.
GATE_TESTS = "*.stg_*__*,resource_type:test"


def judge_candidates(settings: Settings, sources: Sequence[Source]) -> dict[str, list[Finding]]:
    """Each source's failures. A failure that is no single source's is raised."""
    failures: dict[str, list[Finding]] = {source.name: [] for source in sources}
    selectors = [f"+*.{source.staging_prefix}*" for source in sources]
    with _gate_settings(settings) as gate:
        try:
            warnings = build(gate, *selectors, doing=f"Testing {', '.join(failures)}")
        except DbtError as error:
            if not error.failures:
                raise
            parents = json.loads((artifacts_folder(gate) / "manifest.json").read_bytes())[
                "parent_map"
            ]
            for failure in error.failures:
                judged = _sources_read(failure.unique_id, parents) & set(failures)
                if not judged:
                    raise
                for name in judged:
                    failures[name].append(failure)
            warnings = list(error.warnings)
    for warning in warnings:
        log(f"Warning: {warning}")
    return failures


def _sources_read(node: str, parents: Mapping[str, Sequence[str]]) -> set[str]:
    if node.startswith("source."):
        return {node.split(".")[2]}
    return {name for parent in parents.get(node, ()) for name in _sources_read(parent, parents)}


@contextmanager
def _gate_settings(settings: Settings) -> Iterator[Settings]:
    gate = replace(settings, home=candidates_home(settings.home), target=Target.DUCKDB)
    # Sharing dbt's folder shares its parse of the project, and its log.
    shared = gate.home / "dbt"
    (settings.home / "dbt").mkdir(exist_ok=True)
    _clear(gate)
    shared.symlink_to("../dbt", target_is_directory=True)
    try:
        yield gate
    finally:
        _clear(gate)


def _clear(gate: Settings) -> None:
    for path in (gate.home / "dbt", gate.warehouse_file, gate.home / "porteira.duckdb.wal"):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
