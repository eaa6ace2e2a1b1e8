"""Supply chains that fall short of an exposure, or whose exposures are of several kinds."""

from support.chains import Network, cpf

ZEFERINO = "ZEFERINO QUIRINALVO BUMOMOLVO"
TO_AUCTION = "Aglomeração com finalidade comercial"


def _tenant(embargo_in="ALTAMIRA"):
    network = Network()
    network.end("T", cod_estab=network.end("E")["cod_estab"])
    return network.moving("E>X 0 5, T>P 10 100").embargo("E", town=embargo_in)


def _entry_without_a_number():
    network = Network()
    network.end("A", nome="Zeferino Q. Bumomolvo")
    return network.moving("A>P 10 100").embargo("A", NOME_EMBARGADO=ZEFERINO, CPF_CNPJ_EMBARGADO="")


def _namesake_elsewhere():
    network, name = Network(), "LUDOVINA ESTRAGILDA PORTOCARRERO"
    network.end("A", nome=name)
    network.moving("A>P 10 100")
    return network.embargo("A", town="MARABA", NOME_EMBARGADO=name, CPF_CNPJ_EMBARGADO="")


def _masked_supplier():
    network, name, number = Network(), "TIBURCIO VALDEVINO CASCALHEIRA", cpf(612_345_987)
    network.end("A", id=number)
    network.embargo("A", NOME_EMBARGADO=name)
    network.end("A", id="***.345.987-**", nome=name)
    return network.moving("A>P 10 100")


def _same_farm_name(on_permit="Faz. Sete Quedas II", listed="SETE QUEDAS 2"):
    network = Network()
    network.end("A", estabelecimento=on_permit)
    return network.moving("A>P 10 100").embargo("E", NOME_IMOVEL=listed)


def _fronts_of_one_owner():
    network = Network()
    network.end("B", id=network.end("A")["id"])
    return network.moving("E>A 0 100, A>B 10 100, B>P 20 100").embargo("E")


def _by_auction():
    network = Network()
    network.end("L", estabelecimento="RECINTO DE LEILOES")
    network.move("E", "L", 0, 50, finalidade=TO_AUCTION)
    return network.moving("L>M 1 50, M>P 7 50").embargo("E")


def _by_two_auctions():
    network = Network()
    for auction in "KL":
        network.end(auction, estabelecimento="RECINTO DE LEILOES")
    network.move("E", "K", 0, 50, finalidade=TO_AUCTION).move(
        "K", "L", 2, 50, finalidade=TO_AUCTION
    )
    return network.moving("L>M 4 50, M>P 200 50").embargo("E")


def _auction(moves, listed):
    network = Network()
    for auction in "KL":
        network.end(auction, estabelecimento="RECINTO DE LEILOES")
    for origin, destination, day in moves:
        purpose = {"finalidade": TO_AUCTION} if destination in "KL" else {}
        network.move(origin, destination, day, 50, **purpose)
    return network.embargo(listed)


def _renamed(moves, code=None):
    """N is M's owner again, under another farm's name."""
    network = Network()
    network.end("L", estabelecimento="RECINTO DE LEILOES")
    network.end("N", id=network.end("M")["id"], cod_estab=code)
    return network.moving(moves).embargo("E")


def _no_species():
    return Network().move("E", "M", 0, 50, especie=None).moving("M>P 200 50").embargo("E")


# Each has one lead: the network, and that lead's kind, basis, tier and supplier's farm.
LEADS = {
    "tenant": (_tenant(), ("listed_farm", "establishment_code", 1, "FAZENDA T")),
    "farm_name": (_same_farm_name(), ("listed_farm", "farm_name", 1, "FAZ. SETE QUEDAS II")),
    "farm_name_cut_short": (
        _same_farm_name("Faz. Sta. Ilda Sul", "Fazenda Santa Ilda do Sul - Lote 12"),
        ("listed_farm", "farm_name", 1, "FAZ. STA. ILDA SUL"),
    ),
    "no_number": (_entry_without_a_number(), ("name_and_place", "owner_name", 1, "FAZENDA A")),
    "namesake": (_namesake_elsewhere(), ("unreviewed_link", "link", 1, "FAZENDA A")),
    "masked": (_masked_supplier(), ("name_and_digits", "owner_name", 1, "FAZENDA A")),
    "later": (
        Network().moving("A>P 10 100").embargo("A", starts=375),
        ("listed_later", "link", 1, "FAZENDA A"),
    ),
    "indirect": (
        Network().moving("A>M 0 100, M>P 200 100").embargo("A", starts=5),
        ("listed_later", "link", 2, "FAZENDA A"),
    ),
    "lifted_some_day": (
        Network().moving("A>P 10 100").embargo("A", SIT_DESEMBARGO="S"),
        ("uncertain_dates", "link", 1, "FAZENDA A"),
    ),
    "two_fronts": (_fronts_of_one_owner(), ("pass_through", "link", 3, "FAZENDA E")),
    "three_fronts": (
        Network().moving("E>A 0 9, A>B 30 9, B>C 60 9, C>P 90 9").embargo("E"),
        ("pass_through", "link", 4, "FAZENDA E"),
    ),
    "listed_auction": (
        _auction([("A", "L", 0), ("L", "P", 1)], listed="L"),
        ("listed_gathering", "link", 1, "RECINTO DE LEILOES"),
    ),
    "listed_auction_behind_a_farm": (
        _auction([("A", "L", 0), ("L", "M", 1), ("M", "P", 9)], listed="L"),
        ("listed_gathering", "link", 2, "RECINTO DE LEILOES"),
    ),
    "first_of_two_auctions": (
        _auction([("A", "K", 0), ("K", "L", 1), ("L", "M", 2), ("M", "P", 200)], listed="K"),
        ("listed_gathering", "link", 2, "RECINTO DE LEILOES"),
    ),
    "undated_arrival": (
        Network().move("E", "M", None, 50).moving("M>P 200 50").embargo("E"),
        ("incomplete_permit", "link", 2, "FAZENDA E"),
    ),
    "undated_delivery": (
        Network().moving("E>M 0 50").move("M", "P", None, 50).embargo("E"),
        ("incomplete_permit", "link", 2, "FAZENDA E"),
    ),
    "arrival_of_no_species": (_no_species(), ("incomplete_permit", "link", 2, "FAZENDA E")),
    "undated_arrival_at_an_auction": (
        _auction([("E", "L", None), ("A", "L", 0), ("L", "P", 1)], listed="E"),
        ("incomplete_permit", "link", 1, "FAZENDA E"),
    ),
    "undated_purchase_at_an_auction": (
        _auction([("E", "L", 0), ("L", "M", None), ("M", "P", 200)], listed="E"),
        ("incomplete_permit", "link", 2, "FAZENDA E"),
    ),
    "renamed": (
        _renamed("E>N 0 50, A>M 0 50, M>P 200 50"),
        ("renamed_farm", "link", 2, "FAZENDA E"),
    ),
    "renamed_after_an_auction": (
        _renamed(f"E>L 0 50 {TO_AUCTION}, L>N 1 50, M>P 200 50"),
        ("renamed_farm", "link", 2, "FAZENDA E"),
    ),
}

NO_LEADS = {
    "listed_much_later": Network().moving("A>P 10 100").embargo("A", starts=376),
    "each_stay_short_but_not_all": Network().moving("E>A 0 9, A>B 50 9, B>P 91 9").embargo("E"),
    "the_landlords_embargo_is_elsewhere": _tenant(embargo_in="MARABA"),
    "renamed_but_bought_later": _renamed("M>P 0 50, E>N 1 50"),
    "renamed_but_of_another_sex": _renamed("E>N 0 50 F1, M>P 200 50 M1"),
    "another_code_of_the_owner": _renamed("E>N 0 50, M>P 200 50", code="15999000111"),
    "two_farms_that_trade": _renamed("M>N 0 5, E>N 1 50, M>P 200 50"),
}

# E's one sale may have reached the plant in two years, each time across a break of another kind.
TWO_GUESSES = Network()
TWO_GUESSES.end("N", id=TWO_GUESSES.end("M")["id"], cod_estab=None)
TWO_GUESSES.moving("E>N 0 50, M>P 400 20").move("N", "P", None, 20).embargo("E")

BY_AUCTION = _by_auction()
BY_TWO_AUCTIONS = _by_two_auctions()

# E's animals get to the plant first by way of the listed A, and then by way of B.
TWO_WAYS = Network().moving("E>M 0 100, M>A 5 60, M>B 6 40, A>P 10 60, B>P 20 40")
TWO_WAYS.embargo("E").embargo("A")

# A has three embargoes, B one in its municipality, and C one elsewhere and a labour listing.
KINDS = Network()
KINDS.end("A", estabelecimento="FAZENDA TRES BARRAS")
KINDS.moving("A>P 10 100, B>P 10 20, C>P 10 3, D>P 10 400, D>Q 10 7")
KINDS.embargo("A", NOME_IMOVEL="Três Barras").embargo("A").embargo("A", town="MARABA")
KINDS.embargo("B").embargo("C", town="MARABA").forced_labour("C")

# Three permits bring 300 head to a farm that sends 50 on.
CAPPED = Network().moving("E>M 0 100, E>M 1 100, E>M 2 100, M>P 200 50").embargo("E")

NETWORKS = [
    *(network for network, _ in LEADS.values()),
    *NO_LEADS.values(),
    *(BY_AUCTION, BY_TWO_AUCTIONS, KINDS, CAPPED, TWO_WAYS, TWO_GUESSES),
]
