"""The sections of `show` on lists, leads and public records, and on what was not checked."""

from collections.abc import Mapping

from porteira.answers.records import Record
from porteira.core.language import N_, _, number
from porteira.present import screening_words as words
from porteira.present.document import Column, Section
from porteira.present.findings import exposure_kind, lead_kind
from porteira.present.subject_columns import (
    joined,
    name_column,
    number_column,
    place_column,
    source_columns,
    worded,
)
from porteira.present.values import fixed
from porteira.present.wording import dated

Parts = Mapping[str, list[Record]]

_RECORD_KINDS = {
    "infraction_notice": N_("infraction notice"),
    "rural_credit": N_("rural credit"),
    "development_loan": N_("development loan"),
    "debt": N_("debt to the Union"),
    "tax_waiver": N_("tax waiver"),
    "contract": N_("federal contract"),
    "amendment_payment": N_("payment under an amendment"),
    "card_payment": N_("payment by government card"),
    "candidacy": N_("candidacy"),
    "declared_asset": N_("declared asset"),
    "donation": N_("campaign donation"),
    "original_donation": N_("campaign donation, passed on"),
    "parliamentary_expense": N_("parliamentary expense"),
}
_TOPICS = {
    "party": N_("The party"),
    "lists": N_("Lists"),
    "registry": N_("Company registry"),
    "owners": N_("Partners"),
    "chain": N_("Its suppliers"),
    "land": N_("Land"),
    "records": N_("Public records"),
}
_REASONS = {
    "nothing_to_search_by": N_("the name or number to search by is not known"),
    "leaves_some_out": N_("they leave some out, so finding nothing proves nothing"),
    "nobody_named": N_("no name or tax number is known, so no list could be searched"),
    "branch_absent": N_("the registry has the company, but not the establishment that was given"),
    "no_property": N_("no CAR property is tied to it"),
    "farms_untied": N_("some of its farms are tied to no CAR property"),
    "layers_missing": N_("a shape, a layer or a period is not loaded"),
}
_PARTIAL_REASONS = {
    ("owners", "not checked"): N_("no owner of it is known"),
    ("owners", "partly checked"): N_("some owners are not on record, or the registry is too old"),
    ("chain", "permits not consulted"): N_("no permits that give a CPF or CNPJ are loaded"),
    ("chain", "not checked"): N_("the permits cannot be searched without a whole CPF or CNPJ"),
    ("chain", "partly checked"): N_(
        "a purchase lacks a date or the seller's number, or a list does not speak for its day"
    ),
}


def findings(parts: Parts) -> list[Section]:
    return [_screening(parts), _listings(parts), _leads(parts)]


def coverage(parts: Parts) -> list[Section]:
    return [_records(parts), _lists(parts), _record_sources(parts), _not_checked(parts)]


def _screening(parts: Parts) -> Section:
    columns = [
        worded("screening", _("Result"), fixed),
        worded("adverse_today", _("Sanction in force"), fixed),
        worded("owners", _("Partners"), fixed),
        worded("chain", _("Its suppliers"), fixed),
        worded("land", _("Land"), fixed),
        Column("screened_on", _("As of")),
    ]
    return Section("screening", _("Screening"), columns, parts["screening"], is_card=True)


def _listings(parts: Parts) -> Section:
    columns = [
        Column("list", _("List")),
        Column("status", _("Result"), _listing_status),
        Column("entry_id", _("Entry"), words.entry),
        Column("relation", _("Why it is shown"), _why_listed, link="owner_ref"),
        Column("source_date", _("As of")),
        Column("authority", _("Authority"), is_detail=True),
        Column("case_number", _("Case"), is_detail=True),
        Column("property_name", _("Farm"), is_detail=True),
        place_column(is_detail=True),
        Column("area_hectares", _("Hectares"), is_detail=True),
        Column("description", _("Description"), is_detail=True),
    ]
    none = _("None was found in the lists that could be checked.")
    if all(each["status"] == "not checked" for each in parts["lists"]):
        none = _("No list could be checked.")
    return Section("listings", _("List entries"), columns, parts["listings"], when_empty=none)


def _listing_status(row: Record) -> str:
    if row["status"] == "removed":
        return _("removed from the list by {day}").format(day=dated(row["removed_on"]))
    unproven = {
        "dismissed": _("dismissed by a reviewer"),
        "set_aside": _("set aside by the birth date"),
    }
    return unproven.get(row["status"]) or fixed(row["status"])


def _why_listed(row: Record) -> str:
    is_own_entry = row["method"] == "link" and row["link_evidence"] is None
    return _("this is the entry itself") if is_own_entry else words.reason(row)


def _leads(parts: Parts) -> Section:
    columns = [
        worded("finding", _("Result"), fixed),
        Column(
            "tier", _("Concerns"), lambda row: _("its purchases") if row["tier"] else _("its sales")
        ),
        Column("name", _("Animals from"), lambda row: joined(row["name"], row["farmer"]), "ref"),
        number_column(is_detail=True),
        Column("kind", _("Why it is shown"), _finding_kind),
        Column("entry_id", _("Entry"), lambda row: joined(row["list"], row["entry_id"])),
        Column("permits", _("Permits")),
        Column("head", _("Head on the permits")),
        Column("first_on", _("First"), is_detail=True),
        Column("last_on", _("Last")),
        Column("permit_id", _("One of the permits"), is_detail=True),
    ]
    note = _("A lead is something to check, not a finding. One permit may be in several rows.")
    return Section("leads", _("Exposures and leads"), columns, parts["leads"], [note])


def _finding_kind(row: Record) -> str:
    return (exposure_kind if row["finding"] == "exposure" else lead_kind)(row["kind"])


def _records(parts: Parts) -> Section:
    columns = [
        worded("kind", _("Kind"), lambda kind: _(_RECORD_KINDS.get(kind, "")) or kind),
        name_column(_("Named as"), link=None),
        Column("other_name", _("Other party"), _other_party, "other_ref"),
        Column("records", _("Records")),
        Column("amount", _("Amount (R$)"), _amount),
        Column("records_not_counted", _("Records not in the amount"), is_detail=True),
        Column("first_on", _("First"), is_detail=True),
        Column("last_on", _("Last")),
        worded("link_tier", _("Link"), fixed),
        *source_columns(),
    ]
    note = _(
        "Public records are facts, not sanctions. A candidate link rests on a name, and may be "
        "a namesake's. Do not add the amounts of different sources."
    )
    return Section("records", _("Public records"), columns, parts["records"], [note])


def _other_party(row: Record) -> str:
    return str(row["other_name"] or row["other_tax_number"] or "")


def _amount(row: Record) -> str:
    return "" if row["amount"] is None else number(float(row["amount"]), 2)


def _lists(parts: Parts) -> Section:
    columns = [
        Column("list", _("List")),
        worded("title", _("Name"), fixed),
        worded("status", _("Result"), fixed),
        Column("source_date", _("As of")),
        Column("gap", _("Why it clears no one"), words.list_gap),
    ]
    return Section("lists", _("Result in each list"), columns, parts["lists"])


def _record_sources(parts: Parts) -> Section:
    columns = [
        Column("source", _("Source")),
        worded("title", _("Name"), fixed),
        Column("periods", _("Periods")),
        Column("source_date", _("As of")),
        worded("gap", _("Why it clears no one"), _gap),
        worded("leaves_out", _("Leaves out"), fixed, is_detail=True),
    ]
    return Section("record_sources", _("Sources of records"), columns, parts["record_sources"])


def _not_checked(parts: Parts) -> Section:
    columns = [
        worded("topic", _("What"), lambda topic: _(_TOPICS[topic])),
        Column("reason", _("Why"), _why_not_checked),
        Column("sources", _("Which")),
    ]
    none = _("Every check could be made.")
    return Section(
        "not_checked", _("What was not checked"), columns, parts["not_checked"], (), none
    )


def _why_not_checked(row: Record) -> str:
    if row["topic"] == "party" and row["reason"] not in _REASONS:
        return words.note({"notes": row["reason"], "registered_name": None})
    partial = _PARTIAL_REASONS.get((row["topic"], row["reason"]))
    return _(partial) if partial else _gap(row["reason"])


def _gap(gap: str) -> str:
    if gap in _REASONS:
        return _(_REASONS[gap])
    return words.list_gap({"gap": gap, "missing_tables": ""}).removesuffix(": ")
