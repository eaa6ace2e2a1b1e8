"""Finds the files that permits would be missing from. Landing and the audit share this check."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import duckdb

from porteira.permits.landing.limits import LARGEST_PERMIT
from porteira.permits.landing.record_files import (
    WHOLE_ARRAY,
    CorruptFileError,
    RecordFile,
    open_records,
    records_query,
)

# DuckDB's memory grows with the length of a list of files.
FILES_AT_ONCE = 10_000
_PIECES = 8
_LARGEST_PARSED_WHOLE = 8_000_000
_NOT_THE_FILES_FAULT = (duckdb.OutOfMemoryException, duckdb.InterruptException)


def find_corrupt(
    connection: duckdb.DuckDBPyConnection, sizes: Mapping[str, int], *, summaries: bool = False
) -> dict[str, str]:
    """Read the files at those paths through, and give the reason for each that is corrupt."""
    reasons: dict[str, str] = {}
    listed = list(sizes)
    for start in range(0, len(listed), FILES_AT_ONCE):
        with tempfile.TemporaryDirectory() as scratch:
            opened: dict[RecordFile, str] = {}
            batch = listed[start : start + FILES_AT_ONCE]
            for path in batch if summaries else _not_plainly_sound(connection, batch, sizes):
                try:
                    opened[open_records(path, Path(scratch), is_summary=summaries)] = path
                except CorruptFileError as error:
                    reasons[path] = str(error)
            unreadable = find_unreadable(connection, list(opened))
            reasons |= {opened[file]: reason for file, reason in unreadable.items()}
    return reasons


def trace_failure(
    connection: duckdb.DuckDBPyConnection, files: Sequence[RecordFile]
) -> dict[RecordFile, str]:
    """The corrupt ones among files that failed together. DuckDB stops at the first it meets."""
    step = -(-len(files) // _PIECES) or 1
    return {
        file: reason
        for start in range(0, len(files), step)
        for file, reason in find_unreadable(connection, files[start : start + step]).items()
    }


def find_unreadable(
    connection: duckdb.DuckDBPyConnection, files: Sequence[RecordFile]
) -> dict[RecordFile, str]:
    """Those of some opened files whose records DuckDB cannot read."""
    try:
        connection.execute(f"select max(strlen(record)) from ({records_query(files)})").fetchall()
    except _NOT_THE_FILES_FAULT:
        raise
    except (duckdb.Error, UnicodeDecodeError) as error:
        if len(files) > 1:
            return trace_failure(connection, files)
        # A file that has gone, or may not be read, is not a corrupt one.
        Path(files[0].path).open("rb").close()
        return {files[0]: _reason(str(error), files[0].path)}
    return {}


def _not_plainly_sound(
    connection: duckdb.DuckDBPyConnection, paths: list[str], sizes: Mapping[str, int]
) -> list[str]:
    """Return the files that need the full check. Small arrays that parse are skipped."""
    small = (
        RecordFile(path, WHOLE_ARRAY)
        for path in paths
        if path.endswith(".json") and len("[]") < sizes[path] <= _LARGEST_PARSED_WHOLE
    )
    query = f"select filename, max(strlen(record)) from ({records_query(small)}) group by all"
    try:
        sound = {filename for filename, _ in connection.execute(query).fetchall()}
    except _NOT_THE_FILES_FAULT:
        raise
    except (duckdb.Error, UnicodeDecodeError):
        return paths
    return [path for path in paths if path not in sound]


def _reason(message: str, path: str) -> str:
    """DuckDB's message, less the path, the record's own text and its advice on options."""
    if "maximum_object_size" in message:
        return f"a record is over {LARGEST_PERMIT // 10**6} MB, or never ends"
    if "input length is 0" in message:
        return "it is not valid JSON (a comma has no record after it)"
    if found := re.search(
        r"Malformed JSON in file .*, at byte \d+ in (\S+) (\d+): ([^.]*)", message
    ):
        return f"it is not valid JSON ({found[3]}, near {found[1].split('/')[0]} {found[2]})"
    return message.replace(path, "the file").splitlines()[0].split("Error: ", 1)[-1]
