import re
from dataclasses import dataclass, field

import pytest

from porteira.core.errors import PorteiraError
from porteira.sources.steps import Job, accept_unchecked, fetch_only
from support.home import Home
from support.land import car_code, farm, geojson, plot, sources, write_shapes
from support.publisher import Reply

CAR_PATH = "/geoserver/sicar/wfs"


@dataclass
class MapServer:
    """A WFS that sends three features at most, whatever is asked for."""

    layers: dict
    pack: object = geojson
    filters: bool = True
    # What happens to the layers after each page.
    changes: list = field(default_factory=list)

    def __call__(self, asked):
        query = asked.query
        features = self.layers.get(query["typeNames"], [])
        conditions = query.get("CQL_FILTER", "") if self.filters else ""
        for name, test, text in re.findall(r"(\w+)(>=|=| IN )(\(.*?\)|\S+)", conditions):
            values = re.findall(r"[^'(),]+", text)
            features = [
                (shape, row)
                for shape, row in features
                if (str(row[name]) >= values[0] if test == ">=" else str(row[name]) in values)
            ]
        if query.get("resultType") == "hits":
            return Reply(f'<wfs:FeatureCollection numberMatched="{len(features)}"/>')
        page = sorted(features, key=lambda each: each[1][query["sortBy"]])[:3]
        if self.changes:
            self.changes.pop(0)()
        return Reply(self.pack(page))


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def farms(*numbers, geocode=1507300):
    return [
        farm(n, plot(300 * at, 0, 200, 200), f"PA-{geocode}", cod_municipio_ibge=geocode)
        for at, n in enumerate(numbers)
    ]


def fetch_and_land(home, publisher, name, **params):
    fetch_only(home.path, Job(sources()[name], params={"base_url": publisher.url, **params}))
    accept_unchecked(home.path, Job(sources()[name]))


def test_no_property_is_skipped_when_the_register_changes_between_pages(home, publisher):
    register = farms(1, 2, 3, 3, 4, 5, 6, 7, 8)
    publisher.routes[CAR_PATH] = MapServer(
        {"sicar:sicar_imoveis_pa": register}, changes=[lambda: register.pop(0)]
    )
    fetch_and_land(home, publisher, "car", state="pa")
    rows = home.rows("select distinct loaded_area, cod_imovel, west from raw.car")
    assert sorted(row[:2] for row in rows) == [
        ("PA", car_code(n)) for n in (1, 2, 3, 3, *range(4, 9))
    ]


def test_municipalities_are_fetched_one_at_a_time_and_add_up(home, publisher):
    register = farms(1, 2) + farms(3, geocode=1508407) + farms(4, geocode=1500602)
    publisher.routes[CAR_PATH] = MapServer({"sicar:sicar_imoveis_pa": register})
    for geocode in ("1507300", "1508407"):
        fetch_and_land(home, publisher, "car", municipality=geocode)
    assert home.rows("select loaded_area, count(*) from raw.car group by 1 order by 1") == [
        ("1507300", 2),
        ("1508407", 1),
    ]


def test_prodes_comes_as_shapefiles_from_every_biome_of_the_state(home, publisher, tmp_path):
    def clearings(state, *ids):
        return [(plot(0, 0, 99, 99), {"uuid": each, "state": state, "year": 2020}) for each in ids]

    publisher.routes["/geoserver/ows"] = MapServer(
        {
            "prodes-amazon-nb:yearly_deforestation_biome": clearings("PA", *"abcde")
            + clearings("AM", "x"),
            "prodes-cerrado-nb:yearly_deforestation": clearings("PARÁ", "f"),
        },
        pack=lambda page: write_shapes(tmp_path / "yearly.zip", page).read_bytes(),
    )
    fetch_and_land(home, publisher, "prodes", municipality="1507300")
    assert home.rows("select distinct loaded_area, uuid from raw.prodes order by 2") == [
        ("PA", each) for each in "abcdef"
    ]


@pytest.mark.parametrize(
    ("server", "message"),
    [
        (MapServer({"sicar:sicar_imoveis_pa": farms(*range(7))}, filters=False), "ignores the"),
        (MapServer({"sicar:sicar_imoveis_pa": farms(1, 1, 1, 1, 2)}), "sent 3 of 5 features"),
        (MapServer({}), "has no feature there"),
        (Reply("<ows:ExceptionReport><t>No such layer</t></ows:ExceptionReport>"), "No such layer"),
    ],
)
def test_a_layer_that_did_not_come_whole_is_refused(home, publisher, server, message):
    publisher.routes[CAR_PATH] = server
    with pytest.raises(PorteiraError, match=message):
        fetch_and_land(home, publisher, "car", state="PA")


def test_the_newest_zip_of_conservation_units_is_taken(home, publisher, tmp_path):
    links = [f"{publisher.url}/z/shp_cnuc_2024_02.zip", f"{publisher.url}/a/shp_cnuc_2025_08.zip"]
    publisher.routes["/api/3/action/package_show"] = Reply(str(links).replace("'", '"'))
    unit = [(plot(0, 0, 99, 99), {"nome_uc": "PARQUE INVENTADO"})]
    publisher.routes["/a/shp_cnuc_2025_08.zip"] = write_shapes(
        tmp_path / "u.zip", unit
    ).read_bytes()
    fetch_and_land(home, publisher, "conservation_units", state="PA")
    assert home.rows("select loaded_area, nome_uc from raw.conservation_units") == [
        ("BR", "PARQUE INVENTADO")
    ]


def test_public_forests_come_page_by_page(home, publisher):
    forests = [(plot(200 * n, 0, 99, 99), {"nome": f"G{n}", "tipo": "TIPO B"}) for n in range(5)]
    service = sources()["public_forests"].parameters["service"].default
    publisher.routes[f"/server/rest/services/Hosted/{service}/query"] = lambda asked: Reply(
        geojson(forests[int(asked.query["resultOffset"]) :][:2])
    )
    fetch_and_land(home, publisher, "public_forests")
    assert home.rows("select count(distinct nome) from raw.public_forests") == [(5,)]
