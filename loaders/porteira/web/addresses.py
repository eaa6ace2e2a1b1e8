"""The app's own addresses. None holds a CPF: a `ref-…` stands in its place."""

import re
import secrets
import string
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote, urlencode

from flask import Flask, redirect, request, url_for
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from porteira.answers.references import reference, resolve
from porteira.core.privacy import mask_cpfs
from porteira.web.site import current_site

# A browser reads `//host` and `/\host` as another site, and drops tabs and line ends.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


def install(app: Flask) -> None:
    app.url_defaults(_seal_values)
    app.before_request(_replace_typed_cpfs)


def argument(name: str, default: str = "") -> str:
    """Return a value of the query, with a reference resolved. Mask it before showing it."""
    return resolve(current_site().settings.home, request.args.get(name, default))


def here(**changes: object) -> str:
    """Return this page's address with some of its query changed. None removes a name."""
    if request.endpoint is None:
        return "/"
    query: dict[str, Any] = {**request.args.to_dict(flat=False), "token": None, **changes}
    kept = {_sealed(name): _sealed(value) for name, value in query.items() if value is not None}
    path = url_for(request.endpoint, **(request.view_args or {}))
    return f"{path}?{urlencode(kept, doseq=True)}" if kept else path


def way_back() -> str:
    """Return the page to show after this request: itself, or the one that its form names."""
    if request.method != "POST":
        return here(lang=None)
    with suppress(RequestEntityTooLarge):
        named = request.form.get("next", "")
        if _OWN_PATH.fullmatch(named) and mask_cpfs(unquote(named)) == unquote(named):
            return named
    return "/"


def in_language(language: str) -> str:
    address = way_back()
    return f"{address}{'&' if '?' in address else '?'}lang={language}"


def address_of(identifier: str) -> str:
    """Return the address of the party, farm, plant or property that an id or a `ref-…` names."""
    return f"/show/{quote(_sealed(identifier), safe='')}"


def page_number(rows: int, rows_per_page: int) -> tuple[int, int]:
    """Return the page that the query asks for, or the nearest that there is, and their count."""
    pages = max(1, -(-rows // rows_per_page))
    return min(max(request.args.get("page", 1, int), 1), pages), pages


def see(address: str) -> Response:
    return redirect(address, 303)


def new_key() -> str:
    """Return a random part of an address. It has no digits, which could look like a CPF."""
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(16))


def _sealed(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_sealed(each) for each in value]
    return reference(current_site().settings.home, value) if isinstance(value, str) else value


def _seal_values(endpoint: str, values: dict[str, Any]) -> None:
    values.update({name: _sealed(value) for name, value in values.items()})


def _replace_typed_cpfs() -> Response | None:
    given = [*(request.view_args or {}).values(), *map(list, request.args.items(multi=True))]
    if request.method != "POST" and request.endpoint and _sealed(given) != given:
        return see(here())
    return None
