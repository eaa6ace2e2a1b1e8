"""The page of a party, a farm, a property or a plant."""

from collections.abc import Sequence

from flask import Blueprint, request, url_for
from werkzeug import Response

from porteira.answers import party
from porteira.answers.watchlist import is_watched, watchable_id
from porteira.core.errors import PorteiraError
from porteira.present.drawings import route_diagram, route_origin, route_stop
from porteira.present.land_words import placed_share
from porteira.present.subject_columns import type_name
from porteira.web import figure_links
from porteira.web.failures import why_no_answer
from porteira.web.party_tabs import PARTY_TABS, PROPERTY_TABS, sections
from porteira.web.plant_tabs import PLANT_TABS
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
# A choice made on one of a plant's tabs holds on the others.
_SCOPE = ("year", "species", "depth", "list")

for _helper in (
    *(figure_links.permits_between, figure_links.tab_address),
    *(placed_share, route_diagram, route_origin, route_stop, tone, type_name),
):
    pages.add_app_template_global(_helper)


@pages.get("/show/<path:identifier>")
def show(identifier: str) -> str | Response:
    settings, asked = page_settings(), {kind: _asked_tab(tabs) for kind, tabs in _TABS.items()}
    needs_all_rows = asked["party"].needs_all_rows
    profile = party.show(
        settings,
        identifier,
        parts_by_kind={kind: tab.parts for kind, tab in asked.items()},
        # The form's choices come from the permits by year, so those are never cut short.
        most_rows=0 if needs_all_rows or not rows_to_read() else max(rows_to_read(), 500),
    )
    if (subject := profile.subject) is None:
        return respond("results.html", sections(["choices"], profile, identifier))
    kind, ref = subject["kind"], subject["ref"]
    tab, problem = asked[kind], None
    try:
        view = tab.view(profile, ref)
    except PorteiraError as error:
        view, problem = sections([], profile, ref), why_no_answer(error)
    watch_id = watchable_id(settings, subject)
    return respond(
        "subject.html",
        view,
        profile=profile,
        subject=subject,
        tab=tab,
        menu=[
            (each, _address(identifier, each, keeps_scope=kind == "plant" and tab.key != "permits"))
            for each in _TABS[kind]
            if each.is_in_menu or each is tab
        ],
        choices=tab.choices(profile),
        problem=problem,
        can_be_watched=watch_id is not None,
        is_watched=watch_id is not None and is_watched(settings, watch_id),
    )


def _asked_tab(tabs: Sequence[Tab]) -> Tab:
    return next((tab for tab in tabs if tab.key == request.args.get("tab")), tabs[0])


def _address(identifier: str, tab: Tab, *, keeps_scope: bool) -> str:
    scope = {name: request.args.get(name) or None for name in _SCOPE if keeps_scope}
    return url_for("subjects.show", identifier=identifier, tab=tab.key, **scope)  # type: ignore[arg-type]
