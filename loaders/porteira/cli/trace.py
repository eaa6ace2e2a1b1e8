"""`porteira trace`."""

from enum import StrEnum
from typing import Annotated

import typer

from porteira.cli.options import (
    DepthOption,
    ListsOption,
    PlantArgument,
    SpeciesOption,
    TargetOption,
    UnmaskOption,
    YearOption,
)
from porteira.core.progress import log
from porteira.core.settings import Target, load_settings


class TraceFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def trace(
    plant: PlantArgument,
    year: YearOption = None,
    depth: DepthOption = 2,
    species: SpeciesOption = "BOVINO",
    lists: ListsOption = None,
    output_format: Annotated[TraceFormat, typer.Option("--format")] = TraceFormat.TABLE,
    limit: Annotated[
        int, typer.Option(min=0, help="Suppliers per tier in a table; 0 for all.")
    ] = 25,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Show whom a plant bought from, directly and through other farms, and who was listed."""
    from porteira.answers.plant_choice import Question
    from porteira.answers.trace import trace_plant
    from porteira.present import land_text, trace_text

    question = Question(plant, year, species, tuple(lists or ()))
    with trace_plant(load_settings(target), question, depth, unmask=unmask) as found:
        tiers, checks = found.tiers(), found.list_checks()
        if output_format is TraceFormat.TABLE:
            trace_text.print_suppliers(found, tiers, limit)
            trace_text.print_findings(found, tiers, checks, limit)
            land_text.print_land(found.land, limit)
        elif output_format is TraceFormat.CSV:
            trace_text.write_csv(found.suppliers())
        else:
            trace_text.write_json(found.suppliers())
        caveats = trace_text.caveats(tiers, checks, found.gaps())
        for caveat in caveats + land_text.caveats(found.land):
            (print if output_format is TraceFormat.TABLE else log)(caveat)
