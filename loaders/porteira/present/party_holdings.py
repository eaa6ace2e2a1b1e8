"""The sections of `show` on farms, permits and land."""

from collections.abc import Mapping

from porteira.answers.records import Record
from porteira.core.language import N_, _
from porteira.present import land_words
from porteira.present.document import Column, Section
from porteira.present.subject_columns import (
    joined,
    name_column,
    number_column,
    place_column,
    source_columns,
    type_name,
    worded,
)
from porteira.present.values import fixed

_DIRECTIONS = {"in": N_("received"), "out": N_("sent"), "own": N_("between its own farms")}
_TIES = {
    "same_establishment": N_("another owner under the same establishment code"),
    "candidate": N_("may lie on this property"),
    "placed": N_("lies on this property"),
}
_MOVEMENTS = {
    "farm": N_("to a farm"),
    "slaughter": N_("for slaughter"),
    "gathering": N_("to an auction or fair"),
    "export": N_("for export"),
    "return": N_("sent back to its origin"),
}


def sections(parts: Mapping[str, list[Record]]) -> list[Section]:
    years = [
        worded("direction", _("Direction"), lambda direction: _(_DIRECTIONS[direction])),
        worded("year", _("Year"), str),
        *_traffic(),
    ]
    findings = parts["land_findings"]
    unconfirmed = [_(land_words.UNCONFIRMED)] * any(row["unconfirmed"] for row in findings)
    return [
        Section("farms", _("Farms and plants"), _farms(), parts["farms"]),
        Section("permits", _("Permits in and out"), years, parts["permits"]),
        Section("buyers", _("Buyers"), _counterparts(), parts["buyers"]),
        Section("suppliers", _("Suppliers"), _counterparts(), parts["suppliers"]),
        Section("properties", _("CAR properties"), _properties(), parts["properties"]),
        Section("land_findings", _("Findings on the land"), _findings(), findings, unconfirmed),
        Section(
            "land_holders", _("Credit and clearing permits"), _holders(), parts["land_holders"]
        ),
    ]


def permit_columns() -> list[Column]:
    ends = (("origin", _("Origin")), ("destination", _("Destination")))
    return [
        Column("permit_id", _("Permit")),
        Column("transport_date", _("Date")),
        *(_end_column(end, heading) for end, heading in ends),
        worded("movement_kind", _("Purpose"), lambda kind: _(_MOVEMENTS.get(kind, "")) or kind),
        Column("species", _("Species")),
        Column("head", _("Head")),
        worded("returned_head", _("Head sent back"), str, is_detail=True),
        Column("source_file", _("File"), is_detail=True),
    ]


def _end_column(end: str, heading: str) -> Column:
    def words(row: Record) -> str:
        return joined(*(row[f"{end}_{part}"] for part in ("name", "farmer", "place"))) or _(
            "no name"
        )

    return Column(f"{end}_name", heading, words, f"{end}_ref")


def _farms() -> list[Column]:
    return [
        name_column(_("Name")),
        Column("kind", _("Kind"), _farm_kind),
        Column("farmer", _("Owner"), link="owner_ref"),
        number_column(is_detail=True),
        Column("code", _("Establishment code")),
        place_column(),
        Column("permits", _("Permits")),
        Column("first_on", _("First"), is_detail=True),
        Column("last_on", _("Last")),
        Column("ref", _("Id for show")),
    ]


def _farm_kind(row: Record) -> str:
    sif = row["sif_number"] and f"SIF {row['sif_number']}"
    return joined(type_name(row["kind"]), sif, _(_TIES.get(row["tie"], "")))


def _traffic() -> list[Column]:
    return [
        Column("species", _("Species")),
        Column("permits", _("Permits")),
        Column("head", _("Head")),
        worded("permits_without_head", _("Permits with no head count"), str, is_detail=True),
        worded("returned_head", _("Head sent back"), str, is_detail=True),
        Column("first_on", _("First")),
        Column("last_on", _("Last")),
    ]


def _counterparts() -> list[Column]:
    return [
        Column("name", _("Name"), _counterpart, "ref"),
        worded("kind", _("Kind"), type_name),
        Column("farmer", _("Owner"), link="owner_ref"),
        number_column(),
        place_column(),
        *_traffic(),
    ]


def _counterpart(row: Record) -> str:
    code = row["code"] and _("code {code}").format(code=row["code"])
    return str(row["name"] or code or _("not identified"))


def _properties() -> list[Column]:
    return [
        Column("car_code", _("CAR code"), link="ref"),
        worded("result", _("Result"), fixed),
        Column("method", _("Link"), _tie),
        worded("status", _("Status"), fixed),
        Column("hectares", _("Hectares")),
        place_column(),
        Column("unchecked_layers", _("Not checked"), _land_gaps),
        *source_columns(),
    ]


def _tie(row: Record) -> str:
    return "" if row["method"] == "given" else land_words.tie(row)


def _land_gaps(row: Record) -> str:
    return fixed("not mapped") if row["hectares"] is None else land_words.gaps(row)


def _findings() -> list[Column]:
    def part(name: str, field: str, heading: str) -> Column:
        return Column(field, heading, lambda row: land_words.grouped_findings([row])[0][name])

    return [
        Column("car_code", _("CAR code"), link="ref"),
        worded("result", _("Result"), fixed),
        part("fact", "criterion", _("What")),
        part("rules", "protocol", _("Rule")),
        part("remarks", "reason", _("Remarks")),
        *source_columns(),
    ]


def _holders() -> list[Column]:
    return [
        Column("car_code", _("CAR code"), link="property_ref"),
        name_column(_("Name")),
        number_column(),
        *source_columns(),
    ]
