"""The questions in a home that has permits, and no list, registry or land."""

import json

import pytest

from porteira.answers.find import find
from porteira.answers.forward import trace_forward
from porteira.answers.party import show
from porteira.answers.plant_trace import plant_trace
from porteira.answers.plants import rank_plants
from porteira.builds.dbt import run_dbt
from porteira.core.errors import PorteiraError
from porteira.permits.landing.gta import land_vintage
from porteira.present.forward_document import forward_document
from porteira.present.party_document import party_document
from support.chains import Network, cnpj, cpf
from support.home import Home

pytestmark = pytest.mark.xdist_group("only_permits")

# The first two begin as Pará's establishment codes do.
FARMER, SOLE_TRADER, LANDLORD = cpf(152_345_671), cpf(156_789_121), cpf(334_567_891)
COMPANY = 55_000_002

NETWORK = Network()
NETWORK.end("A", id=FARMER, cod_estab=FARMER, estabelecimento=None, nome="ANA")
NETWORK.end("B", id=cnpj(55_000_001), cod_estab=SOLE_TRADER, nome=f"BENTO {SOLE_TRADER}")
NETWORK.end("G", id=cnpj(COMPANY, 2), nome="AGRO RAMOS LTDA")
NETWORK.end("H", id=cnpj(COMPANY, 3), nome="AGRO RAMOS LTDA", cod_estab=LANDLORD)
NETWORK.moving("A>P 0 2, B>P 0 5, G>P 1 11, H>P 1 13")


@pytest.fixture(scope="module")
def settings(build_once):
    def fill(folder):
        settings = Home.create(folder / "home").settings
        permits = folder / "permits.json"
        permits.write_text(json.dumps([move.record for move in NETWORK.moves]))
        land_vintage(settings, "2026_09", [permits])
        tests = ("resource_type:test", "resource_type:unit_test")
        run_dbt(
            settings, "build", "--select", "+tag:search", "+tag:supply_chains", "--exclude", *tests
        )

    return Home(build_once("only_permits", fill) / "home").settings


def test_no_one_is_cleared(settings):
    profile = show(settings, FARMER)
    [plant] = rank_plants(settings).rows

    assert [each["head"] for each in profile.parts["buyers"]] == [2]
    assert profile.parts["screening"][0]["screening"] == "not checked"
    assert {each["status"] for each in profile.parts["lists"]} == {"not checked"}
    assert "List entries: No list could be checked." in party_document(profile).caveats()
    assert (plant["result"], plant["head"], plant["exposed_head"]) == ("not checked", 31, None)
    assert [name for name, is_loaded in find(settings, "ana").searched.items() if is_loaded] == [
        "names_in_permits",
        "permits",
    ]


def test_no_code_name_or_id_gives_a_cpf_away(settings):
    def answers(unmask):
        return repr(
            [
                show(settings, NETWORK.plant, unmask=unmask),
                find(settings, "fazenda", unmask=unmask),
                plant_trace(settings, NETWORK.plant, unmask=unmask),
                *(trace_forward(settings, NETWORK.end(end)["id"], unmask=unmask) for end in "ABH"),
            ]
        )

    masked, unmasked = answers(False), answers(True)
    for number in (FARMER, SOLE_TRADER, LANDLORD):
        assert number in unmasked
        assert number not in masked
    assert NETWORK.end("G")["cod_estab"] in masked
    # With the six digits and the code, a thousand tries would turn this hash into the CPF.
    for (holding_id,) in Home(settings.home).rows("select holding_id from supply_chains.holdings"):
        assert holding_id in unmasked
        assert holding_id not in masked


def test_a_farms_reference_leads_to_it(settings):
    [farm] = trace_forward(settings, FARMER).farms
    assert show(settings, farm["ref"]).subject["ref"] == farm["ref"]
    assert trace_forward(settings, farm["ref"]).farms == [farm]


@pytest.mark.parametrize(
    "typed", [cnpj(COMPANY, 1), cnpj(COMPANY, 2), str(COMPANY), f"CNPJ/MF nº {cnpj(COMPANY, 3)}"]
)
def test_any_cnpj_of_a_company_follows_all_its_farms(settings, typed):
    trace = trace_forward(settings, typed)

    assert sorted(row["head"] for row in trace.destinations) == [11, 13]
    assert any("whole company" in limit for limit in forward_document(trace).limits)


def test_what_people_type_is_understood(settings):
    assert trace_forward(settings, f"CPF: {FARMER}").destinations[0]["head"] == 2
    assert plant_trace(settings, f"CNPJ {NETWORK.plant}") == plant_trace(settings, NETWORK.plant)
    assert show(settings, "CNPJ 11.444.777/0001-61").subject["tax_number"] == "11444777000161"
    assert rank_plants(settings, states=["Pará"]).states == ["PA"]
    with pytest.raises(PorteiraError, match=r"--state MS\. Choose from: PA"):
        rank_plants(settings, states=["pa, mato grosso do sul"])
    with pytest.raises(PorteiraError, match="add --forward"):
        plant_trace(settings, FARMER)


@pytest.mark.parametrize(
    ("typed", "is_faulty"),
    [("11.444.777/0001-62", True), ("529.982.247", True), ("529.982.247-25", False)],
)
def test_a_mistyped_number_is_told_from_one_that_is_absent(settings, typed, is_faulty):
    found = find(settings, typed)
    assert (found.results, found.is_faulty_number) == ([], is_faulty)
