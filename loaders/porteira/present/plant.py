"""A plant's report."""

from itertools import groupby
from pathlib import Path

from porteira.answers.plant_choice import CATTLE, PlantChoice, Question
from porteira.answers.plant_facts import plant_facts
from porteira.answers.vintage_facts import read_quality, source_rows
from porteira.core.language import _
from porteira.core.settings import Settings
from porteira.present import charts
from porteira.present.land_report import land_section
from porteira.present.page import page_name, write_page
from porteira.present.shed_map import shed_map
from porteira.present.values import fixed

# A page has to stay readable. It says how many it leaves out, and where they are.
_MOST_EXPOSED_SUPPLIERS = 50
_MOST_LEADS = 15
_MOST_PERMITS = 6
_MOST_SUPPLIERS = 10


def write_plant_report(
    settings: Settings,
    question: Question,
    output: Path | None = None,
    *,
    depth: int = 2,
    unmask: bool = False,
    notice: str | None = None,
) -> Path:
    with plant_facts(settings, question, depth, unmask=unmask) as facts:
        choice, findings = facts.choice, facts.findings
        by_year, shed = facts.yearly_findings.totals("year", "tier"), findings.by_municipality()
        by_year.sort(key=lambda row: not row["year"])
        checks = [check | {"title": fixed(check["title"])} for check in findings.list_checks()]
        kinds = groupby(findings.by_kind("exposure"), lambda row: (row["kind"], row["subject"]))
        return write_page(
            output or settings.home / "reports" / _file_name(choice, depth, findings.queries.lists),
            "plant.html",
            notice=notice,
            unmask=unmask,
            choice=choice,
            depth=depth,
            chosen_lists=findings.queries.lists,
            animals=_("cattle") if choice.species == CATTLE else choice.species,
            method=findings.queries.method.row,
            tiers={row["tier"]: row for row in findings.totals("tier")},
            by_year=by_year,
            by_plant=facts.by_plant() if len(choice.plants) > 1 else [],
            supply_chart=charts.head_per_year(by_year) if by_year else None,
            kinds=[list(rows) for _kind, rows in kinds],
            listed=findings.cases("exposure", _MOST_EXPOSED_SUPPLIERS, _MOST_PERMITS),
            leads=findings.cases("lead", _MOST_LEADS, _MOST_PERMITS // 2),
            past_events=findings.cases("past_event", _MOST_LEADS, 1),
            largest=facts.largest_suppliers(_MOST_SUPPLIERS),
            shed=shed,
            shed_map=shed_map(shed, choice.plants, facts.towns()),
            land=land_section(facts.land),
            checks=checks,
            titles={check["list"]: check["title"] for check in checks},
            gaps=facts.gaps(),
            sources=source_rows(read_quality(facts.reader, findings.queries.method.vintage)),
        )


def _file_name(choice: PlantChoice, depth: int, lists: list[str]) -> str:
    species = "".join(filter(str.isalnum, choice.species.lower()))
    parts = [
        "plant",
        "sif" if choice.number.column == "sif_number" else None,
        choice.number.value,
        None if choice.species == CATTLE else species,
        choice.year,
        None if depth == 2 else f"depth{depth}",
        *lists[:5],
    ]
    return page_name("-".join(str(part) for part in parts if part))
