"""The columns that a shape is stored with, and how they are filled from shapely's arrays."""

from typing import TYPE_CHECKING, Any

import pyarrow as pa

if TYPE_CHECKING:
    from porteira.formats.geometry import Shapes

BOX = ("west", "south", "east", "north")
# The macro `shape_column_types` lists them too.
SHAPE_COLUMNS: dict[str, pa.DataType] = {
    "shape": pa.binary(),
    "shape_hectares": pa.float64(),
    **dict.fromkeys(BOX, pa.float64()),
    "was_repaired": pa.bool_(),
    "shape_fault": pa.string(),
}


def measured_columns(shapes: "Shapes") -> dict[str, Any]:
    """Return the WKB, hectares and box of each shape, all null for a missing one."""
    import shapely

    from porteira.formats import geometry

    is_missing = shapely.is_missing(shapes)
    measures = [geometry.hectares(shapes), *shapely.bounds(shapes).T]
    return {"shape": pa.array(shapely.to_wkb(shapes), pa.binary())} | {
        name: pa.array(values, mask=is_missing)
        for name, values in zip(("shape_hectares", *BOX), measures, strict=True)
    }


def cleaned_columns(published: "Shapes") -> dict[str, Any]:
    """Return all of `SHAPE_COLUMNS`, for shapes as a publisher drew them."""
    from porteira.formats import geometry

    shapes, was_repaired, faults = geometry.cleaned(published)
    return measured_columns(shapes) | {
        "was_repaired": pa.array(was_repaired),
        "shape_fault": pa.array(faults, pa.string()),
    }


def wkt_column(shapes: "Shapes") -> Any:
    import shapely

    return pa.array(shapely.to_wkt(shapes, rounding_precision=8, output_dimension=2), pa.string())
