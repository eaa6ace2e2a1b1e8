from collections import Counter
from itertools import pairwise

import pytest

from porteira.answers.plant_choice import Question
from porteira.answers.trace import trace_plant
from porteira.builds.dbt import run_dbt
from support import chain_scenarios as scenarios
from support.chains import possible_suppliers

pytestmark = pytest.mark.xdist_group("chains")


def suppliers(home, network, species="BOVINO"):
    rows = home.rows(
        "select tier, year, farmer, sum(head) from supply_chains.suppliers "
        "where plant_tax_number = $plant and species = $species group by all",
        {"plant": network.plant, "species": species},
    )
    return {(tier, year, farmer): head for tier, year, farmer, head in rows}


def tier(home, network, wanted, species="BOVINO"):
    found = suppliers(home, network, species)
    return {farmer: head for (number, _, farmer), head in found.items() if number == wanted}


def columns(home, network, wanted):
    rows = home.rows(
        f"select farmer, {wanted} from supply_chains.suppliers "
        "where plant_tax_number = $plant and tier = 2",
        {"plant": network.plant},
    )
    return {farmer: tuple(values) for farmer, *values in rows}


def traced(home, network, depth, year=None, plant=None):
    question = Question(plant or network.plant, year)
    with trace_plant(home.settings, question, depth, unmask=True) as trace:
        return {(each["tier"], each["farmer"]): each["head"] for each in trace.suppliers()}


@pytest.mark.parametrize("name", scenarios.ATTRIBUTION)
def test_tier_2_is_as_worked_out_on_paper(chains, name):
    network, expected = scenarios.ATTRIBUTION[name]
    assert tier(chains, network, 1)
    assert tier(chains, network, 2) == pytest.approx(expected)


def test_each_species_has_a_chain_of_its_own(chains):
    network, _ = scenarios.ATTRIBUTION["species_do_not_mix"]
    assert tier(chains, network, 1, "SUINO") == {"M": 45}
    assert tier(chains, network, 2, "SUINO") == {"B": 45}


def test_every_seller_at_an_auction_gets_the_plants_share(chains):
    expected = {f"S{seller}": 0.8 if seller % 2 else 0.2 for seller in range(2000)}
    assert tier(chains, scenarios.AUCTION, 2) == pytest.approx(expected)


def test_a_ceiling_is_what_the_supplier_sent_or_its_buyer_sent_on(chains):
    found = columns(chains, scenarios.CEILINGS, "round(head), head_at_most, is_possible_only")
    assert found == {"A": (30, 50, False), "B": (20, 40, False)}


def test_animals_that_were_sold_on_leave_a_supplier_only_possible(chains):
    found = columns(chains, scenarios.SOLD_ON, "round(head), head_at_most, is_possible_only")
    assert found == {"A": (0, 100, True), "B": (100, 100, False)}


def test_a_missing_count_leaves_a_ceiling_and_no_estimate(chains):
    network, _ = scenarios.ATTRIBUTION["a_permit_with_no_head_count_is_a_link_with_no_head"]
    found = columns(chains, network, "head, head_at_most, is_possible_only")
    assert found == {"A": (None, 20, True)}


def test_a_farms_usual_stay_decides_between_arrivals(chains):
    heads = tier(chains, scenarios.USUAL_STAY, 2)
    assert heads["A"] > 30 > 5 > heads["B"] > 0


def test_a_supplier_says_when_its_route_has_a_gathering_or_a_new_owner(chains):
    flags = "through_gathering, changes_owner"
    assert columns(chains, scenarios.BY_AUCTION, flags) == {"A": (True, False)}
    assert columns(chains, scenarios.NEW_OWNER, flags) == {"A": (False, True)}
    assert set(columns(chains, scenarios.CEILINGS, flags).values()) == {(False, False)}


def test_cattle_that_were_sent_back_were_not_slaughtered_there(chains):
    assert suppliers(chains, scenarios.SENT_BACK) == {}
    assert tier(chains, scenarios.SOME_SENT_BACK, 1) == {"A": 90, "B": 7}
    network, _ = scenarios.ATTRIBUTION["a_plant_that_sends_cattle_elsewhere_is_no_supplier"]
    assert traced(chains, network, 1, plant=network.end("Q")["id"]) == {}


def test_simulated_animals_are_found_within_the_aims(chains):
    rows = chains.rows(
        "select tier, year, farmer, head, head_at_most from supply_chains.suppliers "
        "where plant_tax_number = $plant",
        {"plant": scenarios.SIMULATED.plant},
    )
    heads, ceilings = (Counter({row[:3]: row[column] for row in rows}) for column in (3, 4))
    for number, most_error in ((1, 0.01), (2, 0.35)):
        true = Counter({key: head for key, head in scenarios.TRUE_HEAD.items() if key[0] == number})
        keys = {key for key in [*true, *heads] if key[0] == number}
        assert len(true) > 50
        assert sum(abs(heads[key] - true[key]) for key in keys) <= most_error * true.total()
        assert sum(ceilings[key] >= head for key, head in true.items()) >= 0.99 * len(true)


def test_a_cycle_is_followed_once_round_and_ends(chains):
    # C's animals had all gone to B when the last sale was made, so they came back from there.
    assert traced(chains, scenarios.CYCLE, depth=50) == pytest.approx(
        {(1, "A"): 10, (2, "B"): 10, (2, "C"): 0, (3, "A"): 10, (4, "C"): 10}, abs=0.01
    )


def test_a_cycle_within_one_day_ends_and_makes_no_head(chains):
    heads = traced(chains, scenarios.SAME_DAY_CYCLE, depth=10_000)
    assert [heads[2, "B"], heads[3, "A"], heads[4, "B"]] == [50, 50, 25]
    assert 99.99 < sum(head for (_, farm), head in heads.items() if farm == "B") <= 100
    assert len(heads) < 40


@pytest.mark.parametrize("network", scenarios.RANDOM)
def test_suppliers_are_just_those_with_a_possible_route(chains, network):
    expected = possible_suppliers(network.moves, depth=2)
    assert {key[0] for key in expected} == {1, 2}
    assert set(suppliers(chains, network)) == expected


def test_the_random_networks_have_links_to_whole_periods(chains):
    [(periods,)] = chains.rows(
        "select count(*) from supply_chains.weighted_links "
        "join supply_chains.flows on pool_key = period_key "
        "join supply_chains.parties on party_key = destination_key where tax_number in $farms",
        {"farms": [network.end("A")["id"] for network in scenarios.RANDOM]},
    )
    assert periods > 100


@pytest.mark.parametrize("network", scenarios.RANDOM[:3])
def test_trace_finds_every_possible_route_at_depth_4_and_conserves_head(chains, network):
    heads = traced(chains, network, depth=4)
    expected = {(key[0], key[2]) for key in possible_suppliers(network.moves, depth=4)}
    # The walk stops at a tier that has no head and only permits that an earlier one had.
    assert set(heads) == {key for key in expected if key[0] <= max(heads)[0]}
    assert {farm for _, farm in heads} == {farm for _, farm in expected}

    totals = [sum(head for key, head in heads.items() if key[0] == n) for n in (1, 2, 3, 4)]
    assert all(behind <= ahead + 1e-6 for ahead, behind in pairwise(totals))
    for farm in network.ends:
        sent = sum(move.head for move in network.moves if move.origin == farm)
        assert sum(head for key, head in heads.items() if key[1] == farm) <= sent + 1e-6


@pytest.mark.parametrize("network", scenarios.RANDOM[:3])
def test_trace_and_suppliers_agree_to_the_last_digit(chains, network):
    table = suppliers(chains, network)
    for year in {key[1] for key in table}:
        in_year = {(key[0], key[2]): head for key, head in table.items() if key[1] == year}
        assert traced(chains, network, depth=2, year=year) == in_year


def test_all_plants_together_get_no_more_than_a_farm_sent_to_other_farms(chains):
    credited = chains.rows("""
        select coalesce(sum(head), 0), any_value(sent) from supply_chains.suppliers
        join (
            select origin_holding_id as supplier_id, species, coalesce(sum(head), 0) as sent
            from supply_chains.movements where not final_movement group by all
        ) using (supplier_id, species)
        where tier = 2 group by supplier_id, species
    """)
    assert len(credited) > 2000
    assert all(head <= sent + 1e-6 for head, sent in credited)


def test_the_window_is_a_var(chains, tmp_path):
    home = chains.copy_to(tmp_path / "home")
    window = "{supply_chain_window_days: 300}"
    run_dbt(home.settings, "run", "--select", "batches+,+suppliers", "--vars", window)
    for network in scenarios.RANDOM:
        assert set(suppliers(home, network)) == possible_suppliers(network.moves, 2, window=300)
