"""Writes the seed `transliterations` from anyascii: `python -m checks.transliterations`."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path

from anyascii import anyascii

SEED = Path(__file__).parents[1] / "seeds" / "names" / "transliterations.csv"
_ROW_LENGTH = 128
_RARE_IDEOGRAPHS = range(0x3400, 0x4E00)
_SYLLABLES = ("CJK", "HANGUL SYLLABLE")


def seed_lines() -> Iterator[str]:
    yield "first_code,spellings"
    for first in range(_ROW_LENGTH, 0x10000, _ROW_LENGTH):
        spellings = [_spelling(chr(first + offset)) for offset in range(_ROW_LENGTH)]
        if first not in _RARE_IDEOGRAPHS and set(spellings) != {"_"}:
            yield f"{first},{'|'.join(spellings)}"


def _spelling(character: str) -> str:
    """Return the character in upper-case ASCII, with `_` where a word ends."""
    category = unicodedata.category(character)
    if category[0] not in "LMN" and category != "Cf":
        return "_"
    letters = "".join(filter(str.isalnum, anyascii(character))).upper()
    return f"_{letters}_" if unicodedata.name(character, "").startswith(_SYLLABLES) else letters


if __name__ == "__main__":
    SEED.write_text("\n".join(seed_lines()) + "\n", encoding="ascii", newline="\n")
