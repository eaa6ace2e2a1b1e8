"""Writes a release's files as Parquet parts, several at a time."""

import hashlib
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
from porteira.formats.shape_columns import SHAPE_COLUMNS
from porteira.sources.declarations.source import Source
from porteira.sources.landing.dating import column_dates
from porteira.sources.landing.inputs import Input
from porteira.sources.landing.rejects import Rejects
from porteira.sources.landing.releases import part_name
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
    _rejects: list[Rejects] = field(default_factory=list)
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
        for rejects in self._rejects:
            name = rejects.file.table.rejects_name
            tables.setdefault(name, []).append(self._write_rejects(rejects))
        return {name: RawTable(tuple(its_parts)) for name, its_parts in tables.items()}

    def _groups(self, inputs: Sequence[Input]) -> list[list[Input]]:
        groups: dict[tuple[str, str], list[Input]] = {}
        for each in inputs:
            # A record's place in its part is its place in its file.
            is_alone = each.member.size >= _OWN_PART_BYTES or self.source.records
            label = each.member.label if is_alone and self.sample is None else ""
            groups.setdefault((each.slice_name, label), []).append(each)
        return list(groups.values())

    def _new_path(self, file: Input) -> Path:
        return self.folder / part_name(self.load_version, file.period, secrets.token_hex(6))

    def _write_rejects(self, rejects: Rejects) -> Part:
        path, lines = self._new_path(rejects.file), pa.table({"line": rejects.lines})
        rows = self._with_origin(rejects.file, lines, ["line"])
        pq.write_table(rows, path, compression="zstd", store_schema=False)
        files.sync(path)
        return Part(path.name, rows.num_rows, path.stat().st_size)

    def _write_part(self, group: Sequence[Input], advance: Advance) -> Part:
        path = self._new_path(group[0])
        rows = 0
        with pq.ParquetWriter(
            path,
            self._with_origin(group[0], pa.table({}), group[0].table.columns).schema,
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
        rejects, rows = Rejects(file), 0
        try:
            for batch in file.batches(advance, reject=rejects.lines.append):
                if self._stop.is_set():
                    return
                rows += batch.num_rows
                rejects.check(rows, is_whole=False)
                dates |= column_dates(self.source.release_date, batch)
                if len(dates) > 1:
                    raise PorteiraError(
                        f"{file.member.label} has rows of {min(dates)} and of {max(dates)}. "
                        "Load one release at a time."
                    )
                if batch.num_rows:
                    yield self._with_origin(file, batch, file.table.columns)
            rejects.check(rows, is_whole=True)
            if rejects.lines:
                self._rejects.append(rejects)
        except PorteiraError:
            self._stop.set()
            # A changed byte garbles rows long before the checksum at the end tells why.
            if file.member.entry:
                file.member.verify()
            raise

    def _with_origin(self, file: Input, batch: pa.Table, columns: Sequence[str]) -> pa.Table:
        rows = batch.num_rows
        absent = pa.chunked_array([pa.nulls(rows, pa.string())])
        declared = {n: batch.column(n) if n in batch.column_names else absent for n in columns}
        for name in declared.keys() & file.table.hashed_columns:
            hashes = list(map(_hashed, declared[name].to_pylist()))
            declared[name] = pa.chunked_array([pa.array(hashes, pa.string())])
        if file.table.has_checked_shapes:
            for name, kind in {**SHAPE_COLUMNS, "source_layer": pa.string()}.items():
                declared[name] = batch.column(name) if rows else absent.cast(kind)
        first = pa.repeat(pa.scalar(0, pa.int32()), rows)
        origin = {
            "source_file": pa.DictionaryArray.from_arrays(first, pa.array([file.member.label])),
            "release_date": pa.repeat(pa.scalar(self.release_date), rows),
            "load_version": pa.DictionaryArray.from_arrays(first, pa.array([self.load_version])),
            "landed_at": pa.repeat(pa.scalar(self.landed_at), rows),
        }
        if file.period:
            name = "loaded_area" if self.source.land else "period"
            origin[name] = pa.DictionaryArray.from_arrays(first, pa.array([file.period]))
        return pa.table([*declared.values(), *origin.values()], names=[*declared, *origin])


def _hashed(number: str | None) -> str | None:
    """Hash a number without its first zeros, which a spreadsheet drops."""
    bare = (number or "").strip().lstrip("0")
    return hashlib.sha256(bare.encode()).hexdigest()[:20] if bare else None
