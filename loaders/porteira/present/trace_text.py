"""A plant's suppliers and exposures as terminal text, CSV or JSON."""

import csv
import sys
from itertools import groupby

from pydantic_core import to_json

from porteira.answers.records import Record
from porteira.answers.trace import ROUTE_FIELDS, SUPPLIER_FIELDS, Trace
from porteira.formats.spreadsheet import as_text_cell
from porteira.present import wording
from porteira.present.terminal import plain_text, print_table

_PERMITS_SHOWN = 5
_COLUMNS = ("Owner", "Farm", "Place", "Head", "At most", "Permits", "Route", "Listed in")
_ROUTE_NOTES = {"through_gathering": "by auction or fair", "changes_owner": "change of owner"}


def print_suppliers(found: Trace, tiers: list[Record], limit: int) -> None:
    for plant in found.choice.plants:
        numbers = (
            wording.tax_number(plant["tax_number"]) or f"code {plant['code']}",
            plant["sif_number"] and f"SIF {plant['sif_number']}",
            plant["kind"] == "port" and "live export",
        )
        known_by = ", ".join(filter(None, numbers))
        print(plain_text(f"{wording.plant(plant)} ({known_by}), {wording.place(plant)}"))
    years = found.choice.year or "all years"
    print(plain_text(f"{found.choice.species}, {years}, vintage {found.walk.method['vintage']}"))
    suppliers = found.suppliers(limit)
    if not tiers:
        print("\nNo suppliers: every animal that came was sent back.")
    for tier in tiers:
        in_tier = [each for each in suppliers if each["tier"] == tier["tier"]]
        likely = [each for each in in_tier if not each["is_possible_only"]]
        possible = [each for each in in_tier if each["is_possible_only"]]
        is_estimate = tier["tier"] > 1 or any(each["through_gathering"] for each in in_tier)
        title = (
            f"\nTier {tier['tier']}: {wording.counted(tier['suppliers'], 'supplier')}, "
            f"{wording.head(tier['head'])} head{' (estimated)' if is_estimate else ''}"
        )
        _print_table(title, likely, tier["suppliers"] - tier["possible_suppliers"])
        if possible:
            title = (
                f"\nOnly possible, with little or no estimated head: "
                f"{tier['possible_suppliers']:,} of those in tier {tier['tier']}"
            )
            _print_table(title, possible, tier["possible_suppliers"])


def _print_table(title: str, suppliers: list[Record], in_all: int) -> None:
    rows = [
        (
            *_names(each),
            wording.head(each["head"]),
            wording.head(each["head_at_most"]),
            each["permits"],
            ", ".join(note for flag, note in _ROUTE_NOTES.items() if each[flag]),
            ", ".join(sorted({listing["list"] for listing in each["listings"]})),
        )
        for each in suppliers
    ]
    if rows:
        print_table(_COLUMNS, rows, title)
    else:
        print(title)
    _print_left_out(in_all - len(rows))


def print_exposures(found: Trace, tiers: list[Record], checks: list[Record], limit: int) -> None:
    if not tiers:
        return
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
        tier = f"Tier {supplier['tier']}{', only possible' if supplier['is_possible_only'] else ''}"
        print(plain_text(f"\n{tier}: {', '.join(filter(None, _names(supplier)))}"))
        for listing in supplier["listings"]:
            entry = f"{listing['list']} {listing['entry_id']}, {wording.period(listing)}"
            print(plain_text(f"  {entry}: {wording.match(listing)}"))
            shown = listing["permits"][: _PERMITS_SHOWN if limit else None]
            for permit in shown:
                moved = f"{permit['transport_date']}  {wording.head(permit['head'])} head"
                if permit["head"] != permit["head_at_most"]:
                    moved += f" (at most {wording.head(permit['head_at_most'])})"
                print(plain_text(f"    {moved}  {route(permit['stops'])}  {permit['source_file']}"))
            if more := len(listing["permits"]) - len(shown):
                print(f"    and {wording.counted(more, 'more permit')}")
    _print_left_out(sum(tier["listed_suppliers"] for tier in tiers) - len(listed))
    print()


def route(stops: list[Record]) -> str:
    """Return the permits from a supplier to the plant, with the days at each stop between."""
    parts = []
    for stop in stops:
        parts.append(stop["permit_id"])
        if stop["days"] is not None:
            notes = (
                wording.counted(stop["days"], "day"),
                stop["is_gathering"] and "auction or fair",
                stop["changes_owner"] and "change of owner",
            )
            name = stop["name"] or stop["code"] or stop["farmer"]
            parts.append(f"{name} ({', '.join(filter(None, notes))})")
    return " > ".join(parts)


def _names(supplier: Record) -> tuple[str, str, str]:
    owner = "not stated"
    if supplier["tax_number"]:
        owner = f"{supplier['farmer'] or ''} ({wording.tax_number(supplier['tax_number'])})"
    return owner.strip(), supplier["name"] or supplier["code"] or "", wording.place(supplier)


def _print_left_out(suppliers: int) -> None:
    if suppliers:
        print(f"And {suppliers:,} more. To see all, add --limit 0 or --format csv.")


def caveats(tiers: list[Record], checks: list[Record], gaps: list[Record]) -> list[str]:
    def why(check: Record) -> tuple[str, str]:
        return check["status"], check["reason"]

    incomplete = sorted((check for check in checks if check["status"] != "checked"), key=why)
    lines = [
        f"{', '.join(check['list'] for check in group)}: "
        f"{'not checked' if status == 'not checked' else 'not checked for all permits'} ({reason})."
        for (status, reason), group in groupby(incomplete if tiers else [], why)
    ]
    lines += [
        f"Tier {tier['tier']}: {wording.counted(tier['unchecked_permits'], 'permit')} not checked, "
        "for lack of a date, a valid tax number or an auction's sellers; "
        f"{wording.head(tier['unknown_head'])} head come from no known supplier."
        for tier in tiers
        if tier["unchecked_permits"]
    ]
    lines += [
        f"Deliveries, {gap['gap']}: {wording.counted(gap['permits'], 'permit')}"
        + (f", {wording.head(gap['head'])} head." if gap["head"] else ".")
        for gap in gaps
    ]
    if len(tiers) > 1:
        lines.append("A permit names no single animal: head beyond tier 1 is an estimate.")
    return lines


def write_json(suppliers: list[Record]) -> None:
    sys.stdout.buffer.writelines([b"[", b",\n ".join(map(to_json, suppliers)), b"]\n"])


def write_csv(suppliers: list[Record]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow((*SUPPLIER_FIELDS, "listings", "listed_permits", "not_checked", *ROUTE_FIELDS))
    for supplier in suppliers:
        listings = supplier["listings"]
        permits = (permit["permit_id"] for each in listings for permit in each["permits"])
        row = (
            *(supplier[field] for field in SUPPLIER_FIELDS),
            "; ".join(f"{each['list']} {each['entry_id']}" for each in listings),
            "; ".join(dict.fromkeys(permits)),
            "; ".join(supplier["not_checked"]),
            *(supplier[field] for field in ROUTE_FIELDS),
        )
        writer.writerow(as_text_cell(cell) if isinstance(cell, str) else cell for cell in row)
