"""Walks back from a plant, tier by tier, with the queries that dbt compiled into `method`."""

from dataclasses import dataclass

from porteira.answers.method import Method
from porteira.answers.plant_choice import PlantChoice
from porteira.warehouse.reader import Warehouse

# Less than this prints as zero.
NEGLIGIBLE_HEAD = 0.0005


@dataclass(frozen=True)
class Walk:
    warehouse: Warehouse
    depth: int
    """The tiers that were asked for."""
    tiers: list[str]
    """A table of movements for each tier that has any."""
    flagged: list[str]
    """For each of those tiers, a subquery of the movements that may have findings."""

    @property
    def reached(self) -> str:
        return union_of(self.tiers)


def union_of(tables: list[str]) -> str:
    return "(" + " union all ".join(f"select * from {table}" for table in tables) + ")"


def walk_back(
    warehouse: Warehouse,
    method: Method,
    choice: PlantChoice,
    depth: int,
    *,
    by_plant_and_year: bool = False,
    lots: str | None = None,
) -> Walk:
    """Return up to `depth` tiers behind the choice's deliveries, or behind a table of `lots`.

    With `by_plant_and_year`, rows keep `plant_key` and `year`.
    """
    walk = Walk(warehouse, depth, [], [])
    variant = "_by_plant" if by_plant_and_year else ""
    lots = lots or warehouse.scratch_table(
        f"select * from ({method.query('first_tier')}) where {choice.condition('plant_key')}",
        choice.parameters,
    )
    while True:
        tier = warehouse.scratch_table(method.query(f"movements{variant}", lots))
        if walk.tiers and _adds_nothing(walk, tier):
            return walk
        walk.flagged.append(f"({method.query(f'flagged{variant}', lots)})")
        walk.tiers.append(tier)
        if len(walk.tiers) == depth:
            return walk
        lots = warehouse.scratch_table(method.query(f"next_tier{variant}", lots))


def _adds_nothing(walk: Walk, tier: str) -> bool:
    """Animals that go round a cycle within one day reach every tier, with ever less head."""
    if walk.warehouse.rows(f"select 1 from {tier} where head >= {NEGLIGIBLE_HEAD} limit 1"):
        return False
    return not walk.warehouse.rows(
        f"select 1 from {tier} "
        f"where movement_key not in (select movement_key from {walk.reached}) limit 1"
    )
