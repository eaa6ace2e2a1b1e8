import json

import pytest

from porteira.answers.plant_choice import Question
from porteira.answers.trace import trace_plant
from porteira.core.errors import PorteiraError
from support import lead_scenarios as scenarios

pytestmark = pytest.mark.xdist_group("chains")


def of_plant(home, network, columns, table, condition="true"):
    return home.rows(
        f"select {columns} from supply_chains.{table} "
        f"where plant_tax_number = $plant and {condition} order by all",
        {"plant": network.plant},
    )


def traced(home, network, depth=2, lists=()):
    return trace_plant(home.settings, Question(network.plant, lists=lists), depth, unmask=False)


@pytest.mark.parametrize("name", scenarios.LEADS)
def test_a_lead_is_no_exposure_and_keeps_every_list_from_clearing(chains, name):
    network, lead = scenarios.LEADS[name]
    assert of_plant(chains, network, "kind, basis, tier, name", "leads") == [lead]
    assert of_plant(chains, network, "kind", "exposures") == []
    assert of_plant(chains, network, "distinct result", "list_checks") == [("leads open",)]
    with traced(chains, network) as trace:
        assert [row["result"] for row in trace.findings.totals()] == ["leads open"]
        assert {each["kind"] for row in trace.suppliers() for each in row["leads"]} == {lead[0]}


@pytest.mark.parametrize("name", scenarios.NO_LEADS)
def test_none_is_found_just_beyond_a_leads_limits(chains, name):
    network = scenarios.NO_LEADS[name]
    assert of_plant(chains, network, "kind", "leads") == []
    results = of_plant(chains, network, "distinct result", "list_checks", "list like 'ibama%'")
    assert results == [("none found",)]


def test_trace_words_a_lead_as_something_to_check(chains):
    network, _ = scenarios.LEADS["two_fronts"]
    shown = chains.run("trace", network.plant).stdout
    assert "Exposures: not cleared, since leads are open." in shown
    assert "Check whether these were the same animals" in shown
    assert "Two farms on the route have one owner." in shown
    assert all(move.permit_id in shown for move in network.moves)
    assert "none" not in shown.lower()


def test_a_pass_through_deeper_than_the_trace_shows_under_the_direct_supplier(chains):
    network, _ = scenarios.LEADS["two_fronts"]
    result = chains.run("trace", network.plant, "--depth", 1, "--format", "json")
    [direct] = json.loads(result.stdout)
    [lead] = direct["leads"]
    assert (direct["name"], lead["name"], lead["tier"]) == ("FAZENDA B", "FAZENDA E", 3)
    assert lead["permits"][0]["route"] == [move.permit_id for move in network.moves]
    assert "1 lead is open." in result.stderr


def test_an_auction_is_no_farm_on_a_pass_through(chains):
    network = scenarios.BY_AUCTION
    route = " > ".join(move.permit_id for move in network.moves)
    columns = "tier, farmer, head, days_to_slaughter, same_owner, through_gathering, route"
    assert of_plant(chains, network, columns, "pass_throughs") == [
        (2, "E", 50, 7, False, True, route)
    ]


def test_a_slower_route_through_unlisted_farms_is_a_pass_through(chains):
    network = scenarios.TWO_WAYS
    route = " > ".join(network.moves[leg].permit_id for leg in (0, 2, 4))
    columns = "tier, farmer, head, head_at_most, days_to_slaughter, route"
    assert of_plant(chains, network, columns, "pass_throughs") == [(3, "E", 40, 40, 20, route)]


def test_a_listed_auction_shows_its_head_and_stays_no_supplier(chains):
    network, _ = scenarios.LEADS["listed_auction"]
    assert of_plant(chains, network, "head", "leads") == [(50,)]
    assert of_plant(chains, network, "farmer, head", "suppliers") == [("A", 50)]


@pytest.mark.parametrize(
    ("language", "said", "unsaid"),
    [
        ("en", "It names whoever runs this auction", "It names the supplier"),
        ("pt", "O registro cita o responsável por este leilão", "cita o fornecedor"),
    ],
)
def test_a_listed_auction_is_not_called_the_supplier(chains, language, said, unsaid):
    network, _ = scenarios.LEADS["listed_auction"]
    shown = chains.run("trace", network.plant, env={"PORTEIRA_LANG": language}).stdout
    assert said in shown
    assert unsaid not in shown


def test_a_seller_behind_a_break_has_a_route_and_no_estimate(chains):
    network, _ = scenarios.LEADS["renamed_after_an_auction"]
    route = " > ".join(move.permit_id for move in network.moves)
    columns = "head, head_at_most, days_to_slaughter, through_gathering, route"
    assert of_plant(chains, network, columns, "leads") == [(None, 50, 200, True, route)]
    assert "under another name" in chains.run("trace", network.plant).stdout


def test_a_route_through_an_undated_permit_names_its_stops(chains, tmp_path):
    network, _ = scenarios.LEADS["undated_purchase_at_an_auction"]
    shown = chains.run("trace", network.plant).stdout
    assert "RECINTO DE LEILOES (date unknown, auction or fair)" in shown
    assert "FAZENDA M (date unknown)" in shown
    chains.run("report", "plant", network.plant, "--output", tmp_path / "plant.html")
    page = (tmp_path / "plant.html").read_text(encoding="utf-8")
    assert all(move.permit_id in page for move in network.moves)


def test_a_buyer_at_an_auction_gets_the_sellers_exposure(chains):
    network = scenarios.BY_AUCTION
    assert chains.rows(
        "select tier, kind, farmer from supply_chains.supplier_findings where party = $party "
        "order by all",
        {"party": network.end("M")["id"]},
    ) == [(0, "pass_through", "E"), (1, "in_municipality", "E")]


def test_each_head_counts_once_under_its_gravest_kind(chains):
    network = scenarios.KINDS
    assert of_plant(chains, network, "count(*), sum(counted_head)", "exposures") == [(6, 123)]
    assert of_plant(chains, network, "kind, subject, suppliers, head", "exposure_totals") == [
        ("in_municipality", "environment", 1, 20),
        ("in_municipality", "labour", 1, 3),
        ("on_farm", "environment", 1, 100),
    ]


def test_a_choice_of_lists_counts_each_head_anew(chains):
    def kinds(*lists):
        with traced(chains, scenarios.KINDS, lists=lists) as trace:
            return {row["kind"]: row["total_head"] for row in trace.findings.by_kind("exposure")}

    assert kinds("Environment") == {"on_farm": 100, "in_municipality": 20, "elsewhere": 3}
    assert kinds("forced_labour, ceis") == {"in_municipality": 3}
    with pytest.raises(PorteiraError, match=r"called 'ibama'.*ibama_embargoes.*labour"):
        kinds("ibama")


def test_the_most_that_was_exposed_is_no_more_than_the_buyer_sent(chains):
    assert of_plant(chains, scenarios.CAPPED, "head, head_at_most", "exposure_totals") == [(50, 50)]


def test_a_listed_seller_behind_two_auctions_is_an_exposure(chains):
    assert of_plant(chains, scenarios.BY_TWO_AUCTIONS, "tier, head", "exposures") == [(2, 50)]


def test_lists_of_other_subjects_alone_clear_no_chain(chains):
    [(query,)] = chains.rows(
        "select query from supply_chains.finding_queries where name = 'conclusions'"
    )
    checks = """(from (values
        (1, 'ceis', 'public_contracts', 'none found'), (1, 'ibama', 'environment', 'not checked'),
        (2, 'ceis', 'public_contracts', 'not checked'), (2, 'ibama', 'environment', 'none found'),
        (3, 'ceis', 'public_contracts', 'none found')
    ) as given (chain, list, subject, result))"""
    concluded = query.replace("{checks}", checks).replace("{by}", "chain")
    assert chains.rows(f"select result from ({concluded}) order by chain") == [
        ("partly checked",),
        ("none found",),
        ("none found",),
    ]
