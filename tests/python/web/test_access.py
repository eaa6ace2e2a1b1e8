"""Who gets an answer. These walk every route, so that a new page is guarded from its first day."""

import io
import re
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from porteira.answers.references import resolve
from porteira.core.language import Language
from porteira.core.settings import Settings
from porteira.web.addresses import way_back
from support.home import PROJECT
from support.web import PORT, Visitor, words

CPF = "529.982.247-25"


@pytest.fixture
def empty(tmp_path):
    return Visitor(Settings(tmp_path, PROJECT))


def routes(visitor, method):
    """Each address that takes the method, by endpoint."""
    return {
        rule.endpoint: re.sub(r"<[^>]*>", "ceis", re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule))
        for rule in visitor.app.url_map.iter_rules()
        if method in rule.methods
    }


def test_nothing_is_answered_without_the_token(empty):
    stranger = empty.app.test_client()
    addresses = [*routes(empty, "GET").values(), "/static/app.css", "/nowhere"]
    for address in addresses:
        for query in ("", "?token=", "?token=wrong", "?token=ç"):
            answer = stranger.get(address + query)
            assert (answer.status_code, answer.mimetype) == (403, "text/plain"), address
            assert "Set-Cookie" not in answer.headers
    for address in routes(empty, "POST").values():
        assert stranger.post(address, data={"csrf_token": empty.site.form_token}).status_code == 403


def test_the_token_becomes_a_cookie_of_this_port_and_leaves_the_address(empty):
    answer = empty.app.test_client().get(f"/review?show=judged&token={empty.site.token}")
    assert answer.location == "/review?show=judged"
    cookie = answer.headers["Set-Cookie"]
    assert cookie.startswith(f"porteira-{PORT}-token=")
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert empty.site.token not in empty.get("/").text
    assert Visitor(empty.site.settings).site.token != empty.site.token


@pytest.mark.parametrize("host", ["other.example", f"other.example:{PORT}", "127.0.0.1:1"])
def test_another_host_name_is_refused_even_with_the_token(empty, host):
    answer = empty.client.get(f"/?token={empty.site.token}", headers={"Host": host})
    assert (answer.status_code, answer.mimetype) == (400, "text/plain")


@pytest.mark.parametrize(
    ("fields", "headers"),
    [
        ({"csrf_token": ""}, {}),
        ({"csrf_token": "wrong"}, {}),
        ({}, {"Origin": "http://other.example"}),
        ({}, {"Origin": "http://127.0.0.1:1"}),
        ({}, {"Origin": "null", "Sec-Fetch-Site": "same-site"}),
    ],
)
def test_no_form_is_taken_from_elsewhere(empty, fields, headers):
    for address in routes(empty, "POST").values():
        answer = empty.post(address, fields, headers=headers)
        assert answer.status_code == 403 and "from another site" in words(answer), address


def test_read_only_refuses_every_form_that_stores_something(tmp_path):
    reader = Visitor(Settings(tmp_path, PROJECT), is_read_only=True)
    refused = {
        endpoint
        for endpoint, address in routes(reader, "POST").items()
        if "started with --read-only" in words(reader.post(address, {"model": "links"}))
    }
    assert refused >= {
        *("jobs.build", "jobs.stop", "review.judge", "screening.judge"),
        *("sources.run", "sources.pause", "sources.resume", "sources.generate_docs"),
    }
    assert "screening.upload" not in refused
    assert not reader.site.jobs.by_key and not (tmp_path / "sources").exists()
    for address in ("/sources", "/sources/ceis", "/sources/ceis/lineage", "/review"):
        assert re.findall(r'<form[^>]* action="([^"]+)"', reader.get(address).text) == ["/search"]


@pytest.mark.parametrize("address", ["/", "/static/app.js", "/static/report.css", "/nowhere"])
def test_a_browser_may_not_store_frame_or_add_to_an_answer(empty, address):
    headers = empty.get(address).headers
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("cpf", [CPF, "52998224725", "529 982 247 25", "1112228500"])
def test_a_cpf_in_an_address_is_replaced_by_a_reference(empty, cpf):
    location = empty.client.get("/sources", query_string={"q": cpf}).location
    assert re.fullmatch(r"/sources\?q=ref-[a-p]+", location)
    assert resolve(empty.site.settings.home, location.partition("=")[2]) == cpf
    for address in (f"/sources/{cpf}", f"/nowhere/{cpf}", f"/?{cpf}=1", f"/nowhere?q={cpf}"):
        assert not re.search(r"529\W*982|1112228500", empty.get(address).text)


def test_a_fault_shows_no_detail_and_logs_no_cpf(empty, monkeypatch, capsys):
    def fail(settings):
        raise KeyError(f"secret detail {CPF}")

    monkeypatch.setattr("porteira.web.home_page.summarise_home", fail)
    answer = empty.get("/")
    assert answer.status_code == 500 and "secret detail" not in answer.text
    assert "secret detail ***.982.247-**" in capsys.readouterr().err


def test_a_form_leads_back_only_to_this_app(empty):
    @given(st.text("/\\\t\n:@.a%#?") | st.just(f"/show/{CPF}"))
    def check(address):
        with empty.app.test_request_context(method="POST", data={"next": address}):
            target = way_back()
        as_a_browser_reads_it = re.sub("[\t\n]", "", target).replace("\\", "/")
        assert not urlsplit(as_a_browser_reads_it).netloc and CPF not in target
        assert re.match("/($|[^/])", as_a_browser_reads_it)

    check()
    answer = empty.post("/sources/ceis/pause", {"next": "/sources#ceis"}, follow_redirects=False)
    assert answer.location == "/sources#ceis"


def test_a_form_past_its_limit_is_refused_unread(empty):
    too_long = {"CONTENT_LENGTH": str(200_000_001)}
    upload = {"file": (io.BytesIO(b"cpf"), "a.csv")}
    answer = empty.post("/screen", upload, environ_overrides=too_long)
    assert answer.status_code == 413 and "at most 200 MB" in words(answer)
    answer = empty.post("/review", {"note": "a" * 1_000_001})
    assert answer.status_code == 413 and "at most 1 MB" in words(answer)


def test_the_language_is_the_readers_then_the_servers_then_the_browsers(empty, tmp_path):
    brazilian = {"Accept-Language": "pt-BR,pt;q=0.9,en;q=0.8"}
    assert "What to load first" in empty.get("/").text
    assert "O que carregar primeiro" in empty.get("/", headers=brazilian).text
    english = Visitor(empty.site.settings, language=Language.ENGLISH)
    assert "What to load first" in english.get("/", headers=brazilian).text
    assert '<html lang="pt-BR">' in english.get("/?lang=pt").text
    assert "Não há página" in english.get("/nowhere?lang=xx").text
