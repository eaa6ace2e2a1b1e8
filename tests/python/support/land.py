"""Invented shapes, drawn in metres from a point in Pará, and files of them."""

import json
import warnings
import zipfile
from functools import cache

import pyarrow as pa
import pyogrio
import pyproj
import shapely

from porteira.sources.declarations.catalog import load_sources
from porteira.sources.steps import Job, accept_unchecked
from support.home import PROJECT

_ELLIPSOID = pyproj.Geod(ellps="GRS80")
# The lengths of a degree at 6.5° south.
_METRES = (110_609, 110_588)


def placed(shape):
    return shapely.transform(shape, lambda points: points / _METRES + (-52, -6.5))


def plot(x, y, width, height):
    return placed(shapely.box(x, y, x + width, y + height))


def geodesic_hectares(shape):
    outline = shapely.orient_polygons(shapely.segmentize(shape, 0.001))
    return _ELLIPSOID.geometry_area_perimeter(outline)[0] / 10_000


def car_code(number, municipality="PA-1507300"):
    return f"{municipality}-{number:032}"


def farm(number, shape, municipality="PA-1507300", **fields):
    return shape, {"cod_imovel": car_code(number, municipality), "status_imovel": "AT", **fields}


def geojson(features):
    return json.dumps(
        {
            "type": "FeatureCollection",
            "features": [
                {
                    "type": "Feature",
                    "geometry": shape and shapely.geometry.mapping(shape),
                    "properties": fields,
                }
                for shape, fields in features
            ],
        }
    )


def write_shapes(path, features, crs="EPSG:4674", **options):
    """The format goes by the file's ending. A `.zip` is a zipped shapefile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".geojson":
        path.write_text(geojson(features))
    elif path.suffix == ".zip":
        folder = path.with_suffix("")
        write_shapes(folder / f"{path.stem}.shp", features, crs, **options)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted(folder.iterdir()):
                archive.write(file, file.name)
                file.unlink()
    else:
        rows = pa.Table.from_pylist([{**fields, "wkb": shape.wkb} for shape, fields in features])
        # GDAL remarks on the names that a shapefile shortens.
        with warnings.catch_warnings(action="ignore"):
            pyogrio.write_arrow(
                rows, path, geometry_name="wkb", geometry_type="Polygon", crs=crs, **options
            )
    return path


@cache
def sources():
    return load_sources(PROJECT)


def load(home, name, path, **params):
    accept_unchecked(home.path, Job(sources()[name], path, params))
