"""Keeps the last few answers, so that sorting or paging a table does not ask anew."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache, partial
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from flask import g

from porteira.builds.ledger import read_ledger
from porteira.core.settings import Settings
from porteira.warehouse.reader import open_warehouse
from porteira.web.site import page_settings

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")
_ANSWERS_KEPT = 12


@dataclass(frozen=True)
class _Question:
    key: str
    answer: Callable[[], Any] = field(compare=False)


def ask(
    question: Callable[Concatenate[Settings, _Arguments], _Answer],
    *arguments: _Arguments.args,
    **options: _Arguments.kwargs,
) -> _Answer:
    """Call a function of `answers`, or repeat its answer if no data, table or day has changed."""
    settings = page_settings()
    if "ledger_state" not in g:
        with open_warehouse(settings) as warehouse:
            g.ledger_state = read_ledger(warehouse).state()
    key = repr((settings.home, g.ledger_state, date.today(), question, arguments, options))
    call = partial(question, settings, *arguments, **options)
    return cast(_Answer, _answer(_Question(key, call)))


@lru_cache(_ANSWERS_KEPT)
def _answer(question: _Question) -> Any:
    return question.answer()
