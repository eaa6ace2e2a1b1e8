import csv
import io
import json

import pytest

from porteira.answers.plant_choice import PlantNumber, Question
from porteira.answers.trace import trace_plant
from porteira.core.errors import PorteiraError
from porteira.present import findings, trace_text
from support import chain_scenarios as scenarios

pytestmark = pytest.mark.xdist_group("chains")


def heads(home, question):
    with trace_plant(home.settings, question, 1, unmask=False) as trace:
        return {each["farmer"]: each["head"] for each in trace.suppliers()}


@pytest.mark.parametrize(
    ("typed", "column", "value"),
    [
        ("11.444.777/0001-61", "tax_number", "11444777000161"),
        ("1535759000131", "tax_number", "01535759000131"),
        ("12.abc.345/01de-35", "tax_number", "12ABC34501DE35"),
        ("11.444.777", "cnpj_root", "11444777"),
        ("1535759", "cnpj_root", "01535759"),
        ("01535759xxxxxx", "cnpj_root", "01535759"),
        ("0862", "sif_number", "862"),
        ("SIF 10862", "sif_number", "10862"),
    ],
)
def test_a_plants_number_is_read_as_people_type_it(typed, column, value):
    assert PlantNumber.parse(typed) == PlantNumber(column, value)


def test_a_root_covers_all_the_companys_plants_and_a_sif_number_one(chains):
    network = scenarios.SPELT_PLANT
    assert heads(chains, Question(str(network.root))) == {"A": 40, "B": 7}
    assert heads(chains, Question(str(network.root), year=2023)) == {"B": 7}
    assert heads(chains, Question("862")) == heads(chains, Question(network.plant)) == {"A": 40}


def test_a_plant_and_its_suppliers_may_be_known_by_their_codes_alone(chains):
    shown = chains.run("trace", "1500009948").stdout
    assert "Unnamed plant (code 1500009948), Xinguara, PA" in shown
    assert "Tier 1: 1 supplier, 20 head" in shown
    assert scenarios.CODES_ALONE.end("A")["cod_estab"] in shown


def test_a_route_shows_the_days_at_each_stop(chains):
    def stops(network):
        with trace_plant(chains.settings, Question(network.plant), 2, unmask=False) as trace:
            [listed] = [each for each in trace.suppliers() if each["listings"]]
        return listed["listings"][0]["permits"][0]["stops"]

    first, second, third = (move.permit_id for move in scenarios.BY_AUCTION.moves)
    assert trace_text.route(stops(scenarios.BY_AUCTION)) == (
        f"{first} > FAZENDA L (1 day, auction or fair) > {second} > FAZENDA M (6 days) > {third}"
    )
    assert "(9 days, change of owner)" in trace_text.route(stops(scenarios.NEW_OWNER))


def test_suppliers_that_are_only_possible_are_shown_apart(chains):
    likely, possible = chains.run("trace", scenarios.SOLD_ON.plant).stdout.split("Only possible")
    assert "FAZENDA B" in likely
    assert "FAZENDA A" not in likely
    assert "FAZENDA A" in possible


def test_a_plant_that_sent_everything_back_says_so(chains):
    shown = chains.run("trace", scenarios.SENT_BACK.plant).stdout
    assert "every animal that came was sent back" in shown
    assert "sent back: 1 permit, 100 head" in shown


def test_another_species_is_traced_when_asked_for(chains):
    network, _ = scenarios.ATTRIBUTION["species_do_not_mix"]
    assert heads(chains, Question(network.plant)) == {"M": 30}
    assert heads(chains, Question(network.plant, species="Suínos")) == {"M": 45}


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (Question("JBS'; --"), "names no plant"),
        (Question("4242"), "No permit of vintage 2026_09"),
        (Question("862", year=1999), "The years with permits: 2022"),
        (Question("862", species="ovino'"), "--species from: BOVINO"),
    ],
)
def test_an_empty_answer_is_an_error_that_says_what_there_is(chains, question, message):
    with pytest.raises(PorteiraError, match=message):
        heads(chains, question)


def test_json_gives_each_listing_a_route_of_permits_to_the_plant(chains):
    network = scenarios.CYCLE
    traced = chains.run("trace", network.plant, "--depth", 9, "--format", "json", "--unmask")
    suppliers = {(each["tier"], each["farmer"]): each for each in json.loads(traced.stdout)}
    to_a, to_b, back, to_plant = (move.permit_id for move in network.moves)
    routes = {
        key: [permit["route"] for listing in each["listings"] for permit in listing["permits"]]
        for key, each in suppliers.items()
        if each["listings"]
    }
    assert routes == {(2, "C"): [[to_a, to_plant]], (4, "C"): [[to_a, to_b, back, to_plant]]}
    listed = suppliers[2, "C"]
    assert (listed["tax_number"], listed["name"], listed["geocode"]) == (
        network.end("C")["id"],
        "FAZENDA C",
        "1500602",
    )
    assert listed["listings"][0]["entry_id"] == network.embargoes[0]["SEQ_TAD"]
    assert "ceis" in listed["not_checked"]
    assert "ibama_embargoes" not in listed["not_checked"]
    assert "not checked (never loaded)" in traced.stderr


@pytest.mark.parametrize("output_format", ["table", "csv", "json"])
def test_cpfs_are_masked_in_numbers_names_codes_and_files(chains, output_format):
    network = scenarios.HOSTILE
    number = network.end("A")["id"]
    shown = chains.run("trace", network.plant, "--format", output_format).stdout
    assert f"***.{number[3:6]}.{number[6:9]}-**" in shown
    assert number not in shown.replace(".", "").replace("-", "")
    assert "123456797" not in shown
    if output_format == "csv":
        _, farm = csv.DictReader(io.StringIO(shown))
        assert farm["name"] == "'" + scenarios.MARKUP.upper()
        assert farm["listed_permits"] == network.moves[0].permit_id


def test_no_exposure_is_claimed_only_for_lists_that_were_checked(chains):
    assert (
        "Exposures: none in ibama_embargoes." in chains.run("trace", scenarios.CLEAN.plant).stdout
    )
    assert "Exposures: not checked." in chains.run("trace", scenarios.AFTER_THE_LISTS.plant).stdout


def test_a_table_says_how_many_suppliers_it_leaves_out(chains):
    shown = chains.run("trace", scenarios.AUCTION.plant).stdout
    assert "Tier 2: 2,000 suppliers, 1,000 head" in shown
    assert shown.count("And 975 more.") == 2


@pytest.mark.parametrize(
    ("network", "farmers"), [(scenarios.UNCERTAIN, {"A", "B"}), (scenarios.SOME_MASKED, {"A"})]
)
def test_a_list_is_unchecked_for_just_the_suppliers_that_it_cannot_judge(chains, network, farmers):
    with trace_plant(chains.settings, Question(network.plant), 1, unmask=False) as trace:
        unchecked = [each for each in trace.suppliers() if "ibama_embargoes" in each["not_checked"]]
        statuses = {check["list"]: check["status"] for check in trace.list_checks()}
    assert {each["farmer"] for each in unchecked} == farmers
    assert statuses["ibama_embargoes"] == "partly checked"


def test_a_listed_director_is_named_with_that_role():
    listing = {
        "basis": "link",
        "relation": "officer",
        "listed_name": "BELTRANO",
        "owner_name": "BELTRANO",
        "owner_role": "Diretor",
        "link_tier": "probable",
        "place": None,
        "is_gathering": False,
    }
    assert findings.tie(listing).startswith(
        "It names an officer, BELTRANO (Diretor). The match is probable"
    )
