"""Exposures and leads in words. Each text is whole, so that it can be translated."""

from gettext import ngettext

from porteira.answers.records import Record

_EXPOSURE_KINDS = {
    "on_farm": "The supplier, on that farm",
    "in_municipality": "The supplier, in the farm's municipality",
    "place_unknown": "The supplier, at a place that is not known",
    "elsewhere": "The supplier, in another municipality",
    "own_sanction": "The supplier",
    "owner_listed": "An owner of the supplier",
    "officer_listed": "An officer of the supplier",
    "representative_listed": "A representative of one of its owners",
    "fund_manager_listed": "The manager of a fund that owns it",
}
_LEAD_KINDS = {
    "pass_through": "A quick pass through other farms",
    "name_and_digits": "An entry fits the name and the visible digits of the CPF",
    "name_and_place": "An entry with no tax number fits the name and place",
    "listed_farm": "A listed farm may be selling under another owner",
    "uncertain_dates": "A listing may have held on the day of the sale",
    "listed_later": "Listed soon after the sale",
    "unreviewed_link": "A link by name that no one has reviewed",
}
_WHAT_TO_CHECK = {
    "pass_through": (
        "Check whether these were the same animals, and whether the farms between could hold them."
    ),
    "name_and_digits": "Check with the supplier's whole CPF whether this is the same person.",
    "name_and_place": "Check in the authority's case file whether this is the same person.",
    "listed_farm": (
        "Check whether the listed area lies on this farm, and how the seller came to use it."
    ),
    "uncertain_dates": "Check the dates of the listing and of the permit with their issuers.",
    "listed_later": "Check whether the offence took place before the animals left.",
    "unreviewed_link": (
        "Check whether this is the same person or company, and record the verdict with "
        "porteira review."
    ),
}
_SUBJECTS = {
    "environment": "Environment",
    "labour": "Forced labour",
}
_WHO = {
    "self": "It names the supplier.",
    "owner": "It names an owner, {owner_name} ({owner_role}).",
    "officer": "It names an officer, {owner_name} ({owner_role}).",
    "representative": "It names a representative, {owner_name} ({owner_role}).",
    "fund_manager": "It names a fund's manager, {owner_name} ({owner_role}).",
}
_WHO_PERHAPS = {
    "self": "It may name the supplier.",
    "owner": "It may name an owner, {owner_name} ({owner_role}).",
    "officer": "It may name an officer, {owner_name} ({owner_role}).",
    "representative": "It may name a representative, {owner_name} ({owner_role}).",
    "fund_manager": "It may name a fund's manager, {owner_name} ({owner_role}).",
}
_HOW_SURE = {
    "exact": "The tax numbers are the same.",
    "probable": "The match is probable: the name and six digits of the CPF agree.",
    "reviewed": "A person reviewed and accepted the match.",
    "candidate": "No tax number confirms it.",
}
_FITS = {
    "owner_name": "Its name, {listed_name}, is like the supplier's.",
    "establishment_code": "It names {listed_name}, who also uses this farm's establishment code.",
    "farm_name": "It names {listed_name}, and a farm of this name.",
}
_WHERE = {
    "on_farm": "It gives this farm's name and municipality.",
    "in_municipality": "It lies in the farm's municipality.",
    "elsewhere": "It lies in another municipality.",
    "place_unknown": "Whether it lies in the farm's municipality is not known.",
}
_RESULTS = {
    "exposed": "other listings",
    "leads open": "leads open",
    "none found": "none found",
    "partly checked": "not checked for all permits",
    "not checked": "not checked",
}


def exposure_kind(kind: str) -> str:
    """Say who was listed, and where."""
    return _EXPOSURE_KINDS[kind]


def lead_kind(kind: str) -> str:
    return _LEAD_KINDS[kind]


def what_to_check(kind: str) -> str:
    return _WHAT_TO_CHECK[kind]


def subject(name: str) -> str:
    return _SUBJECTS.get(name, name.replace("_", " ").capitalize())


def result(name: str) -> str:
    """Say why a figure for exposures is missing."""
    return _RESULTS[name]


def tie(entry: Record) -> str:
    """Say whom an entry names, how surely, and where it lies."""
    names = {
        "listed_name": entry["listed_name"] or "an unnamed party",
        "owner_name": entry["owner_name"],
        "owner_role": entry["owner_role"] or "role unknown",
    }
    if entry["basis"] == "link":
        who = _WHO_PERHAPS if entry["link_tier"] == "candidate" else _WHO
        sentences = [who[entry["relation"]].format_map(names), _HOW_SURE[entry["link_tier"]]]
    else:
        sentences = [_FITS[entry["basis"]].format_map(names)]
    if entry["place"] and entry["basis"] != "farm_name":
        sentences.append(_WHERE[entry["place"]])
    return " ".join(sentences)


def open_leads(count: int) -> str:
    return ngettext("{count:,} lead is open.", "{count:,} leads are open.", count).format(
        count=count
    )
