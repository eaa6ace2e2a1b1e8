"""The GTA API: its token, and whole, checked answers."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.permits.api.api_settings import ApiSettings
from porteira.permits.api.bodies import Body, holds_permits, is_summary, parse, receive
from porteira.permits.api.ids import mask_id
from porteira.permits.api.pace import Pace
from porteira.permits.downloads.layout import OrgType
from porteira.remote.http import HttpClient, HttpError, TransientError

_TOKEN_SECONDS = 600
_SHARE_OF_TOKEN_USED = 0.95


class GtaApi:
    """A client of the GTA API.

    An `HttpError` is the failure of one id. Any other error must stop the download.
    """

    def __init__(
        self, api: ApiSettings, client: HttpClient, pace: Pace, settings: Settings, spool: Path
    ) -> None:
        self.pace, self.patience = pace, client.patience
        self._api, self._client = api, client
        self._settings, self._spool = settings, spool
        self._token, self._renew_at = "", 0.0
        self._token_lock = threading.Lock()

    def log_in(self) -> None:
        with self._hiding_provider():
            self._client.retrying(self._valid_token)

    def summary(self, org_type: OrgType, org_id: str) -> Body | None:
        """Fetch an id's summary. Like `permits`, return None when the API does not know the id."""
        url = self._api.address(self._api.summary_paths[org_type], org_id)
        return self._get(url, org_id, is_summary)

    def permits(self, org_type: OrgType, org_id: str) -> Body | None:
        url = self._api.address(self._api.permits_paths[org_type], org_id)
        return self._get(url, org_id, lambda body: holds_permits(body, self._settings))

    def knows(self, org_type: OrgType, org_id: str) -> bool:
        """Whether the API has both files of an id. Their content is not read."""

        def attempt() -> bool:
            for paths in (self._api.summary_paths, self._api.permits_paths):
                with self._authorized(self._api.address(paths[org_type], org_id)) as response:
                    if response.status_code == httpx.codes.NOT_FOUND:
                        return False
            return True

        with self._hiding_provider(org_id):
            return self._client.retrying(attempt)

    def _get(self, url: str, org_id: str, is_sound: Callable[[Body], bool]) -> Body | None:
        def attempt() -> Body | None:
            with self._authorized(url) as response:
                body = receive(response.iter_bytes(), self._spool)
            if response.status_code == httpx.codes.OK and is_sound(body):
                return body
            body.discard()
            if response.status_code == httpx.codes.NOT_FOUND:
                return None
            raise TransientError(f"{url} sent a body that is cut short, or not the expected JSON.")

        with self._hiding_provider(org_id):
            return self._client.retrying(attempt)

    @contextmanager
    def _authorized(self, url: str) -> Iterator[httpx.Response]:
        with self._obeying_pauses(), ExitStack() as open_responses:

            def send(*, refused: str | None, accept: tuple[int, ...]) -> tuple[httpx.Response, str]:
                self.pace.wait_for_turn()
                token = self._valid_token(refused)
                headers = {"Authorization": f"Bearer {token}", "Accept": "application/json"}
                stream = self._client.stream("GET", url, headers=headers, accept=accept)
                return open_responses.enter_context(stream), token

            response, token = send(refused=None, accept=(200, 401, 404))
            if response.status_code == httpx.codes.UNAUTHORIZED:
                response.close()
                response, _ = send(refused=token, accept=(200, 404))
            yield response

    def _valid_token(self, refused: str | None = None) -> str:
        with self._token_lock:
            # The wall clock, because a token also ages while a laptop sleeps.
            if self._token == refused or time.time() >= self._renew_at:
                asked_at = time.time()
                self._token, seconds = _read_token(self._post_credentials(), self._api.token_fields)
                self._renew_at = asked_at + seconds * _SHARE_OF_TOKEN_USED
            return self._token

    def _post_credentials(self) -> bytes:
        credentials = {"username": self._api.username, "password": self._api.password}
        as_json, url = self._api.logs_in_with_json, self._api.address(self._api.token_path)
        try:
            with self._client.stream(
                "POST",
                url,
                accept=(200, 201),
                json=credentials if as_json else None,
                data=None if as_json else credentials,
            ) as response:
                return response.read()
        except TransientError:
            raise
        except HttpError as error:
            suspects = (
                "GTA_API_USERNAME and GTA_API_PASSWORD"
                if error.status in (400, 401, 403)
                else "GTA_API_URL, GTA_API_TOKEN_PATH and GTA_API_LOGIN"
            )
            cause = self._api.without_provider(str(error))
            raise PorteiraError(f"The login was refused: {cause} Check {suspects}.") from None

    @contextmanager
    def _obeying_pauses(self) -> Iterator[None]:
        try:
            yield
        except TransientError as error:
            if error.retry_after > self.patience.longest_retry_after:
                raise PorteiraError(
                    f"The GTA API asks for a pause of {error.retry_after / 3600:.1f} hours. "
                    "Run the command again after that."
                ) from None
            self.pace.pause(error.retry_after)
            raise

    @contextmanager
    def _hiding_provider(self, org_id: str = "") -> Iterator[None]:
        """Raise an HTTP error again, with the API's address hidden and the id masked."""
        try:
            yield
        except HttpError as error:
            cause = mask_id(self._api.without_provider(str(error)), org_id)
            raise HttpError(cause, error.status) from None


def _read_token(answer: bytes, names: tuple[str, ...]) -> tuple[str, float]:
    """Return the token, and how many seconds it lasts."""
    fields = parse(answer)
    if isinstance(fields, dict):
        token = next(filter(None, map(fields.get, names)), None)
        seconds = str(fields.get("expires_in"))
        if isinstance(token, str) and token.isascii():
            return token, int(seconds) if seconds.isdecimal() else _TOKEN_SECONDS
    raise TransientError(
        f"The answer to the login has no {names[0]}. "
        "Check GTA_API_TOKEN_PATH and GTA_API_TOKEN_FIELD."
    )
