"""Networks for tracing forward and for the ranking of plants."""

import random

from support.chains import Network, cnpj

MARKET_FARMS = "ABCDEF"


def market(seed):
    """Few farms that all trade, by two auctions too, with returns, listings and faulty permits."""
    chance, network = random.Random(seed), Network()
    network.end("K", tipo="Aglomeração")
    network.end("L", tipo="Aglomeração")
    network.end("F", cod_estab=network.end("E")["cod_estab"])
    days = [start + day for start in (0, 120, 350, 800) for day in range(25)]
    for _ in range(260):
        origin = chance.choice(MARKET_FARMS * 3 + "KKLLLP")
        destination = chance.choice(MARKET_FARMS + "KKLPPQ")
        classes = chance.sample(["M1", "M2", "F1"], chance.choice([0, 1, 1, 2]))
        strata = {animal_class: chance.choice([1, 7, 40, 300]) for animal_class in classes}
        head = sum(strata.values()) or chance.choice([20, 20, 20, None])
        is_return = origin == "P" and destination in MARKET_FARMS
        purpose = {"finalidade": "Retorno de Frigorífico"} if is_return else {}
        day = chance.choice(days) if chance.random() > 0.02 else None
        if origin != destination:
            network.move(origin, destination, day, head, strata, **purpose)
    network.embargo("A").embargo("B", starts=130, town="MARABA").embargo("C", lifted=125)
    return network.forced_labour("A").forced_labour("D")


MARKETS = [market(seed) for seed in (1, 2)]

FATES = (
    Network()
    .moving("A>P 0 1, A>M 0 6, M>P 200 2, A>N 0 8, N>O 30 8, O>Q 400 8, A>L 0 16 Leilão")
    .move("A", "X", 0, 32, dest_id=None, dest_cod_estab=None)
    .move("A", "Y", 0, 64, dest_id=None, dest_cod_estab=None, finalidade="Abate")
    .move("A", "Z", None, 128)
    .moving("A>W 0 256 Exportação")
    .embargo("A", starts=-10)
)
FATES.moves[-1].record["dest_id"] = cnpj(68_000_001)

# One owner breeds on A and finishes on B, and was listed between the two sales.
OWN_FARMS = Network()
OWN_FARMS.end("B", id=OWN_FARMS.end("A")["id"])
OWN_FARMS.moving("A>B 0 10, B>P 200 10").embargo("A", starts=100)

# M and N each buy 40 from the listed E, and 60 more. M is on two lists itself.
BOTH_TIERS = Network().moving("E>M 0 40, A>M 0 60, M>P 200 50, E>N 0 40, A>N 0 60, N>P 200 100")
BOTH_TIERS.moving("A>P 200 50").embargo("E").embargo("M").forced_labour("M")
BOTH_TIERS.end("Q", mun="SINOP", uf="MT", nome="Carnes São Tomé Ltda")
BOTH_TIERS.moving("M>Q 600 10")

NETWORKS = [*MARKETS, FATES, OWN_FARMS, BOTH_TIERS]
