"""The command tree, and the one place where a failure becomes a message."""

import atexit
import gc
import io
import os
import sys

import typer

from porteira.cli import (
    acquire,
    archive,
    demo,
    dry_run,
    export_athena,
    export_eudr,
    export_neo4j,
    land,
    linking,
    party,
    plants,
    project,
    report,
    serve,
    sources,
    trace,
    vintages,
    warehouse,
    watch,
)
from porteira.cli.output import LanguageOption
from porteira.core.errors import PorteiraError, explain
from porteira.core.language import _
from porteira.core.progress import log
from porteira.warehouse.list_snapshot import move_before_a_command

app = typer.Typer(
    help="Trace Brazilian cattle from farm to slaughterhouse, and check who owns the farms.",
    no_args_is_help=True,
    add_completion=False,
    # Rich's help takes longer to import than the rest of `--help` takes to run.
    rich_markup_mode=None,
    # Typer's tracebacks print local variables, which may hold secrets.
    pretty_exceptions_enable=False,
)
gta = typer.Typer(help="Get, land and compare transport permits.", no_args_is_help=True)
export = typer.Typer(help="Publish to Athena or Neo4j, or write EUDR files.", no_args_is_help=True)
app.add_typer(gta, name="gta")
app.add_typer(export, name="export")
app.add_typer(report.app, name="report")
app.add_typer(archive.app, name="archive")

app.command(context_settings=project.PASS_THROUGH, add_help_option=False)(project.dbt)
app.command()(demo.demo)
app.command()(project.init)
app.command()(party.find)
app.command()(party.show)
report.app.command("party")(party.report_party)
app.command()(linking.owners)
app.command()(linking.screen)
app.add_typer(linking.review, name="review")
app.command()(serve.serve)
app.command()(sources.run)
app.command()(sources.fetch)
app.command()(sources.land)
app.command()(sources.sources)
app.command()(warehouse.sql)
app.command()(warehouse.status)
app.command()(trace.trace)
app.command()(watch.watch)
app.command()(watch.changes)
app.command()(plants.plants)
gta.command()(acquire.download)
gta.command()(acquire.audit)
gta.command()(land.land)
gta.command()(acquire.refresh)
gta.command()(acquire.stand_in)
app.command()(dry_run.dry_run)
export.command()(export_athena.athena)
export.command()(export_eudr.eudr)
export.command()(export_neo4j.neo4j)
gta.command()(vintages.new_vintage)
gta.command()(vintages.diff)


@app.callback()
def _before_any_command(lang: LanguageOption = None) -> None:
    pass


def main() -> None:
    # A large answer is millions of rows that all stay, so searching them for garbage is wasted.
    gc.set_threshold(200_000)
    # A last search would only delay the exit.
    atexit.register(gc.freeze)
    # Into a pipe or a file, Windows would write cp1252, which lacks most of the lists' scripts.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        move_before_a_command()
        # To parse an option, Typer loads pydantic, which would be a quarter of this command's time.
        if sys.argv[1:] == ["status"] and "PORTEIRA_TARGET" not in os.environ:
            warehouse.status()
        else:
            app(prog_name="porteira")
    except Exception as error:
        message = explain(error)
        if message is None:
            raise
        log(_error_line(message))
        sys.exit(1)


def _error_line(message: str) -> str:
    try:
        return _("Error: {message}").format(message=message)
    except PorteiraError:
        # The failure may be that PORTEIRA_LANG names no language.
        return f"Error: {message}"
