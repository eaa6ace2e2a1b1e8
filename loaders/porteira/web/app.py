"""Puts the web app together: its guards, its pages and what every template can use."""

from flask import Flask, send_from_directory
from jinja2 import StrictUndefined
from werkzeug import Response

from porteira import present
from porteira.core.language import N_, current_language
from porteira.core.privacy import mask_cpfs
from porteira.present import source_words
from porteira.present.page import add_wording
from porteira.warehouse.turns import is_building
from porteira.web import (
    access,
    addresses,
    failures,
    home_page,
    job_pages,
    languages,
    ranking_pages,
    review_pages,
    screening_pages,
    search_pages,
    source_pages,
    subject_pages,
    tables,
    watch_pages,
)
from porteira.web.site import Site

_BLUEPRINTS = (
    home_page.pages,
    job_pages.pages,
    ranking_pages.pages,
    review_pages.pages,
    screening_pages.pages,
    search_pages.pages,
    source_pages.pages,
    subject_pages.pages,
    tables.pages,
    watch_pages.pages,
)
# The endpoint and label of each entry. An entry is current on every page of its blueprint.
_NAVIGATION = (
    ("ranking.show", N_("Plants")),
    ("watchlist.show", N_("Watchlist")),
    ("screening.form", N_("Screening")),
    ("review.queue", N_("Review")),
    ("sources.gallery", N_("Sources")),
)


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["porteira"] = site
    # Each request passes through these in order.
    for part in (languages, access, addresses, failures):
        part.install(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.add_url_rule("/static/report.css", "report_styles", _report_styles)
    _prepare_templates(app, site)
    return app


def _report_styles() -> Response:
    return send_from_directory(present.__path__[0], "templates/page.css")


def _prepare_templates(app: Flask, site: Site) -> None:
    templates = app.jinja_env
    templates.undefined = StrictUndefined
    templates.finalize = lambda value: "" if value is None else value
    templates.trim_blocks = templates.lstrip_blocks = True
    add_wording(templates)
    templates.filters["mask_cpfs"] = mask_cpfs
    templates.globals |= {
        "site": site,
        "navigation": _NAVIGATION,
        "here": addresses.here,
        "way_back": addresses.way_back,
        "in_language": addresses.in_language,
        "address_of": addresses.address_of,
        "current_language": current_language,
        "is_building": lambda: is_building(site.settings.home),
        "source_words": source_words,
    }
