"""Which of the watchlist's changes have been posted."""

from pathlib import Path

from porteira.answers.changes import changes
from porteira.answers.records import Record
from porteira.answers.watch_store import FINDINGS, HISTORY, open_history, stored
from porteira.core.settings import Settings
from porteira.core.state_files import StateFormat

_FORMAT = StateFormat(1, "Delete it, and every change is posted once more.")


def unposted_changes(settings: Settings) -> list[Record]:
    """Return the recorded changes, masked, that come after the last one posted."""
    if not stored(settings.home, HISTORY):
        return []
    last, file = 0, _file(settings.home)
    if file.exists():
        with _FORMAT.reading(file.read_bytes(), file) as posted:
            # A history that was started over numbers its changes from 1 again.
            last = int(posted["change_number"]) if posted["history"] == _began(settings) else 0
    found = changes(settings, look=False).changes
    return [each for each in found if each["change_number"] > last]


def mark_posted(settings: Settings, change_number: int) -> None:
    posted = {"history": _began(settings), "change_number": change_number}
    _FORMAT.write(_file(settings.home), posted)


def _file(home: Path) -> Path:
    # Beside the history, so that a backup of raw/ has both.
    return home / "raw" / "watch_posted.json"


def _began(settings: Settings) -> str:
    with open_history(settings) as history:
        findings = history.relation("raw", FINDINGS)
        return str(history.rows(f"select min(noticed_at) from {findings}")[0][0])
