"""Lands a source's files as a candidate, which no user reads until it is accepted."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.files import sha256
from porteira.sources.declarations.parameters import Parameters
from porteira.sources.declarations.source import Source
from porteira.sources.landing import dating
from porteira.sources.landing.accepted import (
    Release,
    as_notes,
    candidates_home,
    refuse_if_outdated,
    releases_in,
)
from porteira.sources.landing.inputs import Input, check_parts, find_inputs
from porteira.sources.landing.parts import PartWriter
from porteira.warehouse.raw_store import RawStore


@dataclass(frozen=True)
class ReleaseFiles:
    """A file or a folder. `listed` is the date under which the publisher offered it."""

    path: Path
    is_fetched: bool = False
    listed: date | None = None


def land_candidate(
    home: Path,
    source: Source,
    files: ReleaseFiles,
    parameters: Parameters,
    sample: int | None = None,
) -> Release | None:
    """The candidate, or None when these files are a release that is already accepted."""
    inputs = find_inputs(source, files.path, parameters.encoding)
    _require_tables(source, inputs, files.path)
    check_parts(source, inputs, is_fetched=files.is_fetched)
    stated = dating.stated_date(source, inputs, files.listed, parameters.release)
    day = stated or dating.files_date(inputs)
    digest = _digest(inputs)
    version = f"{day}.{digest}"
    accepted = releases_in(RawStore(home).manifest(source.name))
    with RawStore(candidates_home(home)).draft(source.name) as draft:
        waiting = waiting_candidate(home, source)
        if waiting and waiting.load_version == version:
            return waiting
        draft.withdraw()
        # Files with no stated date are the same release, however often they are copied.
        in_force = [each for each in accepted if each.day == day or stated is None][-1:]
        if any(each.load_version.endswith(digest) for each in in_force):
            return None
        refuse_if_outdated(source, day, accepted)
        tables = PartWriter(source, draft.folder, day, version, sample).write(inputs)
        release = Release(version, {name: table.rows for name, table in tables.items()})
        draft.publish(tables, as_notes([release]))
        return release


def waiting_candidate(home: Path, source: Source) -> Release | None:
    return next(iter(releases_in(RawStore(candidates_home(home)).manifest(source.name))), None)


def discard_candidate(home: Path, source: Source) -> None:
    with RawStore(candidates_home(home)).draft(source.name, fresh=True) as draft:
        draft.withdraw()


def _require_tables(source: Source, inputs: Sequence[Input], path: Path) -> None:
    found = {each.table.name for each in inputs}
    for table in source.tables:
        if table.if_missing == "fail" and table.name not in found:
            raise PorteiraError(
                f"{path} has no file for {table.name}, whose name would match "
                f"{table.files.pattern}. A release lands whole or not at all."
            )


def _digest(inputs: Sequence[Input]) -> str:
    """Of the files' bytes and of how they are read, so that a corrected declaration lands anew."""
    paths = list({each.member.path for each in inputs})
    with ThreadPoolExecutor(4) as pool:
        hashes = dict(zip(paths, pool.map(sha256, paths), strict=True))
    seen: dict[tuple[str, str, str], Path] = {}
    for each in inputs:
        path = each.member.path
        first = seen.setdefault((each.table.name, hashes[path], each.member.entry or ""), path)
        if first != path and each.member.size > 1_000:
            raise PorteiraError(f"{first} and {path} are the same file. Keep one of them.")
    readings = sorted(
        f"{hashes[each.member.path]} {each.encoding} {each.table.model_dump_json()}"
        for each in inputs
    )
    return hashlib.sha256("\n".join(readings).encode()).hexdigest()[:12]
