"""The map of a supply shed, on the borders of the states."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from porteira.answers.records import Record
from porteira.core.language import N_, _, number
from porteira.present import charts
from porteira.present.charts import Chart
from porteira.present.map_frame import KM_PER_DEGREE, Frame, midpoint, state_borders
from porteira.present.map_labels import Box, LabelLayer, around, text_box

_WIDTH, _HEIGHT, _INSET = 640, 440, 190
_LARGEST_CIRCLE, _SMALLEST_CIRCLE = 1000, 14
_MARKER_WIDTH = 12
_NAMED_TOWNS = 10
_TOWN_FONT, _STATE_FONT = 11.5, 15
_LAND, _BEYOND, _BORDER = "#fbfaf6", "#eceff1", "#b4bbc0"
_PLANT_LABEL, _LISTED_LABEL = N_("Plant"), N_("Has a listed supplier")


def shed_map(shed: Sequence[Record], plants: Sequence[Record], towns: Sequence[Record]) -> Markup:
    """`towns` are all the municipalities; `shed` is ordered by head, the largest first."""
    by_code = {town["geocode"]: town for town in towns}
    origins = [row | by_code[row["geocode"]] for row in shed if row["geocode"] in by_code]
    sites = [by_code[plant["geocode"]] for plant in plants if plant["geocode"] in by_code]
    if not origins:
        return Markup()
    states = state_borders()
    frame = Frame([*origins, *sites], _WIDTH, _HEIGHT, margin=0.18)
    listed = [row for row in origins if row["is_listed"]]
    listed.sort(key=lambda row: -row["direct_head"] - row["indirect_head"])
    markers = [frame.at(row) | {"kind": _LISTED_LABEL} for row in listed]
    markers += [frame.at(site) | {"kind": _PLANT_LABEL} for site in sites]
    circles = _circles(frame, origins)

    sheet = LabelLayer(_WIDTH, _HEIGHT)
    scale_bar = _scale_bar(frame, sheet)
    sheet.taken += [Box(row["x"], row["y"], _MARKER_WIDTH, _MARKER_WIDTH) for row in markers]
    # A crowded map would have no room for a name if it could not cover the smallest dots.
    sheet.taken += [Box(row["x"], row["y"], row["width"], row["width"]) for row in circles[:200]]
    town_names = _town_names(frame, sheet, [*sites, *listed[:5], *origins[:40]])
    main = {
        "width": _WIDTH,
        "height": _HEIGHT,
        "view": {"fill": _BEYOND, "stroke": "#d9dde0"},
        "layer": [
            _ground(frame, states),
            _state_names(frame, sheet, towns),
            _circle_layer(circles),
            _marker_layer(markers),
            *town_names,
            *scale_bar,
        ],
    }
    # Under the inset, where they hide nothing.
    legends = {
        "orient": "right",
        "layout": {"right": {"anchor": "end", "direction": "vertical", "offset": -_INSET}},
    }
    inset = _inset(frame, states, towns)
    return charts.svg({"hconcat": [main, inset], "spacing": 16}, legend=legends)


def _layer(rows: Sequence[Record], mark: Chart, **encoding: Chart) -> Chart:
    pixels = {axis: {"field": axis, "type": "quantitative", "scale": None} for axis in "xy"}
    return {"data": {"values": rows}, "mark": mark, "encoding": pixels | encoding}


def _ground(frame: Frame, states: Sequence[Record]) -> Chart:
    def outline(ring: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
        spots = (frame.at({"longitude": east, "latitude": north}) for east, north in ring)
        return [(spot["x"], spot["y"]) for spot in spots]

    shapes = [
        {"type": "Polygon", "coordinates": list(map(outline, polygon))}
        for state in states
        for polygon in state["geometry"]["coordinates"]
    ]
    return {
        "data": {"values": shapes},
        "projection": {
            "type": "identity",
            "scale": 1,
            "translate": [0, 0],
            "clipExtent": [[-2, -2], [frame.width + 2, frame.height + 2]],
        },
        "mark": {
            "type": "geoshape",
            "clip": True,
            "fill": _LAND,
            "stroke": _BORDER,
            "strokeWidth": 0.8,
            "strokeJoin": "round",
        },
    }


def _state_names(frame: Frame, sheet: LabelLayer, towns: Sequence[Record]) -> Chart:
    """Put each state's name on one of its municipalities, as near their middle as there is room."""
    spots = defaultdict(list)
    for town in towns:
        if frame.holds(spot := frame.at(town), border=16):
            spots[town["state"]].append((spot["x"], spot["y"]))
    rows = []
    for state, seen in spots.items():
        axes = list(zip(*seen, strict=True))
        # A state that is small on the page has no room for its name.
        if min(max(axis) - min(axis) for axis in axes) < 24:
            continue
        middle = [fmean([midpoint(axis), fmean(axis)]) for axis in axes]
        seen.sort(key=lambda spot: math.dist(spot, middle))
        inner = seen[: len(seen) // 2 + 1]
        if box := sheet.place(text_box(state, _STATE_FONT, *spot) for spot in inner):
            rows.append({"x": box.x, "y": box.y, "state": state})
    mark = {"type": "text", "fontSize": _STATE_FONT, "fontWeight": "bold", "color": "#a3aab0"}
    return _layer(rows, mark, text={"field": "state"})


def _circles(frame: Frame, origins: Sequence[Record]) -> list[Record]:
    """Return a circle per municipality and tier, the largest first so that none is hidden."""
    rows = [
        frame.at(row) | {"tier": tier, "head": row[column]}
        for row in origins
        for tier, column in zip(
            charts.tier_colours()["domain"], ("direct_head", "indirect_head"), strict=True
        )
        if row[column] > 0
    ]
    rows.sort(key=lambda row: -row["head"])
    # The more circles, the smaller each.
    growth = max(min(_LARGEST_CIRCLE, 200_000 / len(origins)) - _SMALLEST_CIRCLE, 1)
    for row in rows:
        row["width"] = math.sqrt(_SMALLEST_CIRCLE + growth * row["head"] / rows[0]["head"])
    return rows


def _circle_layer(rows: Sequence[Record]) -> Chart:
    largest = rows[0] if rows else {"head": 1, "width": _MARKER_WIDTH}
    most = float(f"{largest['head']:.1g}")
    return _layer(
        rows,
        {"type": "circle", "opacity": 0.75, "stroke": "white", "strokeWidth": 0.5},
        color={"field": "tier", "scale": charts.tier_colours(), "title": None},
        size={
            "field": "head",
            "type": "quantitative",
            "scale": {
                "domain": [0, largest["head"]],
                "range": [_SMALLEST_CIRCLE, largest["width"] ** 2],
            },
            "title": _("Head"),
            "legend": {"values": [most / 10, most / 2, most], "symbolFillColor": "#c3c9cd"},
        },
    )


def _marker_layer(rows: Sequence[Record]) -> Chart:
    kinds = [kind for kind in (_PLANT_LABEL, _LISTED_LABEL) if any(r["kind"] == kind for r in rows)]

    def styled(plant: str, listed: str) -> Chart:
        looks = [plant if kind == _PLANT_LABEL else listed for kind in kinds]
        return {
            "field": "kind",
            "title": None,
            "scale": {"domain": list(map(_, kinds)), "range": looks},
        }

    return _layer(
        [row | {"kind": _(row["kind"])} for row in rows],
        {"type": "point", "strokeWidth": 1.8, "opacity": 1, "size": 110 if len(rows) < 60 else 30},
        shape=styled("square", "triangle-up"),
        stroke=styled("#111111", charts.LISTED),
    )


def _town_names(frame: Frame, sheet: LabelLayer, towns: Sequence[Record]) -> list[Chart]:
    """Name the first towns that have room nearby, each with a line to its centre."""
    rows: list[Record] = []
    for town in {town["geocode"]: town for town in towns}.values():
        spot = frame.at(town)
        label = text_box(town["name"], _TOWN_FONT, spot["x"], spot["y"])
        # The first is the plant's, which is worth a longer line.
        if box := sheet.place(around(label, range(9, 50 if rows else 200, 8))):
            x, y = box.nearest_point(spot["x"], spot["y"])
            line = {"from_x": spot["x"], "from_y": spot["y"], "to_x": x, "to_y": y}
            rows.append({"x": box.x, "y": box.y, "name": town["name"]} | line)
            across, down = abs(x - spot["x"]), abs(y - spot["y"])
            sheet.taken.append(Box((x + spot["x"]) / 2, (y + spot["y"]) / 2, across, down))
        if len(rows) == _NAMED_TOWNS:
            break
    lines = _layer(
        [row | {"x": row["from_x"], "y": row["from_y"]} for row in rows],
        {"type": "rule", "color": charts.GREY, "strokeWidth": 0.6},
        x2={"field": "to_x"},
        y2={"field": "to_y"},
    )
    text = {"type": "text", "fontSize": _TOWN_FONT, "color": "#1b1f23"}
    halo = text | {"stroke": _LAND, "strokeWidth": 3, "strokeJoin": "round"}
    return [lines, *(_layer(rows, mark, text={"field": "name"}) for mark in (halo, text))]


def _scale_bar(frame: Frame, sheet: LabelLayer) -> list[Chart]:
    pixels_per_km = frame.pixels_per_degree / KM_PER_DEGREE
    km = max(km for km in (10, 20, 50, 100, 200, 500, 1000) if km * pixels_per_km < _WIDTH / 4)
    bar = {
        "x": 14,
        "x2": 14 + km * pixels_per_km,
        "y": frame.height - 14,
        "text": f"{number(km)} km",
    }
    sheet.taken.append(Box(_WIDTH / 8 + 14, frame.height - 20, _WIDTH / 4, 22))
    label = {"type": "text", "align": "left", "dy": -9, "color": charts.GREY}
    return [
        _layer([bar], {"type": "rule", "strokeWidth": 2, "color": charts.GREY}, x2={"field": "x2"}),
        _layer([bar], label, text={"field": "text"}),
    ]


def _inset(main: Frame, states: Sequence[Record], towns: Sequence[Record]) -> Chart:
    frame = Frame(towns, _INSET, _INSET, margin=0.08)
    first, second = (
        {axis: min(max(value, 0), _INSET) for axis, value in frame.at(main.corner(side)).items()}
        for side in (-1, 1)
    )
    outline = {"type": "rect", "filled": False, "stroke": charts.GREY, "strokeWidth": 1.2}
    view = first | {"x2": second["x"], "y2": second["y"]}
    return {
        "width": _INSET,
        "height": _INSET,
        "layer": [
            _ground(frame, states),
            _layer([view], outline, x2={"field": "x2"}, y2={"field": "y2"}),
        ],
    }
