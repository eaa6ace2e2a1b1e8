"""Supply chains to work out on paper. They share no holding, so one build serves all."""

import random

from porteira.sample.herds import Herds, simulate
from support.chains import DAY_ZERO, Network, cnpj

MARKUP = '=1+1 <script>alert("x")</script>'

# What each is there to show: the network, and the head of cattle in tier 2 of plant P.
ATTRIBUTION = {
    "head_is_shared_in_proportion": (
        Network().moving("A>M 0 60, B>M 0 40, M>P 10 50"),
        {"A": 30, "B": 20},
    ),
    "no_more_goes_on_than_came_in": (Network().moving("A>M 0 10, M>P 10 50"), {"A": 10}),
    "other_buyers_take_their_share": (
        Network().moving("A>M 0 100, M>P 10 150, M>B 20 50"),
        {"A": 75},
    ),
    "the_same_day_counts_and_the_day_after_does_not": (
        Network().moving("A>M 10 20, B>M 11 20, M>P 10 40"),
        {"A": 20},
    ),
    "the_window_ends_after_four_years": (
        Network().moving("A>M 0 20 M0, B>M 1 20 M0, M>P 1462 40 M3"),
        {"B": 20},
    ),
    "with_no_ages_a_stay_of_over_two_years_is_only_possible": (
        Network().moving("A>M 0 20, B>M 1 20, M>P 731 40"),
        {"A": 0, "B": 20},
    ),
    "heifers_do_not_become_steers": (Network().moving("A>M 0 10 F2, M>P 4 10 M2"), {}),
    "calves_do_not_grow_up_in_days": (Network().moving("A>M 0 10 M0, M>P 4 10 M2"), {}),
    "animals_do_not_get_younger": (Network().moving("A>M 0 10 M3, M>P 4 10 M1"), {}),
    "calves_do_not_stay_calves": (Network().moving("A>M 0 10 M0, M>P 550 10 M0"), {}),
    "ages_may_be_a_little_off": (Network().moving("A>M 0 10 M2, M>P 60 10 M1"), {"A": 10}),
    "calves_that_stay_26_months_are_found": (
        Network().moving("A>M 0 10 M0, M>P 790 10 M2"),
        {"A": 10},
    ),
    "time_alone_decides_when_one_permit_has_no_strata": (
        Network().moving("A>M 0 10 F0, B>M 0 10, M>P 4 20"),
        {"A": 10, "B": 10},
    ),
    "each_stratum_goes_its_own_way": (
        Network().move("A", "M", 0, 30, {"M2": 10, "F2": 20}).moving("M>P 9 25 M2"),
        {"A": 10},
    ),
    "head_beyond_the_strata_may_be_of_any_class": (
        Network().move("A", "M", 0, 30, {"F2": 20}).moving("M>P 9 25 M2"),
        {"A": 10},
    ),
    "an_auction_is_no_tier": (
        Network().moving("A>L 0 50 Leilão, L>M 1 50, M>P 7 50"),
        {"A": 50},
    ),
    "an_auction_keeps_no_animals": (
        Network().moving("A>L 0 50 Leilão, B>L 30 50 Leilão, L>M 31 50, M>P 37 50"),
        {"B": 50},
    ),
    "an_auction_that_sold_all_has_none_left_next_week": (
        Network().moving("A>L 0 50 Leilão, L>C 1 50, B>L 7 50 Leilão, L>M 8 50, M>P 37 50"),
        {"B": 50},
    ),
    "two_gatherings_in_a_row_are_passed_through": (
        Network().moving("A>K 0 50 Feira, K>L 3 50 Leilão, L>M 5 50, M>P 9 50"),
        {"A": 50},
    ),
    "unsold_animals_go_home_and_are_in_no_sale": (
        Network().moving(
            "A>L 0 50 Leilão, B>L 0 50 Leilão, L>A 1 50 Retorno de Aglomeração, "
            "L>M 1 50, M>P 9 50, A>P 9 50"
        ),
        {"B": 50},
    ),
    "a_farm_that_hosts_a_fair_still_sells_its_own": (
        Network().moving("A>M 0 10, B>M 20 5 Feira, M>B 21 5 Retorno de Aglomeração, M>P 99 10"),
        {"A": 10},
    ),
    "a_stay_on_a_farm_counts_although_the_animals_came_back": (
        Network().moving("M>A 0 10, A>M 9 10 Retorno à origem, M>P 20 10"),
        {"A": 10},
    ),
    "a_quarantine_farm_is_a_supplier_of_the_port": (
        Network().moving("A>M 0 10 Exportação, M>P 20 10 Exportação"),
        {"A": 10},
    ),
    "a_farm_that_sells_what_it_got_for_export_is_no_port": (
        Network().moving("A>M 0 10 Exportação, M>P 20 10"),
        {"A": 10},
    ),
    "cattle_sent_back_keep_their_origin": (
        Network().moving("A>M 0 10, M>Q 9 10, Q>M 10 10 Retorno de Frigorífico, M>P 19 10"),
        {"A": 10},
    ),
    "a_plant_that_sends_cattle_elsewhere_is_no_supplier": (
        Network().moving("A>Q 0 10, Q>M 1 10 Saída de Frigorífico, M>P 19 10"),
        {"A": 10},
    ),
    "roman_and_plain_numbers_are_one_name": (
        Network()
        .move("A", "M", 0, 10, dest_estabelecimento="Fazenda Boa Vista II")
        .move("B", "M", 0, 10, dest_estabelecimento="Fazenda Boa Vista III", dest_cod_estab=None)
        .move("M", "P", 9, 20, origem_estabelecimento="Faz. Boa Vista 02", origem_cod_estab=None),
        {"A": 10},
    ),
    "a_chain_passes_through_a_code_with_no_owner": (
        Network()
        .move("A", "M", 0, 10, dest_id=None, dest_nome=None, dest_estabelecimento=None)
        .move("M", "P", 9, 10, origem_id=None, origem_nome=None, origem_estabelecimento=None),
        {"A": 10},
    ),
    "cancelled_and_pending_permits_count_for_nothing": (
        Network()
        .moving("A>M 0 30, M>P 10 30")
        .move("B", "M", 0, 90, status="Cancelada")
        .move("C", "M", 0, 90, status="Gravada")
        .move("M", "P", 9, 500, status="Cancelada"),
        {"A": 30},
    ),
    "species_do_not_mix": (
        Network()
        .moving("A>M 0 10, M>P 10 30")
        .move("C", "M", 0, 3, especie="Bovinos")
        .move("C", "M", 0, 2, especie="Bovina")
        .move("B", "M", 0, 90, especie="Suíno")
        .move("M", "P", 10, 45, especie="Suíno"),
        {"A": 10, "C": 5},
    ),
    "a_movement_within_one_holding_counts_for_nothing": (
        Network().moving("A>M 0 10, M>M 5 90, M>P 10 10"),
        {"A": 10},
    ),
    "an_unidentified_arrival_takes_its_share_and_is_no_supplier": (
        Network()
        .moving("A>M 0 10, M>P 10 20")
        .move("B", "M", 0, 30, origem_id=None, origem_cod_estab=None),
        {"A": 5},
    ),
    "a_permit_with_no_head_count_is_a_link_with_no_head": (
        Network().move("A", "M", 0, None).moving("M>P 10 20"),
        {"A": None},
    ),
    "a_permit_with_no_date_links_nothing": (
        Network().move("A", "M", None, 10).moving("M>P 10 20"),
        {},
    ),
    "animals_slaughtered_on_a_farm_go_no_further": (
        Network().move("A", "M", 0, 10, finalidade="Abate").moving("M>P 10 20"),
        {},
    ),
    "no_chain_passes_through_an_unnamed_farm": (
        Network()
        .move("A", "M", 0, 10, dest_cod_estab=None, dest_estabelecimento=None)
        .move("M", "P", 9, 10, origem_cod_estab=None, origem_estabelecimento="Fazenda"),
        {},
    ),
    "a_farm_spelt_three_ways_is_one": (
        Network()
        .move("A", "M", 0, 10, dest_estabelecimento="Faz. Boa Água")
        .move("B", "M", 0, 10, dest_estabelecimento="FAZ BOA AGUA", dest_cod_estab=None)
        .move("M", "P", 9, 20, origem_estabelecimento="Fazenda Boa  Água", origem_cod_estab=None),
        {"A": 10, "B": 10},
    ),
    "a_name_that_fits_two_codes_takes_neither": (
        Network()
        .move("A", "M", 0, 10, dest_cod_estab="111")
        .move("B", "M", 0, 10, dest_cod_estab="222")
        .move("M", "P", 9, 20, origem_cod_estab=None),
        {},
    ),
    "two_farms_of_one_owner_stay_two": (
        Network()
        .move("A", "M", 0, 10, dest_cod_estab="333")
        .move("B", "M", 0, 10, dest_cod_estab="444")
        .move("M", "P", 9, 20, origem_cod_estab="0.333"),
        {"A": 10},
    ),
    "a_chain_goes_on_when_a_code_changes_owner": (
        Network()
        .move("A", "M", 0, 10, dest_cod_estab="555")
        .move("N", "P", 9, 10, origem_cod_estab="555"),
        {"A": 10},
    ),
    "a_sale_within_one_code_does_not_supply_itself": (
        Network()
        .move("M", "N", 0, 10, origem_cod_estab="666", dest_cod_estab="666")
        .move("N", "P", 9, 10, origem_cod_estab="666"),
        {"M": 10},
    ),
    **{
        f"the_code_{code}_joins_no_two_owners": (
            Network()
            .move("A", "M", 0, 10, dest_cod_estab=code)
            .move("N", "P", 9, 10, origem_cod_estab=code),
            {},
        )
        for code in ("01", "99999999999", "15006020000")
    },
    "two_people_with_one_mask_stay_two": (
        Network()
        .move("A", "M", 0, 10, dest_id="***.123.456-**", dest_cod_estab="1")
        .move("B", "N", 0, 10, dest_id="***.123.456-**", dest_cod_estab="1")
        .move("M", "P", 9, 20, origem_id="***.123.456-**", origem_cod_estab="1"),
        {"A": 10},
    ),
    "a_code_takes_its_only_municipality": (
        Network().move("A", "M", 0, 10, dest_mun="Não informado").moving("M>P 9 10"),
        {"A": 10},
    ),
}

# 2,000 sellers bring 10,000 head to one sale; a tenth of them go on to M, and then to P.
AUCTION = Network().moving("M>P 30 1000")
for seller in range(2000):
    AUCTION.move(f"S{seller}", "L", 0, 2 + 6 * (seller % 2), finalidade="Leilão")
for sale in range(1000):
    AUCTION.move("L", "M" if sale % 10 == 0 else f"B{sale % 7}", 1, 10)

CEILINGS = Network().moving("A>M 0 30, A>M 1 30, B>M 2 40, M>P 60 50")
SOLD_ON = Network().moving("A>M 0 100, M>C 30 100, B>M 31 100, M>P 35 100")
# M keeps each lot for 100 days, so what leaves on day 600 is A's, and not the more recent B's.
USUAL_STAY = Network().moving("A>M 500 40, B>M 570 40, M>P 600 40, M>C 670 40")
for start in (0, 45, 130, 210, 260, 380, 435):
    USUAL_STAY.move("D", "M", start, 40).move("M", "C", start + 100, 40)

BY_AUCTION = Network().moving("A>L 0 50 Leilão, L>M 1 50, M>P 7 50").embargo("A")
SELLERS_MISSING = Network().moving("A>L 0 30 Leilão, L>P 1 50")
NEW_OWNER = (
    Network()
    .move("A", "M", 0, 10, dest_cod_estab="777")
    .move("N", "P", 9, 10, origem_cod_estab="777")
    .embargo("A")
)
SENT_BACK = Network().moving("A>P 0 100, P>A 1 100 Retorno de Frigorífico, A>Q 9 100").embargo("A")
SOME_SENT_BACK = Network().moving(
    "A>P 0 20, A>P 10 60, A>P 10 40, B>P 10 7, P>A 11 30 Retorno de Frigorífico"
)

CODES_ALONE = Network()
for letter in "AMP":
    CODES_ALONE.end(letter, id=None, nome=None, estabelecimento=None)
CODES_ALONE.end("P", cod_estab="1500009948")
CODES_ALONE.moving("A>M 0 10, M>P 9 10").move("M", "P", 9, 5).move(
    "M", "P", 9, 5, dest_mun="MARABA"
)

WRONG_TOWN = Network().moving("A>P 0 10, A>P 1 10").move("B", "P", 2, 5, dest_mun="MARABA")
ONE_CNPJ_TWO_PLANTS = (
    Network()
    .move("A", "P", 0, 10, dest_cod_estab="7001")
    .move("B", "P", 0, 10, dest_cod_estab="7002", dest_mun="MARABA")
)

SETTLEMENT = Network().move("N", "P", 9, 10, origem_cod_estab="888")
for settler in range(10):
    SETTLEMENT.move("A", f"M{settler}", 0, 10, dest_cod_estab="888")

CYCLE = Network().moving("C>A 0 10, A>B 10 10, B>A 20 10, A>P 30 10").embargo("C")
SAME_DAY_CYCLE = Network().moving("A>B 0 100, B>A 0 100, A>P 0 100")

SPELT_PLANT = Network()
SPELT_PLANT.move("A", "P", 0, 10, dest_cod_estab="ABATEDOURO - SIF - 0862")
SPELT_PLANT.move("A", "P", 1, 10, dest_estabelecimento="Frig. P Ltda")
SPELT_PLANT.move("A", "P", 2, 10, dest_mun=None, dest_estabelecimento=None)
SPELT_PLANT.move("A", "P", 3, 10, dest_id=f"{SPELT_PLANT.root}xxxxxx")
SPELT_PLANT.end("Q", mun="MARABA")
SPELT_PLANT.move("B", "Q", 400, 7)

REGISTERED_PLANT = Network().moving("A>P 0 10")

SHED = Network()
SHED.end("A", mun="MARABA")
SHED.end("N", mun="XINGUARA")
SHED.moving("A>M 0 20, M>P 10 60, N>P 10 20")

GAPS = (
    Network()
    .move("A", "P", 0, 1, origem_id=None, origem_cod_estab=None)
    .move("B", "P", 0, 2, origem_id="000.000.000-00", origem_cod_estab=None)
    .move("C", "P", 0, 4, origem_cod_estab=None, origem_estabelecimento=None)
    .move("D", "P", None, 8)
    .embargo("C")
    .embargo("D")
)

TIMING = (
    Network()
    .moving("A>P 10 1, B>P 10 1, C>P 10 1, D>P 10 1, E>P 10 1, F>M 10 1, G>M 10 1, M>P 200 2")
    .embargo("A", starts=10)
    .embargo("B", starts=11)
    .embargo("C", lifted=9)
    .embargo("D", lifted=11, town="MARABA")
    .embargo("E", SIT_CANCELADO="S")
    .embargo("F", lifted=100)
    .embargo("G", starts=100)
)

TWO_ENTRIES = Network().moving("A>M 0 40, M>P 100 10, M>P 120 20").embargo("A").forced_labour("A")

# Only A (another owner), E (the owner's farm elsewhere) and G (next door) make leads.
LEADS = Network()
LEADS.end("F", id=LEADS.end("E")["id"], mun="MARABA")
LEADS.end("H", id=LEADS.end("G")["id"])
LEADS.end("J", id=LEADS.end("I")["id"], mun="MARABA")
LEADS.moving("A>M 0 30, M>P 90 10, M>P 91 10, B>N 0 10, N>P 91 10, C>D 0 10, D>P 5 10")
LEADS.moving("E>F 0 10, F>P 5 10, G>H 0 10, H>P 5 10, I>J 0 10, J>P 5 10")
LEADS.embargo("A").embargo("B").embargo("C").embargo("D").embargo("E").embargo("G")
LEADS.forced_labour("I")

# A's embargo was lifted on an unknown day, and B's has an impossible start. C's had not begun.
UNCERTAIN = (
    Network()
    .moving("A>P 10 1, B>P 10 1, C>P 10 1")
    .embargo("A", SIT_DESEMBARGO="S")
    .embargo("B", starts=30_000)
    .embargo("C", starts=11, SIT_DESEMBARGO="S")
)
ALL_MASKED = Network().move("A", "P", 10, 1, origem_id="***.123.456-**")
SOME_MASKED = Network().move("A", "P", 10, 1, origem_id="***.123.456-**").moving("B>P 10 1")

CLEAN = Network().moving("A>P 10 10")
AFTER_THE_LISTS = Network().moving("A>P 1800 10")

HOSTILE = Network()
HOSTILE.end("P", estabelecimento=MARKUP)
HOSTILE.end("A", estabelecimento=MARKUP, cod_estab=HOSTILE.end("A")["id"])
HOSTILE.end("B", id=cnpj(69_000_001), nome=f"B {HOSTILE.end('A')['id']}")
HOSTILE.moving("A>B 0 10, B>P 5 10").embargo("A", TIPO_AREA=MARKUP, NOME_EMBARGADO=MARKUP)


def random_network(seed):
    chance, network = random.Random(seed), Network()
    network.end("L", tipo="Aglomeração")
    # Days come in bursts, so that ties, busy periods and the edges of each window occur.
    days = [start + day for start in (0, 150, 520, 880, 1461) for day in range(20)]
    for _ in range(240):
        classes = chance.sample(["M0", "M1", "M2", "M3", "F1"], chance.choice([0, 1, 1, 1, 1, 2]))
        strata = {animal_class: chance.choice([1, 3, 10, 47, 900]) for animal_class in classes}
        # Each outsider sells once, so that every single link shows in the set of suppliers.
        origin = chance.choice([*"ABL", *[f"S{len(network.moves)}"] * 9])
        network.move(
            origin,
            chance.choice("AAABBL" if len(origin) > 1 else "ABLPQQ"),
            chance.choice(days),
            sum(strata.values()) or 20,
            strata,
            especie=chance.choice(["Bovino"] * 9 + ["Suíno"]),
            status=chance.choice(["Emitida"] * 9 + ["Cancelada"]),
        )
    return network


def simulated_network():
    """The permits of simulated animals, and their true head by tier, year and supplier at P."""
    herds = Herds(first_day=DAY_ZERO.replace(year=2018), years=7)
    simulation = simulate(herds, range(50), auctions=[50], plants=[51, 52])
    names = [*(f"F{farm}" for farm in range(50)), *"LPQ"]
    network = Network()
    for permit in simulation.permits:
        strata = {f"{sex[0]}{band}": head for (sex, band), head in permit.strata.items()}
        ends = names[permit.origin], names[permit.destination]
        day = (permit.day - DAY_ZERO).days
        network.move(*ends, day, permit.strata.total(), strata, finalidade=permit.purpose)
    return network, {
        (tier, year, names[farm]): head
        for (plant, year, tier, farm), head in simulation.true_head.items()
        if names[plant] == "P"
    }


FARMS_UNDER_OTHER_PURPOSES = (
    Network()
    .move("A", "B", 0, 900, especie="Galinha", finalidade="Aglomeração com finalidade comercial")
    .move("A", "C", 0, 30, finalidade="Exportação", dest_cod_estab="15006020001")
    .moving("A>D 0 30 Exportação, D>Q 9 60, A>L 0 5 Leilão, A>P 0 30 Exportação")
)
SIMULATED, TRUE_HEAD = simulated_network()
RANDOM = [random_network(seed) for seed in range(6)]

NETWORKS = [
    *(network for network, _ in ATTRIBUTION.values()),
    *(value for value in list(globals().values()) if isinstance(value, Network)),
    *RANDOM,
]
