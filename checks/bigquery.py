"""`python -m checks.bigquery [SELECTOR…]` type-checks the project's SQL as BigQuery would."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from checks.command_queries import check_commands, texts_by_name
from checks.googlesql import Catalog, Columns, SqlError, type_text
from checks.offline_dbt import OfflineProject
from checks.planning import planning_faults
from porteira.core.errors import PorteiraError
from porteira.core.settings import load_settings

# dbt renders these only while it builds.
_HOOKS = """
{{ prepare_warehouse() }}
{{ prepare_lists() }}
create table offline.users.permits (record json);
{% set source = graph.sources['source.porteira.gta.gtas_historical'] %}
{{ adopt_raw_table(source, {'table': 'offline.users.permits'}) }}
{{ known_versions() }};
{% set node = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed']) | first %}
{{ record_tables([{'status': 'error', 'node': node}, {'status': 'success', 'node': node}]) }}
{{ insert_build(node, 'success', 'version', 'input=version') }};
{{ store_test_results([model.unique_id], {'test': 'version'}, [('test', node.name)]) }}
"""
_CLUSTERABLE = {"bool", "date", "datetime", "int64", "numeric", "string", "timestamp"}
_MOST_CLUSTER_COLUMNS = 4
_SNAPSHOT_COLUMNS = {
    "dbt_scd_id": "string",
    "dbt_updated_at": "timestamp",
    "dbt_valid_from": "timestamp",
    "dbt_valid_to": "timestamp",
}


def check_project(folder: Path, selectors: Sequence[str]) -> Iterator[tuple[str, str, str | None]]:
    """The kind and name of each thing checked, and its fault if it has one."""
    project = OfflineProject(folder, "bigquery")
    selection = ["--select", *(f"+{each.lstrip('+')}" for each in selectors)] if selectors else []
    nodes = project.compile(*selection)
    if not nodes:
        raise PorteiraError(f"Nothing matches {' '.join(selectors)}.")
    catalog = Catalog()
    try:
        # This also puts the raw tables in the catalog, as empty tables.
        catalog.check(project.render(_HOOKS))
    except SqlError as error:
        yield "hook", "macros/project", str(error)
        return
    yield "hook", "macros/project", None
    untyped: set[str] = set()
    for node in nodes:
        if node.resource_type == "operation":
            continue
        if untyped.intersection(node.depends_on_nodes):
            untyped.add(node.unique_id)
            yield "skipped", node.name, None
            continue
        try:
            fault = "\n".join(_faults(node, catalog)) or None
        except SqlError as error:
            untyped.add(node.unique_id)
            fault = str(error)
        yield str(node.resource_type), f"{node.name} ({node.original_file_path})", fault
    stored = {
        (node.config.schema, node.alias): texts
        for node in nodes
        if node.resource_type == "model" and (texts := _stored_queries(node, catalog))
    }
    if stored and not selectors and not untyped:
        for command, fault in check_commands(load_settings(), catalog, stored):
            yield "query", f"of `porteira {command}`", fault


def _faults(node: Any, catalog: Catalog) -> Iterator[str]:
    if node.resource_type != "seed":
        yield from planning_faults(node.compiled_code)
    if node.resource_type in ("test", "analysis"):
        catalog.check(f"select count(*) from (\n{node.compiled_code}\n)")
        return
    if node.resource_type == "seed":
        columns = _typed(_seed_types(node), catalog)
    else:
        columns = catalog.columns_of(node.compiled_code)
    if node.resource_type == "snapshot":
        columns = {**columns, **_typed(_snapshot_types(node), catalog)}
    catalog.tables[f"{node.database}.{node.schema}.{node.alias}"] = columns
    if node.config.contract.enforced:
        yield from _contract_faults(node, columns, catalog)
    yield from _layout_faults(node, columns)


def _stored_queries(node: Any, catalog: Catalog) -> dict[str, str]:
    """Return the SQL texts that a model holds for commands to run, by name."""
    columns = list(catalog.tables.get(f"{node.database}.{node.schema}.{node.alias}", {}))
    if not any(name.endswith("query") for name in columns):
        return {}
    return texts_by_name(columns, catalog.evaluate(node.compiled_code))


def _typed(type_names: dict[str, str], catalog: Catalog) -> Columns:
    from dbt.adapters.bigquery.column import BigQueryColumn

    return {
        column: catalog.type_named(BigQueryColumn.translate_type(name))
        for column, name in type_names.items()
    }


def _seed_types(node: Any) -> dict[str, str]:
    from dbt.adapters.bigquery.impl import BigQueryAdapter
    from dbt_common.clients import agate_helper

    declared = node.config.column_types
    table = agate_helper.from_csv(Path(node.root_path, node.original_file_path), declared)
    return {
        name: str(declared.get(name) or BigQueryAdapter.convert_agate_type(table, index))
        for index, name in enumerate(table.column_names)
    }


def _snapshot_types(node: Any) -> dict[str, str]:
    types = dict(_SNAPSHOT_COLUMNS)
    if node.config.get("hard_deletes") == "new_record":
        types["dbt_is_deleted"] = "string"
    renamed = node.config.snapshot_meta_column_names
    return {getattr(renamed, name) or name: kind for name, kind in types.items()}


def _contract_faults(node: Any, columns: Columns, catalog: Catalog) -> Iterator[str]:
    names = {name: each.data_type or "" for name, each in node.columns.items() if "." not in name}
    declared = {name: type_text(kind) for name, kind in _typed(names, catalog).items()}
    built = {name: type_text(kind) for name, kind in columns.items()}
    for name in declared | built:
        if declared.get(name) != built.get(name):
            yield (
                f"{name} is {declared.get(name, 'absent')} in the contract, "
                f"and {built.get(name, 'absent')} in the query"
            )


def _layout_faults(node: Any, columns: Columns) -> Iterator[str]:
    types = {name: type_text(kind) for name, kind in columns.items()}
    partition = node.config.get("partition_by")
    if partition and types.get(partition["field"]) != partition["data_type"]:
        yield f"Cannot partition by {partition['field']}: it is no {partition['data_type']} column"
    cluster = node.config.get("cluster_by") or []
    if len(cluster) > _MOST_CLUSTER_COLUMNS:
        yield f"Cannot cluster by more than {_MOST_CLUSTER_COLUMNS} columns"
    for name in cluster:
        if types.get(name) not in _CLUSTERABLE:
            yield f"Cannot cluster by {name}: it is {types.get(name, 'absent')}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="make check-bigquery SELECT=")
    parser.add_argument("selectors", nargs="*", help="check only these, and their inputs")
    selectors = parser.parse_args().selectors
    counts: Counter[str] = Counter()
    try:
        for kind, name, fault in check_project(load_settings().project, selectors):
            counts["failed" if fault else kind] += 1
            if fault:
                print(f"{kind} {name}:\n  {fault}\n", flush=True)
    except PorteiraError as error:
        sys.exit(str(error))
    print("BigQuery check:", ", ".join(f"{kind} {count}" for kind, count in counts.items()))
    sys.exit(1 if counts["failed"] else 0)


if __name__ == "__main__":
    main()
