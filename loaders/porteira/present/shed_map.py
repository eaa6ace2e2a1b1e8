"""The map of a supply shed. Its ground is the centres of the municipalities: no borders ship."""

import math
from collections import defaultdict
from collections.abc import Sequence

from markupsafe import Markup

from porteira.answers.records import Record
from porteira.present import charts
from porteira.present.charts import Chart

_WIDTH, _HEIGHT, _INSET = 640, 440, 190
_KM_PER_DEGREE = 111.2
_LEAST_SPAN = 3.0
_LARGEST_CIRCLE = 1200
_NAMED_TOWNS = 8
_LISTED_LABEL = "Has a listed supplier"


class _Frame:
    """An equirectangular view that holds all the points, true to scale at its middle."""

    def __init__(self, points: Sequence[Record], width: int, height: int, margin: float) -> None:
        latitudes = [point["latitude"] for point in points]
        longitudes = [point["longitude"] for point in points]
        self.width, self.height = width, height
        self.latitude = _middle(latitudes)
        self.longitude = _middle(longitudes)
        self.narrowing = math.cos(math.radians(self.latitude))
        tall = max(max(latitudes) - min(latitudes), _LEAST_SPAN)
        wide = max((max(longitudes) - min(longitudes)) * self.narrowing, _LEAST_SPAN)
        self.pixels_per_degree = min(height / tall, width / wide) / (1 + margin)

    def at(self, point: Record) -> Record:
        east = (point["longitude"] - self.longitude) * self.narrowing * self.pixels_per_degree
        north = (point["latitude"] - self.latitude) * self.pixels_per_degree
        return {"x": round(self.width / 2 + east, 1), "y": round(self.height / 2 - north, 1)}

    def holds(self, spot: Record, border: int = 0) -> bool:
        across = border <= spot["x"] <= self.width - border
        return bool(across and border <= spot["y"] <= self.height - border)

    def corner(self, side: int) -> Record:
        """North-west for -1, south-east for 1."""
        degrees = side / 2 / self.pixels_per_degree
        return {
            "latitude": self.latitude - self.height * degrees,
            "longitude": self.longitude + self.width * degrees / self.narrowing,
        }


def shed_map(shed: Sequence[Record], plants: Sequence[Record], towns: Sequence[Record]) -> Markup:
    """`towns` are all the municipalities; `shed` is ordered by head, the largest first."""
    by_code = {town["geocode"]: town for town in towns}
    origins = [row | by_code[row["geocode"]] for row in shed if row["geocode"] in by_code]
    sites = [by_code[plant["geocode"]] for plant in plants if plant["geocode"] in by_code]
    if not origins:
        return Markup()
    frame = _Frame([*origins, *sites], _WIDTH, _HEIGHT, margin=0.14)
    plant_marks = [frame.at(site) | {"kind": "Plant"} for site in sites]
    listed = [frame.at(row) | {"kind": _LISTED_LABEL} for row in origins if row["is_listed"]]
    main = {
        "width": _WIDTH,
        "height": _HEIGHT,
        "view": {"fill": "#f7f8f6", "stroke": "#d9dde0"},
        "layer": [
            _ground(frame, towns, spacing=6, size=10),
            _state_names(frame, towns),
            _circles(frame, origins),
            _markers([*listed, *plant_marks]),
            *_town_names(frame, origins, sites),
            *_scale_bar(frame),
        ],
    }
    # Under the inset, where they hide nothing.
    legends = {
        "orient": "right",
        "layout": {"right": {"anchor": "end", "direction": "vertical", "offset": -_INSET}},
    }
    return charts.svg({"hconcat": [main, _inset(frame, towns)], "spacing": 16}, legend=legends)


def _layer(rows: Sequence[Record], mark: Chart, **encoding: Chart) -> Chart:
    pixels = {axis: {"field": axis, "type": "quantitative", "scale": None} for axis in "xy"}
    return {"data": {"values": rows}, "mark": mark, "encoding": pixels | encoding}


def _ground(frame: _Frame, towns: Sequence[Record], spacing: int, size: int) -> Chart:
    """One dot to a cell: thousands on top of each other would only make the file heavy."""
    spots = filter(lambda spot: frame.holds(spot, border=2), map(frame.at, towns))
    cells = {(spot["x"] // spacing, spot["y"] // spacing): spot for spot in spots}
    return _layer(list(cells.values()), {"type": "circle", "size": size, "color": "#c3c9cd"})


def _state_names(frame: _Frame, towns: Sequence[Record]) -> Chart:
    spots = defaultdict(list)
    for town in towns:
        if frame.holds(spot := frame.at(town), border=16):
            spots[town["state"]].append(spot)
    rows = [
        {axis: _middle([spot[axis] for spot in seen]) for axis in "xy"} | {"state": state}
        for state, seen in spots.items()
        # A state that is small on the page has no room for its name.
        if len(seen) >= 5 and _spread(seen) > 45
    ]
    mark = {"type": "text", "fontSize": 18, "fontWeight": "bold", "color": "#aab1b7"}
    return _layer(rows, mark, text={"field": "state"})


def _middle(values: Sequence[float]) -> float:
    return (min(values) + max(values)) / 2


def _spread(spots: Sequence[Record]) -> float:
    return float(min(max(s[axis] for s in spots) - min(s[axis] for s in spots) for axis in "xy"))


def _circles(frame: _Frame, origins: Sequence[Record]) -> Chart:
    rows = [
        frame.at(row) | {"tier": tier, "head": row[column]}
        for row in origins
        for tier, column in zip(
            charts.TIERS["domain"], ("direct_head", "indirect_head"), strict=True
        )
        if row[column] > 0
    ]
    # The more circles, the smaller each; and small ones lie on top, so that none is hidden.
    largest = min(_LARGEST_CIRCLE, 150_000 / len(origins))
    rows.sort(key=lambda row: -row["head"])
    return _layer(
        rows,
        {"type": "circle", "opacity": 0.75, "stroke": "white", "strokeWidth": 0.5},
        color={"field": "tier", "scale": charts.TIERS, "title": None},
        size={
            "field": "head",
            "type": "quantitative",
            "scale": {"range": [6, largest], "zero": True},
            "title": "Head",
            "legend": {"values": _round_amounts(rows), "symbolFillColor": "#c3c9cd"},
        },
    )


def _round_amounts(rows: Sequence[Record]) -> list[float]:
    most = float(f"{max((row['head'] for row in rows), default=1):.1g}")
    return [most / 10, most / 2, most]


def _markers(rows: Sequence[Record]) -> Chart:
    kinds = [kind for kind in ("Plant", _LISTED_LABEL) if any(row["kind"] == kind for row in rows)]

    def styled(plant: str, listed: str) -> Chart:
        looks = [plant if kind == "Plant" else listed for kind in kinds]
        return {"field": "kind", "title": None, "scale": {"domain": kinds, "range": looks}}

    return _layer(
        rows,
        {"type": "point", "strokeWidth": 1.8, "opacity": 1, "size": 110 if len(rows) < 60 else 30},
        shape=styled("square", "triangle-up"),
        stroke=styled("#111111", charts.LISTED),
    )


def _town_names(frame: _Frame, origins: Sequence[Record], sites: Sequence[Record]) -> list[Chart]:
    """The plants' towns, then listed ones, then the largest, wherever a name has room."""
    rows: list[Record] = []
    for town in [*sites, *sorted(origins, key=lambda row: not row["is_listed"])]:
        spot = frame.at(town)
        half = 3.3 * len(town["name"])
        x, y = min(max(spot["x"], half + 4), frame.width - half - 4), spot["y"] - 15
        if all(abs(x - row["x"]) > half + row["half"] or abs(y - row["y"]) > 24 for row in rows):
            rows.append({"x": x, "y": y, "half": half, "name": town["name"]})
        if len(rows) == _NAMED_TOWNS:
            break
    text = {"type": "text", "fontSize": 11.5, "color": "#1b1f23"}
    halo = text | {"stroke": "white", "strokeWidth": 3, "strokeJoin": "round"}
    return [_layer(rows, mark, text={"field": "name"}) for mark in (halo, text)]


def _scale_bar(frame: _Frame) -> list[Chart]:
    pixels_per_km = frame.pixels_per_degree / _KM_PER_DEGREE
    km = max(km for km in (10, 20, 50, 100, 200, 500, 1000) if km * pixels_per_km < _WIDTH / 4)
    bar = {"x": 14, "x2": 14 + km * pixels_per_km, "y": frame.height - 14, "text": f"{km:,} km"}
    label = {"type": "text", "align": "left", "dy": -9, "color": charts.GREY}
    return [
        _layer([bar], {"type": "rule", "strokeWidth": 2, "color": charts.GREY}, x2={"field": "x2"}),
        _layer([bar], label, text={"field": "text"}),
    ]


def _inset(main: _Frame, towns: Sequence[Record]) -> Chart:
    frame = _Frame(towns, _INSET, _INSET, margin=0.06)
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
            _ground(frame, towns, spacing=4, size=12),
            _layer([view], outline, x2={"field": "x2"}, y2={"field": "y2"}),
        ],
    }
