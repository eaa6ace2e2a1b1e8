"""`porteira report`."""

from pathlib import Path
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
from porteira.cli.output import LanguageOption
from porteira.core.settings import Target, load_settings

app = typer.Typer(help="Write an HTML page that opens offline.", no_args_is_help=True)
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="The file to write; by default in the home's reports/."),
]


@app.command()
def plant(
    plant: PlantArgument,
    year: YearOption = None,
    depth: DepthOption = 2,
    species: SpeciesOption = "BOVINO",
    lists: ListsOption = None,
    output: OutputOption = None,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """A plant's supply shed, suppliers, exposures and leads, with their evidence."""
    from porteira.answers.plant_choice import Question
    from porteira.present.plant import write_plant_report

    question = Question(plant, year, species, tuple(lists or ()))
    settings = load_settings(target)
    print(write_plant_report(settings, question, output, depth=depth, unmask=unmask))


@app.command()
def vintage(
    vintage: Annotated[str, typer.Argument(help="Such as 2026_09.")],
    output: OutputOption = None,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """A vintage's quality, and how it differs from the one before."""
    from porteira.present.vintage import write_vintage_report

    print(write_vintage_report(load_settings(target), vintage, output, unmask=unmask))
