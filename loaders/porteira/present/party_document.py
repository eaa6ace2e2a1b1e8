"""What `show` knows of a subject, as a document."""

from collections.abc import Iterator
from dataclasses import replace

from porteira.answers.party import MOST_ROWS, Profile
from porteira.answers.party_permits import PermitPage
from porteira.answers.records import Record
from porteira.core.language import _, number
from porteira.present import land_words, party_checks, party_holdings, party_registry, wording
from porteira.present.document import Column, Document, Section
from porteira.present.subject_columns import (
    joined,
    match_column,
    number_column,
    place_column,
    source_columns,
    subject_columns,
    type_name,
    worded,
)
from porteira.present.values import fixed

_ABOUT_THE_OWNER = ("screening", "listings", "leads", "owners", "records")


def party_document(profile: Profile) -> Document:
    parts = profile.parts
    sections = [
        _subject(profile),
        _choices(profile),
        *party_checks.findings(parts),
        *party_registry.sections(parts),
        *party_holdings.sections(parts),
        *party_checks.coverage(parts),
    ]
    if profile.kind in ("ambiguous", "property"):
        # No list was searched, so an empty section must not say that nothing was found.
        sections = [replace(each, when_empty=None) for each in sections]
    sections = [_with_notes(section, profile) for section in sections]
    limits = list(_limits(profile)) if profile.subject else []
    return Document(_title(profile), sections, limits, profile.sources, is_one_table=False)


def permits_document(page: PermitPage) -> Document:
    shown = _("Permits {first} to {last} of {total}.").format(
        first=number(page.offset + 1),
        last=number(page.offset + len(page.permits)),
        total=number(page.total),
    )
    notes = [shown] if 0 < len(page.permits) < page.total else []
    columns = party_holdings.permit_columns()
    section = Section("permits", "", columns, page.permits, notes, _("No permit fits."))
    title = _("Permits of {name}").format(name=_name(page.subject))
    return Document(title, [section], [_permits_limit()], page.sources)


def _name(subject: Record) -> str:
    numbers = subject["code"] or wording.tax_number(subject["tax_number"])
    return subject["name"] or numbers or _("no name")


def _title(profile: Profile) -> str:
    if profile.subject is None:
        return _("This number does not tell who is meant")
    if profile.kind == "unknown":
        return _("{id} is in none of the data that is loaded").format(id=_name(profile.subject))
    return joined(_name(profile.subject), type_name(profile.subject["type"]))


def _subject(profile: Profile) -> Section:
    columns = [
        Column("name", _("Name")),
        worded("type", _("Kind"), type_name),
        number_column(),
        Column("owner_name", _("Owner"), link="owner_ref"),
        Column("code", _("Establishment code")),
        Column("sif_number", "SIF"),
        worded("status", _("Status"), fixed),
        Column("activity", _("Activity")),
        Column("address", _("Address")),
        place_column(),
        Column("hectares", _("Hectares")),
        *source_columns(),
        Column("ref", _("Id for show")),
    ]
    return Section(
        "subject", "", columns, [profile.subject] if profile.subject else [], is_card=True
    )


def _choices(profile: Profile) -> Section:
    title = _("The number may also stand for") if profile.subject else _("Choose one by its id")
    return Section("choices", title, [*subject_columns(), match_column()], profile.choices)


def _with_notes(section: Section, profile: Profile) -> Section:
    if not section.rows:
        return replace(section, notes=())
    notes = list(section.notes)
    if section.key in _ABOUT_THE_OWNER and profile.subject and profile.subject["owner_ref"]:
        notes.append(_("This is about its owner, on any of the owner's establishments."))
    if total := profile.cut.get(section.key):
        cut = _("These are the first {shown} of {total} rows.")
        notes.append(cut.format(shown=number(MOST_ROWS), total=number(total)))
    return replace(section, notes=notes)


def _permits_limit() -> str:
    return _("Cancelled permits, and moves within one establishment, are left out.")


def _limits(profile: Profile) -> Iterator[str]:
    yield joined(
        _("Permits are those of vintage {vintage}.").format(vintage=profile.vintage),
        _permits_limit(),
        separator=" ",
    )
    if profile.subject and profile.subject["trace_id"]:
        yield _("For its indirect suppliers, run: porteira trace {id}").format(
            id=profile.subject["trace_id"]
        )
    if profile.kind != "property":
        yield _(
            "The registry masks its partners' CPFs and gives no percentages, so a person's "
            "companies are found by the name and six digits."
        )
    if profile.parts["properties"]:
        yield _(land_words.NO_CERTIFICATE)
