"""Fixed values and sentences of the tables, in the reader's language. English shows them as is."""

import re

from porteira.core.language import N_, _, number, pgettext

CONTEXT = "value"
# checks/translations.py demands a translation of these, and of each source's title and leaves_out.
KNOWN = (
    # What a check found.
    *("checked", "partly checked", "not checked", "none found", "exposed", "leads open"),
    *("match", "possible", "clear", "clear where checked", "flagged", "uncertain", "noted"),
    *("exposure", "lead", "not in the permits", "permits not consulted", "yes", "possibly", "no"),
    *("placed", "not mapped", "invalid code", "exact", "probable", "reviewed", "candidate"),
    # Why a list was not checked for a chain.
    "never loaded",
    "it gives names, and a name alone links no one",
    "the permits lack a date or a valid tax number",
    "a supplier has a listing of uncertain dates, which may have held",
    "some of its files were never loaded",
    "the date of its release is not known",
    "permits fall outside the dates that it covers",
    "some permits lack a date or a valid tax number",
    "Owners of companies (CNPJ registry)",
    # supply_chains.gaps
    *("origin not identified", "origin has no valid tax number", "destination not identified"),
    *("no date", "no species", "no head count", "no seller on record", "sent back"),
    *("code shared by many owners", "arrivals under another name", "within one holding"),
    "no arrival fits by sex or age",
    # Parties, their roles and their standing in a registry.
    *("person", "company", "vessel", "aircraft", "Sole trader"),
    *("active", "closed", "suspended", "unfit", "void", "cancelled", "pending"),
    # A vintage's quality.
    *("historical", "records", "duplicates", "rejects", "permits", "permits whose copies disagree"),
    *("no state", "no digits in the number", "not a date", "after the file was made"),
    *("negative", "not a count", "too many"),
    *("slaughter", "gathering", "return", "export", "farm"),
    *("stated", "alias", "fuzzy", "none", "VALID", "CANCELLED", "PENDING", "UNKNOWN"),
)
_LINK_EVIDENCE = (
    N_("same six digits of the CPF and same name"),
    N_("same six digits of the CPF and similar name (score {score})"),
    N_("same CPF, which ends the listed name"),
    N_("same CPF"),
    N_("same CNPJ root"),
    N_("a sole trader of the same name"),
    N_("same name"),
    N_("similar name (score {score})"),
    N_("which fit {count} people"),
    N_("one of {count} that fit"),
    N_("by an alias that the publisher calls weak"),
    N_("as the sole trader {root}"),
    N_("the CPF is known from {source}"),
    N_("both CPFs are masked"),
    N_("no document to compare"),
    N_("the registry shows no CPF to compare"),
    N_("the company is this person as a sole trader"),
)


def fixed(value: str | None) -> str:
    """Word a status, reason, gap, role or source's title. A publisher's own words stay."""
    return pgettext(CONTEXT, value) if value else ""


def link_evidence(text: str | None) -> str:
    """Word the `evidence` of a link, which SQL writes as English clauses."""
    text = text or ""
    for clause in _LINK_EVIDENCE:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^,;)]+)", re.escape(clause))
        for found in re.finditer(pattern, text):
            parts = found.groupdict()
            if "score" in parts:
                parts["score"] = number(float(parts["score"]), 2)
            text = text.replace(found[0], _(clause).format_map(parts), 1)
    return text
