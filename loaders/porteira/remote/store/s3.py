"""A store under an S3 prefix. Credentials, region and endpoint are AWS's usual settings."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from heapq import merge
from pathlib import Path
from typing import IO, Any, cast

import boto3
import tenacity
from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from porteira.remote.store.base import Entry, NotStoredError, Store, StoreError

_ABSENT = ("404", "NoSuchKey", "NoSuchVersion")
_CHANGED = ("PreconditionFailed", "ConditionalRequestConflict")


class _BrokenBodyError(StoreError):
    """A body broke off after the answer began, which boto3 does not retry."""


_rereading = tenacity.retry(
    retry=tenacity.retry_if_exception_type(_BrokenBodyError),
    stop=tenacity.stop_after_attempt(3),
    reraise=True,
)


class S3Store(Store):
    workers = 32

    def __init__(self, url: str) -> None:
        self.bucket, _, prefix = url.removeprefix("s3://").partition("/")
        self.prefix = f"{prefix.rstrip('/')}/" if prefix.rstrip("/") else ""
        self.location = f"s3://{self.bucket}/{self.prefix}".rstrip("/")
        config = Config(retries={"mode": "standard"}, max_pool_connections=4 * self.workers)
        with self._explaining(""):
            self.client = boto3.Session().client("s3", config=config)

    def entries(self, prefix: str = "") -> Iterator[Entry]:
        pages = self.client.get_paginator("list_objects_v2")
        with self._explaining(prefix):
            for page in pages.paginate(Bucket=self.bucket, Prefix=self.prefix + prefix):
                yield from self._listed(page.get("Contents", []))

    def versions(self, prefix: str = "") -> Iterator[Entry]:
        pages = self.client.get_paginator("list_object_versions")
        with self._explaining(prefix):
            for page in pages.paginate(Bucket=self.bucket, Prefix=self.prefix + prefix):
                yield from merge(
                    self._listed(page.get("DeleteMarkers", [])),
                    self._listed(page.get("Versions", [])),
                    key=lambda entry: entry.key,
                )

    def stat(self, key: str) -> Entry | None:
        try:
            with self._explaining(key):
                head = self.client.head_object(**self._address(key))
        except NotStoredError:
            return None
        etag = head["ETag"].strip('"')
        return Entry(key, head["ContentLength"], head["LastModified"], etag, head.get("VersionId"))

    @contextmanager
    def open(self, key: str, version_id: str | None = None, **options: str) -> Iterator[IO[bytes]]:
        with self._explaining(key):
            body = self.client.get_object(**self._address(key, version_id) | options)["Body"]
        try:
            with closing(body):
                yield cast(IO[bytes], body)
        except BotoCoreError as error:
            raise _BrokenBodyError(f"Reading {self.location}/{key} failed: {error}") from None

    @_rereading
    def read(self, key: str, version_id: str | None = None, *, span: range | None = None) -> bytes:
        if span is not None and not span:
            return b""
        options = {"Range": f"bytes={span.start}-{span.stop - 1}"} if span else {}
        with self.open(key, version_id, **options) as body:
            return body.read()

    @_rereading
    def download(self, key: str, path: Path, version_id: str | None = None) -> None:
        with self.open(key, version_id) as body, path.open("wb") as target:
            shutil.copyfileobj(body, target, 1 << 20)

    def write(self, key: str, content: bytes) -> None:
        with self._explaining(key):
            self.client.put_object(**self._address(key), Body=content)

    def upload(self, key: str, path: Path) -> None:
        with self._explaining(key):
            self.client.upload_file(str(path), self.bucket, self.prefix + key)

    def is_versioned(self) -> bool:
        with self._explaining(""):
            return self.client.get_bucket_versioning(Bucket=self.bucket).get("Status") == "Enabled"

    def delete_if_unchanged(self, entry: Entry) -> bool:
        with self._explaining(entry.key):
            try:
                # With a version id, S3 would destroy that version in place of adding a marker.
                self.client.delete_object(**self._address(entry.key), IfMatch=f'"{entry.etag}"')
            except ClientError as error:
                if _code(error) in (*_CHANGED, *_ABSENT):
                    return False
                raise
        return True

    def _address(self, key: str, version_id: str | None = None) -> dict[str, Any]:
        version = {"VersionId": version_id} if version_id else {}
        return {"Bucket": self.bucket, "Key": self.prefix + key, **version}

    def _listed(self, items: list[Any]) -> Iterator[Entry]:
        # The AWS console shows folders by storing an empty object whose key ends in a slash.
        for item in items:
            if item.get("Size") or not item["Key"].endswith("/"):
                yield Entry(
                    key=item["Key"].removeprefix(self.prefix),
                    size=item.get("Size", 0),
                    modified_at=item["LastModified"],
                    etag=item.get("ETag", "").strip('"'),
                    version_id=item.get("VersionId"),
                    is_current=item.get("IsLatest", True),
                    is_delete_marker="Size" not in item,
                )

    @contextmanager
    def _explaining(self, key: str) -> Iterator[None]:
        try:
            yield
        except (ClientError, BotoCoreError, Boto3Error) as error:
            if isinstance(error, ClientError) and _code(error) in _ABSENT:
                raise NotStoredError(f"{key} is not in {self.location}.") from None
            raise StoreError(f"S3 failed at {self.location}/{key}: {error}") from None


def _code(error: ClientError) -> str:
    return error.response.get("Error", {}).get("Code", "")
