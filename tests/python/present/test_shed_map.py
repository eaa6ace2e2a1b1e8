import csv
import json
import random
import re
from html import unescape
from importlib.resources import files
from itertools import combinations, pairwise

import pytest

from porteira.present.shed_map import shed_map
from support.home import PROJECT

with (PROJECT / "seeds" / "places" / "municipalities.csv").open(encoding="utf-8") as seed:
    TOWNS = [
        row | {"latitude": float(row["latitude"]), "longitude": float(row["longitude"])}
        for row in csv.DictReader(seed)
    ]
LABEL = re.compile(
    r'<text text-anchor="middle" transform="translate\(([\d.]+),([\d.]+)\)"[^>]*'
    r'font-size="([\d.]+)px"[^>]*>([^<]+)</text>'
)


def is_inside(town, ring):
    east, north = town["longitude"], town["latitude"]
    crossings = sum(
        (y1 > north) != (y2 > north) and east < x1 + (north - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise(ring)
    )
    return crossings % 2 == 1


def test_each_states_border_holds_its_municipalities():
    borders = json.loads(files("porteira.present").joinpath("states.geojson").read_bytes())
    polygons = {
        state["properties"]["state"]: state["geometry"]["coordinates"]
        for state in borders["features"]
    }
    assert polygons.keys() == {town["state"] for town in TOWNS}
    towns = TOWNS[::5]
    inside = sum(
        any(is_inside(town, polygon[0]) for polygon in polygons[town["state"]]) for town in towns
    )
    assert inside > 0.99 * len(towns)


@pytest.mark.parametrize(("states", "count"), [("PA", 1), ("PA TO", 40), ("GO MG SP RO", 600)])
def test_no_label_covers_another(states, count):
    chance = random.Random(count)
    origins = chance.sample([town for town in TOWNS if town["state"] in states], count)
    shed = [
        town | {"direct_head": 900 / rank, "indirect_head": 50, "is_listed": rank % 7 == 0}
        for rank, town in enumerate(origins, 1)
    ]
    labels = {
        (unescape(text), float(x), float(y), float(size))
        for x, y, size, text in LABEL.findall(shed_map(shed, origins[:1], TOWNS))
    }
    names = {label[0] for label in labels}
    assert origins[0]["name"] in names
    assert names & set(states.split())
    for (a, ax, ay, a_size), (b, bx, by, b_size) in combinations(labels, 2):
        # Half an em a letter is Arial's average.
        across = (len(a) * a_size + len(b) * b_size) / 4
        assert abs(ax - bx) > across or abs(ay - by) > (a_size + b_size) / 2, (a, b)
