"""Lets a child process end with its parent."""

import time
from contextlib import suppress

import psutil

_SECONDS_BETWEEN_LOOKS = 0.2


def wait_for_end(process_id: int) -> None:
    """Return once another process has ended, even if it was killed."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(process_id)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
