"""A chore that goes on in the background of a long run."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from porteira.core.errors import PorteiraError
from porteira.core.progress import log


@contextmanager
def repeating(chore: Callable[[], None], seconds: float) -> Iterator[None]:
    """Run a chore at intervals while the block lasts. A failure is reported, and it runs again."""
    ended = threading.Event()

    def repeat() -> None:
        while not ended.wait(seconds):
            try:
                chore()
            except (PorteiraError, OSError) as error:
                log(f"{error} Trying again in {seconds / 60:.0f} minutes.")

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
