"""All that is known of one party, farm, plant or property, by the stages in `profile_queries`."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from porteira.answers.find import SEARCH, checked_text, without_ranks
from porteira.answers.land import FINDING_ORDER, LAND_QUERIES
from porteira.answers.lookup_stages import LookupStages
from porteira.answers.party_choice import choose_subject, given_to_stages
from porteira.answers.provenance import sources_of
from porteira.answers.records import Record, RecordReader
from porteira.answers.screening_stages import LOOKUPS, SCREENING
from porteira.builds.ledger import open_current
from porteira.core.settings import Settings
from porteira.core.tax_numbers import (
    CNPJ_LENGTH,
    CNPJ_ROOT_LENGTH,
    at_length,
    without_label,
    without_punctuation,
)
from porteira.warehouse.reader import Warehouse

PROFILE = "profile_queries"
MODELS = (SEARCH, PROFILE)
MOST_ROWS = 1000


@dataclass(frozen=True)
class _Part:
    stage: str
    order: str
    condition: str = "true"


_EDGE_ORDER = "is_current desc, depth, company_name, company_ref, owner_name, owner_ref, role"
_PARTS = {
    "screening": _Part("screening", "screening"),
    "listings": _Part("listings", "place"),
    "leads": _Part("leads", "place"),
    "establishments": _Part("establishments", "is_asked desc, is_head_office desc, tax_number"),
    "registrations": _Part("registrations", "source, registration"),
    "names": _Part("spellings", "is_trade_name, name"),
    "same_as": _Part("same_as", "link_tier = 'six_digits', link_tier desc, name, ref"),
    "owners": _Part("ownership", _EDGE_ORDER, "is_upward"),
    "companies": _Part("ownership", _EDGE_ORDER, "not is_upward"),
    "farms": _Part("farms", "tie, permits desc, ref"),
    "permits": _Part("years", "direction, year desc, species"),
    "buyers": _Part("counterparts", "place", "direction = 'out'"),
    "suppliers": _Part("counterparts", "place", "direction = 'in'"),
    "properties": _Part("properties", "car_code"),
    "land_findings": _Part("land_findings", f"car_code, {FINDING_ORDER}"),
    "land_holders": _Part("land_holders", "car_code, source, ref, source_date"),
    "records": _Part("records", "place"),
    "lists": _Part("list_results", "list"),
    "record_sources": _Part("record_results", "source"),
    "not_checked": _Part("not_checked", "place, reason"),
}
# Any row in these is news of the subject. The others are there for every id.
_FACTS = _PARTS.keys() - {"screening", "properties", "lists", "record_sources", "not_checked"}


@dataclass(frozen=True)
class Profile:
    kind: str
    """`party`, `farm`, `plant` or `property`; `ambiguous`; or `unknown` for an id found nowhere."""
    subject: Record | None
    choices: list[Record]
    """What the id may stand for, besides the subject."""
    parts: dict[str, list[Record]] = field(default_factory=lambda: {key: [] for key in _PARTS})
    cut: dict[str, int] = field(default_factory=dict)
    """How many rows there are in each part that was cut short."""
    vintage: str | None = None
    sources: list[Record] = field(default_factory=list)


def show(
    settings: Settings,
    identifier: str,
    *,
    parts_by_kind: Mapping[str, Collection[str]] | None = None,
    most_rows: int = MOST_ROWS,
    unmask: bool = False,
) -> Profile:
    """Take a CPF, a CNPJ or its root, a code, a SIF number, a CAR code, or a `ref` of an answer.

    With `parts_by_kind`, the parts that it does not name may be left empty. A `most_rows` of 0
    cuts no part short.
    """
    typed = checked_text(settings, identifier)
    with open_current(settings, MODELS) as warehouse:
        reader = RecordReader(warehouse, unmask)
        choice = choose_subject(reader, typed)
        choices = [without_ranks(each) for each in choice.others]
        if choice.subject is None or choice.shown is None:
            return Profile("ambiguous", None, choices, sources=sources_of(warehouse, [SEARCH]))
        branch = at_length(without_punctuation(without_label(typed)), CNPJ_LENGTH)
        stages = profile_stages(warehouse, choice.subject, branch)
        wanted: Collection[str] = _PARTS
        # Only all the parts together can tell that an id outside the index is unknown.
        if parts_by_kind is not None and choice.is_indexed:
            kind = choice.subject["kind"]
            wanted = {
                *parts_by_kind.get(kind, ()),
                "properties" if kind == "property" else "establishments",
            }
        parts, cut = _read_parts(reader, stages, wanted, most_rows)
        for place in parts["properties"]:
            place["outline"] = _geojson(place["outline"])
        is_known = choice.is_indexed or any(parts[key] for key in _FACTS - {"same_as"})
        return Profile(
            choice.subject["kind"] if is_known else "unknown",
            _with_particulars(_with_branch(without_ranks(choice.shown), branch), parts),
            choices,
            parts,
            cut,
            reader.one(f"select vintage from {stages.table('vintage')}")["vintage"],
            sources_of(warehouse, MODELS),
        )


def profile_stages(warehouse: Warehouse, subject: Record, branch: str = "") -> LookupStages:
    given = given_to_stages(subject) | {"branch": branch}
    stages = LookupStages(warehouse, [LOOKUPS, SCREENING], given)
    for schema, model in (("geo", LAND_QUERIES), ("linking", PROFILE)):
        stages.override(warehouse.whole_table(schema, model).read_all().to_pylist()[0])
    return stages


def _read_parts(
    reader: RecordReader, stages: LookupStages, wanted: Collection[str], most: int
) -> tuple[dict[str, list[Record]], dict[str, int]]:
    parts: dict[str, list[Record]] = {key: [] for key in _PARTS}
    cut, limit = {}, f"limit {most + 1:d}" if most else ""
    for key in filter(wanted.__contains__, _PARTS):
        part = _PARTS[key]
        rows = f"from {stages.table(part.stage)} where {part.condition}"
        read = reader.all(f"select * {rows} order by {part.order} {limit}")
        parts[key] = [without_ranks(row) for row in read[: most or None]]
        if len(read) > len(parts[key]):
            [(cut[key],)] = reader.warehouse.rows(f"select count(*) {rows}")
    return parts, cut


def _with_branch(subject: Record, branch: str) -> Record:
    """A company of which only the root is known goes by the whole CNPJ that was asked for."""
    is_whole = branch[CNPJ_ROOT_LENGTH:].strip("0X*") != ""
    if is_whole and subject["tax_number"] == branch[:CNPJ_ROOT_LENGTH]:
        return subject | {"tax_number": branch}
    return subject


def _with_particulars(subject: Record, parts: dict[str, list[Record]]) -> Record:
    """A company is described by the establishment that was asked for, else by its head office."""
    office = next(iter(parts["establishments"]), {})
    if office.get("is_asked") and not office["is_head_office"]:
        own = ("tax_number", "status", "activity", "geocode", "city", "state")
        subject = subject | {name: office[name] for name in own}
    is_described = office.get("tax_number") == subject["tax_number"]
    land = parts["properties"][0] if subject["kind"] == "property" else {}
    is_plant, number = subject["kind"] == "plant", subject["tax_number"] or ""
    whole_cnpj = number if len(number) == 14 and number.isalnum() else None
    return subject | {
        "address": office.get("address") if is_described else None,
        "hectares": land.get("hectares"),
        "outline": land.get("outline"),
        "trace_id": (whole_cnpj or subject["sif_number"] or subject["code"]) if is_plant else None,
    }


def _geojson(shape: bytes | None) -> Record | None:
    if shape is None:
        return None
    import shapely

    return dict(json.loads(shapely.to_geojson(shapely.from_wkb(bytes(shape)))))
