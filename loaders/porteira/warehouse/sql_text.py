"""Quoting for the few places where DuckDB takes no parameters (views, COPY, ATTACH)."""

from collections.abc import Iterable
from pathlib import Path


def literal(text: str | Path) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def exact_path(path: str | Path) -> str:
    """Escape a path so that it matches one file, since DuckDB reads every path as a glob."""
    return str(path).replace("[", "[[]").replace("*", "[*]").replace("?", "[?]")


def file_list(paths: Iterable[str | Path]) -> str:
    return "[" + ", ".join(literal(exact_path(path)) for path in paths) + "]"
