"""A plant's suppliers and exposures as terminal text, CSV or JSON."""

import csv
import sys
from itertools import groupby

from pydantic_core import to_json

from porteira.answers.findings import OWNERS
from porteira.answers.records import Record
from porteira.answers.trace import ROUTE_FIELDS, SUPPLIER_FIELDS, Trace
from porteira.core.language import N_, Language, _, ngettext, number, speaking
from porteira.formats.spreadsheet import as_text_cell
from porteira.present import findings, land_words, wording
from porteira.present.terminal import plain_text, print_table
from porteira.present.values import fixed

_PERMITS_SHOWN = 5
_COLUMNS = (
    *(N_("Owner"), N_("Farm"), N_("Place"), N_("Head"), N_("At most")),
    *(N_("Permits"), N_("Route"), N_("Listed in")),
)
_WITHOUT_EXPOSURES = {
    "leads open": N_("Exposures: not cleared, since leads are open."),
    "none found": N_("Exposures: none in {lists}."),
    "partly checked": N_("Exposures: not checked for all permits."),
    "not checked": N_("Exposures: not checked."),
}
_ROUTE_NOTES = {
    "through_gathering": N_("by auction or fair"),
    "changes_owner": N_("change of owner"),
}


def print_suppliers(found: Trace, tiers: list[Record], limit: int) -> None:
    for plant in found.choice.plants:
        numbers = (
            wording.tax_number(plant["tax_number"]) or _("code {code}").format_map(plant),
            plant["sif_number"] and f"SIF {plant['sif_number']}",
            plant["kind"] == "port" and _("live export"),
        )
        known_by = ", ".join(filter(None, numbers))
        print(plain_text(f"{wording.plant(plant)} ({known_by}), {wording.place(plant)}"))
    years = found.choice.year or _("all years")
    asked = {"species": found.choice.species, "vintage": found.method.vintage}
    print(plain_text(_("{species}, {years}, vintage {vintage}").format(**asked, years=years)))
    suppliers = found.suppliers(limit, with_leads=False)
    if not tiers:
        print("\n" + _("No suppliers: every animal that came was sent back."))
    for tier in tiers:
        in_tier = [each for each in suppliers if each["tier"] == tier["tier"]]
        likely = [each for each in in_tier if not each["is_possible_only"]]
        possible = [each for each in in_tier if each["is_possible_only"]]
        is_estimate = tier["tier"] > 1 or any(each["through_gathering"] for each in in_tier)
        title = _("Tier {tier}: {suppliers}, {head}")
        if is_estimate:
            title = _("Tier {tier}: {suppliers}, {head} (estimated)")
        title = title.format(
            tier=tier["tier"],
            suppliers=wording.counted(tier["suppliers"], "supplier"),
            head=wording.head_count(tier["head"]),
        )
        _print_table(f"\n{title}", likely, tier["suppliers"] - tier["possible_suppliers"])
        if possible:
            title = _(
                "Only possible, with little or no estimated head: {count} of those in tier {tier}"
            ).format(count=number(tier["possible_suppliers"]), tier=tier["tier"])
            _print_table(f"\n{title}", possible, tier["possible_suppliers"])


def _print_table(title: str, suppliers: list[Record], in_all: int) -> None:
    rows = [
        (
            *_names(each),
            wording.head(each["head"]),
            wording.head(each["head_at_most"]),
            each["permits"],
            ", ".join(_(note) for flag, note in _ROUTE_NOTES.items() if each[flag]),
            ", ".join(sorted({listing["list"] for listing in each["listings"]})),
        )
        for each in suppliers
    ]
    if rows:
        print_table(list(map(_, _COLUMNS)), rows, title)
    else:
        print(title)
    _print_left_out(in_all - len(rows))


def print_findings(found: Trace, tiers: list[Record], checks: list[Record], limit: int) -> None:
    if not tiers:
        return
    [whole] = found.findings.totals()
    if whole["result"] == "exposed":
        print("\n" + _("Exposures: listings in force on the day the animals left"))
        _print_kinds(found.findings.by_kind("exposure"))
        _print_cases(found, "exposure", limit)
    else:
        cleared = [check["list"] for check in checks if check["result"] == "none found"]
        names = ", ".join(name for name in cleared if name != OWNERS)
        print("\n" + _(_WITHOUT_EXPOSURES[whole["result"]]).format(lists=names))
    if whole["open_leads"]:
        print("\n" + _("Leads: things to check, not findings"))
        _print_cases(found, "lead", limit)
    if whole["past_event_suppliers"]:
        print("\n" + _("Earlier fines and rulings, which are no exposures"))
        _print_cases(found, "past_event", limit)
    print()


def _print_kinds(kinds: list[Record]) -> None:
    rows = [
        (
            row["tier"],
            findings.exposure_kind(row["kind"]),
            findings.subject(row["subject"]),
            row["suppliers"],
            wording.head(row["total_head"]),
            wording.head(row["total_at_most"]),
        )
        for row in sorted(kinds, key=lambda row: row["tier"])
    ]
    header = (_("Tier"), _("Who was listed"), _("For"), _("Suppliers"), _("Head"), _("At most"))
    print_table(header, rows)
    print(_("In each tier a head is counted once, in the first row that applies."))


def _print_cases(found: Trace, finding: str, limit: int) -> None:
    cases = found.findings.cases(finding, limit, _PERMITS_SHOWN if limit else None)
    for _key, group in groupby(cases, lambda case: case["kind" if finding == "lead" else "tier"]):
        shown = list(group)
        if finding == "lead":
            kind = shown[0]["kind"]
            print(f"\n{findings.lead_kind(kind)}. {findings.what_to_check(kind)}")
        for case in shown:
            _print_case(case)
        _print_left_out(shown[0]["cases_in_group"] - len(shown))


def _print_case(case: Record) -> None:
    title = _("Tier {tier}: {names}")
    if case["is_possible_only"]:
        title = _("Tier {tier}, only possible: {names}")
    names = ", ".join(filter(None, _names(case)))
    print(plain_text("\n" + title.format(tier=case["tier"], names=names)))
    for entry in case["entries"]:
        named = f"{entry['list']} {entry['entry_id']}, {wording.period(entry)}"
        print(plain_text(f"  {named}. {findings.tie(entry)}"))
    if case["has_same_owner"]:
        print("  " + _("Two farms on the route have one owner."))
    if case["finding"] == "past_event":
        return
    for permit in case["permits"]:
        left_on = wording.dated(permit["transport_date"]) or fixed("no date")
        head = wording.head_count(permit["head"])
        if permit["head"] != permit["head_at_most"]:
            most = wording.head(permit["head_at_most"])
            head = _("{head} (at most {most})").format(head=head, most=most)
        stops = route(permit["stops"])
        print(plain_text(f"    {left_on}  {head}  {stops}  {permit['source_file']}"))
    if more := case["permit_count"] - len(case["permits"]):
        rest = ngettext("and {count} more permit", "and {count} more permits", more)
        print("    " + rest.format(count=number(more)))


def route(stops: list[Record]) -> str:
    """Return the permits from a supplier to the plant, with the days at each stop between."""
    parts = []
    for stop in stops:
        parts.append(stop["permit_id"])
        if stop is not stops[-1]:
            notes = (
                _("date unknown") if stop["days"] is None else wording.counted(stop["days"], "day"),
                stop["is_gathering"] and _("auction or fair"),
                stop["changes_owner"] and _("change of owner"),
            )
            name = stop["name"] or stop["code"] or stop["farmer"]
            parts.append(f"{name} ({', '.join(filter(None, notes))})")
    return " > ".join(parts)


def _names(supplier: Record) -> tuple[str, str, str]:
    owner = _("not stated")
    if supplier["tax_number"]:
        owner = f"{supplier['farmer'] or ''} ({wording.tax_number(supplier['tax_number'])})"
    return owner.strip(), supplier["name"] or supplier["code"] or "", wording.place(supplier)


def _print_left_out(suppliers: int) -> None:
    if suppliers:
        print(wording.left_out(suppliers))


def caveats(tiers: list[Record], checks: list[Record], gaps: list[Record]) -> list[str]:
    def why(check: Record) -> tuple[str, str]:
        return check["status"], check["reason"]

    incomplete = sorted((check for check in checks if check["status"] != "checked"), key=why)
    lines = [
        f"{', '.join(check['list'] for check in group)}: "
        f"{findings.result(status)} ({fixed(reason)})."
        for (status, reason), group in groupby(incomplete if tiers else [], why)
    ]
    lines += [_unchecked(tier) for tier in tiers if tier["unchecked_permits"]]
    lines += map(_gap, gaps)
    if tiers and tiers[0]["open_leads"]:
        lines.append(findings.open_leads(tiers[0]["open_leads"]))
    if len(tiers) > 1:
        lines.append(_("A permit names no single animal: head beyond tier 1 is an estimate."))
    return lines


def _unchecked(tier: Record) -> str:
    return ngettext(
        "Tier {tier}: {count} permit not checked, for lack of a date, a valid tax number or an "
        "auction's sellers; {head} head come from no known supplier.",
        "Tier {tier}: {count} permits not checked, for lack of a date, a valid tax number or an "
        "auction's sellers; {head} head come from no known supplier.",
        tier["unchecked_permits"],
    ).format(
        tier=tier["tier"],
        count=number(tier["unchecked_permits"]),
        head=wording.head(tier["unknown_head"]),
    )


def _gap(gap: Record) -> str:
    amounts = [wording.counted(gap["permits"], "permit")]
    if gap["head"]:
        amounts.append(wording.head_count(gap["head"]))
    return _("Deliveries, {gap}: {amounts}.").format(
        gap=fixed(gap["gap"]), amounts=", ".join(amounts)
    )


def write_json(suppliers: list[Record]) -> None:
    sys.stdout.buffer.writelines([b"[", b",\n ".join(map(to_json, suppliers)), b"]\n"])


@speaking(Language.ENGLISH)
def write_csv(suppliers: list[Record]) -> None:
    """Programs read this, so it is the same in every language."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(
        (
            *SUPPLIER_FIELDS,
            "listings",
            "listed_permits",
            "not_checked",
            *ROUTE_FIELDS,
            "kinds",
            "leads",
            *("land", "car_codes", "land_evidence"),
        )
    )
    for supplier in suppliers:
        listings = supplier["listings"]
        permits = (permit["permit_id"] for each in listings for permit in each["permits"])
        row = (
            *(supplier[field] for field in SUPPLIER_FIELDS),
            "; ".join(f"{each['list']} {each['entry_id']}" for each in listings),
            "; ".join(dict.fromkeys(permits)),
            "; ".join(supplier["not_checked"]),
            *(supplier[field] for field in ROUTE_FIELDS),
            "; ".join(dict.fromkeys(each["kind"] for each in listings)),
            "; ".join(
                f"{each['kind']} {each['list']} {each['entry_id']}" for each in supplier["leads"]
            ),
            supplier["land"],
            "; ".join(each["car_code"] for each in supplier["properties"]),
            land_words.evidence(supplier["properties"]),
        )
        writer.writerow(as_text_cell(cell) if isinstance(cell, str) else cell for cell in row)
