"""The ways to export: through the driver, as a preview, or as files for a bulk import."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from porteira.core import files
from porteira.core.settings import Settings
from porteira.export.neo4j import bulk, cypher, receipts
from porteira.export.neo4j.database import Database, connect, is_configured
from porteira.export.neo4j.declarations import RECEIPT_LABEL, USUAL_DATABASE, Node
from porteira.export.neo4j.node_ids import NodeIds
from porteira.export.neo4j.options import Options
from porteira.export.neo4j.plan import ChangeCounts, ChangePlan, Planner, needed_kinds
from porteira.export.neo4j.receipts import Copies, Receipt, StoredRows
from porteira.export.neo4j.sending import send
from porteira.export.neo4j.source import GraphTables, open_sources
from porteira.export.neo4j.steps import edge_steps, node_steps
from porteira.warehouse.runs import recorded_run


@dataclass(frozen=True)
class ExportResult:
    """What was sent to one database, or would be."""

    database: str | None
    tallies: Mapping[str, ChangeCounts]
    differences: Sequence[str] = field(default_factory=list)
    script: Path | None = None


def export_graph(settings: Settings, options: Options) -> list[ExportResult]:
    with (
        _recorded(settings, vars(options)) as outcomes,
        connect() as driver,
        open_sources(settings, options.selectors, history=options.history) as sources,
    ):
        databases = [Database(driver, each.graph.database, options.retries) for each in sources]
        # A database that is missing stops the run before any other is written to.
        for database in databases:
            receipts.read_receipts(database)
        for source, database in zip(sources, databases, strict=True):
            outcomes.append(_export(source, database, _copies(settings, source), options))
    return outcomes


def preview(settings: Settings, options: Options, *, check: bool) -> list[ExportResult]:
    """Return what an export would send, writing nothing.

    A check reads the graph itself. With no server, the graph is taken as empty.
    """
    outcomes = []
    with (
        connect() if check or is_configured() else nullcontext() as driver,
        open_sources(settings, options.selectors, history=options.history) as sources,
    ):
        for source in sources:
            database = Database(driver, source.graph.database, options.retries) if driver else None
            trust = not (check or options.resend)
            held = _find_held(source, database, _copies(settings, source), trust=trust)
            plans = _plans(source, held, resend=options.resend)
            found = _differences(source, database, plans) if database and check else []
            outcomes.append(replace(_outcome(source, plans), differences=found))
    return outcomes


def export_files(settings: Settings, options: Options, folder: Path) -> list[ExportResult]:
    bulk.require_empty(folder)
    with (
        _recorded(settings, vars(options) | {"bulk": folder.name}) as outcomes,
        open_sources(settings, options.selectors, history=options.history) as sources,
    ):
        for source in sources:
            copies = _copies(settings, source)
            plans = _plans(source, _find_held(source, None, copies, trust=False), resend=False)
            issued = [_receipt(copies, plan, receipts.nothing_held(plan.kind)) for plan in plans]
            name = source.graph.database or USUAL_DATABASE
            script = bulk.write_bulk(source.duck, folder, name, plans, issued)
            for plan in plans:
                copies.prune(plan.kind)
            outcomes.append(replace(_outcome(source, plans), script=script))
    return outcomes


@contextmanager
def _recorded(settings: Settings, parameters: Mapping[str, object]) -> Iterator[list[ExportResult]]:
    busy = "Another export to Neo4j is under way from this home. Let it finish."
    outcomes: list[ExportResult] = []
    with (
        files.exclusively(_state_folder(settings) / "lock", busy),
        recorded_run(settings.home, "export", "neo4j", parameters) as run,
    ):
        yield outcomes
        tallies = [tally for outcome in outcomes for tally in outcome.tallies.values()]
        run.rows_in = sum(tally.rows for tally in tallies)
        run.rows_out = sum(tally.to_send for tally in tallies)


def _export(
    source: GraphTables, database: Database, copies: Copies, options: Options
) -> ExportResult:
    held = _find_held(source, database, copies, trust=not options.resend)
    plans = _plans(source, held, resend=options.resend)
    filled = {plan.kind.name for plan in plans if plan.tally.new and held[plan.kind.name].is_empty}
    # Indexing an empty label once it is filled takes half the time.
    put_off = {}
    for label, key in _missing_constraints(source, database):
        if label in filled:
            put_off[label] = cypher.constraint(label, key)
        else:
            database.run(cypher.constraint(label, key))
    with tempfile.TemporaryDirectory(dir=copies.folder.parent, prefix=".") as folder:
        ids = NodeIds(database, Path(folder))
        for plan in plans:
            before = held[plan.kind.name]
            if plan.tally.to_send:
                written = sorted({*before.receipt.properties, *_property_names(plan)})
                receipts.write_receipt(database, Receipt(plan.kind.name, written))
                _send(source, ids, plan, before, put_off.get(plan.kind.name), options.batch_size)
            if plan.tally.to_send or before.was_read_back:
                receipts.write_receipt(database, _receipt(copies, plan, before))
    for plan in plans:
        copies.prune(plan.kind)
    return _outcome(source, plans)


def _send(
    source: GraphTables,
    ids: NodeIds,
    plan: ChangePlan,
    held: StoredRows,
    constraint: str | None,
    batch_size: int,
) -> None:
    kind = plan.kind
    if isinstance(kind, Node):
        with ids.recording(kind) if held.is_empty else nullcontext() as record:
            steps = node_steps(kind, plan, held, constraint, with_ids=record is not None)
            send(ids.database, source.duck, plan, steps, batch_size, record)
    else:
        steps = edge_steps(source.graph, kind, plan, held, ids)
        send(ids.database, source.duck, plan, steps, batch_size)


def _state_folder(settings: Settings) -> Path:
    return settings.home / "exports" / "neo4j"


def _copies(settings: Settings, source: GraphTables) -> Copies:
    return Copies(source.duck, _state_folder(settings) / (source.graph.database or USUAL_DATABASE))


def _find_held(
    source: GraphTables, database: Database | None, copies: Copies, *, trust: bool
) -> dict[str, StoredRows]:
    kinds = needed_kinds(source.graph, source.selected)
    if database is None:
        return {kind.name: receipts.nothing_held(kind) for kind in kinds}
    stored = receipts.read_receipts(database)
    return {
        kind.name: receipts.find_held(
            database,
            copies,
            source.graph,
            kind,
            stored.get(kind.name, Receipt(kind.name)),
            trust=trust,
        )
        for kind in kinds
    }


def _plans(
    source: GraphTables, held: Mapping[str, StoredRows], *, resend: bool
) -> list[ChangePlan]:
    queries = {name: each.query for name, each in held.items()}
    return Planner(source.duck, source.graph, source.selected, queries, resend).plans()


def _property_names(plan: ChangePlan) -> list[str]:
    return sorted(each.name for each in plan.rows.properties) if plan.rows else []


def _receipt(copies: Copies, plan: ChangePlan, before: StoredRows) -> Receipt:
    digest, count = copies.save(plan.kind, plan.after)
    properties = _property_names(plan) or before.receipt.properties
    return Receipt(plan.kind.name, properties, digest, count + before.others)


def _outcome(source: GraphTables, plans: Sequence[ChangePlan]) -> ExportResult:
    return ExportResult(source.graph.database, {plan.kind.name: plan.tally for plan in plans})


def _missing_constraints(source: GraphTables, database: Database) -> list[tuple[str, str]]:
    needed = {kind.name for kind in needed_kinds(source.graph, source.selected)}
    wanted = [(n.name, n.key_property) for n in source.graph.nodes.values() if n.name in needed]
    present = database.unique_keys()
    return [pair for pair in [*wanted, (RECEIPT_LABEL, "name")] if pair not in present]


def _differences(source: GraphTables, database: Database, plans: Sequence[ChangePlan]) -> list[str]:
    found = [
        f"{label}.{key} has no uniqueness constraint."
        for label, key in _missing_constraints(source, database)
    ]
    found += [
        f"{plan.kind.name} differs from its model in {plan.tally.to_send:,} places."
        for plan in plans
        if plan.tally.to_send
    ]
    found += [
        f"{name} was exported once, and no model declares it now."
        for name in sorted(receipts.read_receipts(database).keys() - source.graph.models.keys())
    ]
    return found
