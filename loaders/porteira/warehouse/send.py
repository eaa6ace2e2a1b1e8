"""Takes landed datasets to the warehouse that the settings name."""

import secrets
from collections.abc import Iterable
from pathlib import Path

from porteira.core import files
from porteira.core.progress import log
from porteira.core.settings import Settings, Target
from porteira.warehouse import list_snapshot
from porteira.warehouse.bigquery import connect, require_access
from porteira.warehouse.raw_store import RawStore
from porteira.warehouse.runs import recorded_run


def require_destination(settings: Settings) -> None:
    """Call it before a long landing, which would otherwise fail only at its end."""
    if settings.target is Target.BIGQUERY:
        require_access()


def send_landed(settings: Settings, datasets: Iterable[str], *, replace: bool = False) -> None:
    """Send the tables that BigQuery lacks or has in another version. DuckDB reads them in place.

    `replace` allows a table that another home sent to be replaced.
    """
    if settings.target is not Target.BIGQUERY:
        return
    with connect() as bigquery:
        from porteira.warehouse.bigquery_raw import RawTables
        from porteira.warehouse.bigquery_reader import BigQueryWarehouse

        list_snapshot.move_from_bigquery(settings, BigQueryWarehouse(bigquery, settings))
        if RawStore(settings.home).manifest(list_snapshot.DATASET):
            datasets = [list_snapshot.DATASET, *datasets]
        tables = RawTables(settings, bigquery, _home_id(settings.home))
        destination = bigquery.dataset_id("raw")
        for dataset in datasets:
            # A draft keeps any landing from removing the parts while they are read.
            with RawStore(settings.home).draft(dataset) as draft:
                manifest = draft.previous
                if manifest is None or not (names := tables.outdated(manifest, replace=replace)):
                    continue
                with recorded_run(settings.home, "send", dataset, {"to": destination}) as run:
                    run.rows_in = sum(
                        t.rows for name, t in manifest.tables.items() if name in names
                    )
                    tables.send(manifest, names, draft.scratch)
                    run.rows_out = run.rows_in
                log(f"Sent {run.rows_out:,} rows of {dataset} to {destination}")


def _home_id(home: Path) -> str:
    """Return the id that tells this home's tables from another's. It moves with the home."""
    file = home / "home_id"
    if not file.exists():
        files.write_text(file, secrets.token_hex(6))
    return file.read_text(encoding="utf-8").strip()
