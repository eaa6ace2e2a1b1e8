"""`porteira archive …`."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.cli.options import (
    AsOfOption,
    GlueDatabaseOption,
    GlueUpdateOption,
    StoreOption,
    TargetOption,
    last_moment,
)
from porteira.core.errors import PorteiraError
from porteira.core.settings import Target, load_settings
from porteira.present.terminal import plain_text, print_table

if TYPE_CHECKING:
    from porteira.permits.archive.reader import ArchivedStore
    from porteira.remote.store import Store

app = typer.Typer(help="Fold a store's many small files into Parquet.", no_args_is_help=True)
DatasetOption = Annotated[
    list[str] | None, typer.Option("--dataset", help="Only this dataset. It may be repeated.")
]
_NETWORK_MODELS = ("network_gtas", "network_gta_ids")


@app.command()
def plan(
    store: StoreOption,
    dataset: DatasetOption = None,
    current_only: Annotated[
        bool, typer.Option("--current-only", help="Leave out the earlier versions of each key.")
    ] = False,
) -> None:
    """List the files that no plan has yet, and assign them to parts."""
    from porteira.permits.archive.plan import plan_archive

    plans = plan_archive(*_places(store), dataset or (), current_only=current_only)
    if not plans:
        print("Every file is in a plan already.")
        return
    rows = [(each.dataset, f"{each.files:,}", _megabytes(each.size), each.parts) for each in plans]
    print_table(("Dataset", "Files", "MB", "Parts"), rows)
    print("Next: porteira archive copy")


@app.command()
def copy(store: StoreOption, dataset: DatasetOption = None) -> None:
    """Write the planned parts."""
    from porteira.permits.archive.copy import copy_archive

    copied = copy_archive(*_places(store), dataset or ())
    print(f"Copied {copied.files:,} files into {copied.parts:,} part(s).")
    if copied.gone:
        print(f"{copied.gone:,} had been replaced or removed. Plan again for their new versions.")
    print("Next: porteira archive verify")


@app.command()
def verify(
    store: StoreOption,
    dataset: DatasetOption = None,
    again: Annotated[
        bool, typer.Option("--again", help="Read the parts that passed before, too.")
    ] = False,
) -> None:
    """Read each part back, and compare it with the plan and the originals."""
    from porteira.permits.archive.verify import verify_archive

    verified = verify_archive(*_places(store), dataset or (), again=again)
    print(f"Verified {verified.files:,} files in {verified.parts:,} part(s).")
    if verified.earlier_parts:
        print(f"{verified.earlier_parts:,} part(s) passed before, and have the same ETag.")


@app.command()
def status(store: StoreOption, dataset: DatasetOption = None) -> None:
    """Show how far each dataset has come."""
    from porteira.permits.archive.state import Stage
    from porteira.permits.archive.status import archive_status

    rows = [
        (
            *(each.dataset, f"{each.files:,}", _megabytes(each.size)),
            *(_megabytes(each.archive_size), *(each.parts[stage] for stage in Stage)),
            f"{each.deleted:,}",
        )
        for each in archive_status(*_places(store), dataset or ())
    ]
    stages = ("Parts to copy", "To verify", "Failed", "Verified")
    print_table(("Dataset", "Files", "MB", "MB as Parquet", *stages, "Keys deleted"), rows)


@app.command()
def delete(
    store: StoreOption,
    dataset: DatasetOption = None,
    execute: Annotated[bool, typer.Option("--execute", help="Delete; else only count.")] = False,
    max_keys: Annotated[int | None, typer.Option(min=1, help="Delete at most so many.")] = None,
) -> None:
    """Delete the keys whose current version is in a verified part."""
    from porteira.permits.archive.delete import delete_archived

    deletion = delete_archived(*_places(store), dataset or (), execute=execute, max_keys=max_keys)
    if execute:
        print(f"Deleted {deletion.deleted:,} keys.")
    else:
        print(f"This is a dry run. With --execute, {deletion.deleted:,} keys would be deleted.")
    for reason, count in sorted(deletion.kept.items()):
        print(f"Kept {count:,}: {reason}.")


@app.command()
def ls(store: StoreOption, prefix: Annotated[str, typer.Argument()] = "") -> None:
    """List archived versions, newest first: key, bytes, date and version id."""
    from porteira.permits.archive.reader import original_version

    entry = None
    for entry in _archive(store).archived(prefix):
        date = f"{entry.modified_at:%Y-%m-%dT%H:%M:%S}"
        print(plain_text(entry.key), entry.size, date, original_version(entry), sep="\t")
    if entry is None:
        raise PorteiraError(f"The archive has no verified file whose key starts with {prefix!r}.")


@app.command()
def cat(
    store: StoreOption,
    key: Annotated[str, typer.Argument(help="Relative to the store.")],
    as_of: AsOfOption = None,
    version_id: Annotated[str | None, typer.Option(help="As `ls` shows it.")] = None,
) -> None:
    """Write an archived file's exact bytes to standard output."""
    archive = _archive(store)
    entry = archive.find_archived(key, last_moment(as_of), version_id)
    # Its hash is known only at its end, and no byte of a damaged file may be passed on.
    with tempfile.TemporaryFile() as checked:
        checked.writelines(archive.chunks(entry))
        checked.seek(0)
        shutil.copyfileobj(checked, sys.stdout.buffer)


@app.command()
def network(store: StoreOption, target: TargetOption = Target.DUCKDB) -> None:
    """Land the network files, and build network_gtas and network_gta_ids."""
    from porteira.builds.ledger import ensure_current
    from porteira.permits.landing.network import land_network
    from porteira.remote.store import open_store

    settings = load_settings(target)
    records = land_network(settings, open_store(store))
    ensure_current(settings, _NETWORK_MODELS)
    print(f"gtas.network_gtas and gtas.network_gta_ids are built, from {records:,} records.")


@app.command()
def register(
    store: StoreOption,
    database: GlueDatabaseOption = "gta",
    update: GlueUpdateOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Register the archive in Glue, and the network tables when it has network files."""
    from porteira.export.athena import ExportOptions, export_tables
    from porteira.permits.archive.catalog import TABLE, register_archive
    from porteira.permits.archive.layout import ROOT

    home, live = _places(store)
    datasets = register_archive(home, live, database, update=update)
    print(f"{database}.{TABLE} has {', '.join(datasets)}.")
    if any(name.startswith("network_") for name in datasets):
        network(store, target)
        to, options = f"{live.location}/{ROOT}tables", ExportOptions(database, update=update)
        settings, private = load_settings(target), [live.location]
        for each in export_tables(settings, None, _NETWORK_MODELS, to, options, private=private):
            print(f"{each.glue_table} has {each.extent.total:,} rows.")


def _places(store: str) -> tuple[Path, "Store"]:
    from porteira.remote.store import open_store

    return load_settings().home, open_store(store)


def _archive(store: str) -> "ArchivedStore":
    from porteira.permits.archive.reader import ArchivedStore

    home, live = _places(store)
    return ArchivedStore(live, home)


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f}"
