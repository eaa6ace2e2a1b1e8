"""The first page: the search box, and what is loaded or should be."""

from flask import Blueprint, render_template

from porteira.builds.vintages import known_vintages
from porteira.present.home_summary import summarise_home
from porteira.web.site import page_settings

pages = Blueprint("home", __name__)


@pages.get("/")
def show() -> str:
    settings = page_settings()
    newest_vintage = known_vintages(settings.project)[-1]
    return render_template("home.html", home=summarise_home(settings), vintage=newest_vintage)
