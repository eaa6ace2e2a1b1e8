"""What every part of a declaration shares."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StringConstraints

T = TypeVar("T")


class Declared(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _ignoring_case(pattern: Any) -> Any:
    try:
        return re.compile(pattern, re.IGNORECASE) if isinstance(pattern, str) else pattern
    except re.error as error:
        raise ValueError(f"is not a regular expression: {error}") from None


def _naming_a_date(pattern: re.Pattern[str]) -> re.Pattern[str]:
    if "year" not in pattern.groupindex or not {"month", "quarter"} & set(pattern.groupindex):
        raise ValueError("needs the groups (?P<year>...) and (?P<month>...) or (?P<quarter>...)")
    return pattern


OneOrMore = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
Pattern = Annotated[re.Pattern[str], BeforeValidator(_ignoring_case)]
DatePattern = Annotated[Pattern, AfterValidator(_naming_a_date)]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
