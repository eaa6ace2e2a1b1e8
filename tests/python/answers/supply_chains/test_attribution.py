from collections import Counter
from itertools import pairwise

import pytest

from porteira.answers.plant_choice import Question
from porteira.answers.trace import trace_plant
from porteira.builds.dbt import run_dbt
from support import chain_scenarios as scenarios
from support.chains import attribute

pytestmark = pytest.mark.xdist_group("chains")


def suppliers(home, network, species="BOVINO"):
    rows = home.rows(
        "select tier, year, farmer, sum(head) from supply_chains.suppliers "
        "where plant_tax_number = $plant and species = $species group by all",
        {"plant": network.plant, "species": species},
    )
    return {(tier, year, farmer): head for tier, year, farmer, head in rows}


def tier(home, network, wanted, species="BOVINO"):
    heads = Counter()
    for (number, _, farmer), head in suppliers(home, network, species).items():
        if number == wanted:
            heads[farmer] += head
    return dict(heads)


def traced(home, network, depth, year=None):
    with trace_plant(home.settings, Question(network.plant, year), depth, unmask=True) as trace:
        return {(each["tier"], each["farmer"]): each["head"] for each in trace.suppliers()}


@pytest.mark.parametrize("name", scenarios.ATTRIBUTION)
def test_tier_2_is_as_worked_out_on_paper(chains, name):
    network, expected = scenarios.ATTRIBUTION[name]
    assert tier(chains, network, 1)
    assert tier(chains, network, 2) == expected


def test_each_species_has_a_chain_of_its_own(chains):
    network, _ = scenarios.ATTRIBUTION["species_do_not_mix"]
    assert tier(chains, network, 1, "SUINO") == {"M": 45}
    assert tier(chains, network, 2, "SUINO") == {"B": 45}


def test_every_seller_at_an_auction_gets_the_plants_share(chains):
    expected = {f"S{seller}": 0.8 if seller % 2 else 0.2 for seller in range(2000)}
    assert tier(chains, scenarios.AUCTION, 2) == expected


def test_a_cycle_is_followed_once_round_and_ends(chains):
    # C's 10 head are claimed by the sale to B (10) and the sale to P (5), so both lose a third.
    assert traced(chains, scenarios.CYCLE, depth=50) == pytest.approx(
        {(1, "A"): 10, (2, "B"): 5, (2, "C"): 10 / 3, (3, "A"): 5, (4, "C"): 10 / 3}
    )


def test_a_cycle_within_one_day_ends_and_makes_no_head(chains):
    heads = traced(chains, scenarios.SAME_DAY_CYCLE, depth=10_000)
    assert [heads[2, "B"], heads[3, "A"], heads[4, "B"]] == [50, 50, 25]
    assert 99.99 < sum(head for (_, farm), head in heads.items() if farm == "B") <= 100
    assert len(heads) < 40


@pytest.mark.parametrize("network", scenarios.RANDOM)
def test_suppliers_match_the_rule_applied_pair_by_pair(chains, network):
    expected = attribute(network.moves, "P", depth=2)
    assert {key[0] for key in expected} == {1, 2}
    assert suppliers(chains, network) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("network", scenarios.RANDOM)
def test_trace_matches_the_rule_at_depth_4_and_conserves_head(chains, network):
    expected = Counter()
    for (number, _, farm), head in attribute(network.moves, "P", depth=4).items():
        expected[number, farm] += head
    heads = traced(chains, network, depth=4)
    assert heads == pytest.approx(dict(expected), abs=1e-8)

    totals = [sum(head for key, head in heads.items() if key[0] == n) for n in (1, 2, 3, 4)]
    assert all(behind <= ahead + 1e-6 for ahead, behind in pairwise(totals))
    for farm in "ABCDEFG":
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
        select sum(head), any_value(sent) from supply_chains.suppliers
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
    run_dbt(home.settings, "run", "--select", "flows", "supply", "suppliers", "--vars", window)
    for network in scenarios.RANDOM:
        expected = attribute(network.moves, "P", depth=2, window=300)
        assert suppliers(home, network) == pytest.approx(expected, abs=1e-8)
