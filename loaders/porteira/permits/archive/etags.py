"""Checks bytes against the ETag that S3 worked out when it was given them."""

import hashlib
import re
from collections.abc import Iterable

from porteira.remote.store import Entry

_MIB = 1 << 20
# An ETag does not say how large an upload's parts were. These are the usual clients' choices.
_USUAL_PART_SIZES = (8 * _MIB, 5 * _MIB, 16 * _MIB, 15 * _MIB, 50 * _MIB, 64 * _MIB, 100 * _MIB)


class _MultipartDigest:
    def __init__(self, part_size: int) -> None:
        self._part_size = self._room = part_size
        self._parts = [hashlib.md5(usedforsecurity=False)]

    def update(self, chunk: bytes) -> None:
        rest = memoryview(chunk)
        while rest:
            if not self._room:
                self._parts.append(hashlib.md5(usedforsecurity=False))
                self._room = self._part_size
            taken, rest = rest[: self._room], rest[self._room :]
            self._parts[-1].update(taken)
            self._room -= len(taken)

    def hexdigest(self) -> str:
        whole = hashlib.md5(b"".join(part.digest() for part in self._parts), usedforsecurity=False)
        return f"{whole.hexdigest()}-{len(self._parts)}"


def etag_matches(entry: Entry, chunks: Iterable[bytes]) -> bool:
    """Whether the bytes give the entry's ETag.

    False does not prove damage: with KMS, or in a folder, an ETag is no digest of the content.
    """
    digests: list[_MultipartDigest | hashlib._Hash] = [hashlib.md5(usedforsecurity=False)]
    if multipart := re.fullmatch(r"[0-9a-f]{32}-(\d+)", entry.etag):
        sizes = [size for size in _USUAL_PART_SIZES if -(-entry.size // size) == int(multipart[1])]
        digests = [_MultipartDigest(size) for size in sizes[:2]]
    for chunk in chunks:
        for digest in digests:
            digest.update(chunk)
    return any(digest.hexdigest() == entry.etag for digest in digests)
