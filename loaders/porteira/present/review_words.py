"""The words for a link under review, and for the records at its ends."""

from collections.abc import Mapping

from porteira.answers.records import Record
from porteira.answers.review_queue import Queue
from porteira.core.language import N_, _
from porteira.present.document import plain_words
from porteira.present.values import fixed, link_evidence
from porteira.present.wording import tax_number

QUEUES = {
    Queue.WAITING: N_("Awaiting a verdict"),
    Queue.PROBABLE: N_("Probable links"),
    Queue.JUDGED: N_("Already judged"),
}
_KINDS = {
    "listing": N_("List entry"),
    "defendant": N_("Defendant at CVM"),
    "partner": N_("Partner in the company registry"),
    "person": N_("Person with a known CPF"),
    "company": N_("Company"),
}
_FACTS = {
    "list": N_("List"),
    "entry_id": N_("Entry"),
    "listed_name": N_("Listed as"),
    "party_kind": N_("Kind"),
    "category": N_("Category"),
    "starts_on": N_("Starts"),
    "ends_on": N_("Ends"),
    "is_current": N_("Still published"),
    "birth_dates": N_("Born"),
    "countries": N_("Country"),
    "status": N_("Registration"),
    "legal_nature": N_("Legal nature"),
    "main_activity": N_("Activity"),
    "opened_on": N_("Opened"),
    "city": N_("Municipality"),
    "state": N_("State"),
    "authority": N_("Authority"),
    "description": N_("Description"),
    "seen_in": N_("Known from"),
}


def kind(end: Record) -> str:
    return _(_KINDS.get(end["kind"]) or end["kind"])


def evidence(link: Record) -> str:
    words = link_evidence(link["evidence"])
    return words[:1].upper() + words[1:]


def facts(end: Record, titles: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return the headings and values of an end. That it has no tax number is a fact too."""
    known = {name: fixed(plain_words(end.get(name))) for name in _FACTS}
    for name in ("list", "seen_in"):
        known[name] = "; ".join(titles.get(each, fixed(each)) for each in known[name].split(", "))
    if known["listed_name"] == end["name"]:
        known["listed_name"] = ""
    return [
        (_("CPF or CNPJ"), tax_number(end.get("tax_number")) or _("not given")),
        *((_(_FACTS[name]), words) for name, words in known.items() if words),
    ]
