"""Whether a file is strictly valid JSON. The archive keeps it either way, and says which."""

import codecs
import json
from collections import deque
from typing import IO, NoReturn

import ijson

# Parsing in memory is several times quicker, and takes some twenty times the file's size.
_LARGEST_IN_MEMORY = 4_000_000
_PIECE = 2_000_000
_LONGEST_ERROR = 200


def json_error(content: IO[bytes]) -> str | None:
    size = content.seek(0, 2)
    content.seek(0)
    try:
        if size <= _LARGEST_IN_MEMORY:
            json.loads(content.read().decode(), parse_constant=_refuse, parse_int=len)
        else:
            # The streaming parser lets some invalid UTF-8 through.
            deque(codecs.iterdecode(iter(lambda: content.read(_PIECE), b""), "utf-8"), maxlen=0)
            content.seek(0)
            deque(ijson.basic_parse(content, buf_size=_PIECE), maxlen=0)
    except (ValueError, ArithmeticError, RecursionError, ijson.JSONError) as error:
        return (str(error).splitlines() or [type(error).__name__])[0][:_LONGEST_ERROR]
    return None


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")
