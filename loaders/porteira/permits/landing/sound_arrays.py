"""Copies the records of plainly sound JSON arrays to Parquet, at less cost than DuckDB.

Nearly every file of a download is such an array. A file is never judged here: one that raises any
doubt is left out, and `record_files` then reads it or says why it is corrupt. Both give the same
rows. This runs in the worker processes of `array_workers`, so it imports little.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import md5
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import ArrayLike

from porteira.core import files
from porteira.permits.landing.limits import DEEPEST_PERMIT, LARGEST_PERMIT

# A file is held in memory whole.
LARGEST_ARRAY = 50_000_000
_BYTES_IN_A_GROUP = 12_000_000
_FILES_AHEAD = 64
_MOMENT = pa.timestamp("us", "UTC")
_COLUMNS: dict[str, pa.DataType] = {
    "record": pa.string(),
    "content_hash": pa.binary(),
    "source_path": pa.string(),
    "source_modified_at": _MOMENT,
    "landed_at": _MOMENT,
}
_ABOUT_THE_FILE = ["source_path", "source_modified_at", "landed_at"]
_Column: TypeAlias = "pa.Array[Any]"
_split_array = msgspec.json.Decoder(list[msgspec.Raw]).decode


class ListedFile(NamedTuple):
    """`modified_at`, like `landed_at` below, is in microseconds since 1970."""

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


def copy_sound_arrays(arrays: Sequence[ListedFile], part: Path, landed_at: int) -> list[int]:
    """Write the records of the sound files into `part`, and return those files' numbers."""
    copied: list[int] = []
    with pq.ParquetWriter(
        part,
        pa.schema(_COLUMNS),
        compression="zstd",
        compression_level=1,
        use_dictionary=_ABOUT_THE_FILE,  # type: ignore[arg-type]
        # The build looks for rows of tables several times, and skips a group by its records' range.
        write_statistics=["record", *_ABOUT_THE_FILE],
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
    for file, later in zip_longest(arrays, arrays[_FILES_AHEAD:]):
        if later:
            _read_ahead(later.path)
        if (records := _read_array(file)) is not None:
            group.files.append(file)
            group.counts.append(len(records))
            group.records += records
            group.size += file.size
        if group.size >= _BYTES_IN_A_GROUP:
            yield group
            group = _RowGroup()
    yield group


def _read_ahead(path: str) -> None:
    """Have the disk fetch a file while those before it are copied."""
    if sys.platform == "linux":
        with suppress(OSError), open(path, "rb", buffering=0) as stream:  # noqa: PTH123
            os.posix_fadvise(stream.fileno(), 0, 0, os.POSIX_FADV_WILLNEED)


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


def _rows(group: _RowGroup, landed_at: int) -> pa.Table | None:
    """Return the group's rows, or None if any record may be no permit."""
    records = _texts(group.records)
    if not (_is_utf8(records) and _are_objects_within_limits(records)):
        return None
    hashes = b"".join([md5(record, usedforsecurity=False).digest() for record in group.records])
    file_of_row = _numbers(np.repeat(np.arange(len(group.files)), group.counts), pa.int64())
    columns = [
        records,
        _from_buffers(pa.binary(16), len(records), hashes).cast(pa.binary()),
        _texts([file.source_path.encode() for file in group.files]).take(file_of_row),
        _numbers([file.modified_at for file in group.files], _MOMENT).take(file_of_row),
        _numbers(np.full(len(records), landed_at), _MOMENT),
    ]
    return pa.Table.from_arrays(columns, list(_COLUMNS))


def _texts(texts: Sequence[Any]) -> _Column:
    offsets = np.zeros(len(texts) + 1, np.int32)
    np.cumsum(np.fromiter(map(len, texts), np.int32, len(texts)), out=offsets[1:])
    return _from_buffers(pa.string(), len(texts), offsets, b"".join(texts))


def _numbers(numbers: ArrayLike, kind: pa.DataType) -> _Column:
    buffer = np.asarray(numbers, np.int64)
    return _from_buffers(kind, len(buffer), buffer)


def _from_buffers(kind: pa.DataType, length: int, *buffers: Any) -> _Column:
    """`pa.array` would go through the values one by one, and import pandas in each worker."""
    return pa.Array.from_buffers(kind, length, [None, *map(pa.py_buffer, buffers)])


def _is_utf8(records: _Column) -> bool:
    try:
        records.validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _are_objects_within_limits(records: _Column) -> bool:
    buffers: list[Any] = records.buffers()
    offsets, text = np.frombuffer(buffers[1], np.int32), np.frombuffer(buffers[2], np.uint8)
    longest = np.diff(offsets).max()
    if longest > LARGEST_PERMIT or (text[offsets[:-1]] != ord("{")).any():
        return False
    if longest <= 2 * DEEPEST_PERMIT:
        return True
    # A record is no deeper than it has opening brackets. `[` and `{` differ in this one bit.
    openings = np.flatnonzero(text | 0x20 == ord("{"))
    return bool(np.diff(np.searchsorted(openings, offsets)).max() <= DEEPEST_PERMIT)
