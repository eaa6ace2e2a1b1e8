"""Opens the tables that `trace` and a plant's report both read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from porteira.answers.findings import MODELS, FindingQueries
from porteira.answers.land import land_models
from porteira.answers.plant_choice import (
    PlantChoice,
    PlantNumber,
    Question,
    choose_plants,
)
from porteira.answers.records import RecordReader
from porteira.answers.references import resolve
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
    with open_current(settings, ["holdings", "gaps", "method", *MODELS], land_models) as warehouse:
        reader = RecordReader(warehouse, unmask)
        yield reader, choose_plants(reader, question), FindingQueries.read(reader, question.lists)
