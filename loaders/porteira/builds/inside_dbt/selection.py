"""Takes out of a command's build the models that dbt would only spend time on."""

import os
from functools import lru_cache
from typing import Any

from dbt.graph.graph import Graph
from dbt.graph.selector import NodeSelector

from porteira.builds.dbt_process import NEVER_LOADED, UP_TO_DATE

_dbts_get_selected = NodeSelector.get_selected


def narrow_selection() -> None:
    NodeSelector.get_selected = _get_selected  # type: ignore[method-assign, assignment]
    Graph.exclude_edge_type = _without_edges  # type: ignore[method-assign]


def _get_selected(selector: NodeSelector, *arguments: Any, **options: Any) -> set[Any]:
    selected: set[Any] = _dbts_get_selected(selector, *arguments, **options)
    if UP_TO_DATE not in os.environ:
        return selected
    manifest = selector.manifest
    lineage = selector.full_graph.exclude_edge_type("parent_test")
    nodes = {key: manifest.nodes[key] for key in selected if key in manifest.nodes}
    tables = {key: node for key, node in nodes.items() if node.is_refable}

    def named_in(variable: str) -> set[str]:
        names = set(os.environ.get(variable, "").split())
        return {key for key, node in tables.items() if node.name in names}

    never_loaded = named_in(NEVER_LOADED)
    for key in never_loaded:
        readers = [tables[each] for each in lineage.successors(key) if each in tables]
        if all(_can_do_without(reader, key, never_loaded) for reader in readers):
            selected -= {key, *(each for each in lineage.successors(key) if each not in tables)}

    # Their tests stay: it is for the test ledger to say which of those need not run.
    up_to_date = named_in(UP_TO_DATE)
    changing = {key for key in selected & tables.keys() if not tables[key].is_ephemeral_model}
    for key in changing - up_to_date if up_to_date else ():
        up_to_date -= selector.full_graph.descendants(key)
    return selected - up_to_date


def _can_do_without(reader: Any, staged: str, never_loaded: set[str]) -> bool:
    """Whether a model reads it only through `staged_rows`, and has another one to read."""
    through_macro = {"macro.porteira.listed_rows", "macro.porteira.staged_rows"}
    suffix = staged[staged.rindex("__") :]
    alike = [key for key in reader.depends_on.nodes if key.endswith(suffix)]
    is_the_last_resort = never_loaded.issuperset(alike) and staged == min(alike)
    return (
        bool(through_macro.intersection(reader.depends_on.macros))
        and staged.split(".")[-1] not in reader.raw_code
        and not is_the_last_resort
    )


@lru_cache(maxsize=1)
def _without_edges(graph: Graph, edge_type: str) -> Any:
    """dbt filters every edge again for each node whose parents or children are selected."""
    edges = graph.graph.edges(data="edge_type")
    kept = type(graph.graph)((start, end) for start, end, kind in edges if kind != edge_type)
    kept.add_nodes_from(graph.graph)
    return kept
