"""Invented properties against invented clearings, beside `geopandas.overlay`.

Scale 1 is 1.5 million against 3 million. geopandas holds everything in memory, so it is compared
on a fifth of that.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyogrio
import shapely

from benchmarks.measure import Figure, Usage, measure, porteira

PROPERTIES, CLEARINGS = 1_500_000, 3_000_000
COMPARED_SHARE = 0.2
# As in the Legal Amazon's settled land: about 2,500 properties to a square degree.
SQUARE_DEGREES_PER_PROPERTY = 0.0004
_ROWS_PER_FILE = 250_000
_BUILD = ("dbt", "build", "--select", "+geo_property_checks", "--exclude", "resource_type:test")

# It reads the same files, and gives each pair's hectares. It merges nothing and keeps slivers.
_OVERLAY = """
import sys, pathlib, time, geopandas, pandas
folder = pathlib.Path(sys.argv[1])
car, prodes = (
    pandas.concat(geopandas.read_file(f, use_arrow=True) for f in (folder / name).glob("*.shp"))
    for name in ("car", "prodes")
)
started = time.perf_counter()
pieces = geopandas.overlay(car, prodes, keep_geom_type=True)
(folder / "overlay_seconds").write_text(str(time.perf_counter() - started))
pieces["hectares"] = pieces.to_crs("EPSG:6933").area / 10_000
pieces.to_parquet(folder / "overlay.parquet")
"""


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    part = folder / "part"
    landing, overlay = _load_and_overlay(part, scale * COMPARED_SHARE, seed)
    theirs = measure([sys.executable, "-c", _OVERLAY, part])
    call = float((part / "overlay_seconds").read_text(encoding="utf-8"))
    yield Figure("geopandas.overlay, on a fifth", call, "s")
    yield Figure("  over geo.intersections", call / _clipping_seconds(part), "x", at_least=2)
    yield Figure("the same, from the files to a stored table", theirs.seconds, "s")
    yield Figure("  peak memory", theirs.peak_gb, "GB")
    yield Figure("  over building all of geo", theirs.seconds / overlay.seconds, "x", at_least=2)
    yield Figure("  over landing too", theirs.seconds / (landing + overlay.seconds), "x")
    yield Figure("  difference in hectares", _difference(part) * 100, "%", at_most=0.1)

    landing, overlay = _load_and_overlay(folder / "whole", scale, seed)
    yield Figure("landing all properties and clearings", landing / 60, "min")
    yield Figure("building all of geo", overlay.seconds / 60, "min")
    yield Figure("  both", (landing + overlay.seconds) / 60, "min", at_most=15)
    yield Figure("  peak memory", overlay.peak_gb, "GB", at_most=4)


def _load_and_overlay(folder: Path, scale: float, seed: int) -> tuple[float, Usage]:
    """Return the seconds that landing takes, and what the build takes."""
    write_land(folder, scale, seed)
    home = folder / "home"
    accept = (
        "import sys, pathlib; from porteira.core.settings import load_settings as load; "
        "from porteira.sources import steps; from porteira.sources.declarations import catalog; "
        "[source] = catalog.find_sources(load().project, sys.argv[1:2]); "
        "steps.accept_unchecked(load().home, steps.Job(source, pathlib.Path(sys.argv[2])))"
    )
    # This parses the project, and builds the empty tables of the other layers.
    porteira(home, *_BUILD)
    landing = sum(
        measure(
            [sys.executable, "-c", accept, name, folder / name], {"PORTEIRA_HOME": str(home)}
        ).seconds
        for name in ("car", "prodes")
    )
    return landing, porteira(home, *_BUILD)


def _clipping_seconds(folder: Path) -> float:
    [results] = (folder / "home" / "dbt").rglob("run_results.json")
    return sum(
        float(each["execution_time"])
        for each in json.loads(results.read_bytes())["results"]
        if each["unique_id"].endswith(".geo_intersections")
    )


def _difference(folder: Path) -> float:
    with duckdb.connect(folder / "home" / "porteira.duckdb", read_only=True) as connection:
        [(ours,)] = connection.sql("select sum(overlap_hectares) from geo.overlaps").fetchall()
        pieces = connection.read_parquet(str(folder / "overlay.parquet"))
        [(theirs,)] = pieces.aggregate("sum(hectares)").fetchall()
    return abs(float(ours) / float(theirs) - 1)


def write_land(folder: Path, scale: float, seed: int) -> None:
    """Properties fall at random, and so overlap. Clearings have a plot each, as in PRODES."""
    random = np.random.default_rng(seed)
    properties, clearings = int(PROPERTIES * scale), int(CLEARINGS * scale)
    side = min(np.sqrt(properties * SQUARE_DEGREES_PER_PROPERTY), 16)
    corner = np.array([-58.0, -17.0])
    plots = int(np.ceil(np.sqrt(clearings)))
    for start in range(0, properties, _ROWS_PER_FILE):
        ids = np.arange(start, min(start + _ROWS_PER_FILE, properties))
        centres = corner + random.uniform(0, side, (len(ids), 2))
        radii = np.minimum(random.lognormal(np.log(0.005), 0.7, len(ids)), 0.1)
        columns = {"cod_imovel": [f"MT-5100000-{each:032X}" for each in ids]}
        _write(folder / "car", start, _outlines(random, centres, radii, 12), columns)
    for start in range(0, clearings, _ROWS_PER_FILE):
        ids = np.arange(start, min(start + _ROWS_PER_FILE, clearings))
        plot = side / plots
        centres = corner + (np.column_stack(np.divmod(ids, plots)) + 0.5) * plot
        # One in fifty runs into its neighbours.
        largest = np.where(ids % 50 == 0, plot, plot / 2)
        radii = np.minimum(random.lognormal(np.log(0.002), 0.7, len(ids)), largest)
        columns = {
            "uuid": [f"{each:036}" for each in ids],
            "year": [str(year) for year in random.integers(2008, 2026, len(ids))],
        }
        _write(folder / "prodes", start, _outlines(random, centres, radii, 40), columns)


def _outlines(
    random: np.random.Generator, centres: np.ndarray, radii: np.ndarray, vertices: int
) -> pa.Array:  # type: ignore[type-arg]
    angles = np.linspace(0, 2 * np.pi, vertices, endpoint=False)
    reach = radii[:, None] * random.uniform(0.7, 1, (len(radii), vertices))
    offsets = np.stack([reach * np.cos(angles), reach * np.sin(angles)], axis=-1)
    return pa.array(shapely.to_wkb(shapely.polygons(centres[:, None] + offsets)), pa.binary())


def _write(folder: Path, number: int, shapes: object, columns: dict[str, list[str]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pyogrio.write_arrow(
        pa.table({**columns, "shape": shapes}),
        folder / f"BR--{number}.shp",
        geometry_name="shape",
        geometry_type="Polygon",
        crs="EPSG:4674",
    )
