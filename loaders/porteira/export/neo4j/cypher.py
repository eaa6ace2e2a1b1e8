"""The statements that write. Each takes a number of `$rows`, and returns how many it wrote.

The values come by column, which is quicker to encode: `$c0`, `$c1`… are lists of the identity's
keys, the hashes, then each property. Only validated names are put in the text.
"""

from collections.abc import Sequence

from porteira.export.neo4j.declarations import Edge, Kind, Node
from porteira.export.neo4j.properties import LOAD_VERSION, TEMPORAL_TYPES, Property
from porteira.export.neo4j.rows import PLACEHOLDER_HASH

_EACH_ROW = "UNWIND range(0, $rows - 1) AS row"
_DONE = "RETURN count(*)"


def constraint(label: str, key: str) -> str:
    return f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:`{label}`) REQUIRE n.`{key}` IS UNIQUE"


def create_nodes(node: Node, properties: Sequence[Property]) -> str:
    """Return Cypher that creates nodes known to be new, which is quicker than MERGE."""
    fields = f"`{node.key_property}`: $c0[row], {_fields(properties, 1)}"
    return f"{_EACH_ROW} CREATE (it:`{node.name}` {{{fields}}}) {_DONE}"


def merge_nodes(node: Node, properties: Sequence[Property], retired: Sequence[str]) -> str:
    update = _update(node, properties, [*retired, "placeholder"], 1)
    return f"{_EACH_ROW} MERGE {_node('it', node, 0)} {update} {_DONE}"


def merge_placeholders(node: Node) -> str:
    # A node that the user made serves as the end, but is not called a placeholder.
    return (
        f"{_EACH_ROW} MERGE {_node('it', node, 0)} ON CREATE SET it.placeholder = true "
        f"SET it.export_hash = {PLACEHOLDER_HASH}, it.stale = false, it.{LOAD_VERSION} = $c1[row] "
        f"{_DONE}"
    )


def returning_ids(statement: str) -> str:
    """Extend a statement that writes nodes to return each one's row number and id."""
    return f"{statement}, collect(row), collect(id(it))"


def mark_stale(node: Node) -> str:
    marks = "it.stale = true, it.export_hash = $c1[row]"
    return f"{_EACH_ROW} MATCH {_node('it', node, 0)} SET {marks} {_DONE}"


def create_edges(
    edge: Edge, start: Node, end: Node, properties: Sequence[Property], *, by_id: bool
) -> str:
    """Return Cypher that creates edges. `by_id` expects two more columns, with the ends' ids."""
    last = len(properties) + 3
    ends = _ends_by_id(start, end, last + 1) if by_id else _ends(start, end)
    fields = f"export_key: $c2[row], {_fields(properties, 3)}"
    return f"{ends} CREATE (a)-[:`{edge.name}` {{{fields}}}]->(b) {_DONE}"


def merge_edges(
    edge: Edge, start: Node, end: Node, properties: Sequence[Property], retired: Sequence[str]
) -> str:
    update = _update(edge, properties, retired, 3)
    return f"{_ends(start, end)} MERGE {_edge(edge)} {update} {_DONE}"


def delete_edges(edge: Edge, start: Node, end: Node) -> str:
    return f"{_ends(start, end)} OPTIONAL MATCH {_edge(edge)} DELETE it RETURN count(DISTINCT row)"


def _node(variable: str, node: Node, place: int) -> str:
    return f"({variable}:`{node.name}` {{`{node.key_property}`: $c{place}[row]}})"


def _edge(edge: Edge) -> str:
    # No edge of the user's has an `export_key`, so none is ever matched.
    return f"(a)-[it:`{edge.name}` {{export_key: $c2[row]}}]->(b)"


def _ends(start: Node, end: Node) -> str:
    return f"{_EACH_ROW} MATCH {_node('a', start, 0)} MATCH {_node('b', end, 1)}"


def _ends_by_id(start: Node, end: Node, place: int) -> str:
    return (
        f"{_EACH_ROW} MATCH (a:`{start.name}`) WHERE id(a) = $c{place}[row] "
        f"MATCH (b:`{end.name}`) WHERE id(b) = $c{place + 1}[row]"
    )


def _values(properties: Sequence[Property], hash_place: int) -> dict[str, str]:
    values = {}
    for place, each in enumerate(properties, hash_place + 1):
        value = f"$c{place}[row]"
        if each.type in TEMPORAL_TYPES:
            value = f"[x IN {value} | {each.type}(x)]" if each.is_list else f"{each.type}({value})"
        values[each.name] = value
    return values


def _fields(properties: Sequence[Property], hash_place: int) -> str:
    values = _values(properties, hash_place) | {"export_hash": f"$c{hash_place}[row]"}
    return ", ".join(f"`{name}`: {value}" for name, value in values.items())


def _update(
    kind: Kind, properties: Sequence[Property], removed: Sequence[str], hash_place: int
) -> str:
    values = _values(properties, hash_place)
    version = values.pop(LOAD_VERSION)
    values |= dict.fromkeys(removed, "null")
    changes = [f"it.`{name}` = {_by_rule(kind, name, value)}" for name, value in values.items()]
    # The version moves only if a property did, which the rules can prevent.
    return (
        "WITH it, row, properties(it) AS old "
        + (f"SET {', '.join(changes)} " if changes else "")
        + f"WITH it, row, old.{LOAD_VERSION} IS NULL OR properties(it) <> old AS differs "
        f"SET it.export_hash = $c{hash_place}[row], "
        f"it.{LOAD_VERSION} = CASE WHEN differs THEN {version} ELSE it.{LOAD_VERSION} END"
    )


def _by_rule(kind: Kind, name: str, value: str) -> str:
    old = f"old.`{name}`"
    if name in kind.keep_when_empty:
        return f"coalesce({value}, {old})"
    if name in kind.accumulate:
        added = f"[item IN coalesce({value}, []) WHERE NOT item IN [] + {old}]"
        return f"coalesce([] + {old} + {added}, {value})"
    if name in kind.set_on_create:
        is_first = "old.export_hash IS NULL OR old.placeholder"
        return f"CASE WHEN {is_first} THEN coalesce({old}, {value}) ELSE {old} END"
    return value
