"""A table's exports in S3. Each has a prefix of its own, so none is ever written over."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.core.progress import log, progress
from porteira.core.threads import in_parallel
from porteira.export.parquet_files import files_in
from porteira.remote.store import Store, StoreError

# Each upload sends several parts at once by itself.
_UPLOADS_AT_ONCE = 4


@dataclass(frozen=True)
class S3Exports:
    """One table's exports. Each prefix names the database, since two may export to one place."""

    store: Store
    database: str

    def require_reachable(self) -> None:
        next(self.store.entries(f"{self.database}-"), None)

    def upload(self, folder: Path) -> str:
        """Copy the files to a new prefix, check that they are all there, and return its URL."""
        prefix = f"{self.database}-{datetime.now(UTC):%Y%m%dT%H%M%S%f}-{secrets.token_hex(3)}/"
        paths = {prefix + file.relative_to(folder).as_posix(): file for file in files_in(folder)}
        sizes = {key: path.stat().st_size for key, path in paths.items()}

        def send(key: str) -> int:
            self.store.upload(key, paths[key])
            return sizes[key]

        with progress(
            f"Uploading to {self.store.location}", sum(sizes.values()), "bytes"
        ) as advance:
            for size in in_parallel(send, paths, _UPLOADS_AT_ONCE):
                advance(size)
        url = f"{self.store.location}/{prefix}"
        if {entry.key: entry.size for entry in self.store.entries(prefix)} != sizes:
            raise PorteiraError(
                f"{url} does not hold the files that were sent. Nothing was registered: "
                "run the command again."
            )
        return url

    def remove_older_than(self, replaced_locations: Iterable[str]) -> None:
        """Delete the exports before the one just replaced, which queries may still be reading."""
        keys = (location.removeprefix(f"{self.store.location}/") for location in replaced_locations)
        oldest_kept = min(filter(None, map(self._export_of, keys)), default="")
        try:
            for entry in list(self.store.entries(f"{self.database}-")):
                if (export := self._export_of(entry.key)) and export < oldest_kept:
                    self.store.delete_if_unchanged(entry)
        except StoreError as error:
            log(f"The export is complete, but older ones could not be removed. {error}")

    def _export_of(self, key: str) -> str | None:
        named = re.match(rf"{self.database}-\d{{8}}T\d{{12}}-[0-9a-f]{{6}}/", key)
        return named[0] if named else None
