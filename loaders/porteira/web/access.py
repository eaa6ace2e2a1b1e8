"""Who gets an answer, which forms are taken, and what a browser may do with a page."""

import hmac
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, abort, current_app, request
from werkzeug import Response

from porteira.core.language import _
from porteira.web.addresses import here, see
from porteira.web.site import current_site

_View = TypeVar("_View", bound=Callable[..., Any])

_LARGEST_FORM = 1_000_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_FORM
    app.before_request(_admit)
    app.before_request(_check_form)
    app.after_request(_protect)


def only_reads(view: _View) -> _View:
    """Mark a POST view that stores nothing. `--read-only` refuses every other."""
    vars(view)["only_reads"] = True
    return view


def takes_uploads(most_bytes: int) -> Callable[[_View], _View]:
    def mark(view: _View) -> _View:
        vars(view)["most_bytes"] = most_bytes
        return view

    return mark


def _is_same(given: str | None, secret: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), secret.encode())


def _refusal(message: str, status: int) -> Response:
    """Plain text, as whoever gets it may see nothing of the app."""
    return Response(f"{message}\n", status, mimetype="text/plain")


def _admit() -> Response | None:
    site = current_site()
    # Another site can point its own name at this machine, but then sends that name.
    own_hosts = [f"{name}:{site.port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]
    if request.headers.get("Host", "").lower() not in own_hosts:
        return _refusal(_("Porteira answers only at the address that it printed."), 400)
    if request.method != "POST" and _is_same(request.args.get("token"), site.token):
        response = see(here())
        # A strict cookie would be withheld when the address is clicked in a web-based terminal.
        response.set_cookie(site.cookie_name("token"), site.token, httponly=True, samesite="Lax")
        return response
    if not _is_same(request.cookies.get(site.cookie_name("token")), site.token):
        return _refusal(
            _("Open the whole address that `porteira serve` printed. It changes at each start."),
            403,
        )
    return None


def _check_form() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS") or request.endpoint is None:
        return
    site, marks = current_site(), vars(current_app.view_functions[request.endpoint])
    if site.is_read_only and "only_reads" not in marks:
        abort(403, _("This server was started with --read-only, so it changes nothing."))
    request.max_content_length = marks.get("most_bytes", _LARGEST_FORM)
    # With no referrer, a browser gives its own site's origin as `null`.
    is_own = request.headers.get("Origin", "null") in ("null", f"http://{request.host}")
    is_own &= request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if not (is_own and _is_same(request.form.get("csrf_token"), site.form_token)):
        abort(403, _("This form is out of date, or is from another site. Load its page again."))


def _protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["Cache-Control"] = "no-store"
    return response
