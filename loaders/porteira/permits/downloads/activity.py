"""Whether a download is writing to a store, from this machine or another."""

import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.state_files import StateFormat
from porteira.permits.downloads.repeating import repeating
from porteira.remote.store import Store, StoreError

_FORMAT = StateFormat(1, "Delete it once no download is running.")
_SECONDS_BETWEEN_BEATS = 300
_KEY = "progress/activity.json"
_SILENCE_OF_A_DEAD_RUN = timedelta(seconds=3 * _SECONDS_BETWEEN_BEATS)


def require_no_download(store: Store, *, except_token: str | None = None) -> None:
    if (entry := store.stat(_KEY)) is None:
        return
    if datetime.now(UTC) - entry.modified_at > _SILENCE_OF_A_DEAD_RUN:
        return
    with _FORMAT.reading(store.read(_KEY), f"{store.location}/{_KEY}") as beat:
        if not beat["running"] or beat["token"] == except_token:
            return
        if beat["host"] == socket.gethostname() and not psutil.pid_exists(beat["process"]):
            return
    free_at = entry.modified_at + _SILENCE_OF_A_DEAD_RUN
    raise PorteiraError(
        f"A download of {beat['vintage']} to {store.location} is running on {beat['host']}. "
        f"Let it finish. If it was killed, try again after {free_at:%H:%M} UTC."
    )


@contextmanager
def downloading(store: Store, home: Path, vintage: str) -> Iterator[None]:
    """Claim the home and the store."""
    token, token_file = secrets.token_hex(8), home / "progress" / ".token"

    def beat(running: bool = True) -> None:
        who = {"host": socket.gethostname(), "process": os.getpid(), "token": token}
        store.write(_KEY, _FORMAT.encode({"vintage": vintage, "running": running, **who}))

    with files.exclusively(home / "progress" / ".lock", f"A download is running in {home}."):
        # The lock proves that this home's last run has ended, whichever container it ran in.
        last_token = token_file.read_text() if token_file.exists() else None
        require_no_download(store, except_token=last_token)
        files.write_text(token_file, token)
        beat()
        try:
            with repeating(beat, _SECONDS_BETWEEN_BEATS):
                yield
        finally:
            with suppress(StoreError):
                beat(running=False)
