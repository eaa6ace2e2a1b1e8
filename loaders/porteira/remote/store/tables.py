"""Listings of millions of keys, as Arrow tables that DuckDB can take in a few at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import pyarrow as pa

from porteira.remote.store.base import Entry, StoreError

T = TypeVar("T")


def in_groups(items: Iterable[T], size: int = 50_000) -> Iterator[list[T]]:
    remaining = iter(items)
    while group := list(islice(remaining, size)):
        yield group


def entry_table(entries: Sequence[Entry], **more_columns: "pa.Array[Any]") -> pa.Table:
    try:
        keys = pa.array([entry.key for entry in entries], pa.string())
    except UnicodeEncodeError as error:
        raise StoreError(f"The name {error.object!r} is not UTF-8. Rename it.") from None
    microseconds = [round(entry.modified_at.timestamp() * 1e6) for entry in entries]
    return pa.table(
        {
            "key": keys,
            "version_id": pa.array([entry.version_id for entry in entries], pa.string()),
            "last_modified": pa.array(microseconds, pa.timestamp("us", "UTC")),
            "size": pa.array([entry.size for entry in entries], pa.int64()),
            "etag": pa.array([entry.etag for entry in entries], pa.string()),
            "is_current": pa.array([entry.is_current for entry in entries], pa.bool_()),
            **more_columns,
        }
    )
