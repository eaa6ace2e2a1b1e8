"""`porteira trace`."""

from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.cli.options import (
    ListsOption,
    SpeciesOption,
    TargetOption,
    UnmaskOption,
    YearOption,
)
from porteira.cli.output import Format, FormatOption, LanguageOption, OutputOption, deliver
from porteira.core import files
from porteira.core.progress import log
from porteira.core.settings import Target, load_settings

if TYPE_CHECKING:
    from porteira.answers.trace import Trace

# Such a file holds just what --format prints. Excel needs the mark at the start of a CSV file.
_AS_PRINTED = {".csv": (Format.CSV, "utf-8-sig"), ".json": (Format.JSON, "utf-8")}


def trace(
    identifier: Annotated[
        str,
        typer.Argument(
            metavar="ID",
            help="A plant's CNPJ, its root (all the company's plants), SIF number or code. With "
            "--forward, a farmer's CPF or CNPJ, or a farm's code, CAR code or ref.",
        ),
    ],
    forward: Annotated[
        bool, typer.Option("--forward", help="Show where a farmer's cattle went instead.")
    ] = False,
    year: YearOption = None,
    depth: Annotated[int, typer.Option(min=1, help="How many tiers to follow.")] = 2,
    species: SpeciesOption = "BOVINO",
    lists: ListsOption = None,
    output_format: FormatOption = Format.TABLE,
    output: OutputOption = None,
    limit: Annotated[
        int, typer.Option(min=0, help="Rows in a table, or suppliers per tier; 0 for all.")
    ] = 25,
    lang: LanguageOption = None,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Show whom a plant bought from, directly and through other farms, and who was listed."""
    settings, chosen = load_settings(target), tuple(lists or ())
    if forward:
        from porteira.answers.forward import trace_forward
        from porteira.present.forward_document import forward_document

        went = trace_forward(
            settings,
            identifier,
            year=year,
            depth=depth,
            species=species,
            lists=chosen,
            most_routes=limit if output is None and output_format is Format.TABLE else 0,
            unmask=unmask,
        )
        deliver(forward_document(went), output_format, output, limit)
    elif output and output.suffix.lower() not in _AS_PRINTED:
        from porteira.answers.plant_trace import plant_trace
        from porteira.present.trace_document import trace_document

        came = plant_trace(
            settings,
            identifier,
            year=year,
            depth=depth,
            species=species,
            lists=chosen,
            unmask=unmask,
        )
        deliver(trace_document(came), output_format, output)
    else:
        from porteira.answers.plant_choice import Question
        from porteira.answers.trace import trace_plant

        question = Question(identifier, year, species, chosen)
        with trace_plant(settings, question, depth, unmask=unmask) as found:
            if output:
                _write_suppliers(found, output)
            else:
                _print_suppliers(found, output_format, limit)


def _write_suppliers(found: "Trace", output: Path) -> None:
    output_format, encoding = _AS_PRINTED[output.suffix.lower()]
    with (
        files.replacing(output) as scratch,
        scratch.open("w", encoding=encoding, newline="") as file,
        redirect_stdout(file),
    ):
        _print_suppliers(found, output_format, 0)
    print(output)


def _print_suppliers(found: "Trace", output_format: Format, limit: int) -> None:
    from porteira.present import land_text, trace_text

    tiers, checks = found.tiers(), found.list_checks()
    if output_format is Format.TABLE:
        trace_text.print_suppliers(found, tiers, limit)
        trace_text.print_findings(found, tiers, checks, limit)
        land_text.print_land(found.land, limit)
    elif output_format is Format.CSV:
        trace_text.write_csv(found.suppliers())
    else:
        trace_text.write_json(found.suppliers())
    caveats = trace_text.caveats(tiers, checks, found.gaps())
    for caveat in caveats + land_text.caveats(found.land):
        (print if output_format is Format.TABLE else log)(caveat)
