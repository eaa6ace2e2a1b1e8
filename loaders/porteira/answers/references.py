"""Stand-ins for the ids that hold a CPF, so that a masked answer can lead to the next one.

A hash would not do: all CPFs can be tried in minutes. A reference is the id encrypted with the
home's own key, so it stays the same in that home and means nothing outside it.
"""

import base64
import hashlib
import hmac
import re
import secrets
from contextlib import suppress
from functools import cache
from pathlib import Path

from porteira.builds.user_cache import cache_folder
from porteira.core.errors import PorteiraError
from porteira.core.files import in_turn, replacing
from porteira.core.language import _
from porteira.core.privacy import CAR_CODE, masked

_KEY_FILE = "references.v1.key"
_PREFIX = "ref-"
_TAG_BYTES = 7
_REFERENCE = re.compile(rf"{_PREFIX}[a-p]+", re.IGNORECASE)
# It hashes the owner's CPF with a code and a municipality, which a masked row shows.
HOLDING_ID = re.compile("[0-9a-f]{32}")
# Marks a holding's id that is packed into half as many bytes.
_PACKED = b"\0"
# A CAR code may have a long run of digits.
_HOLDS_NO_CPF = re.compile(CAR_CODE)
# Letters only: digits could look like a CPF, and be masked.
_TO_LETTERS = str.maketrans("0123456789ABCDEF", "abcdefghijklmnop")
_TO_HEX = {letter: digit for digit, letter in _TO_LETTERS.items()}


def reference(home: Path, identifier: str) -> str:
    """Return the id itself, or a reference to it if it may hold a CPF."""
    if HOLDING_ID.fullmatch(identifier):
        plain = _PACKED + bytes.fromhex(identifier)
    elif _HOLDS_NO_CPF.fullmatch(identifier) or masked(identifier, "tax_number") == identifier:
        return identifier
    else:
        plain = identifier.encode()
    tag = _tag(home, plain)
    return _PREFIX + (tag + _crypt(home, tag, plain)).hex().upper().translate(_TO_LETTERS)


def resolve(home: Path, text: str) -> str:
    """Return the id that a reference stands for. Any other text comes back as it is."""
    if not _REFERENCE.fullmatch(text.strip()):
        return text
    with suppress(ValueError):
        sealed = base64.b16decode(text.strip().lower().removeprefix(_PREFIX).translate(_TO_HEX))
        tag = sealed[:_TAG_BYTES]
        plain = _crypt(home, tag, sealed[_TAG_BYTES:])
        if hmac.compare_digest(tag, _tag(home, plain)):
            return plain[1:].hex() if plain.startswith(_PACKED) else plain.decode()
    raise PorteiraError(_("This reference is cut short, or is from another home. Search again."))


def _tag(home: Path, plain: bytes) -> bytes:
    return hmac.digest(_key(home), plain, "sha256")[:_TAG_BYTES]


def _crypt(home: Path, tag: bytes, data: bytes) -> bytes:
    stream = hashlib.shake_256(_key(home) + tag).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


@cache
def _key(home: Path) -> bytes:
    """The home's key, made at first need. A read-only home's is kept in the user's cache."""
    key = secrets.token_bytes(32)
    own_folder = cache_folder("references") / hashlib.sha256(bytes(home)).hexdigest()[:16]
    for path in (home / _KEY_FILE, own_folder / _KEY_FILE):
        with suppress(OSError):
            if not path.exists():
                with in_turn(path.with_suffix(".lock"), lambda: None):
                    _write_once(path, key)
            return path.read_bytes()
    return key


def _write_once(path: Path, key: bytes) -> None:
    if not path.exists():
        with replacing(path) as scratch:
            scratch.touch(0o600)
            scratch.write_bytes(key)
