"""Downloads a vintage, going on from wherever its run stopped."""

import hashlib
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.progress import progress
from porteira.core.scratch import ScratchFolder
from porteira.core.settings import Settings
from porteira.permits.api.api import GtaApi
from porteira.permits.api.api_settings import load_api_settings
from porteira.permits.api.checkpoints import checkpoints
from porteira.permits.api.journal import Journal
from porteira.permits.api.outcomes import Outcomes
from porteira.permits.api.pace import Pace
from porteira.permits.api.plan import plan, plan_retry
from porteira.permits.api.stored import with_summaries
from porteira.permits.api.tally import Standing, Tally
from porteira.permits.api.transfer import IdTransfer, Job
from porteira.permits.api.wanted import IdSources
from porteira.permits.archive.reader import ArchivedStore
from porteira.permits.downloads.activity import downloading
from porteira.permits.downloads.layout import OrgType
from porteira.permits.downloads.membership import require_latest
from porteira.remote.http import HttpClient
from porteira.remote.store import Store
from porteira.warehouse.runs import recorded_run


@dataclass(frozen=True)
class DownloadOptions:
    """What the user asks of a download. An `only_changed` of None keeps the run's choice."""

    ids: IdSources = field(default_factory=IdSources)
    retry_files: Mapping[OrgType, Path] = field(default_factory=dict)
    only_changed: bool | None = None
    fresh: bool = False
    concurrency: int = 1
    rate: float | None = None

    def __post_init__(self) -> None:
        if self.retry_files and (self.ids.is_given or self.fresh or self.only_changed):
            raise PorteiraError(
                "--retry-file does not go with other ids, --fresh or --only-changed."
            )
        if self.rate is not None and not self.rate >= 0.001:
            raise PorteiraError("--rate is in requests a second, and must be 0.001 or more.")

    @property
    def shown(self) -> dict[str, object]:
        """Return the options for `audit.runs`, without paths, which may give the provider away."""
        return {
            "known_ids": self.ids.wants_known,
            "new_ids": self.ids.new,
            "org_type": self.ids.only,
            "retry": bool(self.retry_files),
            "only_changed": self.only_changed,
            "fresh": self.fresh,
            "concurrency": self.concurrency,
            "rate": self.rate,
        }


def download(
    settings: Settings, store: Store, vintage: str, options: DownloadOptions
) -> list[Standing]:
    pace, api_settings = Pace(options.rate), load_api_settings()
    require_latest(store, vintage)
    with (
        downloading(store, settings.home, vintage),
        recorded_run(
            settings.home, "download", f"gta_{vintage}", options.shown, private=[store.location]
        ) as run,
        HttpClient(api_settings.patience, sleep=pace.sleep) as client,
        ScratchFolder(settings.home) as spool,
    ):
        api = GtaApi(api_settings, client, pace, settings, spool)
        api.log_in()
        if options.retry_files:
            passes = plan_retry(settings.home, store, vintage, options.retry_files)
        else:
            passes = plan(settings, store, vintage, options.ids, fresh=options.fresh)
        if options.only_changed is not None:
            for tally, _ in passes:
                tally.amend_note(store, only_changed=options.only_changed)
        journal = Journal(settings.home, vintage)
        session = _Session(settings.home, store, vintage, options, api, journal)
        counts = sum((session.work_off(tally, ids) for tally, ids in passes), Counter[str]())
        run.rows_in, run.rows_out = counts.total(), counts.total() - counts["failed"]
        ends = [tally.standing() for tally, _ in passes]
        if not any(each.stored or each.unchanged for each in ends):
            is_retry = bool(options.retry_files) or any(tally.is_repair for tally, _ in passes)
            _refuse_empty_result(counts, journal, is_retry=is_retry)
        return ends


def _refuse_empty_result(counts: Counter[str], journal: Journal, *, is_retry: bool) -> None:
    if counts["failed"]:
        raise PorteiraError(f"Every id failed or is missing. The causes are in {journal.path}")
    if counts["missing"] and not is_retry:
        raise PorteiraError(
            "The GTA API knows none of the ids, so they are marked missing. If a path in "
            "the settings was wrong, correct it and run the command again with --fresh."
        )


def standings(home: Path, vintage: str, org_types: Sequence[OrgType]) -> list[Standing]:
    """Return each type's counts of ids by state, from the home alone."""
    runs, repairs = (
        [tally for each in org_types if (tally := Tally(home, each, vintage, is_repair=it)).has_ids]
        for it in (False, True)
    )
    if not (begun := runs or repairs):
        raise PorteiraError(f"No download of {vintage} has been started in {home}.")
    for tally in begun:
        tally.load()
    return [tally.standing() for tally in begun]


@dataclass(frozen=True)
class _Session:
    home: Path
    store: Store
    vintage: str
    options: DownloadOptions
    api: GtaApi
    journal: Journal

    def work_off(self, tally: Tally, ids: list[str]) -> Counter[str]:
        tally.load()
        pending = self._pending(tally, ids)
        done = len(ids) - len(pending)
        folder = tally.org_type.folder
        self.journal.say(f"{folder} of {self.vintage}: {done:,} done, {len(pending):,} to go")
        with progress(f"Downloading {folder}", len(pending), "ids") as advance:
            archived = ArchivedStore(self.store, self.home)
            outcomes = Outcomes(tally, self.api, archived, self.journal, advance)
            transfer = IdTransfer(tally.org_type, self.api, self.store, outcomes)
            with checkpoints(self.store, tally, outcomes, self.journal, len(pending)):
                transfer.run(self._jobs(tally, pending), self.options.concurrency)
        if self.options.retry_files:
            tally.amend_note(self.store, retry_digest=None)
        return outcomes.counts

    def _pending(self, tally: Tally, ids: list[str]) -> list[str]:
        done = tally.progress
        if not self.options.retry_files:
            return [org_id for org_id in ids if org_id not in done or org_id in tally.failed]
        digest = hashlib.sha256("\n".join(ids).encode()).hexdigest()
        if tally.note.retry_digest != digest:
            tally.amend_note(self.store, retry_digest=digest, retry_began=time.time())
        began = tally.note.retry_began
        return [org_id for org_id in ids if not done.is_done_since(org_id, began)]

    def _jobs(self, tally: Tally, pending: list[str]) -> Iterator[Job]:
        # Those that failed before go last, so that they never stand in the way of the rest.
        failed = set(tally.failed)
        first = (org_id for org_id in pending if org_id not in failed)
        last = ((org_id, None) for org_id in pending if org_id in failed)
        if pending and tally.note.only_changed and not self.options.retry_files:
            archived = ArchivedStore(self.store, self.home)
            return chain(with_summaries(archived, tally.org_type, first), last)
        return chain(((org_id, None) for org_id in first), last)
