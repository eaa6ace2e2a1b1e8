"""What the store already holds for each id, live or archived, from one listing of each folder."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import NamedTuple

from porteira.core.threads import in_parallel
from porteira.permits.archive.reader import ArchivedStore
from porteira.permits.downloads.layout import OrgType
from porteira.permits.downloads.membership import VintageRun
from porteira.permits.landing.locations import Location
from porteira.remote.store import Entry, StoreError

EMPTY_LIST = b"[]"
# Another tool may store an id's summary a little after its permits.
_SAME_VISIT = timedelta(hours=1)
_BYTES_READ_AHEAD = 64_000_000


class Held(NamedTuple):
    """The files that landing would take for an id. `counts` is false if one is another run's."""

    org_id: str
    permits: Entry | None
    summary: Entry | None
    counts: bool


def with_files(
    store: ArchivedStore, org_type: OrgType, sorted_ids: Iterable[str], run: VintageRun | None
) -> Iterator[Held]:
    permits = _Listing(store, org_type.permits, run)
    summaries = _Listing(store, org_type.summaries, run)
    for org_id in sorted_ids:
        permits_entry, permits_count = permits.advance_to(org_id)
        summary_entry, summary_counts = summaries.advance_to(org_id)
        yield Held(org_id, permits_entry, summary_entry, permits_count and summary_counts)


def with_summaries(
    store: ArchivedStore, org_type: OrgType, sorted_ids: Iterable[str]
) -> Iterator[tuple[str, bytes | None]]:
    """Yield each id with its stored summary, or None if its permits must be fetched anyway."""

    def read(held: Held) -> tuple[str, bytes | None]:
        org_id, permits, summary, _ = held
        if permits is None or summary is None or permits.size < len(EMPTY_LIST):
            return org_id, None
        if permits.modified_at < summary.modified_at - _SAME_VISIT:
            return org_id, None
        try:
            return org_id, store.read(summary.key, summary.version_id)
        except StoreError:
            return org_id, None

    return in_parallel(
        read,
        with_files(store, org_type, sorted_ids, None),
        store.workers,
        weigh=lambda held: held.summary.size / _BYTES_READ_AHEAD if held.summary else 0,
    )


class _Listing:
    """Walks a folder in step with the ids, so that millions of keys take no memory."""

    def __init__(self, store: ArchivedStore, folder: str, run: VintageRun | None) -> None:
        self._folder = folder
        self._files = Location(store.location, store, (folder,)).files(folder, run, None)
        self._next = next(self._files, None)

    def advance_to(self, org_id: str) -> tuple[Entry | None, bool]:
        stem = f"{self._folder}{org_id}."
        while self._next and self._next[0].key < stem:
            self._next = next(self._files, None)
        return self._next if self._next and self._next[0].key.startswith(stem) else (None, True)
