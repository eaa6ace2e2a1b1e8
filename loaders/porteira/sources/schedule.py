"""Which sources are due, and `porteira run --due`."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import sleep

from cronsim import CronSim

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.privacy import safe_to_log
from porteira.core.progress import log
from porteira.core.settings import Settings, seconds_setting
from porteira.sources.declarations.dates import SAO_PAULO
from porteira.sources.declarations.source import Source
from porteira.sources.run import Outcome, attempt_sources
from porteira.sources.steps import Job
from porteira.warehouse.runs import Run, read_runs, recorded_run

WEBHOOK = "PORTEIRA_WEBHOOK_URL"
_FINISHED = ("success", "failed", "quality_fail")
# A monthly source that failed must not wait a month.
_LONGEST_WAIT_AFTER_FAILURE = timedelta(days=1)
_EXPORT_STEP = "due_export"
_WATCH_STEP = "due_watch"
_WAIT_AFTER_FAILED_STEP = timedelta(hours=1)

# Looks at the watchlist, and gives each message to a function that says whether it was posted.
Watch = Callable[[Callable[[str], bool]], object]


def _pause_file(home: Path, source: Source) -> Path:
    return home / "sources" / source.name / "paused"


def _turned_on_file(home: Path, source: Source) -> Path:
    return home / "sources" / source.name / "on"


def is_turned_on(home: Path, source: Source, runs: Sequence[Run]) -> bool:
    """Whether the user wants the source: has run it, or resumed it."""
    return bool(finished_runs(runs, source)) or _turned_on_file(home, source).exists()


def is_paused(home: Path, source: Source) -> bool:
    return source.paused or _pause_file(home, source).exists()


def set_paused(home: Path, source: Source, paused: bool) -> None:
    if paused:
        files.write_text(_pause_file(home, source), "")
    elif source.paused:
        raise PorteiraError(f"{source.name} is paused in its declaration. Remove `paused` there.")
    else:
        _pause_file(home, source).unlink(missing_ok=True)
        files.write_text(_turned_on_file(home, source), "")


def finished_runs(runs: Sequence[Run], source: Source) -> list[Run]:
    own = (run for run in runs if (run.step, run.subject) == ("run", source.name))
    return [run for run in own if run.status in _FINISHED]


def next_due(source: Source, last: Run) -> datetime | None:
    """The schedule's first moment after a run."""
    if source.schedule is None:
        return None
    started = datetime.fromisoformat(last.started_at).astimezone(SAO_PAULO)
    scheduled = next(CronSim(source.schedule, started), None)
    if scheduled and last.status != "success":
        return min(scheduled, started + _LONGEST_WAIT_AFTER_FAILURE)
    return scheduled


def due_sources(
    home: Path, sources: Sequence[Source], now: datetime, *, are_named: bool = False
) -> list[Source]:
    """A moment that passed while the machine was off still counts, once.

    A source that never ran is due only if the user named it or turned it on.
    """
    runs = read_runs(home)

    def is_due(source: Source) -> bool:
        if not (own := finished_runs(runs, source)):
            return are_named or is_turned_on(home, source, runs)
        moment = next_due(source, own[-1])
        return moment is not None and moment <= now

    return [s for s in sources if s.schedule and not is_paused(home, s) and is_due(s)]


def is_export_due(runs: Sequence[Run], now: datetime) -> bool:
    """Whether a source has run since the last scheduled export began, or that one failed."""
    changes = [
        datetime.fromisoformat(run.finished_at)
        for run in runs
        if run.step in ("run", "withdraw", "restore")
        and run.status == "success"
        and run.finished_at
    ]
    last = next((run for run in reversed(runs) if run.step == _EXPORT_STEP), None)
    if last is None:
        return bool(changes)
    started = datetime.fromisoformat(last.started_at)
    is_retried = last.status != "success" and started + _WAIT_AFTER_FAILED_STEP <= now
    return is_retried or any(change > started for change in changes)


def run_due(
    settings: Settings,
    sources: Sequence[Source],
    *,
    are_named: bool = False,
    watch: Watch | None = None,
    export: Callable[[], object] | None = None,
) -> tuple[list[Outcome], list[Run]]:
    """Run the due sources, `watch` and `export`. Return the outcomes and every run that failed.

    A source that fails is tried once more after a wait. Failures are then reported.
    """
    wait = seconds_setting("PORTEIRA_RETRY_SECONDS", 300)
    busy = "An earlier `porteira run --due` is still going."
    with ExitStack() as stack:
        try:
            stack.enter_context(files.exclusively(settings.home / "sources" / ".due.lock", busy))
        except PorteiraError:
            log(busy)
            return [], []
        due = due_sources(settings.home, sources, datetime.now(UTC), are_named=are_named)
        jobs = list(map(Job, due))
        outcomes = (
            {each.run.subject: each for each in attempt_sources(settings, jobs)} if jobs else {}
        )
        if failed := [each.job for each in outcomes.values() if each.has_failed]:
            log(f"Trying {', '.join(job.source.name for job in failed)} again in {wait:g} s.")
            sleep(wait)
            outcomes |= {each.run.subject: each for each in attempt_sources(settings, failed)}
        failures = [each.run for each in outcomes.values() if each.has_failed]
        if watch and (outcomes or not _has_just_failed_to_watch(settings.home)):
            failures += _watch(settings.home, watch)
        if export and is_export_due(read_runs(settings.home), datetime.now(UTC)):
            with recorded_run(settings.home, _EXPORT_STEP, "neo4j", {}) as run:
                try:
                    export()
                except (PorteiraError, OSError) as error:
                    run.status, run.error = "failed", str(error)
                    failures.append(run)
        if failures:
            _post("\n".join(f"porteira: {r.subject}: {r.status}: {r.error}" for r in failures))
        return list(outcomes.values()), failures


def _watch(home: Path, watch: Watch) -> list[Run]:
    """Return the run if it failed. A look that succeeds records itself."""
    try:
        watch(_post)
    except (PorteiraError, OSError) as error:
        with recorded_run(home, _WATCH_STEP, "watchlist", {}) as run:
            run.status, run.error = "failed", str(error)
        return [run]
    return []


def _has_just_failed_to_watch(home: Path) -> bool:
    since = datetime.now(UTC) - _WAIT_AFTER_FAILED_STEP
    failures = (run for run in read_runs(home) if run.step == _WATCH_STEP)
    return any(datetime.fromisoformat(run.started_at) > since for run in failures)


def _post(text: str) -> bool:
    """Post a message to the webhook, masked, and return whether it arrived."""
    from porteira.remote.http import HttpClient, Patience

    if not (url := os.environ.get(WEBHOOK)):
        return False
    try:
        with HttpClient(Patience(attempts=3, timeout=20)) as client:
            client.read("POST", url, json={"text": safe_to_log(text)}, accept=(200, 201, 202, 204))
    except PorteiraError as error:
        log(f"Warning: a message could not be posted to {WEBHOOK}: {error}")
        return False
    return True
