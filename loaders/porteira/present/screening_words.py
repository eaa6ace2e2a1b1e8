"""The words for what screening finds: hits, notes and the state of the lists."""

import re
from collections.abc import Iterable, Iterator, Sequence

from porteira.answers.records import Record
from porteira.core.language import N_, _, number, pgettext
from porteira.present.findings import exposure_kind, lead_kind
from porteira.present.values import fixed, link_evidence
from porteira.present.wording import counted, dated, head_count, tax_number

_RELATIONS = {
    "self": N_("the party itself"),
    "owner": N_("an owner"),
    "officer": N_("an officer"),
    "representative": N_("a representative"),
    "fund_manager": N_("a fund's manager"),
    "former_owner": N_("a former owner"),
    "mentioned": N_("someone in another column"),
}
_NOTES = {
    "destroyed_id": N_("a spreadsheet has destroyed the last digits of this id"),
    "invalid_id": N_("this is no valid CPF or CNPJ, and no known root"),
    "mistyped_cpf": N_("this is more likely a mistyped CPF than a CNPJ without its zeros"),
    "garbled_name": N_("a name is garbled: save the file again as CSV UTF-8 or XLSX"),
    "cell_too_long": N_("a cell is too long to be read whole"),
    "nothing_given": N_("no id and no name"),
    "land_only": N_("only a CAR code is given, so no list of people or companies was checked"),
    "too_short": N_("no id, and too short a name"),
    "ambiguous_id": N_("this id can be read in several ways; all were checked"),
    "foreign_id": N_("the id is no valid CPF or CNPJ, so the row was checked by name only"),
    "name_only": N_("checked by name only"),
    "no_name": N_("no name is known, so lists of names were not checked"),
    "name_differs": N_("the name differs from the one known for this number"),
    "company_absent": N_("the company is not in the registry that is loaded"),
    "company_closed": N_("the company is dissolved (closed, baixada) in the registry"),
    "company_suspended": N_("the company's registration is suspended"),
    "company_unfit": N_("the company's registration is unfit (inapta)"),
    "company_void": N_("the company's registration is void (nula)"),
    "registry_not_loaded": N_("the company registry is not loaded, so owners were not checked"),
    "registry_too_old": N_("the company registry is too old to give that day's owners"),
    "registry_starts_later": N_(
        "owners who left before the registry's loaded releases are unknown"
    ),
}
_GAPS = {
    "not_loaded": N_("not loaded"),
    "incomplete": N_("some of its files are not loaded"),
    "undated": N_("its date is unknown"),
    "too_old": N_("too old for the day"),
    "starts_later": N_("no loaded release speaks for the day"),
}
_METHODS = {
    "passport": N_("same passport number"),
    "mask": N_("same six digits of the CPF; no name to compare"),
    "mask_and_name": N_("same six digits of the CPF and same name"),
    "mask_and_similar_name": N_("same six digits of the CPF and a similar name"),
    "mask_and_first_name": N_("same six digits of the CPF and same first name"),
}
_STANDINGS = {
    "in_force": N_("in force"),
    "possibly_in_force": N_("possibly in force"),
    "past_event": N_("a past event"),
    "not_in_force": N_("not in force"),
    "not_adverse": N_("not adverse"),
}
_FITS = {
    "same": N_("{value} (as in your file)"),
    "near": N_("{value} (near yours)"),
    "differs": N_("{value} (differs from yours)"),
}


def relations(values: str | None) -> str:
    """Word a space-separated set of relations, nearest first."""
    return ", ".join(
        _(words) for each, words in _RELATIONS.items() if each in (values or "").split()
    )


def note(result: Record) -> str:
    registered = f", {result['registered_name']}" if result["registered_name"] else ""
    return "; ".join(
        _(_NOTES[each]) + (registered if each == "name_differs" else "")
        for each in (result["notes"] or "").split()
    )


def registration(status: str) -> str:
    return _(_NOTES[f"company_{status}"])


def standing(value: str) -> str:
    return _(_STANDINGS[value])


def method(value: str) -> str:
    """Say how a party fits an entry that no link ties it to."""
    return _("by the name alone") if value == "name" else _(_METHODS[value])


def list_date(listed: Record) -> str:
    if listed["gap"] == "not_loaded":
        return _(_GAPS["not_loaded"])
    return dated(listed["release_date"]) or pgettext("date", "unknown")


def list_gap(listed: Record) -> str:
    missing = f": {listed['missing_tables']}" if listed["gap"] == "incomplete" else ""
    return _(_GAPS[listed["gap"]]) + missing if listed["gap"] else ""


def evidence(hits: Sequence[Record]) -> str:
    """Word the hits of one row in one list."""
    return _with_rest(map(hit, hits), hits[0]["hits_in_list"] - len(hits))


def hit(found: Record) -> str:
    text = f"{entry(found)} ({reason(found)})"
    if found["status"] == "dismissed":
        return f"{_verdict(_('dismissed by {reviewer} on {day}'), found)}: {text}"
    if found["status"] == "set_aside":
        return _("set aside, as the birth date differs: {hit}").format(hit=text)
    return text


def entry(found: Record) -> str:
    is_event = found["standing"] == "past_event"
    start = _("on {starts_on}") if is_event else _("from {starts_on}")
    days = {name: dated(found[name]) for name in ("starts_on", "ends_on")}
    return _joined(
        ", ",
        _("entry {id}").format(id=found["entry_id"] or ""),
        found["entry_name"] or _("no name"),
        found["party_kind"] in ("vessel", "aircraft") and fixed(found["party_kind"]),
        found["category"],
        standing(found["standing"]),
        found["starts_on"] and start.format_map(days),
        found["ends_on"] and not is_event and _("until {ends_on}").format_map(days),
    )


def reason(found: Record) -> str:
    return _joined("; ", *_route(found), *_fit(found))


def _route(found: Record) -> Iterator[str]:
    if found["named_as"] != "self":
        yield _("through {relation} in your file, {name}").format(
            relation=relations(found["named_as"]), name=found["screened_name"] or _("a tax number")
        )
    if found["namesake_root"]:
        yield _("a company of this name, {root}").format(root=found["namesake_root"])
    if found["route"]:
        who = _joined(", ", found["owner_name"] or _("a partner"), fixed(found["owner_role"]))
        words, until = _("through {who} of {company}, as {relation}"), None
        if found["relation"] == "former_owner":
            words = _("through {who} of {company}, as {relation} until {day}")
            until = dated(found["owned_until"])
        relation = relations(found["relation"])
        yield words.format(who=who, company=found["route"], relation=relation, day=until)


def _fit(found: Record) -> Iterator[str]:
    if found["method"] == "link":
        yield f"{fixed(found['link_tier'])}: {link_evidence(found['link_evidence'])}"
    elif found["method"] != "name":
        yield _(_METHODS[found["method"]])
    if found["score"] is not None and found["link_tier"] != "exact":
        alike = _("same name, {name}") if found["is_equal"] else _("similar name, {name}")
        # The other methods have said how the names compare.
        alike = alike if found["method"] in ("name", "passport") else _("listed as {name}")
        yield _joined(
            ", ",
            alike.format(name=found["listed_name"]),
            found["is_weak"] and _("a weak alias"),
            _("score {score}").format(score=number(found["score"], 2)),
        )
    if found["birth_dates"]:
        # Some lists give only a year, or a range of years.
        born = re.sub(r"\d{4}-\d\d-\d\d", _birth_date, found["birth_dates"])
        yield _compared(_("born {birth_dates}").format(birth_dates=born), found["birth_date_fit"])
    if found["countries"]:
        yield _compared(_("country {countries}").format_map(found), found["country_fit"])
    if found["verdict"] == "accepted":
        yield _verdict(_("accepted by {reviewer} on {day}"), found)


def _birth_date(written: re.Match[str]) -> str:
    try:
        return dated(written[0])
    except ValueError:
        return written[0]


def _compared(value: str, fit: str | None) -> str:
    return _(_FITS[fit]).format(value=value) if fit in _FITS else value


def _verdict(words: str, found: Record) -> str:
    said = f' ("{found["verdict_note"]}")' if found["verdict_note"] else ""
    reviewer = found["reviewer"] or _("a reviewer")
    return words.format(reviewer=reviewer, day=dated(found["judged_on"])) + said


def chain_evidence(findings: Sequence[Record]) -> str:
    if not findings:
        return ""
    return _with_rest(map(_chain_finding, findings), findings[0]["findings_in_row"] - len(findings))


def _chain_finding(found: Record) -> str:
    kind = (exposure_kind if found["finding"] == "exposure" else lead_kind)(found["kind"])
    seller = _joined(", ", found["farmer"], found["name"], tax_number(found["tax_number"]))
    sale = _("on its own sales, of animals from {seller}")
    if found["tier"]:
        sale = _("bought from {seller}")
    days = list(dict.fromkeys(dated(day) for day in (found["first_on"], found["last_on"]) if day))
    return f"{fixed(found['finding'])}: " + _joined(
        "; ",
        sale.format(seller=seller),
        kind,
        found["list"] and _("{list} entry {entry_id}").format_map(found),
        _joined(
            ", ",
            found["head"] and head_count(found["head"]),
            _("{permits} such as {id}").format(
                permits=counted(found["permits"], "permit"), id=found["permit_id"]
            ),
            _("{first} to {last}").format(first=days[0], last=days[1])
            if days[1:]
            else "".join(days),
        ),
    )


def _with_rest(lines: Iterable[str], rest: int) -> str:
    return _joined(" | ", *lines, rest and _("and {count} more").format(count=rest))


def _joined(separator: str, *parts: object) -> str:
    return separator.join(str(part) for part in parts if part)
