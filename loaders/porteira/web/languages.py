"""The language of a request: the reader's choice, else the server's, else the browser's."""

from contextlib import ExitStack

from flask import Flask, g, request
from werkzeug import Response

from porteira.core.language import Language, rewording, speaking
from porteira.present.page_words import ON_A_PAGE
from porteira.web.site import current_site

_SPOKEN = [language.value for language in Language]


def install(app: Flask) -> None:
    app.before_request(_start_speaking)
    app.after_request(_remember_choice)
    app.teardown_request(lambda _: g.pop("speaking", ExitStack()).close())


def _start_speaking() -> None:
    site = current_site()
    wishes = (
        request.args.get("lang"),
        request.cookies.get(site.cookie_name("language")),
        site.language,
        request.accept_languages.best_match(_SPOKEN),
        Language.ENGLISH,
    )
    g.speaking = ExitStack()
    g.speaking.enter_context(speaking(next(each for each in wishes if each in _SPOKEN)))
    g.speaking.enter_context(rewording(ON_A_PAGE))


def _remember_choice(response: Response) -> Response:
    if (chosen := request.args.get("lang", "")) in _SPOKEN:
        name = current_site().cookie_name("language")
        response.set_cookie(name, chosen, httponly=True, samesite="Lax")
    return response
