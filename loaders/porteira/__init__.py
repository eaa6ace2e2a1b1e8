"""Porteira: the Python that moves data into and out of the dbt project.

`porteira.sql(query)` and the other names in `__all__` give answers as pandas DataFrames.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from porteira.notebook import changes, find, plants, show, sql, trace

__all__ = ["changes", "find", "plants", "show", "sql", "trace"]


def __getattr__(name: str) -> object:
    """Import a notebook's function at its first use, so that commands start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'porteira' has no attribute {name!r}")
    return getattr(import_module("porteira.notebook"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
