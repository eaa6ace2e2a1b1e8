"""The geocoder, compiled by dbt and run on the real seeds. The spellings are made up here."""

import json
import random
import string

import duckdb
import pyarrow as pa
import pytest

from porteira.builds.dbt import run_dbt
from support.home import Home

pytestmark = pytest.mark.xdist_group("geocoder")

CASES = {
    "case and accents": ("  são félix  do XINGU", "pa", "São Félix do Xingu", "exact"),
    "punctuation": ("MIRASSOL DOESTE", "MT", "Mirassol d'Oeste", "exact"),
    "a state's name": ("Corumbá", "Mato Grosso do Sul", "Corumbá", "exact"),
    "a state after a slash": ("RIO NEGRO/MS", None, "Rio Negro", "exact"),
    "a state after a dash": ("RIO NEGRO - MS", "MS", "Rio Negro", "exact"),
    "a name that ends like a state": ("Sento Sé", "BA", "Sento Sé", "exact"),
    "a name that begins like a placeholder": ("Não-Me-Toque", "RS", "Não-Me-Toque", "exact"),
    "a label before the name": ("Município de Xinguara", "PA", "Xinguara", "exact"),
    "a unique name with no state": ("Ji-Paraná", "", "Ji-Paraná", "exact"),
    "a former name": ("Galheiros", "GO", "Divinópolis de Goiás", "alias"),
    "another particle": ("Conceição de Araguaia", "PA", "Conceição do Araguaia", "alias"),
    "letters of one sound": ("Cuyabá", "MT", "Cuiabá", "alias"),
    "a saint joined on": ("SFELIX DO XINGU", "PA", "São Félix do Xingu", "alias"),
    "a title": ("Cel. Sapucaia", "MS", "Coronel Sapucaia", "alias"),
    "words cut short": ("Apar. do Tab.", "MS", "Aparecida do Taboado", "alias"),
    "the state dropped": ("Ipixuna", "PA", "Ipixuna do Pará", "alias"),
    "the state added": ("Redenção do Pará", "PA", "Redenção", "alias"),
    "the first words": ("Vila Bela", "MT", "Vila Bela da Santíssima Trindade", "alias"),
    "a place in the Federal District": ("Núcleo Rural Inventado", "DF", "Brasília", "alias"),
    "one typo": ("Parauapevas", "PA", "Parauapebas", "fuzzy"),
    "two letters swapped": ("Rondonoplois", "MT", "Rondonópolis", "fuzzy"),
    "a typo in a saint": ("Sanra Maria das Barreiras", "PA", "Santa Maria das Barreiras", "fuzzy"),
    "a typo in a short name": ("Jarv", "RO", None, None),
    "too many typos": ("Parauxpxbxs", "PA", None, None),
    "two towns about as near": ("Araguaima", "TO", None, None),
    "the first words of two towns": ("São Domingos", "PA", None, None),
    "another state's town, one edit away": ("Araguaiana", "TO", None, None),
    "a distant town beside the Federal District": ("São Paulo", "DF", None, None),
    "a region of it with a namesake": ("Planaltina", "DF", "Brasília", "alias"),
    "a neighbour of the Federal District": ("Formosa", "DF", None, None),
    "two states at odds": ("RIO NEGRO/MS", "PR", None, None),
    "a shared name with no state": ("Rio Negro", None, None, None),
    "a typo with no state": ("Parauapevas", None, None, None),
    "no state of Brazil": ("Xinguara", "EX", None, None),
    "a placeholder": ("Não informado", "DF", None, None),
    "no city": (None, "DF", None, None),
}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    home = Home.create(tmp_path_factory.mktemp("geocoder"))
    run_dbt(home.settings, "build", "--select", "+municipality_names")
    call = "{{ geocode_places('select city, state from places') }}"
    printed = run_dbt(home.settings, "--quiet", "compile", "--inline", call, "--output", "json")
    with duckdb.connect(home.settings.warehouse_file, read_only=True) as connection:
        yield connection, json.loads(printed)["compiled"]


def geocode(warehouse, pairs):
    connection, query = warehouse
    columns = [pa.array(column, pa.string()) for column in zip(*pairs, strict=True)]
    connection.register("places", pa.table(columns, ["city", "state"]))
    rows = connection.execute(
        "select found.city, found.state, name, geocode_method "
        f"from ({query}) as found left join gtas.municipalities using (geocode)"
    ).fetchall()
    assert len(rows) == len(set(pairs))
    return {(city, state): (name, method) for city, state, name, method in rows}


@pytest.fixture(scope="module")
def towns(warehouse):
    query = "select name, state from gtas.municipalities order by geocode"
    return warehouse[0].execute(query).fetchall()


@pytest.fixture(scope="module")
def answers(warehouse):
    return geocode(warehouse, [case[:2] for case in CASES.values()] * 2)


@pytest.mark.parametrize("case", CASES)
def test_each_rule_gives_its_answer(answers, case):
    assert answers[CASES[case][:2]] == CASES[case][2:]


def test_every_official_name_finds_itself(warehouse, towns):
    assert geocode(warehouse, towns) == {town: (town[0], "exact") for town in towns}


def test_another_states_town_is_never_taken_for_a_typo(warehouse, towns):
    pairs = [(name, state) for name, _ in towns for state in ("BA", "MG", "MT", "PA", "SP")]
    assert "fuzzy" not in {method for _, method in geocode(warehouse, pairs).values()}


def test_a_random_typo_is_mostly_mended_and_almost_never_misread(warehouse, towns):
    chance = random.Random(1)
    meant = {}
    for name, state in towns:
        at = chance.randrange(len(name))
        meant[name[:at] + chance.choice(string.ascii_lowercase) + name[at + 1 :], state] = name
    found = [(name, meant[pair]) for pair, (name, _) in geocode(warehouse, list(meant)).items()]
    assert sum(name == right for name, right in found) > 0.75 * len(found)
    assert sum(name not in (None, right) for name, right in found) < 0.001 * len(found)
