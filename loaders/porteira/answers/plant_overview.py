"""A plant's supply at a glance: its totals by tier, by year and by municipality."""

from dataclasses import dataclass
from itertools import groupby

from porteira.answers.plant_choice import Question
from porteira.answers.plant_facts import plant_facts
from porteira.answers.plant_trace import PlantTrace, summary, tier_rows
from porteira.answers.records import Record
from porteira.core.settings import Settings


@dataclass(frozen=True)
class PlantOverview:
    trace: PlantTrace
    """With no row about a supplier."""
    years: list[Record]
    """A row per year and tier, the newest first."""
    shed: list[Record]
    """A row per municipality of the first two tiers, or with a listed supplier."""


def plant_overview(settings: Settings, question: Question, depth: int) -> PlantOverview:
    with plant_facts(settings, question, depth, unmask=False) as facts:
        findings = facts.findings
        totals = sorted(facts.yearly_findings.totals("year", "tier"), key=lambda row: -row["year"])
        years = [
            {"year": year or None} | tier
            for year, tiers in groupby(totals, lambda row: row["year"])
            for tier in tier_rows(list(tiers))
        ]
        trace = summary(facts.reader, facts.choice, findings, facts.land)
        return PlantOverview(trace, years, findings.by_municipality())
