"""Finds places on a map for labels, so that none covers a mark or another label."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

# Of the font's size. The reader's font is unknown, so these are a little wider than Arial's.
_NARROW, _WIDE, _CAPITAL, _OTHER = 0.32, 0.95, 0.76, 0.59
_GAP = 2
_DIRECTIONS = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


@dataclass(frozen=True)
class Box:
    """A rectangle in pixels, by its centre."""

    x: float
    y: float
    width: float
    height: float

    def touches(self, other: "Box") -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2 + _GAP
            and abs(self.y - other.y) < (self.height + other.height) / 2 + _GAP
        )

    def nearest_point(self, x: float, y: float) -> tuple[float, float]:
        return (
            min(max(x, self.x - self.width / 2), self.x + self.width / 2),
            min(max(y, self.y - self.height / 2), self.y + self.height / 2),
        )


def text_box(text: str, size: float, x: float, y: float) -> Box:
    return Box(x, y, size * sum(map(_letter_width, text)), size)


def _letter_width(letter: str) -> float:
    if letter in " 'ijlíI.,":
        return _NARROW
    if letter in "mwMW":
        return _WIDE
    return _CAPITAL if letter.isupper() else _OTHER


def around(label: Box, distances: Iterable[float]) -> Iterator[Box]:
    """Yield the label moved off its point in eight directions, at each distance in turn."""
    for distance in distances:
        for east, south in _DIRECTIONS:
            step = distance / math.hypot(east, south)
            x = label.x + east * (step + label.width / 2)
            yield Box(x, label.y + south * (step + label.height / 2), label.width, label.height)


@dataclass
class LabelLayer:
    width: float
    height: float
    taken: list[Box] = field(default_factory=list)

    def place(self, choices: Iterable[Box]) -> Box | None:
        """Take the first choice that lies on the sheet and touches nothing, if there is one."""
        for box in choices:
            is_inside = (
                box.width / 2 + _GAP <= box.x <= self.width - box.width / 2 - _GAP
                and box.height / 2 + _GAP <= box.y <= self.height - box.height / 2 - _GAP
            )
            if is_inside and not any(map(box.touches, self.taken)):
                self.taken.append(box)
                return box
        return None
