"""Reads the pending files into Parquet parts, a batch at a time, where no reader sees them yet.

Beside each part is a list of its files. Both outlive a landing that was killed or that met a
corrupt file, so the next one reads only the rest. The result is the DuckDB tables `just_read` (in
the ledger's shape) and `corrupt`.

In a large landing, worker processes write a batch's sound arrays, and DuckDB the rest.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.progress import progress
from porteira.core.threads import in_parallel
from porteira.permits.landing.array_workers import ArrayWorkers, Copying, array_workers
from porteira.permits.landing.corrupt import FILES_AT_ONCE, trace_failure
from porteira.permits.landing.file_ledger import LEDGER_COLUMNS
from porteira.permits.landing.layouts import Layouts
from porteira.permits.landing.locations import Location
from porteira.permits.landing.record_files import (
    CorruptFileError,
    RecordFile,
    open_records,
    records_query,
)
from porteira.permits.landing.sound_arrays import ListedFile
from porteira.remote.store import Entry
from porteira.warehouse.raw_store import Draft, Part
from porteira.warehouse.sql_text import file_list, literal

FORMAT_VERSION = 1
_LIST = f".files-v{FORMAT_VERSION}"
_BYTES_AT_ONCE = 600_000_000
# What a file adds to its batch. Each CSV or Parquet file may need a scan of its own.
_WEIGHT = f"""
    greatest(
        size * case
            when regexp_matches(key, '(?i)[.](gz|zip|xlsx)$') then 10 when is_summary then 4 else 1
        end,
        {_BYTES_AT_ONCE} // if(regexp_matches(key, '(?i)[.](json|jsonl|ndjson)([.]gz)?$'),
            {FILES_AT_ONCE}, 50)
    )
"""
_UNKNOWN_TIME = datetime.fromtimestamp(0, UTC)
# A file's number, key, size, version, source path and time.
_Queued = tuple[int, str, int, str | None, str, int]


def write_records(draft: Draft, connection: duckdb.DuckDBPyConnection, query: str) -> Part:
    # Small row groups keep memory flat, and the lowest level packs such text nearly as well.
    options = "compression_level 1, row_group_size_bytes '64MB'"
    # DuckDB cannot tell how many records there are, and might hold them all to join them.
    connection.execute("set disabled_optimizers = 'join_order,build_side_probe_side'")
    try:
        return draft.write(connection, query, rows_per_group=30_000, options=options)
    finally:
        connection.execute("reset disabled_optimizers")


@dataclass
class _Batch:
    """Files are known by their number in `queue`."""

    is_summary: bool
    size: int
    scratch: Path
    copying: Sequence[Copying] = ()
    opened: dict[int, RecordFile] = field(default_factory=dict)
    reasons: dict[int, str] = field(default_factory=dict)
    stamps: dict[str, tuple[int, int]] = field(default_factory=dict)


@dataclass(frozen=True)
class BatchReader:
    connection: duckdb.DuckDBPyConnection
    folder: Path
    scratch: Path
    locations: Sequence[Location]
    json_column: str | None
    layouts: Callable[[], Layouts]

    def read_pending(self, task: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self.connection.execute(f"create table just_read ({LEDGER_COLUMNS})")
        self.connection.execute(
            "create table corrupt (source_path varchar, reason varchar, location integer)"
        )
        self._resume()
        [(count, size)] = self._queue()
        landed_at = datetime.now(UTC)
        [(cores,)] = self.connection.execute("select current_setting('threads')").fetchall()
        with (
            progress(task, size, "bytes") as advance,
            array_workers(cores, count, size, self.folder, landed_at) as workers,
        ):
            # The next batch is fetched and started while this one is read.
            start = partial(self._start, workers)
            batches = in_parallel(start, self._batches(), workers=1, weigh=lambda _: 0.5)
            with closing(batches):  # type: ignore[type-var]
                for batch in batches:
                    self._finish(batch, landed_at)
                    advance(batch.size)

    def _resume(self) -> None:
        """Take over each earlier part all of whose files are still pending, unchanged."""
        lists = [path for path in self.folder.glob(f"*{_LIST}") if path.with_suffix("").exists()]
        if lists:
            self.connection.execute(f"""
                insert into just_read
                select earlier.*
                from read_parquet({file_list(lists)}, hive_partitioning = false) as earlier
                left join pending using (source_path, address, etag)
                qualify bool_and(pending.key is not null) over (partition by earlier.part)
            """)
        parts = self.connection.execute("select distinct part from just_read").fetchall()
        kept = {part + suffix for (part,) in parts for suffix in ("", _LIST)}
        for path in self.folder.iterdir():
            if path.name not in kept:
                path.unlink()

    def _queue(self) -> list[tuple[int, int]]:
        return self.connection.execute(f"""
            create table queue as
            select
                *,
                row_number() over in_order as number,
                (sum({_WEIGHT}) over in_order - {_WEIGHT}) // {_BYTES_AT_ONCE} as batch
            from pending anti join just_read using (source_path)
            -- Files of one archive part stay together, so that it is fetched once.
            window in_order as (
                order by location, is_summary, split_part(version_id, ':', 3), source_path
                rows unbounded preceding
            )
            order by number;

            select count(*), coalesce(sum(size), 0) from queue
        """).fetchall()

    def _batches(self) -> Iterator[tuple[Location, bool, list[_Queued]]]:
        spans = self.connection.execute(
            "select location, is_summary, min(number), max(number) from queue "
            "group by location, is_summary, batch order by 3"
        ).fetchall()
        for location, is_summary, first, last in spans:
            queued = self.connection.execute(
                "select number, key, size, version_id, source_path, epoch_us(modified_at) "
                "from queue where number between ? and ? order by number",
                [first, last],
            ).fetchall()
            yield self.locations[location], is_summary, queued

    def _start(self, workers: ArrayWorkers, listed: tuple[Location, bool, list[_Queued]]) -> _Batch:
        """Fetch a batch's files, hand its arrays to the workers, and open the others."""
        location, is_summary, queued = listed
        entries = [Entry(key, size, _UNKNOWN_TIME, "", at) for _, key, size, at, _, _ in queued]
        scratch = Path(tempfile.mkdtemp(dir=self.scratch))
        paths = location.store.copy_many(entries, scratch)
        arrays: list[ListedFile] = []
        others: list[ListedFile] = []
        for (number, _, size, _, source_path, modified_at), path in zip(queued, paths, strict=True):
            file = ListedFile(number, path, size, source_path, modified_at)
            (arrays if not is_summary and workers.take(file) else others).append(file)
        batch = _Batch(is_summary, sum(entry.size for entry in entries), scratch)
        batch.copying = workers.start(arrays)
        self._open(batch, others)
        return batch

    def _open(self, batch: _Batch, listed: Iterable[ListedFile]) -> None:
        for file in listed:
            batch.stamps[file.path] = _stamp(file.path)
            try:
                batch.opened[file.number] = open_records(
                    file.path,
                    batch.scratch,
                    is_summary=batch.is_summary,
                    json_column=self.json_column,
                    layouts=self.layouts,
                )
            except CorruptFileError as error:
                batch.reasons[file.number] = str(error)

    def _finish(self, batch: _Batch, landed_at: datetime) -> None:
        for copying in batch.copying:
            copied, left = copying.wait()
            self._select(dict.fromkeys(copied, ""))
            self._list_files(copying.part.name, landed_at)
            self._open(batch, left)
        if batch.stamps:
            self._write(batch, landed_at)
        shutil.rmtree(batch.scratch)

    def _write(self, batch: _Batch, landed_at: datetime) -> None:
        try:
            part = self._write_part(batch, landed_at)
        except (duckdb.Error, UnicodeDecodeError):
            if not (unreadable := trace_failure(self.connection, list(batch.opened.values()))):
                raise
            for number, file in list(batch.opened.items()):
                if file in unreadable:
                    batch.reasons[number] = unreadable[batch.opened.pop(number)]
            part = self._write_part(batch, landed_at)
        if changed := [path for path, stamp in batch.stamps.items() if _stamp(path) != stamp]:
            raise PorteiraError(
                f"{changed[0]} changed while it was being landed. Run the command again."
            )
        self._list_files(part.name, landed_at)
        if batch.reasons:
            reasons = {"number": list(batch.reasons), "reason": list(batch.reasons.values())}
            self.connection.register("reasons", pa.table(reasons))
            self.connection.execute(
                "insert into corrupt "
                "select source_path, reason, location from reasons join queue using (number)"
            )

    def _select(self, paths: Mapping[int, str]) -> None:
        """Make the table `batch` of the files with these numbers, each with its path."""
        opened = {
            "number": pa.array(paths, pa.int64()),
            "filename": pa.array(paths.values(), pa.string()),
        }
        self.connection.register("opened", pa.table(opened))
        self.connection.execute(
            "create or replace table batch as from queue join opened using (number) "
            f"where number between {min(paths, default=0)} and {max(paths, default=0)}"
        )

    def _write_part(self, batch: _Batch, landed_at: datetime) -> Part:
        self._select({number: file.path for number, file in batch.opened.items()})
        tax_id = "split_part(parse_filename(source_path), '.', 1) as tax_id,"
        query = f"""
            select
                {tax_id if batch.is_summary else ""}
                record,
                unhex(md5(record)) as content_hash,
                coalesce(source_path, error('a record came from no listed file')) as source_path,
                modified_at as source_modified_at,
                {literal(landed_at.isoformat())}::timestamptz as landed_at
            from ({records_query(batch.opened.values())}) left join batch using (filename)
        """
        return write_records(Draft("", self.folder, None), self.connection, query)

    def _list_files(self, part: str, landed_at: datetime) -> None:
        path = self.folder / part
        self.connection.execute(f"""
            create or replace table in_part as
            select
                source_path, is_summary, address, etag, size, modified_at as source_modified_at,
                coalesce(records, 0) as records,
                coalesce(digest, 0)::varchar as digest,
                {literal(part)} as part,
                {literal(landed_at.isoformat())}::timestamptz as landed_at
            from batch
            left join (
                select
                    source_path, count(*) as records, sum(content_hash[1:8]::bit::bigint) as digest
                from read_parquet({file_list([path])}, hive_partitioning = false) group by all
            ) using (source_path);

            insert into just_read from in_part;
        """)
        with files.replacing(path.with_name(part + _LIST)) as scratch:
            self.connection.execute(f"copy in_part to {literal(scratch)} (format parquet)")


def _stamp(path: str) -> tuple[int, int]:
    status = os.lstat(path)
    return status.st_size, status.st_mtime_ns
