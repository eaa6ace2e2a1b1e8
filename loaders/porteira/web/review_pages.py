"""Judging the links that rest on a name, two records side by side."""

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from porteira.answers.review_queue import Queue, judge_link, review_queue
from porteira.core.errors import PorteiraError
from porteira.core.language import _, number
from porteira.present import review_words, source_words
from porteira.web.addresses import see, way_back
from porteira.web.site import page_settings

pages = Blueprint("review", __name__)

_LONGEST_NOTE = 2000
_VERDICTS = {"accept": "accepted", "reject": "rejected", "undo": None}


@pages.get("/review")
def queue() -> str:
    chosen = request.args.get("show", Queue.WAITING, Queue)
    review = review_queue(page_settings(), chosen, request.args.get("page", 1, int))
    titles = source_words.titles(page_settings().project)
    return render_template(
        "review.html", review=review, chosen=chosen, titles=titles, words=review_words
    )


@pages.post("/review")
def judge() -> Response:
    judge_link(page_settings(), request.form["link_id"], *given_verdict())
    return see(way_back())


def given_verdict() -> tuple[str | None, str | None]:
    """Return the verdict and the note of the form that `controls.verdict` makes."""
    if request.form["verdict"] not in _VERDICTS:
        abort(400)
    if len(note := request.form.get("note", "").strip()) > _LONGEST_NOTE:
        message = _("A note has at most {limit} characters.")
        raise PorteiraError(message.format(limit=number(_LONGEST_NOTE)))
    return _VERDICTS[request.form["verdict"]], note or None
