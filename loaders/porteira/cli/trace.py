"""`porteira trace`."""

import csv
import sys
from enum import StrEnum
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from porteira.cli.options import (
    PlantArgument,
    SpeciesOption,
    TargetOption,
    UnmaskOption,
    YearOption,
)
from porteira.core.progress import log
from porteira.core.settings import Target, load_settings
from porteira.formats.spreadsheet import as_text_cell
from porteira.present.terminal import plain_text, print_table

if TYPE_CHECKING:
    from porteira.answers.records import Record
    from porteira.answers.trace import Trace


_PERMITS_SHOWN = 5


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def trace(
    plant: PlantArgument,
    year: YearOption = None,
    depth: Annotated[int, typer.Option(min=1, help="How many tiers to go back.")] = 2,
    species: SpeciesOption = "BOVINO",
    output_format: Annotated[Format, typer.Option("--format")] = Format.TABLE,
    limit: Annotated[
        int, typer.Option(min=0, help="Suppliers per tier in a table; 0 for all.")
    ] = 25,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Show whom a plant bought from, directly and through other farms, and who was listed."""
    from porteira.answers.plant_choice import Question
    from porteira.answers.trace import trace_plant

    question = Question(plant, year, species)
    with trace_plant(load_settings(target), question, depth, unmask=unmask) as found:
        tiers, checks = found.tiers(), found.list_checks()
        if output_format is Format.TABLE:
            _print_suppliers(found, tiers, limit)
            _print_exposures(found, tiers, checks, limit)
        elif output_format is Format.CSV:
            _write_csv(found.suppliers())
        else:
            _write_json(found.suppliers())
        for caveat in _caveats(tiers, checks):
            (print if output_format is Format.TABLE else log)(caveat)


def _print_suppliers(found: "Trace", tiers: "list[Record]", limit: int) -> None:
    from porteira.present import wording

    for plant in found.choice.plants:
        sif = f", SIF {plant['sif_number']}" if plant["sif_number"] else ""
        number = wording.tax_number(plant["tax_number"])
        print(plain_text(f"{wording.plant(plant)} ({number}{sif}), {wording.place(plant)}"))
    years = found.choice.year or "all years"
    print(plain_text(f"{found.choice.species}, {years}, vintage {found.walk.method['vintage']}"))
    suppliers = found.suppliers(limit)
    for tier in tiers:
        rows = [
            (
                *_names(each),
                wording.head(each["head"]),
                each["permits"],
                ", ".join(sorted({listing["list"] for listing in each["listings"]})),
            )
            for each in suppliers
            if each["tier"] == tier["tier"]
        ]
        title = (
            f"\nTier {tier['tier']}: {wording.counted(tier['suppliers'], 'supplier')}, "
            f"{wording.head(tier['head'])} head{' (estimated)' if tier['tier'] > 1 else ''}"
        )
        print_table(("Owner", "Farm", "Place", "Head", "Permits", "Listed in"), rows, title)
        _print_left_out(tier["suppliers"] - len(rows))


def _print_exposures(
    found: "Trace", tiers: "list[Record]", checks: "list[Record]", limit: int
) -> None:
    from porteira.present import wording

    listed = found.suppliers(limit, listed_only=True)
    if not listed:
        checked = [check["list"] for check in checks if check["status"] == "checked"]
        checked = [name for name in checked if name != "owners"]
        partly = [check["list"] for check in checks if check["status"] == "partly checked"]
        if checked:
            print(f"\nExposures: none in {', '.join(checked)}.")
        else:
            print(f"\nExposures: not checked{' for all permits' if partly else ''}.")
        return
    print("\nExposures: listings in force on the day the animals left")
    for supplier in listed:
        print(plain_text(f"\nTier {supplier['tier']}: {', '.join(filter(None, _names(supplier)))}"))
        for listing in supplier["listings"]:
            entry = f"{listing['list']} {listing['entry_id']}, {wording.period(listing)}"
            print(plain_text(f"  {entry}: {wording.match(listing)}"))
            shown = listing["permits"][: _PERMITS_SHOWN if limit else None]
            for permit in shown:
                route = " > ".join(permit["route"])
                moved = f"{permit['transport_date']}  {wording.head(permit['head'])} head"
                print(plain_text(f"    {moved}  {route}  {permit['source_file']}"))
            if more := len(listing["permits"]) - len(shown):
                print(f"    and {wording.counted(more, 'more permit')}")
    _print_left_out(sum(tier["listed_suppliers"] for tier in tiers) - len(listed))
    print()


def _names(supplier: "Record") -> tuple[str, str, str]:
    from porteira.present import wording

    owner = f"{supplier['farmer'] or ''} ({wording.tax_number(supplier['tax_number'])})"
    return owner.strip(), supplier["name"] or "", wording.place(supplier)


def _print_left_out(suppliers: int) -> None:
    if suppliers:
        print(f"And {suppliers:,} more. To see all, add --limit 0 or --format csv.")


def _caveats(tiers: "list[Record]", checks: "list[Record]") -> list[str]:
    from porteira.present import wording

    def why(check: "Record") -> tuple[str, str]:
        return check["status"], check["reason"]

    incomplete = sorted((check for check in checks if check["status"] != "checked"), key=why)
    caveats = [
        f"{', '.join(check['list'] for check in group)}: "
        f"{'not checked' if status == 'not checked' else 'not checked for all permits'} ({reason})."
        for (status, reason), group in groupby(incomplete, why)
    ]
    caveats += [
        f"Tier {tier['tier']}: {wording.counted(tier['unchecked_permits'], 'permit')} not checked, "
        f"for lack of a date or a valid tax number; {wording.head(tier['unknown_head'])} head "
        "come from no known supplier."
        for tier in tiers
        if tier["unchecked_permits"]
    ]
    if len(tiers) > 1:
        caveats.append("A permit names no single animal: head beyond tier 1 is an estimate.")
    return caveats


def _write_json(suppliers: "list[Record]") -> None:
    from pydantic_core import to_json

    sys.stdout.buffer.writelines([b"[", b",\n ".join(map(to_json, suppliers)), b"]\n"])


def _write_csv(suppliers: "list[Record]") -> None:
    from porteira.answers.trace import SUPPLIER_FIELDS

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow((*SUPPLIER_FIELDS, "listings", "listed_permits", "not_checked"))
    for supplier in suppliers:
        listings = supplier["listings"]
        permits = (permit["permit_id"] for each in listings for permit in each["permits"])
        row = (
            *(supplier[field] for field in SUPPLIER_FIELDS),
            "; ".join(f"{each['list']} {each['entry_id']}" for each in listings),
            "; ".join(dict.fromkeys(permits)),
            "; ".join(supplier["not_checked"]),
        )
        writer.writerow(as_text_cell(cell) if isinstance(cell, str) else cell for cell in row)
