"""Where the GTA API is, and how to log in. Its address and paths are not public."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from porteira.core.errors import PorteiraError
from porteira.permits.downloads.layout import OrgType
from porteira.remote.http import Patience


@dataclass(frozen=True)
class ApiSettings:
    url: str
    username: str
    password: str = field(repr=False)
    token_path: str
    token_fields: tuple[str, ...]
    summary_paths: Mapping[OrgType, str]
    permits_paths: Mapping[OrgType, str]
    logs_in_with_json: bool
    patience: Patience

    def address(self, path: str, org_id: str = "") -> str:
        return f"{self.url}/{path.lstrip('/').replace('{id}', org_id)}"

    def without_provider(self, text: str) -> str:
        """Return the text with the API's address hidden, since the provider is confidential."""
        host = urlsplit(self.url).hostname or self.url
        hidden = text.replace(self.url, "[GTA API]")
        # A certificate's name may be any of the provider's hosts, so the whole word goes.
        return " ".join("[GTA API]" if host in word else word for word in hidden.split(" "))


def load_api_settings() -> ApiSettings:
    required = ("URL", "USERNAME", "PASSWORD", "TOKEN_PATH")
    unset = [f"GTA_API_{name}" for name in required if not _setting(name)]
    unset += [
        f"GTA_API_{kind}_PATH"
        for kind in ("SUMMARY", "PERMITS")
        if not all(_path_setting(kind, each) for each in OrgType)
    ]
    if unset:
        raise PorteiraError(
            f"Set {', '.join(unset)} to reach the GTA API. "
            "To rehearse without it, run: porteira gta stand-in"
        )
    login = _setting("LOGIN") or "form"
    if login not in ("form", "json"):
        raise PorteiraError(f"GTA_API_LOGIN is {login!r}. It must be form or json.")
    return ApiSettings(
        url=_url(),
        username=_setting("USERNAME"),
        password=os.environ["GTA_API_PASSWORD"],
        token_path=_setting("TOKEN_PATH"),
        token_fields=tuple(_setting("TOKEN_FIELD").split()) or ("access_token", "token"),
        summary_paths={each: _path("SUMMARY", each) for each in OrgType},
        permits_paths={each: _path("PERMITS", each) for each in OrgType},
        logs_in_with_json=login == "json",
        patience=Patience(timeout=_seconds("TIMEOUT", 300), first_wait=_seconds("RETRY_WAIT", 1)),
    )


def _setting(name: str) -> str:
    return os.environ.get(f"GTA_API_{name}", "").strip()


def _url() -> str:
    url = _setting("URL").rstrip("/")
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise PorteiraError("GTA_API_URL is not an address. Write it like https://host/prefix.")


def _path_setting(kind: str, org_type: OrgType) -> str:
    return _setting(f"{org_type.name}_{kind}_PATH") or _setting(f"{kind}_PATH")


def _path(kind: str, org_type: OrgType) -> str:
    path = _path_setting(kind, org_type)
    if "{id}" not in path:
        raise PorteiraError(f"GTA_API_{kind}_PATH must hold {{id}} where the id goes.")
    return path.replace("{type}", org_type)


def _seconds(name: str, default: float) -> float:
    try:
        if 0 < (seconds := float(_setting(name) or default)) <= 86_400:
            return seconds
    except ValueError:
        pass
    raise PorteiraError(f"GTA_API_{name} must be a number of seconds, above 0 and up to a day.")
