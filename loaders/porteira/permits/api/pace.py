"""When the next request may go: the user's rate, the server's pauses, and the order to stop."""

import threading
import time


class StoppedError(Exception):
    """Ends a worker that was waiting when the download stopped."""


class Pace:
    """Limits the rate of requests. The workers share one, so that a pause holds them all."""

    def __init__(self, requests_per_second: float | None) -> None:
        self.stopped = threading.Event()
        self._interval = 1 / requests_per_second if requests_per_second else 0
        self._next_turn = 0.0
        self._lock = threading.Lock()

    def wait_for_turn(self) -> None:
        while True:
            with self._lock:
                now = time.monotonic()
                if (wait := self._next_turn - now) <= 0 and not self.stopped.is_set():
                    self._next_turn = now + self._interval
                    return
            self.sleep(wait)

    def pause(self, seconds: float) -> None:
        with self._lock:
            self._next_turn = max(self._next_turn, time.monotonic() + seconds)

    def sleep(self, seconds: float) -> None:
        if self.stopped.wait(seconds):
            raise StoppedError
