"""A store in a folder. It keeps one version of each key."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from porteira.core import files
from porteira.remote.store.base import Entry, NotStoredError, Store, StoreError


class LocalStore(Store):
    workers = 4

    def __init__(self, root: Path) -> None:
        self.root = root
        self.location = str(root)

    def local_path(self, key: str) -> Path:
        if key.startswith("/") or ".." in key.split("/"):
            raise StoreError(f"{key} is not inside {self.location}.")
        return self.root / key

    def entries(self, prefix: str = "") -> Iterator[Entry]:
        start = prefix.rpartition("/")[2]
        parent = prefix.removesuffix(start)
        for name, status in _listing(self.local_path(parent), start):
            if status is None:
                yield from self.entries(parent + name)
            else:
                yield _describe(parent + name, status)

    def versions(self, prefix: str = "") -> Iterator[Entry]:
        return self.entries(prefix)

    def stat(self, key: str) -> Entry | None:
        path = self.local_path(key)
        return _describe(key, path.stat()) if path.is_file() else None

    def open(self, key: str, version_id: str | None = None) -> IO[bytes]:
        try:
            stream = self.local_path(key).open("rb")
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
            raise NotStoredError(f"{key} is not in {self.location}.") from None
        if version_id not in (None, _version(os.fstat(stream.fileno()))):
            stream.close()
            raise NotStoredError(f"{key} in {self.location} has changed since it was listed.")
        return stream

    def read(self, key: str, version_id: str | None = None, *, span: range | None = None) -> bytes:
        with self.open(key, version_id) as stream:
            if span is None:
                return stream.read()
            stream.seek(span.start)
            return stream.read(len(span))

    def download(self, key: str, path: Path, version_id: str | None = None) -> None:
        with self.open(key, version_id) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)

    def write(self, key: str, content: bytes) -> None:
        with files.replacing(self.local_path(key)) as scratch:
            scratch.write_bytes(content)

    def upload(self, key: str, path: Path) -> None:
        with files.replacing(self.local_path(key)) as scratch:
            shutil.copyfile(path, scratch)

    def is_versioned(self) -> bool:
        return False

    def delete_if_unchanged(self, entry: Entry) -> bool:
        raise StoreError(f"{self.location} keeps no versions, so nothing is deleted from it.")


def _listing(folder: Path, start: str) -> Iterator[tuple[str, os.stat_result | None]]:
    """Yield files with their status and folders with a `/`, in the order that S3 lists them."""
    if not folder.is_dir():
        return
    with os.scandir(folder) as found:
        names = sorted(
            each.name + "/" if each.is_dir() else each.name
            for each in found
            if each.name.startswith(start) and not _is_unfinished_write(each.name)
        )
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        for name in names:
            with suppress(FileNotFoundError):
                yield name, None if name.endswith("/") else os.stat(name, dir_fd=descriptor)
    finally:
        os.close(descriptor)


def _is_unfinished_write(name: str) -> bool:
    return name.startswith(".") and name.endswith(".tmp")


def _describe(key: str, status: os.stat_result) -> Entry:
    modified_at = datetime.fromtimestamp(status.st_mtime, UTC)
    version = _version(status)
    return Entry(key, status.st_size, modified_at, etag=version, version_id=version)


def _version(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns:x}.{status.st_size:x}"
