"""A map of head by municipality, in pixels, for a template to draw with links."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from porteira.answers.records import Record
from porteira.present.map_frame import KM_PER_DEGREE, Frame, municipalities, state_borders
from porteira.present.map_labels import Box, LabelLayer, around, text_box

WIDTH, HEIGHT = 720, 460
_LARGEST_RADIUS, _SMALLEST_RADIUS = 20, 2.5
_FONT, _STATE_FONT, _NAMED_TOWNS = 12, 15, 10


@dataclass(frozen=True)
class Amount:
    geocode: str | None
    head: float | None
    tone: str = "direct"
    is_listed: bool = False


def place_map(amounts: Sequence[Amount], own_geocode: str | None) -> Record | None:
    """Return a circle per municipality and tone, the largest first so that none is hidden."""
    towns = municipalities()
    heads: dict[tuple[str, str], float] = defaultdict(float)
    for each in amounts:
        if each.geocode and each.geocode in towns:
            heads[each.geocode, each.tone] += each.head or 0
    if not heads:
        return None
    own = towns.get(own_geocode or "")
    shown = [*filter(None, [own]), *(towns[geocode] for geocode, _tone in heads)]
    frame = Frame(shown, WIDTH, HEIGHT, margin=0.2)
    growth = min(_LARGEST_RADIUS, 250 / math.sqrt(len(heads))) / math.sqrt(max(heads.values()) or 1)
    circles = [
        towns[geocode]
        | frame.at(towns[geocode])
        | {"tone": tone, "head": head}
        | {"radius": round(max(_SMALLEST_RADIUS, growth * math.sqrt(head)), 1)}
        for (geocode, tone), head in sorted(heads.items(), key=lambda pair: -pair[1])
    ]
    listed = {each.geocode for each in amounts if each.is_listed and each.geocode}
    site = own and own | frame.at(own) | {"radius": 7}
    metres_per_pixel = 1000 * KM_PER_DEGREE / frame.pixels_per_degree
    km = max(km for km in (10, 20, 50, 100, 200, 500, 1000) if 1000 * km < metres_per_pixel * 180)
    sheet = LabelLayer(WIDTH, HEIGHT)
    names = _names(sheet, [*filter(None, [site]), *circles])
    states = [_border(frame, state) for state in state_borders()]
    for state in states:
        label = text_box(state["name"], _STATE_FONT, state["x"], state["y"])
        state["has_room"] = not any(map(label.touches, sheet.taken))
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "states": states,
        "circles": circles,
        "listed": [frame.at(towns[geocode]) for geocode in sorted(listed & towns.keys())],
        "site": site,
        "is_cut": False,
        "names": names,
        "unplaced_head": sum(each.head or 0 for each in amounts if each.geocode not in towns),
        "metres_per_pixel": metres_per_pixel,
        "bar_pixels": round(1000 * km / metres_per_pixel, 1),
        "bar_label": f"{km} km",
    }


def _border(frame: Frame, state: Record) -> Record:
    rings = [
        [frame.at({"longitude": east, "latitude": north}) for east, north in ring]
        for polygon in state["geometry"]["coordinates"]
        for ring in polygon
    ]
    path = "".join("M" + " ".join("{x},{y}".format_map(at) for at in ring) + "Z" for ring in rings)
    outline = max(rings, key=len)
    return {"name": state["properties"]["state"], "path": path, **_centroid(outline)}


def _centroid(ring: Sequence[Record]) -> Record:
    sides = [(a, b, a["x"] * b["y"] - b["x"] * a["y"]) for a, b in pairwise(ring)]
    weight = 3 * sum(cross for _a, _b, cross in sides) or 1
    return {
        axis: round(sum((a[axis] + b[axis]) * cross for a, b, cross in sides) / weight, 1)
        for axis in "xy"
    }


def _names(sheet: LabelLayer, marks: Sequence[Record]) -> list[Record]:
    """Name each municipality once. Those with no room are for a closer look."""
    sheet.taken += [Box(m["x"], m["y"], 1.6 * m["radius"], 1.6 * m["radius"]) for m in marks[:60]]
    names: dict[str, Record] = {}
    for mark in marks:
        if mark["geocode"] not in names:
            label, box = text_box(mark["name"], _FONT, mark["x"], mark["y"]), None
            if len(names) < _NAMED_TOWNS:
                box = sheet.place(around(label, [mark["radius"] + gap for gap in (3, 9)]))
            x, y = (box.x - mark["x"], box.y - mark["y"]) if box else (0, -mark["radius"] - 8)
            names[mark["geocode"]] = mark | {"dx": round(x), "dy": round(y), "has_room": bool(box)}
    return list(names.values())
