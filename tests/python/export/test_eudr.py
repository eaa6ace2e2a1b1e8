import json
import math
import random
from decimal import Decimal

import pytest
import shapely
from shapely import MultiPolygon, Point, Polygon, box

from porteira.export.eudr.files import Limits, write_eudr

FARM = dict.fromkeys(
    ["tax_number", "name", "code", "geocode", "city", "state", "first_on", "last_on", "method"]
) | {"tier": 1, "head": 1.0, "permits": 1, "placement": "placed", "result": "none found"}
SQUARE = box(-52.02, -6.02, -52, -6)


def export(folder, shapes, **options):
    outlines = [
        {"car_code": f"PA-{at}", "shape": shape.wkb, "hectares": 5.0}
        | dict(zip(("longitude", "latitude"), shape.point_on_surface().coords[0], strict=True))
        for at, shape in enumerate(shapes)
    ]
    farms = [FARM | {"car_code": each["car_code"], "farmer": 'Zé "Q"'} for each in outlines]
    return write_eudr(folder / "lot", farms, outlines, **options).geojson


def accepted(path):
    """Return a file's features, after checking each of the EU system's rules."""
    assert path.stat().st_size <= 25_000_000
    collection = json.loads(path.read_text(encoding="utf-8"), parse_float=Decimal)
    assert collection["type"] == "FeatureCollection"
    features = collection["features"]
    assert 0 < len({each["properties"]["ProductionPlace"] for each in features}) <= 1000
    for feature in features:
        properties, geometry = feature["properties"], feature["geometry"]
        assert feature["type"] == "Feature"
        assert set(properties) <= {"ProducerName", "ProducerCountry", "ProductionPlace", "Area"}
        assert properties["ProducerCountry"] == "BR"
        coordinates = geometry["coordinates"]
        if geometry["type"] == "Point":
            assert properties["Area"] >= Decimal("0.0001")
            check_position(*coordinates)
            continue
        for rings in {"Polygon": [coordinates], "MultiPolygon": coordinates}[geometry["type"]]:
            [ring] = rings  # A second would be a hole.
            assert len(ring) >= 4 and ring[0] == ring[-1]
            assert len(set(map(tuple, ring))) == len(ring) - 1
            assert Polygon(ring).area > 0
            for position in ring:
                check_position(*position)
        assert shape_of(feature).is_valid
    return features


def check_position(longitude, latitude):
    """With exactly six decimals, the system's cut changes nothing."""
    assert -74 < longitude < -34 < latitude < 6
    assert longitude.as_tuple().exponent == latitude.as_tuple().exponent == -6


def shape_of(feature):
    return shapely.from_geojson(json.dumps(feature["geometry"], default=float))


def blob(chance, x, y, radius):
    angles = sorted(chance.uniform(0, 2 * math.pi) for _ in range(chance.randint(3, 30)))
    reaches = [(angle, radius * chance.uniform(0.3, 1)) for angle in angles]
    ring = [(x + far * math.cos(angle), y + far * math.sin(angle)) for angle, far in reaches]
    return shapely.make_valid(Polygon(ring), method="structure", keep_collapsed=False)


@pytest.mark.parametrize("radius", [1e-2, 1e-4, 1e-5])
def test_any_outline_meets_the_rules_and_keeps_its_land(tmp_path, radius):
    chance, shapes = random.Random(radius), []
    for _ in range(40):
        holes = [
            blob(chance, *(at + chance.uniform(-radius, radius) for at in (-52, -6)), radius / 5)
            for _ in range(12)
        ]
        shapes.append(blob(chance, -52, -6, radius) - shapely.union_all(holes))
    assert any(part.interiors for shape in shapes for part in shapely.get_parts(shape))
    [path] = export(tmp_path, shapes)
    features = accepted(path)
    for at, shape in enumerate(shapes):
        own = [each for each in features if each["properties"]["ProductionPlace"] == f"PA-{at}"]
        written = shapely.union_all(list(map(shape_of, own)))
        assert own
        assert abs(written.area - shape.area) <= shape.length * 2e-6


def test_a_hole_is_cut_out_and_not_filled(tmp_path):
    hole = box(-52.015, -6.015, -52.005, -6.005)
    features = accepted(*export(tmp_path, [SQUARE - hole]))
    assert len(features) == 2
    assert shapely.union_all(list(map(shape_of, features))).equals(SQUARE - hole)


def test_parts_that_lie_apart_stay_one_feature(tmp_path):
    [feature] = accepted(*export(tmp_path, [MultiPolygon([SQUARE, box(-51, -6, -50.9, -5.9)])]))
    assert feature["geometry"]["type"] == "MultiPolygon"


def test_an_outline_too_thin_or_too_large_becomes_a_point_with_its_area(tmp_path):
    shapes = [box(-52.0000002, -6.01, -52.0000001, -6), Point(-52, -6).buffer(0.01, quad_segs=50)]
    features = accepted(*export(tmp_path, shapes, limits=Limits(bytes=1000)))
    assert [(each["geometry"]["type"], each["properties"]["Area"]) for each in features] == [
        ("Point", 5)
    ] * 2


def test_files_are_split_at_a_thousand_producers_and_a_later_export_leaves_none_behind(tmp_path):
    assert [len(accepted(path)) for path in export(tmp_path, [SQUARE] * 1001)] == [1000, 1]
    (tmp_path / "lot-9.geojson").write_text("the user's own")
    export(tmp_path, [SQUARE] * 1000)
    assert {path.name for path in tmp_path.glob("*.geojson")} == {"lot.geojson", "lot-9.geojson"}


def test_files_are_split_at_the_limit_of_bytes(tmp_path):
    size = export(tmp_path, [SQUARE] * 3)[0].stat().st_size
    for limit, counts in ((size, [3, 3]), (size - 1, [2, 2, 2])):
        paths = export(tmp_path, [SQUARE] * 6, limits=Limits(bytes=limit))
        assert [len(accepted(path)) for path in paths] == counts
    assert Limits() == Limits(producers=1000, bytes=25_000_000)


def test_names_are_written_only_when_asked_for(tmp_path):
    assert "ProducerName" not in accepted(*export(tmp_path, [SQUARE]))[0]["properties"]
    [feature] = accepted(*export(tmp_path, [SQUARE], name_producers=True))
    assert feature["properties"]["ProducerName"] == 'Zé "Q"'
