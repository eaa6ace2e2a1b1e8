"""The watchlist and its changes."""

from dataclasses import replace
from datetime import date
from functools import partial

from flask import Blueprint, abort, request
from werkzeug import Response

from porteira.answers import party
from porteira.answers.changes import Watchlist, changes
from porteira.answers.watch_input import Typed
from porteira.answers.watch_looks import is_look_due, take_look
from porteira.answers.watchlist import unwatch, watch, watchable_id
from porteira.core.errors import PorteiraError
from porteira.core.language import N_, _
from porteira.present.changes_document import changes_document
from porteira.present.watchlist_document import watchlist_document
from porteira.web.addresses import see, way_back
from porteira.web.job_pages import start_job
from porteira.web.site import current_site, page_settings
from porteira.web.tables import View, respond

pages = Blueprint("watchlist", __name__)


@pages.get("/watchlist")
def show() -> str | Response:
    settings = page_settings()
    answer = changes(settings, _since(), look=False)
    document = changes_document(answer)
    [watched] = watchlist_document(Watchlist(answer.watched, answer.looked_at)).sections
    watched = replace(watched, title=_("Who is watched"), when_empty=None)
    view = View(
        replace(document, sections=[*document.sections, watched]),
        ("changes", "watched", "baseline", "checked"),
    )
    return respond("watchlist.html", view, answer=answer, is_due=is_look_due(settings))


@pages.post("/watchlist/look")
def look() -> Response:
    work = partial(take_look, current_site().settings)
    return start_job(N_("Looking for changes"), work, is_build=True)


@pages.post("/watchlist/add")
def add() -> Response:
    subject = party.show(page_settings(), request.form["ref"], parts_by_kind={}).subject
    if not (subject and (identifier := watchable_id(page_settings(), subject))):
        abort(400, _("Only a whole number can be watched."))
    work = partial(watch, current_site().settings, [identifier])
    return start_job(N_("Adding to the watchlist"), work, is_build=True)


@pages.post("/watchlist/remove")
def remove() -> Response:
    # A look holds the watchlist until it ends.
    if job := current_site().jobs.running:
        busy = _("Another job is running ({job}). Try again when it has ended.")
        raise PorteiraError(busy.format(job=job.heading))
    unwatch(page_settings(), [Typed(request.form["key"])])
    return see(way_back())


def _since() -> date | None:
    if not (text := request.args.get("since")):
        return None
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise PorteiraError(_("Give the date as YYYY-MM-DD.")) from None
