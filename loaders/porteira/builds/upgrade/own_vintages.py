"""The files that `gta new-vintage` wrote in a copy, so that they do not count as edits."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

from porteira.builds.project import Files, read_files, write_files
from porteira.builds.vintages import known_vintages
from porteira.core.scratch import ScratchFolder

AddVintage = Callable[[Path, str], object]

# Which download wins is the vintage's own rule, whatever a new one would get today.
_RULE = re.compile(rb"\b(by_priority|first_seen_in|used)=\[[^]]*\]")
_NONE_UNUSED = re.compile(rb",\s*unused=\[\]")


def with_vintages(shipped: Files, vintages: Sequence[str], yours: Files, add: AddVintage) -> Files:
    """Return a release's project, plus the vintages that it lacks, with their rules in `yours`."""
    with ScratchFolder(None) as project:
        write_files(project, shipped)
        known = known_vintages(project)
        added = [vintage for vintage in vintages if vintage > known[-1]]
        for newest, vintage in pairwise([known[-1], *added]):
            # Release 0.1.0 had no such folder, and `add` copies only a vintage that has one.
            (project / "models" / "gta" / newest / "intermediate").mkdir(exist_ok=True)
            add(project, vintage)
        result = read_files(project)
    for vintage in added:
        result |= _with_rules(_folder(result, vintage), b"".join(_folder(yours, vintage).values()))
    return result


def _folder(project: Files, vintage: str) -> Files:
    return {name: text for name, text in project.items() if f"models/gta/{vintage}/" in name}


def _with_rules(models: Files, yours: bytes) -> Files:
    rules = {found[1]: found[0] for found in _RULE.finditer(yours)}
    if not _NONE_UNUSED.search(yours):
        models = {name: _NONE_UNUSED.sub(b"", text) for name, text in models.items()}
    return {
        name: _RULE.sub(lambda found: rules.get(found[1], found[0]), text)
        for name, text in models.items()
    }
