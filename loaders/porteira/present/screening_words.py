"""The words for what screening finds: hits, notes and the state of the lists."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from porteira.answers.records import Record
from porteira.present.findings import exposure_kind, lead_kind
from porteira.present.wording import counted, tax_number

_RELATIONS = {
    "self": "the party itself",
    "owner": "an owner",
    "officer": "an officer",
    "representative": "a representative",
    "fund_manager": "a fund's manager",
    "former_owner": "a former owner",
    "mentioned": "someone in another column",
}
_NOTES = {
    "destroyed_id": "a spreadsheet has destroyed the last digits of this id",
    "invalid_id": "this is no valid CPF or CNPJ, and no known root",
    "mistyped_cpf": "this is more likely a mistyped CPF than a CNPJ without its zeros",
    "garbled_name": "a name is garbled: save the file again as CSV UTF-8 or XLSX",
    "cell_too_long": "a cell is too long to be read whole",
    "nothing_given": "no id and no name",
    "land_only": "only a CAR code is given, so no list of people or companies was checked",
    "too_short": "no id, and too short a name",
    "ambiguous_id": "this id can be read in several ways; all were checked",
    "foreign_id": "the id is no valid CPF or CNPJ, so the row was checked by name only",
    "name_only": "checked by name only",
    "no_name": "no name is known, so lists of names were not checked",
    "name_differs": "the name differs from the one known for this number",
    "company_absent": "the company is not in the registry that is loaded",
    "company_closed": "the company is dissolved (closed, baixada) in the registry",
    "company_suspended": "the company's registration is suspended",
    "company_unfit": "the company's registration is unfit (inapta)",
    "company_void": "the company's registration is void (nula)",
    "registry_not_loaded": "the company registry is not loaded, so owners were not checked",
    "registry_too_old": "the company registry is too old to give that day's owners",
    "registry_starts_later": "owners who left before the registry's loaded releases are unknown",
}
_GAPS = {
    "not_loaded": "not loaded",
    "incomplete": "some of its files are not loaded",
    "undated": "its date is unknown",
    "too_old": "too old for the day",
    "starts_later": "no loaded release speaks for the day",
}
_METHODS = {
    "passport": "same passport number",
    "mask": "same six digits of the CPF; no name to compare",
    "mask_and_name": "same six digits of the CPF and same name",
    "mask_and_similar_name": "same six digits of the CPF and a similar name",
    "mask_and_first_name": "same six digits of the CPF and same first name",
}
_STANDINGS = {
    "in_force": "in force",
    "possibly_in_force": "possibly in force",
    "past_event": "a past event",
    "not_in_force": "not in force",
    "not_adverse": "not adverse",
}
_FITS = {"same": " (as in your file)", "near": " (near yours)", "differs": " (differs from yours)"}


@cache
def relations(values: str | None) -> str:
    """Word a space-separated set of relations, nearest first."""
    return ", ".join(words for each, words in _RELATIONS.items() if each in (values or "").split())


def note(result: Record) -> str:
    registered = f", {result['registered_name']}" if result["registered_name"] else ""
    return "; ".join(
        _NOTES[each] + (registered if each == "name_differs" else "")
        for each in (result["notes"] or "").split()
    )


def registration(status: str) -> str:
    return _NOTES[f"company_{status}"]


def standing(value: str) -> str:
    return _STANDINGS[value]


def list_date(listed: Record) -> str:
    if listed["gap"] == "not_loaded":
        return "not loaded"
    return str(listed["release_date"] or "unknown")


def list_gap(listed: Record) -> str:
    missing = f": {listed['missing_tables']}" if listed["gap"] == "incomplete" else ""
    return _GAPS[listed["gap"]] + missing if listed["gap"] else ""


def evidence(hits: Sequence[Record]) -> str:
    """Word the hits of one row in one list."""
    return _with_rest(map(hit, hits), hits[0]["hits_in_list"] - len(hits))


def hit(found: Record) -> str:
    return f"{_dismissal(found)}{entry(found)} ({reason(found)})"


def entry(found: Record) -> str:
    is_event = found["standing"] == "past_event"
    return _joined(
        ", ",
        f"entry {found['entry_id'] or ''}",
        found["entry_name"] or "no name",
        found["party_kind"] in ("vessel", "aircraft") and found["party_kind"],
        found["category"],
        _STANDINGS[found["standing"]],
        found["starts_on"] and f"{'on' if is_event else 'from'} {found['starts_on']}",
        found["ends_on"] and not is_event and f"until {found['ends_on']}",
    )


def reason(found: Record) -> str:
    return _joined("; ", *_route(found), *_fit(found))


def _route(found: Record) -> Iterator[str]:
    if found["named_as"] != "self":
        named = found["screened_name"] or "a tax number"
        yield f"through {_RELATIONS[found['named_as']]} in your file, {named}"
    if found["namesake_root"]:
        yield f"a company of this name, {found['namesake_root']}"
    if found["route"]:
        who = _joined(", ", found["owner_name"] or "a partner", found["owner_role"])
        until = f" until {found['owned_until']}" if found["relation"] == "former_owner" else ""
        yield f"through {who} of {found['route']}, as {_RELATIONS[found['relation']]}{until}"


def _fit(found: Record) -> Iterator[str]:
    if found["method"] == "link":
        yield f"{found['link_tier']}: {found['link_evidence']}"
    elif found["method"] != "name":
        yield _METHODS[found["method"]]
    if found["score"] is not None and found["link_tier"] != "exact":
        alike = "same name," if found["is_equal"] else "similar name,"
        # The other methods have said how the names compare.
        alike = alike if found["method"] in ("name", "passport") else "listed as"
        weak = ", a weak alias" if found["is_weak"] else ""
        yield f"{alike} {found['listed_name']}{weak}, score {found['score']:.2f}"
    if found["birth_dates"]:
        yield f"born {found['birth_dates']}{_FITS.get(found['birth_date_fit'], '')}"
    if found["countries"]:
        yield f"country {found['countries']}{_FITS.get(found['country_fit'], '')}"
    if found["verdict"] == "accepted":
        yield f"accepted {_verdict(found)}"


def _dismissal(found: Record) -> str:
    if found["status"] == "dismissed":
        return f"dismissed {_verdict(found)}: "
    return "set aside, as the birth date differs: " if found["status"] == "set_aside" else ""


def _verdict(found: Record) -> str:
    said = f' ("{found["verdict_note"]}")' if found["verdict_note"] else ""
    return f"by {found['reviewer'] or 'a reviewer'} on {found['judged_on']}{said}"


def chain_evidence(findings: Sequence[Record]) -> str:
    if not findings:
        return ""
    return _with_rest(map(_chain_finding, findings), findings[0]["findings_in_row"] - len(findings))


def _chain_finding(found: Record) -> str:
    kind = (exposure_kind if found["finding"] == "exposure" else lead_kind)(found["kind"])
    seller = _joined(", ", found["farmer"], found["name"], tax_number(found["tax_number"]))
    days = dict.fromkeys(str(day) for day in (found["first_on"], found["last_on"]) if day)
    return f"{found['finding']}: " + _joined(
        "; ",
        f"{'bought from' if found['tier'] else 'on its own sales, of animals from'} {seller}",
        kind,
        found["list"] and f"{found['list']} entry {found['entry_id']}",
        _joined(
            ", ",
            found["head"] and f"{found['head']:,} head",
            f"{counted(found['permits'], 'permit')} such as {found['permit_id']}",
            " to ".join(days),
        ),
    )


def _with_rest(lines: Iterable[str], rest: int) -> str:
    return _joined(" | ", *lines, rest and f"and {rest} more")


def _joined(separator: str, *parts: object) -> str:
    return separator.join(str(part) for part in parts if part)
