"""Keeps CPFs and secrets out of what is shown or logged."""

import os
import re
from dataclasses import fields, is_dataclass, replace
from operator import mul
from typing import Any, TypeVar, cast

from porteira.core.tax_numbers import CNPJ_LENGTH, CPF_LENGTH, at_length

_Value = TypeVar("_Value")

_CPF = r"\d{3}[. ]?\d{3}[. ]?\d{3}(?: ?[-./] ?| )?\d{2}"
_CNPJ = r"\d{2}\.?\d{3}\.?\d{3}/?\d{4}-?\d{2}"
# A hash, a CAR code or the address in a URL can have eleven digits that are no one's CPF.
# Tax numbers joined by "e" (and) are no hash.
_HASH = r"\b(?!\d{11}(?:\d{3})?(?:e\d{11}(?:\d{3})?)+\b)(?=\d*[a-f])[0-9a-f]{16,}\b"
_ADDRESS = r"://\d{1,3}(?:\.\d{1,3}){3}\b"
CAR_CODE = r"(?i:\b[A-Z]{2}[- ]?\d{7}[- ]?(?:[0-9A-F]{4}[. ]?){7}[0-9A-F]{4}\b)"
# A field may hold several numbers, which run together once their punctuation is removed.
_NUMBERS = re.compile(
    rf"{CAR_CODE}|{_HASH}|{_ADDRESS}|(?<!\d)(?:(?P<cpfs>(?:{_CPF}){{1,9}})"
    rf"|(?P<mixed>(?:{_CPF}|{_CNPJ}){{2,5}})|(?P<short>\d{{1,2}}\.\d{{3}}\.\d{{3}}-\d{{2}}))(?!\d)"
)
_LONG_NUMBER = re.compile(r"\d{3}\W?\d{3}")
# Evidence has to be exact, and these are made of digits that are no one's CPF.
_LEFT_WHOLE = re.compile(
    r"permit_id|geocode|^code$|_key$|_version$|^(plant|supplier|holding|link)_id$"
    r"|^feature_ids?$|^authorisations$"
)
_AS_WRITTEN = re.compile(r"^[0\W]*(?:\d\W*){6,11}$")
_SHORT_CPF = re.compile(
    r"(?<![\dA-Za-z])\d{9,10}(?![\dA-Za-z])|(?<=\dE)\d{9,10}$|^\d{9,10}(?=E\d{9})"
)
_RUN_TOGETHER = re.compile(r"\d{18,}")
_NUMBERED_FILE = re.compile(r"(?<![^/])0*(\d{6,11})(?=\.[a-z])")
_DOWNLOADED_FILE = re.compile(r"(?:gtas|summaries)/\d+\.json")
_SECRET_NAME = re.compile(r"PASSWORD|SECRET|TOKEN$|_KEY$|WEBHOOK")
_URL_USER = re.compile(r"(?<=://)[^/\s]+@")
_URL_QUERY = re.compile(r"(https?://[^\s?]+)\?[^\s'\"]+")
# Replacing anything shorter would garble ordinary words.
_SHORTEST_SECRET = 4


def masked(value: _Value, field: str = "") -> _Value:
    """Return the value with its CPFs masked, also inside a dict, list, tuple or dataclass.

    The name of a field says how to read it: a tax number or a file's name may have lost zeros.
    """
    shown: Any = value
    if isinstance(value, str):
        shown = _mask_field(field, value) if _LONG_NUMBER.search(value) else value
    elif isinstance(value, dict):
        shown = {name: masked(each, str(name)) for name, each in value.items()}
    elif isinstance(value, list | tuple):
        items = [masked(each, field) for each in value]
        shown = getattr(value, "_make", type(value))(items)
    elif is_dataclass(value) and not isinstance(value, type):
        names = [each.name for each in fields(value) if each.init]
        shown = replace(value, **{name: masked(getattr(value, name), name) for name in names})
    return cast(_Value, shown)


def _mask_field(field: str, text: str) -> str:
    if _LEFT_WHOLE.search(field):
        return text
    if field.endswith("source_file"):
        return mask_cpfs_in_path(text)
    if not field.endswith(("tax_number", "tax_number_raw")):
        return mask_cpfs(text)
    if field.endswith("_raw") and _AS_WRITTEN.match(text):
        text = at_length(digits_in(text), CPF_LENGTH)
    # An invalid number may be a CPF with a digit missing, or two of them.
    text = mask_cpfs(_SHORT_CPF.sub(lambda number: number[0].zfill(CPF_LENGTH), text))
    return _RUN_TOGETHER.sub(lambda digits: "*" * len(digits[0]), text)


def mask_cpfs(text: str) -> str:
    """Mask anything shaped like a CPF the way the government's own lists do."""
    return _NUMBERS.sub(_mask_numbers, text)


def _mask_numbers(found: re.Match[str]) -> str:
    if found.lastgroup is None:
        return found[0]
    numbers = _split(digits_in(found[0]).zfill(CPF_LENGTH)) or []
    return " ".join(
        f"***.{each[3:6]}.{each[6:9]}-**" if len(each) == CPF_LENGTH else each for each in numbers
    )


def _split(digits: str) -> list[str] | None:
    """Cut digits into CPFs and CNPJs, in the way that gives the most valid CPFs."""
    if len(digits) in (CPF_LENGTH, CNPJ_LENGTH):
        return [digits]
    if len(digits) < CPF_LENGTH:
        return None if digits else []
    ways = [
        [digits[:length], *rest]
        for length in (CPF_LENGTH, CNPJ_LENGTH)
        if length <= len(digits) and (rest := _split(digits[length:])) is not None
    ]
    return max(ways, key=lambda way: sum(map(is_valid_cpf, way)), default=None)


def is_valid_cpf(digits: str) -> bool:
    return len(digits) == CPF_LENGTH and all(
        sum(map(mul, map(int, digits), range(end + 1, 1, -1))) * 10 % 11 % 10 == int(digits[end])
        for end in (9, 10)
    )


def digits_in(text: str) -> str:
    return text if text.isdecimal() else re.sub(r"\D", "", text)


def mask_cpfs_in_path(path: str) -> str:
    """Mask CPFs in a path, also in a file's name that has lost or gained leading zeros."""
    return mask_cpfs(_NUMBERED_FILE.sub(lambda number: number[1].zfill(11), path))


def hide_secrets(text: str) -> str:
    """Remove the environment's secrets, and the credentials and query of every URL."""
    for name, value in os.environ.items():
        if _SECRET_NAME.search(name) and len(value) >= _SHORTEST_SECRET:
            text = text.replace(value, "[secret]")
    return _URL_QUERY.sub(r"\1", _URL_USER.sub("", text))


def safe_to_log(text: str) -> str:
    text = _DOWNLOADED_FILE.sub(lambda path: mask_cpfs_in_path(path[0]), hide_secrets(text))
    return mask_cpfs(text)
