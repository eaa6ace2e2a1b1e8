"""Measures, repairs and cuts arrays of shapes in longitude and latitude.

Importing this module takes a tenth of a second, so its users import it where they need it.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

Shapes = NDArray[Any]
Numbers = NDArray[np.float64]

METRES_PER_DEGREE = 111_000
MOST_VERTICES_IN_A_TILE = 256
# GRS80, the ellipsoid of SIRGAS 2000.
_RADIUS, _ECCENTRICITY_SQUARED = 6_378_137.0, 0.00669438002290
# Within this many degrees of latitude, the scale at the centroid is right to 0.001%.
_BAND = 0.5
_POLYGON, _MULTIPOLYGON, _COLLECTION = 3, 6, 7

# Brazil with its sea and islands, drawn up to a degree or two too wide.
_BRAZIL = shapely.Polygon([
    (-74.6, -7.4), (-73.4, -4.4), (-70.7, -3.6), (-70.7, 2.3), (-67.3, 2.9), (-65.4, 2.6),
    (-65.4, 4.9), (-60.2, 5.9), (-58.9, 4.6), (-58.8, 2.6), (-53.4, 3.2), (-51.6, 5.3),
    (-48.5, 7.6), (-25.0, 4.6), (-25.0, -24.0), (-40.0, -28.0), (-50.0, -36.5), (-54.2, -34.2),
    (-54.5, -32.7), (-58.4, -30.5), (-55.3, -26.5), (-55.3, -24.6), (-58.6, -22.7), (-59.0, -17.1),
    (-60.7, -16.8), (-61.3, -14.3), (-65.7, -12.5), (-66.2, -10.7), (-68.6, -11.8), (-71.1, -11.6),
    (-73.8, -9.9),
])  # fmt: skip


def hectares(shapes: Shapes) -> Numbers:
    """Return each shape's area on the ellipsoid. It is 0 for an empty or missing one."""
    areas = _hectares_at_centroid(shapes)
    boxes = shapely.bounds(shapes)
    for at in np.flatnonzero(boxes[:, 3] - boxes[:, 1] > _BAND):
        west, south, east, north = boxes[at]
        edges = np.arange(south, north, _BAND)
        bands = shapely.box(west, edges, east, edges + _BAND)
        areas[at] = _hectares_at_centroid(shapely.intersection(shapes[at], bands)).sum()
    return areas


def _hectares_at_centroid(shapes: Shapes) -> Numbers:
    latitude = np.radians(shapely.bounds(shapely.centroid(shapes))[:, 1])
    curvature = (1 - _ECCENTRICITY_SQUARED) / (
        1 - _ECCENTRICITY_SQUARED * np.sin(latitude) ** 2
    ) ** 2
    per_square_degree = np.radians(_RADIUS) ** 2 * curvature * np.cos(latitude) / 10_000
    areas: Numbers = np.nan_to_num(shapely.area(shapes) * per_square_degree)
    return areas


def polygons_only(shapes: Shapes) -> Shapes:
    """Drop points and lines. A shape with no area becomes None."""
    kept = shapes.copy()
    for at in np.flatnonzero(shapely.get_type_id(shapes) == _COLLECTION):
        parts = shapely.get_parts(shapely.get_parts(shapes[at]))
        kept[at] = shapely.multipolygons(parts[shapely.get_type_id(parts) == _POLYGON])
    is_polygon = np.isin(shapely.get_type_id(kept), (_POLYGON, _MULTIPOLYGON))
    kept[~is_polygon | shapely.is_empty(kept)] = None
    return kept


def cleaned(published: Shapes) -> tuple[Shapes, NDArray[np.bool_], NDArray[Any]]:
    """Return valid flat polygons, which of them were repaired, and why each missing one is."""
    shapes = polygons_only(published)
    has_height = shapely.has_z(shapes) | shapely.has_m(shapes)
    shapes[has_height] = shapely.force_2d(shapes[has_height])
    faults = np.full(len(shapes), None, object)
    faults[shapely.is_missing(shapes)] = "not a polygon"
    faults[shapely.is_missing(published) | shapely.is_empty(published)] = "no shape"

    boxes = shapely.bounds(shapes)
    is_outside = ~shapely.is_missing(shapes) & ~_is_in_brazil(boxes)
    faults[is_outside] = np.where(
        _is_in_brazil(boxes[is_outside][:, [1, 0, 3, 2]]), "swapped axes", "outside Brazil"
    )
    shapes[is_outside] = None

    is_invalid = ~shapely.is_missing(shapes) & ~shapely.is_valid(shapes)
    shapes[is_invalid] = polygons_only(
        shapely.make_valid(shapes[is_invalid], method="structure", keep_collapsed=False)
    )
    is_lost = is_invalid & shapely.is_missing(shapes)
    faults[is_lost] = "not a polygon"
    return shapes, is_invalid & ~is_lost, faults


def _is_in_brazil(boxes: Numbers) -> NDArray[np.bool_]:
    """One stray vertex, such as 0 0, also puts a shape outside."""
    west, south, east, north = boxes.T
    limits = _BRAZIL.bounds
    is_bounded = (west >= limits[0]) & (south >= limits[1])
    is_bounded &= (east <= limits[2]) & (north <= limits[3])
    # A copy, since a prepared shape must not be shared between threads.
    outline = shapely.from_wkb(_BRAZIL.wkb)
    shapely.prepare(outline)
    is_inside: NDArray[np.bool_] = is_bounded & shapely.intersects_xy(
        outline, (west + east) / 2, (south + north) / 2
    )
    return is_inside


def intersections(first: Shapes, second: Shapes) -> Shapes:
    """Return the land that each pair shares, or None. Clips only where outlines cross."""
    shared = np.full(len(first), None, object)
    shapely.prepare(first)
    meeting = np.flatnonzero(shapely.intersects(first, second))
    outer, inner = first[meeting], second[meeting]
    is_inside = shapely.contains_properly(outer, inner)
    shared[meeting[is_inside]] = inner[is_inside]
    shared[meeting[~is_inside]] = polygons_only(
        shapely.intersection(outer[~is_inside], inner[~is_inside])
    )
    return shared


def tiles(shape: Any) -> Iterator[Any]:
    """Yield pieces with few vertices each, so that a clip does not read a whole outline."""
    west, south, east, north = shape.bounds
    is_tiny = max(east - west, north - south) < 1e-4
    if is_tiny or shapely.get_num_coordinates(shape) <= MOST_VERTICES_IN_A_TILE:
        yield shape
        return
    x, y = (west + east) / 2, (south + north) / 2
    if east - west > north - south:
        halves = shapely.box([west, x], south, [x, east], north)
    else:
        halves = shapely.box(west, [south, y], east, [y, north])
    for half in polygons_only(shapely.intersection(shape, halves)):
        if half is not None:
            yield from tiles(half)
