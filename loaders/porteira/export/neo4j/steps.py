"""A plan as steps: each a query of rows, and the Cypher that writes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from porteira.export.neo4j import cypher
from porteira.export.neo4j.declarations import Edge, Graph, Node
from porteira.export.neo4j.node_ids import NodeIds
from porteira.export.neo4j.plan import ChangePlan
from porteira.export.neo4j.properties import LOAD_VERSION, Property
from porteira.export.neo4j.receipts import StoredRows
from porteira.warehouse.sql_text import identifier


@dataclass(frozen=True)
class Step:
    """The rows of `query` go to `statement`, which is safe to repeat, or first to `shortcut`.

    `constraint` is one that `statement` needs and `shortcut` does not, so it is made late.
    """

    query: str
    statement: str
    shortcut: str | None = None
    constraint: str | None = None


def node_steps(
    node: Node, plan: ChangePlan, held: StoredRows, constraint: str | None, *, with_ids: bool
) -> Iterator[Step]:
    def answering(statement: str) -> str:
        return cypher.returning_ids(statement) if with_ids else statement

    if plan.rows:
        properties = plan.rows.properties
        merge = answering(cypher.merge_nodes(node, properties, _retired(properties, held)))
        create = None if held.others else answering(cypher.create_nodes(node, properties))
        # In key order, each batch touches few pages of the index.
        new = f"select {_columns(properties)} from ({plan.new}) order by _key"
        yield Step(new, merge, create, constraint)
        yield Step(f"select {_columns(properties)} from ({plan.changed}) order by _key", merge)
    placeholders = f"select _key, {LOAD_VERSION} from ({plan.placeholders})"
    yield Step(placeholders, answering(cypher.merge_placeholders(node)))
    yield Step(f"select _key, _hash from ({plan.ended})", cypher.mark_stale(node))


def edge_steps(
    graph: Graph, edge: Edge, plan: ChangePlan, held: StoredRows, ids: NodeIds
) -> Iterator[Step]:
    assert plan.rows is not None
    properties = plan.rows.properties
    for start, end in product(edge.starts, edge.ends):
        a, b = graph.nodes[start.node], graph.nodes[end.node]
        merge = cypher.merge_edges(edge, a, b, properties, _retired(properties, held))
        yield Step(_between(a, b, plan.ended, "_key"), cypher.delete_edges(edge, a, b))
        new, columns, by_id = plan.new, _columns(properties), False
        if plan.tally.new and (starts := ids.query(a)) and (ends := ids.query(b)):
            new = (
                f"from ({new}) left join ({starts}) as starts (_start_key, _start_node) "
                f"using (_start_key) left join ({ends}) as ends (_end_key, _end_node) "
                "using (_end_key)"
            )
            columns, by_id = f"{columns}, _start_node, _end_node", True
        create = cypher.create_edges(edge, a, b, properties, by_id=by_id)
        yield Step(_between(a, b, new, columns), merge, create)
        yield Step(_between(a, b, plan.changed, _columns(properties)), merge)


def _between(start: Node, end: Node, query: str, columns: str) -> str:
    return (
        f"select _start_key, _end_key, {columns} from ({query}) "
        f"where _start_label = '{start.name}' and _end_label = '{end.name}' "
        "order by _start_key, _end_key"
    )


def _columns(properties: Sequence[Property]) -> str:
    return ", ".join(["_key", "_hash", *(identifier(each.name) for each in properties)])


def _retired(properties: Sequence[Property], held: StoredRows) -> list[str]:
    names = {each.name for each in properties}
    return [name for name in held.receipt.properties if name not in names]
