import pytest

from support import land_scenarios as land

FLAGGED, STRADDLES = ("flagged", None), ("uncertain", "straddles_cut_off")
BOTH_AMAZON_RULES = {"boi_na_linha clearing": FLAGGED, "boi_na_linha zero_clearing": FLAGGED}


def protected(criterion, result, reason=None):
    in_eu = "uncertain" if result == "flagged" else result
    return {
        f"boi_na_linha {criterion}": (result, reason),
        f"gtfi {criterion}": (result, reason),
        f"eudr {criterion}": (in_eu, reason),
    }


EXPECTED = {
    "CLEAN": {},
    "PENDING": {},
    "IN_2008": {"boi_na_linha clearing": STRADDLES},
    "IN_2009": {"boi_na_linha clearing": FLAGGED},
    "IN_2021": BOTH_AMAZON_RULES | {"gtfi clearing": FLAGGED, "eudr clearing": STRADDLES},
    "IN_2023": BOTH_AMAZON_RULES | {"gtfi clearing": FLAGGED, "eudr clearing": FLAGGED},
    "SMALL_CLEARING": {"eudr clearing": FLAGGED},
    "SMALL_FARM": BOTH_AMAZON_RULES | {"eudr clearing": FLAGGED},
    "CERRADO_2015": {"cerrado action_plan": ("noted", None)},
    "CERRADO_2022": {
        "cerrado clearing": FLAGGED,
        "eudr clearing": ("uncertain", "may_not_be_forest"),
    },
    "OVER_TOLERANCE": protected("indigenous_land", "flagged"),
    "UNDER_TOLERANCE": protected("indigenous_land", "noted", "within_tolerance"),
    "UNDECLARED": protected("indigenous_land", "noted", "earlier_phase"),
    "IN_APA": protected("conservation_unit", "noted", "allowed_there"),
    "IN_RESERVE": protected("conservation_unit", "flagged"),
    "CANCELLED": {"boi_na_linha car_status": FLAGGED},
    "EMBARGOED": protected("embargo", "flagged"),
    "IN_LDI": {"boi_na_linha embargo_list": FLAGGED, "gtfi embargo_list": FLAGGED},
    "FEEDLOT": {"boi_na_linha productivity": ("uncertain", None)},
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_property_meets_only_the_rules_that_apply_to_it(farms, name):
    rows = farms.rows(
        "select protocol || ' ' || criterion, result, reason from geo.findings "
        "where car_code = $code",
        {"code": getattr(land, name)},
    )
    assert {rule: (result, reason) for rule, result, reason in rows} == EXPECTED[name]


def test_an_authorisation_is_noted_only_on_the_clearing_of_its_time(farms):
    assert farms.rows(
        "select year, result, authorisations, round(hectares) from geo.findings where car_code = "
        "$code and protocol = 'boi_na_linha' and criterion = 'clearing' order by year",
        {"code": land.AUTHORISED},
    ) == [(2019, "flagged", "1", 20), (2022, "flagged", None, 20)]


def test_a_finding_names_the_parts_of_its_rule_that_are_unconfirmed(farms):
    unconfirmed = dict(
        farms.rows(
            "select criterion, unconfirmed from geo.findings where protocol = 'boi_na_linha'"
        )
    )
    assert "after" in unconfirmed["zero_clearing"].split()
    assert "after" not in unconfirmed["clearing"].split()
    assert "has_tolerance" in unconfirmed["indigenous_land"].split()


def test_holdings_are_tied_by_the_best_evidence_and_candidates_stay_candidates(farms):
    rows = farms.rows(
        "select name, car_code, method, is_candidate, is_mapped from geo.holding_properties "
        "inner join supply_chains.holdings using (holding_id) where code in $codes",
        {"codes": [end["cod_estab"] for end in land.TIES.ends.values()]},
    )
    # E's only loan is in another municipality, and I is the farm that A's owner has there.
    assert {(name[-1], *rest) for name, *rest in rows} == {
        ("A", land.CLEAN, "property_ties", False, True),
        ("B", land.IN_2009, "property_ties", False, True),
        ("C", land.IN_2023, "property_ties", True, True),
        ("C", land.SECOND_CLEAN, "property_ties", True, True),
        ("D", land.IN_2021, "sicor", False, True),
        ("F", land.PENDING, "clearing_permits", False, True),
        ("G", land.IN_LDI, "ldi", False, True),
        ("J", land.UNMAPPED, "permit", False, False),
    }


def test_a_row_of_the_users_table_that_fits_no_farm_says_so(farms):
    assert farms.rows(
        "select car_code, why_unused from geo.user_ties where holding_id is null"
    ) == [(land.PENDING, "fits no farm in the permits")]


def test_the_graph_leads_from_a_holding_to_the_rule(farms):
    assert farms.rows(
        "select rule_id, result, cut_off::varchar from graph.graph_lies_on "
        "inner join supply_chains.holdings using (holding_id) "
        "inner join graph.graph_properties using (car_code) "
        "inner join graph.graph_falls_under using (car_code) "
        "inner join graph.graph_land_rules using (rule_id) where code = $code",
        {"code": land.TIES.end("B")["cod_estab"]},
    ) == [("boi_na_linha:clearing", "flagged", "2008-07-22")]
