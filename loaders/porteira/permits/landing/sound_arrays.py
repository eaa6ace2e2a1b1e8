"""Copies the records of plainly sound JSON arrays to Parquet, for half of what DuckDB spends.

Nearly every file of a download is such an array. A file is never judged here: one that raises any
doubt is left out, and `record_files` then reads it or says why it is corrupt. Both give the same
rows. This runs in the worker processes of `array_workers`, so it imports little.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import md5
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from porteira.core import files
from porteira.permits.landing.limits import DEEPEST_PERMIT, LARGEST_PERMIT

# A file is held in memory whole.
LARGEST_ARRAY = 50_000_000
_BYTES_IN_A_GROUP = 12_000_000
_MOMENT = pa.timestamp("us", "UTC")
_COLUMNS: dict[str, pa.DataType] = {
    "record": pa.string(),
    "content_hash": pa.binary(),
    "source_path": pa.string(),
    "source_modified_at": _MOMENT,
    "landed_at": _MOMENT,
}
_ABOUT_THE_FILE = ["source_path", "source_modified_at", "landed_at"]
_split_array = msgspec.json.Decoder(list[msgspec.Raw]).decode


class ListedFile(NamedTuple):
    """`modified_at` is in microseconds since 1970."""

    number: int
    path: str
    size: int
    source_path: str
    modified_at: int


@dataclass
class _RowGroup:
    files: list[ListedFile] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    records: list[Any] = field(default_factory=list)
    size: int = 0


def copy_sound_arrays(arrays: Sequence[ListedFile], part: Path, landed_at: datetime) -> list[int]:
    """Write the records of the sound files into `part`, and return those files' numbers."""
    copied: list[int] = []
    with pq.ParquetWriter(
        part,
        pa.schema(_COLUMNS),
        compression="zstd",
        compression_level=1,
        use_dictionary=_ABOUT_THE_FILE,
        write_statistics=_ABOUT_THE_FILE,
        store_schema=False,
    ) as writer:
        for group in _row_groups(arrays):
            if group.records:
                if (rows := _rows(group, landed_at)) is None:
                    continue
                writer.write_table(rows)
            copied += (file.number for file in group.files)
    files.sync(part)
    return copied


def _row_groups(arrays: Sequence[ListedFile]) -> Iterator[_RowGroup]:
    group = _RowGroup()
    for file in arrays:
        if (records := _read_array(file)) is not None:
            group.files.append(file)
            group.counts.append(len(records))
            group.records += records
            group.size += file.size
        if group.size >= _BYTES_IN_A_GROUP:
            yield group
            group = _RowGroup()
    yield group


def _read_array(file: ListedFile) -> list[msgspec.Raw] | None:
    """Return the items as written, or None unless the file is strict JSON and is not changing."""
    try:
        with open(file.path, "rb", buffering=0) as stream:  # noqa: PTH123
            before = os.fstat(stream.fileno())
            content = stream.read(file.size + 1)
            after = os.fstat(stream.fileno())
        if len(content) == after.st_size == file.size and before.st_mtime_ns == after.st_mtime_ns:
            return _split_array(content)
    except (OSError, msgspec.DecodeError, RecursionError):
        pass
    return None


def _rows(group: _RowGroup, landed_at: datetime) -> pa.Table | None:
    """Return the group's rows, or None if any record may be no permit."""
    count = len(group.records)
    text = b"".join(group.records)
    offsets = np.zeros(count + 1, np.int32)
    np.cumsum(np.fromiter(map(len, group.records), np.int32, count), out=offsets[1:])
    records = _arrow(pa.string(), count, offsets, text)
    if not (_is_utf8(records) and _are_objects_within_limits(np.frombuffer(text, "u1"), offsets)):
        return None
    hashes = b"".join([md5(record, usedforsecurity=False).digest() for record in group.records])
    file_of_row = np.repeat(np.arange(len(group.files)), group.counts)
    columns = [
        records,
        _arrow(pa.binary(16), count, hashes).cast(pa.binary()),
        pa.array([file.source_path for file in group.files]).take(file_of_row),
        pa.array([file.modified_at for file in group.files], _MOMENT).take(file_of_row),
        pa.repeat(pa.scalar(landed_at, _MOMENT), count),
    ]
    return pa.table(columns, names=list(_COLUMNS))


def _arrow(kind: pa.DataType, count: int, *buffers: Any) -> "pa.Array[Any]":
    return pa.Array.from_buffers(kind, count, [None, *map(pa.py_buffer, buffers)])


def _is_utf8(records: "pa.Array[Any]") -> bool:
    try:
        records.validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _are_objects_within_limits(text: NDArray[np.uint8], offsets: NDArray[np.int32]) -> bool:
    longest = np.diff(offsets).max()
    if longest > LARGEST_PERMIT or (text[offsets[:-1]] != ord("{")).any():
        return False
    if longest <= 2 * DEEPEST_PERMIT:
        return True
    # A record is no deeper than it has opening brackets. `[` and `{` differ in this one bit.
    openings = np.flatnonzero(text | 0x20 == ord("{"))
    return bool(np.diff(np.searchsorted(openings, offsets)).max() <= DEEPEST_PERMIT)
