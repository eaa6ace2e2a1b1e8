"""How numbers and listings are put into words, on the terminal and in the reports alike."""

import re

from porteira.answers.records import Record

_CNPJ = re.compile(r"(\w{2})(\w{3})(\w{3})(\w{4})(\w{2})")
_CPF = re.compile(r"(\d{3})(\d{3})(\d{3})(\d{2})")
_PERIODS = {
    (True, True): "from {starts_on} to {ends_on}",
    (True, False): "from {starts_on}",
    (False, True): "until {ends_on}, start not published",
    (False, False): "start not published",
}


def head(amount: float | None, is_estimate: bool = False) -> str:
    """Write a number of head. Estimates are fractions, and a small one must not read as none."""
    if amount is None:
        return "unknown"
    if 0 < amount < 0.05:
        return "<0.1"
    number = f"{amount:,.0f}" if amount >= 10 else f"{amount:,.1f}".removesuffix(".0")
    return f"about {number}" if is_estimate else number


def head_count(amount: float | None, is_estimate: bool = False) -> str:
    return "head unknown" if amount is None else f"{head(amount, is_estimate)} head"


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


def tier_name(tier: int) -> str:
    return {1: "Direct suppliers", 2: "Indirect suppliers"}.get(tier, f"Suppliers in tier {tier}")


def tier_heading(tier: int) -> str:
    named = {1: "Direct suppliers (tier 1)", 2: "Indirect suppliers (tier 2)"}
    return named.get(tier, tier_name(tier))


def period(listing: Record) -> str:
    text = _PERIODS[bool(listing["starts_on"]), bool(listing["ends_on"])].format_map(listing)
    return f"{text} (dates uncertain)" if listing["has_unknown_dates"] else text
