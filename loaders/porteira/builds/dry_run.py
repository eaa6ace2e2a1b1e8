"""What a build would read and cost on BigQuery, from dry runs of its statements."""

from collections.abc import Sequence
from dataclasses import dataclass

from porteira.builds.dbt import artifacts_folder, read_results, run_dbt
from porteira.builds.ledger import Ledger, read_ledger
from porteira.builds.manifest import DbtNode, read_manifest, stored_inputs
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.core.threads import in_parallel
from porteira.warehouse.bigquery import BigQuery, cause_of, connect
from porteira.warehouse.bigquery_reader import BigQueryWarehouse

# BigQuery bills at least this for each table that a query reads.
_LEAST_PER_TABLE = 10 * 2**20
_AT_ONCE = 8


@dataclass(frozen=True)
class Estimate:
    """`read` and `billed` are bytes, and None when the statement is not priced; `note` says why."""

    name: str
    is_test: bool
    read: int | None = None
    billed: int | None = None
    note: str = ""
    would_fail: bool = False


def estimate_build(settings: Settings, selectors: Sequence[str]) -> list[Estimate]:
    selection = ["--select", *selectors] if selectors else []
    run_dbt(settings, "compile", "--quiet", "--no-introspect", "--no-populate-cache", *selection)
    folder = artifacts_folder(settings)
    manifest = read_manifest(folder)
    statements = [
        node
        for node in (manifest[result["unique_id"]] for result in read_results(folder))
        if node.kind in ("model", "snapshot", "test") and node.materialized != "ephemeral"
    ]
    if not statements:
        raise PorteiraError(f"No model fits {' '.join(selectors)!r}. See: porteira dbt ls")
    with connect() as bigquery:
        ledger = read_ledger(BigQueryWarehouse(bigquery, settings))
        inputs = {node.unique_id: list(stored_inputs(manifest, node)) for node in statements}
        unready = {name: _unready(ledger, tables) for name, tables in inputs.items()}

        def estimate(node: DbtNode) -> Estimate:
            if reason := unready[node.unique_id]:
                return Estimate(node.name, node.kind == "test", note=reason)
            return _estimate(bigquery, node, inputs[node.unique_id])

        return list(in_parallel(estimate, statements, _AT_ONCE))


def _estimate(bigquery: BigQuery, node: DbtNode, inputs: list[DbtNode]) -> Estimate:
    from google.api_core.exceptions import BadRequest, NotFound

    name, is_test = node.name, node.kind == "test"
    try:
        job = bigquery.query(node.compiled_code or "", dry_run=True)
    except (NotFound, BadRequest) as error:
        is_invalid = isinstance(error, BadRequest)
        return Estimate(name, is_test, note=cause_of(error), would_fail=is_invalid)
    if node.materialized == "view":
        return Estimate(name, is_test, 0, 0, "a view, billed when it is read")
    if (read := job.total_bytes_processed) is None:
        return Estimate(name, is_test, note="BigQuery gave no estimate")
    billed = max(read, _LEAST_PER_TABLE * len({each.unique_id for each in inputs}))
    is_over = billed > bigquery.settings.max_bytes
    note = "over PORTEIRA_BIGQUERY_MAX_GB, so it may be refused" if is_over else ""
    return Estimate(name, is_test, read, billed, note)


def _unready(ledger: Ledger, inputs: list[DbtNode]) -> str | None:
    """An empty placeholder or an outdated table would be priced far below the real one."""
    for node in inputs:
        if node.kind != "source" and (problem := ledger.problem(node.name)):
            return problem
    raw = [each.table for each in inputs if each.kind == "source"]
    raw = [name for name in raw if name != "landings"]
    if raw and not any(name in ledger.landed for name in raw):
        return f"{raw[0]} has not been landed"
    return None
