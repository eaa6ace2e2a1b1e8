"""The areas by which land is loaded: `BR`, a state's letters, or a municipality's IBGE code."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from anyascii import anyascii

from porteira.core.errors import PorteiraError

BRAZIL = "BR"
NO_AREA = "file-"
"""With a hash of the file, stands for the area of one that states none."""


class State(NamedTuple):
    code: str
    name: str
    # West, south, east and north, in whole degrees that are rounded outwards.
    box: tuple[int, int, int, int]


STATES = {
    "RO": State("11", "Rondônia", (-67, -14, -59, -7)),
    "AC": State("12", "Acre", (-75, -12, -66, -7)),
    "AM": State("13", "Amazonas", (-74, -10, -56, 3)),
    "RR": State("14", "Roraima", (-65, -2, -58, 6)),
    "PA": State("15", "Pará", (-59, -10, -46, 3)),
    "AP": State("16", "Amapá", (-55, -2, -49, 5)),
    "TO": State("17", "Tocantins", (-51, -14, -45, -5)),
    "MA": State("21", "Maranhão", (-49, -11, -41, 0)),
    "PI": State("22", "Piauí", (-47, -11, -40, -2)),
    "CE": State("23", "Ceará", (-42, -8, -37, -2)),
    "RN": State("24", "Rio Grande do Norte", (-39, -7, -34, -4)),
    "PB": State("25", "Paraíba", (-39, -9, -34, -6)),
    "PE": State("26", "Pernambuco", (-42, -10, -32, -3)),
    "AL": State("27", "Alagoas", (-39, -11, -35, -8)),
    "SE": State("28", "Sergipe", (-39, -12, -36, -9)),
    "BA": State("29", "Bahia", (-47, -19, -37, -8)),
    "MG": State("31", "Minas Gerais", (-52, -23, -39, -14)),
    "ES": State("32", "Espírito Santo", (-42, -22, -39, -17)),
    "RJ": State("33", "Rio de Janeiro", (-45, -24, -40, -20)),
    "SP": State("35", "São Paulo", (-54, -26, -44, -19)),
    "PR": State("41", "Paraná", (-55, -27, -48, -22)),
    "SC": State("42", "Santa Catarina", (-54, -30, -48, -25)),
    "RS": State("43", "Rio Grande do Sul", (-58, -34, -49, -27)),
    "MS": State("50", "Mato Grosso do Sul", (-59, -25, -50, -17)),
    "MT": State("51", "Mato Grosso", (-62, -19, -50, -7)),
    "GO": State("52", "Goiás", (-54, -20, -45, -12)),
    "DF": State("53", "Distrito Federal", (-49, -17, -47, -15)),
}


def spellings(state: str) -> list[str]:
    """Return the ways in which publishers write a state, in capitals."""
    name = STATES[state].name.upper()
    return list(dict.fromkeys([state, name, anyascii(name)]))


def parse_state(text: str) -> str:
    written = anyascii(text).strip().upper()
    if written in (BRAZIL, "ALL"):
        return BRAZIL
    [state] = [each for each in STATES if written in spellings(each)]
    return state


def parse_municipality(text: str) -> str:
    if not re.fullmatch(r"[0-9]{7}", text) or state_of(text) is None:
        raise ValueError(text)
    return text


def state_of(area: str) -> str | None:
    return next((uf for uf, state in STATES.items() if area == uf or area[:2] == state.code), None)


def chosen_area(values: Mapping[str, str]) -> str | None:
    """Return the area that the parameters `state` and `municipality` name."""
    state, municipality = values.get("state"), values.get("municipality")
    if state and municipality and state_of(municipality) != state:
        raise PorteiraError(f"The municipality {municipality} is not in {state}.")
    return municipality or state


def lies_within(area: str, other: str) -> bool:
    return other in (BRAZIL, area, state_of(area))


def named_for(area: str, name: str) -> str:
    """A file's name keeps its area from the fetch to the landing."""
    return f"{area}--{name}"


def area_in(name: str) -> str | None:
    match = re.match(r"([A-Z]{2}|[0-9]{7})--", name)
    return match[1] if match and (match[1] == BRAZIL or state_of(match[1])) else None
