"""What one running server knows, and how a view reaches it."""

import secrets
from dataclasses import dataclass, field, replace

from flask import current_app

from porteira.core.language import Language
from porteira.core.settings import Settings
from porteira.web.jobs import Jobs


def _secret() -> str:
    return secrets.token_urlsafe(32)


@dataclass(frozen=True)
class Site:
    """Without a `language`, each browser gets the one that it prefers."""

    settings: Settings
    port: int
    is_read_only: bool = False
    language: Language | None = None
    token: str = field(default_factory=_secret, repr=False)
    form_token: str = field(default_factory=_secret, repr=False)
    jobs: Jobs = field(default_factory=Jobs)

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.port}/?token={self.token}"

    def cookie_name(self, purpose: str) -> str:
        """Browsers share a host's cookies among its ports."""
        return f"porteira-{self.port}-{purpose}"


def current_site() -> Site:
    site: Site = current_app.extensions["porteira"]
    return site


def page_settings() -> Settings:
    """Return the settings to ask a question with: it builds nothing, and gives way to dbt."""
    return replace(current_site().settings, may_build=False)
