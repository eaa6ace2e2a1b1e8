"""The bucket of an id, by what the store lists for it and, if asked, by reading its files."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from duckdb import DuckDBPyConnection

from porteira.core.threads import in_parallel
from porteira.permits.api.bodies import parse
from porteira.permits.api.stored import EMPTY_LIST, Held
from porteira.permits.archive.reader import ArchivedStore
from porteira.permits.landing.corrupt import find_corrupt

# DuckDB holds a batch in memory several times over, and a remote one is copied to disk.
_IDS_AT_ONCE, _BYTES_AT_ONCE = 400, 500_000_000
# DuckDB reads a batch on one core, while another is listed or copied.
_BATCHES_AT_ONCE = 3
_LARGEST_SPACED_EMPTY_LIST = 16


class Bucket(StrEnum):
    COMPLETE = "complete"
    COMPLETE_UNVERIFIED = "complete_unverified"
    EMPTY = "empty"
    MISSING = "missing"
    CORRUPTED = "corrupted"
    NO_TRACK = "no_track"
    STALE = "stale"


# An id, its bucket, and why it is corrupted.
Verdict = tuple[str, Bucket, str]
_Listed = tuple[Held, Bucket]


@dataclass(frozen=True)
class Sorter:
    """Puts an id in its audit bucket. Only files stored from `read_since` on are opened."""

    store: ArchivedStore
    connection: DuckDBPyConnection
    scratch: Path
    is_missing: Callable[[str], bool]
    has_run: bool
    since: datetime | None
    read_since: datetime | None

    def verdicts(self, holdings: Iterable[Held]) -> Iterator[Verdict]:
        batches = self._batches(holdings)
        for verdicts in in_parallel(self._judge, batches, _BATCHES_AT_ONCE, weigh=lambda _: 0.2):
            yield from verdicts

    def _by_listing(self, held: Held) -> Bucket:
        permits = held.permits
        is_too_old = (
            permits and self.since and not self.has_run and permits.modified_at < self.since
        )
        if permits is None or not held.counts or is_too_old:
            if self.is_missing(held.org_id):
                return Bucket.MISSING
            return Bucket.STALE if permits else Bucket.NO_TRACK
        if self.has_run and held.summary is None:
            return Bucket.NO_TRACK
        if permits.size < len(EMPTY_LIST) or (held.summary and not held.summary.size):
            return Bucket.CORRUPTED
        return Bucket.EMPTY if permits.size == len(EMPTY_LIST) else Bucket.COMPLETE_UNVERIFIED

    def _is_to_be_read(self, held: Held, bucket: Bucket) -> bool:
        if self.read_since is None or bucket not in (Bucket.COMPLETE_UNVERIFIED, Bucket.EMPTY):
            return False
        return held.permits is not None and held.permits.modified_at >= self.read_since

    def _batches(self, holdings: Iterable[Held]) -> Iterator[list[_Listed]]:
        batch: list[_Listed] = []
        size = 0
        for held in holdings:
            batch.append((held, self._by_listing(held)))
            size += held.permits.size if held.permits else 0
            if len(batch) >= _IDS_AT_ONCE or size >= _BYTES_AT_ONCE:
                yield batch
                batch, size = [], 0
        yield batch

    def _judge(self, batch: list[_Listed]) -> list[Verdict]:
        to_read = [held for held, bucket in batch if self._is_to_be_read(held, bucket)]
        read = self._read(to_read) if to_read else {}
        return [read.get(held.org_id) or (held.org_id, bucket, "") for held, bucket in batch]

    def _read(self, holdings: list[Held]) -> dict[str, Verdict]:
        verdicts: dict[str, Verdict] = {}
        for summaries in (False, True):
            files = {h.org_id: e for h in holdings if (e := h.summary if summaries else h.permits)}
            if not files:
                continue
            with (
                tempfile.TemporaryDirectory(dir=self.scratch) as folder,
                self.connection.cursor() as cursor,
            ):
                paths = self.store.copy_many(files.values(), Path(folder))
                sizes = {path: e.size for path, e in zip(paths, files.values(), strict=True)}
                corrupt = find_corrupt(cursor, sizes, summaries=summaries)
                for (org_id, entry), path in zip(files.items(), paths, strict=True):
                    if path in corrupt:
                        verdicts[org_id] = org_id, Bucket.CORRUPTED, f"{entry.key}: {corrupt[path]}"
                    elif not summaries:
                        verdicts[org_id] = org_id, _sound_bucket(path, entry.size), ""
        return verdicts


def _sound_bucket(permits: str, size: int) -> Bucket:
    is_empty = size <= _LARGEST_SPACED_EMPTY_LIST and parse(Path(permits).read_bytes()) == []
    return Bucket.EMPTY if is_empty else Bucket.COMPLETE
