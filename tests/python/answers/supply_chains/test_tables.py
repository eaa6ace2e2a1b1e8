import duckdb
import pytest

from porteira.sample.lists.cast import SANCTIONED_OWNER
from support import chain_scenarios as scenarios
from support import destination_scenarios, lead_scenarios
from support.chains import PERMIT_FILE, TOWNS, on

pytestmark = pytest.mark.xdist_group("chains")


def of_plant(home, network, columns, table, grouping=""):
    return home.rows(
        f"select {columns} from supply_chains.{table} where plant_id in "
        "(select holding_id from supply_chains.holdings where tax_number = $plant) "
        f"{grouping} order by all",
        {"plant": network.plant},
    )


def test_a_plant_is_one_holding_however_permits_spell_it(chains):
    assert chains.rows(
        "select city, permits, sif_number, sif_source from supply_chains.holdings "
        "where cnpj_root = $root and is_plant order by city",
        {"root": str(scenarios.SPELT_PLANT.root)},
    ) == [("Marabá", 1, None, None), ("Xinguara", 4, "862", "permits")]


def test_a_plant_is_tied_to_the_sif_register_and_its_company(chains):
    assert chains.rows(
        "select sif_number, sif_source, company_name from supply_chains.holdings "
        "where tax_number = $plant",
        {"plant": scenarios.REGISTERED_PLANT.plant},
    ) == [("9000", "register", "REGISTRADO LTDA")]


def test_unidentified_ends_are_counted_and_not_pooled(chains):
    network = scenarios.GAPS
    assert of_plant(chains, network, "farmer, supplier_id is null, head", "suppliers") == [
        ("C", True, 4),
        ("D", False, 8),
    ]
    assert of_plant(chains, network, "gap, permits, head", "gaps") == [
        ("no date", 1, 8),
        ("origin has no valid tax number", 2, 3),
        ("origin not identified", 3, 7),
    ]


def test_a_wrong_municipality_makes_no_second_plant(chains):
    def towns(network):
        query = "select city from supply_chains.holdings where tax_number = $plant order by city"
        return [city for (city,) in chains.rows(query, {"plant": network.plant})]

    assert towns(scenarios.WRONG_TOWN) == ["Xinguara"]
    assert towns(scenarios.ONE_CNPJ_TWO_PLANTS) == ["Marabá", "Xinguara"]


@pytest.mark.parametrize(
    ("network", "gaps"),
    [
        (scenarios.CEILINGS, []),
        (scenarios.BY_AUCTION, []),
        (scenarios.SELLERS_MISSING, [("no seller on record", 1, 20)]),
        (scenarios.SENT_BACK, [("sent back", 1, 100)]),
        (scenarios.SOME_SENT_BACK, [("sent back", 2, 30)]),
        (scenarios.SETTLEMENT, [("code shared by many owners", 1, 10)]),
        (
            scenarios.ATTRIBUTION["heifers_do_not_become_steers"][0],
            [("no arrival fits by sex or age", 1, 10)],
        ),
        (
            scenarios.ATTRIBUTION["a_name_that_fits_two_codes_takes_neither"][0],
            [("arrivals under another name", 1, 20)],
        ),
    ],
)
def test_a_break_in_a_chain_is_counted(chains, network, gaps):
    assert of_plant(chains, network, "gap, permits, head", "gaps") == gaps


def test_head_with_no_seller_on_record_comes_from_no_place_and_is_not_checked(chains):
    network = scenarios.SELLERS_MISSING
    assert of_plant(chains, network, "farmer, head", "suppliers") == [("A", 30)]
    sheds = of_plant(chains, network, "city, direct_head", "supply_sheds")
    assert sheds == [("Altamira", 30), (None, 20)]
    checks = dict(of_plant(chains, network, "list, status", "list_checks"))
    assert checks["ibama_embargoes"] == "partly checked"


def test_every_permit_is_a_movement_or_is_counted_as_left_out(chains):
    networks = scenarios.NETWORKS + lead_scenarios.NETWORKS + destination_scenarios.NETWORKS
    moves = [move for network in networks for move in network.moves]
    statuses = [move.record["status"] for move in moves]
    within = sum(m.origin == m.destination and m.record["status"] == "Emitida" for m in moves)
    left_out = {
        "cancelled": statuses.count("Cancelada"),
        "pending": statuses.count("Gravada"),
        "within one holding": within,
    }
    gaps = dict(chains.rows("select gap, sum(permits) from supply_chains.gaps group by gap"))
    assert {gap: gaps[gap] for gap in left_out} == left_out
    assert chains.rows("select count(*) from supply_chains.movements") == [
        (len(moves) - sum(left_out.values()),)
    ]


def test_a_purpose_alone_makes_no_farm_a_gathering_or_a_port(chains):
    kinds = chains.rows(
        "select farmer, kind from supply_chains.holdings where list_contains($owners, tax_number)",
        {"owners": [end["id"] for end in scenarios.FARMS_UNDER_OTHER_PURPOSES.ends.values()]},
    )
    assert dict(kinds) == dict.fromkeys("ABCD", "farm") | {
        "L": "gathering",
        "P": "port",
        "Q": "plant",
    }


@pytest.mark.parametrize(
    ("view", "key"),
    [("suppliers", "tier, supplier_id, tax_number, farmer, geocode"), ("supply_sheds", "geocode")],
)
def test_the_views_keep_their_keys_for_every_plant(chains, view, key):
    assert chains.rows(
        f"select count(*) = count(distinct (plant_id, species, year, {key})), count(*) > 100 "
        f"from supply_chains.{view}"
    ) == [(True, True)]


def test_no_more_head_is_passed_on_than_was_sent(chains):
    assert not chains.rows(
        "select plant_id from supply_chains.supply_sheds group by plant_id, species, year "
        "having sum(indirect_head) > sum(direct_head) + 0.001"
    )
    assert not chains.rows(
        "select 1 from supply_chains.suppliers "
        "where head > least(permit_head, head_at_most) + 0.001"
    )


def test_sheds_and_list_checks_agree_with_suppliers(chains):
    for network in [scenarios.SIMULATED, *scenarios.RANDOM]:
        by_town = "year, geocode, round(sum({}), 5)"
        sheds = of_plant(
            chains, network, by_town.format("indirect_head"), "supply_sheds", "group by all"
        )
        named = by_town.format("if(tier = 2, coalesce(head, 0), 0)")
        suppliers = of_plant(chains, network, named, "suppliers", "group by all")
        assert [row for row in sheds if row[1]] == suppliers
        tiers = "distinct species, year, tier"
        assert set(of_plant(chains, network, tiers, "list_checks")) >= set(
            of_plant(chains, network, tiers, "suppliers")
        )


def test_a_shed_has_shares_and_distances(chains):
    columns = "city, direct_head, indirect_head, direct_share, share_with_indirect, distance_km"
    altamira, maraba, xinguara = of_plant(chains, scenarios.SHED, columns, "supply_sheds")
    assert altamira[:5] == ("Altamira", 60, 0, 0.75, 0.6)
    assert maraba[:5] == ("Marabá", 0, 20, 0, 0.2)
    assert xinguara == ("Xinguara", 20, 0, 0.25, 0.2, 0)
    [(north, east)] = chains.rows(
        "select max(latitude) - min(latitude), max(longitude) - min(longitude) "
        f"from gtas.municipalities where geocode in {TOWNS['ALTAMIRA'], TOWNS['XINGUARA']}"
    )
    # So near the equator, a degree is about 111 km either way.
    assert altamira[5] == pytest.approx(111 * (north**2 + east**2) ** 0.5, rel=0.01)


def test_only_a_listing_in_force_on_the_suppliers_own_movement_exposes(chains):
    columns = "tier, farmer, matched_on, link_tier, in_same_municipality"
    assert of_plant(chains, scenarios.TIMING, columns, "exposures") == [
        (1, "A", "self", "exact", True),
        (1, "D", "self", "exact", False),
        (2, "F", "self", "exact", True),
    ]


def test_an_owner_is_checked_even_when_the_farm_is_not_named(chains):
    assert of_plant(chains, scenarios.GAPS, "farmer, supplier_id", "exposures") == [("C", None)]


def test_a_company_is_exposed_through_its_sanctioned_owner(demo_home):
    assert demo_home.rows(
        "select distinct owner_name, link_tier, length(tax_number) from supply_chains.exposures "
        "where matched_on = 'owner' and list = 'ceis'"
    ) == [(SANCTIONED_OWNER.name.upper(), "probable", 14)]


def test_an_exposure_leads_back_to_permits_files_and_a_list_entry(chains):
    network = scenarios.TWO_ENTRIES
    sale, first_onward, _ = (move.permit_id for move in network.moves)
    evidence = (sale, on(0), "2026_09", PERMIT_FILE, 40, 30, "M", first_onward, PERMIT_FILE)
    columns = (
        "list, permit_id, transport_date, row_source, source_file, permit_head, head, "
        "buyer_farmer, onward_permit_id, onward_source_file"
    )
    assert of_plant(chains, network, columns, "exposures") == [
        ("forced_labour", *evidence),
        ("ibama_embargoes", *evidence),
    ]
    _, embargo = of_plant(chains, network, "list, entry_id, starts_on", "exposures")
    assert embargo == ("ibama_embargoes", network.embargoes[0]["SEQ_TAD"], on(-100))


def test_a_pass_through_needs_an_unlisted_buyer_and_a_short_stay(chains):
    columns = "farmer, buyer_farmer, same_owner, days_to_slaughter, head"
    assert of_plant(chains, scenarios.LEADS, columns, "pass_throughs") == [
        ("A", "M", False, 90, 10),
        ("E", "F", True, 5, 10),
        ("G", "H", True, 5, 10),
    ]


def test_a_list_is_checked_only_when_loaded_and_for_dates_that_it_covers(chains):
    def statuses(network):
        return dict(of_plant(chains, network, "list, status", "list_checks"))

    assert statuses(scenarios.CLEAN)["ibama_embargoes"] == "checked"
    # Loaded, but its publisher drops old entries.
    assert statuses(scenarios.CLEAN)["forced_labour"] == "not checked"
    assert statuses(scenarios.CLEAN)["ceis"] == statuses(scenarios.CLEAN)["owners"] == "not checked"
    assert set(statuses(scenarios.AFTER_THE_LISTS).values()) == {"not checked"}


@pytest.mark.parametrize(
    ("network", "status", "reason"),
    [
        (scenarios.UNCERTAIN, "partly checked", "uncertain dates"),
        (scenarios.SOME_MASKED, "partly checked", "some permits lack"),
        (scenarios.ALL_MASKED, "not checked", "the permits lack"),
    ],
)
def test_a_list_is_not_checked_for_permits_that_it_cannot_judge(chains, network, status, reason):
    checks = of_plant(chains, network, "list, status, reason", "list_checks")
    [embargoes] = [check for check in checks if check[0] == "ibama_embargoes"]
    assert embargoes[1] == status
    assert reason in embargoes[2]
    assert of_plant(chains, network, "farmer", "exposures") == []


@pytest.mark.parametrize("view", ["suppliers", "supply_sheds"])
@pytest.mark.parametrize("failed", [False, True])
def test_a_view_refuses_tables_from_different_builds(chains, tmp_path, view, failed):
    home = chains.copy_to(tmp_path / "home")
    with duckdb.connect(home.settings.warehouse_file) as warehouse:
        warehouse.execute(f"""
            insert into audit.builds
            select * replace ('other' as version, build_number + 1 as build_number)
            from audit.builds where model = 'end_spellings';
            insert into audit.builds
            select * replace ('failed' as status, '' as inputs, build_number + 1 as build_number)
            from audit.builds where {failed} and contains(inputs, 'end_spellings=');
            update supply_chains.parties set party_key = party_key + 1
        """)

    for condition in ("true", f"plant_tax_number = '{scenarios.GAPS.plant}'"):
        with pytest.raises(duckdb.Error, match=rf"end_spellings .* --select \+{view}"):
            home.rows(f"from supply_chains.{view} where {condition}")
