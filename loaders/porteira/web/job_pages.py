"""Starting a build, and following or stopping any job."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from porteira.builds.ledger import ensure_current
from porteira.core.language import N_, _
from porteira.core.scratch import ScratchFolder
from porteira.warehouse.runs import close_killed_runs, runs_folder
from porteira.warehouse.turns import BuildRunningError, is_building
from porteira.web.addresses import new_key, see, way_back
from porteira.web.jobs import Job
from porteira.web.site import current_site

pages = Blueprint("jobs", __name__)


def start_job(
    title: str,
    work: Callable[[], object],
    *,
    subject: str = "",
    is_build: bool = False,
    uploads: ScratchFolder | None = None,
) -> Response:
    """Start the work, and send the browser to its progress. `uploads` is removed at its end."""
    site = current_site()
    if not site.jobs.running and is_building(site.settings.home):
        raise BuildRunningError
    job = Job(new_key(), title, subject, way_back(), is_build, uploads)
    site.jobs.start(job, work)
    return see(url_for("jobs.show", key=job.key))


@pages.post("/build")
def build() -> Response:
    settings, models = current_site().settings, request.form.getlist("model")
    patterns = ("models/**/*.sql", "seeds/**/*.csv", "snapshots/**/*.*")
    known = {path.stem for each in patterns for path in settings.project.glob(each)}
    if not models or not known.issuperset(models):
        abort(400)
    work = partial(ensure_current, settings, models)
    return start_job(N_("Building the tables"), work, is_build=True)


@pages.get("/jobs/<key>")
def show(key: str) -> str:
    job = _job(key)
    return render_template("job.html", job=job, status=job.status, log=list(job.log))


@pages.post("/jobs/<key>/stop")
def stop(key: str) -> Response:
    site = current_site()
    if _job(key) is site.jobs.running:
        site.jobs.stop()
        close_killed_runs(runs_folder(site.settings.home))
    return see(url_for("jobs.show", key=key))


def _job(key: str) -> Job:
    return current_site().jobs.by_key.get(key) or abort(
        404, _("This job is from before the server last started.")
    )
