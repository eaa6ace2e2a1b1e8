"""The quality gate: the staging models and their tests, run on the candidates in one dbt start.

It runs on DuckDB in the candidates' own home, whatever the target. A release that fails has thus
touched no table, no build record and no cloud project.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from porteira.builds.dbt import DbtError, Finding, artifacts_folder, build
from porteira.builds.manifest import read_manifest, sources_read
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
            warnings = build(
                gate, *selectors, doing=f"Testing {', '.join(failures)}", artifacts_of=settings
            )
        except DbtError as error:
            if not error.failures:
                raise
            manifest = read_manifest(artifacts_folder(gate, settings))
            for failure in error.failures:
                judged = sources_read(manifest, failure.unique_id) & set(failures)
                if not judged:
                    raise
                for name in judged:
                    failures[name].append(failure)
            warnings = list(error.warnings)
    for warning in warnings:
        log(f"Warning: {warning}")
    return failures


@contextmanager
def _gate_settings(settings: Settings) -> Iterator[Settings]:
    gate = replace(settings, home=candidates_home(settings.home), target=Target.DUCKDB)
    _clear(gate)
    try:
        yield gate
    finally:
        _clear(gate)


def _clear(gate: Settings) -> None:
    for path in (gate.warehouse_file, gate.home / "porteira.duckdb.wal"):
        path.unlink(missing_ok=True)
