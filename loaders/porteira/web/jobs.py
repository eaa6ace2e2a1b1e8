"""Long work, such as a build or a source's run: one child process at a time."""

import json
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from porteira.core.errors import PorteiraError
from porteira.core.language import _, current_language
from porteira.core.privacy import safe_to_log
from porteira.core.scratch import ScratchFolder
from porteira.warehouse.runs import RUNNING

# It starts the lines in which the child reports to the server. All others are its log.
REPORT_MARK = "@porteira "
_LINES_KEPT = 200


@dataclass
class Job:
    """`title` is a message with a `{subject}`. `status` has the words of `audit.runs`."""

    key: str
    title: str
    subject: str
    way_back: str
    is_build: bool = False
    uploads: ScratchFolder | None = None
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    status: str = RUNNING
    log: deque[str] = field(default_factory=lambda: deque(maxlen=_LINES_KEPT))
    step: str | None = None
    share_done: float | None = None
    error: str | None = None

    @property
    def heading(self) -> str:
        return _(self.title).format(subject=self.subject)

    def read(self, line: str) -> None:
        if line.startswith(REPORT_MARK):
            for name, value in json.loads(line.removeprefix(REPORT_MARK)).items():
                setattr(self, name, self._shown(value) if isinstance(value, str) else value)
        elif line.strip():
            self.log.append(self._shown(line.rstrip()))

    def _shown(self, text: str) -> str:
        return safe_to_log(self.uploads.without_path(text) if self.uploads else text)


class Jobs:
    def __init__(self) -> None:
        self.by_key: dict[str, Job] = {}
        self._lock = threading.Lock()
        self._child: tuple[Job, subprocess.Popen[bytes], threading.Thread] | None = None
        self._is_stopping = False

    @property
    def running(self) -> Job | None:
        return self._child[0] if self._child and self._child[0].status == RUNNING else None

    def start(self, job: Job, work: Callable[[], object]) -> None:
        """Call `work`, a function or a `partial`, in a child. No argument of it meets a parser."""
        with self._lock:
            if other := self.running:
                busy = _("Another job is running ({job}). Try again when it has ended.")
                raise PorteiraError(busy.format(job=other.heading))
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "porteira.web.job_process", str(os.getpid())],
                env={**os.environ, "PYTHONUTF8": "1", "PORTEIRA_LANG": current_language()},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            follower = threading.Thread(target=self._follow, args=[job, process, work], daemon=True)
            self.by_key[job.key], self._is_stopping = job, False
            self._child = job, process, follower
            follower.start()

    def stop(self) -> None:
        """Kill the running job, if any. Every command can be killed and run again."""
        with self._lock:
            if self._child:
                _job, process, follower = self._child
                self._is_stopping = True
                process.kill()
                follower.join()

    def _follow(
        self, job: Job, process: "subprocess.Popen[bytes]", work: Callable[[], object]
    ) -> None:
        assert process.stdin and process.stdout
        try:
            with suppress(OSError), process:
                with process.stdin:
                    pickle.dump(work, process.stdin)
                for line in process.stdout:
                    job.read(line.decode(errors="replace"))
        finally:
            if job.uploads:
                job.uploads.remove()
            unfinished = "interrupted" if self._is_stopping else "failed"
            job.status = "success" if process.returncode == 0 else unfinished
