"""Runs dbt, always as a child process: in this one it would keep the warehouse locked."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from porteira.builds.dbt_child import Outcome, send_command
from porteira.builds.dbt_process import RESULTS
from porteira.builds.manifest import read_manifest
from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import Settings, Target
from porteira.warehouse.runs import is_read_only
from porteira.warehouse.turns import take_turn_to_build

_FAILED = ("error", "fail", "runtime error")
_WARNING = re.compile(r"Got (\d+) results?, configured to warn if .*")


@dataclass(frozen=True)
class Finding:
    """A model or test that failed or warned."""

    unique_id: str
    message: str

    def __str__(self) -> str:
        return f"{self.unique_id.split('.')[2]}: {self.message}"


class DbtError(PorteiraError):
    def __init__(
        self, message: str, failures: Sequence[Finding], warnings: Sequence[Finding] = ()
    ) -> None:
        super().__init__(message)
        self.failures = failures
        self.warnings = warnings


def artifacts_folder(settings: Settings, artifacts_of: Settings | None = None) -> Path:
    """Where dbt writes its manifest, compiled SQL and results."""
    return (artifacts_of or settings).home / "dbt" / settings.target


def dbt_environment(settings: Settings, artifacts_of: Settings | None = None) -> dict[str, str]:
    """`artifacts_of` is another home, whose parse of the project and whose log the run shares."""
    artifacts = artifacts_folder(settings, artifacts_of)
    return {
        **os.environ,
        "PORTEIRA_HOME": str(settings.home),
        "PORTEIRA_TARGET": settings.target,
        "PORTEIRA_MEMORY_LIMIT": settings.memory_limit,
        "DBT_PROJECT_DIR": str(settings.project),
        "DBT_PROFILES_DIR": str(settings.project / "profiles"),
        "DBT_TARGET_PATH": str(artifacts),
        "DBT_LOG_PATH": str(artifacts.with_name("logs")),
        "DO_NOT_TRACK": "1",
    }


def start_dbt(
    settings: Settings,
    arguments: Sequence[str],
    artifacts_of: Settings | None = None,
    **variables: str,
) -> Outcome:
    """Run dbt in a child process, which ends if this one does."""
    environment = dbt_environment(settings, artifacts_of) | {"DBT_USE_COLORS": "false"}
    return send_command(arguments, environment | variables)


def run_dbt(
    settings: Settings, *arguments: str, artifacts_of: Settings | None = None, **variables: str
) -> str:
    """Run dbt and return what it printed. A failure names each model or test that failed."""
    require_writable(settings.home)
    artifacts = artifacts_folder(settings, artifacts_of)
    with take_turn_to_build(settings.home):
        _require_warehouse(settings)
        (artifacts / RESULTS).unlink(missing_ok=True)
        outcome = start_dbt(settings, arguments, artifacts_of, **variables)
    if not outcome.has_succeeded:
        failures = _findings(artifacts, _FAILED)
        causes = "\n".join(map(str, failures)) or outcome.output.strip()[-2000:]
        log_file = artifacts.with_name("logs") / "dbt.log"
        message = f"dbt {arguments[0]} failed.\n{causes}\nIts log is {log_file}"
        raise DbtError(message, failures, _findings(artifacts, ("warn",)))
    return outcome.output


def _require_warehouse(settings: Settings) -> None:
    if settings.target is Target.DUCKDB:
        from porteira.warehouse.duck import require_unlocked

        require_unlocked(settings)
    else:
        from porteira.warehouse.bigquery import require_access

        require_access()


def build(
    settings: Settings,
    *selectors: str,
    exclude: Sequence[str] = (),
    doing: str | None = None,
    artifacts_of: Settings | None = None,
    variables: Mapping[str, str] | None = None,
) -> list[Finding]:
    """Build and test what has changed of what the selectors name, and return dbt's warnings."""
    log(doing or f"Building {' '.join(selectors)}")
    selection = ["--select", *selectors, *(["--exclude", *exclude] if exclude else [])]
    # Unit tests check the code, not the data, and the project's own tests run them.
    arguments = ["build", "--exclude-resource-type", "unit_test", "--no-write-json", *selection]
    # Logging every statement takes a tenth of a small build, and only an error's output is read.
    file_level = os.environ.get("DBT_LOG_LEVEL_FILE", "info")
    logging = {"DBT_LOG_LEVEL": "warn", "DBT_LOG_LEVEL_FILE": file_level}
    run_dbt(settings, *arguments, artifacts_of=artifacts_of, **logging, **(variables or {}))
    return _findings(artifacts_folder(settings, artifacts_of), ("warn",))


def require_writable(home: Path) -> None:
    if is_read_only(home):
        raise PorteiraError(
            f"Nothing can be built in {home}, which is read-only. "
            "Copy it, and point PORTEIRA_HOME at the copy."
        )


def read_results(artifacts: Path) -> list[dict[str, Any]]:
    """Return the result of each node in dbt's last run."""
    file = artifacts / RESULTS
    return list(json.loads(file.read_bytes())["results"]) if file.exists() else []


def _findings(artifacts: Path, statuses: Sequence[str]) -> list[Finding]:
    found = [each for each in read_results(artifacts) if each["status"] in statuses]
    manifest = read_manifest(artifacts) if found else {}
    findings = []
    for result in found:
        node = manifest.get(result["unique_id"])
        meaning = node.meta.get("meaning") if node else None
        message = _in_plain_words((result["message"] or "").strip(), meaning)
        findings.append(Finding(result["unique_id"], message))
    return findings


def _in_plain_words(message: str, meaning: str | None) -> str:
    """A warning of dbt only counts rows. The test's `meta` may say what they mean."""
    if (counted := _WARNING.fullmatch(message)) is None:
        return message
    return meaning or f"this test found {int(counted[1]):,} row(s), and should find none"
