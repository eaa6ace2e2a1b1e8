"""Python values as the typed parameters of a BigQuery query."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from google.cloud.bigquery import ArrayQueryParameter, ScalarQueryParameter

Parameter = ArrayQueryParameter | ScalarQueryParameter

# In this order, since a bool is an int and a datetime is a date.
_TYPES = {
    bool: "BOOL",
    int: "INT64",
    float: "FLOAT64",
    Decimal: "NUMERIC",
    bytes: "BYTES",
    datetime: "TIMESTAMP",
    date: "DATE",
}


def bind(sql: str, values: Mapping[str, Any]) -> tuple[str, list[Parameter]]:
    """Return the SQL with `$name` as BigQuery spells it, and the parameters that it uses."""
    used: dict[str, Parameter] = {}

    def spell(match: re.Match[str]) -> str:
        name = match[1]
        if name not in values:
            return match[0]
        value = values[name]
        if value is None:
            return "null"  # Unlike a parameter, it takes whichever type its place needs.
        if isinstance(value, list | tuple):
            used[name] = ArrayQueryParameter(name, _type_of(next(iter(value), "")), list(value))
        else:
            used[name] = ScalarQueryParameter(name, _type_of(value), value)
        return f"@{name}"

    return re.sub(r"\$(\w+)", spell, sql), list(used.values())


def _type_of(value: object) -> str:
    return next((name for kind, name in _TYPES.items() if isinstance(value, kind)), "STRING")
