"""A part of the archive: a Parquet file with each file's exact bytes, in one row or several."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from porteira.core.errors import PorteiraError
from porteira.permits.archive.layout import FORMAT_VERSION
from porteira.remote.store import Entry

# Athena reads no row over 32 MB.
CHUNK_BYTES = 16_000_000
_ROWS_IN_A_GROUP = 10_000
_LONGEST_CHARACTER = 4
_FIELDS: dict[str, pa.DataType] = {
    "key": pa.string(),
    "version_id": pa.string(),
    "last_modified": pa.timestamp("us", "UTC"),
    "size": pa.int64(),
    "etag": pa.string(),
    "sha256": pa.string(),
    "is_valid_json": pa.bool_(),
    "json_error": pa.string(),
    "chunk_index": pa.int32(),
    "n_chunks": pa.int32(),
    "content": pa.binary(),
    "archived_at": pa.timestamp("us", "UTC"),
}
SCHEMA = pa.schema(_FIELDS, metadata={"format_version": str(FORMAT_VERSION)})
Row = dict[str, Any]


class DamagedPartError(PorteiraError):
    """The part does not hold what was put into it."""


class ArchivePartWriter:
    def __init__(self, path: Path) -> None:
        self._writer = pq.ParquetWriter(
            path,
            SCHEMA,
            compression="zstd",
            compression_level=3,
            use_dictionary=False,
            write_statistics=["key", "last_modified"],
            write_page_checksum=True,
        )
        self._archived_at = datetime.now(UTC)
        self._rows: list[Row] = []
        self._bytes = 0

    def add(self, entry: Entry, content: IO[bytes], json_error: str | None) -> None:
        content.seek(0)
        sha256 = hashlib.file_digest(content, "sha256").hexdigest()  # type: ignore[arg-type]
        lengths = _chunk_lengths(content)
        content.seek(0)
        for index, length in enumerate(lengths):
            values = (
                *(entry.key, entry.version_id, entry.modified_at, sum(lengths), entry.etag, sha256),
                *(json_error is None, json_error, index, len(lengths), content.read(length)),
                self._archived_at,
            )
            self._rows.append(dict(zip(_FIELDS, values, strict=True)))
            self._bytes += length
            if self._bytes >= CHUNK_BYTES / 2 or len(self._rows) >= _ROWS_IN_A_GROUP:
                self._flush()

    def close(self) -> None:
        self._flush()
        self._writer.close()

    def _flush(self) -> None:
        if self._rows:
            self._writer.write_table(pa.Table.from_pylist(self._rows, SCHEMA))
        self._rows, self._bytes = [], 0


def _chunk_lengths(content: IO[bytes]) -> list[int]:
    """Return the lengths of a file's chunks, cut between characters so that each decodes alone."""
    size, start, lengths = content.seek(0, 2), 0, []
    while size - start > CHUNK_BYTES:
        content.seek(start + CHUNK_BYTES - _LONGEST_CHARACTER + 1)
        before_the_cut = reversed(content.read(_LONGEST_CHARACTER))
        back = next((at for at, byte in enumerate(before_the_cut) if byte >> 6 != 0b10), 0)
        lengths.append(CHUNK_BYTES - back)
        start += lengths[-1]
    return [*lengths, size - start]


class PartReader:
    """Reads files out of a part. It holds one row group in memory, so read them in order."""

    def __init__(self, path: Path, name: str) -> None:
        self._name = name
        with self._explaining():
            self._file = pq.ParquetFile(path, page_checksum_verification=True)
            if not self._file.schema_arrow.equals(SCHEMA):
                raise self.damaged("its columns are not the archive's")
            groups = map(self._file.metadata.row_group, range(self._file.num_row_groups))
            self._starts = [0, *accumulate(group.num_rows for group in groups)]
        self._group: tuple[int, list[Row]] = (-1, [])

    def __len__(self) -> int:
        return self._starts[-1]

    def row(self, number: int) -> Row:
        if number >= len(self):
            raise self.damaged("rows are missing")
        group = bisect_right(self._starts, number) - 1
        if self._group[0] != group:
            with self._explaining():
                self._group = group, self._file.read_row_group(group).to_pylist()
        return self._group[1][number - self._starts[group]]

    def chunks(self, first_row: int, key: str) -> Iterator[bytes]:
        """Yield the content of the file that starts at that row. Raise at its end if damaged."""
        first, digest, size = self.row(first_row), hashlib.sha256(), 0
        for index in range(first["n_chunks"] or 0):
            row = self.row(first_row + index)
            if (row["key"], row["chunk_index"]) != (key, index) or row["content"] is None:
                raise self.damaged(f"a chunk of {key} is missing")
            digest.update(row["content"])
            size += len(row["content"])
            yield row["content"]
        if not first["n_chunks"] or (size, digest.hexdigest()) != (first["size"], first["sha256"]):
            raise self.damaged(f"the content of {key} has changed")

    def damaged(self, cause: str) -> DamagedPartError:
        return DamagedPartError(f"{self._name} is damaged: {cause}.")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise self.damaged(f"it cannot be read ({str(error).strip()})") from None
