"""A source, and its tables."""

from datetime import datetime
from typing import Annotated, Literal, Self

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, Field, PositiveInt, model_validator

from porteira.core.declared import DatePattern, Declared, Name, OneOrMore, Pattern
from porteira.sources.declarations.downloads import Download
from porteira.sources.declarations.layouts import Layout

# Every landed row has these, besides its declared columns.
ORIGIN_COLUMNS = ("source_file", "release_date", "load_version", "landed_at", "record_key")


def _valid_cron(expression: str) -> str:
    try:
        CronSim(expression, datetime(2000, 1, 1))
    except CronSimError as error:
        raise ValueError(f"is not a cron expression: {error}") from None
    return expression


class Parameter(Declared):
    type: Literal["text", "integer", "boolean", "date", "url"] = "text"
    default: str | int | bool | None = None
    # When the user sets that parameter and not this one, this one takes its value.
    follows: Name | None = None
    description: str = ""


class ReleaseDate(Declared):
    """Where the publisher states a release's date. Patterns name `year`, `month` and `day`."""

    in_name: DatePattern | None = None
    # Searched in the start of each file.
    in_text: DatePattern | None = None
    in_column: Name | None = None


class Parts(Declared):
    """A table that the publisher splits into numbered files."""

    # The group that matches is the number, from 0.
    number: Pattern
    count: PositiveInt


class Table(Declared):
    name: Name
    columns: Annotated[tuple[Name, ...], Field(min_length=1)]
    # Searched in the name of a file or zip entry, and then in its zip's name.
    files: Pattern
    # With several, a file takes the first that fits it.
    layout: Annotated[OneOrMore[Layout], Field(min_length=1)]
    # A column's other headers. In JSON, dotted paths too; in XML, paths from the record.
    read_from: dict[Name, OneOrMore[str]] = Field(default_factory=dict)
    # Null when a file lacks them. A file without a header never has them.
    optional_columns: tuple[Name, ...] = ()
    # Headers that are known and not landed, so they raise no warning.
    ignored_columns: tuple[str, ...] = ()
    # `all` keeps the rows of every accepted release.
    keep: Literal["newest", "all"] = "newest"
    # When a release has no file for this table: refuse it, keep the earlier rows,
    # or count the table as empty.
    if_missing: Literal["fail", "keep", "empty"] = "fail"
    may_be_empty: bool = False
    # A release with less than this share of the previous one's rows fails.
    min_share_kept: Annotated[float, Field(ge=0, le=1)] = 0.5
    parts: Parts | None = None

    @model_validator(mode="after")
    def _names_its_own_columns(self) -> Self:
        if unknown := {*self.read_from, *self.optional_columns} - set(self.columns):
            raise ValueError(f"{', '.join(sorted(unknown))} is not among the table's `columns`")
        if taken := set(self.columns) & set(ORIGIN_COLUMNS):
            raise ValueError(f"every table gets {', '.join(sorted(taken))}: do not list it")
        if len(set(self.columns)) < len(self.columns):
            raise ValueError("a column is listed twice")
        return self


class Source(Declared):
    name: Name
    description: str = ""
    publisher: str
    homepage: str | None = None
    licence: str | None = None
    # In São Paulo's time. Without one, the source is never due.
    schedule: Annotated[str, AfterValidator(_valid_cron)] | None = None
    paused: bool = False
    parameters: dict[Name, Parameter] = Field(default_factory=dict)
    fetch: OneOrMore[Download] = ()
    release_date: ReleaseDate = ReleaseDate()
    # The most that one file may hold, downloaded or unzipped.
    max_file_mb: PositiveInt = 1_000
    # The models that `porteira run` builds, with all that they need.
    builds: Annotated[OneOrMore[Name], Field(min_length=1)]
    tables: Annotated[tuple[Table, ...], Field(min_length=1)]

    @property
    def staging_prefix(self) -> str:
        """The models named so, and their tests, decide whether a release is accepted."""
        return f"stg_{self.name}__"
