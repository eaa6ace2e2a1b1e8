"""Writes a release's files as Parquet parts, several at a time."""

import os
import secrets
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from porteira.core import files
from porteira.core.errors import PorteiraError
from porteira.core.progress import Advance, progress
from porteira.sources.declarations.source import Source
from porteira.sources.landing.dating import column_dates
from porteira.sources.landing.inputs import Input
from porteira.warehouse.raw_store import Part, RawTable

# Each holds about 100 MB.
_MOST_WRITERS = 6
# Smaller files, such as an API's pages, share a part.
_OWN_PART_BYTES = 1 << 20


@dataclass(frozen=True)
class PartWriter:
    source: Source
    folder: Path
    release_date: date
    load_version: str
    # The most rows to take from each table, in a rehearsal.
    sample: int | None = None
    landed_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    _stop: threading.Event = field(default_factory=threading.Event)

    def write(self, inputs: Sequence[Input]) -> dict[str, RawTable]:
        groups = sorted(self._groups(inputs), key=lambda group: -group[0].member.size)
        total = sum(each.member.size for each in inputs)
        workers = min(os.cpu_count() or 1, _MOST_WRITERS)
        with (
            progress(f"Landing {self.source.name}", total, "bytes") as advance,
            ThreadPoolExecutor(workers) as pool,
        ):
            try:
                parts = list(pool.map(lambda group: self._write_part(group, advance), groups))
            finally:
                self._stop.set()
        tables: dict[str, list[Part]] = {each.table.name: [] for each in inputs}
        for group, part in zip(groups, parts, strict=True):
            tables[group[0].table.name].append(part)
        return {name: RawTable(tuple(its_parts)) for name, its_parts in tables.items()}

    def _groups(self, inputs: Sequence[Input]) -> list[list[Input]]:
        groups: dict[tuple[str, str], list[Input]] = {}
        for each in inputs:
            alone = each.member.size >= _OWN_PART_BYTES and self.sample is None
            groups.setdefault((each.table.name, each.member.label if alone else ""), []).append(
                each
            )
        return list(groups.values())

    def _write_part(self, group: Sequence[Input], advance: Advance) -> Part:
        path = self.folder / f"{self.load_version}-{secrets.token_hex(6)}.parquet"
        rows = 0
        with pq.ParquetWriter(
            path,
            self._with_origin(group[0], pa.table({})).schema,
            compression="zstd",
            store_schema=False,
            write_statistics=["release_date"],
            # A column of mostly different values gives up its dictionary early.
            dictionary_pagesize_limit=1 << 16,
        ) as writer:
            for batch in (batch for each in group for batch in self._batches(each, advance)):
                wanted = batch if self.sample is None else batch.slice(0, self.sample - rows)
                writer.write_table(wanted)
                rows += wanted.num_rows
                if rows == self.sample:
                    break
        files.sync(path)
        return Part(path.name, rows, path.stat().st_size)

    def _batches(self, file: Input, advance: Advance) -> Iterator[pa.Table]:
        dates: set[date] = set()
        try:
            for batch in file.batches(advance):
                if self._stop.is_set():
                    return
                dates |= column_dates(self.source.release_date, batch)
                if len(dates) > 1:
                    raise PorteiraError(
                        f"{file.member.label} has rows of {min(dates)} and of {max(dates)}. "
                        "Load one release at a time."
                    )
                if batch.num_rows:
                    yield self._with_origin(file, batch)
        except PorteiraError:
            self._stop.set()
            # A changed byte garbles rows long before the checksum at the end tells why.
            if file.member.entry:
                file.member.verify()
            raise

    def _with_origin(self, file: Input, batch: pa.Table) -> pa.Table:
        rows = batch.num_rows
        absent = pa.chunked_array([pa.nulls(rows, pa.string())])
        declared = [
            batch.column(name) if name in batch.column_names else absent
            for name in file.table.columns
        ]
        first = pa.repeat(pa.scalar(0, pa.int32()), rows)
        origin = {
            "source_file": pa.DictionaryArray.from_arrays(first, pa.array([file.member.label])),
            "release_date": pa.repeat(pa.scalar(self.release_date), rows),
            "load_version": pa.DictionaryArray.from_arrays(first, pa.array([self.load_version])),
            "landed_at": pa.repeat(pa.scalar(self.landed_at), rows),
        }
        return pa.table([*declared, *origin.values()], names=[*file.table.columns, *origin])
