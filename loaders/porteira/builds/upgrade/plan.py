"""Compares a copy of the project with the installed one, and carries out the update."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from porteira.builds.project import (
    ORIGINALS,
    Files,
    read_files,
    record_originals,
    shipped_files,
    write_files,
)
from porteira.builds.upgrade.merge import merge
from porteira.builds.upgrade.own_lists import carry_own_lists
from porteira.builds.upgrade.own_vintages import AddVintage, with_vintages
from porteira.builds.vintages import known_vintages
from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.settings import PROJECT_FORMAT_FILE, project_format

# Release 0.1.0 left no record in its copies.
FIRST_RELEASE = Path(__file__).with_name("project-0.1.0.zip")
NEW, OLD = ".new", ".old"


class FileState(Enum):
    ADDED = auto()
    CHANGED = auto()
    REMOVED = auto()
    MERGED = auto()
    YOURS = auto()
    COLLIDES = auto()
    RETIRED = auto()
    UNSETTLED = auto()


@dataclass(frozen=True)
class FileDifference:
    """`name` is the file's path after the update, and `old_name` before, if the copy has it."""

    name: str
    state: FileState
    old_name: str | None = None
    original: bytes | None = None
    yours: bytes | None = None
    new: bytes | None = None
    overridden_rows: tuple[str, ...] = ()

    @property
    def needs_user(self) -> bool:
        return self.state in (FileState.COLLIDES, FileState.RETIRED, FileState.UNSETTLED)

    @property
    def writes(self) -> Files:
        """The files that stand in the old one's place after the update."""
        contents = {
            FileState.YOURS: {self.name: self.yours},
            FileState.COLLIDES: {self.name: self.yours, self.name + NEW: self.new},
            FileState.RETIRED: {self.name + OLD: self.yours},
        }.get(self.state, {self.name: self.new})
        return {name: content for name, content in contents.items() if content is not None}


def compare_copy(copy: Path, add_vintage: AddVintage) -> list[FileDifference]:
    """Return each file in which the copy and the installed project differ."""
    originals, yours = _originals(copy), read_files(copy)
    vintages = known_vintages(copy)
    new = with_vintages(shipped_files(), vintages, yours, add_vintage)
    originals = originals and with_vintages(originals, vintages, yours, add_vintage)
    moved = _moves(originals, yours, new)
    carried, written = carry_own_lists(originals, yours)
    originals, new = originals | carried, new | written
    found = []
    for name in sorted({*originals, *yours, *new} - set(moved.values())):
        old_name = moved.get(name, name)
        versions = originals.get(old_name), yours.get(old_name), new.get(name)
        if versions[1] != versions[2] or old_name != name or (copy / name).is_symlink():
            found.append(_compare_file(name, old_name if old_name in yours else None, *versions))
    unsettled = (name for name in new if (copy / (name + NEW)).exists())
    return found + [FileDifference(name, FileState.UNSETTLED) for name in unsettled]


def update_copy(copy: Path, differences: list[FileDifference]) -> Path | None:
    """Write the changes. Return the folder that has the edited files as they were, if any."""
    changes = [each for each in differences if _changes_a_file(each)]
    backup = copy / ".porteira" / f"before-{datetime.now(UTC):%Y%m%dT%H%M%S}"
    edited = {
        each.old_name: (copy / each.old_name).read_bytes()
        for each in changes
        if each.old_name and each.yours != each.original
    }
    write_files(backup, edited)
    # The format comes last: until then commands refuse the copy, and the update can be run again.
    for each in sorted(changes, key=lambda each: each.name == PROJECT_FORMAT_FILE):
        for name, content in each.writes.items():
            with files.replacing(copy / name) as scratch:
                scratch.write_bytes(content)
        if each.old_name and each.old_name not in each.writes:
            _remove(copy, each.old_name)
    record_originals(copy, shipped_files())
    return backup if edited else None


def is_behind(differences: list[FileDifference]) -> bool:
    return any(map(_changes_a_file, differences))


def _changes_a_file(difference: FileDifference) -> bool:
    is_moved = difference.old_name not in (None, difference.name)
    return is_moved or difference.state not in (FileState.YOURS, FileState.UNSETTLED)


def _compare_file(
    name: str, old_name: str | None, original: bytes | None, yours: bytes | None, new: bytes | None
) -> FileDifference:
    overridden: tuple[str, ...] = ()
    if yours in (original, new):
        state = (
            FileState.REMOVED
            if new is None
            else FileState.ADDED
            if yours is None
            else FileState.CHANGED
        )
    elif new == original:
        state = FileState.YOURS
    elif new is None:
        state = FileState.RETIRED
    elif original and yours and (merged := merge(name, original, yours, new)):
        state, (new, overridden) = FileState.MERGED, merged
    else:
        state = FileState.COLLIDES
    return FileDifference(name, state, old_name, original, yours, new, overridden)


def _originals(copy: Path) -> Files:
    """With no record, every file that differs has to count as the user's."""
    if (found := project_format(copy)) is None:
        raise PorteiraError(f"{copy} holds no Porteira project. To make one: porteira init DIR")
    if (copy / "loaders" / "porteira").is_dir():
        raise PorteiraError(f"{copy} is a checkout of Porteira, not a copy. Update it with git.")
    record = FIRST_RELEASE if found == 1 else copy / ORIGINALS
    with suppress(FileNotFoundError, BadZipFile), ZipFile(record) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}
    return {}


def _moves(originals: Files, yours: Files, new: Files) -> dict[str, str]:
    """Return the old path of each file that the release has put in another folder."""

    def by_file_name(paths: set[str]) -> Iterator[tuple[str, str]]:
        counts = Counter(PurePosixPath(path).name for path in paths)
        return ((name, path) for path in paths if counts[name := PurePosixPath(path).name] == 1)

    gone = dict(by_file_name(originals.keys() - new.keys()))
    arrived = by_file_name(new.keys() - originals.keys() - yours.keys())
    return {path: gone[name] for name, path in arrived if name in gone}


def _remove(copy: Path, name: str) -> None:
    (copy / name).unlink()
    with suppress(OSError):
        for folder in PurePosixPath(name).parents[:-1]:
            (copy / folder).rmdir()
