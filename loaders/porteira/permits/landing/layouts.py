"""Recognises a table of permits by its header, among the layouts of the seed `gta_layouts`."""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from porteira.builds.vintages import HISTORICAL
from porteira.core.errors import PorteiraError

SEED = "seeds/gta/gta_layouts.csv"
NO_LAYOUT = "its header fits no layout"
_SEED_COLUMNS = ("layout", "heading", "field", "value", "is_required")
_NUMBER_FIELDS = {"num", "num_serie", "ID"}
_REPEATABLE_FIELDS = {"stratum", "unused"}


def heading_key(heading: str) -> str:
    """Return what the spellings of a heading share, as the dbt macro of this name does."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFD", heading).lower())


@dataclass(frozen=True)
class Column:
    heading: str
    field: str
    is_required: bool

    @cached_property
    def key(self) -> str:
        return heading_key(self.heading)


@dataclass(frozen=True)
class Layouts:
    """Each layout's columns, by its name."""

    columns: Mapping[str, Sequence[Column]]

    @cached_property
    def _keys(self) -> set[str]:
        return {column.key for columns in self.columns.values() for column in columns}

    def is_known(self, heading: str) -> bool:
        return heading_key(heading) in self._keys

    def recognise(self, headings: Sequence[str]) -> str:
        """Return the layout that names the most headings. A `ValueError` says what is lacking."""
        keys = Counter(map(heading_key, headings))

        def lacking(name: str) -> list[str]:
            columns = self.columns[name]
            needed = [f"`{c.heading}`" for c in columns if c.is_required and c.key not in keys]
            has_number = any(c.field in _NUMBER_FIELDS and c.key in keys for c in columns)
            return needed if has_number else ["a permit number", *needed]

        def fitness(name: str) -> tuple[int, int, int]:
            own = {column.key for column in self.columns[name]}
            return len(own & keys.keys()), -len(lacking(name)), -len(own)

        nearest = max(sorted(self.columns), key=fitness)
        if missing := lacking(nearest):
            raise ValueError(
                f"{NO_LAYOUT}. For the nearest, {nearest}, it lacks {', '.join(missing)}. "
                f"It has: {', '.join(filter(None, headings))[:1000]}. Each row must be a permit, "
                "or a stratum of one: a file of sums cannot be landed. To add a layout, add its "
                f"rows to {SEED} (see docs/reference/state-exports.md)"
            )
        self._refuse_repeats(nearest, keys)
        return nearest

    def _refuse_repeats(self, name: str, keys: Counter[str]) -> None:
        """Refuse two columns for one field, unless the layout lists their heading twice."""
        listed = Counter(column.key for column in self.columns[name])
        read = [each for each in self.columns[name] if each.key in keys and each.field != "unused"]
        fields = Counter(each.field for each in read if each.field not in _REPEATABLE_FIELDS)
        for column in read:
            if keys[column.key] > listed[column.key] or fields[column.field] > 1:
                raise ValueError(f"it has more than one column for {column.heading}")


def load_layouts(project: Path, vintage: str) -> Layouts:
    """Read the layouts that a vintage takes. Those with an `ID` are the historical source's."""
    path = project / SEED
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="")
            rows = list(reader) if set(_SEED_COLUMNS) <= set(reader.fieldnames or ()) else []
    except (FileNotFoundError, UnicodeError, csv.Error):
        rows = []
    columns = defaultdict(list)
    for row in rows:
        if heading_key(row["heading"]):
            is_required = row["is_required"].strip().lower() == "true"
            columns[row["layout"]].append(Column(row["heading"], row["field"], is_required))
    own = {
        name: its_columns
        for name, its_columns in columns.items()
        if any(column.field == "ID" for column in its_columns) == (vintage == HISTORICAL)
    }
    if not own:
        raise PorteiraError(
            f"{path} has no layouts for {vintage}. It must be UTF-8, separated by commas, with "
            f"the columns {', '.join(_SEED_COLUMNS)}."
        )
    return Layouts(own)
