"""Finds people, companies, farms and plants by a part of a name, or by a number."""

from dataclasses import dataclass

from porteira.answers import references
from porteira.answers.lookup_stages import LookupStages
from porteira.answers.provenance import sources_of
from porteira.answers.records import Record, RecordReader
from porteira.builds.ledger import open_current
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import mask_cpfs
from porteira.core.settings import Settings
from porteira.core.tax_numbers import CNPJ_ROOT_LENGTH, is_rounded

SEARCH = "search_queries"
MODELS = (SEARCH,)
MOST_RESULTS = 1000
_MOST_CHARACTERS, _MOST_WORDS = 300, 30
# The index ranks subjects only roughly, so more are read than are shown.
_SPARE_SUBJECTS = 40


@dataclass(frozen=True)
class Found:
    text: str
    results: list[Record]
    """Best first."""
    is_cut: bool
    """Whether more may fit than `results` has."""
    searched: dict[str, bool]
    """Whether each is loaded: registry, permits, names_in_permits, sif, car, and `list:NAME`."""
    sources: list[Record]
    is_faulty_number: bool = False
    """Whether nothing fits a long number that is no valid CPF, CNPJ or CAR code."""


def find(settings: Settings, text: str, *, limit: int = 20, unmask: bool = False) -> Found:
    """Return the subjects that fit best. A `limit` of 0 gives up to `MOST_RESULTS`."""
    typed = checked_text(settings, text)
    if limit < 0:
        raise PorteiraError(_("The limit must be 0 or more."))
    limit = min(limit or MOST_RESULTS, MOST_RESULTS)
    most_read = limit + _SPARE_SUBJECTS
    with open_current(settings, MODELS) as warehouse:
        stages = LookupStages(warehouse, [SEARCH], {"text": typed}, most_read)
        results = RecordReader(warehouse, unmask).all(
            f"select * from {stages.table('results')} order by place"
        )
        [(has_unread, has_terms)] = warehouse.rows(f"select * from {stages.table('unread')}")
        if not (has_terms or any(map(str.isdigit, typed))):
            raise PorteiraError(_("Words such as de and Ltda are not indexed. Add another word."))
        return Found(
            text if unmask else mask_cpfs(text),
            [without_ranks(result) for result in results[:limit]],
            has_unread or len(results) > limit,
            dict(warehouse.rows(f"select * from {stages.table('searched')} order by data")),
            sources_of(warehouse, MODELS),
            not results and _is_faulty_number(stages, typed),
        )


def _is_faulty_number(stages: LookupStages, typed: str) -> bool:
    if sum(map(str.isdigit, typed)) <= CNPJ_ROOT_LENGTH:
        return False
    return not any(reading["type"] for reading in stages.records("readings", "precedence"))


def checked_text(settings: Settings, text: str) -> str:
    """Return what a user typed, or the id that it is a reference to."""
    if len(text) > _MOST_CHARACTERS * 3:
        raise _too_long()
    typed = references.resolve(settings.home, text).strip()
    if not any(map(str.isalnum, typed)):
        raise PorteiraError(_("Give a name or a number to look for."))
    if len(typed) > _MOST_CHARACTERS or len(typed.split()) > _MOST_WORDS:
        raise _too_long()
    if is_rounded(typed):
        raise PorteiraError(
            _(
                "A spreadsheet has destroyed the last digits of {text}. Give the whole number."
            ).format(text=typed)
        )
    return typed


def _too_long() -> PorteiraError:
    message = _("That is too long to look for. Give up to {words} words and {letters} characters.")
    return PorteiraError(message.format(words=_MOST_WORDS, letters=_MOST_CHARACTERS))


def without_ranks(row: Record) -> Record:
    """Drop the columns that only put the rows in order."""
    return {
        name: value for name, value in row.items() if name not in ("place", "precedence", "gravity")
    }
