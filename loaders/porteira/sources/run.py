"""`porteira run`: however many sources, dbt starts once, to test them and to build."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from porteira.builds.dbt import DbtError
from porteira.builds.dbt_child import one_dbt_start
from porteira.builds.ledger import load_ledger, refresh
from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.sources import steps
from porteira.sources.changes import Change, changes_in
from porteira.sources.declarations.source import Source
from porteira.sources.gate import GATE_TESTS, judge_candidates
from porteira.sources.landing.accepted import accept, restore, withdraw
from porteira.sources.landing.candidate import (
    CutShortError,
    ReleaseFiles,
    discard_candidate,
    waiting_candidate,
)
from porteira.sources.landing.releases import Release, releases_in
from porteira.sources.landing.wholeness import row_count_problems
from porteira.sources.steps import Job
from porteira.sources.tracing import span
from porteira.warehouse.raw_store import RawStore
from porteira.warehouse.reader import open_warehouse
from porteira.warehouse.runs import RUNNING, Run, recorded_run
from porteira.warehouse.send import require_destination, send_landed


@dataclass
class Outcome:
    """`run` is the job's row in `audit.runs`. `release` is None when nothing new was landed."""

    job: Job
    run: Run
    files: ReleaseFiles | None = None
    release: Release | None = None
    changes: Sequence[Change] = ()

    @property
    def has_failed(self) -> bool:
        return self.run.error is not None

    def fail(self, reason: object, status: str = "failed") -> None:
        self.run.status, self.run.error = status, str(reason)


def raise_failures(runs: Sequence[Run]) -> None:
    if failed := [run for run in runs if run.error is not None]:
        raise PorteiraError("\n".join(f"{run.subject}: {run.error}" for run in failed))


def attempt_sources(
    settings: Settings, jobs: Sequence[Job], *, fetch: bool = True, cache: Path | None = None
) -> list[Outcome]:
    """Without `fetch`, go on from what `porteira fetch` or `porteira land` left.

    `cache` is the home that keeps fetched files, if it is not this one.
    """
    require_destination(settings)
    home, cache = settings.home, cache or settings.home
    with ExitStack() as stack:
        stack.enter_context(span("run", [job.source.name for job in jobs]))
        outcomes = [
            Outcome(job, stack.enter_context(recorded_run(home, "run", job.source.name, job.shown)))
            for job in jobs
        ]
        for each in outcomes:
            with _failing([each]):
                stack.enter_context(steps.source_lock(cache, each.job.source))
                if fetch and each.job.from_path is None:
                    each.files = steps.fetch(home, each.job, cache)
        stack.enter_context(steps.one_at_a_time(home))
        with one_dbt_start():
            for each in _going(outcomes):
                with _failing([each]):
                    _land(home, cache, each)
            _judge(settings, [each for each in _going(outcomes) if each.release])
            _build(settings, _going(outcomes))
        _find_changes(settings, _going(outcomes))
    return outcomes


def withdraw_release(
    settings: Settings, source: Source, day: date, *, is_restored: bool = False
) -> None:
    """Take a release back, or restore it, and build the source's tables again."""
    require_destination(settings)
    home, step = settings.home, "restore" if is_restored else "withdraw"
    with (
        steps.source_lock(home, source),
        steps.one_at_a_time(home),
        recorded_run(home, step, source.name, {"release": day}) as run,
    ):
        (restore if is_restored else withdraw)(home, source, day)
        log(f"{source.name}: the release of {day} is {'restored' if is_restored else 'withdrawn'}.")
        outcome = Outcome(Job(source), run)
        _build(settings, [outcome])
        raise_failures([run])


def _find_changes(settings: Settings, outcomes: Sequence[Outcome]) -> None:
    if lists := [
        (each, each.release) for each in outcomes if each.release and each.job.source.list
    ]:
        with _failing(outcomes), open_warehouse(settings) as warehouse:
            for each, release in lists:
                each.changes = changes_in(warehouse, each.job.source.name, release.day)


def _going(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [each for each in outcomes if each.run.status == RUNNING]


@contextmanager
def _failing(outcomes: Sequence[Outcome]) -> Iterator[None]:
    """An expected failure ends these jobs, and no others."""
    try:
        yield
    except (PorteiraError, OSError) as error:
        for each in _going(outcomes):
            each.fail(error, "quality_fail" if isinstance(error, CutShortError) else "failed")


def _land(home: Path, cache: Path, outcome: Outcome) -> None:
    job = outcome.job
    is_resumed = outcome.files is None and job.from_path is None
    outcome.release = (waiting_candidate(home, job.source) if is_resumed else None) or steps.land(
        home, job, outcome.files or steps.files_at_hand(cache, job)
    )
    outcome.run.rows_in = outcome.release.total_rows if outcome.release else 0
    outcome.run.rows_out = 0
    if outcome.release and (
        problems := row_count_problems(
            job.source,
            outcome.release,
            releases_in(RawStore(home).manifest(job.source.name)),
            allow_shrink=job.parameters.allow_shrink,
        )
    ):
        _reject(home, outcome, problems)


def _reject(home: Path, outcome: Outcome, problems: Sequence[object]) -> None:
    assert outcome.release is not None
    reasons = "; ".join(map(str, problems))
    outcome.fail(
        f"The release of {outcome.release.day} failed its checks, and changed nothing: {reasons}",
        "quality_fail",
    )
    discard_candidate(home, outcome.job.source)


def _judge(settings: Settings, outcomes: Sequence[Outcome]) -> None:
    if not outcomes:
        return
    sources = [each.job.source for each in outcomes]
    with _failing(outcomes), span("test", [source.name for source in sources]):
        failures = judge_candidates(settings, sources)
    for each in _going(outcomes):
        with _failing([each]):
            if problems := failures[each.job.source.name]:
                _reject(settings.home, each, problems)
            else:
                accept(settings.home, each.job.source)
                each.run.rows_out = each.run.rows_in


def _build(settings: Settings, outcomes: Sequence[Outcome]) -> None:
    for each in outcomes:
        with _failing([each]):
            send_landed(settings, [each.job.source.name])
    if not (outcomes := _going(outcomes)):
        return
    names = [each.job.source.name for each in outcomes]
    models = dict.fromkeys(model for each in outcomes for model in each.job.source.models)
    # A bare name would also select a folder of that name.
    selectors = [f"+file:{model}.sql" for model in models]
    doing = f"Building the tables of {', '.join(names)}"
    with _failing(outcomes), span("build", names):
        try:
            for warning in refresh(load_ledger(settings), selectors, [GATE_TESTS], doing):
                log(f"Warning: {warning}")
        except DbtError as error:
            if not error.failures:
                raise
            ledger = load_ledger(settings)
            hurt = [e for e in outcomes if any(map(ledger.problem, e.job.source.models))]
            for each in hurt or outcomes:
                each.fail(error)
