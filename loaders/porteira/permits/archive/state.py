"""How far each part of a dataset has come, worked out from the store alone."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.permits.archive.layout import Dataset, choose, planned_datasets
from porteira.permits.archive.workspace import ENTRY_COLUMNS, Workspace, entry_from
from porteira.remote.store import Entry, Store
from porteira.warehouse.runs import Run, recorded_run


class Stage(StrEnum):
    PLANNED = "planned"
    COPIED = "copied"
    FAILED = "failed"
    VERIFIED = "verified"


@dataclass(frozen=True)
class PartState:
    """How far one part has come.

    `stored` is the part in the store. A manifest is valid only for the copy that it checked.
    """

    number: int
    files: int
    size: int
    stage: Stage
    stored: Entry | None


@dataclass(frozen=True)
class DatasetState:
    workspace: Workspace
    dataset: Dataset
    parts: Sequence[PartState]
    plans: str
    manifests: Mapping[int, Entry]

    @classmethod
    def read(cls, workspace: Workspace, dataset: Dataset) -> "DatasetState":
        store = workspace.store
        stored, manifests = dataset.parts(store, "data"), dataset.parts(store, "verified")
        failures = dataset.parts(store, "failed")
        verified = workspace.relation_of(manifests.values())
        vouched_for = dict(workspace.rows(f"select distinct part, part_etag from {verified}"))

        def stage(number: int) -> Stage:
            if (part := stored.get(number)) is None:
                return Stage.PLANNED
            if number in failures and _failed_etag(store, failures[number]) == part.etag:
                return Stage.FAILED
            # A manifest has no rows when all the part's files had gone before the copy.
            if number in manifests and vouched_for.get(number, part.etag) == part.etag:
                return Stage.VERIFIED
            return Stage.COPIED

        plans = workspace.relation(dataset, "plan")
        planned = f"select part, count(*), sum(size) from {plans} group by part order by part"
        parts = [
            PartState(number, count, size, stage(number), stored.get(number))
            for number, count, size in workspace.rows(planned)
        ]
        return cls(workspace, dataset, parts, plans, manifests)

    def at(self, *stages: Stage) -> list[PartState]:
        return [part for part in self.parts if part.stage in stages]

    def planned_files(self, part: PartState) -> list[Entry]:
        query = f"select {ENTRY_COLUMNS} from {self.plans} where part = {part.number}"
        return list(map(entry_from, self.workspace.rows(f"{query} order by position")))

    def verified_hashes(self, part: PartState) -> dict[tuple[str, str | None, str], str]:
        """Return the SHA-256 of each file that an earlier check of this part passed."""
        manifest = [self.manifests[part.number]] if part.number in self.manifests else []
        rows = self.workspace.rows(
            f"select key, version_id, etag, sha256 from {self.workspace.relation_of(manifest)}"
        )
        return {(key, version_id, etag): sha256 for key, version_id, etag, sha256 in rows}

    def note_verdict(self, part: PartState, failed: Entry | None, reason: str) -> None:
        """Mark a part as failed, or lift the mark: a store cannot always delete."""
        key, store = self.dataset.part_key("failed", part.number), self.workspace.store
        if failed or store.stat(key):
            verdict = {"part_etag": failed and failed.etag, "reason": reason}
            store.write(key, json.dumps(verdict).encode())


def identity(entry: Entry) -> tuple[str, str | None, str]:
    """Return what tells a version apart. Without versioning all ids are equal, hence the ETag."""
    return entry.key, entry.version_id, entry.etag


def is_still_stored(store: Store, entry: Entry) -> bool:
    versions = (each for each in store.versions(entry.key) if each.key == entry.key)
    return any(
        (each.version_id or "null", each.etag) == (entry.version_id, entry.etag)
        for each in versions
    )


def dataset_states(workspace: Workspace, names: Sequence[str]) -> Iterator[DatasetState]:
    if not (datasets := planned_datasets(workspace.store)):
        raise PorteiraError(
            f"{workspace.store.location} has no archive yet. Run: porteira archive plan"
        )
    return (DatasetState.read(workspace, dataset) for dataset in choose(datasets, names))


@contextmanager
def archive_step(
    home: Path, store: Store, step: str, parameters: Mapping[str, object]
) -> Iterator[tuple[Workspace, Run]]:
    """Lock the archive for a step that writes, and record the step in `audit.runs`."""
    busy = f"Another archive command is running in {home}. Wait for it to end."
    with (
        recorded_run(home, "archive", step, parameters, private=[store.location]) as run,
        files.exclusively(home / "archive" / ".lock", busy),
        closing(Workspace(store, home / "archive")) as workspace,
    ):
        yield workspace, run


def _failed_etag(store: Store, verdict: Entry) -> object:
    return json.loads(store.read(verdict.key))["part_etag"]
