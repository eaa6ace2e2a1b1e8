"""A connection to the user's BigQuery project, with the same settings as dbt's profile."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from porteira.core.errors import PorteiraError, require_extra

if TYPE_CHECKING:
    from google.auth.credentials import Credentials
    from google.cloud.bigquery import Client, QueryJob, Table

# dbt_project.yml and macros/dialect/bigquery_tables.sql use the same label.
OWNER_LABEL = {"created_by": "porteira"}
_SCOPE = "https://www.googleapis.com/auth/cloud-platform"
_SECONDS_TO_FIRST_ANSWER = 10


@dataclass(frozen=True)
class BigQuerySettings:
    project: str
    location: str
    prefix: str
    max_bytes: int
    bucket: str
    endpoint: str


def load_bigquery_settings() -> BigQuerySettings:
    prefix = os.environ.get("PORTEIRA_BIGQUERY_PREFIX", "porteira_")
    return BigQuerySettings(
        project=_setting("PROJECT", "", r"[\w.:-]+", "the id of a Google Cloud project"),
        location=_setting("LOCATION", "US", r"[\w-]+", "a location, such as southamerica-east1"),
        prefix=prefix and _setting("PREFIX", prefix, r"\w+", "letters, digits and underscores"),
        max_bytes=int(_setting("MAX_GB", "500", r"[1-9]\d*", "a whole number above 0")) * 2**30,
        bucket=_setting(
            "BUCKET", "", r"((gs://)?[\w.-]+(/.*)?)?", "gs://bucket or gs://bucket/folder"
        ),
        endpoint=_setting("ENDPOINT", "", r"(https?://.+)?", "an https:// address"),
    )


def _setting(name: str, default: str, pattern: str, meaning: str) -> str:
    value = os.environ.get(f"PORTEIRA_BIGQUERY_{name}") or default
    if not re.fullmatch(pattern, value, re.ASCII):
        raise PorteiraError(f"Set PORTEIRA_BIGQUERY_{name} to {meaning}.")
    return value


@dataclass(frozen=True)
class BigQuery:
    settings: BigQuerySettings
    credentials: "Credentials"
    client: "Client"

    def dataset_id(self, schema: str) -> str:
        return f"{self.settings.project}.{self.settings.prefix}{schema}"

    def table_id(self, schema: str, table: str) -> str:
        return f"{self.dataset_id(schema)}.{table}"

    def find(self, table_id: str) -> "Table | None":
        from google.api_core.exceptions import NotFound

        try:
            return self.client.get_table(table_id)
        except NotFound:
            return None

    def query(
        self, sql: str, parameters: Mapping[str, Any] | None = None, *, dry_run: bool = False
    ) -> "QueryJob":
        """Start a query, under the cap on bytes billed. Parameters are written `$name`."""
        from google.cloud.bigquery import QueryJobConfig

        from porteira.warehouse.bigquery_parameters import bind

        sql, bound = bind(sql, parameters or {})
        config = QueryJobConfig(query_parameters=bound, labels=OWNER_LABEL, dry_run=dry_run)
        if dry_run:
            config.use_query_cache = False  # A cached answer is priced at nothing.
        else:
            config.maximum_bytes_billed = self.settings.max_bytes
        return self.client.query(sql, config)


@contextmanager
def connect() -> Iterator[BigQuery]:
    """Yield a connection, and turn Google's errors into ours.

    It fails at once without the extra, credentials or a network.
    """
    require_extra("bigquery", "dbt.adapters.bigquery")
    settings = load_bigquery_settings()
    # Off Google's machines, each further search for their credentials only delays the message.
    os.environ.setdefault("GCE_METADATA_DETECT_RETRIES", "1")
    from google.api_core.client_options import ClientOptions
    from google.cloud.bigquery import DEFAULT_RETRY, Client

    with _explaining():
        credentials = _credentials()
        options = ClientOptions(api_endpoint=settings.endpoint or None)
        with Client(
            settings.project, credentials, location=settings.location, client_options=options
        ) as client:
            # Later calls are retried for ten minutes, which would look like a hang here.
            briefly = DEFAULT_RETRY.with_timeout(_SECONDS_TO_FIRST_ANSWER / 2)
            list(
                client.list_datasets(max_results=1, retry=briefly, timeout=_SECONDS_TO_FIRST_ANSWER)
            )
            yield BigQuery(settings, credentials, client)


def require_access() -> None:
    with connect():
        pass


def _credentials() -> "Credentials":
    import google.auth
    from google.oauth2.credentials import Credentials

    if token := os.environ.get("PORTEIRA_BIGQUERY_TOKEN"):
        return Credentials(token)
    credentials, _ = google.auth.default(scopes=[_SCOPE])
    return credentials


@contextmanager
def _explaining() -> Iterator[None]:
    from google.api_core.exceptions import GoogleAPIError
    from google.auth.exceptions import GoogleAuthError, TransportError

    try:
        yield
    except (GoogleAPIError, TransportError) as error:
        raise PorteiraError(f"Google Cloud failed: {cause_of(error)}") from None
    except GoogleAuthError as error:
        raise PorteiraError(
            f"Google's credentials are missing or have expired ({cause_of(error).split('. ')[0]}). "
            "Set GOOGLE_APPLICATION_CREDENTIALS, or run: gcloud auth application-default login"
        ) from None


def cause_of(error: Exception) -> str:
    """Return Google's message on one line, without the request and the SQL that it appends."""
    details = getattr(error, "errors", None) or [{}]
    message = details[0].get("message") if isinstance(details[0], dict) else None
    cause = str(message or error).strip().split("\n")[0]
    if "limit for bytes billed" in cause:
        return f"{cause} To allow it, raise PORTEIRA_BIGQUERY_MAX_GB."
    return cause
