"""Lends DuckDB the geometry that it lacks, for the macros in `macros/dialect/geometry.sql`.

Shapes are WKB. shapely is imported at the first call, which a home with no land never makes.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow as pa

from porteira.formats.shape_columns import cleaned_columns, measured_columns

if TYPE_CHECKING:
    from porteira.formats.geometry import Shapes

_MEASURES = (
    "shape blob, shape_hectares double, west double, south double, east double, north double"
)


def _shapes(wkb: Any) -> "Shapes":
    """Parse each distinct shape once."""
    import shapely

    distinct = wkb.combine_chunks().dictionary_encode(null_encoding="encode")
    parsed = shapely.from_wkb(distinct.dictionary.to_numpy(zero_copy_only=False))
    shapes: Shapes = parsed[distinct.indices.to_numpy()]
    return shapes


def _struct(columns: dict[str, Any]) -> Any:
    return pa.StructArray.from_arrays(list(columns.values()), names=list(columns))


def _hectares(wkb: Any) -> Any:
    from porteira.formats import geometry

    return pa.array(geometry.hectares(_shapes(wkb)), mask=wkb.is_null().to_numpy())


def _measured(shapes: "Shapes") -> Any:
    import shapely

    from porteira.formats.geometry import METRES_PER_DEGREE

    width = 2 * shapely.area(shapes) / shapely.length(shapes) * METRES_PER_DEGREE
    return _struct(measured_columns(shapes) | {"mean_width": pa.array(width, from_pandas=True)})


def _measured_intersection(first: Any, second: Any) -> Any:
    from porteira.formats import geometry

    return _measured(geometry.intersections(_shapes(first), _shapes(second)))


def _from_wkt(texts: Any) -> Any:
    import pyarrow.compute as pc
    import shapely

    bare = pc.replace_substring_regex(texts, r"(?i)^\s*SRID=\d+;", "")
    return _struct(cleaned_columns(shapely.from_wkt(bare.to_numpy(), on_invalid="fix")))


def _union(groups: Any) -> Any:
    import shapely

    unions = [shapely.union_all(shapely.from_wkb(each or [])) for each in groups.to_pylist()]
    return pa.array([None if each.is_empty else each.wkb for each in unions], pa.binary())


def _tiles(wkb: Any) -> Any:
    import numpy as np

    from porteira.formats import geometry

    tiles = [list(geometry.tiles(each)) if each else [] for each in _shapes(wkb)]
    every = np.array([tile for own in tiles for tile in own], object)
    offsets = pa.array(np.cumsum([0, *map(len, tiles)]), pa.int32())
    return pa.ListArray.from_arrays(offsets, _struct(measured_columns(every)))


def _meet(first: Any, second: Any) -> Any:
    import shapely

    return pa.array(shapely.intersects(_shapes(first), _shapes(second)))


def _share_land(first: Any, second: Any) -> Any:
    import shapely

    return pa.array(shapely.relate_pattern(_shapes(first), _shapes(second), "2********"))


def _is_narrower(wkb: Any, metres: Any) -> Any:
    import shapely

    from porteira.formats.geometry import METRES_PER_DEGREE

    core = shapely.buffer(_shapes(wkb), -metres.to_numpy() / 2 / METRES_PER_DEGREE, quad_segs=2)
    return pa.array(shapely.is_empty(core))


def _inner_point(wkb: Any) -> Any:
    import shapely

    x, y, *_ = shapely.bounds(shapely.point_on_surface(_shapes(wkb))).T
    return _struct(
        {"longitude": pa.array(x, from_pandas=True), "latitude": pa.array(y, from_pandas=True)}
    )


_MEASURED = f"struct({_MEASURES}, mean_width double)"
_FUNCTIONS: dict[str, tuple[Callable[..., Any], list[str], str]] = {
    "shape_hectares": (_hectares, ["blob"], "double"),
    "measured_shape": (lambda wkb: _measured(_shapes(wkb)), ["blob"], _MEASURED),
    "measured_intersection": (_measured_intersection, ["blob", "blob"], _MEASURED),
    "shape_from_wkt": (
        _from_wkt,
        ["varchar"],
        f"struct({_MEASURES}, was_repaired boolean, shape_fault varchar)",
    ),
    "shape_union": (_union, ["blob[]"], "blob"),
    "shape_tiles": (_tiles, ["blob"], f"struct({_MEASURES})[]"),
    "shapes_meet": (_meet, ["blob", "blob"], "boolean"),
    "shapes_share_land": (_share_land, ["blob", "blob"], "boolean"),
    "shape_is_narrower": (_is_narrower, ["blob", "double"], "boolean"),
    "shape_inner_point": (_inner_point, ["blob"], "struct(longitude double, latitude double)"),
}


def add_shape_functions(connection: Any) -> None:
    for name, (function, arguments, result) in _FUNCTIONS.items():
        # An earlier connection to the same database may have added it.
        with suppress(duckdb.CatalogException):
            connection.create_function(
                name,
                function,
                list(map(connection.sqltype, arguments)),
                connection.sqltype(result),
                type="arrow",
                null_handling="special",
                # Or a filter on the result would call the function a second time.
                side_effects=True,
            )
