"""Puts every expected id of a vintage in exactly one bucket."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.progress import progress
from porteira.core.scratch import ScratchFolder
from porteira.core.settings import Settings
from porteira.permits.api.buckets import Bucket, Sorter, Verdict
from porteira.permits.api.stored import with_files
from porteira.permits.api.wanted import IdSources, no_ids_error, read_wanted
from porteira.permits.archive.reader import ArchivedStore
from porteira.permits.downloads.layout import OrgType, expected_key, repair_name, retry_file
from porteira.permits.downloads.membership import VintageRun, downloaded_vintages, load_run
from porteira.permits.downloads.progress_file import Status, read_ids
from porteira.remote.store import Store
from porteira.warehouse.duck import scratch_connection

_TO_RETRY = frozenset({Bucket.CORRUPTED, Bucket.NO_TRACK, Bucket.STALE})


@dataclass(frozen=True)
class AuditOptions:
    """Which ids an audit expects, and which files it reads.

    `of_repair` expects just the ids that repairs were given. `is_landed_whole` says that a landing
    has just found every file sound.
    """

    ids: IdSources = field(default_factory=IdSources)
    since: datetime | None = None
    verify_every_file: bool = False
    of_repair: bool = False
    is_landed_whole: bool = False

    @property
    def read_since(self) -> datetime | None:
        return datetime.min.replace(tzinfo=UTC) if self.verify_every_file else self.since


@dataclass(frozen=True)
class Audit:
    org_type: OrgType
    counts: Counter[Bucket]
    listing: Path
    retry_file: Path

    @property
    def to_retry(self) -> int:
        return sum(self.counts[bucket] for bucket in _TO_RETRY)


def audit_vintage(
    settings: Settings, store: Store, vintage: str, options: AuditOptions
) -> list[Audit]:
    if (root := store.local_path("")) and not root.is_dir():
        raise PorteiraError(f"There is no folder named {root}.")
    if options.of_repair:
        expected = _listed_ids(store, repair_name(vintage), options.ids)
    else:
        expected = _expected_ids(settings, store, vintage, options.ids)
    run = load_run(store, vintage, settings.home, list(expected))
    archived = ArchivedStore(store, settings.home)
    audits = []
    with scratch_connection(settings) as connection, ScratchFolder(settings.home) as scratch:
        for org_type, ids in expected.items():
            sorter = Sorter(
                archived,
                connection,
                scratch,
                is_missing=_missing_test(store, org_type, run),
                has_run=run is not None,
                since=options.since,
                read_since=options.read_since,
            )
            verdicts = sorter.verdicts(with_files(archived, org_type, ids, run))
            if options.is_landed_whole:
                verdicts = map(_as_verified, verdicts)
            audits.append(_record(settings.home, org_type, vintage, verdicts, len(ids)))
    return audits


def _as_verified(verdict: Verdict) -> Verdict:
    org_id, bucket, reason = verdict
    return org_id, Bucket.COMPLETE if bucket is Bucket.COMPLETE_UNVERIFIED else bucket, reason


def _expected_ids(
    settings: Settings, store: Store, vintage: str, sources: IdSources
) -> dict[OrgType, list[str]]:
    is_of_run = not sources.is_given and vintage in downloaded_vintages(store)
    if is_of_run and (listed := _listed_ids(store, vintage, sources)):
        return listed
    wanted = sources if sources.is_given else replace(sources, known=True)
    if not (expected := read_wanted(settings, vintage, wanted)):
        raise no_ids_error(vintage)
    return expected


def _listed_ids(store: Store, run_name: str, sources: IdSources) -> dict[OrgType, list[str]]:
    listed = {each: read_ids(store, expected_key(each, run_name)) for each in sources.org_types}
    return {org_type: ids for org_type, ids in listed.items() if ids}


def _missing_test(store: Store, org_type: OrgType, run: VintageRun | None) -> Callable[[str], bool]:
    if run is None:
        return set(read_ids(store, org_type.missing_key)).__contains__
    return lambda org_id: run.progress[org_type].status(org_id) is Status.MISSING


def _record(
    home: Path, org_type: OrgType, vintage: str, verdicts: Iterable[Verdict], total: int
) -> Audit:
    listing = home / "audit" / f"ids_{org_type}_{vintage}.csv"
    audit = Audit(org_type, Counter(), listing, retry_file(home, org_type))
    with (
        progress(f"Auditing {org_type.folder}", total, "ids") as advance,
        files.replacing(audit.listing) as new_listing,
        files.replacing(audit.retry_file) as new_retries,
        new_listing.open("w", encoding="utf-8", newline="") as rows,
        new_retries.open("w", encoding="utf-8") as retries,
    ):
        writer = csv.writer(rows, lineterminator="\n")
        writer.writerow(["org_id", "bucket", "reason"])
        for verdict in verdicts:
            org_id, bucket, _ = verdict
            writer.writerow(verdict)
            audit.counts[bucket] += 1
            if bucket in _TO_RETRY:
                retries.write(f"{org_id}\n")
            advance(1)
    return audit
