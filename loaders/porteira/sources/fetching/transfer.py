"""Downloads one file: resumed after a break, checked, and not fetched again while unchanged."""

import hashlib
import os
import re
import zipfile
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx

from porteira.core import files
from porteira.core.progress import progress
from porteira.core.state_files import DamagedStateError, StateFormat
from porteira.remote.http import HttpClient, HttpError, TransientError
from porteira.sources.fetching.request import Request, refuse_non_data

_FORMAT = StateFormat(1)


@dataclass(frozen=True)
class Expected:
    """What the publisher says of a file, apart from sending it."""

    size: int | None = None
    sha256: str | None = None
    # Anything that changes when the file does.
    version: str | None = None


@dataclass
class _Receipt:
    """What the file beside it, or its `.part` while `sha256` is None, is a copy of."""

    asked: str
    etag: str | None = None
    modified: str | None = None
    size: int | None = None
    sha256: str | None = None

    @property
    def validator(self) -> str | None:
        is_strong = self.etag and not self.etag.startswith("W/")
        return self.etag if is_strong else self.modified


class Transfer:
    def __init__(
        self, client: HttpClient, request: Request, path: Path, expected: Expected, limit: int
    ) -> None:
        self._client, self._request, self._path = client, request, path
        self._expected, self._limit = expected, limit
        self._part = path.with_name(f".{path.name}.part")
        self._receipt_file = path.with_name(f".{path.name}.json")
        asked = repr((request.method, request.url, request.body, expected))
        self._receipt = self._stored_receipt(hashlib.sha256(asked.encode()).hexdigest())

    def run(self) -> Path:
        recorded = self._receipt.sha256
        is_held = recorded and self._path.is_file() and recorded == files.sha256(self._path)
        if is_held and (self._expected.version or self._expected.sha256):
            return self._path
        if not is_held and (recorded or not self._receipt.validator):
            # Bytes from an earlier run are kept only if the server can say that they still fit.
            self._start_over()
        self._client.retrying(self._attempt_while_advancing)
        return self._path

    def _attempt_while_advancing(self) -> None:
        """Only a break that brought no new bytes counts as a failed attempt."""
        furthest = self._bytes_held()
        while True:
            try:
                return self._attempt()
            except TransientError:
                if self._bytes_held() <= furthest:
                    raise
                furthest = self._bytes_held()

    def _attempt(self) -> None:
        options = self._request.options(self._conditions())
        with self._client.stream(**options, accept=(200, 206, 304, 416)) as response:
            if self._receipt.sha256 and self._is_unchanged(response):
                return
            if response.status_code == 200:
                self._begin(response)
            elif not self._continues(response):
                self._start_over()
                raise TransientError(f"{self._request.url} sent a part that was not asked for.")
            self._receive(response)
        self._finish()

    def _conditions(self) -> dict[str, str]:
        receipt = self._receipt
        # Offsets and sizes must be those of the file itself.
        headers: dict[str, str | None] = {"Accept-Encoding": "identity"}
        if receipt.sha256 and self._request.method == "GET":
            headers |= {"If-None-Match": receipt.etag, "If-Modified-Since": receipt.modified}
        elif held := self._bytes_held():
            headers |= {"Range": f"bytes={held}-", "If-Range": receipt.validator}
        return {name: value for name, value in headers.items() if value}

    def _is_unchanged(self, response: httpx.Response) -> bool:
        """Some servers ignore a conditional request, but their ETag still tells."""
        offered = (response.headers.get("etag"), _length(response))
        is_same = self._receipt.etag and offered == (self._receipt.etag, self._receipt.size)
        return response.status_code == 304 or bool(is_same)

    def _begin(self, response: httpx.Response) -> None:
        self._start_over()
        headers = response.headers
        size = _length(response)
        self._refuse_if_large(size or 0)
        self._receipt = _Receipt(
            self._receipt.asked, headers.get("etag"), headers.get("last-modified"), size
        )
        self._store_receipt()

    def _continues(self, response: httpx.Response) -> bool:
        span = re.fullmatch(r"bytes (\d+)-\d+/(\d+)", response.headers.get("content-range", ""))
        known = {"etag": self._receipt.etag, "last-modified": self._receipt.modified}
        has_changed = any(
            response.headers.get(name, was) != was for name, was in known.items() if was
        )
        if span is None or has_changed:
            return False
        self._receipt.size = self._receipt.size or int(span[2])
        return (int(span[1]), int(span[2])) == (self._bytes_held(), self._receipt.size)

    def _receive(self, response: httpx.Response) -> None:
        held = self._bytes_held()
        left = self._receipt.size and self._receipt.size - held
        with ExitStack() as stack:
            part = stack.enter_context(self._part.open("ab"))
            advance = stack.enter_context(progress(f"Fetching {self._path.name}", left, "bytes"))
            if _is_packed(response):
                # What was unpacked on the way has no offset to resume from.
                stack.push(lambda failure, *_: self._start_over() if failure else None)
            for chunk in response.iter_bytes():
                held += part.write(chunk)
                self._refuse_if_large(held)
                advance(len(chunk))

    def _finish(self) -> None:
        url, held = self._request.url, self._bytes_held()
        size = self._receipt.size if self._expected.size is None else self._expected.size
        if held == 0 or held < (size or 0):
            raise TransientError(
                f"{url} sent {f'only {held:,} bytes' if held else 'an empty file'}."
            )
        try:
            self._receipt.sha256 = self._checked_hash(held, size)
        except HttpError:
            self._start_over()
            raise
        with suppress(ValueError, OverflowError):
            modified = parsedate_to_datetime(self._receipt.modified or "").timestamp()
            os.utime(self._part, (modified, modified))
        files.sync(self._part)
        self._part.replace(self._path)
        self._store_receipt()

    def _checked_hash(self, held: int, size: int | None) -> str:
        url = self._request.url
        with self._part.open("rb") as part:
            refuse_non_data(part.read(1000), url)
        if size is not None and held != size:
            raise HttpError(f"{url} sent {held:,} bytes, where {size:,} were announced.")
        if self._path.suffix.lower() == ".zip" and not zipfile.is_zipfile(self._part):
            raise HttpError(f"{url} sent a file that is not a whole zip.")
        digest = files.sha256(self._part)
        if self._expected.sha256 not in (None, digest):
            raise HttpError(f"{url} sent a file that does not match its published SHA-256.")
        return digest

    def _refuse_if_large(self, size: int) -> None:
        if size > self._limit:
            self._start_over()
            raise HttpError(
                f"{self._request.url} holds more than {self._limit // 10**6:,} MB, which is this "
                "source's limit for one file (`max_file_mb`)."
            )

    def _bytes_held(self) -> int:
        return self._part.stat().st_size if self._part.exists() else 0

    def _start_over(self) -> None:
        self._part.unlink(missing_ok=True)
        self._receipt_file.unlink(missing_ok=True)
        self._receipt = _Receipt(self._receipt.asked)

    def _stored_receipt(self, asked: str) -> _Receipt:
        with (
            suppress(FileNotFoundError, DamagedStateError),
            _FORMAT.reading(self._receipt_file.read_bytes(), self._receipt_file) as stored,
        ):
            if stored["asked"] == asked:
                return _Receipt(**stored)
        return _Receipt(asked)

    def _store_receipt(self) -> None:
        _FORMAT.write(self._receipt_file, asdict(self._receipt))


def _is_packed(response: httpx.Response) -> bool:
    return bool(response.headers.get("content-encoding", "identity") != "identity")


def _length(response: httpx.Response) -> int | None:
    length = response.headers.get("content-length", "")
    return int(length) if length.isdecimal() and not _is_packed(response) else None
