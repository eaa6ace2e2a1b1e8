"""The words for a change on the watchlist, and for its evidence."""

from collections.abc import Iterator

from porteira.answers.records import Record
from porteira.core.language import N_, _, day, ngettext, number
from porteira.present import land_words, screening_words
from porteira.present.findings import exposure_kind, lead_kind
from porteira.present.values import fixed, link_evidence
from porteira.present.wording import head_count, tax_number

_CHANGES = {
    "listed": N_("listed"),
    "lifted": N_("lifted"),
    "new_entry": N_("new entry, no sanction in force"),
    "new_partner": N_("new partner"),
    "partner_left": N_("partner left"),
    "new_clearing": N_("new clearing"),
    "new_land_finding": N_("new finding on its land"),
    "exposed_supplier": N_("newly exposed supplier"),
    "new_lead": N_("new lead"),
    "confirmed": N_("confirmed"),
    "no_longer_found": N_("correction: no longer found"),
    "found_again": N_("correction: found again"),
}
_UNSURE_CHANGES = {
    "listed": N_("possibly listed"),
    "lifted": N_("possible match lifted"),
    "new_entry": N_("possible match, no sanction in force"),
}
_KINDS = {
    "listing": N_("list entry"),
    "partner": N_("partner in the company"),
    "clearing": N_("clearing on its land"),
    "land": N_("finding on its land"),
    "supplier": N_("exposed supplier"),
    "supplier_land": N_("exposed supplier"),
}
_UNSURE_KINDS = {
    "listing": N_("possible match"),
    "supplier": N_("lead in its chain"),
    "supplier_land": N_("lead in its chain"),
}
_REASONS = {
    "first_load": N_("first seen when more data was loaded"),
    "withdrawn": N_("a release was withdrawn, or replaced by an older one"),
    "dismissed": N_("a reviewer rejected the match"),
    "set_aside": N_("the birth date differs"),
    "former_owner": N_("the listed owner has left the company"),
    "incomplete": N_("it is missing from a release that lacks some files or rows"),
    "undated": N_("it is missing from a release of unknown date"),
}
_LAND_FACTS = {
    "clearing": N_("{hectares} ha cleared on {property}"),
    "embargo": N_("{hectares} ha embargoed on {property}"),
    "embargo_list": N_("{property} is on Pará's list of illegal clearing"),
    "car_status": N_("the CAR of {property} is {status}"),
    "productivity": N_("{property} sent more head to slaughter than its area explains"),
}
_SOURCES = {
    "cnpj": N_("CNPJ registry"),
    "sif": N_("SIF register"),
    "car": N_("CAR properties"),
    "permits": N_("Cattle permits"),
}


def change(found: Record) -> str:
    """Say what happened, or for a baseline what was there."""
    if found["change"] == "baseline":
        sure, unsure, key = _KINDS, _UNSURE_KINDS, found["kind"]
    else:
        sure, unsure, key = _CHANGES, _UNSURE_CHANGES, found["change"]
    words = _(sure[key] if found["is_sure"] else unsure.get(key, sure[key]))
    if found["corrected_on"]:
        return _("{change} (taken back on {day})").format(
            change=words, day=day(found["corrected_on"])
        )
    return words


def party(row: Record) -> str:
    return _joined(row["name"], tax_number(row["tax_number"])) or row["given"]


def source_name(source: str) -> str:
    return _(_SOURCES[source]) if source in _SOURCES else land_words.layer_name(source)


def source(found: Record) -> str:
    dated = found["release_date"] and day(found["release_date"])
    return _joined(source_name(found["source"]), dated)


def evidence(found: Record) -> str:
    words = {
        "listing": _listing,
        "partner": _partner,
        "supplier": _supplier,
        "supplier_land": _supplier,
    }.get(found["kind"], _land)
    reason = _(_REASONS.get(found["reason"], ""))
    return "; ".join(filter(None, (*words(found), reason)))


def line(found: Record) -> str:
    """Word a whole change, for a message."""
    return f"{party(found)}: {change(found)}: {evidence(found)} [{source(found)}]"


def _listing(found: Record) -> Iterator[str]:
    yield _entry(found)
    if found["removed_on"]:
        yield _("not in the release of {day}").format(day=day(found["removed_on"]))
    elif found["change"] != "no_longer_found":
        yield screening_words.standing(found["standing"])
    if found["relation"] != "self":
        who = (screening_words.relations(found["relation"]), found["related_name"], found["role"])
        yield _("through {who}").format(who=_joined(*who, found["route"]))
    if found["basis"] == "link":
        yield link_evidence(found["link_evidence"])
    else:
        yield screening_words.method(found["basis"])


def _entry(found: Record) -> str:
    entry = found["entry_id"] and _("entry {entry_id}").format(entry_id=found["entry_id"])
    return _joined(entry, found["listed_name"], found["category"], _period(found))


def _period(found: Record) -> str:
    starts_on, ends_on = (found[name] and day(found[name]) for name in ("starts_on", "ends_on"))
    if starts_on and starts_on == ends_on:
        return _("on {starts_on}").format(starts_on=starts_on)
    if starts_on and ends_on:
        return _("from {starts_on} to {ends_on}").format(starts_on=starts_on, ends_on=ends_on)
    if starts_on:
        return _("from {starts_on}").format(starts_on=starts_on)
    return _("until {ends_on}").format(ends_on=ends_on) if ends_on else ""


def _partner(found: Record) -> Iterator[str]:
    digits = tax_number(found["related_tax_number"])
    yield _joined(found["related_name"], digits, fixed(found["role"]), _period(found))
    if found["route"]:
        yield _("through {who}").format(who=found["route"])
    if found["removed_on"]:
        yield _("not in the release of {day}").format(day=day(found["removed_on"]))


def _supplier(found: Record) -> Iterator[str]:
    who = _joined(
        found["related_name"], tax_number(found["related_tax_number"]), found["farm_name"]
    )
    if found["tier"]:
        yield _("tier {tier}: {who}").format(tier=found["tier"], who=who)
    else:
        yield _("its own sales, of animals from {who}").format(who=who)
    if found["kind"] == "supplier":
        yield (exposure_kind if found["is_sure"] else lead_kind)(found["basis"])
        yield _entry(found)
    else:
        yield from _land(found)
    permits = ngettext(
        "{count} permit, {permit_id}", "{count} permits, the latest {permit_id}", found["permits"]
    ).format(count=number(found["permits"]), permit_id=found["permit_id"])
    days = {"starts_on": found["first_permit_on"], "ends_on": found["last_permit_on"]}
    yield _joined(head_count(found["head"]), permits, _period(days))


def _land(found: Record) -> Iterator[str]:
    fact = _(_LAND_FACTS.get(found["category"], N_("{hectares} ha of {property} lie in it")))
    yield _joined(
        found["listed_name"],
        fact.format(
            hectares=number(found["hectares"] or 0, 2),
            property=found["car_code"],
            status=fixed(found["entry_id"]),
        ),
        found["year"] and str(found["year"]),
        _period(found),
    )
    if found["category"] in ("embargo", "embargo_list"):
        yield _("entry {entry_id}").format(entry_id=found["entry_id"])
    if found["basis"]:
        yield land_words.reason(found["basis"])


def _joined(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))
