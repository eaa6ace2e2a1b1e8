"""Decides which part each file goes into. A plan is never changed; later files get another."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from porteira.core.errors import PorteiraError
from porteira.permits.archive import layout
from porteira.permits.archive.layout import Dataset
from porteira.permits.archive.state import archive_step
from porteira.permits.archive.workspace import Workspace
from porteira.remote.store import Store
from porteira.warehouse.sql_text import literal

# A part is the unit of resuming: a few minutes of copying, however small its files are.
PART_BYTES = 256_000_000
_MOST_FILES_IN_A_PART = 50_000


@dataclass(frozen=True)
class Plan:
    dataset: str
    files: int
    size: int
    parts: int


def plan_archive(
    home: Path, store: Store, names: Sequence[str] = (), *, current_only: bool = False
) -> list[Plan]:
    """Plan every version that no earlier plan has."""
    datasets = layout.configured_datasets(names)
    parameters = {"datasets": names, "current_only": current_only}
    with archive_step(home, store, "plan", parameters) as (workspace, run):
        earlier = layout.planned_datasets(store)
        for dataset in datasets:
            _check_prefix(dataset, [*datasets, *earlier])
        plans = [plan for each in datasets if (plan := _plan(workspace, each, current_only))]
        if not plans and not earlier:
            prefixes = ", ".join(dataset.prefix for dataset in datasets)
            raise PorteiraError(f"{store.location} has no files under {prefixes}.")
        run.rows_out = sum(plan.files for plan in plans)
        return plans


def _check_prefix(dataset: Dataset, others: Sequence[Dataset]) -> None:
    if dataset.overlaps(layout.ROOT) or dataset.overlaps("progress/"):
        raise PorteiraError(f"{dataset.prefix} must stay in the store, so it cannot be archived.")
    for other in others:
        if other != dataset and (other.name == dataset.name or other.overlaps(dataset.prefix)):
            raise PorteiraError(
                f"The datasets {dataset.name} ({dataset.prefix}) and {other.name} "
                f"({other.prefix}) clash. Each needs a name and files of its own."
            )


def _plan(workspace: Workspace, dataset: Dataset, current_only: bool) -> Plan | None:
    store, connection = workspace.store, workspace.connection
    versions = (
        entry
        for entry in store.versions(dataset.prefix)
        if not entry.is_delete_marker
        and entry.key != dataset.prefix + layout.README
        and (entry.is_current or not current_only)
    )
    workspace.load_listing(versions, f"Listing {dataset.name}")
    earlier = workspace.relation(dataset, "plan")
    [(first,)] = workspace.rows(f"select coalesce(max(part) + 1, 0) from {earlier}")
    weight = f"greatest(size, {PART_BYTES // _MOST_FILES_IN_A_PART})"
    connection.execute(f"""
        create or replace table plan as
        with unplanned as (
            select *, (sum({weight}) over (order by position) - {weight}) // {PART_BYTES} as stretch
            from listed anti join {earlier} using (key, version_id, etag)
        )
        select
            key, version_id, last_modified, size, etag, is_current, position,
            ({first} - 1 + dense_rank() over (order by stretch))::integer as part
        from unplanned
    """)
    [(count, size, parts)] = workspace.rows(
        "select count(*), sum(size), count(distinct part) from plan"
    )
    if not count:
        return None
    path, key = workspace.new_path(), f"{dataset.folder('plan')}plan-{first:05d}.parquet"
    connection.execute(
        f"copy (from plan order by position) to {literal(path)} (format parquet, compression zstd)"
    )
    if store.stat(key):
        raise PorteiraError(f"Someone else has just planned {dataset.name}. Run the command again.")
    layout.describe(store, dataset)
    store.upload(key, path)
    return Plan(dataset.name, count, size, parts)
