"""The shipped declarations, against publishers that refuse scripts, and against mirrors."""

import socket
from datetime import date, timedelta

import pytest

from porteira.core.errors import PorteiraError
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.declarations.dates import today
from porteira.sources.fetching.fetcher import last_fetched
from porteira.sources.steps import Job, fetch_only
from support.declared import zipped
from support.home import PROJECT
from support.publisher import Reply

OLD, NEW = zipped({"a.csv": "old"}), zipped({"a.csv": "new"})
COPIES = "/PortalDaTransparencia/saida"


@pytest.fixture(scope="module")
def sources():
    return load_sources(PROJECT)


@pytest.fixture
def fetch(sources, publisher, tmp_path):
    """Give the fetched files by name, and the date that they were offered under."""

    def fetch(name, **params):
        folder = fetch_only(
            tmp_path, Job(sources[name], params={"base_url": publisher.url} | params)
        )
        files = {path.name: path.read_bytes() for path in folder.glob("[!.]*")}
        return files, last_fetched(tmp_path, sources[name]).listed

    return fetch


def test_the_registry_comes_from_a_plain_directory_listing(fetch, publisher):
    files = {"2026-08-10/Paises.zip": OLD, "2026-09-14/Paises.zip": NEW, "2026-09-14/a.txt": b"x"}
    publisher.index("/mirror/", files)
    mirror = f"{publisher.url}/mirror"
    assert fetch("cnpj", base_url=mirror) == ({"Paises.zip": NEW}, date(2026, 9, 14))
    assert fetch("cnpj", base_url=mirror, release="2026-08")[0] == {"Paises.zip": OLD}


def test_a_registry_that_does_not_answer_names_the_likely_cause(fetch):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        with pytest.raises(PorteiraError, match="outside Brazil") as failure:
            fetch("cnpj", base_url=f"http://127.0.0.1:{never_listening.getsockname()[1]}")
    assert str(failure.value).count("failed") == 1


@pytest.mark.parametrize("name", ["ceis", "cnep", "cepim"])
def test_a_portal_that_refuses_scripts_gives_way_to_its_newest_copy(fetch, publisher, name):
    def copy(days_ago):
        return f"{COPIES}/{name}/{today() - timedelta(days_ago):%Y%m%d}_{name.upper()}.zip"

    publisher.routes = {f"/download-de-dados/{name}": Reply(status=405), copy(3): NEW, copy(4): OLD}
    publisher.routes |= {copy(days_ago): Reply(status=403) for days_ago in range(3)}
    files, listed = fetch(name)
    assert (list(files.values()), listed) == ([NEW], today() - timedelta(3))


def test_a_monthly_copy_is_asked_for_once_a_month(fetch, publisher):
    month = (today().replace(day=1) - timedelta(40)).replace(day=1)
    publisher.routes = {f"{COPIES}/pep/{month:%Y%m}_PEP.zip": NEW}
    assert fetch("pep")[1] == month
    assert len([asked for asked in publisher.asked if COPIES in asked.path]) == 3


def test_every_failed_fetch_ends_with_the_page_and_the_line_to_type(fetch, sources, publisher):
    for name, source in ((name, each) for name, each in sources.items() if each.fetch):
        addresses = [key for key, each in source.parameters.items() if each.type == "url"]
        # Otherwise this test would reach the publisher itself.
        assert all(url.startswith("{") for each in source.fetch for url in each.urls), name
        with pytest.raises(PorteiraError) as failure:
            fetch(name, **dict.fromkeys(addresses, publisher.url))
        *_, page, command = str(failure.value).splitlines()
        assert page.endswith(source.homepage)
        assert command.endswith(f"porteira run {name} --from FOLDER")
