"""The threads of a download. Those that ask the API never wait for the store."""

import queue
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from porteira.permits.api.pace import StoppedError

T = TypeVar("T")

_POLL_SECONDS = 0.2


class Crew:
    """A group of threads. The first error in any stops them all, and `wait` raises it."""

    def __init__(self, stopped: threading.Event) -> None:
        self.stopped = stopped
        self._errors: list[BaseException] = []

    def start(self, work: Callable[[], None]) -> threading.Thread:
        def guarded() -> None:
            try:
                work()
            except StoppedError:
                pass
            except BaseException as error:
                self._errors.append(error)
                self.stopped.set()

        # A daemon, so that Ctrl-C does not wait for a request that has stalled.
        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def wait(self, threads: Iterable[threading.Thread]) -> None:
        for thread in threads:
            while thread.is_alive() and not self.stopped.is_set():
                thread.join(_POLL_SECONDS)
        if self._errors:
            raise self._errors[0]


class WorkQueue(Generic[T]):
    """A bounded queue, and the threads that work it off."""

    def __init__(self, crew: Crew, work: Callable[[T], None], threads: int, room: int) -> None:
        self._crew, self._work = crew, work
        self._queue: queue.Queue[T | None] = queue.Queue(room)
        self._threads = [crew.start(self._work_off) for _ in range(threads)]

    def put(self, item: T | None) -> None:
        while not self._crew.stopped.is_set():
            with suppress(queue.Full):
                return self._queue.put(item, timeout=_POLL_SECONDS)
        raise StoppedError

    def finish(self) -> None:
        with suppress(StoppedError):
            for _ in self._threads:
                self.put(None)
        self._crew.wait(self._threads)

    def salvage(self, seconds: float) -> None:
        """After a stop, give what is queued a little time to get done."""
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _work_off(self) -> None:
        while True:
            try:
                item = self._queue.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if self._crew.stopped.is_set():
                    return
                continue
            if item is None:
                return
            self._work(item)
