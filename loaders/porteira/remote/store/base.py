"""What every store can do. Keys are relative to the store, with `/` between their parts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO

from porteira.core.errors import PorteiraError
from porteira.core.threads import in_parallel

# What `read_many` may hold in memory, besides the one object that takes it past this.
_BYTES_READ_AHEAD = 128_000_000


class StoreError(PorteiraError):
    """The store failed, after the retries that could help."""


class NotStoredError(StoreError):
    """There is no such key, or no such version of it."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One version of a key. `etag` has no quotes, and changes when the content does."""

    key: str
    size: int
    modified_at: datetime
    etag: str
    version_id: str | None = None
    is_current: bool = True
    is_delete_marker: bool = False


class Store(ABC):
    """A place for files, which threads may share. A write is all or nothing, and durable."""

    location: str
    # How many calls are worth having under way at once.
    workers: int

    @abstractmethod
    def entries(self, prefix: str = "") -> Iterator[Entry]:
        """Yield the live keys that start with `prefix`, in order. S3 gives no version ids here."""

    @abstractmethod
    def versions(self, prefix: str = "") -> Iterator[Entry]:
        """Yield every version and delete marker, in order of key."""

    @abstractmethod
    def stat(self, key: str) -> Entry | None:
        """Return the key's current version, or None when it has none."""

    @abstractmethod
    def open(self, key: str, version_id: str | None = None) -> AbstractContextManager[IO[bytes]]:
        """Open an object as a stream, which may be unable to seek."""

    @abstractmethod
    def read(self, key: str, version_id: str | None = None, *, span: range | None = None) -> bytes:
        """Return the whole object, or the bytes at the positions in `span`."""

    @abstractmethod
    def download(self, key: str, path: Path, version_id: str | None = None) -> None:
        """Copy an object of any size to a file."""

    @abstractmethod
    def write(self, key: str, content: bytes) -> None: ...

    @abstractmethod
    def upload(self, key: str, path: Path) -> None:
        """Store a copy of a file of any size."""

    @abstractmethod
    def is_versioned(self) -> bool:
        """Whether an overwritten or deleted object can be had back."""

    @abstractmethod
    def delete_if_unchanged(self, entry: Entry) -> bool:
        """Delete the key unless its ETag has changed or it is gone. No version is destroyed."""

    def local_path(self, key: str) -> Path | None:
        """Return the key's path when the store is a folder, else None."""
        return None

    def read_many(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, bytes]]:
        """Yield each object with its content, in order, read in parallel and in bounded memory."""
        return in_parallel(
            lambda entry: (entry, self.read(entry.key, entry.version_id)),
            entries,
            self.workers,
            weigh=lambda entry: entry.size / _BYTES_READ_AHEAD,
        )
