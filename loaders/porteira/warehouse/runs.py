"""The history of fetches, landings and exports: one JSON file per run, read as `audit.runs`."""

import getpass
import json
import os
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.privacy import safe_to_log
from porteira.core.progress import log
from porteira.core.state_files import StateFormat

_FORMAT = StateFormat(1, "Move it away: it is the record of one run.")
RUN_COLUMNS = {
    "run_id": "varchar",
    "step": "varchar",
    "subject": "varchar",
    "parameters": "varchar",
    "started_at": "timestamptz",
    "finished_at": "timestamptz",
    "rows_in": "bigint",
    "rows_out": "bigint",
    "status": "varchar",
    "error": "varchar",
    "run_by": "varchar",
}
RUNNING = "running"
_QUOTE_IN_QUOTES = "'\"'\"'"


@dataclass
class Run:
    """A row of `audit.runs`. The step fills in its counts, and may set a `status` of its own."""

    run_id: str
    step: str
    subject: str
    parameters: str
    started_at: str
    finished_at: str | None = None
    rows_in: int | None = None
    rows_out: int | None = None
    status: str = RUNNING
    error: str | None = None
    run_by: str | None = None


def is_read_only(home: Path) -> bool:
    return home.exists() and not os.access(home, os.W_OK)


def runs_folder(home: Path) -> Path:
    return home / "audit" / "runs"


def read_runs(home: Path) -> list[Run]:
    """Return every run, oldest first."""
    return [_read(path) for path in sorted(runs_folder(home).glob("*.json"))]


@contextmanager
def recorded_run(
    home: Path,
    step: str,
    subject: str,
    parameters: Mapping[str, object],
    *,
    private: Sequence[str] = (),
) -> Iterator[Run]:
    """Record the block as a run. `private` names folders that may be shown, but not stored."""
    folder = runs_folder(home)
    now = datetime.now(UTC)
    public = {
        name: _without_paths(str(value), private) if isinstance(value, str | Path) else value
        for name, value in parameters.items()
    }
    shown = json.dumps(public, default=str, ensure_ascii=False, sort_keys=True)
    run_id = f"{now:%Y%m%dT%H%M%S%f}-{secrets.token_hex(3)}"
    run = Run(run_id, step, subject, safe_to_log(shown), now.isoformat(), run_by=_user())
    if step == "export" and is_read_only(home):
        log(f"{home} is read-only, so this export is not recorded in audit.runs.")
        yield run
        return
    close_killed_runs(folder)
    lock_file = folder / f"{run_id}.lock"
    with files.exclusively(lock_file, f"Run {run_id} is already under way."):
        _write(folder, run)
        try:
            yield run
        except BaseException as error:
            run.error = _without_paths(str(error), private) or type(error).__name__
            # A full disk must not hide the error that it caused.
            with suppress(OSError):
                _finish(folder, run, "failed" if isinstance(error, Exception) else "interrupted")
            raise
        _finish(folder, run, "success")


def _user() -> str | None:
    """Return `PORTEIRA_USER`, else the login name. A container's account may have none."""
    with suppress(KeyError, OSError):
        return safe_to_log(os.environ.get("PORTEIRA_USER", "").strip() or getpass.getuser())
    return None


def _without_paths(text: str, folders: Sequence[str]) -> str:
    """Hide these folders in a text, with the rest of each path, quoted or not."""
    for folder in sorted({each.rstrip("/") for each in folders} - {""}, key=len, reverse=True):
        quoted = re.escape(folder.replace("'", _QUOTE_IN_QUOTES))
        in_quotes = rf"'{quoted}(?:/(?:{_QUOTE_IN_QUOTES}|[^'])*)?'"
        bare = rf"(?<!\w){re.escape(folder)}(?:/\S*|(?!\w))"
        text = re.sub(f"{in_quotes}|{bare}", "[path]", text)
    return text


def _finish(folder: Path, run: Run, status: str) -> None:
    if run.status == RUNNING:
        run.status = status
    run.error = run.error and safe_to_log(run.error)
    run.finished_at = datetime.now(UTC).isoformat()
    _write(folder, run)
    (folder / f"{run.run_id}.lock").unlink(missing_ok=True)


def close_killed_runs(folder: Path) -> None:
    """Mark as interrupted the runs that never finished and no longer hold their lock."""
    for lock_file in folder.glob("*.lock"):
        if not (file := lock_file.with_suffix(".json")).exists():
            continue
        with suppress(PorteiraError), files.exclusively(lock_file, "still running"):
            if (run := _read(file)).status == RUNNING:
                run.status = "interrupted"
                _write(folder, run)
            lock_file.unlink(missing_ok=True)


def _write(folder: Path, run: Run) -> None:
    _FORMAT.write(folder / f"{run.run_id}.json", asdict(run))


def _read(path: Path) -> Run:
    with _FORMAT.reading(path.read_bytes(), path) as stored:
        stored.setdefault("run_by", None)
        return Run(**{column: stored[column] for column in RUN_COLUMNS})
