"""What must be sent for the graph to hold the models' rows, worked out in DuckDB."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from duckdb import DuckDBPyConnection

from porteira.export.neo4j.declarations import Edge, Graph, Kind, Node, mistake
from porteira.export.neo4j.properties import LOAD_VERSION
from porteira.export.neo4j.rows import (
    PLACEHOLDER_HASH,
    STALE_HASH,
    STALE_PLACEHOLDER_HASH,
    Rows,
    identity,
    identity_hash,
)

_table_numbers = count()


@dataclass(frozen=True)
class ChangeCounts:
    """Counts for one kind, in which rows = new + changed + unchanged + unmatched."""

    rows: int
    new: int
    changed: int
    unmatched: int
    ended: int
    placeholders: int

    @property
    def unchanged(self) -> int:
        return self.rows - self.new - self.changed - self.unmatched

    @property
    def to_send(self) -> int:
        return self.new + self.changed + self.ended + self.placeholders


@dataclass(frozen=True)
class ChangePlan:
    """What to send for one kind, as DuckDB queries.

    `after` gives the identities and hashes once all is sent.
    """

    kind: Kind
    rows: Rows | None
    new: str
    changed: str
    ended: str
    placeholders: str
    after: str
    tally: ChangeCounts


def needed_kinds(graph: Graph, selected: Mapping[str, Rows]) -> list[Kind]:
    """Return the kinds whose rows in the graph must be known to plan the selected ones."""
    names = set(selected)
    for edge in graph.edges.values():
        if edge.name in selected:
            names |= {end.node for end in edge.all_ends}
    for edge in graph.edges.values():
        if any(end.merge and end.node in names for end in edge.all_ends):
            names.add(edge.name)
    return [kind for kind in graph.kinds if kind.name in names]


@dataclass(frozen=True)
class _Doubt:
    """Queries of the wanted and the held rows that may differ, and of the other held rows."""

    wanted: str
    held: str
    settled: str


@dataclass(frozen=True)
class Planner:
    """Compares the models' rows with the graph's.

    `held` has, for each needed kind, a query of the graph's identities, `_id` and `_hash`.
    """

    duck: DuckDBPyConnection
    graph: Graph
    selected: Mapping[str, Rows]
    held: Mapping[str, str]
    resend: bool = False

    def plans(self) -> list[ChangePlan]:
        """Return a plan for each kind, nodes first, as the edges need them."""
        nodes = {
            n.name: self._plan_node(n) for n in self.graph.nodes.values() if n.name in self.held
        }
        edges = [
            self._plan_edge(e, nodes) for e in self.graph.edges.values() if e.name in self.selected
        ]
        plans = [*nodes.values(), *edges]
        return [plan for plan in plans if plan.rows or plan.tally.to_send]

    def _plan_node(self, node: Node) -> ChangePlan:
        rows, held = self.selected.get(node.name), self.held[node.name]
        # A model that is not selected is taken to be as it was when last sent.
        wanted = rows.query if rows else f"select _key, _hash from ({held}) where _hash >= 0"
        doubt = self._narrow(node, wanted)
        differing = self._differing(node, doubt)
        mentioned = self._table(
            f"select _key, min({LOAD_VERSION}) as {LOAD_VERSION} from ({self._mentions(node)}) "
            f"anti join ({wanted}) using (_key) group by _key"
        )
        ended = self._table(
            f"select _key, if(_hash >= 0, {STALE_HASH}, {STALE_PLACEHOLDER_HASH}) as _hash "
            f"from ({doubt.held}) anti join ({doubt.wanted}) using (_key) where _hash >= 0 "
            f"or (_hash = {PLACEHOLDER_HASH} and _key not in (select _key {mentioned}))"
        )
        placeholders = self._table(
            f"select *, {PLACEHOLDER_HASH} as _hash from ({mentioned}) anti join "
            f"(from ({doubt.held}) where _hash != {STALE_PLACEHOLDER_HASH}) using (_key) "
            f"where {LOAD_VERSION} is not null"
        )
        after = _after(node, doubt, written=[differing, ended, placeholders], removed=[])
        return self._plan(node, differing, ended, placeholders, after, unmatched=0)

    def _plan_edge(self, edge: Edge, nodes: Mapping[str, ChangePlan]) -> ChangePlan:
        rows, keys = self.selected[edge.name], ", ".join(identity(edge))
        doubt = self._narrow(edge, rows.query)
        matched = differing = self._differing(edge, doubt)
        for side, ends in edge.sides.items():
            counterparts = " union all ".join(
                f"select '{end.node}' as _{side}_label, _key as _{side}_key "
                f"from ({nodes[end.node].after})"
                for end in ends
            )
            on = f"_{side}_label, _{side}_key" if len(ends) > 1 else f"_{side}_key"
            matched = f"from ({matched}) semi join ({counterparts}) using ({on})"
        matched = self._table(matched)
        unmatched = rows.endless + self._count(differing) - self._count(matched)
        ended = self._table(f"from ({doubt.held}) anti join ({doubt.wanted}) using ({keys})")
        after = _after(edge, doubt, written=[matched], removed=[ended])
        return self._plan(edge, matched, ended, f"{ended} where false", after, unmatched)

    def _narrow(self, kind: Kind, wanted: str) -> _Doubt:
        """Set the unchanged rows aside by their hashes: comparing keys costs far more."""
        held, id_ = self.held[kind.name], identity_hash(kind)
        doubt = _Doubt(wanted, held, f"from ({held}) where false")
        if not self._resends(kind) and (held_count := self._count(held)):
            ids = self._table(
                f"select _id from (select {id_} as _id, _hash from ({wanted})) as wanted "
                f"full join ({held}) as held using (_id) "
                "where wanted._hash is distinct from held._hash"
            )
            narrow = _Doubt(
                self._table(f"from ({wanted}) where {id_} in ({ids})"),
                self._table(f"from ({held}) semi join ({ids}) using (_id)"),
                f"from ({held}) anti join ({ids}) using (_id)",
            )
            # Where an unchanged row is repeated, more are set aside than the graph holds.
            set_aside = self._count(wanted) - self._count(narrow.wanted)
            if set_aside == held_count - self._count(narrow.held):
                doubt = narrow
        self._refuse_repeats(kind, doubt.wanted)
        return doubt

    def _refuse_repeats(self, kind: Kind, rows: str) -> None:
        id_, keys = identity_hash(kind), ", ".join(identity(kind))
        shared_ids = f"select {id_} from ({rows}) group by all having count(*) > 1"
        if repeated := self.duck.execute(
            f"select {keys} from ({rows}) where {id_} in ({shared_ids}) "
            "group by all having count(*) > 1 order by all limit 1"
        ).fetchone():
            problem = f"several rows have the key {' '.join(repeated).strip()}"
            raise mistake(self.graph.models[kind.name], problem)

    def _resends(self, kind: Kind) -> bool:
        return self.resend and kind.name in self.selected

    def _plan(
        self, kind: Kind, sent: str, ended: str, placeholders: str, after: str, unmatched: int
    ) -> ChangePlan:
        rows = self.selected.get(kind.name)
        new, changed = f"{sent} where _is_new", f"{sent} where not _is_new"
        tally = ChangeCounts(
            rows=rows.count if rows else 0,
            new=self._count(new),
            changed=self._count(changed),
            unmatched=unmatched,
            ended=self._count(ended),
            placeholders=self._count(placeholders),
        )
        return ChangePlan(kind, rows, new, changed, ended, placeholders, after, tally)

    def _differing(self, kind: Kind, doubt: _Doubt) -> str:
        """Return a query of the wanted rows that the graph lacks, or holds with another hash."""
        differs = "true" if self._resends(kind) else "wanted._hash is distinct from held._hash"
        return (
            f"from (select wanted.*, held._hash is null as _is_new from ({doubt.wanted}) as wanted "
            f"left join ({doubt.held}) as held using ({', '.join(identity(kind))}) where {differs})"
        )

    def _mentions(self, node: Node) -> str:
        """Return a query of the keys that edges with `merge` give for this label.

        An edge that was not selected gives no version.
        """
        mentions = [f"select '' as _key, '' as {LOAD_VERSION} where false"]
        for edge in self.graph.edges.values():
            if rows := self.selected.get(edge.name):
                source, version = rows.query, LOAD_VERSION
            else:
                source, version = self.held.get(edge.name, ""), "cast(null as varchar)"
            for side, ends in edge.sides.items():
                if any(end.merge and end.node == node.name for end in ends):
                    mentions.append(
                        f"select _{side}_key as _key, {version} as {LOAD_VERSION} "
                        f"from ({source}) where _{side}_label = '{node.name}'"
                    )
        return " union all ".join(mentions)

    def _table(self, query: str) -> str:
        """Run a query once, and return a query of its result."""
        name = f"plan_{next(_table_numbers)}"
        self.duck.execute(f"create temp table {name} as {query}")
        return f"from {name}"

    def _count(self, query: str) -> int:
        return int(self.duck.execute(f"select count(*) from ({query})").fetchall()[0][0])


def _after(kind: Kind, doubt: _Doubt, written: Sequence[str], removed: Sequence[str]) -> str:
    keys = ", ".join(identity(kind))
    touched = " union all ".join(f"select {keys} from ({rows})" for rows in (*written, *removed))
    untouched = f"from ({doubt.held}) anti join ({touched}) using ({keys})"
    parts = (doubt.settled, untouched, *written)
    return " union all ".join(f"select {keys}, _hash from ({rows})" for rows in parts)
