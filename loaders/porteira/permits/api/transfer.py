"""Moves each id's two files from the API to the store."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import tenacity

from porteira.permits.api.api import GtaApi
from porteira.permits.api.bodies import Body, parse
from porteira.permits.api.outcomes import Outcomes
from porteira.permits.api.pace import StoppedError
from porteira.permits.api.workers import Crew, WorkQueue
from porteira.permits.downloads.layout import OrgType
from porteira.permits.downloads.progress_file import Status
from porteira.remote.http import HttpError
from porteira.remote.store import Store, StoreError

# An id, and the stored summary to compare with, if any.
Job = tuple[str, bytes | None]

# Enough to keep the API busy while the next page of a listing is on its way.
_JOBS_AHEAD = 64
_UPLOADS_AHEAD = 32
_SECONDS_TO_SALVAGE = 10
# About four minutes in all: a short outage of the store must not end a run of days.
_STORE_ATTEMPTS = 9


@dataclass(frozen=True)
class _Answer:
    org_id: str
    summary: Body
    permits: Body


@dataclass(frozen=True)
class IdTransfer:
    org_type: OrgType
    api: GtaApi
    store: Store
    outcomes: Outcomes

    def run(self, jobs: Iterable[Job], concurrency: int) -> None:
        crew = Crew(self.api.pace.stopped)
        uploads = WorkQueue(crew, self._save, self.store.workers, _UPLOADS_AHEAD)

        def ask(job: Job) -> None:
            if answer := self._ask(*job):
                uploads.put(answer)

        def ask_again() -> None:
            while org_id := self.outcomes.next_to_ask_again():
                ask((org_id, None))

        def work(job: Job) -> None:
            ask(job)
            ask_again()

        requests = WorkQueue(crew, work, concurrency, _JOBS_AHEAD)
        try:
            with suppress(StoppedError):
                for job in jobs:
                    requests.put(job)
            requests.finish()
            with suppress(StoppedError):
                while self.outcomes.has_doubts:
                    self.outcomes.confirm_misses()
                    ask_again()
            uploads.finish()
        except BaseException:
            crew.stopped.set()
            uploads.salvage(_SECONDS_TO_SALVAGE)
            raise

    def _ask(self, org_id: str, stored_summary: bytes | None) -> _Answer | None:
        summary, misses_before = None, self.outcomes.misses_so_far
        try:
            if (summary := self.api.summary(self.org_type, org_id)) is None:
                self.outcomes.missed(org_id, "404")
            elif stored_summary and parse(stored_summary) == parse(summary.read()):
                self.outcomes.answered(org_id, misses_before)
                self.outcomes.saved(org_id, Status.UNCHANGED, "")
            elif (permits := self.api.permits(self.org_type, org_id)) is None:
                self.outcomes.missed(org_id, "404 for the permits")
            else:
                self.outcomes.answered(org_id, misses_before)
                return _Answer(org_id, summary, permits)
        except HttpError as error:
            self.outcomes.failed(org_id, str(error))
        if summary:
            summary.discard()
        return None

    def _save(self, answer: _Answer) -> None:
        patiently = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(StoreError),
            stop=tenacity.stop_after_attempt(_STORE_ATTEMPTS),
            wait=tenacity.wait_exponential(self.api.patience.first_wait),
            sleep=self.api.pace.sleep,
            reraise=True,
        )
        # The summary goes last: a stored summary vouches for the permits beside it.
        patiently(answer.permits.save, self.store, self.org_type.permits_key(answer.org_id))
        patiently(answer.summary.save, self.store, self.org_type.summary_key(answer.org_id))
        self.outcomes.saved(answer.org_id, Status.STORED, f"{answer.permits.size} bytes")
        answer.permits.discard()
        answer.summary.discard()
