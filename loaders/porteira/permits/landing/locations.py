"""What a path given to `gta land` holds, and the name that each of its files lands under.

In a download that name starts at the download's root, whichever part of it the path names.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from porteira.core import shell
from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.permits.archive.reader import ArchivedStore
from porteira.permits.downloads.layout import OrgType
from porteira.permits.downloads.membership import VintageRun
from porteira.permits.landing.record_files import SUFFIXES
from porteira.remote.store import Entry, open_store

_DOWNLOAD_FOLDERS = (*(each.permits for each in OrgType), *(each.summaries for each in OrgType))
# One half of a download, in a folder that its owner has renamed.
_BARE_FOLDERS = ("gtas/", "summaries/")
_ORG_FOLDER = "|".join(each.folder for each in OrgType)
_INSIDE_A_DOWNLOAD = re.compile(rf"(?:(.*)/)?((?:{_ORG_FOLDER})/(?:gtas|summaries)(?:/.*)?)")
_NAMES_SHOWN = 5


@dataclass(frozen=True)
class Location:
    """Keys of `store` are the names to land under. `only` narrows them to one file or folder."""

    given: str
    store: ArchivedStore
    folders: tuple[str, ...] = ("",)
    only: str = ""

    @property
    def is_download(self) -> bool:
        return self.folders[0] in _DOWNLOAD_FOLDERS

    def files(
        self,
        folder: str,
        run: VintageRun | None,
        as_of: datetime | None,
        since: datetime | None = None,
    ) -> Iterator[tuple[Entry, bool]]:
        """The version to land of each data file, and whether it counts for the vintage."""
        # When a later download has overwritten the keys, this one's are earlier versions.
        overtaken = run is not None and run.overtaken_at is not None
        until = as_of or (datetime.max.replace(tzinfo=UTC) if overtaken else None)
        others: list[str] = []
        prefix = max(folder, self.only, key=len)
        for versions in self.store.histories(prefix, until=until, with_deleted=as_of is None):
            key = versions[0].key
            if self.only and key != self.only and not key.startswith(f"{self.only}/"):
                continue
            if key != self.only and (key.startswith((".", "~$")) or "/." in key or "/~$" in key):
                continue
            if not folder and (inside := _INSIDE_A_DOWNLOAD.fullmatch(key)):
                raise PorteiraError(
                    f"There is a download inside {self.given}. Land it by its own path: "
                    + shell.quoted(f"{self.store.location}/{inside[1] or ''}")
                )
            if not key.lower().endswith(SUFFIXES):
                others += [] if key.endswith(("README.txt", "_SUCCESS")) else [key]
            elif run is None:
                yield versions[0], since is None or versions[0].modified_at >= since
            else:
                own = next((e for e in versions if run.counts(key, e.modified_at)), None)
                yield own or versions[0], own is not None
        if others:
            log(
                f"Left out, as their names do not end in {' '.join(SUFFIXES)}: "
                f"{', '.join(others[:_NAMES_SHOWN])} ({len(others):,} in all)"
            )


def holds_summaries(folder: str) -> bool:
    return folder.endswith("summaries/")


def locate(given: str, home: Path) -> Location:
    is_remote = "://" in given
    # Not resolved: a link named `farms` is the download's farms, wherever it leads.
    path = given.rstrip("/") if is_remote else os.path.normpath(Path(given).expanduser().absolute())
    if not given or not (is_remote or Path(path).exists()):
        raise PorteiraError(f"There is no file or folder named {given!r}.")

    def store_at(root: str) -> ArchivedStore:
        return ArchivedStore(open_store(root or "/"), home)

    def in_download(store: ArchivedStore, only: str) -> Location:
        inside = f"{only}/" if only else ""
        folders = (f for f in _DOWNLOAD_FOLDERS if f.startswith(inside) or inside.startswith(f))
        return Location(given, store, tuple(folders), only)

    parent, _, name = path.rpartition("/")
    if (found := _INSIDE_A_DOWNLOAD.fullmatch(path)) and found[1] != "s3:/":
        return in_download(store_at(found[1]), found[2])
    if parent != "s3:/":
        above = store_at(parent)
        if re.fullmatch(_ORG_FOLDER, name) and _has_folder(above, f"{name}/gtas/"):
            return in_download(above, name)
        if _is_file(above, name) if is_remote else Path(path).is_file():
            return Location(given, above, only=name)
    store = store_at(path)
    if any(_has_folder(store, folder) for folder in _DOWNLOAD_FOLDERS):
        return in_download(store, "")
    if all(_has_folder(store, folder) for folder in _BARE_FOLDERS):
        return Location(given, store, _BARE_FOLDERS)
    return Location(given, store)


def _is_file(store: ArchivedStore, name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and store.live.stat(name) is not None


def _has_folder(store: ArchivedStore, folder: str) -> bool:
    if path := store.live.local_path(folder):
        is_live = path.is_dir()
    else:
        is_live = next(store.live.entries(folder), None) is not None
    return is_live or any(dataset.prefix == folder for dataset in store.datasets)
