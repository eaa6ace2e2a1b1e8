"""Turns a property's outline into GeoJSON geometries that the EU's system takes."""

from collections.abc import Iterator

import shapely
from shapely import MultiPolygon, Polygon

_DECIMALS = 6
# The system cuts coordinates to this grid. A shape that is valid on it stays valid.
_GRID = 10.0**-_DECIMALS


def polygon_geometries(wkb: bytes) -> list[str]:
    """Return the outline with no holes, or nothing if it is too thin to survive six decimals."""
    on_grid = shapely.set_precision(shapely.from_wkb(wkb), _GRID)
    pieces = [shapely.orient_polygons(piece) for piece in _without_holes(on_grid)]
    # The halves of a cut shape share an edge, which the parts of one MultiPolygon may not.
    if len(pieces) > 1 and MultiPolygon(pieces).is_valid:
        return [_geometry("MultiPolygon", f"[{','.join(map(_rings, pieces))}]")]
    return [_geometry("Polygon", _rings(piece)) for piece in pieces]


def point_geometry(longitude: float, latitude: float) -> str:
    return _geometry("Point", _position(longitude, latitude))


def _without_holes(shape: shapely.Geometry) -> Iterator[Polygon]:
    """Cut each polygon from north to south through a hole, until none has any."""
    waiting = [shape]
    while waiting:
        for part in shapely.get_parts(waiting.pop()):
            if not isinstance(part, Polygon) or part.is_empty:
                continue
            # No line of the grid passes through a narrower hole, so it is filled.
            spans = sorted(
                (west, east)
                for west, _, east, _ in (ring.bounds for ring in part.interiors)
                if east - west > 3 * _GRID
            )
            if not spans:
                yield Polygon(part.exterior)
                continue
            cut = round(sum(spans[len(spans) // 2]) / 2, _DECIMALS)
            sides = [shapely.box(cut, -90, 180, 90), shapely.box(-180, -90, cut, 90)]
            waiting += [shapely.intersection(part, side, grid_size=_GRID) for side in sides]


def _geometry(kind: str, coordinates: str) -> str:
    return f'{{"type":"{kind}","coordinates":{coordinates}}}'


def _rings(polygon: Polygon) -> str:
    positions = shapely.get_coordinates(polygon.exterior).tolist()
    return f"[[{','.join(_position(*each) for each in positions)}]]"


def _position(longitude: float, latitude: float) -> str:
    """The regulation asks for six decimals, so zeros at the end are written too."""
    return f"[{longitude:.{_DECIMALS}f},{latitude:.{_DECIMALS}f}]"
