"""How a copy of the project differs from the installed one, for `init --check` and `--update`."""

from collections.abc import Iterator, Sequence
from difflib import unified_diff

from porteira.builds.upgrade.plan import NEW, OLD, FileDifference, FileState

_HEADINGS = {
    FileState.ADDED: "New in the installed project",
    FileState.CHANGED: "Changed or moved in the installed project",
    FileState.REMOVED: "No longer in the installed project",
    FileState.YOURS: "Your own files and edits, which an update keeps",
    FileState.MERGED: "Changed by both, in different places: an update keeps both",
    FileState.RETIRED: (
        "Edited by you, and no longer in the installed project. "
        f"An update renames it to NAME{OLD}, where your edit has no effect"
    ),
    FileState.COLLIDES: (
        "Changed by both, in the same place. "
        f"An update leaves yours, and writes the installed one beside it as NAME{NEW}"
    ),
    FileState.UNSETTLED: f"Still to settle. Put your edit in NAME{NEW}, and rename that to NAME",
}
_MOST_DIFF_LINES = 40


def difference_lines(differences: Sequence[FileDifference]) -> Iterator[str]:
    for state, heading in _HEADINGS.items():
        if group := [each for each in differences if each.state is state]:
            yield f"{heading} ({len(group)}):"
            for each in group:
                yield from _file_lines(each)
            yield ""


def _file_lines(each: FileDifference) -> Iterator[str]:
    was = f" (was {each.old_name})" if each.old_name not in (None, each.name) else ""
    is_deleted = each.yours is None and each.original is not None
    yield f"  {each.name}{was}{' (you deleted it)' if is_deleted else ''}"
    for key in each.overridden_rows:
        yield f"      your row for {key} replaces the installed one"
    if each.needs_user and each.yours:
        before, after = (
            (text or b"").decode(errors="replace").splitlines()
            for text in (each.original or each.new, each.yours)
        )
        edit = list(unified_diff(before, after, lineterm="", n=0))[2:]
        yield from (f"      {line}" for line in edit[:_MOST_DIFF_LINES])
        if more := len(edit[_MOST_DIFF_LINES:]):
            yield f"      and {more} more lines"
