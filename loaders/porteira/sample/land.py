"""Invented CAR properties for the invented farms, with some clearing and a table of ties."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import duckdb

from porteira.sample.world import PLANTED, World, all_municipalities, create_world

# As shares of a farm's width, from its south-west corner.
_OUTLINE = ((0, 0), (1, 0.1), (0.9, 0.8), (0.5, 0.7), (0.4, 1), (0, 0.9), (0, 0))
_CLEARING = ((0.2, 0.2), (0.55, 0.25), (0.5, 0.5), (0.25, 0.45), (0.2, 0.2))
_FARMS = f"""
    select
        -- A real code ends in a hash, and never in a small number.
        printf('%s-%s-%032X', farms.state, farms.geocode, 4096 + number) as car_code,
        farms.code,
        towns.longitude::double + number % 8 * 0.05 as west,
        towns.latitude::double + number // 8 % 4 * 0.05 as south,
        0.02 + 0.025 * chance(60, number) as side,
        if(farms.state in ('PA', 'RO', 'MT'), 'Amazonia', 'Cerrado') as biome,
        if(chance(61, number) < 0.15, 2009 + pick(17, 62, number), 2008) as cleared_in,
        chance(63, number) < 0.7 as is_tied
    from world.farms inner join {{towns}} as towns using (geocode)
    where farms.tax_number not in {tuple(each.tax_number for each in PLANTED)}
    order by number
"""


def write_land(folder: Path, world: World, samples: Mapping[str, Path]) -> dict[str, Path]:
    """Write the sources' own samples, which hold the planted farms, with the other farms added."""
    with duckdb.connect() as connection:
        create_world(connection, world)
        query = _FARMS.replace("{towns}", all_municipalities())
        farms = connection.sql(query).to_arrow_table().to_pylist()
    added = {
        "car": [
            _feature(farm, _OUTLINE, cod_imovel=farm["car_code"], status_imovel="AT")
            for farm in farms
        ],
        "prodes": list(map(_clearing, farms)),
    }
    for source, features in added.items():
        [sample] = samples[source].iterdir()
        collection = json.loads(sample.read_text(encoding="utf-8"))
        collection["features"] += features
        (folder / source).mkdir(parents=True, exist_ok=True)
        (folder / source / f"BR--invented_{source}.geojson").write_text(json.dumps(collection))
    [ties] = shutil.copytree(samples["property_ties"], folder / "property_ties").iterdir()
    with ties.open("a", encoding="utf-8") as file:
        file.writelines(
            f"{farm['car_code']},,{farm['code']}\n" for farm in farms if farm["is_tied"]
        )
    return {source: folder / source for source in (*added, "property_ties")}


def _clearing(farm: Mapping[str, Any]) -> dict[str, Any]:
    """Most farms have one only beside them, which shows that PRODES covers the place."""
    year = farm["cleared_in"]
    if year == 2008:
        farm = {**farm, "south": farm["south"] - 0.004, "side": 0.005}
    return _feature(
        farm,
        _CLEARING,
        uuid=f"invented-{farm['code']}",
        main_class="DESMATAMENTO",
        class_name=f"d{year}",
        year=year,
        source=farm["biome"],
    )


def _feature(
    farm: Mapping[str, Any], ring: tuple[tuple[float, float], ...], **properties: object
) -> dict[str, Any]:
    points = [(farm["west"] + x * farm["side"], farm["south"] + y * farm["side"]) for x, y in ring]
    geometry = {"type": "Polygon", "coordinates": [points]}
    return {"type": "Feature", "properties": properties, "geometry": geometry}
