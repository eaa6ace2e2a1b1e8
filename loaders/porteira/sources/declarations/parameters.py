"""The values of a source's parameters for one run."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date

from porteira.core.errors import PorteiraError
from porteira.sources.declarations.areas import parse_municipality, parse_state
from porteira.sources.declarations.layouts import known_encoding
from porteira.sources.declarations.periods import ChosenPeriods, parse_periods
from porteira.sources.declarations.source import Source

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Parameters:
    """`declared` fills the `{name}`s of a source's downloads; every source has the others."""

    declared: Mapping[str, str] = field(default_factory=dict)
    release: date | None = None
    encoding: str | None = None
    allow_shrink: bool = False
    periods: ChosenPeriods | None = None


def _boolean(text: str) -> bool:
    return _TRUTH[text.lower()]


def _date(text: str) -> date:
    if re.fullmatch(r"\d{4}-?\d{2}", text):
        return date(int(text[:4]), int(text[-2:]), 1)
    return date.fromisoformat(text)


def _url(text: str) -> str:
    if not re.match(r"https?://[^/\s]", text):
        raise ValueError(text)
    return text.rstrip("/")


def _periods(text: str) -> str:
    parse_periods(text)
    return text


_TYPES: dict[str, tuple[Callable[[str], object], str]] = {
    "text": (str, "text"),
    "integer": (int, "a whole number"),
    "boolean": (lambda text: str(_boolean(text)).lower(), "true or false"),
    "date": (_date, "a date such as 2026-07-11, or a month such as 2026-07"),
    "url": (_url, "an http(s) address"),
    "encoding": (known_encoding, "an encoding such as utf-8 or cp1252"),
    "periods": (_periods, "years or months, such as 2024, 2018,2022 or 2024-01..2024-06"),
    "state": (parse_state, "one state, such as PA, or all"),
    "municipality": (parse_municipality, "one IBGE code of 7 digits, such as 1507300"),
}
_BUILT_IN = {"release": "date", "encoding": "encoding", "allow_shrink": "boolean"}
_OF_LAND = {"state": "state", "municipality": "municipality"}
_OF_SHAPES = {"crs": "text", "swap_axes": "boolean"}


def built_in_parameters(source: Source) -> dict[str, str]:
    """Return the type of each parameter that the source has without declaring it."""
    return (
        _BUILT_IN
        | ({"periods": "periods"} if source.has_periods else {})
        | (_OF_LAND if source.land else {})
        | (_OF_SHAPES if any(table.has_shapes for table in source.tables) else {})
    )


def parameter_types(source: Source) -> dict[str, str]:
    declared = {name: str(each.type) for name, each in source.parameters.items()}
    return declared | built_in_parameters(source)


def resolve_parameters(source: Source, given: Mapping[str, str]) -> Parameters:
    """What is given wins over `PORTEIRA_<SOURCE>_<NAME>`, which wins over the default."""
    types = parameter_types(source)
    if unknown := set(given) - set(types):
        raise PorteiraError(
            f"{source.name} has no parameter {min(unknown)}. It has: {', '.join(types)}."
        )
    from_environment = {
        name: text
        for name in types.keys() - _BUILT_IN
        if (text := os.environ.get(f"PORTEIRA_{source.name}_{name}".upper()))
    }
    chosen = {**from_environment, **given}
    texts = {
        name: chosen.get(each.follows or name, str(each.default))
        for name, each in source.parameters.items()
        if each.default is not None
    }
    values = {}
    for name, text in {**texts, **chosen}.items():
        parse, expected = _TYPES[types[name]]
        try:
            values[name] = str(parse(text))
        except (ValueError, KeyError):
            raise PorteiraError(f"{source.name}: {name} is {text!r}. Give {expected}.") from None
    periods = values.get("periods") if source.has_periods else None
    return Parameters(
        declared=values,
        release=date.fromisoformat(values["release"]) if "release" in values else None,
        encoding=values.get("encoding"),
        allow_shrink=values.get("allow_shrink") == "true",
        periods=parse_periods(periods) if periods else None,
    )


def fill(template: str, values: Mapping[str, str]) -> str:
    """Put each value in the place of its `{name}`."""

    def value(place: re.Match[str]) -> str:
        if place[1] not in values:
            raise PorteiraError(f"{template} needs a value. Give: --param {place[1]}=VALUE")
        return values[place[1]]

    return re.sub(r"\{([a-z][a-z0-9_]*)\}", value, template)
