"""Lands the network files of a store and its archive, for the network models to read."""

import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from porteira.core.errors import PorteiraError
from porteira.core.progress import progress
from porteira.core.settings import Settings
from porteira.permits.archive import layout
from porteira.permits.archive.layout import Dataset
from porteira.permits.archive.reader import ArchivedStore
from porteira.permits.landing.batches import write_records
from porteira.permits.landing.corrupt import FILES_AT_ONCE, find_unreadable
from porteira.permits.landing.limits import LARGEST_PERMIT
from porteira.permits.landing.record_files import (
    CorruptFileError,
    RecordFile,
    open_array,
    records_query,
)
from porteira.remote.store import Entry, Store
from porteira.remote.store.tables import entry_table
from porteira.warehouse.landing import open_landing
from porteira.warehouse.raw_store import Draft, Part, RawTable
from porteira.warehouse.sql_text import literal

DATASET = "network"
TABLE = "network_records"
_BYTES_AT_ONCE = 200_000_000


def land_network(settings: Settings, live: Store) -> int:
    """Land the newest version of each file of the `network_…` datasets. Returns the records."""
    store = ArchivedStore(live, settings.home)
    with open_landing(settings, DATASET, {}, private=[live.location]) as (run, draft, connection):
        listing = {dataset: _files(store, dataset) for dataset in network_datasets(store)}
        entries = [entry for own in listing.values() for entry in own]
        digest = hashlib.sha256(repr([(each.key, each.etag) for each in entries]).encode())
        notes = {"listing": digest.hexdigest()}
        if draft.previous and draft.previous.notes == notes:
            table = draft.previous.tables[TABLE]
        else:
            parts = []
            size = sum(entry.size for entry in entries)
            with progress("Landing the network files", size, "bytes") as advance:
                for dataset, own in listing.items():
                    for batch in _batches(own):
                        parts.append(_write(connection, draft, store, dataset, batch))
                        advance(sum(entry.size for entry in batch))
            if not (table := RawTable(tuple(parts))).rows:
                raise PorteiraError(f"{live.location} has no network files with records.")
            draft.publish({TABLE: table}, notes)
        run.rows_out = table.rows
    return table.rows


def network_datasets(store: ArchivedStore) -> list[Dataset]:
    by_name = {each.name: each for each in (*layout.configured_datasets(), *store.datasets)}
    return [by_name[name] for name in sorted(by_name) if name.startswith("network_")]


def _files(store: ArchivedStore, dataset: Dataset) -> list[Entry]:
    readme = dataset.prefix + layout.README
    return [entry for entry in store.entries(dataset.prefix) if entry.key != readme]


def _batches(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += entry.size
        if size >= _BYTES_AT_ONCE or len(batch) >= FILES_AT_ONCE or entry is entries[-1]:
            yield batch
            batch, size = [], 0


def _write(
    connection: DuckDBPyConnection,
    draft: Draft,
    store: ArchivedStore,
    dataset: Dataset,
    entries: Sequence[Entry],
) -> Part:
    """A row for each item of an array. Any other file is one row, with the start of its text."""
    with tempfile.TemporaryDirectory(dir=draft.scratch) as folder:
        paths = store.copy_many(entries, Path(folder))
        opened = [file for path in paths if (file := _array_or_none(path))]
        unreadable = find_unreadable(connection, opened)
        arrays = {file.path: file for file in opened if file not in unreadable}
        texts = [None if path in arrays else _text(Path(path)) for path in paths]
        filenames = pa.array(paths, pa.string())
        batch = entry_table(entries, filename=filenames, text=pa.array(texts, pa.string()))
        connection.register("batch", batch)
        origin = f"{literal(dataset.name)} as dataset, key, last_modified"
        query = f"""
            select {origin}, record, false as is_whole_file
            from ({records_query(arrays.values())}) left join batch using (filename)
            union all
            select {origin}, text, true from batch where text is not null
        """
        return write_records(draft, connection, query)


def _array_or_none(path: str) -> RecordFile | None:
    try:
        return open_array(path)
    except CorruptFileError:
        return None


def _text(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return file.read(LARGEST_PERMIT)
