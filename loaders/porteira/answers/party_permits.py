"""The permits behind each figure of `show`, a page at a time."""

from dataclasses import dataclass
from typing import Any

from porteira.answers import references
from porteira.answers.find import checked_text, without_ranks
from porteira.answers.party import MODELS, profile_stages
from porteira.answers.party_choice import choose_subject
from porteira.answers.provenance import sources_of
from porteira.answers.records import Record, RecordReader
from porteira.builds.ledger import open_current
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.settings import Settings

DIRECTIONS = ("in", "out", "own")
UNSTATED = "unstated"
"""As `other`, `year` or `species`, it asks for the permits that do not give one."""


@dataclass(frozen=True)
class PermitPage:
    subject: Record
    permits: list[Record]
    total: int
    offset: int
    sources: list[Record]


def permits_of(
    settings: Settings,
    identifier: str,
    direction: str | None = None,
    *,
    other: str | None = None,
    year: int | str | None = None,
    species: str | None = None,
    limit: int = 100,
    offset: int = 0,
    unmask: bool = False,
) -> PermitPage:
    """Return the newest permits first. `other` is the `ref` of a buyer or a supplier."""
    if direction not in (None, *DIRECTIONS):
        raise PorteiraError(_("The direction must be in, out or own."))
    typed = checked_text(settings, identifier)
    other = other and references.resolve(settings.home, other)
    condition, parameters = _filter(
        {"direction": direction, "other_ref": other, "year": year, "species": species}
    )
    with open_current(settings, MODELS) as warehouse:
        reader = RecordReader(warehouse, unmask)
        choice = choose_subject(reader, typed)
        if choice.subject is None or choice.shown is None:
            raise PorteiraError(_("This number may stand for several. Choose one by its ref."))
        every_permit = profile_stages(warehouse, choice.subject).query("permits")
        rows = f"from ({every_permit}) as permits where {condition}"
        [(total,)] = warehouse.rows(f"select count(*) {rows}", parameters)
        page = f"limit {limit if limit > 0 else total:d} offset {min(max(offset, 0), total):d}"
        permits = reader.all(
            f"select * {rows} order by transport_date desc nulls last, permit_id {page}", parameters
        )
        sources = sources_of(warehouse, ["movements"])
    return PermitPage(without_ranks(choice.shown), permits, total, offset, sources)


def _filter(wanted: dict[str, Any]) -> tuple[str, dict[str, str] | None]:
    given = {column: str(value) for column, value in wanted.items() if value not in (None, "")}
    conditions = [f"coalesce(cast({name} as string), '{UNSTATED}') = ${name}" for name in given]
    return " and ".join(conditions) or "true", given or None
