"""A publisher's server on loopback, with the habits of real ones."""

import base64
import hashlib
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Asked:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes


@dataclass
class Reply:
    """After `cut_at` bytes of the body, the server hangs up; with `goes_quiet`, it just stops."""

    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None
    goes_quiet: bool = False


def etag(content):
    return f'"{hashlib.md5(content).hexdigest()}"'


def static_file(content, asked):
    """The reply of a server that honours Range, If-Range and If-None-Match."""
    headers = {"ETag": etag(content), "Last-Modified": "Wed, 30 Sep 2026 15:00:00 GMT"}
    if asked.headers.get("if-none-match") == headers["ETag"]:
        return Reply(status=304, headers=headers)
    span = re.fullmatch(r"bytes=(\d+)-", asked.headers.get("range", ""))
    if span and asked.headers.get("if-range", headers["ETag"]) == headers["ETag"]:
        headers["Content-Range"] = f"bytes {span[1]}-{len(content) - 1}/{len(content)}"
        return Reply(content[int(span[1]) :], 206, headers)
    return Reply(content, headers=headers)


class Publisher:
    """`routes` maps a path to bytes (a static file), a Reply, a function of the request, or a
    list of those, which are used in turn and whose last one stays."""

    def __init__(self):
        self.routes, self.asked, self.url = {}, [], None

    def share(self, root, folder, user):
        """Offer the folders in `folder` as Nextcloud offers a public share."""
        login = "Basic " + base64.b64encode(f"{user}:".encode()).decode()

        def href(path):
            inside = "" if path == folder else path.relative_to(folder).as_posix()
            return f"{root}{inside}{'/' if inside and path.is_dir() else ''}"

        def entry(path):
            content = b"" if path.is_dir() else path.read_bytes()
            return (
                f"<d:response><d:href>{href(path)}</d:href><d:propstat><d:prop>"
                f"<d:getetag>{etag(content)}</d:getetag>"
                f"<d:getcontentlength>{len(content) or ''}</d:getcontentlength>"
                "</d:prop></d:propstat></d:response>"
            )

        def answer(asked, path):
            if asked.headers.get("authorization") != login:
                return Reply(status=401)
            if path.is_file():
                return static_file(path.read_bytes(), asked)
            if (asked.method, asked.headers.get("depth")) != ("PROPFIND", "1"):
                return Reply(status=405)
            entries = "".join(map(entry, (path, *sorted(path.iterdir()))))
            return Reply(f'<d:multistatus xmlns:d="DAV:">{entries}</d:multistatus>', 207)

        for path in (folder, *folder.rglob("*")):
            self.routes[href(path)] = lambda asked, path=path: answer(asked, path)

    def index(self, root, files):
        """Offer `files`, by path, as a plain web server with directory listings would."""
        children = {}
        for path, content in files.items():
            self.routes[root + path] = content
            folder, _, name = path.rpartition("/")
            children.setdefault(f"{root}{folder}/", set()).add(name)
            children.setdefault(root, set()).add(f"{folder}/")
        for folder, names in children.items():
            links = "".join(f'<a href="{each}">{each}</a>' for each in ("?C=N", "../", *names))
            page = Reply(f"<html><body><pre>{links}</pre></body></html>")
            self.routes[folder] = lambda asked, page=page: (
                page if asked.method == "GET" else Reply(status=501)
            )

    def reply(self, asked):
        self.asked.append(asked)
        route = self.routes.get(asked.path, Reply("No such file", 404))
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        if isinstance(route, bytes):
            return static_file(route, asked)
        return route(asked) if callable(route) else route

    @contextmanager
    def serving(self):
        publisher, closing = self, threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                url = urlsplit(self.path)
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                headers = {name.lower(): value for name, value in self.headers.items()}
                query = dict(parse_qsl(url.query))
                reply = publisher.reply(Asked(self.command, url.path, query, headers, body))
                content = reply.body.encode() if isinstance(reply.body, str) else reply.body
                self.send_response(reply.status)
                for name, value in {"Content-Length": len(content), **reply.headers}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(content[: reply.cut_at])
                if reply.goes_quiet:
                    closing.wait(60)

            do_GET = do_POST = do_PROPFIND = answer

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            self.url = f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            try:
                yield self
            finally:
                closing.set()
                server.shutdown()
