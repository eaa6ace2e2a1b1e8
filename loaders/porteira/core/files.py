"""Writes that a kill or a full disk cannot leave half done, and locks between commands."""

import hashlib
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from porteira.core.errors import PorteiraError


def sync(path: Path) -> None:
    """Force a file, or a folder's listing, onto the disk."""
    if os.name == "nt" and path.is_dir():
        return  # Windows opens no folder, and journals their listings itself.
    # Windows flushes only a file that is open for writing.
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes `path`'s place only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        yield scratch
        sync(scratch)
        scratch.replace(path)
        sync(path.parent)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def exclusively(lock_file: Path, busy_message: str) -> AbstractContextManager[None]:
    """Hold a lock, or fail at once with `busy_message` when it is taken."""

    def refuse() -> None:
        raise PorteiraError(busy_message) from None

    return in_turn(lock_file, refuse)


@contextmanager
def in_turn(lock_file: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Wait for a lock, and hold it. The system frees it when the process dies."""
    from filelock import FileLock, Timeout

    lock_file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(lock_file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
