"""Moves the lists' history out of the dbt snapshot in which the first version kept it.

The snapshot is copied whole to the dataset `list_snapshot`, where the lists' models read it. Its
table stays in the warehouse until the model `entry_versions` replaces it.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.core.settings import Settings, Target, load_settings
from porteira.warehouse.raw_store import Manifest, RawStore, RawTable
from porteira.warehouse.runs import Run, read_runs

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from porteira.warehouse.bigquery_reader import BigQueryWarehouse

DATASET = "list_snapshot"
_TABLE = "snapshot_entries"


def move_before_a_command() -> None:
    """Move the local warehouse's snapshot. If that cannot be done now, dbt's next start does it."""
    with suppress(PorteiraError, OSError):
        settings = load_settings()
        if settings.warehouse_file.exists() and _is_due(settings.home, Target.DUCKDB):
            from porteira.warehouse.duck import open_with_views

            with open_with_views(settings, {}) as warehouse:
                _move(settings.home, Target.DUCKDB, warehouse.connection)


def move_before_dbt(home: Path, connection: "DuckDBPyConnection") -> None:
    """Move the snapshot as dbt starts, also if a 0.1.0 project has added to it since."""
    if _duckdb_snapshot(connection) or _is_due(home, Target.DUCKDB):
        _move(home, Target.DUCKDB, connection)


def move_from_bigquery(settings: Settings, warehouse: "BigQueryWarehouse") -> None:
    if not _is_due(settings.home, Target.BIGQUERY):
        return
    from porteira.warehouse.duck import scratch_connection

    def is_snapshot(place: tuple[str, str]) -> bool:
        table = warehouse.bigquery.find(warehouse.bigquery.table_id(*place))
        return table is not None and any(column.name == "dbt_scd_id" for column in table.schema)

    # A plain dbt run has put a copy in `raw`, if it came first.
    found = next(filter(is_snapshot, [("lists", "entry_versions"), ("raw", _TABLE)]), None)
    with scratch_connection(settings) as connection:
        if found:
            connection.register("sent", warehouse.whole_table(*found))
            connection.execute("create table snapshot as from sent")
        _move(settings.home, Target.BIGQUERY, connection, "snapshot" if found else None)


def _is_due(home: Path, target: Target) -> bool:
    store = RawStore(home)
    if moved := store.manifest(DATASET):
        return target not in moved.notes["moved_from"]
    return any(_first_versions_releases(manifest) for manifest in store.manifests())


def _first_versions_releases(manifest: Manifest) -> list[dict[str, Any]]:
    return [each for each in manifest.notes.get("releases", ()) if not each.get("dated_by")]


def _duckdb_snapshot(connection: "DuckDBPyConnection") -> str | None:
    found = connection.execute(
        "from duckdb_columns() where database_name = 'porteira' and schema_name = 'lists' "
        "and table_name = 'entry_versions' and column_name = 'dbt_scd_id'"
    ).fetchall()
    return "porteira.lists.entry_versions" if found else None


def _move(
    home: Path, target: Target, connection: "DuckDBPyConnection", snapshot: str | None = None
) -> None:
    snapshot = snapshot or _duckdb_snapshot(connection)
    with RawStore(home).draft(DATASET) as draft:
        moved = dict(draft.previous.notes["moved_from"]) if draft.previous else {}
        parts = draft.previous.tables[_TABLE].parts if draft.previous else ()
        state = snapshot and _state(connection, snapshot)
        if target in moved and state in (None, moved[target]):
            return
        if snapshot:
            # BigQuery is sent decimals as text.
            rows = (
                "select columns(lambda name: name not in ('fine', 'moved_from')), "
                f"fine::text as fine, '{target}' as moved_from from {snapshot}"
            )
            others = [part for part in parts if not part.name.startswith(target)]
            part = draft.write(connection, rows, name=f"{target}-{state}.parquet")
            parts = (*others, part)
            log(f"Moved the lists' history, {part.rows:,} versions, to {draft.folder}")
        _complete_notes(home, _days_in(connection, snapshot) if snapshot else None)
        draft.publish({_TABLE: RawTable(parts)}, {"moved_from": {**moved, target: state}})


def _state(connection: "DuckDBPyConnection", snapshot: str) -> str:
    """Return a hash that changes when the snapshot does."""
    versions = "dbt_scd_id || concat(last_seen_on, superseded_on)"
    [(state,)] = connection.execute(
        f"select md5(coalesce(string_agg({versions} order by {versions}), ''))[:16] from {snapshot}"
    ).fetchall()
    return str(state)


def _days_in(connection: "DuckDBPyConnection", snapshot: str) -> set[tuple[str, str]]:
    """Return each list and release date that left a trace in the snapshot."""
    days = "unnest([release_date, last_seen_on, superseded_on])::text"
    return set(connection.execute(f"select distinct list, {days} from {snapshot}").fetchall())


def _complete_notes(home: Path, traced: set[tuple[str, str]] | None) -> None:
    """Note from `audit.runs` who dated each old release, and forget those never built."""
    store, runs = RawStore(home), read_runs(home)
    for name in (each.dataset for each in store.manifests() if _first_versions_releases(each)):
        own_runs = [run for run in runs if run.subject == name]
        is_list = traced is not None and any(listed == name for listed, _ in traced)
        with _editing_releases(store, name) as (manifest, releases):
            held = [part.name for table in manifest.tables.values() for part in table.parts]
            for release in [each for each in releases if not each.get("dated_by")]:
                version, rows = release["load_version"], sum(release.get("rows", {}).values())
                is_kept = (name, version[:10]) in (traced or ()) or any(version in p for p in held)
                if is_list and not is_kept and _was_never_built(own_runs, rows):
                    releases.remove(release)
                elif dated_by := _dated_by(own_runs, version[:10], rows):
                    release["dated_by"] = dated_by


@contextmanager
def _editing_releases(
    store: RawStore, dataset: str
) -> Iterator[tuple[Manifest, list[dict[str, Any]]]]:
    with store.draft(dataset) as draft:
        assert draft.previous is not None
        releases = [dict(each) for each in draft.previous.notes["releases"]]
        yield draft.previous, releases
        if releases != draft.previous.notes["releases"]:
            draft.publish(draft.previous.tables, {**draft.previous.notes, "releases": releases})


def _was_never_built(runs: Sequence[Run], rows: int) -> bool:
    """Whether a run accepted that many rows and failed, and no build came before the next one."""
    ended = [run for run in runs if run.step == "run" and (run.rows_out or run.status == "success")]
    return any(
        run.rows_out == rows and run.status != "success" and following.rows_out
        for run, following in pairwise(ended)
    )


def _dated_by(runs: Sequence[Run], day: str, rows: int) -> str | None:
    """Return who dated an old release, or None when the source's declaration must tell."""
    if day > str(date.today()):
        return "nobody"
    landings: list[Mapping[str, Any]] = [
        json.loads(run.parameters) for run in runs if run.step == "land" and run.rows_out == rows
    ]
    if any(day.startswith(given.get("release", "none")) for given in landings):
        return "user"
    return "fetch" if landings and not any("from" in given for given in landings) else None
