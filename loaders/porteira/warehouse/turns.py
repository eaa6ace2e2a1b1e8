"""How dbt and the web app take turns on the warehouse, which has readers or else one writer.

Each side leaves a mark before it looks for the other's, so they never both go ahead. dbt waits for
the pages that are being read, and no page is read until dbt has ended. A mark is in a scratch
folder, so it ends with its process.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.scratch import ScratchFolder, is_any_marked

_BUILDING, _READING = ".building", ".reading"
_LONGEST_WAIT_SECONDS, _SECONDS_BETWEEN_LOOKS = 600, 0.05


class BuildRunningError(PorteiraError):
    def __init__(self) -> None:
        super().__init__("A build is running. Try again when it has ended.")


def is_building(home: Path) -> bool:
    return is_any_marked(home, _BUILDING)


def take_turn_to_build(home: Path) -> ScratchFolder:
    """Wait for the web app's readers, and keep new ones out until the folder is removed."""
    turn = ScratchFolder(home)
    (turn.path / _BUILDING).touch()
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    while is_any_marked(home, _READING) and time.monotonic() < deadline:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return turn


@contextmanager
def turn_to_read(home: Path) -> Iterator[None]:
    """Make a build that starts now wait, or raise `BuildRunningError` if one has started."""
    with ScratchFolder(home) as turn:
        (turn / _READING).touch()
        if is_building(home):
            raise BuildRunningError
        yield
