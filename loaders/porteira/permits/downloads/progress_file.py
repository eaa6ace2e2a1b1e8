"""The progress file of one type of id in one vintage, and the note that says whose it is.

The file only grows. The home has the copy that is written to, and the store one that may lag.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from enum import IntEnum
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.state_files import StateFormat
from porteira.permits.downloads.layout import OrgType, progress_key, run_key
from porteira.remote.store import Store
from porteira.remote.store.local import LocalStore

_NOTE_FORMAT = StateFormat(1)
HEADER = "timestamp,org_id,status,detail\n"


class Status(IntEnum):
    STORED = 0
    UNCHANGED = 1
    MISSING = 2


_STATUS_BY_NAME = {status.name.lower(): status for status in Status}
_STATUSES = tuple(Status)


class Progress:
    """Each finished id's last status and time, packed in one number: there are millions."""

    def __init__(self) -> None:
        self._packed: dict[str, int] = {}

    def __contains__(self, org_id: str) -> bool:
        return org_id in self._packed

    def __len__(self) -> int:
        return len(self._packed)

    def set(self, org_id: str, status: Status, at: datetime) -> None:
        self._packed[org_id] = round(at.timestamp() * 1_000_000) << 2 | status

    def status(self, org_id: str) -> Status | None:
        packed = self._packed.get(org_id)
        return None if packed is None else _STATUSES[packed & 3]

    def finished_at(self, org_id: str) -> float:
        """Return when an id was finished, in seconds since the epoch."""
        return (self._packed[org_id] >> 2) / 1_000_000

    def is_done_since(self, org_id: str, moment: float) -> bool:
        return org_id in self._packed and self.finished_at(org_id) >= moment

    def having(self, status: Status) -> Iterator[str]:
        return (org_id for org_id, packed in self._packed.items() if packed & 3 == status)


@dataclass(frozen=True)
class RunNote:
    """The options that a run resumes with, and the id that ties a home's progress to a store's."""

    run_id: str
    has_known_ids: bool = False
    only_changed: bool = False
    retry_digest: str | None = None
    retry_began: float = 0

    def encode(self) -> bytes:
        return _NOTE_FORMAT.encode(asdict(self))


def read_note(place: Store, org_type: OrgType, vintage: str) -> RunNote | None:
    key = run_key(org_type, vintage)
    if place.stat(key) is None:
        return None
    with _NOTE_FORMAT.reading(place.read(key), f"{place.location}/{key}") as stored:
        return RunNote(**stored)


def progress_line(org_id: str, status: Status, at: datetime, detail: str) -> str:
    return f"{at.isoformat()},{org_id},{status.name.lower()},{detail}\n"


def read_progress(place: Store, org_type: OrgType, vintage: str) -> Progress:
    key, progress = progress_key(org_type, vintage), Progress()
    if place.stat(key) is None:
        return progress
    with _on_disk(place, key) as path, path.open(encoding="ascii", errors="replace") as lines:
        for number, line in enumerate(lines, start=1):
            # A kill can cut the last line short.
            if line == HEADER or not line.endswith("\n"):
                continue
            try:
                timestamp, org_id, status, _ = line.split(",", 3)
                progress.set(org_id, _STATUS_BY_NAME[status], _moment(timestamp))
            except (ValueError, KeyError):
                raise PorteiraError(
                    f"{place.location}/{key}, line {number}, is not a line of progress. "
                    "Remove the line, or start the download again with --fresh."
                ) from None
    return progress


def fullest_copy(store: Store, home: Path, org_type: OrgType, vintage: str) -> Store:
    """Return the home when it has more of this run's progress than the store, else the store."""
    local, key = LocalStore(home), progress_key(org_type, vintage)
    ours, theirs = read_note(local, org_type, vintage), read_note(store, org_type, vintage)
    if ours is None or theirs is None or ours.run_id != theirs.run_id:
        return store
    here, there = local.stat(key), store.stat(key)
    return local if here and (there is None or here.size >= there.size) else store


def read_ids(place: Store, key: str) -> list[str]:
    """Return the ids in a file, one on each line, or none when there is no such key."""
    if place.stat(key) is None:
        return []
    return place.read(key).decode("ascii", errors="replace").split()


def _moment(timestamp: str) -> datetime:
    moment = datetime.fromisoformat(timestamp)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@contextmanager
def _on_disk(place: Store, key: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        if (path := place.local_path(key)) is None:
            place.download(key, path := Path(folder) / "progress.csv")
        yield path
