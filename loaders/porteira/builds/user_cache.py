"""What a user's homes share: dbt's parse, its compiled Jinja and the unit tests that passed.

It holds the project's code and none of a home's data. Any of it may be missing or unwritable.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

_DAYS_KEPT = 30


def cache_folder(name: str) -> Path:
    chosen = os.environ.get("PORTEIRA_CACHE")
    usual = platformdirs.user_cache_path("porteira", appauthor=False)
    return (Path(chosen).expanduser() if chosen else usual) / name


def remove_old(paths: Iterable[Path], most: int) -> None:
    """Keep the newest `most` of these files, and none that is over a month old."""
    with suppress(OSError):  # Another command may be removing them too.
        newest_first = sorted(((path.stat().st_mtime, path) for path in paths), reverse=True)
        for at, (written, path) in enumerate(newest_first):
            if at >= most or time.time() - written > _DAYS_KEPT * 86_400:
                path.unlink(missing_ok=True)
