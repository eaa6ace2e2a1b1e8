"""What a plant's report says, from the walk of `trace` with plants and years kept apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from porteira.answers.findings import Findings
from porteira.answers.land import ChainLand
from porteira.answers.plant_chain import follow_chain, open_chain
from porteira.answers.plant_choice import (
    PlantChoice,
    Question,
    delivery_gaps,
)
from porteira.answers.records import Record, RecordReader
from porteira.core.settings import Settings


@dataclass(frozen=True)
class PlantFacts:
    reader: RecordReader
    choice: PlantChoice
    findings: Findings
    yearly_findings: Findings
    """For totals by year. It also has the leads that another year's routes settle."""
    land: ChainLand | None

    def by_plant(self) -> list[tuple[Record, list[Record]]]:
        """Return each plant with its totals by tier, the largest first."""
        totals = self.findings.totals("plant_key", "tier")
        plants = [
            (plant, [row for row in totals if row["plant_key"] == plant["party_key"]])
            for plant in self.choice.plants
        ]
        return sorted(plants, key=lambda pair: -pair[1][0]["head"] if pair[1] else 1)

    def largest_suppliers(self, most: int) -> list[Record]:
        largest = self.findings.queries.subquery(
            "largest", origins=self.findings.origins, most=f"{most:d}"
        )
        return self.reader.all(
            f"select * from {largest} order by tier, coalesce(head, 0) desc, origin_key"
        )

    def gaps(self) -> list[Record]:
        return delivery_gaps(self.reader, self.choice)

    def towns(self) -> list[Record]:
        towns = self.reader.warehouse.relation("gtas", "municipalities")
        return self.reader.all(f"select * from {towns} order by geocode")


@contextmanager
def plant_facts(
    settings: Settings, question: Question, depth: int, *, unmask: bool
) -> Iterator[PlantFacts]:
    with open_chain(settings, question, unmask=unmask) as (reader, choice, queries):
        yearly, land = follow_chain(queries, choice, depth, by_plant=True)
        lasting = queries.subquery("lasting", findings=yearly.rows)
        settled = reader.warehouse.scratch_table(f"select * from {lasting}")
        yield PlantFacts(reader, choice, Findings(queries, yearly.origins, settled), yearly, land)
