"""Compares the messages in the code with their translations: `python -m checks.translations`.

It prints each fault, and the missing entries ready to paste into a .po file. Name source files or
folders to see the missing entries of only those.
"""

import ast
import io
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml
from babel.messages import Catalog, Message, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract

from porteira.core.language import CATALOGS, Language
from porteira.present import values
from porteira.sources.declarations.catalog import load_sources

ROOT = Path(__file__).parents[1]
Key = tuple[str | None, str | tuple[str, ...]]
"""A message's context, and its text or its singular and plural."""

_TRANSLATES = re.compile(r"\b(?:N?_|[np]+gettext)\(")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)s|%%|</?[a-z][^<>]*>")
_SQL_WITH_PHRASES = (
    "macros/supply_chains/checks.sql",
    "models/supply_chains/gaps.sql",
    "models/supply_chains/intermediate/checkable_lists.sql",
)
_PHRASE = re.compile(r"'([A-Za-z]+(?:,? [A-Za-z()]+)+)'")
_JINJA = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}


@dataclass(frozen=True)
class Comparison:
    missing: dict[Key, Path]
    faults: list[str]


def messages_in_code(package: Path) -> dict[Key, Path]:
    found: dict[Key, Path] = {}
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.html")]):
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".py" and not (text := _calls_to_translate(text, path)):
            continue
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        source = io.BytesIO(text.encode())
        for _, message, _, context in extract(method, source, DEFAULT_KEYWORDS, options=_JINJA):
            found.setdefault((context, message), path)
    return found


def _calls_to_translate(code: str, path: Path) -> str:
    """Return each call on its own line. Before Python 3.12, Babel misses those in f-strings."""
    if not _TRANSLATES.search(code):
        return ""
    lines = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in DEFAULT_KEYWORDS:
            if any(isinstance(each, ast.JoinedStr) for each in node.args):
                raise SystemExit(f"{path}:{node.lineno}: an f-string cannot be translated.")
            words = (
                repr(each.value) if isinstance(each, ast.Constant) else "x" for each in node.args
            )
            lines.append(f"{ast.unparse(node.func)}({', '.join(words)})\n")
    return "".join(lines)


def values_of_tables() -> dict[Key, Path]:
    """Return the fixed values, and the words for readers that stand in SQL and YAML."""
    found: dict[Key, Path] = {
        (values.CONTEXT, each): Path(values.__file__) for each in values.KNOWN
    }
    for path in (ROOT / name for name in _SQL_WITH_PHRASES):
        phrases = _PHRASE.findall(path.read_text(encoding="utf-8"))
        found |= {(values.CONTEXT, phrase): path for phrase in phrases}
    for path in sorted((ROOT / "models").rglob("*.yml")):
        text = path.read_text(encoding="utf-8")
        for block in re.finditer(r"^( +)(?:title|leaves_out): .*(?:\n\1 .*)*", text, re.MULTILINE):
            [words] = yaml.safe_load(block[0]).values()
            found[values.CONTEXT, words] = path
    for source in load_sources(ROOT).values():
        asked = (each.description for name, each in source.parameters.items() if name != "base_url")
        texts = filter(None, map(str.strip, (source.description, *asked)))
        found |= {(values.CONTEXT, text): ROOT / "models" for text in texts}
    return found


def compare(messages: dict[Key, Path], catalogs: Iterable[Path]) -> Comparison:
    faults = []
    seen: dict[tuple[str | None, str], tuple[Path, Message]] = {}
    translated = set()
    for path in catalogs:
        for entry in _entries(path):
            key: Key = (entry.context, entry.id if isinstance(entry.id, str) else tuple(entry.id))
            translated.add(key)
            found = list(_faults(entry))
            if key not in messages:
                found.append("unused")
            other_path, other = seen.setdefault((entry.context, _forms(entry.id)[0]), (path, entry))
            if _forms(other.string) != _forms(entry.string):
                found.append(f"translated otherwise in {other_path.name}:{other.lineno}")
            faults += [f"{path.name}:{entry.lineno}: {fault}: {entry.id!r}" for fault in found]
    return Comparison({k: path for k, path in messages.items() if k not in translated}, faults)


def _entries(path: Path) -> Iterator[Message]:
    with path.open("rb") as file:
        return (entry for entry in pofile.read_po(file, abort_invalid=True) if entry.id)


def _forms(text: str | Iterable[str] | None) -> list[str]:
    # Babel pads Portuguese to three plurals, of which Porteira's rule uses two.
    return [text] if isinstance(text, str) else list(text or [""])[:2]


def _faults(entry: Message) -> Iterator[str]:
    if entry.fuzzy:
        yield "fuzzy"
    if not all(form.strip() for form in _forms(entry.string)):
        yield "empty"
    elif _placeholders(entry.id) != _placeholders(entry.string):
        yield "placeholders or tags differ"


def _placeholders(text: str | Iterable[str] | None) -> list[set[str]]:
    return [set(_PLACEHOLDER.findall(form)) for form in _forms(text)]


def check(language: Language) -> Comparison:
    messages = messages_in_code(CATALOGS.parent) | values_of_tables()
    return compare(messages, sorted((CATALOGS / language).glob("*.po")))


def as_entries(missing: dict[Key, Path]) -> str:
    catalog = Catalog()
    for (context, message), path in missing.items():
        catalog.add(message, context=context, locations=[(path.name, 0)]).flags.clear()
    text = io.BytesIO()
    pofile.write_po(text, catalog, width=0, omit_header=True, include_lineno=False)
    return text.getvalue().decode()


def main(only: list[str]) -> int:
    found = check(Language.PORTUGUESE)
    wanted = [Path(each).resolve() for each in only] or [ROOT]
    missing = {
        key: path for key, path in found.missing.items() if any(map(path.is_relative_to, wanted))
    }
    print(as_entries(missing), end="")
    print(
        *found.faults,
        f"{len(missing)} missing, {len(found.faults)} faults.",
        sep="\n",
        file=sys.stderr,
    )
    return 1 if missing or found.faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
