"""Settles which ids a download works on, and records them so that it can resume with no flags."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.permits.api.ids import read_id_files
from porteira.permits.api.tally import Tally
from porteira.permits.api.wanted import IdSources, no_ids_error, read_wanted
from porteira.permits.downloads.layout import OrgType, expected_key
from porteira.permits.downloads.membership import downloaded_vintages
from porteira.permits.downloads.progress_file import read_note
from porteira.remote.store import Store

Pass = tuple[Tally, list[str]]


def plan(
    settings: Settings, store: Store, vintage: str, sources: IdSources, *, fresh: bool
) -> list[Pass]:
    """Return the passes that a download must make.

    The ids are read first, so that a bad file leaves the store as it was.
    """
    begun: list[OrgType] = []
    if not sources.is_given:
        if not fresh:
            begun = [
                each for each in sources.org_types if _is_begun(settings, store, vintage, each)
            ]
        sources = _unbegun_sources(store, vintage, sources, begun)
    wanted = read_wanted(settings, vintage, sources)
    if not wanted and not begun and not sources.new:
        raise no_ids_error(vintage)
    is_repair = repairs(store, sources)
    passes = []
    for org_type in OrgType:
        if org_type in wanted or org_type in begun:
            tally = _attached(settings.home, store, org_type, vintage, is_repair, fresh=fresh)
            if org_type in wanted:
                if sources.wants_known:
                    tally.amend_note(store, has_known_ids=True)
                tally.expect(store, wanted[org_type])
            passes.append((tally, wanted.get(org_type) or list(tally.expected())))
    return passes


def plan_retry(
    home: Path, store: Store, vintage: str, retry_files: Mapping[OrgType, Path]
) -> list[Pass]:
    wanted = {each: read_id_files([path], pad=False) for each, path in retry_files.items()}
    is_repair = vintage not in downloaded_vintages(store)
    passes = []
    for org_type, ids in wanted.items():
        tally = _attached(home, store, org_type, vintage, is_repair, fresh=False)
        tally.expect(store, ids)
        passes.append((tally, ids))
    return passes


def repairs(store: Store, sources: IdSources) -> bool:
    """Whether this is a second pass over files that were all fetched by other means."""
    return sources.new and not sources.wants_known and not downloaded_vintages(store)


def _attached(
    home: Path, store: Store, org_type: OrgType, vintage: str, is_repair: bool, *, fresh: bool
) -> Tally:
    tally = Tally(home, org_type, vintage, is_repair=is_repair)
    # One home may repair several stores, and a repair's progress is worth little.
    tally.attach(store, fresh=fresh or (is_repair and tally.is_of_another_run(store)))
    return tally


def _is_begun(settings: Settings, store: Store, vintage: str, org_type: OrgType) -> bool:
    stored = store.stat(expected_key(org_type, vintage))
    return bool(stored and stored.size) or Tally(settings.home, org_type, vintage).has_ids


def _unbegun_sources(
    store: Store, vintage: str, sources: IdSources, begun: list[OrgType]
) -> IdSources:
    """Return where the types with no ids yet get theirs.

    They take the known ids, unless the run has ids from files only.
    """
    if not begun:
        return replace(sources, known=True)
    notes = (read_note(store, each, vintage) for each in OrgType)
    if not any(note and note.has_known_ids for note in notes):
        log("This run has ids from files only. --known-ids adds those seen in earlier permits.")
        return sources
    unbegun = [each for each in sources.org_types if each not in begun]
    return replace(sources, known=True, only=unbegun[0]) if unbegun else sources
