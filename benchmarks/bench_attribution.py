"""How far the estimated suppliers are from the true ones, on simulated single animals."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import duckdb

from benchmarks.measure import Figure, porteira
from benchmarks.permit_files import VINTAGE
from porteira.sample.herd_permits import write_herds
from porteira.sample.herds import Herds
from porteira.sample.world import World

FARMS = 1000
FEWEST_FARMS = 100
BUILD = ("dbt", "build", "--indirect-selection", "empty", "--select")
BEHAVIOURS = {
    "usual herds": Herds(),
    "loose stays and ages, few regular buyers": Herds(stay_spread=0.5, age_slack=3, loyalty=0.2),
}


def run(folder: Path, scale: float, seed: int) -> Iterator[Figure]:
    world = World(farms=max(FEWEST_FARMS, round(FARMS * scale)), seed=seed)
    for number, (name, herds) in enumerate(BEHAVIOURS.items()):
        home = folder / f"home{number}"
        written = write_herds(folder / f"permits{number}", world, replace(herds, seed=seed))
        porteira(home, "gta", "land", VINTAGE, written.folder)
        porteira(home, *BUILD, "+suppliers", "+holdings")
        true = Counter({key: head for key, head in written.true_head.items() if key[2] == 2})
        found = _indirect_suppliers(home)
        yield Figure(f"{name}: true indirect suppliers", len(true), "rows")

        error = sum(
            abs(found.get(key, (0, 0))[0] - true[key]) for key in found.keys() | true.keys()
        )
        yield Figure("  error in their head", error / true.total(), "", at_most=0.45)
        kept = [key for key in true if key in found]
        yield Figure("  kept, at least as possible", 100 * len(kept) / len(true), "%", at_least=99)
        within = sum(true[key] <= found[key][1] for key in kept)
        yield Figure("  of those, within head_at_most", 100 * within / len(kept), "%")
        yield Figure("  suppliers shown for each true one", len(found) / len(true), "x")


def _indirect_suppliers(home: Path) -> dict[tuple[str, int, int, str], tuple[float, int]]:
    with duckdb.connect(home / "porteira.duckdb", read_only=True) as warehouse:
        rows = warehouse.execute("""
            select plants.code, year, tier, suppliers.code, head, head_at_most
            from supply_chains.suppliers
            join supply_chains.holdings as plants on plant_id = plants.holding_id
            where tier = 2
        """).fetchall()
    return {(row[0], row[1], row[2], row[3]): (row[4], row[5]) for row in rows}
