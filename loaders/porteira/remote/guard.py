"""Keeps a publisher's links and redirects away from the user's own network."""

import ipaddress
import os
import socket
import ssl
import urllib.request
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress

import httpcore
import httpx

from porteira.remote.http import HttpError

ALLOWED_HOSTS = "PORTEIRA_ALLOWED_HOSTS"
Resolver = Callable[[str, int], Sequence[str]]
# Names that only a local network resolves.
_LOCAL_ENDINGS = (
    *(".corp", ".home", ".home.arpa", ".internal", ".intranet"),
    *(".lan", ".local", ".localdomain", ".localhost"),
)
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def resolve(host: str, port: int) -> list[str]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        # These forms carry an IPv4 address, and end up at it.
        translated = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        if inner := ip.ipv4_mapped or ip.sixtofour or translated:
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def _require_allowed(host: str, port: int, allowed: Collection[str]) -> None:
    if host not in allowed and f"{host}:{port}" not in allowed:
        raise HttpError(
            f"{host} is not a public address. If it is your own mirror, set {ALLOWED_HOSTS}={host}"
        )


def _seems_public(host: str, port: int, resolver: Resolver) -> bool:
    """Whether a proxy may be asked for this host.

    Behind a proxy the machine may resolve no outside name, and then the name alone must tell.
    """
    with suppress(ValueError):
        return is_public(host)
    name = host.rstrip(".")
    # A last part that starts with a digit is an address in another spelling, such as 0x7f.1.
    if "." not in name or name.endswith(_LOCAL_ENDINGS) or name.rpartition(".")[2][:1].isdigit():
        return False
    try:
        return all(map(is_public, resolver(host, port)))
    except (OSError, ValueError):
        return True


def _proxy_for(url: httpx.URL) -> str | None:
    """Return what HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY, or the system, say."""
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(url.netloc.decode()):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


class _PublicOnly(httpcore.NetworkBackend):
    """Connects to the very address that it checked, so a name cannot change in between."""

    def __init__(
        self, allowed: Collection[str], resolver: Resolver, network: httpcore.NetworkBackend
    ) -> None:
        self._allowed, self._resolver, self._network = allowed, resolver, network

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.NetworkStream:
        try:
            *others, last = addresses = self._resolver(host, port)
        except (OSError, ValueError) as error:
            raise httpcore.ConnectError(f"{host} cannot be looked up ({error})") from None
        if not all(map(is_public, addresses)):
            _require_allowed(host, port, self._allowed)
        for address in others:
            try:
                return self._network.connect_tcp(address, port, timeout)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return self._network.connect_tcp(last, port, timeout)


class _PoolTransport(httpx.HTTPTransport):
    """An httpx transport with a chosen network backend, for which httpx has no option."""

    def __init__(
        self, network: httpcore.NetworkBackend, tls: ssl.SSLContext, proxy: httpcore.Proxy | None
    ) -> None:
        self._pool = httpcore.ConnectionPool(ssl_context=tls, network_backend=network, proxy=proxy)


class GuardedTransport(httpx.BaseTransport):
    """Reaches public addresses only, directly or through the user's proxy, which may be private."""

    def __init__(
        self,
        resolver: Resolver = resolve,
        network: httpcore.NetworkBackend | None = None,
        *,
        allows_old_ciphers: bool = False,
    ) -> None:
        self._tls = httpx.create_ssl_context()
        if allows_old_ciphers:
            self._tls.set_ciphers("DEFAULT:@SECLEVEL=1")
        self._allowed = os.environ.get(ALLOWED_HOSTS, "").lower().replace(",", " ").split()
        self._resolver, self._network = resolver, network or httpcore.SyncBackend()
        direct = _PoolTransport(
            _PublicOnly(self._allowed, resolver, self._network), self._tls, None
        )
        self._by_proxy: dict[str | None, _PoolTransport] = {None: direct}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        if proxy := _proxy_for(url):
            host, port = url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80)
            if not _seems_public(host, port, self._resolver):
                _require_allowed(host, port, self._allowed)
            if proxy not in self._by_proxy:
                self._by_proxy[proxy] = _PoolTransport(
                    self._network, self._tls, _parse_proxy(proxy)
                )
        return self._by_proxy[proxy].handle_request(request)

    def close(self) -> None:
        for transport in self._by_proxy.values():
            transport.close()


def _parse_proxy(address: str) -> httpcore.Proxy:
    with suppress(ValueError, httpx.InvalidURL):
        proxy = httpx.Proxy(address)
        if proxy.url.scheme in ("http", "https"):
            return httpcore.Proxy(str(proxy.url), proxy.raw_auth)
    raise HttpError(
        "The proxy is no http(s) address. Write HTTPS_PROXY and HTTP_PROXY like http://proxy:3128."
    )
