"""Records what became of each id, and tells an outage from an id's own trouble."""

import threading
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice

from porteira.core.errors import PorteiraError
from porteira.core.progress import Advance
from porteira.permits.api.api import GtaApi
from porteira.permits.api.ids import mask_id
from porteira.permits.api.journal import Journal
from porteira.permits.api.tally import Tally
from porteira.permits.downloads.layout import owner_of
from porteira.permits.downloads.progress_file import Status
from porteira.remote.store import Store

MOST_FAILURES_IN_A_ROW = 20
MOST_MISSES_IN_A_ROW = 200
# An id that existed may have closed since, so one 404 of a known id settles nothing.
_MOST_PROBES = 3
_RESUME = "What is done is kept: run the command again to go on."


class Outcomes:
    """An id is missing after two 404s, each followed by a sign that the API knows some id.

    A wrong path or an outage answers 404 for every id, and a missing id is never asked for again.
    Only a request made after a 404 is such a sign: a slow answer may date from before the outage.
    """

    def __init__(
        self, tally: Tally, api: GtaApi, store: Store, journal: Journal, advance: Advance
    ) -> None:
        self.counts: Counter[str] = Counter()
        self._tally, self._api, self._journal, self._advance = tally, api, journal, advance
        self._failures_in_a_row = 0
        self.misses_so_far = 0
        self._held_misses: deque[tuple[str, str]] = deque()
        self._missed_once: set[str] = set()
        self._to_ask_again: deque[str] = deque()
        self._store = store
        self._last_answered: str | None = None
        self._lock = threading.RLock()

    @property
    def handled(self) -> int:
        with self._lock:
            return self.counts.total()

    @property
    def has_doubts(self) -> bool:
        with self._lock:
            return bool(self._held_misses or self._to_ask_again)

    def answered(self, org_id: str, misses_before_asking: int) -> None:
        with self._lock:
            self._last_answered, self._failures_in_a_row = org_id, 0
            self._missed_once.discard(org_id)
            self._release_misses(keep_last=self.misses_so_far - misses_before_asking)

    def saved(self, org_id: str, status: Status, detail: str) -> None:
        with self._lock:
            self._tally.finish(org_id, status, detail)
            self.counts[status.name.lower()] += 1
        self._advance(1)

    def missed(self, org_id: str, detail: str) -> None:
        with self._lock:
            self._held_misses.append((org_id, detail))
            self.misses_so_far += 1
            self._failures_in_a_row = 0
            if len(self._held_misses) >= MOST_MISSES_IN_A_ROW:
                self.confirm_misses()

    def failed(self, org_id: str, cause: str) -> None:
        self._journal.note(f"{self._tally.org_type} {mask_id(org_id, org_id)} failed: {cause}")
        with self._lock:
            # Ids that always fail end up side by side, and must not pass for an outage.
            self._failures_in_a_row += org_id not in self._tally.failed
            self._tally.fail(org_id)
            self.counts["failed"] += 1
            if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
                raise PorteiraError(
                    f"{MOST_FAILURES_IN_A_ROW} ids failed in a row, so the GTA API seems to be "
                    f"down. The last: {cause} {_RESUME}"
                )
        self._advance(1)

    def next_to_ask_again(self) -> str | None:
        with self._lock:
            return self._to_ask_again.popleft() if self._to_ask_again else None

    def confirm_misses(self) -> None:
        with self._lock:
            if self._held_misses and not self._can_believe_misses():
                raise PorteiraError(
                    f"The GTA API answered 404 for {len(self._held_misses)} ids in a row, and "
                    "knows no other id either. None is marked missing. Check the ids, "
                    f"GTA_API_SUMMARY_PATH and GTA_API_PERMITS_PATH. {_RESUME}"
                )
            self._release_misses()

    def _can_believe_misses(self) -> bool:
        if next(self._known_ids(), None) is None:
            return len(self._held_misses) < MOST_FAILURES_IN_A_ROW
        held = {org_id for org_id, _ in self._held_misses}
        probes = islice((each for each in self._known_ids() if each not in held), _MOST_PROBES)
        return any(self._api.knows(self._tally.org_type, each) for each in probes)

    def _known_ids(self) -> Iterator[str]:
        if self._last_answered:
            yield self._last_answered
        done = self._tally.progress
        yield from chain(done.having(Status.STORED), done.having(Status.UNCHANGED))
        if self._tally.is_repair:
            for entry in self._store.entries(self._tally.org_type.permits):
                if entry.key.endswith(".json") and (owner := owner_of(entry.key)):
                    yield owner[1]

    def _release_misses(self, keep_last: int = 0) -> None:
        while len(self._held_misses) > keep_last:
            org_id, detail = self._held_misses.popleft()
            if org_id in self._missed_once:
                self._missed_once.remove(org_id)
                self.saved(org_id, Status.MISSING, detail)
            else:
                self._missed_once.add(org_id)
                self._to_ask_again.append(org_id)
