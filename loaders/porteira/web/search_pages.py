"""The search box's results."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from porteira.answers.find import MOST_RESULTS, find
from porteira.present.find_document import find_document
from porteira.web import access
from porteira.web.addresses import address_of, argument, see
from porteira.web.remembered import ask
from porteira.web.tables import View, respond

pages = Blueprint("search", __name__)

_FIRST_RESULTS = 50


@pages.post("/search")
@access.only_reads
def submit() -> Response:
    return see(url_for("search.results", q=request.form["q"].strip()))


@pages.get("/search")
def results() -> str | Response:
    if not (text := argument("q")):
        return see("/")
    limit = MOST_RESULTS if "more" in request.args else _FIRST_RESULTS
    found = ask(find, text, limit=limit)
    # Only a whole number leaves no doubt about who is meant. An owner's page lists the farms.
    meant = [each for each in found.results if each["match_kind"] != "owners_number"]
    if [each["match_kind"] for each in meant] == ["number"] and len(request.args) == 1:
        return see(address_of(meant[0]["ref"]))
    view = View(find_document(found), ["results"], is_open_ended=found.is_cut)
    more = MOST_RESULTS if found.is_cut and limit < MOST_RESULTS else None
    return respond("results.html", view, query=found.text, more=more)
