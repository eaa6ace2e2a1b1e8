"""The ranking of plants, as a document."""

from collections.abc import Iterator

from porteira.answers.findings import OWNERS
from porteira.answers.plants import Ranking
from porteira.answers.records import Record
from porteira.core.language import _
from porteira.present import chain_columns as columns
from porteira.present import wording
from porteira.present.document import Column, Document, Section
from porteira.present.values import fixed


def plants_document(ranking: Ranking) -> Document:
    title = {
        "head": _("Plants by exposed head: {scope}"),
        "share": _("Plants by exposed share: {scope}"),
    }[ranking.sort]
    scope = [ranking.group, *ranking.states]
    scope.append(columns.scope(ranking.species, ranking.year, ranking.vintage))
    section = Section(
        "plants",
        _("Ranking"),
        [Column("rank", _("Rank")), *_names(ranking), *_figures(ranking)],
        ranking.rows,
    )
    return Document(
        title.format(scope=", ".join(filter(None, scope))),
        [section],
        list(_limits(ranking)),
        ranking.sources,
    )


def _names(ranking: Ranking) -> list[Column]:
    def company(row: Record) -> str:
        return row["group_name"] or _("not stated")

    by_word = {
        "plant": [
            columns.plant_name(),
            columns.tax_number(link="plant_ref"),
            Column("code", _("Establishment code"), is_detail=_all_have_a_cnpj(ranking)),
            Column("sif_number", _("SIF"), is_detail=True),
            Column("group_name", _("Company"), link="group_id", is_detail=True),
            *columns.place(),
        ],
        "group": [
            Column("group_name", _("Company"), company, "group_ref"),
            Column("group_id", _("CNPJ root"), link="group_ref"),
        ],
        "state": [Column("state", _("State"), lambda row: row["state"] or _("unknown"))],
        "year": [columns.year()],
        "list": [Column("list", _("List"))],
    }
    named = {column.field: column for word in ranking.by for column in by_word[word]}
    return [*named.values(), *([] if "plant" in ranking.by else [Column("plants", _("Plants"))])]


def _all_have_a_cnpj(ranking: Ranking) -> bool:
    """A plant that has none is traced by its code."""
    return all(row.get("group_id") for row in ranking.rows)


def _figures(ranking: Ranking) -> list[Column]:
    is_one_tier = ranking.depth == 1
    figures = [
        columns.head("head", _("Head")),
        columns.exposed_head(),
        columns.share("exposed_share", _("Share")),
        columns.head("direct_exposed_head", _("Direct"), missing="", is_detail=is_one_tier),
        columns.share("direct_exposed_share", _("Direct share"), is_detail=True),
        Column("direct_exposed_suppliers", _("Listed direct suppliers"), is_detail=True),
        columns.head(
            "headline_head",
            _("Direct, listed on that farm or in its municipality"),
            missing="",
            is_detail=True,
        ),
        columns.head("indirect_exposed_head", _("Indirect (estimated)"), missing=""),
        columns.share("indirect_exposed_share", _("Indirect share"), is_detail=True),
        Column("indirect_exposed_suppliers", _("Listed indirect suppliers"), is_detail=True),
        columns.worded("result", _("Result"), fixed),
        Column("open_leads", _("Open leads")),
        columns.head("unchecked_head", _("Head not checked")),
        Column("not_checked", _("Lists not checked in full"), is_detail=True),
    ]
    return [column for column in figures if column.field in ranking.rows[0]]


def _limits(ranking: Ranking) -> Iterator[str]:
    yield _(
        "Exposed head left a supplier that had a listing in force on that day, at any of its "
        "farms or through an owner or officer. That is no evidence that a plant broke a law. Run "
        "porteira trace on a plant for the listings and permits."
    )
    if ranking.depth > 1:
        yield _(
            "Indirect head are an estimate, and cover only the animals that permits trace to an "
            "earlier farm. A head is exposed once, however many lists and tiers have it."
        )
    if "plant" not in ranking.by and any(row["open_leads"] for row in ranking.rows):
        yield _("A lead counts once for each plant that it touches.")
    if "list" in ranking.by:
        yield _("A head that is on two lists is in the rows of both, so lists do not add up.")
    yield _(
        "A blank is no zero: leads are open, or the lists could not check every permit. Shares are "
        "of all the head received, also those not checked, so the true share may be higher."
    )
    if ranking.head_to_no_plant:
        yield _(
            "In all states, {head} head went for slaughter to places that the permits do not "
            "identify. They are in no row."
        ).format(head=wording.head(ranking.head_to_no_plant))
    lists = [each for each in ranking.lists if each["list"] != OWNERS]
    if usable := [each["list"] for each in lists if not each["obstacle"]]:
        yield _("Lists consulted, each for the dates that it covers: {names}.").format(
            names=", ".join(usable)
        )
    for obstacle in sorted({each["obstacle"] for each in ranking.lists} - {None}):
        names = ", ".join(each["list"] for each in ranking.lists if each["obstacle"] == obstacle)
        yield f"{names}: {fixed('not checked')} ({fixed(obstacle)})."
