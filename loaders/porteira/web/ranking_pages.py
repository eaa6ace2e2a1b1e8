"""The ranking of plants."""

from functools import partial

from flask import Blueprint, render_template
from werkzeug import Response

from porteira.answers.plants import DEEPEST_TIER, rank_plants
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.present.plants_document import plants_document
from porteira.web import figure_links
from porteira.web.choices import Choice, Scope, chosen, one_of
from porteira.web.failures import why_no_answer
from porteira.web.remembered import ask
from porteira.web.tables import View, respond

pages = Blueprint("ranking", __name__)


@pages.get("/plants")
def show() -> str | Response:
    try:
        return _ranking()
    except PorteiraError as error:
        return render_template("no_ranking.html", problem=why_no_answer(error))


def _ranking() -> str | Response:
    scope = Scope.asked()
    filters = {name: chosen(name) or None for name in ("state", "group", "sort")}
    by, sort = chosen("by") or "plant", chosen("sort") or "head"
    ranking = ask(
        rank_plants,
        states=[chosen("state")],
        group=filters["group"],
        year=scope.year,
        lists=scope.lists,
        species=scope.species,
        depth=scope.depth,
        by=[by],
        sort=sort,
    )
    totals = {
        "plant": _("Plant"),
        "group": _("Company"),
        "state": _("State"),
        "year": _("Year"),
        "list": _("List"),
    }
    there_are = ranking.choices
    choices = [
        Choice("by", _("One row per"), totals, by),
        Choice("sort", _("Rank by"), {"head": _("Exposed head"), "share": _("Share")}, sort),
        one_of("state", _("State"), there_are["states"], _("All")),
        one_of("list", _("List"), there_are["lists"], _("All")),
        *scope.choices(there_are["years"], there_are["species"], DEEPEST_TIER),
    ]
    if ranking.group:
        choices.append(one_of("group", _("Company"), [], _("All")))
    links = partial(figure_links.of_ranking, scope, filters)
    view = View(plants_document(ranking), ["plants"], links=links)
    return respond("ranking.html", view, choices=choices)
