"""Temporary folders, which may grow to many gigabytes and so must not outlast a kill."""

import os
import shutil
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

# The owner holds the lock, and the system frees it when the owner dies.
_LOCK, _CLAIM = ".lock", ".claim"


class ScratchFolder:
    """A folder under the home's `tmp`, or the system's, removed on exit or garbage collection."""

    def __init__(self, home: Path | None) -> None:
        try:
            self.path = _new_folder(home / "tmp") if home else Path(tempfile.mkdtemp())
        except OSError:
            # A read-only home can still be queried.
            self.path = Path(tempfile.mkdtemp())
        lock = FileLock(self.path / _LOCK, thread_local=False)
        lock.acquire()
        self.remove = weakref.finalize(self, _remove, self.path, lock)
        # Only now, so that no other command sees it claimed but unlocked.
        (self.path / _CLAIM).touch()

    def without_path(self, text: str) -> str:
        """Name the folder's files in a message by their names alone."""
        return text.replace(f"{self.path}{os.sep}", "").replace(str(self.path), ".")

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_: object) -> None:
        self.remove()


def is_any_marked(home: Path, mark: str) -> bool:
    """Return whether a running process has a scratch folder that holds a file of this name."""
    _remove_abandoned(home / "tmp")
    return any((home / "tmp").glob(f"*/{mark}"))


def _new_folder(parent: Path) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(parent)
    return Path(tempfile.mkdtemp(dir=parent))


def _remove_abandoned(parent: Path) -> None:
    for claim in list(parent.glob(f"*/{_CLAIM}")):
        lock = FileLock(claim.with_name(_LOCK), blocking=False)
        with suppress(OSError):
            lock.acquire()
            _remove(claim.parent, lock)


def _remove(folder: Path, lock: BaseFileLock) -> None:
    # Windows removes no file that is open.
    lock.release()
    shutil.rmtree(folder, ignore_errors=True)
