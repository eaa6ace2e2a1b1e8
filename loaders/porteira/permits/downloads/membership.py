"""Which files belong to a vintage, in a store whose keys each year's download overwrites."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from porteira.builds.vintages import HISTORICAL
from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.permits.downloads.layout import OrgType, owner_of
from porteira.permits.downloads.progress_file import Progress, Status, fullest_copy, read_progress
from porteira.remote.store import Store

_PROGRESS_KEY = re.compile(r"progress/progress_(?:farm|slaughterhouse)_(\w+)\.csv")
# A store dates a large file from the start of its upload, and by a clock of its own.
_LONGEST_UPLOAD = 24 * 3600
_WORST_CLOCK_SKEW = 15 * 60


@dataclass(frozen=True)
class VintageRun:
    """A vintage's download, which says whether a stored file belongs to the vintage.

    `overtaken_at` is when a later vintage's download last wrote to the store, if one has.
    """

    progress: Mapping[OrgType, Progress]
    overtaken_at: float | None

    def counts(self, key: str, modified_at: datetime) -> bool:
        """Whether this run stored that version of the key, or confirmed it unchanged."""
        if (owner := owner_of(key)) is None:
            return False
        org_type, org_id = owner
        status = self.progress[org_type].status(org_id)
        if status is None or status is Status.MISSING:
            return False
        finished_at = self.progress[org_type].finished_at(org_id)
        written_after = modified_at.timestamp() - finished_at
        if status is Status.STORED and written_after < -_LONGEST_UPLOAD:
            return False
        # Copying a store renews its times, so they are held against a file only when they must be.
        if self.overtaken_at is None:
            return True
        # The allowance for the store's clock must never reach into the later download.
        allowance = min(_WORST_CLOCK_SKEW, max(0, self.overtaken_at - finished_at) / 100)
        return written_after <= allowance


def downloaded_vintages(store: Store) -> dict[str, float]:
    """Return the vintages that have a progress file, with when it was last written."""
    last_written: dict[str, float] = {}
    for entry in store.entries("progress/"):
        if found := _PROGRESS_KEY.fullmatch(entry.key):
            written = entry.modified_at.timestamp()
            last_written[found[1]] = max(written, last_written.get(found[1], 0))
    return last_written


def require_latest(store: Store, vintage: str) -> None:
    if (latest := max(downloaded_vintages(store), default=vintage)) > vintage:
        raise PorteiraError(
            f"{store.location} holds the later download {latest}, so today's answers would not be "
            f"{vintage}'s. Use another store or, if {latest} was a slip, delete its files under "
            "progress/ in the store and in the home."
        )


def load_run(
    store: Store,
    vintage: str,
    home: Path,
    org_types: Sequence[OrgType] = tuple(OrgType),
    *,
    is_dated: bool = False,
) -> VintageRun | None:
    """Return the vintage's download, or None when it has no progress file and every file counts.

    `is_dated` says that the files will be taken as they were at some moment.
    """
    last_written = downloaded_vintages(store)
    if vintage not in last_written:
        latest = max(last_written, default=None)
        if latest and (vintage == HISTORICAL or latest > vintage) and not is_dated:
            raise PorteiraError(
                f"{store.location} holds the later download {latest}, and no progress file says "
                f"which files are {vintage}'s. Land them with --as-of and a date before {latest} "
                "was begun."
            )
        if last_written:
            log(
                f"{store.location} has no download of {vintage}, only of "
                f"{', '.join(sorted(last_written))}. All its files are taken for {vintage}'s."
            )
        return None
    progress = {
        each: read_progress(fullest_copy(store, home, each, vintage), each, vintage)
        for each in org_types
    }
    later = (written for other, written in last_written.items() if other > vintage)
    return VintageRun(progress, max(later, default=None))
