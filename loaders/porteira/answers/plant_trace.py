"""All that `trace` finds of a plant, as flat tables for workbooks, maps, pages and notebooks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from porteira.answers.findings import MODELS, Findings
from porteira.answers.forward_rows import route_stops
from porteira.answers.land import ChainLand, land_models
from porteira.answers.plant_choice import CATTLE, PlantChoice, Question, delivery_gaps
from porteira.answers.provenance import sources_of
from porteira.answers.records import Record, RecordReader
from porteira.answers.trace import ROUTE_FIELDS, SUPPLIER_FIELDS, Trace, trace_plant
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.settings import Settings

_FINDINGS = ("exposure", "lead", "past_event")
PARTS = ("suppliers", *_FINDINGS, "permits", "land")
_PLANT_FIELDS = (
    *("name", "company_name", "farmer", "tax_number", "code", "sif_number", "kind", "geocode"),
    *("city", "state"),
)
_WHO = ("tier", "tax_number", "farmer", "name", "code", "geocode", "city", "state")
_ENTRY_FIELDS = (
    *("list", "entry_id", "kind", "subject", "starts_on", "ends_on", "has_unknown_dates"),
    *("listed_name", "basis", "relation", "owner_name", "owner_role", "link_tier", "place"),
    *("list_version", "is_gathering"),
)
_PERMIT_FIELDS = (
    *("permit_id", "transport_date", "permit_head", "head", "head_at_most", "row_source"),
    "source_file",
)
_TIER_FIELDS = (
    *("tier", "suppliers", "possible_suppliers", "head", "permits", "result", "exposed_head"),
    *("exposed_suppliers", "headline_head", "open_leads", "unchecked_permits", "unknown_head"),
)
_CHECK_FIELDS = (
    *("list", "title", "subject", "status", "reason", "result", "covers_from", "covers_until"),
)


@dataclass(frozen=True)
class PlantTrace:
    species: str
    year: int | None
    vintage: str
    plants: list[Record]
    tiers: list[Record]
    land_tiers: list[Record] | None
    """None when no land is loaded."""
    land_gaps: list[Record]
    list_checks: list[Record]
    gaps: list[Record]
    sources: list[Record]
    suppliers: list[Record] = field(default_factory=list)
    findings: dict[str, list[Record]] = field(default_factory=lambda: {f: [] for f in _FINDINGS})
    """For `exposure`, `lead` and `past_event`, a row per tier and supplier, and kind of lead."""
    findings_left_out: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_FINDINGS, 0))
    permits: list[Record] = field(default_factory=list)
    """Those of the findings."""
    land: list[Record] = field(default_factory=list)

    @property
    def suppliers_in_all(self) -> int:
        return int(sum(tier["suppliers"] for tier in self.tiers))


def plant_trace(
    settings: Settings,
    plant: str,
    *,
    year: int | None = None,
    depth: int = 2,
    species: str = CATTLE,
    lists: Sequence[str] = (),
    most: int = 0,
    parts: Collection[str] = PARTS,
    supplier: str | None = None,
    unmask: bool = False,
) -> PlantTrace:
    """Trace a plant back. Unless it is 0, `most` limits each tier's rows and each row's permits.

    The `PARTS` that are not in `parts` stay empty. With the ref of a `supplier`, the findings and
    their permits are that supplier's alone.
    """
    if depth < 1:
        raise PorteiraError(_("The depth must be 1 or more."))
    question = Question(plant, year, species, tuple(lists))
    with trace_plant(settings, question, depth, unmask=unmask) as trace:
        flagged = _flagged_suppliers(trace) if parts else []
        refs = {row["origin_key"]: row["supplier_ref"] for row in flagged}
        leads = {(row["tier"], row["supplier_ref"]): row["leads"] or "" for row in flagged}
        findings = trace.findings
        if supplier is not None:
            keys = ", ".join(f"{key:d}" for key, ref in refs.items() if ref == supplier) or "null"
            own = f"(select * from {findings.rows} where origin_key in ({keys}))"
            findings = Findings(findings.queries, findings.origins, own)
        most_permits = most or None if "permits" in parts else 1
        cases = {
            each: findings.cases(each, most or None, most_permits) if each in parts else []
            for each in _FINDINGS
        }
        suppliers = partial(trace.suppliers, with_leads=False, with_refs=True)
        listed = suppliers(most or None) if "suppliers" in parts else []
        placed = listed if "land" in parts else []
        if "land" in parts and trace.land and (most or "suppliers" not in parts):
            placed = suppliers(condition=trace.land.has_property())
        return replace(
            summary(trace.reader, trace.choice, trace.findings, trace.land),
            suppliers=[_supplier(each, leads) for each in listed],
            findings={
                name: [_finding(case, refs) for case in found] for name, found in cases.items()
            },
            findings_left_out={name: _left_out(found) for name, found in cases.items()},
            permits=[
                _permit(trace.reader, case, permit, refs)
                for found in cases.values()
                for case in found
                for permit in case["permits"]
                if "permits" in parts
            ],
            land=[
                {"supplier_ref": each["supplier_ref"]} | _only(each, _WHO) | place
                for each in placed
                for place in each["properties"]
            ],
        )


def summary(
    reader: RecordReader, choice: PlantChoice, findings: Findings, land: ChainLand | None
) -> PlantTrace:
    """Return a chain's totals and what could be checked, with no row about a supplier."""
    warehouse = reader.warehouse
    return PlantTrace(
        species=choice.species,
        year=choice.year,
        vintage=findings.queries.method.vintage,
        plants=[
            {"plant_ref": reader.shown("plant_ref", each["holding_id"])}
            | _only(each, _PLANT_FIELDS)
            for each in choice.plants
        ],
        tiers=tier_rows(findings.totals("tier")),
        land_tiers=land.tiers() if land else None,
        land_gaps=land.gaps() if land else [],
        list_checks=[_only(check, _CHECK_FIELDS) for check in findings.list_checks()],
        gaps=delivery_gaps(reader, choice),
        sources=sources_of(warehouse, ["holdings", *MODELS, *land_models(warehouse)]),
    )


def _only(row: Record, fields: Sequence[str]) -> Record:
    return {name: row[name] for name in fields}


def _flagged_suppliers(trace: Trace) -> list[Record]:
    """Return the ref of each tier's suppliers that have a finding, and the kinds of their leads."""
    flagged = f"""(
        select tier, origin_key, string_agg(distinct if(finding = 'lead', kind, null), ' ') as leads
        from {trace.findings.rows} group by tier, origin_key
    )"""
    return trace.reader.all(
        "select tier, origin_key, leads, coalesce(supplier_id, tax_number) as supplier_ref "
        f"from ({trace.method.query('suppliers', flagged)})"
    )


def tier_rows(totals: list[Record]) -> list[Record]:
    """Return a row per tier. A figure of exposure is 0 only where `none found` may be said."""
    tiers = [_only(tier, _TIER_FIELDS) for tier in totals]
    for tier in tiers:
        if tier["result"] != "exposed":
            nothing = 0 if tier["result"] == "none found" else None
            tier |= dict.fromkeys(("exposed_head", "exposed_suppliers", "headline_head"), nothing)
        is_known = tier["exposed_head"] is not None and tiers[0]["head"]
        tier["exposed_share"] = tier["exposed_head"] / tiers[0]["head"] if is_known else None
    return tiers


def _supplier(supplier: Record, leads: dict[tuple[int, str], str]) -> Record:
    return _only(supplier, ("supplier_ref", *SUPPLIER_FIELDS, *ROUTE_FIELDS)) | {
        "listed_in": sorted({listing["list"] for listing in supplier["listings"]}),
        "lead_kinds": sorted(leads.get((supplier["tier"], supplier["supplier_ref"]), "").split()),
        "not_checked": supplier["not_checked"],
        "land": supplier["land"],
        "car_codes": [place["car_code"] for place in supplier["properties"]],
    }


def _finding(case: Record, refs: dict[int, str]) -> Record:
    return (
        {"supplier_ref": refs[case["origin_key"]]}
        | _only(case, (*_WHO, "is_possible_only"))
        | {
            "kinds": list(dict.fromkeys(entry["kind"] for entry in case["entries"])),
            "head": case["total_head"],
            "head_at_most": case["total_at_most"],
            "permits": case["permit_count"],
            "same_owner": case["has_same_owner"],
            "entries": [_only(entry, _ENTRY_FIELDS) for entry in case["entries"]],
        }
    )


def _permit(reader: RecordReader, case: Record, permit: Record, refs: dict[int, str]) -> Record:
    entries = [entry for entry in case["entries"] if entry["label"] in permit["entries"]]
    return (
        {"supplier_ref": refs[case["origin_key"]], "finding": case["finding"]}
        | _only(case, _WHO)
        | _only(permit, _PERMIT_FIELDS)
        | {
            "kinds": list(dict.fromkeys(entry["kind"] for entry in entries)),
            "entries": [f"{entry['list']} {entry['entry_id']}" for entry in entries],
            "route": [leg["permit_id"] for leg in permit["stops"]],
            "stops": route_stops(reader, permit["stops"]),
        }
    )


def _left_out(cases: list[Record]) -> int:
    in_all = {
        case["kind" if case["finding"] == "lead" else "tier"]: case["cases_in_group"]
        for case in cases
    }
    return int(sum(in_all.values())) - len(cases)
