"""`porteira gta land`."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.cli.options import AsOfOption, TargetOption, last_moment
from porteira.core import shell
from porteira.core.progress import log
from porteira.core.settings import Settings, Target, load_settings

if TYPE_CHECKING:
    from porteira.permits.landing.gta import Landing


def land(
    vintage: Annotated[str, typer.Argument(help="historical, 2023, 2025_02, 2026_09…")],
    paths: Annotated[list[str], typer.Argument(help="Files, folders or s3:// prefixes.")],
    fresh: Annotated[bool, typer.Option("--fresh", help="Start the vintage over.")] = False,
    allow_corrupt: Annotated[
        bool, typer.Option("--allow-corrupt", help="Go on without corrupt files, and record them.")
    ] = False,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Replace files of the same name from another folder."),
    ] = False,
    json_column: Annotated[
        str | None, typer.Option(help="The column of a Parquet file that holds the JSON text.")
    ] = None,
    as_of: AsOfOption = None,
    since: Annotated[
        datetime | None,
        typer.Option(
            metavar="DATE", help="With no progress file, only files stored from this date on (UTC)."
        ),
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Land N files into a scratch home, and build there."),
    ] = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Store the permits of every new or changed file."""
    from porteira.builds.vintages import HISTORICAL, known_vintages, require_vintage
    from porteira.permits.landing.gta import LandingOptions, land_vintage
    from porteira.warehouse.rehearsal import rehearsal_settings

    settings = load_settings(target)
    if sample:
        if vintage != HISTORICAL:
            require_vintage(settings.project, vintage)
        settings = rehearsal_settings(settings)
    first, last = since and since.replace(tzinfo=UTC), last_moment(as_of)
    options = LandingOptions(fresh, allow_corrupt, replace, json_column, last, sample, first)
    print(describe(land_vintage(settings, vintage, paths, options)))
    selector = "+clean_gtas_historical" if vintage == HISTORICAL else f"tag:gta_{vintage}"
    if sample:
        _build_sample(settings, selector)
    elif vintage == HISTORICAL or vintage in known_vintages(settings.project):
        where = " --target bigquery" if target is Target.BIGQUERY else ""
        print(f"Next: porteira dbt build{where} --select {selector}")
    else:
        print(f"It has no models yet. Next: porteira gta new-vintage {vintage}")


def describe(landing: "Landing") -> str:
    files = {
        "new": landing.new,
        "changed": landing.changed,
        "unchanged": landing.unchanged,
        "corrupt and left out": landing.corrupt,
        f"not stored by the download of {landing.vintage} and left out": landing.of_other_runs,
    }
    counts = ", ".join(f"{count:,} {kind}" for kind, count in files.items() if count)
    return (
        f"Files: {counts}.\n{landing.vintage} now has {landing.permits:,} permit records "
        f"and {landing.summaries:,} summaries."
    )


def _build_sample(settings: Settings, selector: str) -> None:
    from porteira.builds.dbt import build

    for warning in build(settings, selector):
        log(f"Warning: {warning}")
    line = shell.setting_line("PORTEIRA_HOME", settings.home)
    print(f"The rehearsal is built. To look at it: {line}; porteira status")
