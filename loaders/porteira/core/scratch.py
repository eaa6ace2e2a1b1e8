"""Temporary folders, which may grow to many gigabytes and so must not outlast a kill."""

import fcntl
import os
import shutil
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

# Its owner holds a lock on this file, and the system frees the lock when the owner dies.
_CLAIM = ".claim"


class ScratchFolder:
    """Under the home's `tmp`, or the system's. It goes when it is removed, or forgotten."""

    def __init__(self, home: Path | None) -> None:
        parent = home and home / "tmp"
        if parent:
            parent.mkdir(parents=True, exist_ok=True)
            _clear_abandoned(parent)
        self.path = Path(tempfile.mkdtemp(dir=parent))
        claim, unnamed = tempfile.mkstemp(dir=self.path)
        self.remove = weakref.finalize(self, _remove, self.path, claim)
        fcntl.flock(claim, fcntl.LOCK_EX)
        # Only now, so that no other command sees it unlocked.
        Path(unnamed).rename(self.path / _CLAIM)

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_: object) -> None:
        self.remove()


def _remove(folder: Path, claim: int) -> None:
    os.close(claim)
    shutil.rmtree(folder, ignore_errors=True)


def _clear_abandoned(parent: Path) -> None:
    for folder in parent.iterdir():
        with suppress(OSError), (folder / _CLAIM).open("r+b") as claim:
            fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder)
