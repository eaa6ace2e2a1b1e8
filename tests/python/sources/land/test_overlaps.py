"""One home of invented land. Farm `n` is the square kilometre that begins 2n km east."""

import csv
import json
import shutil
from collections import defaultdict
from datetime import date
from importlib.resources import files
from itertools import combinations

import numpy as np
import pytest
import shapely
import shapely.affinity

from porteira.builds.ledger import load_ledger
from porteira.sample.lists import layouts
from porteira.sources.declarations.catalog import find_samples
from support.home import PROJECT, Home
from support.land import car_code, farm, geodesic_hectares, load, placed, plot, write_shapes

MERGED, SLIVERS, PATCHES, PARK, EMBARGOED, IN_PARTS, CLEAN, ALERTED = range(1, 9)
FAR, ELSEWHERE, SHAPELESS, BY_MATO_GROSSO, BY_TOCANTINS, BY_MARANHAO = range(20, 26)
MUNICIPALITY = "1507300"
BY_BORDERS = {
    BY_MATO_GROSSO: shapely.box(-52, -9.72, -51.99, -9.66),
    BY_TOCANTINS: shapely.box(-49.28, -8.2, -49.26, -8.19),
    BY_MARANHAO: shapely.box(-47.62, -4.55, -47.6, -4.54),
}
BIG_PARK = placed(shapely.Point(8000, 500).buffer(700, quad_segs=600))


def on(number, x, y, width, height):
    return plot(2000 * number + x, y, width, height)


def clearing(uuid, shape, year=2021, **fields):
    return shape, {"uuid": uuid, "year": year, "state": "PA", "source": "Amazonia", **fields}


def scattered(seed, count, size):
    random = np.random.default_rng(seed)
    corners = random.uniform((0, 10_000), (12_000, 22_000), (count, 2))
    clouds = (corner + random.uniform(0, size, (6, 2)) for corner in corners)
    return [placed(shapely.multipoints(cloud).convex_hull) for cloud in clouds]


RANDOM_FARMS, RANDOM_CLEARINGS = scattered(1, 40, 3000), scattered(2, 300, 1500)


def fill(folder):
    home = Home.create(folder / "home")

    def give(name, features, **params):
        load(home, name, write_shapes(folder / f"{name}.geojson", features), **params)

    load(
        home,
        "car",
        write_shapes(
            folder / "old.geojson",
            [
                farm(CLEAN, on(MERGED, 0, 0, 1000, 1000), status_imovel="PE"),
                farm(ELSEWHERE, plot(0, -600_000, 1000, 1000), "MT-5104526"),
            ],
        ),
    )
    give(
        "prodes",
        state="PA",
        features=[
            clearing("first", on(MERGED, 0, 0, 400, 500), 2019, image_date="2019-08-20"),
            clearing("first", on(MERGED, 0, 0, 400, 500), 2019, image_date="2019-08-20"),
            clearing("second", on(MERGED, 200, 0, 400, 500), 2022, def_cloud=1),
            clearing("within", on(MERGED, 0, 0, 100, 100), None, class_name="d2023"),
            clearing("strip", on(SLIVERS, -500, 0, 505, 1000)),
            clearing("corner", on(SLIVERS, 975, 975, 300, 300)),
            clearing("tiny", on(SLIVERS, 500, 500, 12, 12)),
            clearing("edge", on(SLIVERS, 960, 0, 300, 500)),
            *(clearing(f"row{n}", on(PATCHES, 900 + 100 * n, 0, 100, 100)) for n in range(9)),
            clearing("alone", on(PATCHES, 0, 0, 200, 200)),
            clearing("other year", on(PATCHES, 200, 0, 200, 200), 2022),
            clearing("twin a", on(PATCHES, 0, 600, 200, 200)),
            clearing("twin b", on(PATCHES, 50, 600, 200, 200)),
            *(clearing(f"r{n}", each, 2010 + n % 9) for n, each in enumerate(RANDOM_CLEARINGS)),
            *(
                clearing(f"by {n}", shapely.affinity.translate(each, -0.05))
                for n, each in BY_BORDERS.items()
            ),
        ],
    )
    in_tocantins = clearing("TO", shapely.box(-49, -8.2, -48.99, -8.19), 2020, state="TO")
    give("prodes", [in_tocantins], state="TO")
    in_maranhao = clearing("MA", shapely.box(-47.3, -4.6, -47.29, -4.59), 2008, state="MA")
    give("prodes", [in_maranhao], state="MA")
    give(
        "conservation_units",
        [
            (BIG_PARK, {"nome_uc": "Parque Inventado", "cd_cnuc": "1", "limite": "uc"}),
            (
                plot(0, -900, 99_000, 3000),
                {"nome_uc": "Parque Inventado", "cd_cnuc": "1", "limite": "za"},
            ),
            (on(PARK, -99, -99, 1200, 1200), {"nome_uc": "Área de Proteção Ambiental Suposta"}),
        ],
    )
    images = {"dtimgant": "2024-01-05", "dtimgdep": "2024-02-05"}
    around = (plot(x, y, 100, 100) for x in range(-3000, 30_000, 2000) for y in (-900, 1900))
    alerts = enumerate([on(PARK, 0, 0, 100, 100), *around])
    give("mapbiomas_alerts", [(at, {"codealerta": n, **images}) for n, at in alerts])
    give(
        "public_forests",
        state="all",
        features=[
            (on(ALERTED, 0, 0, 500, 1000), {"nome": "Sem destino", "tipo": "TIPO B"}),
            (on(CLEAN, 0, 0, 500, 1000), {"nome": "Assentamento", "tipo": "TIPO A"}),
        ],
    )
    give(
        "deter",
        municipality=MUNICIPALITY,
        features=[
            (
                on(ALERTED, 0, 0, 500, 200),
                {"gid": "1", "classname": "DEGRADACAO", "view_date": "2024-01-05"},
            ),
            (
                on(ALERTED, 0, 0, 200, 200),
                {"gid": "1", "classname": "MINERACAO", "view_date": "2024-06-05"},
            ),
        ],
    )
    notices = [
        {
            "SEQ_TAD": "1",
            "TIPO_AREA": "Desmatamento",
            "GEOM_AREA_EMBARGADA": on(EMBARGOED, 0, 0, 300, 1000).wkt,
        },
        {
            "SEQ_TAD": "2",
            "SIT_CANCELADO": "S",
            "GEOM_AREA_EMBARGADA": on(CLEAN, 0, 0, 300, 1000).wkt,
        },
        {
            "SEQ_TAD": "3",
            "DAT_DESEMBARGO": "2022-03-01",
            "GEOM_AREA_EMBARGADA": on(EMBARGOED, 0, 0, 400, 1000).wkt,
        },
        {"SEQ_TAD": "4", "GEOM_AREA_EMBARGADA": "POLYGON ((-52"},
        {"SEQ_TAD": "5"},
    ]
    header = layouts.EMBARGOES.header.split(";")
    shared = {"NOME_EMBARGADO": "FULANO INVENTADO", "DAT_EMBARGO": "2020-05-04"}
    rows = ([(shared | {"NUM_TAD": n["SEQ_TAD"]} | n).get(c, "") for c in header] for n in notices)
    (path := folder / "embargo.csv").write_text("\n".join(map(";".join, [header, *rows])))
    load(home, "ibama_embargoes", path, release="2026-09-30")
    (path := folder / "AREAS_EMBARGADAS_SEMA.csv").write_text(
        "NOME,CPF_CNPJ,T_EMBARGO,DANO,DAT_LAVRAT,N_PROCESSO,SHAPE\n"
        + "".join(
            f'Fulana Inventada,,77,Desmate,13/05/2021,1,"{plot(x, -600_000, 100, 500).wkt}"\n'
            for x in (0, 500)
        )
    )
    for sample in find_samples(PROJECT)["sema_mt_embargoes"].iterdir():
        (folder / "sema").mkdir(exist_ok=True)
        shutil.copy(path if sample.name == path.name else sample, folder / "sema")
    load(home, "sema_mt_embargoes", folder / "sema", release="2026-09-30")
    farms = [
        *(farm(n, on(n, 0, 0, 1000, 1000)) for n in range(1, 9)),
        farm(IN_PARTS, on(IN_PARTS, 0, 500, 1000, 1000)),
        farm(FAR, plot(0, 300_000, 1000, 1000)),
        farm(SHAPELESS, None),
        *(farm(n, shape) for n, shape in BY_BORDERS.items()),
        *(farm(100 + n, shape) for n, shape in enumerate(RANDOM_FARMS)),
    ]
    home.run("run", "car", "--from", write_shapes(folder / "car.geojson", farms))


@pytest.fixture(scope="module")
def land(build_once):
    return Home(build_once("land", fill) / "home")


def overlaps(land, number, layer, columns="round(hectares, 2)", key="feature_id"):
    rows = land.rows(
        f"select {key}, {columns} from geo.overlaps where car_code = $code and layer = $layer",
        {"code": car_code(number), "layer": layer},
    )
    return {row[0]: row[1] if len(row) == 2 else row[1:] for row in rows}


def checks(land, number):
    query = "select layer, status from geo.property_checks where car_code like $code"
    return dict(land.rows(query, {"code": f"%{number:032}"}))


def test_a_property_is_its_newest_rows_merged(land):
    query = "select round(hectares, 1), status from geo.properties where car_code = $code"
    assert land.rows(query, {"code": car_code(IN_PARTS)}) == [(150, "active")]
    assert land.rows(query, {"code": car_code(CLEAN)}) == [(100, "active")]
    assert len(land.rows(query, {"code": car_code(ELSEWHERE, "MT-5104526")})) == 1


def test_land_under_several_clearings_counts_once_for_the_earliest(land):
    assert overlaps(land, MERGED, "prodes", "round(hectares, 2), round(overlap_hectares, 2)") == {
        "first": (20, 20),
        "second": (10, 20),
        "within": (0, 1),
    }


def test_a_clearing_is_dated_by_its_year_its_image_and_the_clouds_before(land):
    assert overlaps(land, MERGED, "prodes", "earliest_on, latest_on, biome") == {
        "first": (date(2018, 8, 1), date(2019, 8, 20), "amazon"),
        "second": (date(2020, 8, 1), date(2022, 7, 31), "amazon"),
        "within": (date(2022, 8, 1), date(2023, 7, 31), "amazon"),
    }


def test_slivers_are_left_out_and_a_small_clearing_within_is_not(land):
    assert overlaps(land, SLIVERS, "prodes") == {"tiny": 0.01, "edge": 2}


def test_small_clearings_of_one_year_that_touch_are_measured_together(land):
    assert overlaps(land, PATCHES, "prodes", "round(patch_hectares, 2)") == {
        "row0": 7,
        "alone": 4,
        "other year": 4,
        "twin a": 5,
        "twin b": 5,
    }


def test_a_large_outline_is_whole_again_and_the_stricter_unit_counts_first(land):
    in_park = geodesic_hectares(BIG_PARK & on(PARK, 0, 0, 1000, 1000))
    assert overlaps(land, PARK, "conservation_units", "hectares", "category") == pytest.approx(
        {"PARQUE": in_park, "AREA DE PROTECAO AMBIENTAL": 100 - in_park}, rel=1e-4
    )


def test_clearing_counts_before_degradation(land):
    assert overlaps(land, ALERTED, "deter", key="kind") == {"clearing": 4, "degradation": 6}


def test_an_embargo_in_force_counts_before_a_lifted_one(land):
    assert overlaps(
        land, EMBARGOED, "ibama_embargoes", "round(hectares, 2), category, ended_on"
    ) == {
        "1": (30, "deforestation", None),
        "3": (10, None, date(2022, 3, 1)),
    }
    query = "select features, rejected from geo.coverage where layer = 'ibama_embargoes'"
    assert land.rows(query) == [(2, 2)]


def test_a_state_list_gives_each_polygon_of_an_embargo_and_covers_its_state(land):
    rows = land.rows(
        "select car_code, feature_id, category, round(hectares) from geo.overlaps "
        "where layer = 'sema_mt_embargoes' order by feature_id"
    )
    code = car_code(ELSEWHERE, "MT-5104526")
    assert rows == [(code, "77", "deforestation", 5), (code, "77~2", "deforestation", 5)]
    assert checks(land, CLEAN)["sema_mt_embargoes"] == "not checked"


def test_buffer_zones_designated_forests_and_cancelled_embargoes_accuse_nobody(land):
    assert land.rows("from geo.overlaps where car_code = $code", {"code": car_code(CLEAN)}) == []
    assert overlaps(land, ALERTED, "public_forests", key="feature_name") == {"Sem destino": 50}


def test_only_what_a_loaded_file_covers_is_checked(land):
    def cleared(number):
        return {layer for layer, status in checks(land, number).items() if status == "no overlap"}

    national = {"public_forests", "ibama_embargoes"}
    assert cleared(CLEAN) == {"prodes", *national}
    assert cleared(FAR) == cleared(ELSEWHERE) == national
    assert set(checks(land, SHAPELESS).values()) == {"not checked"}
    assert checks(land, CLEAN)["indigenous_lands"] == "not checked"


def test_a_property_by_a_border_is_checked_only_where_both_states_are_loaded(land):
    assert checks(land, BY_MATO_GROSSO)["prodes"] == "not checked"
    assert checks(land, BY_MATO_GROSSO)["public_forests"] == "no overlap"
    assert land.rows(
        "select status, covers_from, covers_until from geo.property_checks "
        "where layer = 'prodes' and car_code = $code",
        {"code": car_code(BY_TOCANTINS)},
    ) == [("no overlap", date(2019, 8, 1), date(2020, 7, 31))]


def test_states_that_are_loaded_for_different_years_check_no_property_between_them(land):
    query = "select state from geo.near_states where car_code = $code"
    assert land.rows(query, {"code": car_code(BY_MARANHAO)}) == [("MA",)]
    assert checks(land, BY_MARANHAO)["prodes"] == "not checked"


def test_every_border_on_the_map_lies_in_the_seed():
    features = json.loads(files("porteira.present").joinpath("states.geojson").read_bytes())
    outlines = {
        each["properties"]["state"]: shapely.make_valid(shapely.geometry.shape(each["geometry"]))
        for each in features["features"]
    }
    pieces = defaultdict(list)
    with (PROJECT / "seeds/geo/state_borders.csv").open(encoding="utf-8") as seed:
        for state, other, *box in list(csv.reader(seed))[1:]:
            pieces[state, other].append(shapely.box(*map(float, box)).buffer(0.06))
    for state, other in combinations(sorted(outlines), 2):
        border = outlines[other].boundary & outlines[state].buffer(0.02)
        assert (border - shapely.union_all(pieces.get((state, other), []))).is_empty
    assert len(pieces) == 51


@pytest.mark.parametrize("layer", ["conservation_units", "mapbiomas_alerts"])
def test_a_file_of_no_stated_area_flags_a_property_and_clears_none(land, layer):
    assert checks(land, PARK)[layer] == "overlap"
    assert checks(land, CLEAN)[layer] == "not checked"


def test_a_layer_of_one_municipality_clears_no_property_of_it(land):
    assert f"-{MUNICIPALITY}-" in car_code(CLEAN)
    assert checks(land, ALERTED)["deter"] == "overlap"
    assert checks(land, CLEAN)["deter"] == "not checked"


@pytest.mark.parametrize(
    ("params", "is_warned"),
    [({}, True), ({"municipality": MUNICIPALITY}, True), ({"state": "PA"}, False)],
)
def test_loading_says_when_a_layer_will_clear_nobody(home, tmp_path, capsys, params, is_warned):
    path = write_shapes(tmp_path / "prodes.geojson", [clearing("a", on(1, 0, 0, 99, 99))])
    load(home, "prodes", path, **params)
    assert ("clear no property" in capsys.readouterr().err) is is_warned


def test_a_file_loaded_again_with_its_state_is_reported_under_that_alone(land, tmp_path):
    home = land.copy_to(tmp_path / "home")
    path = write_shapes(tmp_path / "new.geojson", [(plot(0, 90_000, 9, 9), {"terrai_nome": "X"})])
    command = ("run", "indigenous_lands", "--from", path)
    assert "indigenous_lands: no stated area, with 1 rows" in home.run(*command).stdout
    assert checks(home, CLEAN)["indigenous_lands"] == "not checked"
    assert "indigenous_lands: PA, with 1 rows" in home.run(*command, "--param", "state=PA").stdout
    assert checks(home, CLEAN)["indigenous_lands"] == "no overlap"


def test_merged_hectares_are_those_of_the_union_on_the_ellipsoid(land):
    slivers = dict(
        land.rows(
            "select car_code, list(feature_id) from geo.intersections where is_sliver group by 1"
        )
    )
    for number, shape in enumerate(RANDOM_FARMS, 100):
        left_out = slivers.get(car_code(number), [])
        counted = [each for n, each in enumerate(RANDOM_CLEARINGS) if f"r{n}" not in left_out]
        found = sum(overlaps(land, number, "prodes", "hectares").values())
        assert found == pytest.approx(geodesic_hectares(shape & shapely.union_all(counted)), 1e-4)


def test_a_run_of_a_land_source_leaves_the_findings_up_to_date(land):
    assert load_ledger(land.settings).problem("geo_findings") is None
    assert land.rows("select count(*) > 0 from geo.findings") == [(True,)]
