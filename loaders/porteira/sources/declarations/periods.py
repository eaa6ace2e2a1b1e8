"""Years and months, written `2024` and `2024-03`, by which publishers split their files."""

import re
from dataclasses import dataclass
from typing import Literal

from pydantic import PositiveInt

from porteira.core.declared import Declared
from porteira.sources.declarations.dates import today

Unit = Literal["year", "month"]

_YEAR, _MONTH = r"((?:19|20)\d\d)", r"(0[1-9]|1[0-2])"
_IN_NAME = {"year": rf"(?<!\d){_YEAR}(?!\d)", "month": rf"(?<!\d){_YEAR}[-_]?{_MONTH}(?!\d)"}
_PERIOD = rf"{_YEAR}(?:-?{_MONTH})?"


class PeriodRange(Declared):
    """The periods for which a download is repeated. Each fills `{year}` and `{month}`."""

    every: Unit
    first_year: int
    # By default, the current one.
    last_year: int | None = None
    years_apart: PositiveInt = 1

    def periods(self) -> list[str]:
        years = range(self.first_year, (self.last_year or today().year) + 1, self.years_apart)
        if self.every == "year":
            return list(map(str, years))
        months = (f"{year}-{month:02}" for year in years for month in range(1, 13))
        return [month for month in months if month <= f"{today():%Y-%m}"]


@dataclass(frozen=True)
class ChosenPeriods:
    """The user's choice, as the first and last month of each range."""

    ranges: tuple[tuple[str, str], ...]

    def __contains__(self, period: str) -> bool:
        return any(low[: len(period)] <= period <= high[: len(period)] for low, high in self.ranges)

    def only(self, unit: Unit) -> str | None:
        """Return the one year or month that was chosen, if it is only one."""
        ends = {end[:4] if unit == "year" else end for each in self.ranges for end in each}
        return ends.pop() if len(ends) == 1 else None


def parse_periods(text: str) -> ChosenPeriods:
    """Read `2024`, `2018,2022`, `2020..2024` or `2024-01..2024-06`."""
    ranges = []
    for each in text.replace(" ", "").split(","):
        if not (match := re.fullmatch(rf"{_PERIOD}(?:(?:\.\.|-){_PERIOD})?", each)):
            raise ValueError(each)
        year, month = match.group(3, 4) if match[3] else match.group(1, 2)
        low, high = f"{match[1]}-{match[2] or '01'}", f"{year}-{month or '12'}"
        if low > high:
            raise ValueError(each)
        ranges.append((low, high))
    return ChosenPeriods(tuple(ranges))


def period_in(name: str, unit: Unit) -> str | None:
    match = re.search(_IN_NAME[unit], name)
    return "-".join(match.groups()) if match else None
