"""A stream of rows as zstd Parquet files, in a folder for each value of a key.

DuckDB's partitioned COPY reads on while it writes, and spills the backlog without bound.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from porteira.core.threads import in_parallel

FILE_BYTES = 256 * 2**20
# Rows wait so that row groups are large, even when every batch holds every value.
MOST_WAITING_BYTES = 256 * 2**20


class _Partition:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._files_written = 0
        self._writer: pq.ParquetWriter | None = None

    def write(self, rows: pa.Table) -> None:
        file = self._folder / f"part-{self._files_written}.parquet"
        self._writer = self._writer or pq.ParquetWriter(
            file, rows.schema, compression="zstd", store_schema=False
        )
        self._writer.write_table(rows)
        if file.stat().st_size >= FILE_BYTES:
            self.close()

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None
            self._files_written += 1


def write_partitions(batches: Iterable[pa.RecordBatch], folder: Path, key: str | None) -> None:
    """Write the rows to a folder for each value of `key`, with 0 for null.

    The key is in the paths alone. With no key, `folder` holds the files.
    """
    partitions: dict[str, _Partition] = {}

    def write(group: tuple[str, pa.Table]) -> None:
        name, rows = group
        if name not in partitions:
            partitions[name] = _Partition(folder / name)
        partitions[name].write(rows)

    try:
        # One row group is written while the next is read, and reading never gets further ahead.
        list(in_parallel(write, _row_groups(batches, key), 1, weigh=lambda _: 0.5))
    finally:
        for partition in partitions.values():
            partition.close()


def _row_groups(
    batches: Iterable[pa.RecordBatch], key: str | None
) -> Iterator[tuple[str, pa.Table]]:
    waiting: dict[str, list[pa.RecordBatch]] = {}
    sizes: dict[str, int] = {}
    for batch in batches:
        for name, rows in _split(batch, key):
            waiting.setdefault(name, []).append(rows)
            sizes[name] = sizes.get(name, 0) + rows.get_total_buffer_size()
        while sum(sizes.values()) > MOST_WAITING_BYTES:
            largest = max(sizes, key=sizes.__getitem__)
            del sizes[largest]
            yield largest, pa.Table.from_batches(waiting.pop(largest))
    for name, rest in waiting.items():
        yield name, pa.Table.from_batches(rest)


def _split(batch: pa.RecordBatch, key: str | None) -> Iterator[tuple[str, pa.RecordBatch]]:
    if key is None:
        yield ".", batch
        return
    values, others = batch.column(key).fill_null(0), batch.drop_columns([key])
    for value in values.unique():
        yield f"{key}={value}", others.filter(pc.equal(values, value))
