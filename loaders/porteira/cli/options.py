"""Options that several commands share."""

from datetime import UTC, datetime, time, timedelta
from typing import Annotated

import typer

from porteira.core.settings import Target

DAY_FORMATS = ["%Y-%m-%d", "%d/%m/%Y"]

TargetOption = Annotated[
    Target, typer.Option("--target", envvar="PORTEIRA_TARGET", help="The warehouse to use.")
]
PlantArgument = Annotated[
    str, typer.Argument(help="A CNPJ, its root (all the company's plants), a SIF number or a code.")
]
YearOption = Annotated[int | None, typer.Option("--year", help="Only slaughter in this year.")]
SpeciesOption = Annotated[str, typer.Option("--species", help="As the permits name it.")]
DepthOption = Annotated[int, typer.Option("--depth", min=1, help="How many tiers to go back.")]
ListsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--list",
        "--lists",
        metavar="NAME",
        help="Consult only this list, or the lists of this subject. Repeat it, or use commas.",
    ),
]
UnmaskOption = Annotated[bool, typer.Option("--unmask", help="Show CPFs in full.")]
StoreOption = Annotated[
    str,
    typer.Option("--store", envvar="PORTEIRA_GTA_STORE", help="A folder or an s3:// prefix."),
]
GlueDatabaseOption = Annotated[
    str, typer.Option("--database", envvar="PORTEIRA_ATHENA_DATABASE", help="The Glue database.")
]
GlueUpdateOption = Annotated[
    bool, typer.Option("--update", help="Replace a Glue table that was changed by hand.")
]
AsOfOption = Annotated[
    datetime | None,
    typer.Option(
        "--as-of",
        formats=["%Y-%m-%d", "%Y-%m-%dT%H:%M:%S"],
        metavar="DATE",
        help="Take each file as it was at the end of this day, or at this time (UTC).",
    ),
]


def last_moment(as_of: datetime | None) -> datetime | None:
    """The end of the day or of the second that `--as-of` names."""
    if as_of is None:
        return None
    length = timedelta(days=1) if as_of.time() == time() else timedelta(seconds=1)
    return as_of.replace(tzinfo=UTC) + (length - timedelta.resolution)
