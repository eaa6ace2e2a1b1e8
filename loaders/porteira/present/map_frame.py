"""What the maps of Brazil share: their projection, the states' borders and the municipalities."""

import csv
import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from porteira.answers.records import Record
from porteira.core.settings import load_settings

KM_PER_DEGREE = 111.2
_LEAST_SPAN = 3.0


class Frame:
    """An equirectangular view that holds all the points, true to scale at its middle."""

    def __init__(self, points: Sequence[Record], width: int, height: int, margin: float) -> None:
        latitudes = [point["latitude"] for point in points]
        longitudes = [point["longitude"] for point in points]
        self.width, self.height = width, height
        self.latitude = midpoint(latitudes)
        self.longitude = midpoint(longitudes)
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


def midpoint(values: Sequence[float]) -> float:
    return (min(values) + max(values)) / 2


@cache
def state_borders() -> Sequence[Record]:
    return list(json.loads(files(__package__).joinpath("states.geojson").read_bytes())["features"])


@cache
def municipalities() -> Mapping[str, Record]:
    """Return by geocode the name, state, latitude and longitude of each one that has a centre."""
    seed = load_settings().project / "seeds" / "places" / "municipalities.csv"
    with seed.open(encoding="utf-8-sig", newline="") as file:
        return {
            row["geocode"]: row | {axis: float(row[axis]) for axis in ("latitude", "longitude")}
            for row in csv.DictReader(file)
            if row["latitude"] and row["longitude"]
        }
