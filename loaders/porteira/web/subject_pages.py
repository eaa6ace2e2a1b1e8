"""The page of a party, a farm, a property or a plant."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, request, url_for
from werkzeug import Response

from porteira.answers import party
from porteira.answers.watchlist import is_watched, watchable_id
from porteira.core.errors import PorteiraError
from porteira.present.drawings import route_diagram, route_origin, route_stop
from porteira.present.land_words import placed_share
from porteira.present.subject_columns import type_name
from porteira.web import figure_links
from porteira.web.addresses import address_of, see
from porteira.web.failures import why_no_answer
from porteira.web.party_tabs import PARTY_TABS, PROPERTY_TABS, sections
from porteira.web.plant_tabs import PLANT_TABS
from porteira.web.remembered import ask
from porteira.web.site import page_settings
from porteira.web.tables import respond, rows_to_read, tone
from porteira.web.tabs import Tab

pages = Blueprint("subjects", __name__)

_TABS: dict[str, Sequence[Tab]] = {
    "party": PARTY_TABS,
    "farm": PARTY_TABS,
    "plant": PLANT_TABS,
    "property": PROPERTY_TABS,
}
_SCOPE = ("year", "species", "depth", "list")

for _helper in (
    *(figure_links.permits_between, figure_links.tab_address),
    *(placed_share, route_diagram, route_origin, route_stop, tone, type_name),
):
    pages.add_app_template_global(_helper)


@pages.get("/show/<path:identifier>")
def show(identifier: str) -> str | Response:
    settings, asked = page_settings(), {kind: _asked_tab(tabs) for kind, tabs in _TABS.items()}
    profile = ask(
        party.show,
        identifier,
        parts_by_kind={kind: tab.parts for kind, tab in asked.items()},
        # Maps and the form's choices need more rows than a table's first page.
        most_rows=rows_to_read() and max(rows_to_read(), party.MOST_ROWS),
    )
    if (subject := profile.subject) is None:
        return respond("results.html", sections(["choices"], profile, identifier))
    kind, ref = subject["kind"], subject["ref"]
    tab, problem = asked[kind], None
    try:
        view = tab.view(profile, ref)
    except PorteiraError as error:
        view, problem = sections([], profile, ref), why_no_answer(error)
    return respond(
        "subject.html",
        view,
        profile=profile,
        subject=subject,
        tab=tab,
        menu=[
            (each, _address(identifier, each, keeps_scope=tab.is_scoped and each.is_scoped))
            for each in _TABS[kind]
            if each.is_in_menu or each is tab
        ],
        choices=tab.choices(profile),
        problem=problem,
        can_be_watched=watchable_id(settings, subject) is not None,
        is_watched=is_watched(settings, subject),
    )


@pages.get("/owner/<path:identifier>")
def owner(identifier: str) -> Response:
    """Lead from a farm to its owner, or to the farm itself if no number names one."""
    subject = ask(party.show, identifier, parts_by_kind={}).subject
    return see(address_of((subject and subject["owner_ref"]) or identifier))


def _asked_tab(tabs: Sequence[Tab]) -> Tab:
    return next((tab for tab in tabs if tab.key == request.args.get("tab")), tabs[0])


def _address(identifier: str, tab: Tab, *, keeps_scope: bool) -> str:
    scope: dict[str, Any] = {name: request.args.get(name) or None for name in _SCOPE if keeps_scope}
    return url_for("subjects.show", identifier=identifier, tab=tab.key, **scope)
