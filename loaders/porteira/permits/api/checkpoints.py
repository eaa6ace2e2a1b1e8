"""While a download runs: its rate in the log, and copies of its progress in the store."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from porteira.core.errors import PorteiraError
from porteira.permits.api.journal import Journal
from porteira.permits.api.outcomes import Outcomes
from porteira.permits.api.tally import Tally
from porteira.permits.downloads.repeating import repeating
from porteira.remote.store import Store

SECONDS_BETWEEN_CHECKPOINTS = 20 * 60


@contextmanager
def checkpoints(
    store: Store, tally: Tally, outcomes: Outcomes, journal: Journal, total: int
) -> Iterator[None]:
    """Log the rate and copy the progress to the store, every 20 minutes and at the end."""
    started = time.monotonic()

    def checkpoint() -> None:
        handled = outcomes.handled
        rate = handled / (time.monotonic() - started)
        left = f", {(total - handled) / rate / 3600:,.1f} hours left" if 0 < handled < total else ""
        journal.say(f"{tally.org_type.folder}: {handled:,} of {total:,}, {rate:,.1f} ids/s{left}")
        tally.publish(store)
        journal.publish(store)

    try:
        with repeating(checkpoint, SECONDS_BETWEEN_CHECKPOINTS):
            yield
    except BaseException as error:
        # The error that stopped the download is the one to show.
        with suppress(PorteiraError, OSError):
            journal.note(f"Stopped: {str(error) or type(error).__name__}")
            checkpoint()
        raise
    checkpoint()
