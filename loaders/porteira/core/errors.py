"""Failures that users can expect, and act on."""

import errno
import os
import sys
from importlib.util import find_spec


class PorteiraError(Exception):
    """Shown as one message (what, where, what to do next), with no traceback."""


def require_known_format(found: int, known: int, stored: object) -> None:
    if found > known:
        raise PorteiraError(f"{stored} was written by a newer Porteira. Upgrade to use it.")


def require_extra(extra: str, module: str) -> None:
    """Fail at once, by name, when an optional part is not installed."""
    try:
        found = find_spec(module) is not None
    except ModuleNotFoundError:
        found = False
    if not found:
        raise PorteiraError(
            f"This needs the `{extra}` extra. In Porteira's folder, run: pip install '.[{extra}]'"
        )


def explain(error: Exception) -> str | None:
    """Return the message for an expected failure, or None for a bug of ours."""
    if os.strerror(errno.ENOSPC) in str(error):
        return f"The disk is full. Free some space and run the command again. ({error})"
    if isinstance(error, PorteiraError | OSError):
        return str(error)
    duckdb = sys.modules.get("duckdb")
    if duckdb and isinstance(error, duckdb.OutOfMemoryException):
        return "DuckDB ran out of memory. Raise PORTEIRA_MEMORY_LIMIT and run the command again."
    if duckdb and isinstance(error, duckdb.IOException):
        return str(error)
    return None
