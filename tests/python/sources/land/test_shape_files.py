import gzip
import json

import numpy as np
import pyproj
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.core.errors import PorteiraError
from porteira.formats import geometry
from porteira.sources.declarations.areas import STATES
from support.home import PROJECT, Home
from support.land import car_code, farm, geodesic_hectares, geojson, load, plot, write_shapes

FARMS = [farm(1, plot(0, 0, 1000, 500), condicao="Em análise"), farm(2, plot(0, 900, 200, 100))]


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def landed(home):
    return home.rows(
        "select cod_imovel, condicao, round(shape_hectares, 1) from raw.car order by 1"
    )


def numbers(home):
    return [int(code[-32:]) for code, *_ in landed(home)]


def moved(features, move):
    return [(shapely.transform(shape, move, interleaved=False), row) for shape, row in features]


def strip(first, last, **fields):
    return [farm(n, plot(300 * n, 0, 200, 200), **fields) for n in range(first, last + 1)]


WHOLE = [(car_code(1), "Em análise", 50.0), (car_code(2), None, 2.0)]


@pytest.mark.parametrize("name", ["car.zip", "car.shp", "car.gpkg", "car.geojson"])
def test_every_format_gives_the_same_rows(home, tmp_path, name):
    load(home, "car", write_shapes(tmp_path / "a [b] c" / name, FARMS))
    assert landed(home) == WHOLE


def test_gzipped_geojson_with_a_byte_order_mark_is_read(home, tmp_path):
    (path := tmp_path / "car.geojson.gz").write_bytes(
        gzip.compress(geojson(FARMS).encode("utf-8-sig"))
    )
    load(home, "car", path)
    assert landed(home) == WHOLE


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_are_read_with_no_cpg(home, tmp_path, encoding):
    path = write_shapes(tmp_path / "in" / "car.shp", FARMS, encoding=encoding)
    path.with_suffix(".cpg").unlink()
    load(home, "car", path.parent)
    assert landed(home) == WHOLE


def test_a_projected_file_is_brought_to_degrees(home, tmp_path):
    to_utm = pyproj.Transformer.from_crs(4674, 31982, always_xy=True).transform
    load(home, "car", write_shapes(tmp_path / "car.zip", moved(FARMS, to_utm), "EPSG:31982"))
    assert landed(home) == WHOLE


def test_a_missing_crs_is_refused_until_it_is_named(home, tmp_path):
    path = write_shapes(tmp_path / "car.shp", FARMS)
    path.with_suffix(".prj").unlink()
    with pytest.raises(PorteiraError, match="does not say its coordinate system"):
        load(home, "car", path)
    with pytest.raises(PorteiraError, match="no known coordinate system"):
        load(home, "car", path, crs="sirgas?")
    load(home, "car", path, crs="EPSG:4674")
    assert landed(home) == WHOLE


def test_a_crs_that_is_a_link_is_refused_and_never_fetched(home, tmp_path, publisher):
    path = write_shapes(tmp_path / "car.geojson", FARMS)
    link = {"type": "link", "properties": {"href": f"{publisher.url}/crs", "type": "ogcwkt"}}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"crs": link}))
    with pytest.raises(PorteiraError, match="as a link"):
        load(home, "car", path)
    assert publisher.asked == []


def test_swapped_axes_are_refused_until_the_user_says_so(home, tmp_path):
    path = write_shapes(tmp_path / "car.geojson", moved(FARMS, lambda x, y: (y, x)))
    with pytest.raises(PorteiraError, match=r"swapped axes: 2.*swap_axes=true"):
        load(home, "car", path)
    load(home, "car", path, swap_axes="true")
    assert landed(home) == WHOLE


def test_a_file_of_another_country_is_refused(home, tmp_path):
    bolivia = [farm(1, shapely.box(-63.2, -17.8, -63.1, -17.7))]
    with pytest.raises(PorteiraError, match="outside Brazil: 1"):
        load(home, "car", write_shapes(tmp_path / "car.geojson", bolivia))


def test_bad_shapes_land_with_their_reason_and_repairs_are_counted(home, tmp_path, capsys):
    bow_tie = shapely.Polygon([(-52, -6), (-51.99, -5.99), (-51.99, -6), (-52, -5.99)])
    odd = [bow_tie, None, shapely.Point(-52, -6), shapely.box(-52, -6, 0, 0)]
    features = [*strip(1, 3), *(farm(n, shape) for n, shape in enumerate(odd, 4))]
    load(home, "car", write_shapes(tmp_path / "car.geojson", features))
    assert home.rows(
        "select was_repaired, shape_fault, round(shape_hectares) from raw.car order by cod_imovel"
    )[3:] == [
        (True, None, 61),
        (False, "no shape", None),
        (False, "not a polygon", None),
        (False, "outside Brazil", None),
    ]
    said = capsys.readouterr().err
    assert "3 of 7 shapes cannot be used" in said
    assert "1 of 7 shapes were invalid" in said


@pytest.mark.parametrize("ending", [".shp", ".dbf", ".shx"])
def test_a_shapefile_that_is_cut_short_is_refused(home, tmp_path, ending):
    path = write_shapes(tmp_path / "car.shp", strip(1, 20))
    cut = path.with_suffix(ending)
    cut.write_bytes(cut.read_bytes()[:-130])
    with pytest.raises(PorteiraError, match="cut short"):
        load(home, "car", path)


def test_geojson_that_is_cut_short_is_refused(home, tmp_path):
    text = geojson(strip(1, 20))
    (path := tmp_path / "car.geojson").write_text(text[: text.rindex(', {"type": "Feature"')])
    with pytest.raises(PorteiraError, match="damaged"):
        load(home, "car", path)


def test_only_the_layers_of_clearing_are_read_from_a_geopackage(home, tmp_path):
    path = tmp_path / "prodes.gpkg"
    for layer in ("hydrography", "yearly_deforestation", "residual", "marco_eu_deforestation"):
        write_shapes(path, [(plot(0, 0, 100, 100), {"uuid": layer, "year": 2020})], layer=layer)
    load(home, "prodes", path)
    assert sorted(home.rows("select uuid from raw.prodes")) == [
        ("residual",),
        ("yearly_deforestation",),
    ]


def test_a_change_in_the_dbf_alone_lands(home, tmp_path):
    for status in ("AT", "CA"):
        load(home, "car", write_shapes(tmp_path / "car.shp", strip(1, 1, status_imovel=status)))
    assert home.rows("select status_imovel from raw.car") == [("CA",)]


def test_files_of_one_name_and_other_places_add_up(home, tmp_path):
    for folder, features in (("a", strip(1, 2)), ("b", strip(3, 4))):
        load(home, "car", write_shapes(tmp_path / folder / "AREA_IMOVEL.zip", features))
    assert numbers(home) == [1, 2, 3, 4]


def test_the_next_edition_of_a_file_replaces_it_and_a_cut_of_it_does_not(home, tmp_path):
    load(home, "car", write_shapes(tmp_path / "car_v2025.geojson", strip(1, 4)))
    load(home, "car", write_shapes(tmp_path / "car_v2026.geojson", strip(2, 5)))
    assert numbers(home) == [2, 3, 4, 5]
    load(home, "car", write_shapes(tmp_path / "my_suppliers.geojson", strip(2, 4)))
    assert set(numbers(home)) == {2, 3, 4, 5}


def test_ids_that_another_biome_uses_again_replace_nothing(home, tmp_path):
    for name, x in (("deter_amz", 0), ("deter_cerrado", 400_000)):
        alert = {"gid": "1_curr", "classname": "DESMATAMENTO_CR", "view_date": "2025-01-01"}
        load(home, "deter", write_shapes(tmp_path / f"{name}.geojson", [(plot(x, 0, 9, 9), alert)]))
    assert home.rows("select count(*) from raw.deter") == [(2,)]


def test_a_state_replaces_itself_and_its_municipalities_and_no_other(home, tmp_path):
    def give(features, **params):
        load(home, "car", write_shapes(tmp_path / "car.geojson", features), **params)

    give([farm(9, plot(0, -600_000, 99, 99), "MT-5104526")], state="mato grosso")
    give(strip(1, 2), municipality="1507300")
    give(strip(2, 4), state="PA")
    assert numbers(home) == [9, 2, 3, 4]
    with pytest.raises(PorteiraError, match="would replace all that is loaded for PA"):
        give(strip(6, 8), state="PA")
    with pytest.raises(PorteiraError, match="No shape of these files is in AC"):
        give(strip(6, 8), state="AC")
    give(strip(6, 8), state="PA", allow_shrink="true")
    assert numbers(home) == [9, 6, 7, 8]


def test_every_municipality_is_in_brazil_and_in_its_state(home):
    seed = PROJECT / "seeds" / "places" / "municipalities.csv"
    places = home.rows(
        "select state, longitude, latitude from read_csv($seed)", {"seed": str(seed)}
    )
    plots = np.array([shapely.box(x, y, x + 0.01, y + 0.01) for _, x, y in places])
    assert set(geometry.cleaned(plots)[2]) == {None}
    assert [
        p for p in places if not shapely.contains_xy(shapely.box(*STATES[p[0]].box), *p[1:])
    ] == []


stars = st.builds(
    lambda x, y, size, seed: shapely.Polygon(
        (x, y)
        + size
        * np.random.default_rng(seed).uniform(0.5, 1, (600, 1))
        * np.column_stack([f(np.linspace(0, 6.28, 600)) for f in (np.cos, np.sin)])
    ),
    st.floats(-70, -40),
    st.floats(-30, 3),
    st.floats(0.001, 1),
    st.integers(0, 999),
)


@settings(max_examples=10)
@given(stars)
def test_a_shape_and_its_tiles_have_the_geodesic_area(shape):
    tiles = np.array(list(geometry.tiles(shape)))
    [whole] = geometry.hectares(np.array([shape]))
    assert whole == pytest.approx(geometry.hectares(tiles).sum(), rel=3e-5)
    assert whole == pytest.approx(geodesic_hectares(shape), rel=3e-5)
