"""Release dates, as publishers write them."""

import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

SAO_PAULO = ZoneInfo("America/Sao_Paulo")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def today() -> date:
    return datetime.now(SAO_PAULO).date()


def date_of(match: re.Match[str] | None) -> date | None:
    """The date in the groups `year`, `month` and perhaps `day`. None when there is no such day.

    A `quarter` stands for its last month.
    """
    if match is None:
        return None
    groups = match.groupdict()
    try:
        month = 3 * int(groups["quarter"]) if "quarter" in groups else _month(groups["month"])
        return date(_whole_year(groups["year"]), month, int(groups.get("day") or 1))
    except (ValueError, TypeError):
        return None


def _month(text: str) -> int:
    """Return the number of a month that is written in digits, or by its English name."""
    return _MONTHS.index(text[:3].lower()) + 1 if (text or "").isalpha() else int(text)


def _whole_year(digits: str) -> int:
    """Receita gives only a year's last digit: it is the latest such year up to the next one."""
    latest = today().year + 1
    span: int = 10 ** len(digits)
    return int(digits) if len(digits) >= 4 else latest - (latest - int(digits)) % span
