"""Runs dbt, always as a child process: in this one it would keep the warehouse locked."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import Settings, Target

_FAILED = ("error", "fail", "runtime error")
_WARNING = re.compile(r"Got (\d+) results?, configured to warn if .*")
# dbt keeps nearly every object that it makes, so looking for garbage is a tenth of its time.
_START_DBT = (
    "import atexit, gc; gc.set_threshold(500_000); atexit.register(gc.freeze); "
    "from dbt.cli.main import cli; cli(prog_name='dbt')"
)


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


def artifacts_folder(settings: Settings) -> Path:
    """Where dbt writes its manifest, compiled SQL and results."""
    return settings.home / "dbt" / settings.target


def dbt_command(arguments: Sequence[str]) -> list[str]:
    return [sys.executable, "-c", _START_DBT, *arguments]


def dbt_environment(settings: Settings) -> dict[str, str]:
    return {
        **os.environ,
        "PORTEIRA_HOME": str(settings.home),
        "PORTEIRA_TARGET": settings.target,
        "PORTEIRA_MEMORY_LIMIT": settings.memory_limit,
        "DBT_PROJECT_DIR": str(settings.project),
        "DBT_PROFILES_DIR": str(settings.project / "profiles"),
        "DBT_TARGET_PATH": str(artifacts_folder(settings)),
        "DBT_LOG_PATH": str(settings.home / "dbt" / "logs"),
        "DO_NOT_TRACK": "1",
    }


def run_dbt(settings: Settings, *arguments: str) -> str:
    """Run dbt and return what it printed. A failure names each model or test that failed."""
    if settings.target is Target.DUCKDB:
        from porteira.warehouse.duck import require_unlocked

        require_unlocked(settings)
    else:
        from porteira.warehouse.bigquery import require_access

        require_access()
    _results_file(settings).unlink(missing_ok=True)
    process = subprocess.run(
        dbt_command(["--no-use-colors", *arguments]),
        env=dbt_environment(settings),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if process.returncode != 0:
        failures = _findings(settings, _FAILED)
        causes = "\n".join(map(str, failures)) or process.stdout.strip()[-2000:]
        log_file = settings.home / "dbt" / "logs" / "dbt.log"
        message = f"dbt {arguments[0]} failed.\n{causes}\nIts log is {log_file}"
        raise DbtError(message, failures, _findings(settings, ("warn",)))
    return process.stdout


def build(
    settings: Settings, *selectors: str, exclude: Sequence[str] = (), doing: str | None = None
) -> list[Finding]:
    """Build and test what the selectors name, and return dbt's warnings."""
    log(doing or f"Building {' '.join(selectors)}")
    selection = ["--select", *selectors, *(["--exclude", *exclude] if exclude else [])]
    # Unit tests check the code, not the data, and the project's own tests run them.
    run_dbt(settings, "build", "--exclude-resource-type", "unit_test", *selection)
    return _findings(settings, ("warn",))


def _results_file(settings: Settings) -> Path:
    return artifacts_folder(settings) / "run_results.json"


def _findings(settings: Settings, statuses: Sequence[str]) -> list[Finding]:
    if not (file := _results_file(settings)).exists():
        return []
    found = [
        each for each in json.loads(file.read_bytes())["results"] if each["status"] in statuses
    ]
    if not found:
        return []
    nodes = json.loads(file.with_name("manifest.json").read_bytes())["nodes"]
    findings = []
    for result in found:
        meta = nodes.get(result["unique_id"], {}).get("config", {}).get("meta", {})
        message = _in_plain_words((result["message"] or "").strip(), meta.get("meaning"))
        findings.append(Finding(result["unique_id"], message))
    return findings


def _in_plain_words(message: str, meaning: str | None) -> str:
    """A warning of dbt only counts rows. The test's `meta` may say what they mean."""
    if (counted := _WARNING.fullmatch(message)) is None:
        return message
    return meaning or f"this test found {int(counted[1]):,} row(s), and should find none"
