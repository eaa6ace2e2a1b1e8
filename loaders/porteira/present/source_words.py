"""The words for a source's schedule, state, runs and parameters."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from pathlib import Path

from babel.dates import get_day_names

from porteira.core.language import N_, _, current_locale, day, ngettext, number
from porteira.present.values import fixed
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.declarations.dates import SAO_PAULO
from porteira.sources.declarations.source import Source
from porteira.sources.overview import SourceState

_GROUPS = {
    "registers": N_("Companies and plants"),
    "brazil": N_("Brazilian lists"),
    "international": N_("International lists"),
    "land": N_("Land"),
    "records": N_("Public records"),
}
# Lists and records declare their titles.
_TITLES = {
    "car": N_("Rural properties (CAR)"),
    "clearing_permits": N_("Clearing permits (Sinaflor)"),
    "cnpj": N_("Company registry (CNPJ)"),
    "conservation_units": N_("Conservation units (CNUC)"),
    "cvm_companies": N_("Listed companies (CVM)"),
    "cvm_funds": N_("Investment funds (CVM)"),
    "cvm_proceedings": N_("Sanctioning proceedings (CVM)"),
    "deter": N_("Clearing alerts (DETER)"),
    "indigenous_lands": N_("Indigenous lands (FUNAI)"),
    "mapbiomas_alerts": N_("Clearing alerts (MapBiomas)"),
    "prodes": N_("Yearly clearing (PRODES)"),
    "property_ties": N_("Your ties of farms to properties"),
    "public_forests": N_("Public forests (CNFP)"),
    "quilombola_lands": N_("Quilombola lands (INCRA)"),
    "sif": N_("Inspected plants (SIF)"),
}
_RESULTS = {
    "running": N_("running"),
    "success": N_("succeeded"),
    "failed": N_("failed"),
    "quality_fail": N_("failed its checks"),
    "interrupted": N_("interrupted"),
}
_STEPS = {
    "run": N_("whole run"),
    "fetch": N_("download"),
    "land": N_("reading the files"),
    "withdraw": N_("withdrawal"),
    "restore": N_("restoring"),
}
_PARAMETERS = {
    "release": N_("The date of the files, if they state none."),
    "encoding": N_("The files' encoding, such as utf-8 or cp1252, if it is misread."),
    "allow_shrink": N_("Accept a release with far fewer rows than the last."),
    "periods": N_("Years or months, such as 2024, 2018,2022 or 2024-01..2024-06."),
    "state": N_("One state, such as PA, or all."),
    "municipality": N_("One IBGE code of 7 digits, such as 1507300."),
    "crs": N_("The coordinate system, such as EPSG:4674, if the files state none."),
    "swap_axes": N_("The files give latitude first."),
    "base_url": N_("The publisher's server, or a mirror of it."),
}
_PLAIN_SCHEDULE = re.compile(r"(\d+) (\d+) (?:\* \* (\d|\*)|(\d+) \* \*)")


def title(source: Source) -> str:
    declared = source.list or source.records
    return fixed(declared.title) if declared else _(_TITLES.get(source.name, source.name))


def titles(project: Path) -> dict[str, str]:
    return {name: title(source) for name, source in load_sources(project).items()}


def description(source: Source) -> str:
    return fixed(source.description.strip())


def grouped(states: Sequence[SourceState]) -> list[tuple[str, str, list[SourceState]]]:
    """Return each kind of source that there is, with its heading and its states by title."""
    ordered = sorted(states, key=lambda state: title(state.source).casefold())
    return [
        (key, _(heading), members)
        for key, heading in _GROUPS.items()
        if (members := [state for state in ordered if _group(state.source) == key])
    ]


def _group(source: Source) -> str:
    if source.list:
        return "international" if source.list.subject == "international" else "brazil"
    if source.land or all(model.startswith("geo_") for model in source.models):
        return "land"
    return "records" if source.records else "registers"


def schedule(cron: str | None) -> str:
    """Word a daily, weekly or monthly schedule. Any other stays a cron expression."""
    if cron is None:
        return _("Only when you run it")
    if not (plain := _PLAIN_SCHEDULE.fullmatch(cron)):
        return cron
    minute, hour, weekday, day_of_month = plain.groups()
    time = f"{hour:0>2}:{minute:0>2}"
    if day_of_month:
        return _("Monthly, day {day}, {time}").format(day=day_of_month, time=time)
    if weekday == "*":
        return _("Daily, {time}").format(time=time)
    # cron counts from Sunday, and Babel from Monday.
    name = get_day_names(locale=current_locale())[(int(weekday) - 1) % 7]
    return _("Weekly, {weekday}, {time}").format(weekday=name, time=time)


def standing(state: SourceState, now: datetime | None = None) -> tuple[str, str]:
    """Return how a source stands: a tone (good, caution, bad or plain) and the words."""
    now = now or datetime.now(UTC)
    if state.last_run and state.last_run.status != "success":
        return "bad", _("Last run failed")
    if not state.releases:
        return "plain", _("Not loaded")
    if not state.last_run:
        return "caution", _("Not built")
    if listed := state.source.list:
        if not state.is_dated(newest := state.releases[-1]):
            return "caution", _("Undated: clears no one")
        if (now.date() - newest.day).days > listed.max_age_days:
            return "caution", _("Too old to clear anyone")
    if state.stale_since(now):
        return "caution", _("Run overdue")
    return "good", _("Loaded")


def age(state: SourceState) -> str:
    if not state.releases:
        return "—"
    if not state.is_dated(release := state.releases[-1]):
        return _("date unknown")
    days = max((date.today() - release.day).days, 0)
    words = ngettext("{day} ({count} day old)", "{day} ({count} days old)", days)
    return words.format(day=day(release.day), count=number(days)) if days else day(release.day)


def moment(when: str | datetime) -> str:
    """Write a moment in São Paulo's time, which the schedules use."""
    local = (datetime.fromisoformat(when) if isinstance(when, str) else when).astimezone(SAO_PAULO)
    return f"{day(local)} {local:%H:%M}"


def result(status: str) -> str:
    return _(_RESULTS.get(status, status))


def step(name: str) -> str:
    return _(_STEPS.get(name, name))


def parameter(source: Source, name: str) -> str:
    return (
        _(_PARAMETERS[name]) if name in _PARAMETERS else fixed(source.parameters[name].description)
    )
