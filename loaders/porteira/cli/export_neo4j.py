"""`porteira export neo4j`."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.cli.options import TargetOption
from porteira.core.errors import PorteiraError, require_extra
from porteira.core.settings import Target, load_settings
from porteira.export.neo4j.options import Options
from porteira.present.terminal import print_table

if TYPE_CHECKING:
    from porteira.export.neo4j.export import ExportResult

_COLUMNS = ("rows", "new", "changed", "unchanged", "unmatched", "ended", "placeholders")


def neo4j(
    select: Annotated[
        list[str] | None, typer.Option("--select", "-s", help="A dbt selector. May be repeated.")
    ] = None,
    history: Annotated[bool, typer.Option("--history", help="Add the models of history.")] = False,
    bulk: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write files for neo4j-admin instead.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would be sent.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Say how the database differs, and exit 1 if it does.")
    ] = False,
    resend: Annotated[
        bool, typer.Option("--resend", help="Send every row, to undo edits made in Neo4j.")
    ] = False,
    batch_size: Annotated[
        int, typer.Option(min=1, help="Rows in a transaction.")
    ] = Options.batch_size,
    retries: Annotated[
        int, typer.Option(min=0, help="More tries for a batch that fails.")
    ] = Options.retries,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Send what has changed in the graph's models to the database at NEO4J_URI."""
    if sum((bulk is not None, dry_run, check)) > 1 or (resend and (check or bulk)):
        raise PorteiraError(
            "Give only one of --bulk, --dry-run and --check. --resend goes only with --dry-run."
        )
    require_extra("neo4j", "neo4j")
    # The driver would load it only to know its types, which takes half a second.
    with _hiding("pandas"):
        from porteira.export.neo4j import export
    from porteira.export.neo4j.database import is_configured

    settings = load_settings(target)
    options = Options(select or (), history, resend, batch_size, retries)
    if bulk is not None:
        outcomes = export.export_files(settings, options, bulk.resolve())
    elif dry_run or check:
        outcomes = export.preview(settings, options, check=check)
    else:
        outcomes = export.export_graph(settings, options)
    for outcome in outcomes:
        _show(outcome)
    if dry_run:
        note = "" if is_configured() else " NEO4J_URI is not set, so this is for an empty database."
        print(f"Nothing was written.{note}")
    if any(outcome.differences for outcome in outcomes):
        raise typer.Exit(1)
    if check:
        print("The database matches the declarations.")


@contextmanager
def _hiding(module: str) -> Iterator[None]:
    is_loaded = module in sys.modules
    sys.modules.setdefault(module, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if not is_loaded:
            del sys.modules[module]


def _show(outcome: "ExportResult") -> None:
    rows = [
        (name, *(f"{getattr(tally, column):,}" for column in _COLUMNS))
        for name, tally in outcome.tallies.items()
    ]
    print_table(("kind", *_COLUMNS), rows, outcome.database and f"Database {outcome.database}")
    if unmatched := sum(tally.unmatched for tally in outcome.tallies.values()):
        print(f"Edges left out, because a node at one end is not in the graph: {unmatched:,}")
    for difference in outcome.differences:
        print(difference)
    if outcome.script:
        print(f"With the server stopped, run: sh {shlex.quote(str(outcome.script))}")
        print("Then start it and run `porteira export neo4j`, which adds the constraints.")
