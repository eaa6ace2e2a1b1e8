"""Timing a command as users call it, and stating the result against its aim."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from porteira.warehouse.sql_text import literal

# A process starts with its parent's peak memory as its own, so a small one stands in between.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - started, used.ru_maxrss, used.ru_utime + used.ru_stime)
sys.exit(status)
"""


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_gb: float
    cpu_seconds: float = 0


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        line = f"{self.name:<60}{self.value:>10,.2f} {self.unit:<6}"
        if self.at_most is not None:
            return f"{line}aim <= {self.at_most:g}: {_verdict(self.value <= self.at_most)}"
        if self.at_least is not None:
            return f"{line}aim >= {self.at_least:g}: {_verdict(self.value >= self.at_least)}"
        return line.rstrip()


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def measure(command: Sequence[str | Path], environment: Mapping[str, str] | None = None) -> Usage:
    """Wall and CPU time, and the peak memory of the command's largest process."""
    process = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command],
        env={**os.environ, **(environment or {})},
        capture_output=True,
        text=True,
    )
    if process.returncode != 0:
        raise SystemExit(f"{command} failed:\n{process.stderr[-4000:]}")
    seconds, peak, cpu_seconds = map(float, process.stdout.split())
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Usage(seconds, peak * bytes_per_unit / 1e9, cpu_seconds)


def porteira(home: Path, *arguments: str | Path, **variables: str) -> Usage:
    command: list[str | Path] = [sys.executable, "-m", "porteira", *arguments]
    return measure(command, {"PORTEIRA_HOME": str(home), "PORTEIRA_TARGET": "duckdb", **variables})


def gigabytes(folder: Path) -> float:
    """What the folder's files hold now. A command may be adding and removing them."""
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                size += Path(parent, name).stat().st_size
    return size / 1e9


def bare_scan(pattern: Path, layout: str = "array") -> Usage:
    """DuckDB counts the records, in a process of its own as Porteira's commands are."""
    query = f"select count(*) from read_json_objects({literal(pattern)}, format = '{layout}')"
    script = "import duckdb, sys; duckdb.execute(sys.argv[1]).fetchall()"
    return measure([sys.executable, "-c", script, query])
