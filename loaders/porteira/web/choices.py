"""What a reader chooses in the form above a page: the year, the species, the depth."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from flask import abort, request

from porteira.answers.plant_choice import CATTLE
from porteira.answers.records import Record
from porteira.core.language import _
from porteira.core.privacy import masked
from porteira.web.addresses import argument

DEEPEST = 5


@dataclass(frozen=True)
class Choice:
    """One list of the form. `options` has the words of each value."""

    name: str
    label: str
    options: Mapping[str, str]
    chosen: str


@dataclass(frozen=True)
class Scope:
    year: int | None
    species: str
    depth: int
    lists: tuple[str, ...]

    @classmethod
    def asked(cls, traffic: Iterable[Record] = ()) -> "Scope":
        """Read the query. The species is by default cattle, else the first in `traffic`."""
        moved = [row["species"] for row in traffic if row["species"]]
        usual = moved[0] if moved and CATTLE not in moved else CATTLE
        depth = _whole_number("depth")
        if depth is not None and not 1 <= depth <= DEEPEST:
            abort(400, _("The depth must be from 1 to {most}.").format(most=DEEPEST))
        lists = tuple(filter(None, [chosen("list")]))
        return cls(_whole_number("year"), chosen("species") or usual, depth or 2, lists)

    def query(self) -> Record:
        """Return what a link must carry to keep this scope."""
        return {
            "year": self.year,
            "species": None if self.species == CATTLE else self.species,
            "depth": None if self.depth == 2 else self.depth,
            "list": ",".join(self.lists) or None,
        }

    def choices(
        self, years: Iterable[object], species: Iterable[object], deepest: int = DEEPEST
    ) -> list[Choice]:
        depths = {str(depth): str(depth) for depth in range(1, deepest + 1)}
        return [
            one_of("year", _("Year"), years, _("All")),
            Choice("species", _("Species"), _options([*species, self.species]), self.species),
            Choice("depth", _("Tiers"), depths, str(self.depth)),
        ]


def chosen(name: str) -> str:
    return masked(argument(name), "tax_number")


def one_of(name: str, label: str, values: Iterable[object], any_of_them: str) -> Choice:
    return Choice(name, label, {"": any_of_them} | _options([*values, chosen(name)]), chosen(name))


def _options(values: Iterable[object]) -> dict[str, str]:
    texts = {str(value) for value in values if value}
    return {text: text for text in sorted(texts, reverse=all(map(str.isdigit, texts)))}


def _whole_number(name: str) -> int | None:
    text = request.args.get(name, "")
    if text and not (text.isascii() and text.isdigit() and len(text) <= 4):
        abort(400, _("In the address, {name} must be a number.").format(name=name))
    return int(text) if text else None
