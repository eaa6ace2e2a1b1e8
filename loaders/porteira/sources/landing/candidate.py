"""Lands a source's files as a candidate, which no user reads until it is accepted."""

import hashlib
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.files import sha256
from porteira.core.progress import log
from porteira.formats.shape_files import side_files
from porteira.sources.declarations.parameters import Parameters
from porteira.sources.declarations.source import Source
from porteira.sources.landing import dating
from porteira.sources.landing.accepted import candidates_home
from porteira.sources.landing.area_slices import (
    replaced_areas,
    warn_of_partial_layer,
    with_areas,
)
from porteira.sources.landing.inputs import Input, check_parts, find_inputs, with_readings
from porteira.sources.landing.parts import PartWriter
from porteira.sources.landing.releases import (
    Release,
    Slice,
    as_notes,
    origin_of,
    releases_in,
    set_aside_in,
)
from porteira.sources.landing.slices import (
    by_slice,
    changed_slices,
    sliced_inputs,
    warn_of_lost_files,
)
from porteira.sources.landing.wholeness import OVERRULE, signs_of_a_cut
from porteira.warehouse.raw_store import ROWS_SHOWN, Manifest, RawStore, RawTable

# These keys change no landed row.
_NOT_HASHED = {
    *("together_by", "ends_with", "cut_short_if", "rows_asked_for"),
    *("ignores_other_columns", "max_share_rejected", "is_split", "whole_file", "period"),
}
# A source of records is too large to build twice, and a changed layout shows in its first rows.
_RECORDS_TESTED_PER_FILE = 100_000


class CutShortError(PorteiraError):
    """The files can be read, but are not the whole release."""


@dataclass(frozen=True)
class ReleaseFiles:
    """A file or a folder. `listed` is the date under which the publisher offered it."""

    path: Path
    is_fetched: bool = False
    listed: date | None = None
    fetched_on: date | None = None


def land_candidate(
    home: Path,
    source: Source,
    files: ReleaseFiles,
    parameters: Parameters,
    sample: int | None = None,
) -> Release | None:
    """The candidate, or None when these files are a release that is already accepted."""
    inputs = with_readings(find_inputs(source, files.path, parameters.encoding), parameters)
    _require_tables(source, inputs, files.path)
    check_parts(source, inputs, is_fetched=files.is_fetched)
    if source.records:
        inputs = sliced_inputs(inputs, parameters.periods)
    day, dated_by = dating.release_date(source, inputs, files.listed, parameters, files.fetched_on)
    hashes = _file_hashes(inputs)
    if source.land:
        inputs = with_areas(inputs, hashes, parameters, is_fetched=files.is_fetched)
        if source.land.is_layer:
            warn_of_partial_layer(source.name, inputs)
    release = Release(f"{day}.{_digest(inputs, hashes)}", {}, dated_by)
    manifest = RawStore(home).manifest(source.name)
    if source.is_sliced:
        digests = {name: _digest(own, hashes) for name, own in by_slice(inputs).items()}
        changed = set(changed_slices(digests, release, releases_in(manifest)))
        inputs = [each for each in inputs if each.slice_name in changed]
        release = replace(release, load_version=f"{day}.{_digest(inputs, hashes)}")
    with RawStore(candidates_home(home)).draft(source.name) as draft:
        waiting = waiting_candidate(home, source)
        if waiting and (waiting.load_version, waiting.dated_by) == (release.load_version, dated_by):
            return waiting
        draft.withdraw()
        if not inputs or (not source.is_sliced and _is_loaded(source, release, manifest)):
            return None
        if files.is_fetched and _is_withdrawn(source, release, manifest):
            return None
        if not source.is_sliced:
            _check_place(source, release, manifest)
        tables = PartWriter(source, draft.folder, day, release.load_version, sample).write(inputs)
        signs = () if sample else signs_of_a_cut(source, inputs, tables, draft.folder)
        if not parameters.allow_shrink and (problems := "; ".join(signs)):
            raise CutShortError(f"The release of {day} is cut short: {problems} ({OVERRULE}).")
        labels = {each.table.name: each.member.label for each in inputs} if source.list else {}
        rows = {each.table.name: tables[each.table.name].rows for each in inputs}
        release = replace(release, rows=rows, files=labels)
        if source.is_sliced:
            slices = _slices(inputs, hashes, tables)
            if source.land and not sample:
                is_whole = files.is_fetched or parameters.allow_shrink
                slices |= replaced_areas(home, source, draft.folder, tables, is_whole=is_whole)
            release = replace(release, slices=slices)
            warn_of_lost_files(release.slices, releases_in(manifest))
        tested = {ROWS_SHOWN: _RECORDS_TESTED_PER_FILE} if source.is_sliced else {}
        draft.publish(tables, as_notes([release]) | tested)
        return release


def _slices(
    inputs: Sequence[Input], hashes: Mapping[Path, str], tables: Mapping[str, RawTable]
) -> dict[str, Slice]:
    return {
        name: Slice(
            rows=sum(
                part.rows
                for part in tables[own[0].table.name].parts
                if origin_of(part.name)[1] == own[0].period
            ),
            digest=_digest(own, hashes),
            files=[each.member.name for each in own if each.table.is_split],
        )
        for name, own in by_slice(inputs).items()
    }


def _is_loaded(source: Source, release: Release, manifest: Manifest | None) -> bool:
    same = [each for each in releases_in(manifest) if each.digest == release.digest]
    if manifest is None or not same:
        return False
    if source.list:
        # Files with no date are the same release, however often they are copied. A fetch that
        # brings the same files on another day is news: the list still stood so.
        dated = [each.day for each in same if not (each.is_undated or each.in_snapshot)]
        return release.is_undated or release.day in dated
    is_stated = release.dated_by in ("publisher", "user")
    in_force = [each for each in releases_in(manifest) if each.day == release.day or not is_stated]
    return (
        in_force[-1:] != []
        and in_force[-1] in same
        and not (is_stated and in_force[-1].is_undated)
        and all(manifest.tables.get(name, RawTable()).parts for name in in_force[-1].rows)
    )


def _is_withdrawn(source: Source, release: Release, manifest: Manifest | None) -> bool:
    """The next scheduled run must not bring back what the user took out."""
    for aside in set_aside_in(manifest):
        if aside.reason == "withdrawn" and aside.release.digest == release.digest:
            log(
                f"The publisher still offers the withdrawn release of {source.name}. To use it, "
                f"run: porteira sources {source.name} --restore {aside.release.day}"
            )
            return True
    return False


def _check_place(source: Source, release: Release, manifest: Manifest | None) -> None:
    """Refuse a release that cannot take its place among the others, or say what it will do."""
    accepted = releases_in(manifest)
    if release.is_undated:
        unknown = f"Nothing says when these files of {source.name} were published"
        effect = ", so they will clear nobody" if source.list else ""
        remedy = "Give their date with --param release=YYYY-MM-DD."
        dated = [each for each in accepted if each.day == release.day and not each.is_undated]
        if dated and source.list:
            raise PorteiraError(
                f"{unknown}, and they would replace the release of {release.day}. {remedy}"
            )
        log(f"Warning: {unknown}{effect}. {remedy}")
    if manifest is None or not accepted or release.day >= (newest := accepted[-1]).day:
        return
    if not any(manifest.tables.get(name, RawTable()).parts for name in newest.rows):
        return
    older = (
        f"This release of {source.name} is of {release.day}, and one of {newest.day} is loaded "
        f"(to take that one back: porteira sources {source.name} --withdraw {newest.day})."
    )
    if not source.list and all(table.keep == "newest" for table in source.tables):
        raise PorteiraError(f"{older} Only the newest is kept, so nothing was changed.")
    log(f"{older} It will add to the history; the current tables stay those of the newer one.")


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


def _file_hashes(inputs: Sequence[Input]) -> dict[Path, str]:
    """Hash each file, and refuse one that is given twice."""
    paths = list({each.member.path for each in inputs})
    with ThreadPoolExecutor(4) as pool:
        hashes = dict(zip(paths, pool.map(sha256, paths), strict=True))
    for each in (each for each in inputs if each.table.has_shapes and not each.member.entry):
        beside = sorted(sha256(side.path) for side in side_files(each.member).values())
        whole = " ".join([hashes[each.member.path], *beside])
        hashes[each.member.path] = hashlib.sha256(whole.encode()).hexdigest()
    seen: dict[tuple[str, str, str], Path] = {}
    for each in inputs:
        path = each.member.path
        first = seen.setdefault((each.table.name, hashes[path], each.member.entry or ""), path)
        if first != path and each.member.size > 1_000:
            raise PorteiraError(f"{first} and {path} are the same file. Keep one of them.")
    return hashes


def _digest(inputs: Sequence[Input], hashes: Mapping[Path, str]) -> str:
    """Hash the files and their declared layout, so that a corrected declaration lands again."""
    readings = sorted(
        f"{hashes[each.member.path]} {each.encoding} {each.period}{each.reading or ''}"
        # Left out while empty, so that releases landed before this key keep their hash.
        + each.table.model_dump_json(
            exclude=_NOT_HASHED | (set() if each.table.hashed_columns else {"hashed_columns"})
        )
        for each in inputs
    )
    return hashlib.sha256("\n".join(readings).encode()).hexdigest()[:12]
