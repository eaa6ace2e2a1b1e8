"""A model's columns as Neo4j properties."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from porteira.export.neo4j.declarations import (
    CASCADE_KEY,
    RESERVED_PROPERTIES,
    Edge,
    Kind,
    Node,
    checked_name,
)
from porteira.warehouse.sql_text import identifier

LOAD_VERSION = "load_version"
TEMPORAL_TYPES = ("date", "datetime", "localdatetime")
_STALE = "stale"

# From DuckDB's types to Neo4j's, as neo4j-admin spells them. Neo4j has no decimals.
_TYPES = {
    "VARCHAR": "string",
    "BOOLEAN": "boolean",
    "U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)": "long",
    r"FLOAT|DOUBLE|DECIMAL\(.*\)": "double",
    "DATE": "date",
    "TIMESTAMP WITH TIME ZONE": "datetime",
    "TIMESTAMP": "localdatetime",
}
# Dates travel as text, which the driver encodes many times faster than Python's dates.
_AS_SENT = {
    "string": "nullif({}, '')",
    "boolean": "{}",
    "long": "cast({} as bigint)",
    "double": "cast({} as double)",
    "date": "cast({} as varchar)",
    "datetime": "strftime({}, '%Y-%m-%dT%H:%M:%S.%fZ')",
    "localdatetime": "strftime({}, '%Y-%m-%dT%H:%M:%S.%f')",
}


@dataclass(frozen=True)
class Property:
    name: str
    type: str
    is_list: bool
    sql: str


def read_properties(kind: Kind, column_types: Mapping[str, str]) -> list[Property]:
    """Return a property for each column that is no node's key, or raise `ValueError`."""
    if isinstance(kind, Edge):
        node_keys = [column for end in kind.all_ends for column in end.key]
    else:
        node_keys = list(kind.key)
    for name in (*node_keys, *kind.key, *kind.ruled_columns, LOAD_VERSION):
        if name not in column_types:
            raise ValueError(f"it has no column {name}")
    for name in (*node_keys, LOAD_VERSION):
        if column_types[name] != "VARCHAR":
            raise ValueError(f"{name} must be text, and is {column_types[name]}")
    reserved = list(RESERVED_PROPERTIES)
    if isinstance(kind, Node) and len(kind.key) > 1:
        # The columns of a cascade are properties too, beside the key that is made from them.
        node_keys = []
        reserved.append(CASCADE_KEY)
    if taken := [name for name in column_types if name in reserved]:
        raise ValueError(f"the exporter keeps the property {taken[0]} for itself")
    properties = [
        _property(checked_name(name), column_type, accumulates=name in kind.accumulate)
        for name, column_type in column_types.items()
        if name not in node_keys
    ]
    if isinstance(kind, Edge):
        return properties
    # A source that remembers what has left it may mark those nodes itself.
    if column_types.get(_STALE, "BOOLEAN") != "BOOLEAN":
        raise ValueError(f"{_STALE} must be a boolean")
    stale = f"coalesce({_STALE}, false)" if _STALE in column_types else "false"
    others = [each for each in properties if each.name != _STALE]
    return [*others, Property(_STALE, "boolean", False, stale)]


def _property(name: str, column_type: str, *, accumulates: bool) -> Property:
    item_type = column_type.removesuffix("[]")
    found = [type_ for pattern, type_ in _TYPES.items() if re.fullmatch(pattern, item_type)]
    if not found:
        raise ValueError(f"{name} is a {column_type}, which no Neo4j property can hold")
    type_, column = found[0], identifier(name)
    if item_type == column_type and not accumulates:
        return Property(name, type_, False, _AS_SENT[type_].format(column))
    items = f"[{column}]" if item_type == column_type else column
    items = f"list_transform({items}, lambda item: {_AS_SENT[type_].format('item')})"
    # Neo4j's lists hold no nulls, and its import files no empty lists.
    items = f"list_filter({items}, lambda item: item is not null)"
    if accumulates:
        items = f"list_sort(list_distinct({items}))"
    return Property(name, type_, True, f"nullif({items}, [])")
