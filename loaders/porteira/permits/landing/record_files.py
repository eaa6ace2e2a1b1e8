"""The formats that permits and summaries come in, each as a DuckDB query of JSON records.

DuckDB alone takes an empty file, `[{"a":1},`, `[1,null]`, `NaN` and a gzip with a wrong checksum
for good data. The ends of a file are checked here, and each record in the query that reads it.
"""

import gzip
import os
import secrets
import shutil
import zlib
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.permits.landing.layouts import Layouts
from porteira.permits.landing.limits import DEEPEST_PERMIT, LARGEST_PERMIT, LARGEST_SUMMARY
from porteira.warehouse.sql_text import file_list, identifier, literal

_FORMATS = {
    "json": "array",
    "jsonl": "lines",
    "ndjson": "lines",
    "csv": "table",
    "tsv": "table",
    "xlsx": "table",
    "zip": "table",
    "parquet": "parquet",
}
SUFFIXES = tuple(f".{suffix}" for suffix in (*_FORMATS, "gz"))
_PEEK = 256
_BLANKS = b" \t\r\n"

_NO_TEXTS = r"""regexp_replace(record, '"(?:[^"\\]|\\.)*"', '', 'g')"""
_ONLY_BRACKETS = f"translate(regexp_replace({_NO_TEXTS}, '[^][{{}}]', '', 'g'), '{{}}', '[]')"
# Each costly test stands behind a cheap one that ordinary records do not pass.
_IS_PERMIT = f"""case
    when record is null or not starts_with(record, '{{') then error('a record is no JSON object')
    when strlen(record) > {LARGEST_PERMIT} then error('maximum_object_size')
    when if(
        contains(record, 'NaN') or if(contains(record, 'y'), contains(record, 'Infinity'), false),
        regexp_matches({_NO_TEXTS}, 'NaN|Infinity'),
        false
    ) then error('it holds NaN or Infinity, which JSON does not have')
    when case
        when strlen(record) <= {2 * DEEPEST_PERMIT} then false
        when strlen(replace(replace(record, '[', ''), '{{', '')) + {DEEPEST_PERMIT}
            >= strlen(record) then false
        when contains(replace({_ONLY_BRACKETS}, '[]', ''), repeat('[', {DEEPEST_PERMIT})) then true
        else '' != list_reduce(
            range({DEEPEST_PERMIT}), lambda rest, _: replace(rest, '[]', ''), {_ONLY_BRACKETS}
        )
    end then error('a record is nested over {DEEPEST_PERMIT} deep')
    else true
end"""


class CorruptFileError(Exception):
    """Its text is the reason."""


@dataclass(frozen=True, slots=True)
class Reader:
    """The SQL on either side of a list of files, which gives `filename` and `record`."""

    before: str
    after: str


@dataclass(frozen=True, slots=True)
class RecordFile:
    """`path` is the file that DuckDB reads. There is no reader for `[]`."""

    path: str
    reader: Reader | None


def _permit_reader(before: str, after: str) -> Reader:
    return Reader(f"from ({before}", f"{after}) where {_IS_PERMIT}")


def _json_reader(json_format: str) -> tuple[str, str]:
    return (
        "select filename, json::varchar as record from read_json_objects(",
        f", format = '{json_format}', compression = 'uncompressed', hive_partitioning = false)",
    )


_ARRAY = _permit_reader(*_json_reader("array"))
_LINES = _permit_reader(*_json_reader("newline_delimited"))
_ANY_ARRAY = Reader(*_json_reader("array"))
_SUMMARY = Reader(
    "select filename, if(json_valid(record), record, error('it is not valid JSON')) as record "
    "from (select filename, ltrim(try(decode(content)), chr(65279)) as record from read_blob(",
    "))",
)
# Quicker than `_ARRAY`, but it respells records, so it serves only to check them.
WHOLE_ARRAY = _permit_reader(
    "select filename, unnest(json_extract(content, '$[*]'))::varchar as record from read_text(",
    ") where starts_with(content, '[') and ends_with(content, '}]')",
)


def open_records(
    path: str,
    scratch: Path,
    *,
    is_summary: bool = False,
    json_column: str | None = None,
    layouts: Callable[[], Layouts] | None = None,
) -> RecordFile:
    """Choose how to read a file, by its name. It may need a copy, which goes into `scratch`."""
    name = path.lower()
    if name.endswith(".gz"):
        path, name = _unpack(path, scratch), name.removesuffix(".gz")
    head, tail, size = _ends(path)
    if not head:
        raise CorruptFileError("it is empty")
    if head.startswith(b"<"):
        raise CorruptFileError("it is an HTML or XML page")
    if is_summary:
        if size > LARGEST_SUMMARY:
            raise CorruptFileError(f"it is over {LARGEST_SUMMARY // 10**6} MB")
        return RecordFile(path, _SUMMARY)
    by_content = {b"[": "array", b"{": "lines"}.get(head[:1], "table")
    match _FORMATS.get(name.rpartition(".")[2], by_content):
        case "array":
            return RecordFile(path, _array_reader(head, tail))
        case "lines" if head.startswith(b"["):
            return RecordFile(path, _array_reader(head, tail))
        case "lines":
            return RecordFile(path, _LINES)
        case "parquet":
            return RecordFile(path, _parquet_reader(path, json_column))
        case _:
            return _table_file(path, scratch, layouts)


def _table_file(path: str, scratch: Path, layouts: Callable[[], Layouts] | None) -> RecordFile:
    from porteira.permits.landing.table_files import ROWS_QUERY, copy_rows

    if layouts is None:
        raise CorruptFileError("it is not JSON")
    copy = scratch / secrets.token_hex(8)
    try:
        copy_rows(Path(path), copy, layouts())
    except ValueError as error:
        raise CorruptFileError(error) from None
    return RecordFile(str(copy), Reader(*ROWS_QUERY))


def open_array(path: str) -> RecordFile:
    """A JSON array whose items may be of any kind."""
    head, tail, _ = _ends(path)
    return RecordFile(path, _array_reader(head, tail) and _ANY_ARRAY)


def records_query(files: Iterable[RecordFile]) -> str:
    """Every record of the files. It fails at the first that is corrupt."""
    paths: dict[Reader, list[str]] = defaultdict(list)
    for file in files:
        if file.reader:
            paths[file.reader].append(file.path)
    selects = [f"({each.before}{file_list(paths[each])}{each.after})" for each in paths]
    return " union all ".join(selects) or "select '' as filename, '' as record limit 0"


def _array_reader(head: bytes, tail: bytes) -> Reader | None:
    if head.startswith(b"{"):
        raise CorruptFileError(
            "it holds an object, such as an error message, and no array "
            "(a file with a record on each line must be named .jsonl)"
        )
    if not head.startswith(b"["):
        raise CorruptFileError("it is not a JSON array in UTF-8")
    if not tail.endswith(b"]"):
        raise CorruptFileError("it is cut short")
    return None if head == tail == b"[]" else _ARRAY


def _parquet_reader(path: str, json_column: str | None) -> Reader:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        schema = pq.read_schema(path)
    except (pa.ArrowException, OSError):
        raise CorruptFileError("it is cut short, or is not Parquet") from None
    found = [field for field in schema if field.name.lower() == (json_column or "").lower()]
    if not found:
        raise PorteiraError(
            f"Say which column of {Path(path).name} holds the JSON text, with --json-column. "
            f"It has: {', '.join(schema.names)}."
        )
    column = identifier(found[0].name)
    is_bytes = found[0].type in (pa.binary(), pa.large_binary())
    text = f"try(decode({column}))" if is_bytes else f"{column}::varchar"
    invalid = literal(f"a value of {found[0].name} is not valid JSON")
    return _permit_reader(
        "select porteira_file as filename, "
        f"if(json_valid({text}), ltrim({text}, e' \\t\\r\\n'), error({invalid})) as record "
        "from read_parquet(",
        ", filename = 'porteira_file', union_by_name = true, hive_partitioning = false)",
    )


def _unpack(path: str, scratch: Path) -> str:
    unpacked = scratch / secrets.token_hex(8)
    try:
        with gzip.open(path) as source, unpacked.open("wb") as target:
            shutil.copyfileobj(source, target, 1 << 20)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise CorruptFileError(f"its compression is damaged ({error})") from None
    return str(unpacked)


def _ends(path: str) -> tuple[bytes, bytes, int]:
    """Return the first and the last bytes that are not blank, and the size."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        size, peek = file.seek(0, os.SEEK_END), _PEEK
        while True:
            file.seek(0)
            head = file.read(peek).removeprefix(BOM_UTF8).lstrip(_BLANKS)
            if size <= peek:
                return head.rstrip(_BLANKS), head.rstrip(_BLANKS), size
            file.seek(size - peek)
            tail = file.read(peek).rstrip(_BLANKS)
            if (len(head) > 2 and tail) or peek > LARGEST_PERMIT:
                return head, tail, size
            peek *= 16
