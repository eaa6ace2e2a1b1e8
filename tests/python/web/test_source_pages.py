"""The gallery, runs from a browser, and the jobs that do them."""

import io
import re
import threading
import zipfile
from datetime import UTC, date, datetime

import httpx
import psutil
import pytest

from porteira.core.language import speaking
from porteira.core.settings import Settings
from porteira.present import source_words
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.overview import source_states
from support.declared import zipped
from support.home import PROJECT, Home
from support.publisher import Reply
from support.web import Visitor, serving, words

SAMPLE = PROJECT / "models/lists/icmbio_embargoes/sample/embargos_icmbio.csv"


@pytest.fixture
def empty(tmp_path):
    return Visitor(Settings(tmp_path / "home", PROJECT))


def card(visitor, name):
    page = visitor.get("/sources")
    page.set_data(re.search(rf'id="source-{name}">(.*?)</article>', page.text, re.DOTALL)[1])
    return words(page)


def upload(content, name):
    return {"file": (io.BytesIO(content), name)}


def test_an_empty_home_says_what_to_load_first(empty):
    assert 'href="/sources/ibama_embargoes"' in empty.get("/").text
    assert "porteira gta land" in words(empty.get("/"))
    assert "Nothing is loaded yet" in words(empty.get("/review"))
    assert empty.get("/sources").text.count("<article") == len(load_sources(PROJECT))
    assert "Not loaded" in card(empty, "ceis") and "Last run never" in card(empty, "ceis")
    assert not empty.site.jobs.by_key and not empty.site.settings.warehouse_file.exists()


def test_an_uploaded_file_is_landed_and_built_with_its_parameters(home):
    visitor = Visitor(home.settings)
    fields = {**upload(SAMPLE.read_bytes(), f"../../{SAMPLE.name}"), "param.release": date.today()}
    assert "running" in words(visitor.post("/sources/icmbio_embargoes/run", fields))
    assert "Another job is running" in words(visitor.post("/build", {"model": "links"}))
    job = visitor.finish_job()
    assert job.status == "success", job
    [(rows, file)] = home.rows("select count(*), min(source_file) from raw.icmbio_embargoes")
    assert file == SAMPLE.name and home.rows("from lists.entries")
    shown = card(visitor, "icmbio_embargoes")
    assert f"succeeded Rows {rows} Release {date.today()}" in shown and "Loaded" in shown
    assert not list(home.path.parent.rglob(SAMPLE.name))


def test_a_failed_run_is_in_the_history_with_its_error_as_masked_text(empty):
    empty.post("/sources/ceis/run", upload(b"a;b\n1;2\n", "<b> 529.982.247-25 & co.csv"))
    job = empty.finish_job()
    assert job.status == "failed" and "ceis" in job.error
    for address in (f"/jobs/{job.key}", "/sources/ceis"):
        page = empty.get(address)
        assert "failed" in words(page) and "529.982" not in page.text
    assert "Last run failed" in card(empty, "ceis")


@pytest.mark.parametrize(
    ("source", "fields", "message"),
    [
        ("ceis", {"param.release": "--from=/etc"}, "Give a date"),
        ("ceis", {"param.base_url": "file:///etc"}, "Give an http(s) address"),
        ("car", {"param.crs": "+init=/etc/epsg:1"}, "such as EPSG:4674"),
        ("property_ties", {"from": "/etc"}, "Choose a file first"),
        ("ceis", upload(b"x", ".."), "Rename it"),
        ("ceis", upload(b"PK no zip", "ceis.zip"), "ceis.zip is damaged"),
        ("ceis", upload(zipped({"../a.csv": "x"}), "ceis.zip"), "outside its folder"),
        ("ceis", {"file": [(io.BytesIO(), "a.csv"), (io.BytesIO(), "a.csv")]}, "the same name"),
        ("--help", {}, "no page at this address"),
    ],
)
def test_bad_input_starts_no_job_and_leaves_no_file(empty, source, fields, message):
    answer = empty.post(f"/sources/{source}/run", fields)
    assert message in words(answer) and str(empty.site.settings.home) not in answer.text
    assert not empty.site.jobs.by_key and not list(empty.site.settings.home.glob("tmp/*"))


def test_a_zip_that_would_unpack_past_the_limit_is_refused(empty):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number in range(11):
            archive.writestr(f"{number}.csv", "x")
            archive.filelist[-1].file_size = 999_000_000
    answer = empty.post("/sources/cnpj/run", upload(content.getvalue(), "Empresas0.zip"))
    assert "more than 10,000 MB" in words(answer) and not empty.site.jobs.by_key


@pytest.mark.parametrize("model", ["--full-refresh", "tag:linking", "nothing"])
def test_only_a_model_of_the_project_can_be_built(empty, model):
    assert empty.post("/build", {"model": ["links", model]}).status_code == 400
    assert not empty.site.jobs.by_key


def test_a_pause_is_the_one_that_the_schedule_obeys(empty):
    def is_paused():
        return source_states(empty.site.settings, [load_sources(PROJECT)["ceis"]])[0].is_paused

    empty.post("/sources/ceis/pause")
    assert is_paused() and "Paused" in card(empty, "ceis")
    empty.post("/sources/ceis/resume")
    assert not is_paused()


@pytest.fixture
def stalled_download(publisher):
    """The parameters of a fetch that hangs, and an event that is set once it has begun."""
    has_begun = threading.Event()

    def stall(asked):
        has_begun.set()
        return Reply(b"<a>" * 100, cut_at=3, goes_quiet=True)

    publisher.routes["/resources/xml/en/consolidated.xml"] = stall
    return {"param.base_url": publisher.url}, has_begun


def test_a_job_can_be_stopped(empty, stalled_download):
    parameters, has_begun = stalled_download
    address = empty.post("/sources/un/run", parameters).request.path
    assert has_begun.wait(120)
    assert "See its progress" in words(empty.get("/"))
    assert "interrupted" in words(empty.post(f"{address}/stop"))
    history = words(empty.get("/sources/un"))
    assert "interrupted" in history and "running" not in history


def test_the_server_is_on_loopback_and_its_job_ends_when_it_is_killed(tmp_path, stalled_download):
    parameters, has_begun = stalled_download
    with serving(Home(tmp_path)) as server, httpx.Client(follow_redirects=True) as client:
        process = psutil.Process(server.process.pid)
        assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}
        token = re.search(r'name="csrf_token" value="([^"]+)', client.get(server.address).text)[1]
        client.post(f"{server.origin}/sources/un/run", data={"csrf_token": token, **parameters})
        assert has_begun.wait(120)
        children = process.children()
        server.process.kill()
    alive = psutil.wait_procs(children, timeout=30)[1]
    assert children and all(child.status() == psutil.STATUS_ZOMBIE for child in alive)


def test_a_list_past_its_age_does_not_look_healthy(demo_home):
    sources = load_sources(PROJECT)
    ceis, car = source_states(demo_home.settings, [sources["ceis"], sources["car"]])
    released = datetime.combine(ceis.releases[-1].day, datetime.min.time(), UTC)
    later = released.replace(year=released.year + 1)
    assert source_words.standing(ceis, released) == ("good", "Loaded")
    assert source_words.standing(ceis, later) == ("caution", "Too old to clear anyone")
    assert source_words.standing(car, later) == ("good", "Loaded")


@pytest.mark.parametrize(
    ("cron", "english", "portuguese"),
    [
        ("5 6 * * *", "Daily, 06:05", "Diária, 06:05"),
        ("0 2 * * 1", "Weekly, Monday, 02:00", "Semanal, segunda-feira, 02:00"),
        ("0 2 * * 0", "Weekly, Sunday, 02:00", "Semanal, domingo, 02:00"),
        ("20 4 12 * *", "Monthly, day 12, 04:20", "Mensal, dia 12, 04:20"),
        ("0 2 * * 1-5", "0 2 * * 1-5", "0 2 * * 1-5"),
    ],
)
def test_a_schedule_is_put_in_words(cron, english, portuguese):
    assert source_words.schedule(cron) == english
    with speaking("pt"):
        assert source_words.schedule(cron) == portuguese
