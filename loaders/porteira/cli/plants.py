"""`porteira plants`."""

from typing import Annotated

import typer

from porteira.cli.options import ListsOption, SpeciesOption, TargetOption, UnmaskOption, YearOption
from porteira.cli.output import (
    Format,
    FormatOption,
    LanguageOption,
    LimitOption,
    OutputOption,
    deliver,
)
from porteira.core.settings import Target, load_settings


def plants(
    states: Annotated[
        list[str] | None,
        typer.Option("--state", metavar="UF", help="Only plants there. Repeat it, or use commas."),
    ] = None,
    group: Annotated[
        str | None, typer.Option(help="Only this company: its CNPJ, its root or its name.")
    ] = None,
    year: YearOption = None,
    lists: ListsOption = None,
    species: SpeciesOption = "BOVINO",
    depth: Annotated[int, typer.Option(help="1 for direct suppliers only, or 2.")] = 2,
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT",
            help="A row per plant (the default), group, state, year or list. Commas join them.",
        ),
    ] = None,
    sort: Annotated[str, typer.Option(help="Rank by exposed head, or share.")] = "head",
    output_format: FormatOption = Format.TABLE,
    output: OutputOption = None,
    limit: LimitOption = 25,
    lang: LanguageOption = None,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Rank plants by the head that came from listed suppliers."""
    from porteira.answers.plants import rank_plants
    from porteira.present.plants_document import plants_document

    ranking = rank_plants(
        load_settings(target),
        states=states or (),
        group=group,
        year=year,
        lists=lists or (),
        species=species,
        depth=depth,
        by=by or (),
        sort=sort.lower(),
        unmask=unmask,
    )
    deliver(plants_document(ranking), output_format, output, limit)
