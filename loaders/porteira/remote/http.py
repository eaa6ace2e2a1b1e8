"""The one HTTP client: time-outs, retries, redirects, and errors that hold no secret."""

import random
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any, Self, TypeVar

import httpx
import tenacity

from porteira.core.errors import PorteiraError
from porteira.core.privacy import safe_to_log

T = TypeVar("T")

# 202 is how a publisher says that the file is still being prepared.
_WORTH_RETRYING = frozenset({202, 408, 425, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524})
_MOST_REDIRECTS = 10
# Any other header may be a credential, so it does not follow a redirect to another host.
_HARMLESS_HEADERS = frozenset(
    {"accept", "accept-encoding", "connection", "depth", "host", "range", "user-agent"}
    | {"if-modified-since", "if-none-match", "if-range"}
)


class HttpError(PorteiraError):
    """A request failed. `status` is None when the failure is not in the answer's status."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(safe_to_log(message))
        self.status = status


class TransientError(HttpError):
    """A failure that another attempt may get past."""

    def __init__(self, message: str, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(message, status)
        self.retry_after = retry_after


class NoAnswerError(TransientError):
    """The connection failed, fell silent or was dropped."""


@dataclass(frozen=True)
class Patience:
    """How long to wait and how often to retry, in seconds. `timeout` is the longest silence."""

    attempts: int = 5
    timeout: float = 60
    first_wait: float = 1
    longest_wait: float = 60
    longest_retry_after: float = 3600


class HttpClient:
    """An HTTP client that threads may share. `request` takes the options of `build_request`."""

    def __init__(
        self,
        patience: Patience | None = None,
        *,
        transport: httpx.BaseTransport | None = None,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.patience = patience or Patience()
        self._sleep = sleep
        self._client = httpx.Client(
            headers={"User-Agent": f"porteira/{version('porteira')}"},
            timeout=self.patience.timeout,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
            transport=transport,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def retrying(self, attempt: Callable[[], T]) -> T:
        """Call `attempt` again after each `TransientError`, and raise the last one."""
        return tenacity.Retrying(
            retry=tenacity.retry_if_exception(self._is_worth_retrying),
            stop=tenacity.stop_after_attempt(self.patience.attempts),
            wait=self._wait,
            sleep=self._sleep,
            reraise=True,
        )(attempt)

    @contextmanager
    def stream(
        self,
        method: str,
        url: str,
        *,
        accept: Collection[int] = (200,),
        auth: tuple[str, str] | None = None,
        **request: Any,
    ) -> Iterator[httpx.Response]:
        """Yield the response to one attempt. A body that stalls or breaks is a `TransientError`."""
        try:
            first = self._client.build_request(method, url, **request)
            with closing(self._follow(first, auth)) as response:
                if response.status_code not in accept:
                    raise _refusal(url, response)
                yield response
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            raise HttpError(f"{url} is not an http(s) address, or leads to none.") from None
        except httpx.LocalProtocolError:
            # Its text quotes the header, which may be a credential.
            raise HttpError(f"A header for {url} holds a character that HTTP forbids.") from None
        except httpx.TimeoutException:
            raise NoAnswerError(f"{url} was silent for {self.patience.timeout:g} s.") from None
        except httpx.ProxyError as error:
            raise TransientError(f"The proxy would not pass on {url}: {error}") from None
        except httpx.RequestError as error:
            raise NoAnswerError(f"{url} failed: {error or type(error).__name__}") from None

    def read(self, method: str, url: str, *, limit: int = 64_000_000, **options: Any) -> bytes:
        """Return a small answer whole, with retries. The options are those of `stream`."""

        def attempt() -> bytes:
            body = bytearray()
            with self.stream(method, url, **options) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > limit:
                        raise HttpError(f"{url} sent more than the limit of {limit:,} bytes.")
            return bytes(body)

        return self.retrying(attempt)

    def _follow(self, request: httpx.Request, auth: tuple[str, str] | None) -> httpx.Response:
        first = request
        for _ in range(_MOST_REDIRECTS + 1):
            response = self._client.send(request, stream=True, auth=auth)
            if response.next_request is None:
                return response
            response.close()
            request, auth = response.next_request, None
            if not same_site(first.url, request.url):
                _strip_credentials(first, request)
        raise HttpError(f"{first.url} redirects more than {_MOST_REDIRECTS} times.")

    def _is_worth_retrying(self, error: BaseException) -> bool:
        return (
            isinstance(error, TransientError)
            and error.retry_after <= self.patience.longest_retry_after
        )

    def _wait(self, state: tenacity.RetryCallState) -> float:
        doubled: float = self.patience.first_wait * 2 ** (state.attempt_number - 1)
        backoff = min(doubled, self.patience.longest_wait) * random.uniform(0.5, 1)
        error = state.outcome and state.outcome.exception()
        return max(backoff, error.retry_after if isinstance(error, TransientError) else 0)


def same_site(trusted: httpx.URL, other: httpx.URL) -> bool:
    """Whether a credential meant for `trusted` may go to `other`."""
    is_upgrade = other.scheme == "https" and trusted.port is None
    same_place = (other.host, other.port) == (trusted.host, trusted.port)
    return same_place and (other.scheme == trusted.scheme or is_upgrade)


def _strip_credentials(first: httpx.Request, redirected: httpx.Request) -> None:
    if redirected.method == "POST":
        raise HttpError(f"{first.url} sends the request on to another host, which is refused.")
    for name in set(redirected.headers) - _HARMLESS_HEADERS - {"content-length", "content-type"}:
        del redirected.headers[name]


def _refusal(url: str, response: httpx.Response) -> HttpError:
    status = response.status_code
    message = f"{url} answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
    if status not in _WORTH_RETRYING:
        return HttpError(f"{message}.", status)
    wait = _retry_after(response.headers)
    asked = f", and asked for a wait of {wait:.0f} s" if wait else ""
    return TransientError(f"{message}{asked}.", status, wait)


def _retry_after(headers: Mapping[str, str]) -> float:
    """Return the seconds that Retry-After asks for, whether it holds a number or a date."""
    text = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0.0, float(text))
    with suppress(ValueError):
        moment = parsedate_to_datetime(text)
        until = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        return max(0.0, (until - datetime.now(UTC)).total_seconds())
    return 0
