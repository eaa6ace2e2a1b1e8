"""A file's bytes as UTF-8, in one streaming pass."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from porteira.core.errors import PorteiraError

# Files called Latin-1 hold cp1252's dashes and quotes, and also bytes that cp1252 leaves undefined.
_WESTERN = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_WESTERN_NAMES = ("iso8859-1", "cp1252")
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE_BYTES = 1 << 18
# A few double-encoded characters are the publisher's own; one in this many bytes is the file's.
_BYTES_PER_ACCENT = 2_000


class EncodingError(PorteiraError):
    """Some bytes are no text in the file's encoding."""


@dataclass(frozen=True)
class Encoding:
    """Unless `is_certain`, a file that is usually UTF-8 may be Windows-1252, and the reverse."""

    usual: str = "utf-8"
    is_certain: bool = False
    advice: str = "Save it as CSV UTF-8 or XLSX."


def as_utf8(blocks: Iterable[bytes], encoding: Encoding, origin: str) -> Iterator[bytes]:
    """Yield the text, without the NUL bytes that no warehouse or export should get."""
    for block in _recoded(iter(blocks), encoding, origin):
        yield block.replace(b"\0", b"") if b"\0" in block else block


def _recoded(blocks: Iterator[bytes], encoding: Encoding, origin: str) -> Iterator[bytes]:
    first = next(blocks, b"")
    marked = next((name for mark, name in _MARKS.items() if first.startswith(mark)), None)
    name, blocks = marked or encoding.usual, chain([first], blocks)
    if not (marked or encoding.is_certain) and name in ("utf-8", *_WESTERN_NAMES):
        for block in blocks:
            if not block.isascii():
                ahead = [block, *islice(blocks, 1)]
                name, blocks = _encoding_of(b"".join(ahead), name), chain(ahead, blocks)
                del ahead
                break
            yield block
    if name in _WESTERN_NAMES:
        yield from map(_western_as_utf8, blocks)
        return
    decoder = codecs.getincrementaldecoder(name)()
    try:
        yield from (decoder.decode(block).encode() for block in blocks)
        decoder.decode(b"", final=True)
    except UnicodeError:
        raise EncodingError(f"{origin} is not {name} text throughout. {encoding.advice}") from None


def _encoding_of(data: bytes, usual: str) -> str:
    """Choose between UTF-8 and Windows-1252, by the text from the first accent on."""
    from charset_normalizer import from_bytes

    start = next(re.finditer(rb"[\x80-\xff]", data)).start()
    sample = data[start : start + _SAMPLE_BYTES]
    sample = sample[: sample.rfind(b"\n") + 1] or sample
    matches = from_bytes(
        sample, cp_isolation=["utf_8", "cp1252"], threshold=100, preemptive_behaviour=False
    )
    fitting = {name for match in matches for name in match.could_be_from_charset}
    sound = sample.decode(errors="ignore")
    utf8_accents, bad_bytes = len(sound.encode()) - len(sound), len(sample) - len(sound.encode())
    if usual in _WESTERN_NAMES:
        is_resaved = "utf_8" in fitting and utf8_accents * _BYTES_PER_ACCENT > len(sample)
        return "utf-8" if is_resaved else usual
    # UTF-8 with a few bad bytes must be refused: as Windows-1252, all its accents would be garbled.
    return "cp1252" if fitting == {"cp1252"} and bad_bytes > utf8_accents else "utf-8"


def _western_as_utf8(block: bytes) -> bytes:
    if block.isascii():
        return block
    return codecs.charmap_decode(block, "strict", _WESTERN)[0].encode()  # type: ignore[arg-type]
