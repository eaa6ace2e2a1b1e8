"""Reads the records of a JSON or XML file as a table of text."""

import json
from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

import pyarrow as pa

from porteira.formats import documents
from porteira.formats.tabular import name_letters
from porteira.sources.declarations.layouts import Json, Xml
from porteira.sources.declarations.source import SourceTable
from porteira.sources.landing.headers import match_headers, missing_columns


def read_json(table: SourceTable, layout: Json, data: bytes, origin: str) -> pa.Table:
    document = documents.parse_json(data, origin)
    records = documents.json_records(document, layout.records, origin)
    if not records:
        return pa.table({})
    nested = [path for paths in table.read_from.values() for path in paths if "." in path]
    entered = {path.partition(".")[0] for path in nested}
    keys = list(dict.fromkeys(key for record in records for key in record))
    fields = [key for key in keys if key not in entered or key in table.columns]
    fields += [path for path in nested if path.partition(".")[0] in keys and path not in keys]
    return _text_table(
        {
            column: [_json_text(documents.json_value(each, fields[at])) for each in records]
            for column, at in match_headers(table, fields, origin).items()
        }
    )


def _json_text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False)


def read_xml(table: SourceTable, layout: Xml, data: bytes, origin: str) -> pa.Table:
    root = documents.parse_xml(data, origin)
    records = [record for path in layout.records for record in root.findall(path)]
    if not records:
        return pa.table({})
    parents = {child: parent for parent in root.iter() for child in parent}
    own_paths = sorted(
        {
            path
            for each in records
            for path in (*(c.tag for c in each), *(f"@{a}" for a in each.attrib))
        }
    )
    columns, used = {}, set()
    for column in table.columns:
        paths = table.read_from.get(column) or [
            path for path in own_paths if name_letters(path) == name_letters(column)
        ]
        used |= {path.partition("/")[0] for path in paths}
        values = [_xml_values(record, paths, parents) for record in records]
        if any(values):
            columns[column] = [layout.join.join(filter(str.strip, each)) for each in values]
    if missing := [
        each for each in table.columns if each not in (*columns, *table.optional_columns)
    ]:
        raise missing_columns(table, origin, missing, [p for p in own_paths if p not in used])
    return _text_table(columns)


def _xml_values(
    record: Element, paths: Sequence[str], parents: Mapping[Element, Element]
) -> list[str]:
    return [value for path in paths for value in documents.xml_values(record, path, parents)]


def _text_table(columns: Mapping[str, Sequence[str | None]]) -> pa.Table:
    return pa.table(
        {
            name: pa.array([_storable(value) for value in values], pa.string())
            for name, values in columns.items()
        }
    )


def _storable(value: str | None) -> bytes | None:
    """JSON can spell a NUL, and half of a character."""
    return (value or "").replace("\0", "").encode(errors="replace") or None
