"""The export to a real Neo4j, beside one session that MERGEs 10,000 dicts at a time.

Each way of loading starts from an empty database on a server that has just started.
"""

import shutil
import time
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from typing import Any

import neo4j

from benchmarks.measure import Figure, Usage, porteira
from checks.local_neo4j import LocalNeo4j
from checks.small_project import write_project
from porteira.core.settings import Settings
from porteira.warehouse.duck import open_duckdb

NODES = 1_000_000
HUBS = 10
BATCH = 10_000

# Each step of the var `changed` alters one row in a hundred. Some edges also end or begin.
_IS_CHANGED = "(hash(i, 'change') % 100 < {{ var('changed', 0) }})"
_FARMS = """
select
    lpad(cast(i as varchar), 8, '0') as farm_id,
    'FAZENDA ' || upper(substr(md5(cast(i + {seed} as varchar)), 1, 16)) as name,
    cast(1100000 + hash(i, {seed}) % 5570 as varchar) as geocode,
    cast(hash(i, 'area') % 5000 as bigint) + if({changed}, 1, 0) as hectares,
    if({changed}, '2026-10', '2026-09') as load_version
from range({nodes}) as numbers (i)
"""
_SALES = """
select
    lpad(cast(i // 2 as varchar), 8, '0') as seller,
    lpad(cast(hash(i, {seed}) % if(i % 5 = 0, {hubs}, {nodes}) as varchar), 8, '0') as buyer,
    2020 + i % 2 + if({changed} and i % 3 = 0, 2, 0) as year,
    cast(hash(i, 'head') % 200 as bigint) + if({changed}, 1, 0) as head,
    if({changed}, '2026-10', '2026-09') as load_version
from range(2 * {nodes}) as numbers (i)
"""
_SALE = {
    "edge": "SOLD_TO",
    "from": {"node": "Farm", "key": "seller"},
    "to": {"node": "Farm", "key": "buyer"},
    "key": "year",
}
_USUAL_WAY = {
    "farms": """
        UNWIND $rows AS row MERGE (n:Farm {farm_id: row.farm_id})
        SET n.name = row.name, n.geocode = row.geocode, n.hectares = row.hectares,
            n.load_version = row.load_version""",
    "sales": """
        UNWIND $rows AS row MATCH (a:Farm {farm_id: row.seller}) MATCH (b:Farm {farm_id: row.buyer})
        MERGE (a)-[e:SOLD_TO {year: row.year}]->(b)
        SET e.head = row.head, e.load_version = row.load_version""",
}


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    nodes = int(NODES * scale)
    sizes = {"nodes": nodes, "hubs": HUBS, "seed": seed, "changed": _IS_CHANGED}
    models: dict[str, tuple[str, dict[str, Any]]] = {
        "farms": (_FARMS.format(**sizes), {"neo4j": {"node": "Farm", "key": "farm_id"}}),
        "sales": (_SALES.format(**sizes), {"neo4j": _SALE}),
    }
    settings = Settings(folder / "home", write_project(folder / "project", models))
    with chdir(settings.project):
        porteira(settings.home, "dbt", "run")
        # Has dbt list the models, which it does once for each edit of the project.
        porteira(settings.home, "export", "neo4j", "--dry-run", NEO4J_URI="")

        with _new_server(folder) as server:
            usual = _load_the_usual_way(server, settings)
            _require_whole(server, nodes)
        yield Figure("Serial UNWIND and MERGE", usual, "s")

        with _new_server(folder) as server:
            first = _export(server, settings)
            _require_whole(server, nodes)
            second, third = (_export_change(server, settings, nodes, step) for step in (1, 2))
        yield from _beside("First load through the driver", first.seconds, usual, 2)
        # Java has yet to compile the server's code for updates and deletions.
        yield from _beside(
            "Export after a 1% change, the server's first", second.seconds, usual, 20
        )
        yield from _beside("Export after the next 1% change", third.seconds, usual, 20)

        server = _new_server(folder)
        started = time.perf_counter()
        files = _export(server, settings, "--bulk", server.folder / "bulk")
        server.import_files(server.folder / "bulk" / "import-neo4j.sh")
        imported = time.perf_counter() - started
        with server:
            follow_up = _export(server, settings)
            _require_whole(server, nodes)
        yield from _beside("Bulk files and neo4j-admin import", imported, usual, 5)
        yield Figure("The export after it, which adds the constraints", follow_up.seconds, "s")
    peak = max(usage.peak_gb for usage in (first, second, third, files, follow_up))
    yield Figure("Exporter's peak memory", peak, "GB", at_most=1)


def _beside(name: str, seconds: float, usual: float, aim: float) -> Iterator[Figure]:
    yield Figure(name, seconds, "s")
    yield Figure("  times faster than serial MERGE", usual / seconds, "x", at_least=aim)


def _new_server(folder: Path) -> LocalNeo4j:
    shutil.rmtree(folder / "neo4j", ignore_errors=True)
    return LocalNeo4j(folder / "neo4j", heap="2g", page_cache="1g")


def _export(server: LocalNeo4j, settings: Settings, *options: str | Path) -> Usage:
    variables = server.environment | {"NEO4J_DATABASE": ""}
    return porteira(settings.home, "export", "neo4j", *options, **variables)


def _export_change(server: LocalNeo4j, settings: Settings, nodes: int, step: int) -> Usage:
    project = settings.project / "dbt_project.yml"
    declared = project.read_text(encoding="utf-8").partition("vars:")[0]
    project.write_text(f"{declared}vars: {{changed: {step}}}\n", encoding="utf-8")
    porteira(settings.home, "dbt", "run")
    usage = _export(server, settings)
    _require_whole(server, nodes)
    return usage


def _connect(server: LocalNeo4j) -> neo4j.Driver:
    return neo4j.GraphDatabase.driver(server.uri, auth=server.auth, telemetry_disabled=True)


def _load_the_usual_way(server: LocalNeo4j, settings: Settings) -> float:
    started = time.perf_counter()
    with _connect(server) as driver, driver.session() as session, open_duckdb(settings) as duck:
        session.run("CREATE CONSTRAINT FOR (n:Farm) REQUIRE n.farm_id IS UNIQUE").consume()
        for table, statement in _USUAL_WAY.items():
            for batch in duck.batches(f"from graph.{table}", size=BATCH):
                session.run(statement, rows=batch.to_pylist()).consume()
    return time.perf_counter() - started


def _require_whole(server: LocalNeo4j, nodes: int) -> None:
    query = "RETURN COUNT { (:Farm) }, COUNT { ()-[:SOLD_TO]->() }"
    with _connect(server) as driver:
        counts = tuple(driver.execute_query(query).records[0])
    if counts != (nodes, 2 * nodes):
        raise SystemExit(f"The graph has {counts} nodes and edges, not {(nodes, 2 * nodes)}.")
