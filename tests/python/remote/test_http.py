from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from porteira.remote.http import HttpClient, HttpError, Patience

URL = "https://publisher.invalid/file"


class Script:
    """A client whose transport gives these answers in turn, and which never really sleeps."""

    def __init__(self, *answers):
        self.answers, self.requests, self.waits = list(answers), [], []
        transport = httpx.MockTransport(self.answer)
        self.client = HttpClient(Patience(attempts=4), transport=transport, sleep=self.waits.append)

    def answer(self, request):
        self.requests.append(request)
        if isinstance(answer := self.answers.pop(0), Exception):
            raise answer
        return answer


def ok():
    return httpx.Response(200, content=b"done")


def redirect(to, status=302):
    return httpx.Response(status, headers={"Location": to})


def test_passing_failures_are_retried_with_growing_waits():
    script = Script(httpx.Response(503), httpx.ReadTimeout(""), httpx.ConnectError("no"), ok())
    assert script.client.read("GET", URL) == b"done"
    first, second, third = script.waits
    assert 0.5 <= first <= 1 <= second <= 2 <= third <= 4
    assert script.requests[0].headers["user-agent"].startswith("porteira/")


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(as_date):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=600))
    script = Script(httpx.Response(429, headers={"Retry-After": date if as_date else "600"}), ok())
    script.client.read("GET", URL)
    assert script.waits == [pytest.approx(600, abs=30)]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([httpx.Response(403)], "403 Forbidden"),
        ([httpx.Response(500)] * 4, "500"),
        ([httpx.Response(429, headers={"Retry-After": "86400"})], "a wait of 86400 s"),
        ([redirect(URL)] * 11, "redirects more than"),
        ([httpx.Response(200, content=b"x" * 11)], "limit of 10 bytes"),
    ],
)
def test_a_lasting_failure_ends_with_its_cause_and_no_secret(answers, message):
    script = Script(*answers)
    with pytest.raises(HttpError, match=message) as raised:
        script.client.read("GET", f"{URL}?key=hunter2", limit=10)
    assert script.answers == []
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("elsewhere", ["https://cdn.invalid/file", "http://publisher.invalid/file"])
def test_credentials_follow_a_redirect_only_within_the_site(elsewhere):
    script = Script(redirect("/moved"), redirect(elsewhere), ok())
    headers = {"X-Api-Key": "secret", "Range": "bytes=5-"}
    script.client.read("GET", URL, headers=headers, auth=("user", "secret"))
    _, same_site, other_site = (set(request.headers) for request in script.requests)
    assert {"x-api-key", "authorization", "range"} <= same_site
    assert {"x-api-key", "authorization", "range"} & other_site == {"range"}


def test_a_posted_password_is_not_sent_on_to_another_host():
    script = Script(redirect("https://other.invalid/", 307))
    with pytest.raises(HttpError, match="another host"):
        script.client.read("POST", URL, data={"password": "secret"})
    assert len(script.requests) == 1
