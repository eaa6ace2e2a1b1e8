"""The first two steps of a run. Each is a row in `audit.runs` and an OpenTelemetry span."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from porteira.core import files
from porteira.core.progress import log
from porteira.formats.members import DamagedFileError
from porteira.sources.declarations.parameters import Parameters, resolve_parameters
from porteira.sources.declarations.source import Source
from porteira.sources.fetching.fetcher import fetch_release, forget, last_fetched
from porteira.sources.landing.accepted import accept, candidates_home
from porteira.sources.landing.candidate import ReleaseFiles, land_candidate
from porteira.sources.landing.releases import Release
from porteira.sources.tracing import span
from porteira.warehouse.runs import Run, recorded_run


@dataclass(frozen=True)
class Job:
    """A source to run. With `from_path`, its files come from there and nothing is fetched."""

    source: Source
    from_path: Path | None = None
    params: Mapping[str, str] = field(default_factory=dict)
    # The most rows to take from each table, in a rehearsal.
    sample: int | None = None

    @property
    def parameters(self) -> Parameters:
        return resolve_parameters(self.source, self.params)

    @property
    def shown(self) -> dict[str, object]:
        given = {"from": self.from_path, "sample": self.sample, **self.params}
        return {name: value for name, value in given.items() if value is not None}


def source_lock(home: Path, source: Source) -> AbstractContextManager[None]:
    busy = f"Another command is working on {source.name}. Wait for it to end, then try again."
    return files.exclusively(home / "sources" / source.name / ".lock", busy)


def one_at_a_time(home: Path) -> AbstractContextManager[None]:
    """The gate reads every candidate, so none may change under it."""
    waiting = "Another run is landing or building. Waiting for it to end."
    return files.in_turn(candidates_home(home) / ".lock", lambda: log(waiting))


@contextmanager
def _step(home: Path, name: str, job: Job) -> Iterator[Run]:
    with span(name, [job.source.name]), recorded_run(home, name, job.source.name, job.shown) as run:
        yield run


def fetch(home: Path, job: Job, cache: Path | None = None) -> ReleaseFiles:
    """`cache` is the home that keeps the files, so that a rehearsal's download is not lost."""
    with _step(home, "fetch", job):
        fetched = fetch_release(cache or home, job.source, job.parameters)
        return ReleaseFiles(fetched.folder, True, fetched.listed, fetched.fetched_on)


def files_at_hand(home: Path, job: Job) -> ReleaseFiles:
    if job.from_path is not None:
        return ReleaseFiles(job.from_path)
    fetched = last_fetched(home, job.source)
    return ReleaseFiles(fetched.folder, True, fetched.listed, fetched.fetched_on)


def land(home: Path, job: Job, release_files: ReleaseFiles) -> Release | None:
    """The candidate, or None when the release is already accepted."""
    with _step(home, "land", job) as run:
        try:
            release = land_candidate(home, job.source, release_files, job.parameters, job.sample)
        except DamagedFileError as error:
            if release_files.is_fetched:
                forget(error.path)
            raise
        run.rows_in = run.rows_out = release.total_rows if release else 0
        return release


def fetch_only(home: Path, job: Job) -> Path:
    with source_lock(home, job.source):
        return fetch(home, job).path


def land_only(home: Path, job: Job) -> Release | None:
    with source_lock(home, job.source), one_at_a_time(home):
        return land(home, job, files_at_hand(home, job))


def accept_unchecked(home: Path, job: Job) -> None:
    """Land and accept with no gate. Only for invented files, which the next build tests anyway."""
    with _step(home, "run", job) as run:
        if release := land_only(home, job):
            accept(home, job.source)
            run.rows_in = run.rows_out = release.total_rows
