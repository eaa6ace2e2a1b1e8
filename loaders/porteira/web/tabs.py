"""A tab of a subject's page: an address of its own, which asks only for what it shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from porteira.answers.party import Profile
from porteira.answers.records import Record
from porteira.web.choices import Choice
from porteira.web.tables import View


@dataclass(frozen=True)
class Tab:
    key: str
    label: str
    parts: Sequence[str]
    """The parts of the subject's profile that it needs."""
    view: Callable[[Profile, str], View]
    """Takes the profile and the subject's ref."""
    choices: Callable[[Profile], list[Choice]] = lambda profile: []
    is_in_menu: bool = True
    is_scoped: bool = False
    """Whether it follows a chain, with the year, species, depth and lists of the address."""


def traffic(profile: Profile, *directions: str) -> list[Record]:
    """Return the subject's permits in these directions, by year and species."""
    return [row for row in profile.parts["permits"] if row["direction"] in directions]
