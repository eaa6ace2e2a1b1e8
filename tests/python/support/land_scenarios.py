"""Invented properties, what lies on them, and the chains that pass over them."""

import json
import math
from datetime import date

import shapely

from support.chains import DAY_ZERO, TOWNS, Network, cpf

CARS, FEATURES, CORNERS = [], {}, {}
_METRES_PER_DEGREE = 111_000


def day(text):
    return (date.fromisoformat(text) - DAY_ZERO).days


def _feature(corner, west, south, width, height, properties):
    """A rectangle, in metres from a property's south-west corner."""
    narrowing = math.cos(math.radians(corner[1]))
    corners = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
    ring = [
        (
            corner[0] + (west + x) / _METRES_PER_DEGREE / narrowing,
            corner[1] + (south + y) / _METRES_PER_DEGREE,
        )
        for x, y in corners
    ]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def car(side=2000, status="AT", geocode=TOWNS["ALTAMIRA"]):
    """A square property, of about 400 ha unless `side` says otherwise."""
    state, latitude = {"15": ("PA", -5.0), "52": ("GO", -15.0)}[geocode[:2]]
    code = f"{state}-{geocode}-{len(CARS) + 1:032X}"
    CORNERS[code] = (-52.0 + 0.04 * (len(CARS) % 8), latitude - 0.04 * (len(CARS) // 8))
    CARS.append(
        _feature(CORNERS[code], 0, 0, side, side, {"cod_imovel": code, "status_imovel": status})
    )
    return code


def put(code, layer, width, height, south=0, **properties):
    feature = _feature(CORNERS[code], 0, south, width, height, properties)
    FEATURES.setdefault(layer, []).append(feature)
    return code


def cleared(code, year, hectares=20, biome="Amazonia", south=0):
    return put(
        *(code, "prodes", 50 * hectares, 200, south),
        uuid=f"{code}-{year}",
        main_class="DESMATAMENTO",
        class_name=f"d{year}",
        year=year,
        image_date=f"{year}-07-31",
        area_km=hectares / 100,
        source=biome,
    )


def indigenous(code, width, phase="Regularizada"):
    return put(
        *(code, "indigenous_lands", width, 2000),
        terrai_codigo=len(CARS),
        terrai_nome="<b>Terra Inventada</b>",
        fase_ti=phase,
        modalidade_ti="Tradicionalmente ocupada",
    )


def conserved(code, category):
    return put(
        *(code, "conservation_units", 2000, 2000),
        cd_cnuc=f"0000.15.{len(CARS):04}",
        nome_uc="UNIDADE INVENTADA",
        categoria=category,
        grupo="Uso Sustentável",
        cria_ano="04-12-2006",
        limite="uc",
    )


def geojson(features):
    return json.dumps({"type": "FeatureCollection", "features": features})


CLEAN = car()
IN_2008, IN_2009, IN_2021, IN_2023 = (cleared(car(), year) for year in (2008, 2009, 2021, 2023))
IN_2025 = cleared(car(), 2025)
SMALL_CLEARING = cleared(car(), 2022, hectares=5)
SMALL_FARM = cleared(car(side=900), 2022, hectares=10)
AUTHORISED = cleared(cleared(car(), 2019), 2022, south=600)
CERRADO_2015, CERRADO_2022 = (
    cleared(car(geocode="5208707"), year, biome="Cerrado") for year in (2015, 2022)
)
# The tolerance for 400 ha is 8%, which is 160 of the 2,000 metres.
OVER_TOLERANCE, UNDER_TOLERANCE = indigenous(car(), 180), indigenous(car(), 140)
UNDECLARED = indigenous(car(), 2000, "Delimitada")
IN_APA = conserved(car(), "Área de Proteção Ambiental")
IN_RESERVE = conserved(car(), "Reserva Extrativista")
CANCELLED, PENDING, FEEDLOT = car(status="CA"), car(status="PE"), car(side=1000)
IN_MARABA, SECOND_CLEAN = car(geocode=TOWNS["MARABA"]), car()
EMBARGOED, IN_LDI = car(), car()
UNMAPPED = f"PA-{TOWNS['ALTAMIRA']}-{'F' * 32}"

TIMING = Network()
TIMING.end("A", car=IN_2023)
for moved_on, head in (("2022-07-31", 1), ("2023-02-01", 10), ("2023-07-31", 100)):
    TIMING.move("A", "P", day(moved_on), head)

TIERS = Network()
for letter, code in {"A": IN_2023, "B": IN_2009, "C": SMALL_FARM, "D": CLEAN}.items():
    TIERS.end(letter, car=code)
TIERS.moving("A>D 700 30, B>D 700 20, C>D 700 10, E>D 700 40, D>P 760 100, F>P 800 300")

# The permits name no land: the user's table and the registers do.
TIES = Network().moving(", ".join(f"{letter}>P 800 10" for letter in "ABCDEFGH"))
TIES.end("I", id=TIES.end("A")["id"], nome="A", mun="MARABA")
TIES.end("J", car=UNMAPPED)
TIES.moving("I>P 800 10, J>P 800 10")
USER_TIES = [
    (CLEAN.replace("-", "").lower(), TIES.end("A")["id"], ""),
    (IN_2009, "", TIES.end("B")["cod_estab"]),
    (IN_2023, TIES.end("C")["id"], ""),
    (SECOND_CLEAN, TIES.end("C")["id"], ""),
    (PENDING, cpf(5), ""),
]
SICOR = [
    (TIES.end("A")["id"], IN_2025),
    (TIES.end("D")["id"], IN_2021),
    (TIES.end("E")["id"], IN_MARABA),
]
CLEARING_PERMITS = [
    ("1", "10/09/2018", "10/09/2019", "", AUTHORISED),
    ("2", "10/09/2018", "10/09/2019", TIES.end("F")["id"], PENDING),
]

AUCTION = Network()
AUCTION.end("L", estabelecimento="RECINTO DE LEILOES", car=IN_2023)
AUCTION.end("A", car=IN_2009)
AUCTION.end("B", car=SECOND_CLEAN)
AUCTION.end("C", car=FEEDLOT)
AUCTION.moving("A>L 400 10 Leilão, L>P 402 10, B>L 500 10 Leilão, L>P 502 10, C>P 600 400")

# The embargo is in another's name, and holds from day 100 to day 300.
EMBARGO = Network()
EMBARGO.end("A", car=EMBARGOED)
_area = shapely.geometry.shape(_feature(CORNERS[EMBARGOED], 0, 0, 500, 500, {})["geometry"])
EMBARGO.embargo("Z", starts=100, lifted=300, GEOM_AREA_EMBARGADA=_area.wkt)
EMBARGO.moving("A>P 50 1, A>P 200 10, A>P 400 100")

NETWORKS = [TIMING, TIERS, TIES, AUCTION, EMBARGO]
