"""Turns a command's options into jobs."""

from collections.abc import Sequence
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.sources.declarations.catalog import find_sources
from porteira.sources.declarations.parameters import parameter_types, resolve_parameters
from porteira.sources.declarations.source import Source
from porteira.sources.steps import Job


def make_jobs(
    settings: Settings,
    names: Sequence[str],
    from_path: Path | None = None,
    params: Sequence[str] = (),
    sample: int | None = None,
) -> list[Job]:
    """Each source takes those of the parameters that it has. A mistake stops all of them."""
    if malformed := [each for each in params if "=" not in each]:
        raise PorteiraError(f"Write --param {malformed[0]} as name=value.")
    given = dict(each.split("=", 1) for each in params)
    sources = find_sources(settings.project, names)
    known = {name for source in sources for name in parameter_types(source)}
    jobs = []
    for source in sources:
        own = {n: v for n, v in given.items() if n in parameter_types(source) or n not in known}
        resolve_parameters(source, own)
        jobs.append(Job(source, from_path and _own_folder(from_path, source), own, sample))
    return jobs


def _own_folder(path: Path, source: Source) -> Path:
    return path / source.name if (path / source.name).is_dir() else path
