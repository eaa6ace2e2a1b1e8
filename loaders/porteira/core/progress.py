"""Tells the user how long work is going, on standard error."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from porteira.core.privacy import safe_to_log

Advance = Callable[[int], None]
Display = Callable[[str, int | None, str], AbstractContextManager[Advance]]
_SECONDS_BETWEEN_LINES = 30
_display: Display | None = None


def show_progress_with(display: Display) -> None:
    """Send this process's progress elsewhere than to standard error."""
    global _display
    _display = display


def log(message: str) -> None:
    print(safe_to_log(message), file=sys.stderr, flush=True)


@contextmanager
def progress(task: str, total: int | None, unit: str) -> Iterator[Advance]:
    """Show a bar on a terminal, and elsewhere a line now and then. Any thread may advance it."""
    show = _display or (_bar if sys.stderr.isatty() else _lines)
    with show(safe_to_log(task), total, unit) as advance:
        yield advance


def _rate(per_second: float, unit: str) -> str:
    if unit == "bytes":
        return f"{per_second / 1e6:,.1f} MB/s"
    return f"{per_second:,.1f} {unit}/s"


@contextmanager
def _bar(task: str, total: int | None, unit: str) -> Iterator[Advance]:
    from rich import progress as bars
    from rich.console import Console
    from rich.text import Text

    class RateColumn(bars.ProgressColumn):
        def render(self, task: bars.Task) -> Text:
            return Text(_rate(task.speed or 0, unit))

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        RateColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
    ) as bar:
        task_id = bar.add_task(task, total=total)
        yield lambda amount: bar.advance(task_id, amount)


@contextmanager
def _lines(task: str, total: int | None, unit: str) -> Iterator[Advance]:
    started = last_line = time.monotonic()
    done = 0
    lock = threading.Lock()

    def advance(amount: int) -> None:
        nonlocal done, last_line
        with lock:
            done += amount
            now = time.monotonic()
            if now - last_line >= _SECONDS_BETWEEN_LINES:
                last_line = now
                share = f"{done / total:.0%}" if total else f"{done:,} {unit}"
                log(f"{task}: {share}, {_rate(done / (now - started), unit)}")

    yield advance
