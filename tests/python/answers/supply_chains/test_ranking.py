import json

import pytest

from porteira.answers.plant_choice import Question
from porteira.answers.plant_facts import plant_facts
from porteira.answers.plants import rank_plants
from porteira.answers.trace import trace_plant
from porteira.core.errors import PorteiraError
from porteira.present.plants_document import plants_document
from support import chain_scenarios as scenarios
from support import destination_scenarios as destinations
from support import lead_scenarios
from support.destination_scenarios import BOTH_TIERS

pytestmark = pytest.mark.xdist_group("chains")


def ranked(home, network, **options):
    return rank_plants(home.settings, group=str(network.root), **options).rows


@pytest.mark.parametrize(
    ("network", "options"),
    [
        (destinations.MARKETS[0], {}),
        (destinations.MARKETS[0], {"year": 2022, "lists": ("labour",)}),
        (destinations.MARKETS[1], {"depth": 1, "lists": ("ibama_embargoes",)}),
        (destinations.MARKETS[1], {"year": 2024}),
        (destinations.MARKETS[1], {}),
        (lead_scenarios.KINDS, {}),
        (scenarios.LEADS, {"depth": 1}),
        (scenarios.GAPS, {}),
        (scenarios.UNCERTAIN, {}),
        (scenarios.SOME_MASKED, {}),
        (scenarios.SELLERS_MISSING, {}),
    ],
)
def test_the_figures_are_those_of_trace(chains, network, options):
    [plant] = [
        row for row in ranked(chains, network, **options) if row["tax_number"] == network.plant
    ]
    [company] = ranked(chains, network, by=["group"], **options)
    for row, number in ((plant, plant["plant_ref"]), (company, company["group_id"])):
        question = Question(number, options.get("year"), lists=options.get("lists", ()))
        with trace_plant(chains.settings, question, options.get("depth", 2), unmask=False) as trace:
            tiers, [whole] = trace.tiers(), trace.findings.totals()
        assert row["result"] == whole["result"]
        assert row is company or row["open_leads"] == whole["open_leads"]
        assert row["head"] == pytest.approx(tiers[0]["head"])
        assert (row["headline_head"] or 0) == pytest.approx(tiers[0]["headline_head"] or 0)
        for tier, name in zip(tiers, ("direct", "indirect"), strict=False):
            assert (row[f"{name}_exposed_head"] or 0) == pytest.approx(tier["exposed_head"] or 0)
            if row is plant:
                assert (row[f"{name}_exposed_suppliers"] or 0) == tier["exposed_suppliers"]
        assert (row["exposed_share"] or 0) <= 1


def test_a_sale_guessed_in_two_years_is_one_lead_in_every_answer(chains):
    network = lead_scenarios.TWO_GUESSES
    question = Question(network.plant)
    with plant_facts(chains.settings, question, 2, unmask=False) as facts:
        assert [row["open_leads"] for row in facts.yearly_findings.totals("year")] == [1, 1]
        [reported] = facts.findings.totals()
    with trace_plant(chains.settings, question, 2, unmask=False) as trace:
        [traced] = trace.findings.totals()
    [plant] = ranked(chains, network)
    assert [each["open_leads"] for each in (reported, traced, plant)] == [1, 1, 1]


def test_a_head_counts_once_whatever_the_lists_and_tiers(chains):
    def figures(**options):
        row = ranked(chains, BOTH_TIERS, states=["pa"], **options)[0]
        names = ("direct_exposed_head", "indirect_exposed_head", "exposed_head", "exposed_share")
        return [row.get(name) for name in names]

    # E's 20 among the 50 that M sent are exposed already.
    assert figures() == pytest.approx([50, 60, 90, 0.45])
    assert figures(lists=["labour"])[::2] == [50, 50]
    assert figures(depth=1) == [50, None, 50, 0.25]


def test_totals_by_state_year_and_list(chains):
    def totals(*by):
        rows = ranked(chains, BOTH_TIERS, by=by)
        return {tuple(row[word] for word in by): round(row["exposed_head"]) for row in rows}

    assert totals("state") == {("PA",): 90, ("MT",): 10}
    assert totals("year", "state") == {(2022, "PA"): 90, (2023, "MT"): 10}
    assert totals("list") == {("ibama_embargoes",): 100, ("forced_labour",): 60}


def test_plants_are_ranked_by_head_or_by_share(chains):
    def order(sort):
        return [(row["rank"], row["state"]) for row in ranked(chains, BOTH_TIERS, sort=sort)]

    assert order("head") == [(1, "PA"), (2, "MT")]
    assert order("share") == [(1, "MT"), (2, "PA")]


@pytest.mark.parametrize("group", ["sao tome", "CARNES SÃO", BOTH_TIERS.plant])
def test_a_name_or_a_cnpj_gives_all_the_companys_plants(chains, group):
    assert rank_plants(chains.settings, group=group).rows == ranked(chains, BOTH_TIERS)


def test_only_a_plant_that_was_checked_reads_as_zero(chains):
    ranking = rank_plants(chains.settings)
    rows = {row["tax_number"]: row for row in ranking.rows}
    expected = {
        scenarios.CLEAN.plant: ("none found", 0, 0),
        scenarios.AFTER_THE_LISTS.plant: ("not checked", None, 10),
        scenarios.SOME_MASKED.plant: ("partly checked", None, 1),
        scenarios.UNCERTAIN.plant: ("leads open", None, 0),
    }
    for plant, figures in expected.items():
        row = rows[plant]
        assert (row["result"], row["exposed_share"], row["unchecked_head"]) == figures
    [section] = plants_document(ranking).sections
    for row in ranking.rows:
        assert (row["rank"] is not None) == (row["result"] == "exposed")
        if row["result"] not in ("exposed", "none found"):
            assert {each.text(row) for each in section.columns if "exposed" in each.field} == {""}


def test_head_sent_to_no_known_plant_is_counted_in_a_note(chains):
    [(head,)] = chains.rows(
        "select sum(head) from supply_chains.movements "
        "where ends_chain and destination_holding_id is null and species = 'BOVINO'"
    )
    assert head >= 64
    limits = plants_document(rank_plants(chains.settings)).limits
    assert any(f"{head:,} head went for slaughter to places" in line for line in limits)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"states": ["PA,ZZ'"]}, "--state ZZ'. Choose from: .*PA"),
        ({"year": 1999}, "Choose from: .*2022"),
        ({"species": "ovino"}, "Choose from: BOVINO"),
        ({"group": "'%"}, "No company with a plant fits"),
        ({"group": str(scenarios.CLEAN.root), "states": ["MT"]}, "all of these choices"),
        ({"lists": ["nope"]}, "No list of sanctions"),
        ({"by": ["town"]}, "--by cannot be 'town'"),
        ({"depth": 3}, "depth of 1 or 2"),
    ],
)
def test_a_choice_that_fits_nothing_is_an_error(chains, options, message):
    with pytest.raises(PorteiraError, match=message):
        rank_plants(chains.settings, **options)


def test_the_command_speaks_portuguese_and_keeps_its_json(chains):
    arguments = ("plants", "--group", BOTH_TIERS.root, "--state", "PA", "--lang", "pt")
    assert "45,0%" in chains.run(*arguments).stdout
    printed = chains.run(*arguments, "--format", "json")
    [row] = json.loads(printed.stdout)
    assert (row["result"], row["exposed_head"]) == ("exposed", 90)
    assert "não verificado" in printed.stderr
