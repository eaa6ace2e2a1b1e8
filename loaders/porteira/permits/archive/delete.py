"""Deletes the keys whose current version is safe in the archive. It only adds delete markers."""

import csv
import io
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby, islice
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.progress import progress
from porteira.core.threads import in_parallel
from porteira.permits.archive import layout
from porteira.permits.archive.layout import Dataset
from porteira.permits.archive.state import (
    DatasetState,
    PartState,
    Stage,
    archive_step,
    dataset_states,
)
from porteira.permits.archive.workspace import ENTRY_COLUMNS, entry_from
from porteira.permits.downloads.activity import require_no_download
from porteira.remote.store import Entry, Store
from porteira.remote.store.tables import in_groups

_KEYS_IN_A_LOG = 1000
_DELETED = "deleted"
_OVERWRITTEN = "changed after the listing"
_PART_CHANGED = "its part has changed or gone since it was verified"
_README = """\
The files that were here are in {archive}, as Parquet.

    porteira archive ls {prefix} --store {store}
    porteira archive cat KEY --store {store}

`porteira gta land` reads the archive together with any files that are still here.
"""


@dataclass
class Deletion:
    """Counts of the keys deleted (in a dry run, that would be), and of those kept, by reason."""

    deleted: int = 0
    kept: Counter[str] = field(default_factory=Counter)


def delete_archived(
    home: Path,
    store: Store,
    names: Sequence[str] = (),
    *,
    execute: bool = False,
    max_keys: int | None = None,
) -> Deletion:
    deletion = Deletion()
    parameters = {"datasets": names, "execute": execute, "max_keys": max_keys}
    with archive_step(home, store, "delete", parameters) as (workspace, run):
        if not store.is_versioned():
            raise PorteiraError(
                f"{store.location} keeps no versions, so a delete could not be undone. "
                "Porteira deletes only from an S3 bucket that has versioning turned on."
            )
        require_no_download(store)
        for state in dataset_states(workspace, names):
            safe = _judge_keys(state, deletion.kept)
            count = safe if max_keys is None else min(safe, max_keys - deletion.deleted)
            if count < safe:
                deletion.kept["beyond --max-keys"] += safe - count
            if not execute:
                deletion.deleted += count
            elif count:
                _delete_keys(state, count, deletion)
        run.rows_in = deletion.deleted + deletion.kept.total()
        run.rows_out = deletion.deleted if execute else 0
    return deletion


def count_deleted(store: Store, dataset: Dataset) -> int:
    logs = store.read_many(store.entries(dataset.folder("delete_log")))
    return sum(content.count(f",{_DELETED}\n".encode()) for _, content in logs)


def _judge_keys(state: DatasetState, kept: Counter[str]) -> int:
    """List the keys again, make the table `judged`, and return how many may go."""
    workspace, dataset = state.workspace, state.dataset
    live = (
        entry
        for entry in workspace.store.versions(dataset.prefix)
        if entry.is_current
        and not entry.is_delete_marker
        and entry.key != dataset.prefix + layout.README
    )
    workspace.load_listing(live, f"Listing {dataset.name}")
    sound = [part.number for part in state.at(Stage.VERIFIED)]
    same_version = "using (key, version_id, etag, size)"
    workspace.connection.execute(f"""
        create or replace table judged as
        select
            key, version_id, etag, size, listed.last_modified, listed.is_current, manifests.part,
            case
                when list_contains({sound}::integer[], manifests.part) then null
                when manifests.part is not null then '{_PART_CHANGED}'
                when plans.part is not null then 'not copied and verified yet'
                else 'stored or overwritten after the plan'
            end as reason
        from listed
        left join {workspace.relation_of(state.manifests.values())} as manifests {same_version}
        left join {state.plans} as plans {same_version}
    """)
    reasons = dict(workspace.rows("select reason, count(*) from judged group by reason"))
    safe: int = reasons.pop(None, 0)
    kept.update(reasons)
    return safe


def _delete_keys(state: DatasetState, count: int, deletion: Deletion) -> None:
    store, dataset = state.workspace.store, state.dataset
    if store.stat(readme := dataset.prefix + layout.README) is None:
        archive = f"{store.location}/{dataset.folder('data')}"
        text = _README.format(archive=archive, prefix=dataset.prefix, store=store.location)
        store.write(readme, text.encode())
    with progress(f"Deleting {dataset.name}", count, "keys") as advance:
        for part, entries in _safe_keys(state, count):
            # Deleting takes hours, so what allowed it is checked again before each few keys.
            require_no_download(store)
            now = store.stat(dataset.part_key("data", part.number))
            if now and part.stored and now.etag == part.stored.etag:
                outcomes = Counter(_delete_logged(store, dataset, part, entries))
                deletion.deleted += outcomes.pop(_DELETED, 0)
                deletion.kept.update(outcomes)
            else:
                deletion.kept[_PART_CHANGED] += len(entries)
            advance(len(entries))


def _safe_keys(state: DatasetState, count: int) -> Iterator[tuple[PartState, list[Entry]]]:
    parts = {part.number: part for part in state.parts}
    rows = state.workspace.rows(
        f"select {ENTRY_COLUMNS}, part from judged where reason is null order by part, key"
    )
    for number, own in groupby(islice(rows, count), lambda row: row[-1]):
        for entries in in_groups(map(entry_from, own), _KEYS_IN_A_LOG):
            yield parts[number], entries


def _delete_logged(
    store: Store, dataset: Dataset, part: PartState, entries: list[Entry]
) -> list[str]:
    """Delete keys, and return each one's outcome.

    The log is written before as well as after, so that a kill leaves no deleted key out of it.
    """
    name = f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{secrets.token_hex(4)}.csv"
    outcomes = ["unknown"] * len(entries)

    def write_log() -> None:
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        writer.writerow(("key", "version_id", "etag", "part", "outcome"))
        for entry, outcome in zip(entries, outcomes, strict=True):
            writer.writerow((entry.key, entry.version_id, entry.etag, part.number, outcome))
        store.write(dataset.folder("delete_log") + name, text.getvalue().encode())

    write_log()
    try:
        for at, outcome in enumerate(
            in_parallel(lambda entry: _delete(store, entry), entries, store.workers)
        ):
            outcomes[at] = outcome
    finally:
        write_log()
    return outcomes


def _delete(store: Store, entry: Entry) -> str:
    # A key stored again with the same bytes keeps its ETag, so only its version tells.
    current = store.stat(entry.key)
    is_same = current is not None and (current.version_id or "null") == entry.version_id
    return _DELETED if is_same and store.delete_if_unchanged(entry) else _OVERWRITTEN
