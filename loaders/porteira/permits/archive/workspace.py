"""Local copies of the archive's plans and manifests, and a small DuckDB to query them."""

import secrets
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import duckdb

from porteira.core.errors import PorteiraError
from porteira.core.progress import progress
from porteira.core.scratch import ScratchFolder
from porteira.core.settings import Settings, shipped_project
from porteira.core.threads import in_parallel
from porteira.permits.archive.layout import Dataset
from porteira.remote.store import Entry, Store
from porteira.warehouse.duck import configure_session, engine_config
from porteira.warehouse.sql_text import file_list

# The rest of the archive's 2 GB is for the files on their way through.
_MEMORY_LIMIT = "500MB"
_NOTHING_YET = """(
    select '' as key, '' as version_id, now() as last_modified, 0::bigint as size, '' as etag,
        true as is_current, 0 as part, 0::bigint as position, '' as sha256, 0::bigint as first_row,
        '' as part_etag
    limit 0
)"""


_EPOCH = datetime.fromtimestamp(0, UTC)
# Select these to make an `entry_from` a row.
ENTRY_COLUMNS = "key, size, epoch_us(last_modified), etag, version_id, is_current"


def entry_from(row: Sequence[Any]) -> Entry:
    key, size, microseconds, etag, version_id, is_current = row[:6]
    modified_at = _EPOCH + timedelta(microseconds=microseconds)
    return Entry(key, size, modified_at, etag, version_id, is_current)


class Workspace:
    """A DuckDB over copies of plans and manifests, in a folder that is removed on closing."""

    def __init__(self, store: Store, home: Path | None = None) -> None:
        self.store = store
        self._folder = ScratchFolder(home)
        self._copies: dict[Entry, Path] = {}
        self._copying = threading.Lock()
        folder = self._folder.path
        settings = Settings(folder, shipped_project(), chosen_memory_limit=_MEMORY_LIMIT)
        self.connection = duckdb.connect(config=engine_config(settings, folder / "spill"))
        configure_session(self.connection)

    def close(self) -> None:
        self.connection.close()
        self._folder.remove()

    def new_path(self) -> Path:
        return self._folder.path / secrets.token_hex(8)

    def relation(self, dataset: Dataset, kind: str) -> str:
        """Return SQL with a row per file of the dataset: those in a `plan`, or those `verified`."""
        entries = self.store.entries(dataset.folder(kind))
        return self.relation_of(entry for entry in entries if entry.key.endswith(".parquet"))

    def relation_of(self, entries: Iterable[Entry]) -> str:
        with self._copying:
            paths = list(in_parallel(self._local_copy, entries, self.store.workers))
        if not paths:
            return _NOTHING_YET
        return f"read_parquet({file_list(paths)}, hive_partitioning = false)"

    def load_listing(self, entries: Iterable[Entry], task: str) -> None:
        """Make the table `listed`. A version that has no id is `null`, as S3 calls it."""
        from porteira.remote.store.tables import entry_table, in_groups

        self.connection.execute(f"create or replace table listed as from {_NOTHING_YET}")
        with progress(task, None, "files") as advance:
            listed = 0
            for group in in_groups(entries):
                self.connection.register("some_files", entry_table(group))
                self.connection.execute(
                    "insert into listed by name "
                    "select some_files.* replace (coalesce(version_id, 'null') as version_id), "
                    f"{listed} + place as position "
                    f"from some_files positional join range({len(group)}) as places (place)"
                )
                listed += len(group)
                advance(len(group))
        self.connection.unregister("some_files")

    def rows(
        self, query: str, parameters: Mapping[str, object] | None = None
    ) -> Iterator[tuple[Any, ...]]:
        """Yield a query's rows, fetched in batches. Several such queries can be open at once."""
        with self.connection.cursor() as cursor:
            cursor.execute(query, parameters)
            while rows := cursor.fetchmany(10_000):
                yield from rows

    def _local_copy(self, entry: Entry) -> Path:
        import pyarrow as pa
        import pyarrow.parquet as pq

        if entry not in self._copies:
            self.store.download(entry.key, path := self.new_path())
            try:
                pq.read_metadata(path)
            except (pa.ArrowException, OSError):
                raise PorteiraError(
                    f"{self.store.location}/{entry.key} is damaged. "
                    "Restore it from an earlier version."
                ) from None
            self._copies[entry] = path
        return self._copies[entry]
