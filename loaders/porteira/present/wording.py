"""How numbers and listings are put into words, on the terminal and in the reports alike."""

import re

from porteira.answers.records import Record

_CNPJ = re.compile(r"(\w{2})(\w{3})(\w{3})(\w{4})(\w{2})")
_CPF = re.compile(r"(\d{3})(\d{3})(\d{3})(\d{2})")


def head(amount: float | None) -> str:
    """Estimates are fractions, and a small one must not read as none."""
    if amount is None:
        return "unknown"
    if 0 < amount < 0.05:
        return "<0.1"
    return f"{amount:,.0f}" if amount >= 10 else f"{amount:,.1f}".removesuffix(".0")


def percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def tax_number(number: str | None) -> str:
    if parts := _CNPJ.fullmatch(number or ""):
        return "{}.{}.{}/{}-{}".format(*parts.groups())
    if parts := _CPF.fullmatch(number or ""):
        return "{}.{}.{}-{}".format(*parts.groups())
    return number or ""


def place(record: Record) -> str:
    return f"{record['city']}, {record['state']}" if record["city"] else "municipality unknown"


def plant(record: Record) -> str:
    return record["name"] or record["company_name"] or record["farmer"] or "Unnamed plant"


def period(listing: Record) -> str:
    start = f"from {listing['starts_on']}" if listing["starts_on"] else "start not published"
    end = f" to {listing['ends_on']}" if listing["ends_on"] else ""
    return start + end + (" (dates uncertain)" if listing["has_unknown_dates"] else "")


def match(listing: Record) -> str:
    who = "the supplier"
    if listing["matched_on"] != "self":
        role = listing["owner_role"] or "role unknown"
        who = f"owner or officer {listing['owner_name']}, {role}"
    where = {True: "; in this municipality", False: "; in another municipality", None: ""}
    return f"{who} ({listing['link_tier']} match){where[listing['in_same_municipality']]}"
