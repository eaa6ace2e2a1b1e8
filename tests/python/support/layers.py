"""A map server's CSV, as the same layer in its other formats."""

import csv
import json
import shutil

import pyarrow as pa
import pyogrio
import shapely


def _read(file):
    header, *rows = csv.reader(file.read_text("utf-8").splitlines())
    return [(dict(zip(header[1:-1], row[1:-1], strict=True)), row[-1] or None) for row in rows]


def as_geojson(file, without=()):
    features = [
        {
            "type": "Feature",
            "properties": {"ogc_fid": number, **fields},
            "geometry": wkt and shapely.from_wkt(wkt).__geo_interface__,
        }
        for number, (fields, wkt) in enumerate(_read(file), 1)
        if number not in without
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def as_zipped_shapefile(file, folder):
    """Field names are cut to ten letters, and the text is Windows-1252 with no `.cpg`."""
    rows = [
        {name[:10]: text for name, text in fields.items()} | {"wkb": shapely.from_wkt(wkt).wkb}
        for fields, wkt in _read(file)
    ]
    (parts := folder / file.stem).mkdir(parents=True)
    pyogrio.write_arrow(
        pa.Table.from_pylist(rows),
        parts / f"{file.stem}.shp",
        geometry_name="wkb",
        geometry_type="Unknown",
        crs="EPSG:4674",
        encoding="cp1252",
    )
    (parts / f"{file.stem}.cpg").unlink(missing_ok=True)
    shutil.make_archive(str(parts), "zip", parts)
    shutil.rmtree(parts)
    return folder / f"{file.stem}.zip"
