"""Writes a chain's properties as GeoJSON, split at the EU system's limits, and lists its farms."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from porteira.core import files
from porteira.export.eudr.geometry import point_geometry, polygon_geometries
from porteira.formats.spreadsheet import write_table

Row = Mapping[str, Any]

_START, _BETWEEN, _END = '{"type":"FeatureCollection","features":[\n', ",\n", "\n]}\n"
_LEAST_AREA = 0.0001
_FARM_COLUMNS = (
    *("tier", "tax_number", "farmer", "name", "code", "geocode", "city", "state", "head"),
    *("permits", "first_on", "last_on", "car_code", "method"),
)


@dataclass(frozen=True)
class Limits:
    """Of one commodity in one statement. Each property is counted as a producer."""

    producers: int = 1_000
    bytes: int = 25_000_000


@dataclass(frozen=True)
class Written:
    geojson: list[Path]
    placed: Path
    not_placed: Path


def write_eudr(
    stem: Path,
    farms: Sequence[Row],
    outlines: Sequence[Row],
    *,
    name_producers: bool = False,
    limits: Limits | None = None,
) -> Written:
    """Write files whose names start with `stem`, in place of those of an earlier export."""
    limits = limits or Limits()
    placed = [farm for farm in farms if farm["placement"] == "placed"]
    owners = defaultdict(set)
    for farm in placed:
        if name_producers and farm["farmer"]:
            owners[farm["car_code"]].add(farm["farmer"])
    places = (
        (each["car_code"], _features(each, sorted(owners[each["car_code"]]), limits))
        for each in outlines
    )
    parts = list(_within_limits(places, limits))
    suffixes = [f"-{number}" for number in range(1, len(parts) + 1)] if len(parts) != 1 else [""]
    written = Written(
        [stem.with_name(f"{stem.name}{suffix}.geojson") for suffix in suffixes],
        stem.with_name(f"{stem.name}-placed.csv"),
        stem.with_name(f"{stem.name}-not-placed.csv"),
    )
    earlier = _earlier_parts(stem, written.placed)
    file_names: dict[str, str] = {}
    for path, part in zip(written.geojson, parts, strict=True):
        files.write_text(path, _START + _BETWEEN.join(part.values()) + _END)
        file_names |= dict.fromkeys(part, path.name)
    for path in earlier - set(written.geojson):
        path.unlink(missing_ok=True)
    rest = (farm for farm in farms if farm["placement"] != "placed")
    write_table(
        written.not_placed,
        _table(({**farm, "why": farm["placement"]} for farm in rest), "why"),
    )
    in_files = (
        {**farm, "land": farm["result"], "file": file_names[farm["car_code"]]} for farm in placed
    )
    write_table(written.placed, _table(in_files, "land", "file"))
    return written


def _features(outline: Row, owners: Sequence[str], limits: Limits) -> str:
    """A point is enough for cattle, and stands in for an outline that cannot be given."""
    properties = {"ProducerCountry": "BR", "ProductionPlace": outline["car_code"]}
    if owners:
        properties = {"ProducerName": "; ".join(owners), **properties}
    geometries = polygon_geometries(outline["shape"])
    text = _BETWEEN.join(_feature(properties, each) for each in geometries)
    if text and len((_START + text + _END).encode()) <= limits.bytes:
        return text
    area = max(round(outline["hectares"], 4), _LEAST_AREA)
    point = point_geometry(outline["longitude"], outline["latitude"])
    return _feature({**properties, "Area": area}, point)


def _feature(properties: Row, geometry: str) -> str:
    described = json.dumps(properties, ensure_ascii=False, separators=(",", ":"))
    return f'{{"type":"Feature","properties":{described},"geometry":{geometry}}}'


def _within_limits(places: Iterable[tuple[str, str]], limits: Limits) -> Iterator[dict[str, str]]:
    """Yield the features of each file, by CAR code."""
    part: dict[str, str] = {}
    size = frame = len(_START + _END) - len(_BETWEEN)
    for code, text in places:
        added = len(text.encode()) + len(_BETWEEN)
        if part and (len(part) == limits.producers or size + added > limits.bytes):
            yield part
            part, size = {}, frame
        part[code] = text
        size += added
    if part:
        yield part


def _earlier_parts(stem: Path, placed_list: Path) -> set[Path]:
    """Return the files that an earlier export's list names. No other file is ever removed."""
    if not placed_list.exists():
        return set()
    name = rf',"?({re.escape(stem.name)}(?:-\d+)?\.geojson)"?$'
    text = placed_list.read_text(encoding="utf-8", errors="replace")
    return {stem.with_name(found) for found in re.findall(name, text, re.MULTILINE)}


def _table(farms: Iterable[Row], *more_columns: str) -> Iterator[Sequence[str]]:
    columns = (*_FARM_COLUMNS, *more_columns)
    yield columns
    for farm in sorted(farms, key=lambda farm: (farm["tier"], -(farm["head"] or 0))):
        yield [_cell(farm[column]) for column in columns]


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".removesuffix(".00")
    return "" if value is None else str(value)
