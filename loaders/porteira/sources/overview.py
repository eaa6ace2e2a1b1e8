"""What `porteira sources` shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from porteira.core.settings import Settings
from porteira.sources.declarations.dates import SAO_PAULO
from porteira.sources.declarations.source import ReleaseDate, Source
from porteira.sources.landing.releases import Release, SetAside, releases_in, set_aside_in
from porteira.sources.schedule import finished_runs, is_paused, is_turned_on, next_due
from porteira.warehouse.raw_store import RawStore
from porteira.warehouse.runs import Run, read_runs


@dataclass(frozen=True)
class SourceState:
    """`runs` holds every step, oldest first."""

    source: Source
    releases: Sequence[Release]
    runs: Sequence[Run]
    is_paused: bool
    is_turned_on: bool = True
    set_aside: Sequence[SetAside] = ()

    @property
    def last_run(self) -> Run | None:
        return next(reversed(finished_runs(self.runs, self.source)), None)

    @property
    def release_date(self) -> str | None:
        if not self.releases:
            return None
        return str(self.releases[-1].day) if self.is_dated(self.releases[-1]) else "date unknown"

    def is_dated(self, release: Release) -> bool:
        if release.dated_by is None:
            return self.source.release_date != ReleaseDate()
        return not release.is_undated

    @property
    def rows(self) -> int | None:
        in_use = self.releases if self.source.is_sliced else self.releases[-1:]
        return sum(each.total_rows for each in in_use) if in_use else None

    @property
    def _good_runs(self) -> list[Run]:
        return [run for run in finished_runs(self.runs, self.source) if run.status == "success"]

    def stale_since(self, now: datetime) -> datetime | None:
        """Return the first scheduled moment after the last good run, if that has passed."""
        due = next_due(self.source, self._good_runs[-1]) if self._good_runs else None
        return due if due and due <= now else None

    def staleness(self, now: datetime) -> str:
        due = self.stale_since(now)
        if not self.releases:
            state = "never loaded" if self.is_turned_on or self.is_paused else "never loaded, off"
        elif not self._good_runs:
            state = "not built"
        else:
            state = f"stale since {due:%Y-%m-%d %H:%M}" if due else "current"
        return f"{state}, paused" if self.is_paused else state


def source_states(settings: Settings, sources: Sequence[Source]) -> list[SourceState]:
    runs = read_runs(settings.home)
    return [
        SourceState(
            source,
            releases_in(manifest := RawStore(settings.home).manifest(source.name)),
            [run for run in runs if run.subject == source.name],
            is_paused(settings.home, source),
            is_turned_on(settings.home, source, runs),
            set_aside_in(manifest),
        )
        for source in sources
    ]


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone(SAO_PAULO):%Y-%m-%d %H:%M}"
