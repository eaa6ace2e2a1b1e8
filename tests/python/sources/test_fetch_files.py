import gzip
import hashlib
import json
from dataclasses import replace
from datetime import date

import pytest

from porteira.core.errors import PorteiraError
from porteira.sources.fetching.fetcher import last_fetched
from porteira.sources.steps import Job, fetch_only
from support.declared import source, write, zipped
from support.publisher import Publisher, Reply, static_file

CONTENT = b"id;name\n" + b"".join(b"%d;thing\n" % number for number in range(5000))


@pytest.fixture
def fetch(tmp_path, publisher):
    """Fetch one declared download from the publisher, and give the files by name."""

    def fetch(params=None, max_file_mb=10, **download):
        declared = source(
            fetch={"kind": "url", "urls": "{base}/things.csv"} | download,
            parameters={"base": {"type": "url", "default": publisher.url}},
            max_file_mb=max_file_mb,
        )
        folder = fetch_only(tmp_path, Job(declared, params=params or {}))
        return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}

    return fetch


def broken(content, **how):
    return lambda asked: replace(static_file(content, asked), **how)


def test_mirrors_are_tried_in_order(fetch, publisher):
    publisher.routes = {"/b/things.csv": CONTENT, "/c/things.csv": b"not this one"}
    urls = [f"{{base}}/{mirror}/things.csv" for mirror in "abc"]
    assert fetch(urls=urls) == {"things.csv": CONTENT}


def test_when_no_mirror_has_the_data_each_address_is_named(fetch, publisher, tmp_path):
    publisher.routes = {
        "/page": Reply("\n<!DOCTYPE html><html>Em manutenção</html>"),
        "/empty": Reply(),
        "/cut.zip": zipped({"things.csv": CONTENT})[:-30],
    }
    with pytest.raises(PorteiraError) as failure:
        fetch(urls=["{base}/gone", "{base}/page", "{base}/empty", "{base}/cut.zip"])
    for cause in (
        "/gone answered 404",
        "/page sent a web page",
        "/empty sent an empty file",
        "/cut.zip sent a file that is not a whole zip",
    ):
        assert publisher.url + cause in str(failure.value)
    with pytest.raises(PorteiraError, match="No whole release"):
        last_fetched(tmp_path, source())


def test_a_server_that_goes_quiet_is_timed_out_and_resumed(fetch, publisher):
    publisher.routes["/things.csv"] = [broken(CONTENT, cut_at=1000, goes_quiet=True), CONTENT]
    assert fetch(timeout_seconds=1) == {"things.csv": CONTENT}
    assert publisher.asked[-1].headers["range"] == "bytes=1000-"


def test_breaks_use_up_no_attempts_while_bytes_keep_coming(fetch, publisher):
    publisher.routes["/things.csv"] = broken(CONTENT, cut_at=4000)
    assert fetch() == {"things.csv": CONTENT}
    assert len(publisher.asked) > 10


@pytest.mark.parametrize(
    "then",
    [
        Reply(CONTENT[::-1]),
        CONTENT[::-1],
        [Reply(CONTENT[:9], 206, {"Content-Range": f"bytes 0-8/{len(CONTENT)}"}), CONTENT[::-1]],
        [Reply(status=416), CONTENT[::-1]],
    ],
    ids=["range ignored", "file changed", "wrong range", "range refused"],
)
def test_two_versions_of_a_file_are_never_spliced(fetch, publisher, then):
    later = then if isinstance(then, list) else [then]
    publisher.routes["/things.csv"] = [broken(CONTENT, cut_at=1000), *later]
    assert fetch() == {"things.csv": CONTENT[::-1]}


def test_the_next_command_goes_on_from_the_bytes_that_came(fetch, publisher):
    publisher.routes["/things.csv"] = [broken(CONTENT, cut_at=1000), Reply(status=503)]
    with pytest.raises(PorteiraError, match="503"):
        fetch()
    publisher.routes["/things.csv"] = CONTENT
    assert fetch() == {"things.csv": CONTENT}
    assert publisher.asked[-1].headers["range"] == "bytes=1000-"


def test_a_body_packed_on_the_way_is_not_resumed_midway(fetch, publisher):
    packed = Reply(gzip.compress(CONTENT), headers={"Content-Encoding": "gzip"})
    publisher.routes["/things.csv"] = [replace(packed, cut_at=5000), packed]
    assert fetch() == {"things.csv": CONTENT}
    assert "range" not in publisher.asked[-1].headers


def test_a_file_is_fetched_again_only_when_it_or_its_copy_changed(fetch, publisher, tmp_path):
    statuses = []

    def serve(asked):
        reply = static_file(content, asked)
        statuses.append(reply.status)
        return reply

    publisher.routes["/things.csv"], content = serve, CONTENT
    assert fetch() == fetch() == {"things.csv": CONTENT}
    (tmp_path / "sources/things/files/things.csv").write_bytes(CONTENT.replace(b"7", b"8", 1))
    assert fetch() == {"things.csv": CONTENT}
    content = CONTENT + b"0;new\n"
    assert fetch() == {"things.csv": content}
    assert statuses == [200, 304, 200, 200]


def test_a_published_checksum_is_checked(fetch, publisher):
    checksum = f"{hashlib.sha256(CONTENT).hexdigest()}  things.csv".encode()
    publisher.routes = {"/things.csv": [CONTENT[::-1], CONTENT], "/things.sha256": checksum}
    with pytest.raises(PorteiraError, match="does not match its published SHA-256"):
        fetch(sha256_url="things.sha256")
    assert fetch(sha256_url="things.sha256") == {"things.csv": CONTENT}


@pytest.mark.parametrize("packed", [False, True])
def test_a_file_past_the_limit_is_refused(fetch, publisher, packed):
    body = b"x" * 1_000_001
    headers = {"Content-Encoding": "gzip"} if packed else {}
    publisher.routes["/things.csv"] = Reply(gzip.compress(body) if packed else body, 200, headers)
    with pytest.raises(PorteiraError, match="more than 1 MB"):
        fetch(max_file_mb=1)


def test_the_date_is_read_from_a_page_and_the_file_waited_for(fetch, publisher, tmp_path):
    publisher.routes = {
        "/page": Reply('<html>push("2026-09-28"); push("2026-09-30");</html>'),
        "/20260930": [Reply(status=202), Reply(status=302, headers={"Location": "/out"})],
        "/out": CONTENT,
    }
    download = {
        "urls": "{base}/{year}{month}{day}",
        "save_as": "things.csv",
        "date_page": {
            "url": "{base}/page",
            "pattern": r"(?P<year>\d+)-(?P<month>\d+)-(?P<day>\d+)",
        },
    }
    assert fetch(**download) == {"things.csv": CONTENT}
    assert last_fetched(tmp_path, source()).listed == date(2026, 9, 30)
    with pytest.raises(PorteiraError, match="no release of 2026-01-01"):
        fetch({"release": "2026-01"}, **download)


def test_a_post_carries_its_body(fetch, publisher):
    publisher.routes["/things.csv"] = CONTENT
    fetch(method="POST", body={"from": "{base}"}, query={"size": 5})
    [asked] = publisher.asked
    assert (asked.method, asked.query) == ("POST", {"size": "5"})
    assert json.loads(asked.body) == {"from": publisher.url}


@pytest.mark.parametrize("place", ["header", "query"])
@pytest.mark.parametrize("answer", ['{"file": {"at": "%s"}}', "<r><file><at>%s</at></file></r>"])
def test_the_key_does_not_follow_a_link_to_another_host(
    fetch, publisher, monkeypatch, tmp_path, place, answer
):
    download = {
        "urls": "{base}/export",
        "link": "file.at" if answer.startswith("{") else "file/at",
        "api_key": {"variable": "THINGS_API_KEY", place: "key"},
    }
    with pytest.raises(PorteiraError, match="Set THINGS_API_KEY"):
        fetch(**download)
    monkeypatch.setenv("THINGS_API_KEY", "open-sesame")
    with Publisher().serving() as elsewhere:
        elsewhere.routes["/things.csv"] = CONTENT
        publisher.routes["/export"] = Reply(answer % f"{elsewhere.url}/things.csv?signed=1")
        assert fetch(**download) == {"things.csv": CONTENT}
    [first], [second] = publisher.asked, elsewhere.asked
    assert (first.headers if place == "header" else first.query)["key"] == "open-sesame"
    assert second.query == {"signed": "1"}
    assert "open-sesame" not in str(second)
    assert not any(b"open-sesame" in path.read_bytes() for path in tmp_path.rglob("*.json"))


@pytest.mark.parametrize(
    ("link", "message"),
    [("file:///things.csv", "not an http"), ("/a/..%2Fthings.csv", "no plain name")],
)
def test_a_link_cannot_lead_to_the_disk(fetch, publisher, link, message):
    publisher.routes["/export"] = Reply(json.dumps({"at": link}))
    with pytest.raises(PorteiraError, match=message):
        fetch(urls="{base}/export", link="at")


def test_a_share_gives_its_newest_folder_or_the_one_asked_for(fetch, publisher, tmp_path):
    july, august = zipped({"things": "july"}), zipped({"things": "august"})
    write(tmp_path / "share/2026-07", {"a.zip": july, "old.zip": july})
    write(tmp_path / "share/2026-08", {"a.zip": august, "notes.pdf": "x"})
    write(tmp_path / "share/temp", {"a.zip": july})
    publisher.share("/dav/", tmp_path / "share", user="share-id")
    download = {
        "kind": "webdav",
        "urls": ["{base}/moved/", "{base}/dav/"],
        "user": "share-id",
        "folders": r"(?P<year>\d{4})-(?P<month>\d\d)",
        "files": r"\.zip$",
    }
    assert fetch({"release": "2026-07"}, **download) == {"a.zip": july, "old.zip": july}
    assert fetch(**download) == fetch(**download) == {"a.zip": august}
    assert [asked.path for asked in publisher.asked].count("/dav/2026-08/a.zip") == 1
    with pytest.raises(PorteiraError, match="It has 2026-07-01 to 2026-08-01"):
        fetch({"release": "2025-01"}, **download)
