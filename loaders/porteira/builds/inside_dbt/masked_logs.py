"""Masks CPFs in dbt's log and `run_results.json`, where a database's error may quote a cell."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from dbt.artifacts.schemas.run import RunResultsArtifact
from dbt.flags import get_flags
from dbt_common.events.event_manager_client import get_event_manager
from dbt_common.utils.encoding import JSONEncoder

from porteira.core import files
from porteira.core.privacy import masked

# What these print on the terminal is the answer that the user asked for.
_ANSWERING = ("compile", "list", "ls", "run-operation", "show")


def mask_dbt_output() -> None:
    flags = get_flags()
    for logger in get_event_manager().loggers:
        if logger.name == "file_log" or flags.WHICH not in _ANSWERING:
            logger.scrubber = partial(_scrub, logger.scrubber)
    # dbt has logged its command line already.
    log_file = Path(flags.LOG_PATH, "dbt.log")
    if masked(sys.argv) != sys.argv and log_file.exists():
        lines = log_file.read_text(encoding="utf-8", errors="replace").splitlines()
        log_file.write_text("".join(f"{_scrub(str, line)}\n" for line in lines), encoding="utf-8")
    RunResultsArtifact.write = _write_results  # type: ignore[method-assign, assignment]


def _scrub(dbts_own: Callable[[str], str], line: str) -> str:
    line = dbts_own(line)
    if not line.startswith('{"data"'):
        return _masked_text(line)
    # In a JSON line, masking the digits of a number would break the syntax.
    try:
        return json.dumps(masked(json.loads(line)))
    except ValueError:
        return masked(line)


def _masked_text(text: str) -> str:
    """Mask line by line, which is quicker: few lines of SQL have a long number."""
    return "\n".join(map(masked, text.split("\n")))


def _write_results(artifact: RunResultsArtifact, path: str) -> None:
    written: dict[str, Any] = artifact.to_dict(omit_none=False)
    written["args"] = masked(written["args"])
    for result in written["results"]:
        texts = (name for name in ("message", "compiled_code") if result[name])
        result.update({name: _masked_text(result[name]) for name in texts})
    files.write_text(Path(path), json.dumps(written, cls=JSONEncoder))
