"""Keeps a publisher's links and redirects away from the user's own network."""

import ipaddress
import os
import socket
from collections.abc import Callable, Collection, Iterable, Sequence

import httpcore
import httpx

from porteira.remote.http import HttpError

ALLOWED_HOSTS = "PORTEIRA_ALLOWED_HOSTS"
Resolver = Callable[[str, int], Sequence[str]]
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
        is_allowed = host in self._allowed or f"{host}:{port}" in self._allowed
        if not is_allowed and not all(map(is_public, addresses)):
            raise HttpError(
                f"{host} is not a public address. If it is your own mirror, set "
                f"{ALLOWED_HOSTS}={host}"
            )
        for address in others:
            try:
                return self._network.connect_tcp(address, port, timeout)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return self._network.connect_tcp(last, port, timeout)


class GuardedTransport(httpx.HTTPTransport):
    def __init__(
        self, resolver: Resolver = resolve, network: httpcore.NetworkBackend | None = None
    ) -> None:
        allowed = os.environ.get(ALLOWED_HOSTS, "").lower().replace(",", " ").split()
        # httpx has no option for the network backend, so the pool is made here.
        self._pool = httpcore.ConnectionPool(
            ssl_context=httpx.create_ssl_context(),
            network_backend=_PublicOnly(allowed, resolver, network or httpcore.SyncBackend()),
        )
