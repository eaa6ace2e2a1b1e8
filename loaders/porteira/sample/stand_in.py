"""A stand-in for the GTA API on loopback, for rehearsals, tests and benchmarks.

It answers from a folder in a download's layout, and can be slow or faulty on purpose.
"""

import json
import re
import secrets
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from porteira.permits.downloads.layout import OrgType

_USERNAME, _PASSWORD = "rehearsal", "not-a-real-password"
_PATH = re.compile(r"/(farm|slaughterhouse)/(\w+)/(summary|permits)", re.ASCII)
_LONGEST_STALL = 30


class Fault(Enum):
    EXPIRED_TOKEN = auto()
    TOO_MANY_REQUESTS = auto()
    SERVER_ERROR = auto()
    NOT_FOUND = auto()
    STALL = auto()
    CUT_BODY = auto()
    CUT_BODY_OF_UNSTATED_LENGTH = auto()
    ERROR_PAGE = auto()


@dataclass(frozen=True)
class Call:
    org_type: OrgType
    org_id: str
    wants_permits: bool

    @property
    def key(self) -> str:
        key = self.org_type.permits_key if self.wants_permits else self.org_type.summary_key
        return key(self.org_id)


@dataclass
class StandInApi:
    """`fault` sees each authorized call, and says what goes wrong with it, if anything."""

    folder: Path
    delay: float = 0
    token_seconds: int = 600
    token_field: str = "access_token"
    retry_after: int = 1
    fault: Callable[[Call], Fault | None] = lambda _: None
    logins: int = 0
    refusals: int = 0
    expiries: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def serving(self, port: int = 0) -> Iterator[dict[str, str]]:
        """Yields the variables that point Porteira at it."""
        with _Server(self, port) as server:
            thread = threading.Thread(target=server.serve_forever, args=[0.05], daemon=True)
            thread.start()
            try:
                yield {
                    "GTA_API_URL": f"http://127.0.0.1:{server.server_port}",
                    "GTA_API_TOKEN_PATH": "/token",
                    "GTA_API_SUMMARY_PATH": "/{type}/{id}/summary",
                    "GTA_API_PERMITS_PATH": "/{type}/{id}/permits",
                    "GTA_API_USERNAME": _USERNAME,
                    "GTA_API_PASSWORD": _PASSWORD,
                    "GTA_API_LOGIN": "form",
                }
            finally:
                server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, api: StandInApi, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.api = api

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A client that is killed, or gives up on a stall, hangs up.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        api = self.server.api
        text = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if self.headers.get_content_type() == "application/json":
            given = json.loads(text)
        else:
            given = {name: values[0] for name, values in parse_qs(text).items()}
        if self.path != "/token":
            return self._answer(404)
        if given != {"username": _USERNAME, "password": _PASSWORD}:
            return self._answer(401)
        token = secrets.token_hex(16)
        api.logins += 1
        api.expiries[f"Bearer {token}"] = time.time() + api.token_seconds
        grant = {api.token_field: token, "expires_in": api.token_seconds}
        return self._answer(200, json.dumps(grant).encode())

    def do_GET(self) -> None:
        api = self.server.api
        if api.expiries.get(self.headers.get("Authorization", ""), 0) < time.time():
            api.refusals += 1
            return self._answer(401)
        if (found := _PATH.fullmatch(self.path)) is None:
            return self._answer(404)
        call = Call(OrgType(found[1]), found[2], found[3] == "permits")
        time.sleep(api.delay)
        match fault := api.fault(call):
            case Fault.EXPIRED_TOKEN:
                api.expiries.pop(self.headers["Authorization"], None)
                return self._answer(401)
            case Fault.TOO_MANY_REQUESTS:
                return self._answer(429)
            case Fault.SERVER_ERROR:
                return self._answer(503)
            case Fault.ERROR_PAGE:
                return self._answer(200, b"<html>Under maintenance</html>")
        if fault is Fault.NOT_FOUND or not (path := api.folder / call.key).is_file():
            return self._answer(404)
        return self._send_file(path, fault)

    def _answer(self, status: int, body: bytes = b"{}") -> None:
        self._start(status, len(body))
        self.wfile.write(body)

    def _send_file(self, path: Path, fault: Fault | None) -> None:
        size = path.stat().st_size
        self._start(200, None if fault is Fault.CUT_BODY_OF_UNSTATED_LENGTH else size)
        with path.open("rb") as file:
            if size:
                self.connection.sendfile(file, count=max(1, size // 2) if fault else size)
        if fault is Fault.STALL:
            self.connection.settimeout(_LONGEST_STALL)
            self.connection.recv(1)
        self.close_connection = fault is not None

    def _start(self, status: int, length: int | None) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        if length is not None:
            self.send_header("Content-Length", str(length))
        if status == 429:
            self.send_header("Retry-After", str(self.server.api.retry_after))
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: the paths hold CPFs."""
