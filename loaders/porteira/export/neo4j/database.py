"""The connection to one Neo4j database, with retries and plain errors."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import neo4j
import tenacity
from neo4j import exceptions

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.export.neo4j.declarations import checked_database

_Result = TypeVar("_Result")
_FAILURES = (exceptions.Neo4jError, exceptions.DriverError)
_BAD_URI = "NEO4J_URI must look like bolt://host:7687 or neo4j+s://host, with no password in it."


def is_configured() -> bool:
    return bool(os.environ.get("NEO4J_URI"))


def default_database() -> str | None:
    name = os.environ.get("NEO4J_DATABASE")
    try:
        return checked_database(name) if name else None
    except ValueError as error:
        raise PorteiraError(f"NEO4J_DATABASE: {error}.") from None


@contextmanager
def connect() -> Iterator[neo4j.Driver]:
    if not is_configured():
        raise PorteiraError(
            "Set NEO4J_URI (such as bolt://127.0.0.1:7687), NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    uri, password = os.environ["NEO4J_URI"], os.environ.get("NEO4J_PASSWORD")
    auth = (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None
    # The driver's HTTP transport is a preview, and port 7474 is a common slip.
    if not re.fullmatch(r"(bolt|neo4j)(\+s|\+ssc)?://[^@]+", uri):
        raise PorteiraError(_BAD_URI)
    try:
        driver = neo4j.GraphDatabase.driver(
            uri, auth=auth, telemetry_disabled=True, notifications_min_severity="OFF"
        )
    except (exceptions.ConfigurationError, ValueError):
        raise PorteiraError(_BAD_URI) from None
    with driver:
        try:
            driver.verify_connectivity()
        except exceptions.AuthError:
            raise PorteiraError(f"{uri} refused NEO4J_USERNAME and NEO4J_PASSWORD.") from None
        except (*_FAILURES, ValueError) as error:
            raise PorteiraError(f"Cannot reach Neo4j at {uri}. Is it running? ({error})") from None
        yield driver


@dataclass(frozen=True)
class Database:
    driver: neo4j.Driver
    name: str | None
    retries: int

    def session(self) -> neo4j.Session:
        # Shared bookmarks make each session see what the others wrote, in a cluster too.
        bookmarks = self.driver.execute_query_bookmark_manager
        return self.driver.session(
            database=self.name, bookmark_manager=bookmarks, fetch_size=50_000
        )

    def once(self, statement: str, **parameters: Any) -> list[list[Any]]:
        with self.session() as session:
            return session.run(statement, parameters).values()

    def run(self, statement: str, **parameters: Any) -> list[list[Any]]:
        """Run a statement with retries, so it must be safe to run twice."""
        return self.retrying(lambda: self.once(statement, **parameters))

    def retrying(self, attempt: Callable[[], _Result]) -> _Result:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_may_pass),
            stop=tenacity.stop_after_attempt(self.retries + 1),
            wait=tenacity.wait_exponential_jitter(initial=0.5, max=30, jitter=0.5),
            before_sleep=_log_retry,
            reraise=True,
        )
        try:
            return retrying(attempt)
        except _FAILURES as error:
            if getattr(error, "code", None) == "Neo.ClientError.Database.DatabaseNotFound":
                raise PorteiraError(
                    f"Neo4j has no database named {self.name}. Create it, or change "
                    "NEO4J_DATABASE or the models' neo4j_database. Community Edition has only one."
                ) from None
            raise PorteiraError(
                f"Neo4j failed: {error}\nWhat was sent is kept. Run the export again to go on."
            ) from None

    def unique_keys(self) -> Sequence[tuple[str, str]]:
        """Return each label and property that has a uniqueness constraint."""
        rows = self.run(
            "SHOW CONSTRAINTS YIELD type, entityType, labelsOrTypes, properties "
            "WHERE entityType = 'NODE' AND size(properties) = 1 "
            "AND (type CONTAINS 'UNIQUENESS' OR type = 'NODE_KEY') "
            "RETURN labelsOrTypes[0], properties[0]"
        )
        return [(label, key) for label, key in rows]


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, _FAILURES) and (
        error.is_retryable() or isinstance(error, exceptions.ServiceUnavailable)
    )


def _log_retry(state: tenacity.RetryCallState) -> None:
    error = state.outcome and state.outcome.exception()
    log(f"Neo4j did not take a statement ({type(error).__name__}). Trying again.")
