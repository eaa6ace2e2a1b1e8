"""The watchlist's changes as a document."""

from datetime import date

from porteira.answers.changes import Changes
from porteira.answers.records import Record
from porteira.core.language import _, day, ngettext, number
from porteira.present import change_words, screening_words
from porteira.present.document import Column, Document, Section, plain_words
from porteira.present.values import fixed
from porteira.present.watchlist_document import empty_watchlist, watch_limits


def changes_document(answer: Changes, *, baseline_first: bool = False) -> Document:
    """The first section is what JSON, CSV and a DataFrame give."""
    news = Section(
        "changes",
        _("Changes"),
        _columns(_("Change")),
        answer.changes,
        when_empty=_no_changes(answer),
    )
    sections = [news, _baseline(answer)]
    title = _("Changes on the watchlist")
    if answer.since:
        title = _("Changes on the watchlist since {day}").format(day=day(answer.since))
    return Document(
        title,
        [*(reversed(sections) if baseline_first else sections), _checked(answer)],
        [*_what_was_checked(answer), *watch_limits(answer.watched)],
    )


def _columns(heading: str) -> list[Column]:
    return [
        Column("noticed_on", _("Noticed on")),
        Column("name", _("Watched"), change_words.party, link="ref"),
        Column("change", heading, change_words.change),
        Column("source", _("Source"), change_words.source),
        Column("basis", _("Evidence"), change_words.evidence),
        Column("related_name", _("Partner or supplier"), link="related_ref", is_detail=True),
        Column("car_code", _("CAR code"), link="property_ref", is_detail=True),
        Column("starts_on", _("From"), is_detail=True),
        Column("ends_on", _("Until"), is_detail=True),
    ]


def _no_changes(answer: Changes) -> str:
    if not answer.watched:
        return empty_watchlist()
    if answer.looked_at is None:
        return _("The watchlist has not been looked at yet. Run: porteira changes")
    if all(each["gap"] == "not_loaded" for each in answer.checked):
        return _("Nothing could be checked, as no source is loaded.")
    return _("No changes in what was checked.")


def _baseline(answer: Changes) -> Section:
    count = len(answer.baseline)
    note = ngettext(
        "{count} finding was already there at the first look, and is no news. "
        "--baseline puts it first.",
        "{count} findings were already there at the first look, and are no news. "
        "--baseline puts them first.",
        count,
    ).format(count=number(count))
    title = _("Baseline: already there at the first look")
    return Section("baseline", title, _columns(_("Finding")), answer.baseline, [note] * bool(count))


def _checked(answer: Changes) -> Section:
    def status(source: Record) -> str:
        return screening_words.list_gap(source) or fixed("checked")

    columns = [
        Column("source", _("Source"), lambda row: change_words.source_name(row["source"])),
        Column("release_date", _("Release")),
        Column("gap", _("Status"), status),
    ]
    loaded = [each for each in answer.checked if each["gap"] != "not_loaded"]
    return Section("checked", _("What was checked"), columns, loaded)


def _what_was_checked(answer: Changes) -> list[str]:
    if not (answer.watched and answer.looked_at):
        return []
    lines = [checked_line(answer)]
    for gap in sorted({each["gap"] for each in answer.checked} - {None}):
        sources = [each for each in answer.checked if each["gap"] == gap]
        lines.append(
            _("A change may be missing from {sources}: {reason}.").format(
                sources=", ".join(change_words.source_name(each["source"]) for each in sources),
                reason=screening_words.list_gap(sources[0]).partition(":")[0],
            )
        )
    first_day: date = min(each["added_on"] for each in answer.watched)
    if answer.since and answer.since < first_day:
        lines.append(
            _("Watching began on {day}. What came before that is in the baseline.").format(
                day=day(first_day)
            )
        )
    return lines


def checked_line(answer: Changes) -> str:
    count = sum(each["screening"] is not None for each in answer.watched)
    loaded = [change_words.source(each) for each in answer.checked if each["gap"] != "not_loaded"]
    return ngettext(
        "As of {time}, {count} watched row was checked against: {sources}.",
        "As of {time}, {count} watched rows were checked against: {sources}.",
        count,
    ).format(
        time=plain_words(answer.looked_at), count=number(count), sources="; ".join(loaded) or "-"
    )
