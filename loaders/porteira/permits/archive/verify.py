"""Reads each part back from the store, and gives a manifest to one that holds just its plan."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from porteira.core.errors import PorteiraError
from porteira.core.progress import log, progress
from porteira.core.threads import in_parallel
from porteira.permits.archive.etags import etag_matches
from porteira.permits.archive.parts import DamagedPartError, PartReader
from porteira.permits.archive.state import (
    DatasetState,
    PartState,
    Stage,
    archive_step,
    dataset_states,
    identity,
    is_still_stored,
)
from porteira.remote.store import Entry, NotStoredError, Store
from porteira.remote.store.tables import entry_table


@dataclass
class Verified:
    parts: int = 0
    files: int = 0
    earlier_parts: int = 0


@dataclass(frozen=True, slots=True)
class _Found:
    entry: Entry
    sha256: str
    first_row: int


def verify_archive(
    home: Path, store: Store, names: Sequence[str] = (), *, again: bool = False
) -> Verified:
    """Check each part against its plan. One that passed and is unchanged needs `again`."""
    verified, problems = Verified(), 0
    parameters = {"datasets": names, "again": again}
    with archive_step(home, store, "verify", parameters) as (workspace, run):
        for state in dataset_states(workspace, names):
            due = [part for part in state.parts if again or part.stage is not Stage.VERIFIED]
            verified.earlier_parts += len(state.parts) - len(due)
            size = sum(part.size for part in due)
            with progress(f"Verifying {state.dataset.name}", size, "bytes") as advance:
                for part in due:
                    if (count := _verify_part(state, part)) is None:
                        problems += 1
                    else:
                        verified.parts += 1
                        verified.files += count
                    advance(part.size)
        run.rows_out = verified.files
        if problems:
            raise PorteiraError(
                f"{problems:,} part(s) did not pass, and their files will not be deleted. "
                "Run `porteira archive copy`, then verify again."
            )
    return verified


def _verify_part(state: DatasetState, part: PartState) -> int | None:
    """Return how many files the part holds, or None when it does not pass."""
    store, key = state.workspace.store, state.dataset.part_key("data", part.number)
    if (stored := store.stat(key)) is None:
        log(f"{key} has not been copied.")
        return None
    store.download(key, path := state.workspace.new_path(), stored.version_id)
    try:
        found = _check(state, part, PartReader(path, key))
    except DamagedPartError as error:
        log(str(error))
        state.note_verdict(part, stored, str(error))
        return None
    manifest = entry_table(
        [each.entry for each in found],
        sha256=pa.array([each.sha256 for each in found], pa.string()),
        part=pa.array([part.number] * len(found), pa.int32()),
        first_row=pa.array([each.first_row for each in found], pa.int64()),
        part_etag=pa.array([stored.etag] * len(found), pa.string()),
    )
    pq.write_table(manifest, manifest_path := state.workspace.new_path(), compression="zstd")
    store.upload(state.dataset.part_key("verified", part.number), manifest_path)
    state.note_verdict(part, None, "passed")
    path.unlink()
    manifest_path.unlink()
    return len(found)


def _check(state: DatasetState, part: PartState, reader: PartReader) -> list[_Found]:
    store, passed_before = state.workspace.store, state.verified_hashes(part)
    found, unproven, number = [], [], 0
    for entry in state.planned_files(part):
        row = reader.row(number) if number < len(reader) else None
        if row is None or (row["key"], row["version_id"], row["etag"]) != identity(entry):
            if identity(entry) in passed_before or is_still_stored(store, entry):
                raise reader.damaged(f"it lacks {entry.key}")
            continue
        if (row["size"], row["last_modified"]) != (entry.size, entry.modified_at):
            raise reader.damaged(f"the size or date of {entry.key} is not the planned one")
        found.append(_Found(entry, row["sha256"], number))
        # Reading the chunks checks them against the row's own size and SHA-256.
        is_proven = etag_matches(entry, reader.chunks(number, entry.key))
        if not is_proven and passed_before.get(identity(entry)) != row["sha256"]:
            unproven.append(found[-1])
        number += row["n_chunks"]
    if number != len(reader):
        raise reader.damaged(f"it holds {reader.row(number)['key']}, which is not planned there")
    originals = in_parallel(lambda each: _sha256(store, each.entry), unproven, store.workers)
    for each, original in zip(unproven, originals, strict=True):
        if original is None:
            raise reader.damaged(f"{each.entry.key} has gone, so its copy cannot be compared")
        if original != each.sha256:
            raise reader.damaged(f"{each.entry.key} differs from the original")
    return found


def _sha256(store: Store, entry: Entry) -> str | None:
    digest = hashlib.sha256()
    try:
        with store.open(entry.key, entry.version_id) as original:
            while piece := original.read(1 << 20):
                digest.update(piece)
    except NotStoredError:
        return None
    return digest.hexdigest()
