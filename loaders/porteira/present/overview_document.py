"""A plant's totals by tier, year and municipality, as a document."""

from dataclasses import replace

from porteira.answers.plant_overview import PlantOverview
from porteira.core.language import _
from porteira.present import chain_columns as columns
from porteira.present.document import Column, Document, Section
from porteira.present.trace_document import trace_document


def overview_document(overview: PlantOverview) -> Document:
    whole = trace_document(overview.trace)
    tiers = next(section for section in whole.sections if section.key == "tiers")
    years = Section("years", _("Year by year"), [columns.year(), *tiers.columns], overview.years)
    shed = Section(
        "shed",
        _("Municipalities that supply it"),
        [
            *columns.place(),
            columns.head("direct_head", _("Direct")),
            columns.share("direct_share", _("Direct share")),
            columns.head("indirect_head", _("Indirect (estimated)")),
            Column(
                "is_listed", _("Has a listed supplier"), lambda row: _("yes") * row["is_listed"]
            ),
            Column("distance_km", _("Distance (km)")),
        ],
        overview.shed,
    )
    return replace(whole, sections=[tiers, years, shed], is_one_table=False)
