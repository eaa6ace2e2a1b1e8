"""The download's log, under `logs/` in the home and in the store."""

import threading
from datetime import UTC, datetime
from pathlib import Path

from porteira.core.privacy import safe_to_log
from porteira.core.progress import log
from porteira.permits.api.tally import upload_growing
from porteira.remote.store import Store


class Journal:
    def __init__(self, home: Path, vintage: str) -> None:
        self._key = f"logs/download_{vintage}_{datetime.now(UTC):%Y%m%dT%H%M%S}.log"
        self.path = home / self._key
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch()
        self._lock = threading.Lock()

    def note(self, message: str) -> None:
        with self._lock, self.path.open("a", encoding="utf-8") as file:
            file.write(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} {safe_to_log(message)}\n")

    def say(self, message: str) -> None:
        """Write a message to the log and to the screen."""
        self.note(message)
        log(message)

    def publish(self, store: Store) -> None:
        upload_growing(store, self._key, self.path)
