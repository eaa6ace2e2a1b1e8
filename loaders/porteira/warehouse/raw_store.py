"""Landed data: immutable zstd Parquet parts, published by replacing one manifest.

A dataset (a GTA vintage, an open-data source) is a folder under `raw/`. Its manifest names the
parts of each of its tables, so all the tables change together or not at all.
"""

import hashlib
import json
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from porteira.core import files
from porteira.core.errors import PorteiraError, require_known_format
from porteira.warehouse.sql_text import file_list, identifier, literal

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

FORMAT_VERSION = 1
# For a dataset with stored history, which the first version would delete at its next landing.
HISTORY_FORMAT = 2
# A note that limits the views of a dataset to that many of each part's first rows.
ROWS_SHOWN = "rows_shown"
_MANIFEST = "manifest.json"
_LOCK = ".lock"


@dataclass(frozen=True)
class Part:
    name: str
    rows: int
    size: int


@dataclass(frozen=True)
class Superseded:
    """Rows that a later landing replaced: those equal on `key` to a row of `part`."""

    part: Part
    key: tuple[str, ...]
    rows: int


@dataclass(frozen=True)
class RawTable:
    parts: tuple[Part, ...] = ()
    superseded: Superseded | None = None

    @property
    def rows(self) -> int:
        hidden = self.superseded.rows if self.superseded else 0
        return sum(part.rows for part in self.parts) - hidden

    @property
    def files(self) -> tuple[Part, ...]:
        return (*self.parts, self.superseded.part) if self.superseded else self.parts


@dataclass(frozen=True)
class Manifest:
    dataset: str
    landed_at: str
    tables: Mapping[str, RawTable]
    notes: Mapping[str, Any] = field(default_factory=dict)

    def fingerprint(self, table: str) -> str:
        """Return a hash that changes with the rows or the notes, as no part's name is reused."""
        state = [[part.name for part in self.tables[table].files], self.notes]
        return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class RawStore:
    home: Path

    def folder(self, dataset: str) -> Path:
        return self.home / "raw" / dataset

    def manifests(self) -> list[Manifest]:
        datasets = sorted(path.parent.name for path in self.home.glob(f"raw/*/{_MANIFEST}"))
        return [manifest for dataset in datasets if (manifest := self.manifest(dataset))]

    def manifest(self, dataset: str) -> Manifest | None:
        """Return what is landed, checked against the files that are really there, or None."""
        folder = self.folder(dataset)
        try:
            manifest = _parse_manifest(folder / _MANIFEST)
        except FileNotFoundError:
            return None
        for table in manifest.tables.values():
            for part in table.files:
                if _size(folder / part.name) != part.size:
                    raise _damaged(folder, f"{part.name} is missing or has changed")
        return manifest

    def query(self, dataset: str, table: RawTable, rows_per_part: int | None = None) -> str:
        """Return the DuckDB query for a table that has parts.

        `record_key` tells rows apart, but follows the order of landing: never sort by it.
        """
        folder = self.folder(dataset)
        parts = file_list(folder / part.name for part in table.parts)
        rows = (
            "select *, (file_index::bigint << 32) + file_row_number as record_key "
            f"from read_parquet({parts}, union_by_name = true, hive_partitioning = false)"
        )
        if rows_per_part:
            rows += f" where file_row_number < {rows_per_part:d}"
        if table.superseded is None:
            return rows
        replaced = file_list([folder / table.superseded.part.name])
        key = ", ".join(map(identifier, table.superseded.key))
        return f"select * from ({rows}) anti join read_parquet({replaced}) using ({key})"

    @contextmanager
    def draft(self, dataset: str, *, fresh: bool = False) -> Iterator["Draft"]:
        """Lock a dataset for one landing. Whatever it does not publish is removed."""
        folder = self.folder(dataset)
        busy = f"Another landing of {dataset} is running. Wait for it to end, then try again."
        with files.exclusively(folder / _LOCK, busy):
            previous = None if fresh else self.manifest(dataset)
            _sweep(folder)
            draft = Draft(dataset, folder, previous)
            draft.scratch.mkdir(exist_ok=True)
            try:
                yield draft
            finally:
                _sweep(folder)


@dataclass(frozen=True)
class Draft:
    """A landing under way. Readers see none of it before `publish`."""

    dataset: str
    folder: Path
    previous: Manifest | None

    @property
    def scratch(self) -> Path:
        """Return a folder for working files, on the same disk and removed afterwards."""
        return self.folder / "scratch"

    def write(
        self,
        connection: "DuckDBPyConnection",
        query: str,
        parameters: Mapping[str, object] | None = None,
        *,
        rows_per_group: int = 122_880,
        options: str = "",
        name: str | None = None,
    ) -> Part:
        path = self.folder / (name or f"part-{secrets.token_hex(8)}.parquet")
        usual = f"format parquet, compression zstd, row_group_size {rows_per_group}"
        copy = f"copy ({query}) to {literal(path)} ({usual}{options and ', '}{options})"
        [(rows,)] = connection.execute(copy, parameters).fetchall()
        files.sync(path)
        return Part(path.name, rows, path.stat().st_size)

    def publish(
        self,
        tables: Mapping[str, RawTable],
        notes: Mapping[str, Any] | None = None,
        format_version: int = FORMAT_VERSION,
    ) -> Manifest:
        """Make `tables` the whole of the dataset, in one rename."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        manifest = Manifest(self.dataset, now, dict(tables), dict(notes or {}))
        stored = {"format_version": format_version, **asdict(manifest)}
        files.write_text(self.folder / _MANIFEST, json.dumps(stored, indent=1))
        return manifest

    def withdraw(self) -> None:
        """Unpublish the dataset. Its parts go when the draft ends."""
        (self.folder / _MANIFEST).unlink(missing_ok=True)


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None


def _parse_manifest(path: Path) -> Manifest:
    try:
        stored = json.loads(path.read_bytes())
        require_known_format(stored["format_version"], HISTORY_FORMAT, path)
        tables = {name: _parse_table(table) for name, table in stored["tables"].items()}
        return Manifest(path.parent.name, stored["landed_at"], tables, stored["notes"])
    except (ValueError, KeyError, TypeError):
        raise _damaged(path.parent, f"{_MANIFEST} cannot be read") from None


def _parse_table(stored: dict[str, Any]) -> RawTable:
    hidden = stored["superseded"]
    return RawTable(
        tuple(Part(**part) for part in stored["parts"]),
        hidden and Superseded(Part(**hidden["part"]), tuple(hidden["key"]), hidden["rows"]),
    )


def _damaged(folder: Path, cause: str) -> PorteiraError:
    return PorteiraError(
        f"The landed data in {folder} is damaged: {cause}. "
        "Restore the folder from a copy, or move it away and land the files again."
    )


def _sweep(folder: Path) -> None:
    """Remove what the manifest does not name: replaced parts and a killed landing's remains."""
    try:
        tables = list(_parse_manifest(folder / _MANIFEST).tables.values())
    except FileNotFoundError:
        tables = []
    except PorteiraError:
        return  # Without a readable manifest, nothing is known to be waste.
    kept = {_MANIFEST, _LOCK, *(part.name for table in tables for part in table.files)}
    for path in folder.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name not in kept:
            path.unlink()
