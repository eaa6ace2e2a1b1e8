"""An answer on its way to the store: in memory when it is small, on disk when it is not."""

import json
import secrets
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from porteira.core.settings import Settings
from porteira.permits.landing.corrupt import find_corrupt
from porteira.permits.landing.limits import LARGEST_SUMMARY
from porteira.remote.store import Store
from porteira.warehouse.duck import scratch_connection

_LARGEST_IN_MEMORY = 1_000_000
# Each check of a large body takes some hundreds of megabytes.
_ONE_LARGE_CHECK = threading.Lock()


@dataclass(frozen=True)
class Body:
    content: bytes | Path

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)

    def read(self) -> bytes:
        return self.content.read_bytes() if isinstance(self.content, Path) else self.content

    def save(self, store: Store, key: str) -> None:
        if isinstance(self.content, Path):
            store.upload(key, self.content)
        else:
            store.write(key, self.content)

    def discard(self) -> None:
        if isinstance(self.content, Path):
            self.content.unlink(missing_ok=True)


def receive(chunks: Iterator[bytes], spool: Path) -> Body:
    start = bytearray()
    for chunk in chunks:
        start += chunk
        if len(start) > _LARGEST_IN_MEMORY:
            break
    else:
        return Body(bytes(start))
    path = spool / f"{secrets.token_hex(8)}.json"
    try:
        with path.open("wb") as file:
            file.write(start)
            file.writelines(chunks)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return Body(path)


def parse(content: bytes) -> object:
    """Return the JSON value, or None when the content is no JSON."""

    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        return json.loads(content.decode("utf-8-sig"), parse_constant=refuse)
    except (ValueError, RecursionError):
        return None


def is_summary(body: Body) -> bool:
    """Whether a body can be a summary. Its shape is not public, so any object or array passes."""
    return body.size <= LARGEST_SUMMARY and isinstance(parse(body.read()), dict | list)


def holds_permits(body: Body, settings: Settings) -> bool:
    if isinstance(body.content, bytes):
        permits = parse(body.content)
        return isinstance(permits, list) and all(isinstance(each, dict) for each in permits)
    with _ONE_LARGE_CHECK, scratch_connection(settings) as connection:
        return not find_corrupt(connection, {str(body.content): body.size})
