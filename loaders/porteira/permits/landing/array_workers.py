"""The processes that copy a large landing's arrays. Threads would wait for Python's one lock."""

import gc
import multiprocessing
import os
import secrets
import signal
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.permits.landing.sound_arrays import LARGEST_ARRAY, ListedFile, copy_sound_arrays

# DuckDB reads less than this in the time that the processes take to start.
_LEAST_BYTES = 200_000_000
# Opening a file takes as long as reading this much.
_BYTES_TO_OPEN = 10_000
# More would wait for the one process that lists the files.
_MOST_WORKERS = 8
_EPOCH = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Copying:
    """Files that a worker is copying into `part`."""

    files: Sequence[ListedFile]
    part: Path
    numbers_copied: Future[list[int]]

    def wait(self) -> tuple[set[int], list[ListedFile]]:
        """Return the numbers of the files in the part, and the files that were left out."""
        copied = set(self.numbers_copied.result())
        return copied, [file for file in self.files if file.number not in copied]


@dataclass(frozen=True)
class ArrayWorkers:
    pool: ProcessPoolExecutor | None
    count: int
    folder: Path
    landed_at: datetime

    def take(self, file: ListedFile) -> bool:
        """Whether a file of permits should go to the workers."""
        is_array = file.path.lower().endswith(".json")
        return self.pool is not None and is_array and file.size <= LARGEST_ARRAY

    def start(self, files: Sequence[ListedFile]) -> list[Copying]:
        """Share the files out among the workers, about as much work to each."""
        shares: dict[int, list[ListedFile]] = defaultdict(list)
        total, given = sum(_BYTES_TO_OPEN + file.size for file in files), 0
        for file in files:
            shares[given * self.count // total].append(file)
            given += _BYTES_TO_OPEN + file.size
        return [self._start(share) for share in shares.values()]

    def _start(self, files: list[ListedFile]) -> Copying:
        assert self.pool is not None
        part = self.folder / f"part-{secrets.token_hex(8)}.parquet"
        landed_at = (self.landed_at - _EPOCH) // timedelta(microseconds=1)
        copied = self.pool.submit(copy_sound_arrays, files, part, landed_at)
        return Copying(files, part, copied)


@contextmanager
def array_workers(
    cores: int, files: int, size: int, folder: Path, landed_at: datetime
) -> Iterator[ArrayWorkers]:
    """Yield the workers for a landing of that many files and bytes. Each starts when needed."""
    if files * _BYTES_TO_OPEN + size < _LEAST_BYTES:
        yield ArrayWorkers(None, 0, folder, landed_at)
        return
    count = min(cores, _MOST_WORKERS)
    # A fork would inherit DuckDB's threads' locks, and the lock on the vintage.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        yield ArrayWorkers(pool, count, folder, landed_at)
    except BrokenProcessPool:
        raise PorteiraError(
            "A process that was reading the files was stopped, perhaps for want of memory. Nothing "
            "was landed. Run the command again; a lower PORTEIRA_MEMORY_LIMIT starts fewer of them."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    """Leave Ctrl-C to the landing, and end when it is killed: a worker would wait for ever."""
    # Copying makes millions of objects, and no cycles.
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        landing = multiprocessing.parent_process()
        assert landing is not None
        landing.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
