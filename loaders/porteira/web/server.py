"""Runs the web app on this machine's loopback address."""

import logging
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

from waitress.server import create_server

from porteira.core.errors import PorteiraError
from porteira.core.language import Language, _
from porteira.core.progress import log
from porteira.core.settings import Settings
from porteira.warehouse.runs import is_read_only
from porteira.web.app import create_app
from porteira.web.site import Site
from porteira.web.uploads import LARGEST_UPLOAD

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8750
_THREADS = 8


class _MaskedLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log(self.format(record))


def serve(
    settings: Settings,
    port: int | None,
    *,
    read_only: bool,
    language: Language | None,
    open_browser: bool,
) -> None:
    """Print the address, and answer until the process is stopped."""
    listener = _listen(port)
    read_only = read_only or is_read_only(settings.home)
    site = Site(settings, listener.getsockname()[1], read_only, language)
    print(site.address, flush=True)
    log(_("Open that address in a browser. To stop Porteira, press Ctrl-C."))
    logging.getLogger("waitress").addHandler(_MaskedLog(logging.ERROR))
    server = create_server(
        create_app(site),
        sockets=[listener],
        threads=_THREADS,
        ident="Porteira",
        max_request_body_size=LARGEST_UPLOAD,
    )
    if open_browser:
        # A browser that runs in the terminal returns only when it is closed.
        threading.Thread(target=webbrowser.open, args=[site.address], daemon=True).start()
    # An orderly exit removes the uploaded files.
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit())
    try:
        server.run()
    finally:
        site.jobs.stop()


def _listen(port: int | None) -> socket.socket:
    """With no port, take the usual one, so that bookmarks last, or any if that is in use."""
    if port is None:
        with suppress(PorteiraError):
            return _listen(_USUAL_PORT)
    try:
        return socket.create_server((_LOOPBACK, port or 0))
    except OSError as error:
        message = _("Cannot listen on port {port}: {reason}. Give another --port, or 0 for any.")
        raise PorteiraError(message.format(port=port, reason=error.strerror)) from None
