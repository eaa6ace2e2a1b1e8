"""A source, and its tables."""

from datetime import datetime
from typing import Annotated, Literal, Self

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, model_validator

from porteira.core.declared import DatePattern, Declared, Name, OneOrMore, Pattern
from porteira.sources.declarations.downloads import Download
from porteira.sources.declarations.layouts import Layout, ShapeFile
from porteira.sources.declarations.periods import Unit

# Every landed row has these, besides its declared columns.
ORIGIN_COLUMNS = ("source_file", "release_date", "load_version", "landed_at", "record_key")
# A list's stored history has these too.
HISTORY_COLUMNS = ("version_id", "first_load_version", "removed_on")
_LIST_MODELS = ("entries", "entry_history", "entry_versions", "names", "coverage")
_LAND_MODELS = ("geo_property_checks", "geo_clearing_permits", "geo_findings")
_RECORD_MODELS = ("records", "record_coverage")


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


class ListDeclaration(Declared):
    """What makes a source a list: its history is kept, and it is part of `lists.entries`."""

    title: str
    subject: Literal[
        "environment",
        "labour",
        "public_contracts",
        "corruption",
        "public_office",
        "finance",
        "international",
        "other",
    ]
    # The best that its rows offer to recognise a person by.
    identifies_by: Literal["document", "masked_document", "name"]
    is_sanction: bool = True
    # Whether one release also speaks for the past.
    keeps_ended_entries: bool = False
    # How far apart two releases may be and still speak for the days between.
    longest_gap_days: NonNegativeInt = 0
    # For how long after its date a release still clears anyone.
    max_age_days: NonNegativeInt


class Records(Declared):
    """What makes a source part of `public_records.records`."""

    title: str
    # Why someone whom the source does not name may still have such a record.
    leaves_out: str | None = None


class Land(Declared):
    """What makes a source part of `geo`, and lets it be loaded an area at a time."""

    # The column by which two editions of a file are compared. Where it is null, the shape is.
    key: Name
    # Whether properties are checked against it.
    is_layer: bool = True


class Parts(Declared):
    """A table that the publisher splits into numbered files."""

    # The group that matches is the number, from 0.
    number: Pattern
    count: PositiveInt


class SourceTable(Declared):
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
    # Whether any other header is ignored too.
    ignores_other_columns: bool = False
    # Personal numbers that serve only to join rows. They land as a hash.
    hashed_columns: tuple[Name, ...] = ()
    # The share of a CSV's rows that may have the wrong number of cells, and be set apart.
    max_share_rejected: Annotated[float, Field(ge=0, lt=1)] = 0
    # In records: each file is of the year or month in its name, and replaces only that one.
    period: Unit | None = None
    # In records: whether several files make up the table, or one period of it.
    is_split: bool = False
    # In records: a file that repeats all the others, which are then not read.
    whole_file: Pattern | None = None
    # `all` keeps the rows of every accepted release.
    keep: Literal["newest", "all"] = "newest"
    # When a release has no file for this table: refuse it, keep the earlier rows,
    # or count the table as empty.
    if_missing: Literal["fail", "keep", "empty"] = "fail"
    may_be_empty: bool = False
    # A release with less than this share of the previous one's rows fails.
    min_share_kept: Annotated[float, Field(ge=0, le=1)] = 0.5
    parts: Parts | None = None
    # In a list: the column that tells which rows, of this table and the others, are one party's.
    together_by: Name | None = None
    # What the publisher puts on the last line of a whole file.
    ends_with: str | None = None
    # Found at either end of a file that is only a page of the whole.
    cut_short_if: Pattern | None = None
    # The most rows that the fetch asks for. A file with that many has been cut.
    rows_asked_for: PositiveInt | None = None

    @model_validator(mode="after")
    def _names_its_own_columns(self) -> Self:
        named = {*self.read_from, *self.optional_columns, *filter(None, [self.together_by])}
        if unknown := {*named, *self.hashed_columns} - set(self.columns):
            raise ValueError(f"{', '.join(sorted(unknown))} is not among the table's `columns`")
        added = {*ORIGIN_COLUMNS, *HISTORY_COLUMNS, *(["period"] if self.period else [])}
        if taken := set(self.columns) & added:
            raise ValueError(f"every table gets {', '.join(sorted(taken))}: do not list it")
        if len(set(self.columns)) < len(self.columns):
            raise ValueError("a column is listed twice")
        return self

    @property
    def has_shapes(self) -> bool:
        return any(isinstance(each, ShapeFile) for each in self.layout)

    @property
    def has_checked_shapes(self) -> bool:
        return any(isinstance(each, ShapeFile) and not each.wkt_in for each in self.layout)

    @property
    def rejects_name(self) -> str:
        return f"{self.name}__rejects"


class Source(Declared):
    name: Name
    description: str = ""
    publisher: str
    homepage: str | None = None
    licence: str | None = None
    # What the least certain of its layouts rests on: a copy of the publisher's file, the report
    # of someone who loads it, or neither.
    evidence: Literal["file", "report", "inference"] | None = None
    # In São Paulo's time. Without one, the source is never due.
    schedule: Annotated[str, AfterValidator(_valid_cron)] | None = None
    paused: bool = False
    parameters: dict[Name, Parameter] = Field(default_factory=dict)
    fetch: OneOrMore[Download] = ()
    release_date: ReleaseDate = ReleaseDate()
    # The most that one file may hold, downloaded or unzipped.
    max_file_mb: PositiveInt = 1_000
    # The models that `porteira run` builds, with all that they need.
    builds: OneOrMore[Name] = ()
    list: ListDeclaration | None = None
    records: Records | None = None
    land: Land | None = None
    tables: Annotated[tuple[SourceTable, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _builds_something(self) -> Self:
        if not self.models:
            raise ValueError("builds: name the models that a run builds")
        return self

    @model_validator(mode="after")
    def _has_periods_only_in_records(self) -> Self:
        if self.records and (self.list or any(table.keep == "all" for table in self.tables)):
            raise ValueError("records: it goes with neither `list` nor `keep: all`")
        if self.has_periods and not self.records:
            raise ValueError("period: only a source with the key `records` has periods")
        if any(each.for_each for each in self.fetch) and not self.has_periods:
            raise ValueError("for_each: give the table of those files a `period`")
        return self

    @model_validator(mode="after")
    def _has_land_in_one_table(self) -> Self:
        if self.land and (self.list or self.records or len(self.tables) > 1):
            raise ValueError("land: it goes with one table, and with neither `list` nor `records`")
        if self.land and self.land.key not in self.tables[0].columns:
            raise ValueError(f"land: {self.land.key} is not among the table's `columns`")
        return self

    @property
    def is_sliced(self) -> bool:
        """Whether a landing replaces only its own tables, periods or areas."""
        return bool(self.records or self.land)

    @property
    def has_periods(self) -> bool:
        return any(table.period for table in self.tables)

    @property
    def models(self) -> tuple[str, ...]:
        """The models that a run builds."""
        shared = _LIST_MODELS if self.list else _RECORD_MODELS if self.records else ()
        return (*self.builds, *shared, *(_LAND_MODELS if self.land else ()))

    @property
    def staging_prefix(self) -> str:
        """The models named so, and their tests, decide whether a release is accepted."""
        return f"stg_{self.name}__"
