"""A store's live files and its archive, read as one."""

import io
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from heapq import merge
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import IO, TYPE_CHECKING, NoReturn

from porteira.core.threads import in_parallel
from porteira.permits.archive.layout import Dataset, planned_datasets
from porteira.permits.archive.workspace import ENTRY_COLUMNS, Workspace, entry_from
from porteira.remote.store import Entry, NotStoredError, Store, StoreError

if TYPE_CHECKING:
    from porteira.permits.archive.parts import PartReader

# An archived entry's version id says where its content is: `archive:<row>:<part>:<S3's id>`.
_ARCHIVED = "archive:"
_OPEN_PARTS = 6
_KEY = attrgetter("key")


def is_archived(entry: Entry) -> bool:
    return (entry.version_id or "").startswith(_ARCHIVED)


def place_in_archive(entry: Entry) -> tuple[str, int]:
    """Return an entry's part and first row. Reading in that order fetches each part once."""
    if not is_archived(entry):
        return "", 0
    _, row, part, _ = str(entry.version_id).split(":", 3)
    return part, int(row)


def original_version(entry: Entry) -> str:
    """Return the id that an archived version had in the store."""
    return str(entry.version_id).split(":", 3)[3]


class ArchivedStore(Store):
    """A read-only store of the live files, and of those in the archive's verified parts."""

    def __init__(self, live: Store, home: Path | None = None) -> None:
        self.live, self.location, self.workers = live, live.location, live.workers
        self._home = home
        self._reading = threading.Lock()
        self._part = lru_cache(_OPEN_PARTS)(self._fetch_part)

    @cached_property
    def datasets(self) -> list[Dataset]:
        return planned_datasets(self.live)

    @cached_property
    def _workspace(self) -> Workspace:
        return Workspace(self.live, self._home)

    def entries(self, prefix: str = "") -> Iterator[Entry]:
        return (versions[0] for versions in self.histories(prefix))

    def versions(self, prefix: str = "") -> Iterator[Entry]:
        for versions in self.histories(prefix, until=datetime.max.replace(tzinfo=UTC)):
            yield from versions

    def histories(
        self, prefix: str, *, until: datetime | None = None, with_deleted: bool = False
    ) -> Iterator[list[Entry]]:
        """Yield the versions of each key, newest first: the live one, and those in the archive.

        With `until`, they are the versions up to that moment, the store's earlier ones among them.
        `with_deleted` adds those that a delete marker hides.
        """
        if until is None:
            live = self.live.entries(prefix)
        else:
            live = self._live_until(prefix, until, with_deleted)
        if not any(dataset.overlaps(prefix) for dataset in self.datasets) and until is None:
            yield from ([entry] for entry in live)
            return
        archived = (e for e in self.archived(prefix) if until is None or e.modified_at <= until)
        for _, group in groupby(merge(live, archived, key=_KEY), _KEY):
            versions = list(group)
            if until is not None:
                # S3 dates to the second. The sort is stable, so ties stay as they were listed.
                versions.sort(key=attrgetter("modified_at"), reverse=True)
            yield versions

    def archived(self, prefix: str) -> Iterator[Entry]:
        """Yield every archived version, by key and then newest first."""
        return merge(
            *(self._archived(each, prefix) for each in self.datasets if each.overlaps(prefix)),
            key=_KEY,
        )

    def stat(self, key: str) -> Entry | None:
        return self.live.stat(key) or next((e for e in self.archived(key) if e.key == key), None)

    def find_archived(self, key: str, until: datetime | None, version_id: str | None) -> Entry:
        """Return a key's newest archived version, up to a moment or with that id in the store."""
        for entry in self.archived(key):
            is_wanted = entry.key == key and version_id in (None, original_version(entry))
            if is_wanted and (until is None or entry.modified_at <= until):
                return entry
        what = "That version of " if until or version_id else ""
        raise NotStoredError(f"{what}{key} is not in the archive of {self.location}.")

    def chunks(self, entry: Entry) -> Iterator[bytes]:
        """Yield the content of an archived entry, checked against its SHA-256."""
        part, row = place_in_archive(entry)
        with self._reading:
            yield from self._part(part).chunks(row, entry.key)

    def open(self, key: str, version_id: str | None = None) -> AbstractContextManager[IO[bytes]]:
        if self._in_archive(key, version_id):
            return io.BytesIO(self.read(key, version_id))
        return self.live.open(key, version_id)

    def read(self, key: str, version_id: str | None = None, *, span: range | None = None) -> bytes:
        if entry := self._in_archive(key, version_id):
            content = b"".join(self.chunks(entry))
            return content if span is None else content[span.start : span.stop]
        return self.live.read(key, version_id, span=span)

    def download(self, key: str, path: Path, version_id: str | None = None) -> None:
        if entry := self._in_archive(key, version_id):
            with path.open("wb") as file:
                file.writelines(self.chunks(entry))
        else:
            self.live.download(key, path, version_id)

    def copy_many(self, entries: Iterable[Entry], folder: Path) -> list[str]:
        """Return a local path for each entry, with its key's ending. Local files are not copied."""
        paths: list[str] = []
        # A `Path` for each of a million files would cost more than opening them.
        root = self.live.local_path("") and f"{self.location.rstrip('/')}/"
        wanted: list[tuple[Entry, Path]] = []
        for number, entry in enumerate(entries):
            if root and not is_archived(entry):
                paths.append(root + entry.key)
            else:
                path = folder / f"{number}-{entry.key.rpartition('/')[2][-100:]}"
                wanted.append((entry, path))
                paths.append(str(path))
        wanted.sort(key=lambda each: place_in_archive(each[0]))

        def copy(each: tuple[Entry, Path]) -> None:
            self.download(each[0].key, each[1], each[0].version_id)

        live = (each for each in wanted if not is_archived(each[0]))
        for _ in in_parallel(copy, live, self.workers):
            pass
        for each in wanted:
            if is_archived(each[0]):
                copy(each)
        return paths

    def is_versioned(self) -> bool:
        return self.live.is_versioned()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise StoreError(f"{self.location} is open for reading only.")

    write = upload = delete_if_unchanged = _refuse

    def _in_archive(self, key: str, version_id: str | None) -> Entry | None:
        """Return the archived entry to read, or None when the live store has the file."""
        if version_id is None and not any(each.overlaps(key) for each in self.datasets):
            return None
        entry = entry_from((key, 0, 0, "", version_id, False)) if version_id else self.stat(key)
        return entry if entry and is_archived(entry) else None

    def _live_until(self, prefix: str, until: datetime, with_deleted: bool) -> Iterator[Entry]:
        for _, group in groupby(self.live.versions(prefix), _KEY):
            then = [entry for entry in group if entry.modified_at <= until]
            kept = [entry for entry in then if not entry.is_delete_marker]
            # What had been deleted by then is gone, unless the archive has it.
            if with_deleted or (
                kept
                and not any(
                    entry.is_delete_marker
                    and (entry.is_current or entry.modified_at > kept[0].modified_at)
                    for entry in then
                )
            ):
                yield from kept

    def _archived(self, dataset: Dataset, prefix: str) -> Iterator[Entry]:
        rows = self._workspace.rows(
            f"select {ENTRY_COLUMNS}, part, first_row "
            f"from {self._workspace.relation(dataset, 'verified')} "
            "where starts_with(key, $prefix) "
            "order by key, last_modified desc, is_current desc, part desc, first_row",
            {"prefix": prefix},
        )
        for key, size, modified_at, etag, version_id, _, part, row in rows:
            place = f"{_ARCHIVED}{row}:{dataset.part_key('data', part)}:{version_id}"
            yield entry_from((key, size, modified_at, etag, place, False))

    def _fetch_part(self, key: str) -> "PartReader":
        from porteira.permits.archive.parts import PartReader

        path = self._workspace.new_path()
        try:
            self.live.download(key, path)
            return PartReader(path, f"{self.location}/{key}")
        except NotStoredError:
            raise StoreError(
                f"{key} is missing from the archive in {self.location}. "
                "Restore it, or run: porteira archive copy"
            ) from None
        finally:
            # The reader has it open, and the space comes back when the reader goes.
            path.unlink(missing_ok=True)
