"""The language that messages, numbers and dates are written in.

Messages are written in English and translated in `porteira/locale/LANGUAGE/`, a .po file for each
area. The files are read as they are, so nothing has to be compiled.
"""

import gettext
import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from porteira.core.errors import PorteiraError

CATALOGS = Path(__file__).parents[1] / "locale"


class Language(StrEnum):
    ENGLISH = "en"
    PORTUGUESE = "pt"


_LOCALES = {Language.ENGLISH: "en_US", Language.PORTUGUESE: "pt_BR"}
_chosen: ContextVar[Language | None] = ContextVar("language", default=None)
_stand_ins: ContextVar[Mapping[str, str] | None] = ContextVar("stand_ins", default=None)


@lru_cache
def parse_language(name: str) -> Language:
    """Read `pt`, and also a locale's name such as `pt-BR` or `pt_BR.UTF-8`."""
    try:
        return Language(name.strip().lower().replace("-", "_").replace(".", "_").split("_")[0])
    except ValueError:
        raise PorteiraError(f"Porteira does not speak {name!r}. Choose en or pt.") from None


def choose_language(name: str) -> None:
    """Use a language for the rest of this process, in all its threads."""
    os.environ["PORTEIRA_LANG"] = parse_language(name)


def current_language() -> Language:
    return _chosen.get() or parse_language(os.environ.get("PORTEIRA_LANG") or Language.ENGLISH)


def current_locale() -> str:
    return _LOCALES[current_language()]


def language_tag() -> str:
    """Return the language as a page's `lang` names it."""
    return "en" if current_language() is Language.ENGLISH else current_locale().replace("_", "-")


@contextmanager
def speaking(name: str | None) -> Iterator[None]:
    """Use a language in this thread for a while. None keeps the current one."""
    token = _chosen.set(parse_language(name) if name else current_language())
    try:
        yield
    finally:
        _chosen.reset(token)


@contextmanager
def rewording(stand_ins: Mapping[str, str]) -> Iterator[None]:
    """Say other messages in place of some, in this thread. One stands in for both plural forms."""
    token = _stand_ins.set(stand_ins)
    try:
        yield
    finally:
        _stand_ins.reset(token)


@cache
def _translations(language: Language) -> gettext.NullTranslations:
    if language is Language.ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import Catalog, mofile, pofile

    whole = Catalog(locale=_LOCALES[language], fuzzy=False)
    # Brazilians write "0 fazendas", where Babel's rule gives the singular.
    whole.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    for path in sorted((CATALOGS / language).glob("*.po")):
        with path.open("rb") as file:
            for message in pofile.read_po(file, locale=_LOCALES[language]):
                if message.id:
                    whole[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, whole)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    """Translate a message."""
    if stand_ins := _stand_ins.get():
        message = stand_ins.get(message, message)
    return _translations(current_language()).gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    if singular in (_stand_ins.get() or ()):
        return _(singular)
    return _translations(current_language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """Translate a message whose English has two meanings, which `context` tells apart."""
    return _translations(current_language()).pgettext(context, message)


def N_(message: str) -> str:
    """Mark a constant as a message. It is translated where it is shown, by `_`."""
    return message


@cache
def _separators(locale: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)}


def separators() -> tuple[str, str]:
    """Return the marks of thousands and of decimals."""
    marks = number(1000, 1)
    return marks[1], marks[-2]


def number(amount: float, decimals: int = 0) -> str:
    """Write 29,505.5 in English and 29.505,5 in Portuguese."""
    text = f"{amount:,.{decimals}f}"
    is_english = current_language() is Language.ENGLISH
    return text if is_english else text.translate(_separators(current_locale()))


def day(value: date) -> str:
    """Write 2025-03-31 in English and 31/03/2025 in Portuguese."""
    if current_language() is Language.ENGLISH:
        return f"{value:%Y-%m-%d}"
    from babel.dates import format_date

    return format_date(date(value.year, value.month, value.day), "short", current_locale())
