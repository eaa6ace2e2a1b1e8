"""Starts the child process of `dbt_process`, and sends it dbt commands."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

from porteira.builds.dbt_process import END_OF_COMMAND


@dataclass(frozen=True)
class Outcome:
    has_succeeded: bool
    output: str


_shared: ContextVar["subprocess.Popen[str] | None"] = ContextVar("shared_dbt", default=None)


@contextmanager
def one_dbt_start() -> Iterator[None]:
    """Start dbt now, and run every dbt command of the block in that one process."""
    with _child() as child:
        token = _shared.set(child)
        try:
            yield
        finally:
            _shared.reset(token)


def send_command(arguments: Sequence[str], environment: Mapping[str, str]) -> Outcome:
    if (shared := _shared.get()) and shared.poll() is None:
        return _send(shared, arguments, environment)
    with _child() as child:
        return _send(child, arguments, environment)


@contextmanager
def _child() -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "porteira.builds.dbt_process", str(os.getpid())],
        env=os.environ | {"PYTHONUTF8": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as child:
        try:
            yield child
            child.communicate()
        except BaseException:
            child.kill()
            raise


def _send(
    child: "subprocess.Popen[str]", arguments: Sequence[str], environment: Mapping[str, str]
) -> Outcome:
    assert child.stdin and child.stdout
    with suppress(OSError):  # It has died, and its output says why.
        print(json.dumps([arguments, environment]), file=child.stdin, flush=True)
    lines: list[str] = []
    for line in child.stdout:
        if line.startswith(END_OF_COMMAND):
            return Outcome(json.loads(line.removeprefix(END_OF_COMMAND)), "".join(lines))
        lines.append(line)
    lines.append(f"dbt ended early, with the code {child.wait()}.")
    return Outcome(False, "".join(lines))
