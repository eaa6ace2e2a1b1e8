"""Exposures and leads in words. Each text is whole, so that it can be translated."""

from porteira.answers.records import Record
from porteira.core.language import N_, _, ngettext, number
from porteira.present.values import fixed

_EXPOSURE_KINDS = {
    "on_farm": N_("The supplier, on that farm"),
    "in_municipality": N_("The supplier, in the farm's municipality"),
    "place_unknown": N_("The supplier, at a place that is not known"),
    "elsewhere": N_("The supplier, in another municipality"),
    "own_sanction": N_("The supplier"),
    "owner_listed": N_("An owner of the supplier"),
    "officer_listed": N_("An officer of the supplier"),
    "representative_listed": N_("A representative of one of its owners"),
    "fund_manager_listed": N_("The manager of a fund that owns it"),
}
_LEAD_KINDS = {
    "pass_through": N_("A quick pass through other farms"),
    "name_and_digits": N_("An entry fits the name and the visible digits of the CPF"),
    "name_and_place": N_("An entry with no tax number fits the name and place"),
    "listed_farm": N_("A listed farm may be selling under another owner"),
    "uncertain_dates": N_("A listing may have held on the day of the sale"),
    "listed_later": N_("Listed soon after the sale"),
    "unreviewed_link": N_("A link by name that no one has reviewed"),
    "listed_gathering": N_("A listed auction, fair or plant on the way"),
    "incomplete_permit": N_("A seller that a permit with no date or species may hide"),
    "renamed_farm": N_("A sale to what may be the same farm under another name"),
}
_WHAT_TO_CHECK = {
    "pass_through": N_(
        "Check whether these were the same animals, and whether the farms between could hold them."
    ),
    "name_and_digits": N_("Check with the supplier's whole CPF whether this is the same person."),
    "name_and_place": N_("Check in the authority's case file whether this is the same person."),
    "listed_farm": N_(
        "Check whether the listed area lies on this farm, and how the seller came to use it."
    ),
    "uncertain_dates": N_("Check the dates of the listing and of the permit with their issuers."),
    "listed_later": N_("Check whether the offence took place before the animals left."),
    "unreviewed_link": N_(
        "Check whether this is the same person or company, and record the verdict with "
        "porteira review."
    ),
    "listed_gathering": N_(
        "Check whether the listing concerns this yard, and whether its owner also sold animals "
        "there."
    ),
    "incomplete_permit": N_(
        "Check the date and species with the issuer of the permit, and whether these were the "
        "same animals."
    ),
    "renamed_farm": N_(
        "Check whether the farm that received the animals is the one that sent them on."
    ),
}
_SUBJECTS = {
    "environment": N_("Environment"),
    "labour": N_("Forced labour"),
    "corruption": N_("Corruption"),
    "finance": N_("Finance"),
    "international": N_("International"),
    "public_contracts": N_("Public contracts"),
    "public_office": N_("Public office"),
}
_WHO = {
    "self": N_("It names the supplier."),
    "owner": N_("It names an owner, {owner_name} ({owner_role})."),
    "officer": N_("It names an officer, {owner_name} ({owner_role})."),
    "representative": N_("It names a representative, {owner_name} ({owner_role})."),
    "fund_manager": N_("It names a fund's manager, {owner_name} ({owner_role})."),
}
_WHO_PERHAPS = {
    "self": N_("It may name the supplier."),
    "owner": N_("It may name an owner, {owner_name} ({owner_role})."),
    "officer": N_("It may name an officer, {owner_name} ({owner_role})."),
    "representative": N_("It may name a representative, {owner_name} ({owner_role})."),
    "fund_manager": N_("It may name a fund's manager, {owner_name} ({owner_role})."),
}
_HOW_SURE = {
    "exact": N_("The tax numbers are the same."),
    "probable": N_("The match is probable: the name and six digits of the CPF agree."),
    "reviewed": N_("A person reviewed and accepted the match."),
    "candidate": N_("No tax number confirms it."),
}
_FITS = {
    "owner_name": N_("Its name, {listed_name}, is like the supplier's."),
    "establishment_code": N_(
        "It names {listed_name}, who also uses this farm's establishment code."
    ),
    "farm_name": N_("It names {listed_name}, and a farm of this name."),
}
_WHERE = {
    "on_farm": N_("It gives this farm's name and municipality."),
    "in_municipality": N_("It lies in the farm's municipality."),
    "elsewhere": N_("It lies in another municipality."),
    "place_unknown": N_("Whether it lies in the farm's municipality is not known."),
}
# A gathering is no supplier, and no farm. These stand for the sentences above that say so.
_OF_A_GATHERING = {
    _WHO["self"]: N_("It names whoever runs this auction, fair or plant."),
    _WHO_PERHAPS["self"]: N_("It may name whoever runs this auction, fair or plant."),
    _FITS["owner_name"]: N_("Its name, {listed_name}, is like that of whoever runs this place."),
    _FITS["establishment_code"]: N_(
        "It names {listed_name}, who also uses this place's establishment code."
    ),
    _WHERE["on_farm"]: N_("It gives this place's name and municipality."),
    _WHERE["in_municipality"]: N_("It lies in this place's municipality."),
    _WHERE["place_unknown"]: N_("Whether it lies in this place's municipality is not known."),
}
_RESULTS = {
    "exposed": N_("other listings"),
    "leads open": N_("leads open"),
    "none found": N_("none found"),
    "partly checked": N_("not checked for all permits"),
    "not checked": N_("not checked"),
}


def exposure_kind(kind: str) -> str:
    """Say who was listed, and where."""
    return _(_EXPOSURE_KINDS[kind])


def lead_kind(kind: str) -> str:
    return _(_LEAD_KINDS[kind])


def what_to_check(kind: str) -> str:
    return _(_WHAT_TO_CHECK[kind])


def subject(name: str) -> str:
    return _(_SUBJECTS[name]) if name in _SUBJECTS else name.replace("_", " ").capitalize()


def result(name: str) -> str:
    """Say why a figure for exposures is missing."""
    return _(_RESULTS[name])


def tie(entry: Record) -> str:
    """Say whom an entry names, how surely, and where it lies."""
    names = {
        "listed_name": entry["listed_name"] or _("an unnamed party"),
        "owner_name": entry["owner_name"],
        "owner_role": fixed(entry["owner_role"]) or _("role unknown"),
    }
    if entry["basis"] == "link":
        who = _WHO_PERHAPS if entry["link_tier"] == "candidate" else _WHO
        sentences = [who[entry["relation"]], _HOW_SURE[entry["link_tier"]]]
    else:
        sentences = [_FITS[entry["basis"]]]
    if entry["place"] and entry["basis"] != "farm_name":
        sentences.append(_WHERE[entry["place"]])
    if entry["is_gathering"]:
        sentences = [_OF_A_GATHERING.get(sentence, sentence) for sentence in sentences]
    return " ".join(_(sentence).format_map(names) for sentence in sentences)


def open_leads(count: int) -> str:
    return ngettext("{count} lead is open.", "{count} leads are open.", count).format(
        count=number(count)
    )
