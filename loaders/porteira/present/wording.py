"""How numbers and listings are put into words, on the terminal and in the reports alike."""

import re
from datetime import date

from porteira.answers.records import Record
from porteira.core.language import N_, _, day, ngettext, number

_CNPJ = re.compile(r"(\w{2})(\w{3})(\w{3})(\w{4})(\w{2})")
_CPF = re.compile(r"(\d{3})(\d{3})(\d{3})(\d{2})")
_PERIODS = {
    (True, True): N_("from {starts_on} to {ends_on}"),
    (True, False): N_("from {starts_on}"),
    (False, True): N_("until {ends_on}, start not published"),
    (False, False): N_("start not published"),
}
_COUNTED = {
    "company": lambda count: ngettext("{count} company", "{count} companies", count),
    "day": lambda count: ngettext("{count} day", "{count} days", count),
    "farm": lambda count: ngettext("{count} farm", "{count} farms", count),
    "lead": lambda count: ngettext("{count} lead", "{count} leads", count),
    "permit": lambda count: ngettext("{count} permit", "{count} permits", count),
    "plant": lambda count: ngettext("{count} plant", "{count} plants", count),
    "property": lambda count: ngettext("{count} property", "{count} properties", count),
    "row": lambda count: ngettext("{count} row", "{count} rows", count),
    "supplier": lambda count: ngettext("{count} supplier", "{count} suppliers", count),
}


def head(amount: float | None, is_estimate: bool = False) -> str:
    """Write a number of head. Estimates are fractions, and a small one must not read as none."""
    if amount is None:
        return _("unknown")
    if 0 < amount < 0.05:
        return f"<{number(0.1, 1)}"
    text = number(amount, 0 if amount >= 10 or round(amount, 1) % 1 == 0 else 1)
    return _("about {amount}").format(amount=text) if is_estimate else text


def head_count(amount: float | None, is_estimate: bool = False) -> str:
    if amount is None:
        return _("head unknown")
    # Portuguese keeps the singular below two: 1,5 cabeça.
    words = ngettext("{head} head", "{head} head", 1 if 0 < amount < 1.95 else 2)
    return words.format(head=head(amount, is_estimate))


def percent(share: float) -> str:
    if 0 < share < 0.0005:
        return f"<{number(0.1, 1)}%"
    return f">{number(99.9, 1)}%" if 0.9995 <= share < 1 else f"{number(100 * share, 1)}%"


def counted(amount: int, noun: str) -> str:
    """Write "3 farms". A sentence that must agree with the count needs its own `ngettext`."""
    return _COUNTED[noun](amount).format(count=number(amount))


def left_out(count: int) -> str:
    words = _("And {count} more. To see all, add --limit 0 or --format csv.")
    return words.format(count=number(count))


def dated(value: date | str | None) -> str:
    """Write a date, which may have come as ISO text, or nothing for none."""
    if not value:
        return ""
    return day(date.fromisoformat(value[:10]) if isinstance(value, str) else value)


def tax_number(digits: str | None) -> str:
    if parts := _CNPJ.fullmatch(digits or ""):
        return "{}.{}.{}/{}-{}".format(*parts.groups())
    if parts := _CPF.fullmatch(digits or ""):
        return "{}.{}.{}-{}".format(*parts.groups())
    return digits or ""


def place(record: Record) -> str:
    return _("{city}, {state}").format_map(record) if record["city"] else _("municipality unknown")


def plant(record: Record) -> str:
    return record["name"] or record["company_name"] or record["farmer"] or _("Unnamed plant")


def tier_name(tier: int) -> str:
    named = {1: _("Direct suppliers"), 2: _("Indirect suppliers")}
    return named.get(tier) or _("Suppliers in tier {tier}").format(tier=tier)


def tier_heading(tier: int) -> str:
    named = {1: _("Direct suppliers (tier 1)"), 2: _("Indirect suppliers (tier 2)")}
    return named.get(tier) or tier_name(tier)


def period(listing: Record) -> str:
    days = {name: dated(listing[name]) for name in ("starts_on", "ends_on")}
    text = _(_PERIODS[bool(days["starts_on"]), bool(days["ends_on"])]).format_map(days)
    if listing["has_unknown_dates"]:
        return _("{period} (dates uncertain)").format(period=text)
    return text
