"""The process of one job: `python -m porteira.web.job_process SERVER`, with its work as input."""

import json
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from porteira.core.errors import explain
from porteira.core.processes import wait_for_end
from porteira.core.progress import Advance, log, show_progress_with
from porteira.web.jobs import REPORT_MARK


def _report(**facts: object) -> None:
    os.write(sys.stdout.fileno(), f"\n{REPORT_MARK}{json.dumps(facts)}\n".encode())


@contextmanager
def _reported_progress(task: str, total: int | None, unit: str) -> Iterator[Advance]:
    done, lock = 0, threading.Lock()

    def advance(amount: int) -> None:
        nonlocal done
        with lock:
            before, done = done, done + amount
            if total and done * 100 // total != before * 100 // total:
                _report(share_done=done / total)

    _report(step=task, share_done=None)
    yield advance
    _report(step=None, share_done=None)


def _end_with(server_id: int) -> None:
    wait_for_end(server_id)
    os._exit(1)


def main() -> None:
    threading.Thread(target=_end_with, args=[int(sys.argv[1])], daemon=True).start()
    show_progress_with(_reported_progress)
    try:
        pickle.load(sys.stdin.buffer)()
    except Exception as error:
        if (message := explain(error)) is None:
            log(traceback.format_exc())
        _report(error=message)
        sys.exit(1)


if __name__ == "__main__":
    main()
