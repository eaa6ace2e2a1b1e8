"""Opens and walks the chain that `trace` and a plant's report both read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from porteira.answers.findings import MODELS, YEAR_NEVER_NULL, FindingQueries, Findings
from porteira.answers.kept_walks import Tables, kept_or_walked
from porteira.answers.land import ChainLand, land_models, read_land_queries
from porteira.answers.plant_choice import (
    PlantChoice,
    PlantNumber,
    Question,
    choose_plants,
)
from porteira.answers.records import RecordReader
from porteira.answers.references import resolve
from porteira.answers.walk import walk_back
from porteira.builds.ledger import open_current
from porteira.core.settings import Settings
from porteira.core.tax_numbers import without_label


@contextmanager
def open_chain(
    settings: Settings, question: Question, *, unmask: bool
) -> Iterator[tuple[RecordReader, PlantChoice, FindingQueries]]:
    """Build what is stale, and yield a reader, the plants asked about and their queries."""
    question = replace(question, plant=without_label(resolve(settings.home, question.plant)))
    PlantNumber.parse(question.plant)  # Before a build that may take minutes.
    with open_current(settings, ["holdings", "gaps", *MODELS], land_models) as warehouse:
        reader = RecordReader(warehouse, unmask)
        yield reader, choose_plants(reader, question), FindingQueries.read(reader, question.lists)


def follow_chain(
    queries: FindingQueries, choice: PlantChoice, depth: int, *, by_plant: bool
) -> tuple[Findings, ChainLand | None]:
    """Return the chain's origins with their findings, and its land if any is loaded."""
    reader = queries.reader

    def walked() -> Tables:
        walk = walk_back(
            reader.warehouse, queries.method, choice, depth, by_plant_and_year=by_plant
        )
        if by_plant:
            by_origin = queries.subquery("origins_by_plant", reached=walk.reached)
            origins = f"select * {YEAR_NEVER_NULL} from {by_origin}"
        else:
            origins = queries.method.query("origins", walk.reached)
        return {
            "origins": reader.warehouse.scratch_table(origins),
            "findings": queries.in_tiers(walk, choice, by_plant=by_plant),
            "reached": walk.reached,
        }

    question = (choice.condition("plant_key"), choice.species, queries.lists, depth, by_plant)
    land_queries = read_land_queries(reader.warehouse)
    needed = ["origins", "findings", *(["reached"] if land_queries else [])]
    tables = kept_or_walked(reader.warehouse, question, needed, walked)
    land = ChainLand(reader, land_queries, {"reached": tables["reached"]}) if land_queries else None
    return Findings(queries, tables["origins"], tables["findings"]), land
