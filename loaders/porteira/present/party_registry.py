"""The sections of `show` on a party's names, registrations, owners and companies."""

from collections.abc import Mapping

from porteira.answers.records import Record
from porteira.core.language import N_, _
from porteira.present.document import Column, Section
from porteira.present.screening_words import relations
from porteira.present.subject_columns import (
    joined,
    name_column,
    number_column,
    place_column,
    source_columns,
    subject_columns,
    worded,
)
from porteira.present.values import fixed
from porteira.present.wording import dated

_STOPS = {
    "listed_company": N_("a listed company, whose shareholders the registry does not name"),
    "fund": N_("a fund, whose investors are not public"),
    "foreign_partner": N_("a foreign partner"),
    "not_in_registry": N_("not in the registry that is loaded"),
}


def sections(parts: Mapping[str, list[Record]]) -> list[Section]:
    names = [Column("name", _("Name")), Column("is_trade_name", _("Trade name")), *source_columns()]
    same_as = [*subject_columns(), worded("link_tier", _("Link"), _link)]
    unproven = _("No whole tax number confirms these links.")
    return [
        Section("establishments", _("Addresses"), _establishments(), parts["establishments"]),
        Section("registrations", _("Other registers"), _registrations(), parts["registrations"]),
        Section("names", _("Names"), names, parts["names"]),
        Section("same_as", _("May be the same as"), same_as, parts["same_as"], [unproven]),
        Section("owners", _("Who owns and runs it"), _edges(is_upward=True), parts["owners"]),
        Section("companies", _("Its companies"), _edges(is_upward=False), parts["companies"]),
    ]


def _link(tier: str) -> str:
    return _("six digits of the CPF") if tier == "six_digits" else fixed(tier)


def _establishments() -> list[Column]:
    return [
        number_column(),
        Column("is_head_office", _("Head office")),
        Column("trade_name", _("Trade name"), is_detail=True),
        worded("status", _("Status"), fixed),
        Column("status_on", _("Since")),
        Column("status_reason", _("Why"), is_detail=True),
        Column("opened_on", _("Opened"), is_detail=True),
        Column("activity", _("Activity"), is_detail=True),
        Column("address", _("Address")),
        Column("postal_code", _("Postal code"), is_detail=True),
        place_column(),
        *source_columns(),
    ]


def _registrations() -> list[Column]:
    return [
        Column("registration", _("Number")),
        Column("name", _("Name")),
        number_column(),
        worded("status", _("Status"), fixed),
        Column("registered_on", _("Since")),
        *source_columns(),
    ]


def _edges(*, is_upward: bool) -> list[Column]:
    return [
        Column("depth", _("Step")),
        name_column(_("Partner"), "owner_name", "owner_ref"),
        *([number_column("owner_tax_number")] if is_upward else []),
        Column("role", _("Role"), _role),
        Column(
            "company_name",
            _("Company"),
            lambda row: row["company_name"] or row["company_ref"],
            "company_ref",
        ),
        *([] if is_upward else [number_column("company_tax_number")]),
        Column("entered_on", _("Since")),
        Column("is_current", _("Remarks"), _remarks),
        *([] if is_upward else [Column("activity", _("Activity"), is_detail=True)]),
        *source_columns(),
    ]


def _role(row: Record) -> str:
    is_owner = row["relation"] in ("owner", "self")
    return joined(
        fixed(row["role"]), not is_owner and f"({relations(row['relation'])})", separator=" "
    )


def _remarks(row: Record) -> str:
    status = row["company_status"]
    return joined(
        not row["is_current"] and _("left after {day}").format(day=dated(row["owned_until"])),
        row["link_tier"] != "exact" and _("link: {tier}").format(tier=fixed(row["link_tier"])),
        status not in (None, "active") and _("company: {status}").format(status=fixed(status)),
        row["is_upward"] and _(_STOPS.get(row["stopped_at"], "")),
    )
