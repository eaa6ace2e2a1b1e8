"""Walks back from a plant, tier by tier, with the queries that dbt compiled into `method`."""

from dataclasses import dataclass

from porteira.answers.plant_choice import PlantChoice
from porteira.answers.records import Record, RecordReader
from porteira.warehouse.reader import Warehouse

# Less than this prints as zero.
_NEGLIGIBLE_HEAD = 0.0005


@dataclass(frozen=True)
class Walk:
    warehouse: Warehouse
    method: Record
    tiers: list[str]
    """A table of movements for each tier that has any."""

    def query(self, name: str, table: str) -> str:
        return str(self.method[f"{name}_query"]).replace("{input}", table)

    @property
    def reached(self) -> str:
        return union_of(self.tiers)


def union_of(tables: list[str]) -> str:
    return "(" + " union all ".join(f"select * from {table}" for table in tables) + ")"


def walk_back(reader: RecordReader, choice: PlantChoice, depth: int) -> Walk:
    warehouse = reader.warehouse
    [method] = warehouse.batches(f"select * from {reader.chains('method')}").read_all().to_pylist()
    first = warehouse.scratch_table(
        f"select * except (plant_key, year) from ({method['first_tier_query']}) "
        f"where {choice.condition('plant_key')}",
        choice.parameters,
    )
    walk = Walk(warehouse, method, [first])
    while len(walk.tiers) < depth:
        tier = warehouse.scratch_table(walk.query("next_tier", walk.tiers[-1]))
        if _adds_nothing(walk, tier):
            break
        walk.tiers.append(tier)
    return walk


def _adds_nothing(walk: Walk, tier: str) -> bool:
    """Animals that go round a cycle within one day reach every tier, with ever less head."""
    if walk.warehouse.rows(f"select 1 from {tier} where head >= {_NEGLIGIBLE_HEAD} limit 1"):
        return False
    return not walk.warehouse.rows(
        f"select 1 from {tier} "
        f"where movement_key not in (select movement_key from {walk.reached}) limit 1"
    )
