"""A release's date: the publisher's, else the user's, else the day of the fetch."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone

import pyarrow as pa

from porteira.core.errors import PorteiraError
from porteira.core.progress import log
from porteira.sources.declarations.dates import SAO_PAULO, date_of, today
from porteira.sources.declarations.parameters import Parameters
from porteira.sources.declarations.source import ReleaseDate, Source
from porteira.sources.landing.inputs import Input
from porteira.sources.landing.releases import DatedBy

_SPELLINGS = (
    re.compile(r"\s*(?P<year>\d{4})[-/]?(?P<month>\d{2})(?:[-/]?(?P<day>\d{2}))?(?!\d)"),
    re.compile(r"\s*(?P<day>\d{1,2})[-/.](?P<month>\d{1,2})[-/.](?P<year>\d{4})"),
)
# The files of one release are not all written on one day.
_LONGEST_SPREAD = timedelta(days=20)
# A publisher in Europe is already in the next day when São Paulo is not.
_EASTMOST = timezone(timedelta(hours=2))


def release_date(
    source: Source,
    inputs: Sequence[Input],
    listed: date | None,
    parameters: Parameters,
    fetched_on: date | None,
) -> tuple[date, DatedBy]:
    """Return the date and who stated it. `listed` is the date under which the files were offered.

    When nobody did, the date is the latest that it can be: the day of the newest file.
    """
    published, given = _published_date(source.release_date, inputs) or listed, parameters.release
    # Either of them may be only a month.
    if published and given and min(published, given) not in _day_and_month(max(published, given)):
        log(f"Warning: the publisher dates this release {published}, so {given} is not used.")
    if (stated := published or given) and stated > datetime.now(_EASTMOST).date():
        raise PorteiraError(f"This release of {source.name} is dated {stated}, in the future.")
    if stated:
        return stated, "publisher" if published else "user"
    # A fetched file has the time at which its server says that it last changed.
    newest = max(each.member.path.stat().st_mtime for each in inputs)
    files_day = min(datetime.fromtimestamp(newest, SAO_PAULO).date(), today())
    # A publisher that dates its files, and has not dated this one, may be serving an old copy.
    if fetched_on is None or source.release_date != ReleaseDate():
        return files_day, "nobody"
    # What the publisher itself serves is its list on that day. A mirror may have fallen behind.
    is_mirror = any(
        each.type == "url" and parameters.declared.get(name) != each.default
        for name, each in source.parameters.items()
    )
    return fetched_on if source.list and not is_mirror else files_day, "fetch"


def _day_and_month(day: date) -> tuple[date, date]:
    return day, day.replace(day=1)


def column_dates(rule: ReleaseDate, batch: pa.Table) -> set[date]:
    if rule.in_column is None or rule.in_column not in batch.column_names:
        return set()
    texts = batch.column(rule.in_column).unique().drop_null().to_pylist()
    dates = (date_of(spelling.match(str(text))) for text in texts for spelling in _SPELLINGS)
    return set(filter(None, dates))


def _published_date(rule: ReleaseDate, inputs: Sequence[Input]) -> date | None:
    dated = sorted(
        (day, each.table.name, each.member.label) for each in inputs if (day := _date(rule, each))
    )
    for day, table, label in dated:
        last_day, _, last_label = max(other for other in dated if other[1] == table)
        if day == last_day and dated[-1][0] - day > _LONGEST_SPREAD:
            last_day, _, last_label = dated[-1]
        if day != last_day:
            raise PorteiraError(
                f"{label} is of {day}, and {last_label} of {last_day}. Load one release at a time."
            )
    return dated[-1][0] if dated else None


def _date(rule: ReleaseDate, file: Input) -> date | None:
    for name in (file.member.name, file.member.path.name):
        if rule.in_name and (day := date_of(rule.in_name.search(name))):
            return day
    if rule.in_text and (day := date_of(rule.in_text.search(file.start.decode(errors="ignore")))):
        return day
    if rule.in_column in file.table.columns:
        batches = file.batches(block_bytes=1 << 16)
        first = next((batch for batch in batches if batch.num_rows), pa.table({}))
        return max(column_dates(rule, first), default=None)
    return None
