"""What a model's `meta.neo4j` may say, and the checks across models."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from porteira.builds.models import Model
from porteira.core.declared import OneOrMore
from porteira.core.errors import PorteiraError

RECEIPT_LABEL = "PorteiraExport"
CASCADE_KEY = "key"
USUAL_DATABASE = "neo4j"
RESERVED_PROPERTIES = ("export_hash", "export_key", "placeholder")


def checked_name(name: str) -> str:
    """Return a label or property name, or raise unless it is plain enough to put in Cypher."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,99}", name):
        raise ValueError(f"{name!r} must be a letter, then letters, digits or underscores")
    return name


def checked_database(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]{2,62}", name):
        raise ValueError(f"{name!r} must be 3 to 63 letters, digits, dots or dashes")
    return name.lower()


Name = Annotated[str, AfterValidator(checked_name)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class End(_Strict):
    """The node at one end of an edge, and the edge's columns that hold that node's key."""

    node: Name
    key: OneOrMore[Name] = Field(min_length=1)
    merge: bool = False


class Rules(_Strict):
    keep_when_empty: OneOrMore[Name] = ()
    accumulate: OneOrMore[Name] = ()
    set_on_create: OneOrMore[Name] = ()
    history: bool = False

    @property
    def ruled_columns(self) -> tuple[str, ...]:
        return (*self.keep_when_empty, *self.accumulate, *self.set_on_create)


class Node(Rules):
    name: Name = Field(alias="node")
    key: OneOrMore[Name] = Field(min_length=1)

    @property
    def key_property(self) -> str:
        return self.key[0] if len(self.key) == 1 else CASCADE_KEY


class Edge(Rules):
    name: Name = Field(alias="edge")
    starts: OneOrMore[End] = Field(alias="from", min_length=1)
    ends: OneOrMore[End] = Field(alias="to", min_length=1)
    key: OneOrMore[Name] = ()

    @property
    def sides(self) -> dict[str, tuple[End, ...]]:
        return {"start": self.starts, "end": self.ends}

    @property
    def all_ends(self) -> tuple[End, ...]:
        return (*self.starts, *self.ends)


class _Meta(BaseModel):
    neo4j_database: Annotated[str, AfterValidator(checked_database)] | None = None


class _NodeMeta(_Meta):
    neo4j: Node


class _EdgeMeta(_Meta):
    neo4j: Edge


Kind = Node | Edge


@dataclass(frozen=True)
class Graph:
    """The kinds of node and edge that go to one database, and the model of each."""

    database: str | None
    nodes: dict[str, Node]
    edges: dict[str, Edge]
    models: dict[str, Model]

    @property
    def kinds(self) -> list[Kind]:
        return [*self.nodes.values(), *self.edges.values()]


def read_graphs(models: Sequence[Model], default_database: str | None) -> list[Graph]:
    graphs: dict[str | None, Graph] = {}
    declared = [(model, _parse(model)) for model in models if "neo4j" in model.meta]
    if default_database is None and any(m.neo4j_database == USUAL_DATABASE for _, m in declared):
        default_database = USUAL_DATABASE
    for model, meta in declared:
        database, kind = meta.neo4j_database or default_database, meta.neo4j
        graph = graphs.setdefault(database, Graph(database, {}, {}, {}))
        if other := graph.models.get(kind.name):
            raise mistake(model, f"{other.name} declares {kind.name} too. Use one model for it")
        graph.models[kind.name] = model
        if isinstance(kind, Node):
            graph.nodes[kind.name] = kind
        else:
            graph.edges[kind.name] = kind
    for graph in graphs.values():
        for edge in graph.edges.values():
            _check_ends(graph, edge)
    return list(graphs.values())


def mistake(model: Model, problem: str) -> PorteiraError:
    return PorteiraError(f"Cannot export {model.name} ({model.path}): {problem}.")


def _parse(model: Model) -> _NodeMeta | _EdgeMeta:
    is_edge = isinstance(model.meta["neo4j"], dict) and "edge" in model.meta["neo4j"]
    try:
        meta = (_EdgeMeta if is_edge else _NodeMeta).model_validate(model.meta)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("meta", *first["loc"])))
        raise mistake(model, f"{place}: {first['msg'].removeprefix('Value error, ')}") from None
    if meta.neo4j.name == RECEIPT_LABEL:
        raise mistake(model, f"the exporter keeps the name {RECEIPT_LABEL} for itself")
    uses = Counter(("load_version", *meta.neo4j.key, *meta.neo4j.ruled_columns))
    if repeated := [name for name, count in uses.items() if count > 1]:
        raise mistake(model, f"{repeated[0]} has more than one role")
    return meta


def _check_ends(graph: Graph, edge: Edge) -> None:
    model = graph.models[edge.name]
    for side in edge.sides.values():
        if len({end.node for end in side}) < len(side):
            raise mistake(model, "one end names the same label twice")
    for end in edge.all_ends:
        if (node := graph.nodes.get(end.node)) is None:
            raise mistake(
                model,
                f"no model of its database declares the node {end.node}. "
                "An edge cannot cross databases",
            )
        if len(end.key) != len(node.key):
            raise mistake(model, f"its key for {end.node} must match {', '.join(node.key)}")
