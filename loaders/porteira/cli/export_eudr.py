"""`porteira export eudr`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from porteira.cli.options import DAY_FORMATS, PlantArgument, TargetOption, UnmaskOption
from porteira.cli.output import LanguageOption
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.settings import Target, load_settings


def eudr(
    plant: PlantArgument,
    since: Annotated[
        datetime, typer.Option(formats=DAY_FORMATS, help="The first day of deliveries.")
    ],
    until: Annotated[datetime, typer.Option(formats=DAY_FORMATS, help="The last day.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", "--to", help="A folder or a .geojson; by default the home's exports/."
        ),
    ] = None,
    depth: Annotated[int, typer.Option(min=1, help="The most tiers to go back.")] = 20,
    name_producers: Annotated[
        bool, typer.Option("--name-producers", help="Put the farmers' names in the GeoJSON.")
    ] = False,
    unmask: UnmaskOption = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Write the farms behind a plant's cattle as GeoJSON for the EU's information system."""
    from porteira.answers.origins import find_origins
    from porteira.export.eudr.files import write_eudr
    from porteira.present.land_text import eudr_summary
    from porteira.warehouse.runs import recorded_run

    settings, first, last = load_settings(target), since.date(), until.date()
    origins = find_origins(settings, plant, first, last, depth, unmask=unmask)
    stem = (output or settings.home / "exports") / f"eudr-{origins.plant}-{first}-{last}"
    if output and output.suffix.lower() == ".geojson":
        stem = output.with_suffix("")
    parameters = {"plant": plant, "since": first, "until": last, "depth": depth}
    with recorded_run(settings.home, "export", "eudr", parameters) as run:
        written = write_eudr(stem, origins.farms, origins.outlines, name_producers=name_producers)
        run.rows_in, run.rows_out = len(origins.farms), len(origins.outlines)
        if not written.geojson:
            raise PorteiraError(
                _(
                    "No farm could be placed, so there is no GeoJSON. {not_placed} says why. Give "
                    "their CAR codes with: porteira run property_ties --from FILE"
                ).format(not_placed=written.not_placed)
            )
    print(*eudr_summary(origins, written), sep="\n")
