"""How far the archiving of each dataset has come."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from porteira.permits.archive.delete import count_deleted
from porteira.permits.archive.state import Stage, dataset_states
from porteira.permits.archive.workspace import Workspace
from porteira.remote.store import Store


@dataclass(frozen=True)
class DatasetStatus:
    dataset: str
    files: int
    size: int
    archive_size: int
    parts: Counter[Stage]
    deleted: int


def archive_status(home: Path, store: Store, names: Sequence[str] = ()) -> list[DatasetStatus]:
    with closing(Workspace(store, home)) as workspace:
        return [
            DatasetStatus(
                dataset=state.dataset.name,
                files=sum(part.files for part in state.parts),
                size=sum(part.size for part in state.parts),
                archive_size=sum(part.stored.size for part in state.parts if part.stored),
                parts=Counter(part.stage for part in state.parts),
                deleted=count_deleted(store, state.dataset),
            )
            for state in dataset_states(workspace, names)
        ]
