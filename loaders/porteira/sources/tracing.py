"""OpenTelemetry spans, which go nowhere unless the user has set up an exporter."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from opentelemetry import trace

from porteira.core.privacy import safe_to_log


@contextmanager
def span(step: str, sources: Sequence[str]) -> Iterator[None]:
    with trace.get_tracer("porteira").start_as_current_span(
        f"porteira.{step}",
        attributes={"porteira.sources": list(sources)},
        # An exception's own text and stack could hold a CPF or a secret.
        record_exception=False,
        set_status_on_exception=False,
    ) as current:
        try:
            yield
        except Exception as error:
            current.set_status(trace.StatusCode.ERROR, safe_to_log(str(error)))
            raise
