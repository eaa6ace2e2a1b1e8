"""Picks the models to export, and opens their tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from porteira.builds.ledger import ensure_current, require_current
from porteira.builds.models import Model, all_models, select_models
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.export.neo4j.database import default_database
from porteira.export.neo4j.declarations import Graph, read_graphs
from porteira.export.neo4j.rows import Rows, read_rows
from porteira.warehouse.duck import DuckDBWarehouse, scratch_connection
from porteira.warehouse.reader import Warehouse, open_warehouse
from porteira.warehouse.sql_text import identifier

# Neo4j often runs on the same machine, and needs the memory more.
_MEMORY_LIMIT = "500MB"
_MOST_THREADS = 2


@dataclass(frozen=True)
class GraphTables:
    """One database's declarations, with the rows of the kinds that were selected."""

    duck: DuckDBPyConnection
    graph: Graph
    selected: dict[str, Rows]


@contextmanager
def open_sources(
    settings: Settings, selectors: Sequence[str], *, history: bool
) -> Iterator[list[GraphTables]]:
    """Build and check the selected models, and yield their tables for each database."""
    graphs = read_graphs(all_models(settings), default_database())
    chosen = _choose(settings, graphs, selectors, history=history)
    ensure_current(settings, chosen)
    settings = settings.with_default_memory_limit(_MEMORY_LIMIT)
    with open_warehouse(settings) as warehouse, scratch_connection(settings) as scratch:
        require_current(warehouse, chosen, settings.project)
        duck = warehouse.connection if isinstance(warehouse, DuckDBWarehouse) else scratch
        if settings.memory_limit == _MEMORY_LIMIT:
            duck.execute(f"set threads = {_MOST_THREADS}")
        sources = []
        for graph in graphs:
            selected = {
                kind.name: read_rows(duck, graph, kind, _local_table(duck, warehouse, model))
                for kind in graph.kinds
                if (model := graph.models[kind.name]).name in chosen
            }
            if selected:
                sources.append(GraphTables(duck, graph, selected))
        if not any(rows.count for source in sources for rows in source.selected.values()):
            raise PorteiraError(
                "The graph's models have no rows, so nothing was exported. "
                "See what is landed with: porteira status"
            )
        yield sources


def _choose(
    settings: Settings, graphs: Sequence[Graph], selectors: Sequence[str], *, history: bool
) -> list[str]:
    kinds = {graph.models[kind.name].name: kind for graph in graphs for kind in graph.kinds}
    names = [m.name for m in select_models(settings, selectors)] if selectors else list(kinds)
    declared = [name for name in names if name in kinds]
    if not declared:
        raise PorteiraError("None of the selected models has a `neo4j` declaration in its meta.")
    chosen = [name for name in declared if history or not kinds[name].history]
    if not chosen:
        raise PorteiraError(f"{declared[0]} holds history. Add --history to export it.")
    return chosen


def _local_table(duck: DuckDBPyConnection, warehouse: Warehouse, model: Model) -> str:
    if isinstance(warehouse, DuckDBWarehouse):
        return warehouse.relation(model.schema, model.table)
    table = identifier(f"copy of {model.name}")
    duck.register("remote_rows", warehouse.whole_table(model.schema, model.table))
    duck.execute(f"create temp table {table} as from remote_rows")
    duck.unregister("remote_rows")
    return table
