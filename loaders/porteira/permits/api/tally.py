"""What a download has done with one type of id, kept under the home and copied to the store."""

import os
import secrets
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from heapq import merge
from itertools import groupby
from pathlib import Path
from typing import Any

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.permits.downloads.layout import (
    OrgType,
    expected_key,
    progress_key,
    repair_name,
    run_key,
)
from porteira.permits.downloads.progress_file import (
    HEADER,
    Progress,
    RunNote,
    Status,
    fullest_copy,
    progress_line,
    read_ids,
    read_note,
    read_progress,
)
from porteira.remote.store import Store
from porteira.remote.store.local import LocalStore


@dataclass(frozen=True)
class Standing:
    """Counts of the expected ids by state.

    An id whose last attempt `failed` also counts as done or as remaining.
    """

    org_type: OrgType
    stored: int
    unchanged: int
    missing: int
    failed: int
    remaining: int

    @property
    def done(self) -> int:
        return self.stored + self.unchanged + self.missing


class Tally:
    """The expected, finished and failed ids of one type. Threads may share one after `load`.

    A repair fetches a few ids into a download made by other means. Its files have other names,
    since a progress file of the vintage would mean that only those few ids count.
    """

    def __init__(
        self, home: Path, org_type: OrgType, vintage: str, *, is_repair: bool = False
    ) -> None:
        vintage = repair_name(vintage) if is_repair else vintage
        self.org_type, self._vintage, self.is_repair = org_type, vintage, is_repair
        self._home = LocalStore(home)
        self._progress_key = progress_key(org_type, vintage)
        self._expected_key = expected_key(org_type, vintage)
        self._run_key = run_key(org_type, vintage)
        self._failed_key = f"progress/failed_{org_type}_{vintage}.txt"
        self._lock = threading.Lock()
        self.progress = Progress()
        self.failed: set[str] = set()

    @property
    def note(self) -> RunNote:
        note = read_note(self._home, self.org_type, self._vintage)
        assert note is not None
        return note

    def amend_note(self, store: Store, **changes: Any) -> None:
        note = replace(self.note, **changes).encode()
        store.write(self._run_key, note)
        self._home.write(self._run_key, note)

    def is_of_another_run(self, store: Store) -> bool:
        ours = read_note(self._home, self.org_type, self._vintage)
        theirs = read_note(store, self.org_type, self._vintage)
        return ours is not None and (theirs is None or theirs.run_id != ours.run_id)

    def attach(self, store: Store, *, fresh: bool) -> None:
        """Go on with the store's run or start one, before any file of last year is overwritten."""
        if fresh:
            self._set_aside(store)
        elif self.is_of_another_run(store):
            raise PorteiraError(
                f"{self._path(self._progress_key)} is of a download to another store: "
                f"{store.location} does not hold that run. Use its store or another "
                "PORTEIRA_HOME, or start again with --fresh."
            )
        theirs = None if fresh else read_note(store, self.org_type, self._vintage)
        if fresh or store.stat(self._progress_key) is None:
            store.write(self._progress_key, HEADER.encode())
        if theirs is None:
            theirs = RunNote(secrets.token_hex(8))
            store.write(self._expected_key, b"")
            store.write(self._run_key, theirs.encode())
        if fullest_copy(store, self._home.root, self.org_type, self._vintage) is store:
            self._pull(store, self._progress_key)
        self._pull(store, self._expected_key)
        self._home.write(self._run_key, theirs.encode())
        self._drop_unfinished_line()

    def load(self) -> None:
        self.progress = read_progress(self._home, self.org_type, self._vintage)
        # The list is written at checkpoints, so after a kill it may name ids finished since.
        listed = self._home.stat(self._failed_key)
        listed_at = listed.modified_at.timestamp() if listed else 0
        failed = read_ids(self._home, self._failed_key)
        self.failed = {each for each in failed if not self.progress.is_done_since(each, listed_at)}

    def expected(self) -> Iterator[str]:
        """Yield every id that the run was ever given, in order."""
        if (path := self._path(self._expected_key)).exists():
            with path.open(encoding="ascii") as lines:
                yield from map(str.rstrip, lines)

    @property
    def has_ids(self) -> bool:
        return next(self.expected(), None) is not None

    def expect(self, store: Store, sorted_ids: Iterable[str]) -> None:
        write_ids(self._path(self._expected_key), _in_order(self.expected(), sorted_ids))
        store.upload(self._expected_key, self._path(self._expected_key))

    def finish(self, org_id: str, status: Status, detail: str) -> None:
        # No fsync: the files are durable already, and a lost line costs one more request.
        now = datetime.now(UTC)
        with self._lock:
            with self._path(self._progress_key).open("a", encoding="ascii") as file:
                file.write(progress_line(org_id, status, now, detail))
            self.progress.set(org_id, status, now)
            self.failed.discard(org_id)

    def fail(self, org_id: str) -> None:
        with self._lock:
            self.failed.add(org_id)

    def publish(self, store: Store) -> None:
        missing_key = f"progress/missing_{self.org_type}_{self._vintage}.txt"
        with self._lock:
            failed, missing = list(self.failed), list(self.progress.having(Status.MISSING))
        if self.is_repair:
            failed += self._unfinished(read_ids(store, self.org_type.failed_key))
            missing += self._unfinished(read_ids(store, self.org_type.missing_key))
        write_ids(self._path(self._failed_key), _in_order(sorted(failed)))
        write_ids(self._path(missing_key), _in_order(sorted(missing)))
        upload_growing(store, self._progress_key, self._path(self._progress_key))
        store.upload(self.org_type.failed_key, self._path(self._failed_key))
        store.upload(self.org_type.missing_key, self._path(missing_key))

    def standing(self) -> Standing:
        counts: dict[Status | None, int] = dict.fromkeys([*Status, None], 0)
        for org_id in self.expected():
            counts[self.progress.status(org_id)] += 1
        done = (counts[Status.STORED], counts[Status.UNCHANGED], counts[Status.MISSING])
        return Standing(self.org_type, *done, failed=len(self.failed), remaining=counts[None])

    def _unfinished(self, ids: Iterable[str]) -> list[str]:
        return [org_id for org_id in ids if org_id not in self.progress]

    def _path(self, key: str) -> Path:
        return self._home.local_path(key)

    def _pull(self, store: Store, key: str) -> None:
        with files.replacing(self._path(key)) as scratch:
            store.download(key, scratch)

    def _set_aside(self, store: Store) -> None:
        old_key = f"{self._progress_key}.{datetime.now(UTC):%Y%m%dT%H%M%S%f}.old"
        if store.stat(self._progress_key):
            store.write(old_key, store.read(self._progress_key))
        if (path := self._path(self._progress_key)).exists():
            path.rename(self._path(old_key))
        for key in (self._failed_key, self._expected_key, self._run_key):
            self._path(key).unlink(missing_ok=True)

    def _drop_unfinished_line(self) -> None:
        with self._path(self._progress_key).open("r+b") as file:
            start = file.seek(max(0, file.seek(0, os.SEEK_END) - 1_000_000))
            file.truncate(start + file.read().rfind(b"\n") + 1)


def _in_order(*sorted_ids: Iterable[str]) -> Iterator[str]:
    """Merge sorted streams of ids, dropping repeats."""
    return (org_id for org_id, _ in groupby(merge(*sorted_ids)))


def write_ids(path: Path, ids: Iterable[str]) -> None:
    with files.replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.writelines(f"{org_id}\n" for org_id in ids)


def upload_growing(store: Store, key: str, path: Path) -> None:
    """Store a file that is being appended to, as it is now."""
    if store.local_path(key) == path:
        return
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".", suffix=".tmp") as folder:
        store.upload(key, Path(shutil.copy(path, folder)))
