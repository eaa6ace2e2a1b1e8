"""A plant's report."""

from pathlib import Path

from porteira.answers import plant_facts
from porteira.answers.plant_choice import CATTLE, PlantChoice, PlantNumber, Question, choose_plants
from porteira.answers.plant_facts import PlantFacts
from porteira.answers.records import Record, RecordReader
from porteira.answers.vintage_facts import read_quality, source_rows
from porteira.builds.ledger import open_current
from porteira.core.settings import Settings
from porteira.present import charts
from porteira.present.page import write_page
from porteira.present.shed_map import shed_map

TABLES = (
    *("holdings", "suppliers", "supply_sheds", "exposures", "pass_throughs", "list_checks"),
    *("gaps", "method"),
)


def write_plant_report(
    settings: Settings,
    question: Question,
    output: Path | None = None,
    *,
    unmask: bool = False,
    notice: str | None = None,
) -> Path:
    PlantNumber.parse(question.plant)  # Before a build that may take minutes.
    with open_current(settings, TABLES) as warehouse:
        reader = RecordReader(warehouse, unmask)
        method = reader.one(
            f"select vintage, window_days, pass_through_days from {reader.chains('method')}"
        )
        choice = choose_plants(reader, question)
        facts = PlantFacts(reader, choice)
        supply, shed, checks = facts.supply_by_year(), facts.shed(), facts.list_checks()
        for row in supply:
            row["status"] = _status(checks, row)
        return write_page(
            output or settings.home / "reports" / _file_name(choice),
            "plant.html",
            notice=notice,
            unmask=unmask,
            choice=choice,
            animals="cattle" if choice.species == CATTLE else choice.species,
            method=method,
            supply=supply,
            supply_chart=charts.head_per_year(supply),
            suppliers=facts.supplier_counts("suppliers"),
            listed_counts=facts.supplier_counts("exposures"),
            listed=facts.listed_suppliers(),
            most_permits=plant_facts.MOST_PERMITS,
            leads=facts.pass_throughs(),
            largest=facts.largest_suppliers(),
            shed=shed,
            shed_map=shed_map(shed, choice.plants, facts.towns()),
            checks=checks,
            titles={check["list"]: check["title"] for check in checks},
            gaps=facts.gaps(),
            sources=source_rows(read_quality(reader, method["vintage"])),
        )


def _status(checks: list[Record], supply: Record) -> str:
    """The best that any list can say about one year and tier."""
    statuses = {
        period["status"]
        for check in checks
        for period in check["by_period"]
        if check["list"] != "owners"
        and (period["year"] or 0, period["tier"]) == (supply["year"], supply["tier"])
    }
    return next((best for best in ("checked", "partly checked") if best in statuses), "not checked")


def _file_name(choice: PlantChoice) -> str:
    species = "".join(filter(str.isalnum, choice.species.lower()))
    parts = [
        "plant",
        "sif" if choice.number.column == "sif_number" else None,
        choice.number.value,
        None if choice.species == CATTLE else species,
        choice.year,
    ]
    return "-".join(str(part) for part in parts if part) + ".html"
