"""Fixed values and sentences of the tables, in the reader's language. English shows them as is."""

import re
from functools import cache, lru_cache

from porteira.core.language import N_, Language, _, current_language, number, pgettext

CONTEXT = "value"
# checks/translations.py demands a translation of these. It reads the sources' titles and
# leaves_out, and a chain's reasons and gaps, from the dbt project.
KNOWN = (
    # What a check found.
    *("checked", "partly checked", "not checked", "none found", "exposed", "leads open"),
    *("match", "possible", "clear", "clear where checked", "flagged", "uncertain", "noted"),
    *("exposure", "lead", "not in the permits", "permits not consulted", "yes", "possibly", "no"),
    *("placed", "not mapped", "invalid code", "exact", "probable", "reviewed", "candidate"),
    # Parties, their roles and their standing in a registry.
    *("person", "company", "vessel", "aircraft", "Sole trader"),
    *("active", "closed", "suspended", "unfit", "void", "cancelled", "pending"),
    # The publisher of a user's own table.
    "You",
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
    return _worded_evidence(text or "", current_language())


@lru_cache(10_000)
def _worded_evidence(text: str, language: Language) -> str:
    """`language` keeps the languages apart in the cache."""
    for clause in _LINK_EVIDENCE:
        for found in _pattern(clause).finditer(text):
            parts = found.groupdict()
            if "score" in parts:
                parts["score"] = number(float(parts["score"]), 2)
            if "source" in parts:
                parts["source"] = ", ".join(map(fixed, parts["source"].split(", ")))
            text = text.replace(found[0], _(clause).format_map(parts), 1)
    return text


@cache
def _pattern(clause: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^;)]+)", re.escape(clause)))
