"""Keeps CPFs and secrets out of what is shown or logged."""

import os
import re

_CPF = r"(?<!\d)\d{3}[. ]?(\d{3})[. ]?(\d{3})(?: ?[-./] ?| )?\d{2}(?!\d)"
# A hash, or the address in a URL, can have eleven digits that are no one's CPF.
_LOOKALIKE = r"\b(?=\d*[a-f])[0-9a-f]{16,}\b|://\d{1,3}(?:\.\d{1,3}){3}\b"
_LOOKALIKE_OR_CPF = re.compile(f"{_LOOKALIKE}|{_CPF}")
_NUMBERED_FILE = re.compile(r"(?<![^/])0*(\d{6,11})(?=\.[a-z])")
_DOWNLOADED_FILE = re.compile(r"(?:gtas|summaries)/\d+\.json")
_SECRET_NAME = re.compile(r"PASSWORD|SECRET|TOKEN$|_KEY$|WEBHOOK")
_URL_USER = re.compile(r"(?<=://)[^/\s]+@")
_URL_QUERY = re.compile(r"(https?://[^\s?]+)\?[^\s'\"]+")
# Replacing anything shorter would garble ordinary words.
_SHORTEST_SECRET = 4


def mask_cpfs(text: str) -> str:
    """Mask anything shaped like a CPF the way the government's own lists do."""
    return _LOOKALIKE_OR_CPF.sub(_masked, text)


def _masked(found: re.Match[str]) -> str:
    return f"***.{found[1]}.{found[2]}-**" if found[1] else found[0]


def mask_cpfs_in_path(path: str) -> str:
    """A download names each file for a tax number, which may have lost zeros or gained them."""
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
