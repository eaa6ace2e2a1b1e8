"""A plant's suppliers and findings, as a document."""

from collections.abc import Iterator

from porteira.answers.plant_trace import PlantTrace
from porteira.answers.records import Record
from porteira.core.language import _, number
from porteira.present import chain_columns as columns
from porteira.present import findings, land_words, trace_text, wording
from porteira.present.document import Column, Document, Section
from porteira.present.values import fixed


def trace_document(trace: PlantTrace) -> Document:
    largest = trace.plants[0]
    is_company = len(trace.plants) > 1 and (largest["company_name"] or largest["farmer"])
    title = _("Suppliers of {plant}: {scope}").format(
        plant=is_company or wording.plant(largest),
        scope=columns.scope(trace.species, trace.year, trace.vintage),
    )
    sections = [
        _suppliers(trace),
        _plants(trace),
        _tiers(trace),
        _findings(trace, "exposure", "exposures", _("Exposures")),
        _findings(trace, "lead", "leads", _("Leads")),
        _findings(trace, "past_event", "past_events", _("Earlier fines and rulings")),
        _permits(trace),
        _land(trace),
        _list_checks(trace),
    ]
    return Document(title, sections, list(_limits(trace)), trace.sources)


def _supplier() -> list[Column]:
    return [Column("tier", _("Tier")), *columns.holding("supplier_ref")]


def _left_out(count: int) -> list[str]:
    message = _("And {count} more. A workbook has all.")
    return [message.format(count=number(count))] if count > 0 else []


def _suppliers(trace: PlantTrace) -> Section:
    return Section(
        "suppliers",
        _("Suppliers"),
        [
            *_supplier(),
            columns.head("head", _("Head")),
            columns.head("head_at_most", _("At most")),
            Column("permits", _("Permits")),
            columns.head("permit_head", _("Head on the permits"), is_detail=True),
            columns.route_notes(),
            Column("listed_in", _("Listed in")),
            columns.worded("lead_kinds", _("Leads"), findings.lead_kind),
            columns.worded("land", _("Land"), fixed),
            Column("car_codes", _("CAR codes"), is_detail=True),
            Column("not_checked", _("Lists not checked in full"), is_detail=True),
        ],
        trace.suppliers,
        _left_out(trace.suppliers_in_all - len(trace.suppliers)),
        when_empty=_("No supplier can be named.")
        if trace.tiers
        else _("No suppliers: every animal that came was sent back."),
    )


def _plants(trace: PlantTrace) -> Section:
    return Section(
        "plants",
        _("Plants"),
        [
            columns.plant_name(),
            Column("company_name", _("Company")),
            columns.tax_number(link="plant_ref"),
            Column("sif_number", _("SIF")),
            Column("code", _("Establishment code"), is_detail=True),
            *columns.place(),
        ],
        trace.plants,
    )


def _tiers(trace: PlantTrace) -> Section:
    return Section(
        "tiers",
        _("Tiers"),
        [
            Column("tier", _("Tier")),
            Column("suppliers", _("Suppliers")),
            Column("possible_suppliers", _("Only possible"), is_detail=True),
            columns.head("head", _("Head")),
            columns.worded("result", _("Result"), fixed),
            columns.exposed_head(),
            columns.share("exposed_share", _("Share of the plant's head")),
            columns.head(
                "headline_head", _("Listed on that farm or in its municipality"), missing=""
            ),
            Column("exposed_suppliers", _("Listed suppliers")),
            Column("unchecked_permits", _("Permits not checked")),
            columns.head("unknown_head", _("Head from no known supplier"), is_detail=True),
        ],
        trace.tiers,
        [_("The tiers hold the same animals at different steps, so they do not add up.")]
        if len(trace.tiers) > 1
        else [],
    )


def _findings(trace: PlantTrace, finding: str, key: str, title: str) -> Section:
    def entries(row: Record) -> str:
        lines = [
            f"{entry['list']} {entry['entry_id']}, {wording.period(entry)}. {findings.tie(entry)}"
            for entry in row["entries"]
        ]
        if row["same_owner"]:
            lines.append(_("Two farms on the route have one owner."))
        return " | ".join(lines)

    def what_to_check(row: Record) -> str:
        return " ".join(map(findings.what_to_check, row["kinds"]))

    kinds = {
        "exposure": [columns.worded("kinds", _("Who was listed"), findings.exposure_kind)],
        "lead": [
            columns.worded("kinds", _("What was seen"), findings.lead_kind),
            Column("kinds", _("What to check"), what_to_check),
        ],
        "past_event": [],
    }
    notes = {
        "exposure": [],
        "lead": [_("Leads: things to check, not findings")],
        "past_event": [_("Earlier fines and rulings, which are no exposures")],
    }
    rows = trace.findings[finding]
    return Section(
        key,
        title,
        [
            *_supplier(),
            *kinds[finding],
            columns.head("head", _("Head")),
            columns.head("head_at_most", _("At most")),
            Column("is_possible_only", _("Only possible"), is_detail=True),
            Column("permits", _("Permits")),
            Column("entries", _("List entries"), entries),
        ],
        rows,
        [*(notes[finding] if rows else []), *_left_out(trace.findings_left_out[finding])],
    )


def _permits(trace: PlantTrace) -> Section:
    def finding(row: Record) -> str:
        if row["finding"] == "lead":
            return f"{fixed('lead')}: {'; '.join(map(findings.lead_kind, row['kinds']))}"
        return fixed("exposure") if row["finding"] == "exposure" else _("earlier fine or ruling")

    in_all = sum(row["permits"] for rows in trace.findings.values() for row in rows)
    return Section(
        "permits",
        _("Permits of the findings"),
        [
            Column("permit_id", _("Permit")),
            Column("transport_date", _("Date")),
            Column("finding", _("Finding"), finding),
            *_supplier(),
            columns.head("permit_head", _("Head on the permit"), is_detail=True),
            columns.head("head", _("Head")),
            columns.head("head_at_most", _("At most")),
            Column("entries", _("List entries")),
            columns.route(),
            Column("source_file", _("File")),
        ],
        trace.permits,
        _left_out(in_all - len(trace.permits)),
    )


def _land(trace: PlantTrace) -> Section:
    return Section(
        "land",
        _("Land"),
        [
            *_supplier(),
            Column("car_code", _("CAR code"), link="car_code"),
            Column("hectares", _("Hectares"), is_detail=True),
            columns.worded("result", _("Result"), fixed),
            columns.head("head", _("Head")),
            Column("findings", _("Evidence"), lambda row: land_words.evidence([row])),
        ],
        trace.land,
        [_(land_words.UNCONFIRMED)] if any(row["findings"] for row in trace.land) else [],
    )


def _list_checks(trace: PlantTrace) -> Section:
    return Section(
        "list_checks",
        _("Lists consulted"),
        [
            Column("list", _("List")),
            columns.worded("title", _("Title"), fixed),
            columns.worded("result", _("Result"), fixed),
            columns.worded("status", _("Coverage"), fixed),
            columns.worded("reason", _("Why"), fixed),
            Column("covers_from", _("Covers from"), is_detail=True),
            Column("covers_until", _("Covers until"), is_detail=True),
        ],
        trace.list_checks,
    )


def _limits(trace: PlantTrace) -> Iterator[str]:
    yield from trace_text.caveats(trace.tiers, trace.list_checks, trace.gaps)
    if trace.findings["exposure"]:
        yield _(
            "An exposure says that a supplier was listed when the animals left. It is no evidence "
            "that anyone broke a law or knew of the listing."
        )
    if trace.land_tiers is None:
        yield _(land_words.NOT_LOADED)
    else:
        yield from map(land_words.tier_line, trace.land_tiers)
        yield from land_words.gap_lines(trace.land_gaps)
        yield _(land_words.NO_CERTIFICATE)
