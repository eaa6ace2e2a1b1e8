"""The page for each way in which a request can fail. Views let their errors rise to here."""

import traceback

from flask import Flask, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from porteira.builds.ledger import OutdatedError
from porteira.core.errors import PorteiraError, explain
from porteira.core.language import _, number
from porteira.core.privacy import safe_to_log
from porteira.core.progress import log
from porteira.warehouse.raw_store import RawStore
from porteira.warehouse.turns import BuildRunningError
from porteira.web.site import current_site

Page = tuple[str, int]


def install(app: Flask) -> None:
    app.register_error_handler(OutdatedError, _outdated)
    app.register_error_handler(BuildRunningError, _building)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(Exception, _failed)


def why_no_answer(error: PorteiraError) -> str:
    """Word an error to show within a page. Those that have a page of their own rise again."""
    if isinstance(error, OutdatedError | BuildRunningError):
        raise error
    return safe_to_log(str(error))


def _outdated(error: OutdatedError) -> Page:
    site = current_site()
    if (job := site.jobs.running) and job.is_build:
        return _building(error)
    is_empty = not RawStore(site.settings.home).manifests()
    return render_template("outdated.html", error=error, is_empty=is_empty), 409


def _building(error: Exception) -> Page:
    return render_template("building.html"), 409


def _refused(error: HTTPException) -> Page:
    status = error.code or 400
    if isinstance(error, RequestEntityTooLarge):
        limit = number((request.max_content_length or 0) / 1e6)
        message = _("This form takes at most {limit} MB.").format(limit=limit)
    elif error.description != type(error).description:
        message = str(error.description)
    elif status in (404, 405):
        message = _("There is no page at this address.")
    else:
        message = _("The request is incomplete. Load the page again.")
    return _page(_("Not found") if status == 404 else _("That did not work"), message, status)


def _failed(error: Exception) -> Page:
    if message := explain(error):
        return _page(_("That did not work"), message, 400)
    log("".join(traceback.format_exception(error)))
    message = _("This is a fault in Porteira. The terminal that runs it has the details.")
    return _page(_("That did not work"), message, 500)


def _page(title: str, message: str, status: int) -> Page:
    return render_template("failure.html", title=title, message=safe_to_log(message)), status
