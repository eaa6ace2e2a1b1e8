"""Carries over a list that was added to release 0.1.0, where shared files had to name it."""

import ast
import json
import re
import textwrap
from contextlib import suppress

import yaml

from porteira.builds.project import Files

_KNOWN_LISTS = "macros/lists/known_lists.sql"
_SHARED_TESTS = "models/lists/staging/_models.yml"
_OWN_TESTS = "models/lists/staging/_own_models.yml"
_ROW = re.compile(rb"^ *(\('\w+', .*\)),? *\n", re.MULTILINE)
_MAX_AGE_DAYS = 92


def carry_own_lists(originals: Files, yours: Files) -> tuple[Files, Files]:
    """Return the user's files whose edits are carried over, and the files that take them in.

    What is not as that release's manual had it is left out, and so is shown as an edit.
    """
    own_files = {name: text for name, text in yours.items() if name not in originals}
    carried: Files = {}
    written: Files = {}
    for carry, name in ((_declarations, _KNOWN_LISTS), (_tests, _SHARED_TESTS)):
        with suppress(KeyError, SyntaxError, TypeError, ValueError, yaml.YAMLError):
            if files := carry(originals[name], yours[name], own_files):
                written |= files
                carried |= {each: yours[each] for each in (name, *files) if each in yours}
    return carried, written


def _declarations(original: bytes, edited: bytes, project: Files) -> Files:
    """Each added row of `known_lists` becomes the key `list` of its source."""
    if _ROW.sub(lambda row: row[0] if row[0] in original else b"", edited) != original:
        return {}
    declared: Files = {}
    for row in (row[1].decode() for row in _ROW.finditer(edited) if row[0] not in original):
        name, title, identifies_by, keeps_ended, gap = (
            getattr(cell, "id", None) or ast.literal_eval(cell)
            for cell in ast.parse(row, mode="eval").body.elts  # type: ignore[attr-defined]
        )
        keys = (
            f"list:\n  title: {json.dumps(title, ensure_ascii=False)}\n"
            "  subject: other  # Set `environment` or `labour` if it lists farms.\n"
            f"  identifies_by: {identifies_by}\n  keeps_ended_entries: {keeps_ended.lower()}\n"
            f"  longest_gap_days: {gap if isinstance(gap, int) else 0}\n"
            f"  max_age_days: {_MAX_AGE_DAYS}\n"
        )
        source = re.compile(rf"(?ms)^sources:.*?- name: {name}$.*?^ +porteira:\n(?=( +))".encode())
        [(path, found)] = [
            (path, found)
            for path, text in (project | declared).items()
            if path.endswith(".yml") and (found := source.search(text))
        ]
        block = textwrap.indent(keys, found[1].decode()).encode()
        declared[path] = found.string[: found.end()] + block + found.string[found.end() :]
    return declared


def _tests(original: bytes, edited: bytes, _: Files) -> Files:
    """The models that were added to the shared file get a file of their own."""
    shipped, models = (yaml.safe_load(text)["models"] for text in (original, edited))
    own = [model for model in models if model not in shipped]
    if not own or len(models) - len(own) != len(shipped):
        return {}
    return {
        _OWN_TESTS: yaml.safe_dump({"models": own}, allow_unicode=True, sort_keys=False).encode()
    }
