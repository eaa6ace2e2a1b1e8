"""A document as GeoJSON: each row is a feature, with no geometry where its place is unknown."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from decimal import Decimal
from pathlib import Path

from pydantic_core import to_json

from porteira.answers.records import Record
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.present.document import Document, Section
from porteira.present.document_text import flat_value
from porteira.present.document_workbook import source_line
from porteira.present.map_frame import municipalities

_SHAPES = ("outline", "shape")
_ENDS = ("origin_geocode", "destination_geocode")
_Centres = Mapping[str, tuple[float, float]]
_Placer = Callable[[Record], Record | None]


def has_places(section: Section) -> bool:
    return bool(_placers(section.fields, {}))


def write_map(document: Document, path: Path) -> None:
    centres = {code: (at["longitude"], at["latitude"]) for code, at in municipalities().items()}
    sections = document.sections[: 1 if document.is_one_table else None]
    placed = [(each, placers) for each in sections if (placers := _placers(each.fields, centres))]
    if not placed:
        raise PorteiraError(
            _(
                "These rows have no place. A map needs a column shape or geocode, longitude and "
                "latitude, or origin_geocode and destination_geocode."
            )
        )
    about = {
        "type": "FeatureCollection",
        "description": document.title,
        "sources": list(map(source_line, document.sources)),
        "limits": [
            *document.caveats(),
            _("A row placed by a municipality stands at its centre, not where the farm is."),
        ],
    }
    features = (f for each in placed for f in _features(*each, is_named=len(sections) > 1))
    with path.open("wb") as file:
        file.write(to_json(about)[:-1] + b',"features":[')
        for at, feature in enumerate(features):
            file.write(b",\n" if at else b"\n")
            file.write(to_json(feature, inf_nan_mode="null", fallback=str))
        file.write(b"\n]}\n")


def _features(section: Section, placers: dict[str, _Placer], *, is_named: bool) -> Iterator[Record]:
    for row in section.rows:
        found = ((how, place(row)) for how, place in placers.items())
        placed_by, geometry = next((each for each in found if each[1]), (None, None))
        values = {
            field: float(value) if isinstance(value, Decimal) else flat_value(value)
            for field, value in row.items()
            if not _is_shape(field, value)
        }
        own = {"placed_by": placed_by} | ({"table": section.key} if is_named else {})
        yield {"type": "Feature", "geometry": geometry, "properties": values | own | values}


def _placers(fields: Collection[str], centres: _Centres) -> dict[str, _Placer]:
    """Return the ways to place a row that has these fields, the most exact first."""

    def centre(row: Record, field: str) -> tuple[float, float] | None:
        return centres.get(str(row[field]))

    placers: dict[str, _Placer] = {}
    if any(field in fields for field in _SHAPES):
        placers["shape"] = _shape
    if all(field in fields for field in _ENDS):
        placers["municipalities"] = lambda row: _line(*(centre(row, field) for field in _ENDS))
        return placers
    if "longitude" in fields and "latitude" in fields:
        placers["coordinates"] = lambda row: _point(_coordinates(row))
    codes = [field for field in fields if field.endswith("geocode")]
    if codes := ["geocode"] if "geocode" in codes else codes:
        placers["municipality"] = lambda row: _point(centre(row, codes[0]))
    return placers


def _is_shape(field: str, value: object) -> bool:
    return field in _SHAPES and isinstance(value, dict | bytes)


def _shape(row: Record) -> Record | None:
    import shapely

    given = next((row[field] for field in _SHAPES if _is_shape(field, row.get(field))), None)
    if given is None:
        return None
    try:
        is_wkb = isinstance(given, bytes)
        shape = shapely.from_wkb(given) if is_wkb else shapely.from_geojson(json.dumps(given))
    except shapely.errors.GEOSException:
        raise PorteiraError(_("The column shape holds something that is no shape.")) from None
    geometry: Record = json.loads(shapely.to_geojson(shapely.orient_polygons(shape)))
    return geometry


def _coordinates(row: Record) -> tuple[float, float] | None:
    try:
        longitude, latitude = float(row["longitude"]), float(row["latitude"])
    except (TypeError, ValueError):
        return None
    return (longitude, latitude) if abs(longitude) <= 180 and abs(latitude) <= 90 else None


def _point(position: tuple[float, float] | None) -> Record | None:
    return {"type": "Point", "coordinates": position} if position else None


def _line(start: tuple[float, float] | None, end: tuple[float, float] | None) -> Record | None:
    """Within one municipality a line would have no length, and a map would not draw it."""
    if not (start and end):
        return None
    return _point(start) if start == end else {"type": "LineString", "coordinates": [start, end]}
