"""A file's bytes as UTF-8, in one streaming pass."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from porteira.core.errors import PorteiraError

# Files called Latin-1 hold cp1252's dashes and quotes, and also bytes that cp1252 leaves undefined.
_WESTERN = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_WESTERN_NAMES = ("iso8859-1", "cp1252")
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# A few double-encoded characters are the publisher's own; one in this many bytes is the file's.
_BYTES_PER_ACCENT = 2_000


def encoding_of(start: bytes, declared: str) -> str:
    """A byte order mark is the file's own declaration, and wins."""
    return next((name for mark, name in _MARKS.items() if start.startswith(mark)), declared)


def refuse_resaved_text(start: bytes, encoding: str, origin: str) -> None:
    """Any bytes are valid Latin-1, so a copy saved as UTF-8 would land with its accents garbled."""
    if encoding not in _WESTERN_NAMES:
        return
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return
    if (len(text.encode()) - len(text)) * _BYTES_PER_ACCENT > len(start):
        raise PorteiraError(
            f"{origin} looks like UTF-8, but the publisher writes {encoding}. "
            f"Say which it is: --param encoding=utf-8, or --param encoding={encoding}"
        )


def as_utf8(
    blocks: Iterable[bytes], encoding: str, origin: str, errors: str = "strict"
) -> Iterator[bytes]:
    """NUL bytes, which no warehouse or export should get, are dropped."""
    if encoding in _WESTERN_NAMES:
        recoded = map(_western_as_utf8, blocks)
        yield from (block.replace(b"\0", b"") if b"\0" in block else block for block in recoded)
        return
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    try:
        for block in chain(blocks, [b""]):
            yield decoder.decode(block, final=not block).replace("\0", "").encode()
    except UnicodeError:
        raise PorteiraError(
            f"{origin} is not {encoding} text. Name its encoding, such as: --param encoding=cp1252"
        ) from None


def _western_as_utf8(block: bytes) -> bytes:
    if block.isascii():
        return block
    return codecs.charmap_decode(block, "strict", _WESTERN)[0].encode()  # type: ignore[arg-type]
