import json
from collections import Counter

import pytest

from porteira.answers.farm_choice import FarmNumber, choose_farms, farm_numbers
from porteira.answers.forward import trace_forward
from porteira.answers.plant_choice import Question
from porteira.answers.records import RecordReader
from porteira.answers.trace import trace_plant
from porteira.core.errors import PorteiraError
from porteira.present.forward_document import forward_document
from porteira.warehouse.reader import open_warehouse
from support import chain_scenarios as scenarios
from support import destination_scenarios as destinations
from support import lead_scenarios

pytestmark = pytest.mark.xdist_group("chains")
CAR = "PA-1500602-" + "0A" * 16


def forward(home, network, farm="A", **options):
    return trace_forward(home.settings, network.end(farm)["id"], **options)


def fates(trace):
    return {row["fate"]: row["head"] for row in trace.fates}


@pytest.mark.parametrize("network", destinations.MARKETS)
def test_forward_and_backward_agree_for_every_farm_plant_and_tier(chains, network):
    depth, back, onward = 4, {}, {}
    for plant in "PQ":
        question = Question(network.end(plant)["id"])
        with trace_plant(chains.settings, question, depth, unmask=True) as trace:
            back |= {
                (each["supplier_ref"], plant, each["tier"]): each["head"] or 0
                for each in trace.suppliers(with_leads=False, with_refs=True)
            }
    ids = [network.end(plant)["id"] for plant in "PQ"]
    by_year = chains.records(
        "select * from supply_chains.suppliers where plant_tax_number in $ids", {"ids": ids}
    )
    # The plant P sells animals too.
    for farm in destinations.MARKET_FARMS + "P":
        trace = forward(chains, network, farm, depth=depth, unmask=True)
        for row in trace.destinations:
            key = row["farm_ref"], row["farmer"], row["tier"]
            onward[key] = onward.get(key, 0) + (row["head"] or 0)
            assert row["head_at_most"] is None or (row["head"] or 0) <= row["head_at_most"] + 1e-6
        assert sum(row["head"] for row in trace.fates) == pytest.approx(
            sum(row["head"] or 0 for row in trace.farms), abs=0.01
        )
        assert sum(row["head"] or 0 for row in trace.routes) == pytest.approx(
            sum(row["head"] or 0 for row in trace.destinations)
        )
        assert {
            (row["farm_ref"], row["tax_number"], row["year"], row["tier"]): row["head"]
            for row in trace.destinations
            if row["tier"] <= 2
        } == pytest.approx(
            {
                (row["supplier_id"], row["plant_tax_number"], row["year"], row["tier"]): row["head"]
                for row in by_year
                if row["farmer"] == farm
            },
            abs=1e-5,
        )
    assert len(onward) > len(destinations.MARKET_FARMS) * 2 * depth
    assert onward == pytest.approx(back, abs=1e-5)


def test_each_route_is_a_chain_of_permits_from_the_farm_to_the_plant(chains):
    network = destinations.MARKETS[0]
    moves = {move.permit_id: move for move in network.moves}
    trace = forward(chains, network, depth=3)
    gatherings = Counter()
    for row in trace.routes:
        legs = [moves[permit] for permit in row["route"]]
        assert [leg.origin for leg in legs] == ["A", *(leg.destination for leg in legs[:-1])] or (
            any(stop["changes_owner"] for stop in row["stops"])
        )
        assert legs[-1].destination == row["farmer"]
        assert all(stop["days"] >= 0 for stop in row["stops"][:-1])
        assert sum(leg.origin in destinations.MARKET_FARMS for leg in legs) == row["tier"]
        gatherings[len(legs) - row["tier"]] += 1
    assert {0, 1, 2} <= set(gatherings)
    on_routes = {permit for row in trace.routes for permit in row["route"]}
    assert {permit["permit_id"] for permit in trace.permits} == on_routes


@pytest.mark.parametrize(
    ("network", "farm", "expected"),
    [
        (scenarios.CEILINGS, "A", (2, 30, 50, False)),
        (scenarios.CEILINGS, "B", (2, 20, 40, False)),
        (scenarios.SOLD_ON, "A", (2, 0, 100, True)),
        (lead_scenarios.CAPPED, "E", (2, 50, 50, False)),
        (scenarios.TWO_ENTRIES, "A", (2, 30, 30, False)),
        (scenarios.SOME_SENT_BACK, "B", (1, 7, 7, False)),
    ],
)
def test_head_and_ceiling_are_as_worked_out_on_paper(chains, network, farm, expected):
    [row] = forward(chains, network, farm).destinations
    found = row["tier"], round(row["head"]), row["head_at_most"], row["is_possible_only"]
    assert found == expected


def test_all_head_are_accounted_for(chains):
    trace = forward(chains, destinations.FATES)
    assert fates(trace) == {
        "plant": 1 + 2,
        "no later permit": 4,
        "beyond the depth": 8,
        "left at a gathering": 16,
        "destination not identified": 32,
        "plant not identified": 64,
        "no date": 128,
        "port": 256,
    }
    said = " ".join(forward_document(trace).caveats())
    assert "Of 511 head sent, 244 went nowhere known" in said
    assert "8 head moved on beyond tier 2" in said


def test_the_year_is_that_of_slaughter(chains):
    trace = forward(chains, destinations.FATES, year=2023, depth=3)
    assert [(row["farmer"], row["tier"], row["head"]) for row in trace.destinations] == [
        ("Q", 3, 8)
    ]
    assert (fates(trace)["plant"], fates(trace)["another year"]) == (8, 259)
    nowhere = forward_document(forward(chains, destinations.FATES, year=1999))
    assert "None of these animals is known to have reached one." in nowhere.caveats()[0]


def test_an_owners_farms_are_kept_apart_and_only_listed_sales_are_marked(chains):
    trace = forward(chains, destinations.OWN_FARMS)
    assert {
        (r["farm_name"], r["tier"], r["head"], r["exposed_head"]) for r in trace.destinations
    } == {
        ("FAZENDA A", 2, 10, None),
        ("FAZENDA B", 1, 10, 10),
    }
    assert any(
        "do not add up" in line and "1 permit" in line for line in forward_document(trace).limits
    )
    other_list = forward(chains, destinations.OWN_FARMS, lists=["labour"])
    assert {row["exposed_head"] for row in other_list.destinations} == {None}


def test_a_farm_is_found_by_each_of_its_ids(chains):
    end = scenarios.CEILINGS.end("A")
    first = forward(chains, scenarios.CEILINGS)
    typed = "{}.{}.{}-{}".format(*(end["id"][at : at + 3] for at in (0, 3, 6, 9)))
    for identifier in (typed, f"000{end['id']}", end["cod_estab"], first.farms[0]["ref"]):
        assert trace_forward(chains.settings, identifier).destinations == first.destinations


def test_a_car_code_gives_the_farms_that_are_tied_to_it(demo_home):
    [(code, farms)] = demo_home.rows("""
        select car_code, list(party_key order by party_key) from geo.holding_properties
        join supply_chains.parties using (holding_id)
        where not is_candidate group by car_code order by car_code limit 1
    """)
    with open_warehouse(demo_home.settings) as warehouse:
        reader = RecordReader(warehouse, unmask=False)
        chosen = choose_farms(reader, farm_numbers(code.lower()), code).table
        assert [key for (key,) in warehouse.rows(f"select * from {chosen} order by 1")] == farms
        with pytest.raises(PorteiraError, match="surely tied"):
            choose_farms(reader, farm_numbers(CAR), CAR)


def test_an_owner_with_no_known_farm_is_traced_by_a_reference(chains):
    first = forward(chains, scenarios.GAPS, "C")
    assert first.farms[0]["ref"].startswith("ref-")
    again = trace_forward(chains.settings, first.farms[0]["ref"])
    assert [row["head"] for row in again.destinations] == [4]
    assert scenarios.GAPS.end("C")["id"] not in repr(again)


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("1234567890", FarmNumber("tax_number", "01234567890")),
        ("1535759000131", FarmNumber("tax_number", "01535759000131")),
        ("12.abc.345/01de-35", FarmNumber("tax_number", "12ABC34501DE35")),
        ("11.444.777", FarmNumber("cnpj_root", "11444777")),
        ("11444777xxxxxx", FarmNumber("cnpj_root", "11444777")),
        ("0042", FarmNumber("code_key", "42")),
        (CAR.lower().replace("0a0a", "0a0a."), FarmNumber("car_code", CAR)),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, number):
    assert number in farm_numbers(typed)


@pytest.mark.parametrize(
    ("identifier", "options", "message"),
    [
        ("José'; --", {}, "names no farm"),
        ("1,23457E+10", {}, "names no farm"),
        ("529.982.247-25", {}, r"No permit names \*\*\*\.982\.247-\*\*"),
        ("111.123.456-11", {}, "some mask a number that fits"),
        (scenarios.CLEAN.plant, {}, "leave out --forward"),
        (scenarios.CLEAN.end("A")["id"], {"species": "ovino'"}, "--species from: BOVINO"),
        (scenarios.BY_AUCTION.end("L")["id"], {}, "count under their sellers"),
    ],
)
def test_an_empty_answer_is_an_error_that_says_why(chains, identifier, options, message):
    with pytest.raises(PorteiraError, match=message):
        trace_forward(chains.settings, identifier, **options)


def test_a_cycle_within_one_day_ends(chains):
    trace = forward(chains, scenarios.SAME_DAY_CYCLE, "B", depth=10_000)
    assert fates(trace) == {"plant": pytest.approx(100, abs=0.01)}


def test_the_command_prints_routes_in_portuguese_and_masks_cpfs(chains):
    network = scenarios.BY_AUCTION
    number = network.end("A")["id"]
    first, second, third = (move.permit_id for move in network.moves)
    shown = chains.run("trace", number, "--forward", "--lang", "pt").stdout
    assert f"{first} > FAZENDA L (1 dia, leilão ou feira) > {second} > FAZENDA M (6 dias)" in shown
    assert "08/01/2022" in shown
    assert number not in shown.replace(".", "").replace("-", "")

    traced = chains.run("trace", number, "--forward", "--format", "json")
    [row] = json.loads(traced.stdout)
    assert (row["tax_number"], row["tier"], row["head"]) == (network.plant, 2, 50)
    assert row["routes"] == [f"{first} > {second} > {third}"]
    assert number not in traced.stdout
    assert "A permit names no single animal" in traced.stderr
