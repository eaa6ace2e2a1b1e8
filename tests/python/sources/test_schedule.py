import json
from datetime import UTC, datetime, timedelta

import pytest
from opentelemetry import trace

from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.sources import schedule
from porteira.sources.overview import SourceState
from porteira.sources.schedule import due_sources, is_export_due, run_due, set_paused
from porteira.warehouse.runs import read_runs, recorded_run, runs_folder
from support.declared import source
from support.publisher import Reply

DAILY = source(schedule="0 4 * * *")


def ran(home, started_at, status="success"):
    with recorded_run(home, "run", "things", {}) as run:
        run.started_at, run.status = started_at, status


def is_due(home, declared, now):
    return bool(due_sources(home, [declared], datetime.fromisoformat(now)))


def test_a_source_is_due_at_its_hour_in_sao_paulo_and_stays_due_until_it_runs(tmp_path):
    ran(tmp_path, "2026-07-01T07:00:05+00:00")
    assert not is_due(tmp_path, DAILY, "2026-07-02T06:59Z")
    assert is_due(tmp_path, DAILY, "2026-07-02T07:00Z")
    ran(tmp_path, "2026-07-02T07:00:05+00:00", "interrupted")
    assert is_due(tmp_path, DAILY, "2026-07-09T01:00Z")


def test_a_source_that_never_ran_is_due_only_when_named_or_turned_on(tmp_path):
    now = "2026-07-01T00:00Z"
    assert not is_due(tmp_path, DAILY, now)
    assert due_sources(tmp_path, [DAILY], datetime.fromisoformat(now), are_named=True) == [DAILY]
    set_paused(tmp_path, DAILY, False)
    assert is_due(tmp_path, DAILY, now)


def test_a_monthly_source_that_failed_is_due_again_the_next_day(tmp_path):
    monthly = source(schedule="0 4 1 * *")
    ran(tmp_path, "2026-07-01T07:00:05+00:00", "quality_fail")
    assert not is_due(tmp_path, monthly, "2026-07-01T09:00Z")
    assert is_due(tmp_path, monthly, "2026-07-02T07:01Z")


def test_a_paused_or_unscheduled_source_is_never_due(tmp_path):
    now = "2026-07-01T00:00Z"
    assert not is_due(tmp_path, source(), now)
    assert not is_due(tmp_path, source(schedule="0 4 * * *", paused=True), now)
    set_paused(tmp_path, DAILY, True)
    assert not is_due(tmp_path, DAILY, now)
    set_paused(tmp_path, DAILY, False)
    assert is_due(tmp_path, DAILY, now)


def test_a_failed_run_does_not_make_a_source_fresh(tmp_path):
    ran(tmp_path, "2026-07-01T07:00:05+00:00")
    ran(tmp_path, "2026-07-02T07:00:05+00:00", "failed")
    state = SourceState(DAILY, ["a release"], read_runs(tmp_path), is_paused=False)
    assert state.staleness(datetime.fromisoformat("2026-07-01T20:00Z")) == "current"
    late = datetime.fromisoformat("2026-07-02T08:00Z")
    assert state.staleness(late) == "stale since 2026-07-02 04:00"


@pytest.fixture
def failing(tmp_path, publisher, monkeypatch):
    """Run a due source whose address has moved, and give the waits."""
    waits = []
    monkeypatch.setattr(schedule, "sleep", waits.append)
    monkeypatch.setenv("THINGS_API_KEY", "open-sesame")
    key = {"variable": "THINGS_API_KEY", "query": "key"}
    download = {"kind": "url", "urls": f"{publisher.url}/things.csv", "api_key": key}

    def run():
        declared = source(schedule="0 4 * * *", fetch=download)
        run_due(Settings(tmp_path, tmp_path), [declared], are_named=True)
        return waits

    return run


def test_a_failure_is_retried_after_five_minutes_and_then_reported_once(
    failing, publisher, monkeypatch, tmp_path
):
    monkeypatch.setenv("PORTEIRA_WEBHOOK_URL", f"{publisher.url}/hook")
    publisher.routes["/hook"] = Reply(status=204)
    assert failing() == failing() == [300]
    assert [asked.path for asked in publisher.asked] == ["/things.csv", "/things.csv", "/hook"]
    assert json.loads(publisher.asked[-1].body)["text"].startswith(
        f"porteira: things: failed: {publisher.url}/things.csv answered 404 Not Found."
    )
    assert "open-sesame" not in str(read_runs(tmp_path))


def test_the_graph_is_exported_once_after_each_run_of_a_source(tmp_path):
    exports = []

    def tick():
        run_due(Settings(tmp_path, tmp_path), [], export=lambda: exports.append("sent"))
        return len(exports)

    ran(tmp_path, "2026-07-01T07:00:05+00:00", "failed")
    assert tick() == 0
    ran(tmp_path, "2026-07-02T07:00:05+00:00")
    assert [tick(), tick()] == [1, 1]
    ran(tmp_path, "2026-07-03T07:00:05+00:00")
    assert tick() == 2


def test_a_failed_export_is_reported_and_tried_again_after_an_hour(
    tmp_path, publisher, monkeypatch
):
    monkeypatch.setenv("PORTEIRA_WEBHOOK_URL", f"{publisher.url}/hook")
    publisher.routes["/hook"] = Reply(status=204)

    def export():
        raise PorteiraError("Cannot reach Neo4j.")

    ran(tmp_path, "2026-07-01T07:00:05+00:00")
    _, failures = run_due(Settings(tmp_path, tmp_path), [], export=export)
    assert [run.subject for run in failures] == ["neo4j"]
    assert "neo4j: failed: Cannot reach Neo4j." in json.loads(publisher.asked[0].body)["text"]
    runs, now = read_runs(tmp_path), datetime.now(UTC)
    assert [is_export_due(runs, now + timedelta(minutes=m)) for m in (10, 61)] == [False, True]


def test_the_command_fails_when_its_export_does(home):
    ran(home.path, datetime.now(UTC).isoformat())
    failed = home.run("run", "--due", "--export-graph", fails=True, env={"NEO4J_URI": ""})
    assert "neo4j: Set NEO4J_URI" in failed.stderr


def test_a_run_says_who_ran_it_and_an_older_one_still_opens(home, monkeypatch):
    ran(home.path, "2026-07-01T07:00:05+00:00")
    [older] = runs_folder(home.path).glob("*.json")
    fields = json.loads(older.read_bytes())
    del fields["run_by"]
    older.write_text(json.dumps(fields))
    monkeypatch.setenv("LOGNAME", "night_job")
    for user in ("", "Second desk"):
        monkeypatch.setenv("PORTEIRA_USER", user)
        ran(home.path, "2026-07-02T07:00:05+00:00")
    users = [None, "night_job", "Second desk"]
    assert [run.run_by for run in read_runs(home.path)] == users
    assert home.rows("select run_by from audit.runs order by run_id") == [(u,) for u in users]


def test_steps_are_spans_that_hold_no_secret(failing, monkeypatch):
    spans = {}

    class Span(trace.NonRecordingSpan):
        def set_status(self, status, description=None):
            spans[self.name] = description

    class Tracer(trace.NoOpTracer):
        def start_as_current_span(self, name, **_):
            spans[name], span = None, Span(trace.INVALID_SPAN_CONTEXT)
            span.name = name
            return trace.use_span(span, record_exception=False, set_status_on_exception=False)

    monkeypatch.setattr(trace, "get_tracer", lambda _: Tracer())
    failing()
    assert list(spans) == ["porteira.run", "porteira.fetch"]
    assert "404" in spans["porteira.fetch"]
    assert "open-sesame" not in spans["porteira.fetch"]
