"""Writes each planned part that is not in the store yet, or that failed its check."""

import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from porteira.core.errors import PorteiraError
from porteira.core.progress import Advance, log, progress
from porteira.core.threads import in_parallel
from porteira.permits.archive.etags import etag_matches
from porteira.permits.archive.json_check import json_error
from porteira.permits.archive.parts import CHUNK_BYTES, ArchivePartWriter
from porteira.permits.archive.state import (
    DatasetState,
    PartState,
    Stage,
    archive_step,
    dataset_states,
    identity,
    is_still_stored,
)
from porteira.permits.archive.workspace import Workspace
from porteira.remote.store import Entry, NotStoredError, Store

_BYTES_READ_AHEAD = 128_000_000


@dataclass
class Copied:
    """Counts of what was copied. `gone` is the planned versions that the store no longer had."""

    parts: int = 0
    files: int = 0
    gone: int = 0


def copy_archive(home: Path, store: Store, names: Sequence[str] = ()) -> Copied:
    copied = Copied()
    with archive_step(home, store, "copy", {"datasets": names}) as (workspace, run):
        for state in dataset_states(workspace, names):
            parts = state.at(Stage.PLANNED, Stage.FAILED)
            size = sum(part.size for part in parts)
            with progress(f"Copying {state.dataset.name}", size, "bytes") as advance:
                for part in parts:
                    _copy_part(state, part, copied, advance)
        run.rows_in, run.rows_out = copied.files + copied.gone, copied.files
    return copied


def _copy_part(state: DatasetState, part: PartState, copied: Copied, advance: Advance) -> None:
    workspace, key = state.workspace, state.dataset.part_key("data", part.number)
    path, once_archived = workspace.new_path(), state.verified_hashes(part)
    fetched = in_parallel(
        lambda entry: (entry, _fetch(workspace, entry)),
        state.planned_files(part),
        workspace.store.workers,
        weigh=lambda entry: entry.size / _BYTES_READ_AHEAD,
    )
    with closing(ArchivePartWriter(path)) as writer:
        for entry, content in fetched:
            if content:
                with content:
                    writer.add(entry, content, json_error(content))
                copied.files += 1
            elif identity(entry) in once_archived:
                raise PorteiraError(
                    f"{key} cannot be copied again: the store no longer has its {entry.key}. "
                    "Restore an earlier version of the part."
                )
            else:
                log(f"{entry.key} was replaced or removed after the plan, and is left out.")
                copied.gone += 1
            advance(entry.size)
    workspace.store.upload(key, path)
    state.note_verdict(part, None, "copied again")
    path.unlink()
    copied.parts += 1


def _fetch(workspace: Workspace, entry: Entry) -> IO[bytes] | None:
    """Return a version's content, or None when the store no longer has it."""
    store = workspace.store
    content: IO[bytes]
    try:
        if entry.size <= CHUNK_BYTES:
            content = io.BytesIO(store.read(entry.key, entry.version_id))
        else:
            store.download(entry.key, path := workspace.new_path(), entry.version_id)
            content = path.open("rb")
            path.unlink()
    except NotStoredError:
        return None
    # Without versioning, the same id gives whatever the key holds now.
    if entry.version_id != "null" or etag_matches(entry, _pieces(content)):
        return content
    if is_still_stored(store, entry):
        return content
    content.close()
    return None


def _pieces(content: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: content.read(1 << 20), b"")
