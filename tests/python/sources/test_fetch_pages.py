import json

import pytest

from porteira.core.errors import PorteiraError
from porteira.sources.landing.accepted import candidates_home
from porteira.sources.steps import Job, fetch_only, land_only
from support.declared import raw_rows, source, table
from support.publisher import Reply

THINGS = [(str(number), f"coisa nº {number}") for number in range(7)]


def page(kind, start, **envelope):
    """Three things to a page, whatever size was asked for."""
    things = THINGS[int(start) : int(start) + 3]
    if kind == "json":
        items = [{"id": int(number), "name": name} for number, name in things]
        return Reply(json.dumps({"items": items, **envelope}))
    items = "".join(f'<item id="{number}"><name>{name}</name></item>' for number, name in things)
    others = "".join(f"<{name}>{value or ''}</{name}>" for name, value in envelope.items())
    return Reply(f'<page xmlns="urn:invented">{items}{others}</page>')


def after(start):
    return int(start) + 3 if int(start) + 3 < len(THINGS) else None


@pytest.fixture
def read(tmp_path, publisher):
    def read(paging, kind="json", path="/api"):
        records = "items" if kind == "json" else "item"
        download = {"kind": "rest", "urls": publisher.url + path, "save_as": "things"}
        declared = source(
            table(layout={"format": kind, "records": records}),
            fetch=download | {"format": kind, "records": records, "paging": paging},
        )
        fetch_only(tmp_path, Job(declared))
        land_only(tmp_path, Job(declared))
        return raw_rows(candidates_home(tmp_path), "things", "things", "id, name")

    return read


@pytest.mark.parametrize("kind", ["json", "xml"])
class TestEveryRecordIsRead:
    def test_by_page_number(self, read, publisher, kind):
        publisher.routes["/api"] = lambda asked: page(kind, (int(asked.query["p"]) - 1) * 3)
        assert read({"by": "page", "parameter": "p"}, kind) == THINGS

    def test_by_offset(self, read, publisher, kind):
        publisher.routes["/api"] = lambda asked: page(kind, asked.query["$skip"], total=7)
        assert read({"by": "offset", "parameter": "$skip", "total": "total"}, kind) == THINGS

    def test_by_path(self, read, publisher, kind):
        publisher.routes = {f"/api/{number}": page(kind, number * 3) for number in range(3)}
        assert read({"by": "path", "start": 0}, kind, "/api/{page}") == THINGS

    def test_by_cursor(self, read, publisher, kind):
        def answer(asked):
            start = asked.query.get("after", 0)
            return page(kind, start, next=after(start))

        publisher.routes["/api"] = answer
        assert read({"by": "cursor", "parameter": "after", "cursor": "next"}, kind) == THINGS

    def test_by_the_next_pages_address(self, read, publisher, kind):
        def answer(asked):
            start = asked.query.get("at", 0)
            return page(kind, start, next=after(start) and f"/api?at={after(start)}")

        publisher.routes["/api"] = answer
        assert read({"by": "cursor", "cursor": "next"}, kind) == THINGS


@pytest.mark.parametrize(
    ("paging", "answers", "message"),
    [
        (
            {"by": "cursor", "parameter": "c", "cursor": "next"},
            [page("json", 0, next="a"), page("json", 3, next="b"), page("json", 6, next="a")],
            "same cursor twice",
        ),
        ({"by": "page", "parameter": "p"}, [page("json", 0)], "same page twice"),
        (
            {"by": "page", "parameter": "p", "total": "total"},
            [page("json", 0, total=7), page("json", 9)],
            "sent 3 records, but its total is 7",
        ),
        (
            {"by": "page", "parameter": "p"},
            [page("json", 0), Reply('{"error": "slow down"}')],
            "no array of records under `items`",
        ),
        ({"by": "page", "parameter": "p"}, [page("json", 0), Reply(status=500)], "answered 500"),
        (
            {"by": "page", "parameter": "p", "max_pages": 2},
            [page("json", 0), page("json", 3), page("json", 6)],
            "more than 2 pages",
        ),
    ],
)
def test_paging_that_goes_wrong_is_an_error_and_no_short_list(
    read, publisher, paging, answers, message
):
    publisher.routes["/api"] = list(answers)
    with pytest.raises(PorteiraError, match=message):
        read(paging)


def test_an_xml_error_is_not_taken_for_the_last_page(read, publisher):
    publisher.routes["/api"] = [page("xml", 0), Reply("<error>slow down</error>")]
    with pytest.raises(PorteiraError, match="<error>"):
        read({"by": "page", "parameter": "p"}, "xml")


def test_pages_of_an_earlier_and_longer_answer_are_not_landed(read, publisher):
    paging = {"by": "page", "parameter": "p"}
    publisher.routes["/api"] = [page("json", start) for start in (0, 3, 6, 9, 0, 9)]
    assert read(paging) == THINGS
    assert read(paging) == THINGS[:3]
