"""Reads dbt's `manifest.json`."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Model:
    name: str
    schema: str
    table: str
    path: str
    materialized: str
    description: str
    meta: Mapping[str, Any]
    column_descriptions: Mapping[str, str]


@dataclass(frozen=True)
class DbtNode(Model):
    """A model, seed, snapshot, test or source table. Only the last has a `source`."""

    unique_id: str
    kind: str
    source: str | None
    parents: tuple[str, ...]
    compiled_code: str | None


Manifest = Mapping[str, DbtNode]


def read_manifest(artifacts_folder: Path) -> Manifest:
    """Return the nodes of dbt's last run there, by their unique ids."""
    written = json.loads((artifacts_folder / "manifest.json").read_bytes())
    return {name: _node(node) for name, node in (written["nodes"] | written["sources"]).items()}


def stored_inputs(manifest: Manifest, node: DbtNode) -> Iterator[DbtNode]:
    """Yield the tables that a node reads, looking through ephemeral models."""
    for parent in (manifest[unique_id] for unique_id in node.parents):
        if parent.materialized == "ephemeral":
            yield from stored_inputs(manifest, parent)
        else:
            yield parent


def sources_read(manifest: Manifest, unique_id: str) -> set[str]:
    """Return the names of the sources that a node rests on."""
    if (node := manifest.get(unique_id)) is None:
        return set()
    if node.source:
        return {node.source}
    return {name for parent in node.parents for name in sources_read(manifest, parent)}


def _node(node: Mapping[str, Any]) -> DbtNode:
    config = node["config"]
    return DbtNode(
        name=node["name"],
        schema=config.get("schema") or "audit",
        table=node.get("identifier") or node["alias"],
        path=node["original_file_path"],
        materialized=config.get("materialized", ""),
        description=node["description"],
        meta=config.get("meta") or {},
        column_descriptions={name: each["description"] for name, each in node["columns"].items()},
        unique_id=node["unique_id"],
        kind=node["resource_type"],
        source=node.get("source_name"),
        parents=tuple(node.get("depends_on", {}).get("nodes", ())),
        compiled_code=node.get("compiled_code"),
    )
