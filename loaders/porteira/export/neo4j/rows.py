"""Each model as the rows that the graph should hold: an identity, a hash and the properties."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from porteira.export.neo4j.declarations import Edge, End, Graph, Kind, Node, mistake
from porteira.export.neo4j.properties import LOAD_VERSION, Property, read_properties
from porteira.warehouse.sql_text import identifier, literal

# The exporter's own columns begin with an underscore, as no property may.
NODE_IDENTITY = ("_key",)
EDGE_IDENTITY = ("_start_label", "_start_key", "_end_label", "_end_key", "_key")
# A real row's hash is never negative.
PLACEHOLDER_HASH = -1
STALE_HASH = -2
STALE_PLACEHOLDER_HASH = -3


def identity(kind: Kind) -> tuple[str, ...]:
    return NODE_IDENTITY if isinstance(kind, Node) else EDGE_IDENTITY


@dataclass(frozen=True)
class Rows:
    """A model's rows for the graph. `query` gives the identity, `_hash` and each property."""

    query: str
    properties: Sequence[Property]
    count: int
    # Edges that name no node at one end, and are not in `query`.
    endless: int = 0


def read_rows(duck: DuckDBPyConnection, graph: Graph, kind: Kind, relation: str) -> Rows:
    """Check a model's table against its declaration."""
    model = graph.models[kind.name]
    columns = duck.execute(f"describe {relation}").fetchall()
    try:
        properties = read_properties(kind, {name: type_ for name, type_, *_ in columns})
    except ValueError as error:
        raise mistake(model, str(error)) from None
    keys = _edge_keys(graph, kind) if isinstance(kind, Edge) else {"_key": _key(kind, kind.key)}
    selected = [f"{sql} as {name}" for name, sql in keys.items()]
    selected.append(f"{_hash(kind, properties)} as _hash")
    selected += [f"{each.sql} as {identifier(each.name)}" for each in properties]
    every_row = f"select {', '.join(selected)} from {relation}"
    has_keys = " and ".join(f"{name} is not null" for name in keys)
    query = f"select * from ({every_row}) where {has_keys}"

    [(total, keyed, versioned)] = duck.execute(
        f"select count(*), count(*) filter ({has_keys}), count({LOAD_VERSION}) from ({every_row})"
    ).fetchall()
    if isinstance(kind, Node) and keyed < total:
        raise mistake(model, f"{total - keyed:,} rows have no {' or '.join(kind.key)}")
    if versioned < total:
        raise mistake(model, f"{total - versioned:,} rows have no {LOAD_VERSION}")
    return Rows(query, properties, total, total - keyed)


def identity_hash(kind: Kind) -> str:
    """Return SQL for a hash of a row's identity. It only narrows a search, so it may collide."""
    return _hash_of(identity(kind))


def _hash_of(values: Sequence[str]) -> str:
    # Hashed one by one first, so that an item cannot move between two lists unnoticed.
    return f"hash({', '.join(f'hash({value})' for value in values)})"


def _hash(kind: Kind, properties: Sequence[Property]) -> str:
    """Return SQL for a hash of what an export would change, so an unchanged row is not sent."""
    shape = [(each.name, each.type, each.is_list) for each in properties]
    rules = literal(repr((shape, kind.keep_when_empty, kind.accumulate, kind.set_on_create)))
    values = [e.sql for e in properties if e.name not in (LOAD_VERSION, *kind.set_on_create)]
    return f"cast({_hash_of([rules, *values])} >> 1 as bigint)"


def _key(node: Node, columns: Sequence[str]) -> str:
    # The first test spares nearly every key the cost of `trim`.
    non_blank = "case when {0} >= '!' then {0} when trim({0}) != '' then {0} end"
    values = [non_blank.format(identifier(name)) for name in columns]
    if len(values) == 1:
        return values[0]
    # The prefix keeps a name from meeting an equal number, or a node that has a better key.
    named = (f"'{name}:' || {value}" for name, value in zip(node.key, values, strict=True))
    return f"coalesce({', '.join(named)})"


def _edge_keys(graph: Graph, edge: Edge) -> dict[str, str]:
    def end_key(end: End) -> str:
        return _key(graph.nodes[end.node], end.key)

    keys = {}
    for side, ends in edge.sides.items():
        cases = " ".join(f"when {end_key(end)} is not null then '{end.node}'" for end in ends)
        keys[f"_{side}_label"] = f"case {cases} end" if len(ends) > 1 else f"'{ends[0].node}'"
        keys[f"_{side}_key"] = f"coalesce({', '.join(map(end_key, ends))})"
    parts = [f"coalesce(cast({identifier(name)} as varchar), '')" for name in edge.key]
    if len(parts) > 1:
        parts = [f"replace(replace({part}, '%', '%25'), '|', '%7C')" for part in parts]
    return keys | {"_key": " || '|' || ".join(parts) or "''"}
