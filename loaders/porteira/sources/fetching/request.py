"""A declared request, with its parameters and its API key filled in."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import httpx

from porteira.core.errors import PorteiraError
from porteira.formats.documents import is_web_page
from porteira.remote.http import HttpClient, HttpError, same_site
from porteira.sources.declarations import downloads
from porteira.sources.declarations.parameters import fill


@dataclass(frozen=True)
class Request:
    """The credentials stay out of `url`, which is shown and stored."""

    url: str
    method: str = "GET"
    body: Any = None
    secret_headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    secret_query: Mapping[str, str] = field(default_factory=dict, repr=False)
    auth: tuple[str, str] | None = field(default=None, repr=False)

    def with_query(self, query: Mapping[str, str]) -> Self:
        return replace(self, url=_with_query(self.url, query))

    def following(self, link: str) -> "Request":
        """A GET of a link found in this request's answer. Credentials stay with their host."""
        here = _parse(self.url)
        there = here.join(_parse(link.strip()))
        if same_site(here, there):
            return replace(self, url=str(there), method="GET", body=None)
        return Request(str(there))

    def options(self, headers: Mapping[str, str] | None = None) -> dict[str, Any]:
        """The arguments of the client's `read` and `stream`."""
        return {
            "method": self.method,
            "url": _with_query(self.url, self.secret_query),
            "headers": {**self.secret_headers, **(headers or {})},
            "auth": self.auth,
            "json": self.body,
        }

    def read(self, client: HttpClient, limit: int = 64_000_000) -> bytes:
        """A small answer that should be data."""
        answer = client.read(**self.options(), limit=limit)
        refuse_non_data(answer[:1000], self.url)
        return answer


def build_request(declared: downloads.HttpDownload, url: str, values: Mapping[str, str]) -> Request:
    request = Request(fill(url, values), declared.method, _filled(declared.body, values))
    if key := declared.api_key:
        if not (secret := os.environ.get(key.variable)):
            raise PorteiraError(f"{request.url} needs an API key. Set {key.variable}.")
        request = replace(
            request,
            secret_headers={key.header: key.prefix + secret} if key.header else {},
            secret_query={key.query: key.prefix + secret} if key.query else {},
        )
    return request.with_query({name: fill(str(v), values) for name, v in declared.query.items()})


def refuse_non_data(start: bytes, url: str) -> None:
    if not start.strip():
        raise HttpError(f"{url} sent an empty file.")
    if is_web_page(start):
        raise HttpError(f"{url} sent a web page in place of the data. It may have moved.")


def _filled(value: Any, values: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, values) for key, each in value.items()}
    return fill(value, values) if isinstance(value, str) else value


def _with_query(url: str, query: Mapping[str, str]) -> str:
    return str(_parse(url).copy_merge_params(query)) if query else url


def _parse(url: str) -> httpx.URL:
    try:
        return httpx.URL(url)
    except httpx.InvalidURL:
        raise HttpError(f"{url[:200]!r} is not an address.") from None
