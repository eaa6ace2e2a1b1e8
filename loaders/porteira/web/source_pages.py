"""The gallery of sources, and each one's runs, parameters and lineage."""

import re
from functools import partial

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from porteira.builds.docs import docs_page, write_docs
from porteira.core.errors import PorteiraError
from porteira.core.language import N_, _
from porteira.core.settings import Settings
from porteira.present import source_words
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.declarations.parameters import parameter_types, resolve_parameters
from porteira.sources.declarations.source import Source
from porteira.sources.overview import source_states
from porteira.sources.run import attempt_sources, raise_failures
from porteira.sources.schedule import set_paused
from porteira.sources.steps import Job
from porteira.web.access import takes_uploads
from porteira.web.addresses import page_number, see, way_back
from porteira.web.job_pages import start_job
from porteira.web.site import current_site
from porteira.web.uploads import LARGEST_UPLOAD, save_uploads

pages = Blueprint("sources", __name__)

_RUNS_PER_PAGE = 30
# With more steps, the graph is too large to read.
_STEPS_OF_LINEAGE = 2
# PROJ also reads definitions that name files.
_CRS_CODE = re.compile(r"[A-Za-z]+:\w+")
# dbt's page is one file of inline code. It runs apart from the app, and can reach nothing.
_DOCS_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src data:; font-src data:; form-action 'none'; "
    "base-uri 'none'; frame-ancestors 'none'"
)


@pages.get("/sources")
def gallery() -> str:
    settings = current_site().settings
    states = source_states(settings, list(load_sources(settings.project).values()))
    return render_template("sources.html", states=states)


@pages.get("/sources/<name>")
def show(name: str) -> str:
    [state] = source_states(current_site().settings, [_source(name)])
    page, page_count = page_number(len(state.runs), _RUNS_PER_PAGE)
    return render_template(
        "source.html",
        state=state,
        parameters=parameter_types(state.source),
        runs=state.runs[::-1][(page - 1) * _RUNS_PER_PAGE :][:_RUNS_PER_PAGE],
        page=page,
        pages=page_count,
        most_bytes=LARGEST_UPLOAD,
    )


@pages.post("/sources/<name>/run")
@takes_uploads(LARGEST_UPLOAD)
def run(name: str) -> Response:
    source = _source(name)
    given = _given_parameters(source)
    folder, paths = save_uploads()
    if not paths and not source.fetch:
        raise PorteiraError(_("Choose a file first."))
    from_path = folder.path if paths[1:] else next(iter(paths), None)
    work = partial(_run_source, current_site().settings, Job(source, from_path, given))
    title = source_words.title(source)
    return start_job(N_("Loading: {subject}"), work, subject=title, uploads=folder)


@pages.post("/sources/<name>/pause")
def pause(name: str) -> Response:
    set_paused(current_site().settings.home, _source(name), True)
    return see(way_back())


@pages.post("/sources/<name>/resume")
def resume(name: str) -> Response:
    set_paused(current_site().settings.home, _source(name), False)
    return see(way_back())


@pages.get("/sources/<name>/lineage")
def lineage(name: str) -> Response | str:
    source = _source(name)
    if not docs_page(current_site().settings).exists():
        return render_template("docs_missing.html")
    graph = f"!/source_list/{source.name}?g_v=1&g_i=source:{source.name}%2B{_STEPS_OF_LINEAGE}"
    return see(f"{url_for('sources.docs')}#{graph}")


@pages.get("/dbt-docs")
def docs() -> Response | str:
    if not (page := docs_page(current_site().settings)).exists():
        return render_template("docs_missing.html")
    response = send_file(page)
    response.headers["Content-Security-Policy"] = _DOCS_POLICY
    return response


@pages.post("/dbt-docs")
def generate_docs() -> Response:
    return start_job(N_("Generating dbt docs"), partial(write_docs, current_site().settings))


def _run_source(settings: Settings, job: Job) -> None:
    raise_failures([outcome.run for outcome in attempt_sources(settings, [job])])


def _source(name: str) -> Source:
    return load_sources(current_site().settings.project).get(name) or abort(404)


def _given_parameters(source: Source) -> dict[str, str]:
    typed = {name: request.form.get(f"param.{name}", "") for name in parameter_types(source)}
    given = {name: text.strip() for name, text in typed.items() if text.strip()}
    if "crs" in given and not _CRS_CODE.fullmatch(given["crs"]):
        raise PorteiraError(_("Give the coordinate system as a code, such as EPSG:4674."))
    resolve_parameters(source, given)
    return given
