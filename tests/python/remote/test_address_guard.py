"""Names are looked up in a dict and the network is a fake, so nothing here opens a socket."""

import httpcore
import pytest

from porteira.remote.guard import GuardedTransport
from porteira.remote.http import HttpClient, HttpError, Patience

PUBLIC = "93.184.216.34"
OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\n\r\nok"


def redirect(to):
    return f"HTTP/1.1 302 Found\r\nLocation: {to}\r\nConnection: close\r\n\r\n".encode()


class FakeNetwork(httpcore.NetworkBackend):
    def __init__(self, *answers):
        self.answers, self.reached = list(answers), []

    def connect_tcp(self, host, port, *_, **__):
        self.reached.append(host)
        return httpcore.MockStream([self.answers.pop(0)])


def get(url, network, resolver):
    transport = GuardedTransport(lambda host, _: resolver(host), network)
    with HttpClient(Patience(attempts=1), transport=transport) as client:
        return client.read("GET", url)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "::10.0.0.1"),
        *("::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_a_name_with_any_private_address_is_never_connected_to(address):
    network = FakeNetwork(OK)
    with pytest.raises(HttpError, match="not a public address"):
        get("http://data.example/", network, lambda _: [PUBLIC, address])
    assert network.reached == []


def test_every_redirect_is_checked():
    network = FakeNetwork(redirect("http://inside.example/"), OK)
    names = {"data.example": [PUBLIC], "inside.example": ["10.0.0.1"]}
    with pytest.raises(HttpError, match=r"inside\.example is not a public address"):
        get("http://data.example/", network, names.get)
    assert network.reached == [PUBLIC]


def test_a_name_that_turns_private_is_caught_on_the_next_connection():
    network, lookups = FakeNetwork(redirect("/again"), OK), iter([[PUBLIC], ["10.0.0.1"]])
    with pytest.raises(HttpError, match="not a public address"):
        get("http://data.example/", network, lambda _: next(lookups))
    assert network.reached == [PUBLIC]


def test_the_user_can_allow_one_host_by_name(monkeypatch):
    monkeypatch.setenv("PORTEIRA_ALLOWED_HOSTS", "other.example, Mirror.example")
    assert get("http://mirror.example/", FakeNetwork(OK), lambda _: ["10.0.0.1"]) == b"ok"
    with pytest.raises(HttpError, match=r"PORTEIRA_ALLOWED_HOSTS=data\.example"):
        get("http://data.example/", FakeNetwork(OK), lambda _: ["10.0.0.1"])


def unknown(host):
    raise OSError(f"{host} is unknown")


@pytest.fixture
def proxy(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "direct.example")
    monkeypatch.setenv("http_proxy", "proxy.internal:3128")


@pytest.mark.parametrize("resolver", [lambda _: [PUBLIC], unknown])
def test_a_proxy_is_used_even_where_outside_names_do_not_resolve(proxy, resolver):
    network = FakeNetwork(OK)
    assert get("http://data.example/", network, resolver) == b"ok"
    assert network.reached == ["proxy.internal"]


def test_no_proxy_names_the_hosts_to_reach_directly(proxy):
    network = FakeNetwork(OK)
    assert get("http://direct.example/", network, lambda _: [PUBLIC]) == b"ok"
    assert network.reached == [PUBLIC]


@pytest.mark.parametrize(
    "host",
    ["10.0.0.1", "[::1]", "0x7f.1", "2130706433", "localhost", "wiki.corp.", "inside.example"],
)
def test_a_proxy_is_never_asked_for_a_private_address(proxy, host):
    network = FakeNetwork(redirect(f"http://{host}/"), OK)

    def resolver(name):
        return ["10.0.0.1"] if name == "inside.example" else unknown(name)

    with pytest.raises(HttpError, match="not a public address"):
        get("http://data.example/", network, resolver)
    assert network.reached == ["proxy.internal"]


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", "socks5://me:hunter2@proxy.internal")
    with pytest.raises(HttpError, match=r"^The proxy is no http\(s\) address[^@]*$"):
        get("http://data.example/", FakeNetwork(), unknown)
