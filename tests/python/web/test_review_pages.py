"""Judging links one at a time."""

import re

import pytest

from porteira.answers.review_queue import Queue, review_queue
from porteira.sources.declarations.catalog import find_samples, load_sources
from porteira.sources.steps import Job, accept_unchecked
from support.home import PROJECT
from support.web import Visitor, words


@pytest.fixture
def own_demo(demo_home, tmp_path):
    return demo_home.copy_to(tmp_path / "home")


def link_ids(page):
    return re.findall(r'name="link_id" value="(\w+)"', page.text)


def test_the_pages_hold_each_candidate_once_and_no_cpf_or_verdict_key(visitor, demo_home):
    candidates = demo_home.rows(
        "select link_id from linking.links where tier = 'candidate' "
        "order by score desc, left_id, link_id"
    )
    pages = [visitor.get(f"/review?page={n + 1}") for n in range((len(candidates) + 9) // 10)]
    assert [each for page in pages for each in link_ids(page)] == [key for (key,) in candidates]
    assert link_ids(visitor.get("/review?page=999&show=x")) == link_ids(pages[-1])
    shown = "".join(page.text for page in (*pages, visitor.get("/review?show=probable&lang=pt")))
    secrets = demo_home.rows(
        "select right_id from linking.links where right_kind = 'person' union "
        "select verdict_key from linking.links where verdict_key != link_id"
    )
    assert secrets and not [secret for (secret,) in secrets if secret in shown]


def test_each_end_has_what_tells_namesakes_apart(demo_home):
    pages = [review_queue(demo_home.settings, page=page) for page in (1, 2)]
    ends = [link[side] for page in pages for link in page.links for side in ("left", "right")]

    def named(kind, name):
        return [end for end in ends if (end["kind"], end["name"]) == (kind, name)]

    assert named("listing", "Zorban Inventadov")[0]["countries"] == ["ATLANTIS"]
    assert named("person", "LÚCIA INVENTADA BANQUEIRA")[0]["tax_number"] == "***.111.222-**"
    assert named("company", "COMPANHIA ABERTA IMAGINARIA S.A.")[0]["status"] == "active"
    namesakes = named("partner", "BELTRANO INVENTADO DE TAL")
    assert {each["tax_number"] for each in namesakes} == {"***000111**", "***654321**"}
    assert all(each["partner_of"][0]["name"] for each in namesakes)


def test_verdicts_follow_one_another_with_no_build_between(own_demo):
    visitor = Visitor(own_demo.settings)
    first, second, third, *_ = link_ids(visitor.get("/review"))

    def judge(link, verdict, note=""):
        fields = {"link_id": link, "verdict": verdict, "note": note, "next": "/review"}
        return visitor.post("/review", fields)

    judge(first, "accept", "<i>'); drop</i> 529.982.247-25")
    page = judge(second, "reject")
    assert link_ids(page)[0] == third and "Apply the verdicts" in words(page)
    judged = visitor.get("/review?show=judged")
    assert link_ids(judged) == [first, second] and "<i>" not in judged.text
    assert "<i>'); drop</i> ***.982.247-**" in words(judged)
    assert link_ids(judge(first, "undo"))[0] == first
    for refused in (judge("L0", "accept"), judge(third, "maybe"), judge(third, "undo", "a" * 2001)):
        assert refused.status_code == 400
    assert review_queue(visitor.site.settings).counts[Queue.JUDGED] == 1
    assert not visitor.site.jobs.by_key


def test_a_new_release_makes_the_queue_stale(own_demo):
    job = Job(load_sources(PROJECT)["uk"], find_samples(PROJECT)["uk"], {"encoding": "latin-1"})
    accept_unchecked(own_demo.path, job)
    visitor = Visitor(own_demo.settings)
    page = visitor.get("/review")
    assert page.status_code == 409 and "Build now" in words(page) and not link_ids(page)
    assert "tables are out of date" in words(visitor.get("/"))
    assert "Build now" not in words(Visitor(own_demo.settings, is_read_only=True).get("/review"))
