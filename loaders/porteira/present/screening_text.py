"""What a screening read and found, for the terminal."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from porteira.answers.screen import Screening
from porteira.answers.screening_columns import Field
from porteira.answers.screening_input import ScreenedSheet
from porteira.core.language import N_, _, ngettext, number
from porteira.present import land_words
from porteira.present import screening_words as words
from porteira.present.values import fixed
from porteira.present.wording import counted, dated

_STATUSES = ("match", "possible", "clear", "not checked")
_LINES_SHOWN = 10
_KINDS = {
    "cpf": "CPF",
    "cnpj": "CNPJ",
    "id": N_("CPF or CNPJ"),
    "other_id": N_("CPF, CNPJ or foreign id"),
    "mixed": N_("name or id"),
    "name": N_("name"),
    "passport": N_("passport"),
    "country": N_("country"),
    "car": N_("CAR code"),
    "birth_date": N_("birth date"),
    "prose": N_("searched for names and tax numbers"),
    "text": N_("searched for tax numbers and companies"),
}


def columns_read(screening: Screening) -> Iterator[str]:
    for sheet in screening.source.sheets:
        read = _("Read {rows}. Columns used: {columns}.")
        unread = _("Columns not read: {columns}.")
        if sheet.name:
            read = _("Read {rows} of {sheet}. Columns used: {columns}.")
            unread = _("Columns not read of {sheet}: {columns}.")
        used = "; ".join(_field(sheet, field) for field in sheet.fields)
        yield read.format(rows=counted(len(sheet.rows), "row"), sheet=sheet.name, columns=used)
        if sheet.unread:
            yield unread.format(sheet=sheet.name, columns=", ".join(sheet.unread))
    if screening.source.unread_sheets:
        yield _("Sheets not read: {sheets}.").format(
            sheets=", ".join(screening.source.unread_sheets)
        )


def _field(sheet: ScreenedSheet, field: Field) -> str:
    headings = " + ".join(
        sheet.header[at] or _("column {number}").format(number=at + 1) for at in field.positions
    )
    kind = _(_KINDS[field.kind]) if field.kind in _KINDS else field.kind
    if field.relation not in ("self", "mentioned"):
        kind = _("{kind} of {relation}").format(kind=kind, relation=words.relations(field.relation))
    return f"{headings} ({kind})"


def lists_header() -> list[str]:
    return [_("list"), _("release"), *map(fixed, _STATUSES), _("why it clears no one")]


def lists_table(screening: Screening) -> Iterator[list[str]]:
    patterns = Counter(tuple(result["statuses"]) for result in screening.results)
    for at, each in enumerate(screening.lists):
        rows = (sum(n for said, n in patterns.items() if said[at] == one) for one in _STATUSES)
        yield [each["list"], words.list_date(each), *map(number, rows), words.list_gap(each)]


def outcome(screening: Screening, output: Path, hits: Path | None) -> Iterator[str]:
    results = screening.results
    yield ngettext(
        "Wrote {count} rows to {path}, as of {day}: {totals}.",
        "Wrote {count} rows to {path}, as of {day}: {totals}.",
        len(results),
    ).format(
        count=number(len(results)),
        path=output,
        day=dated(screening.day),
        totals=_totals(screening, "screening"),
    )
    if results[0]["chain"] == "permits not consulted":
        yield _("No permits with a CPF or CNPJ are loaded: who supplies each row is unknown.")
    elif count := len(screening.chain_findings):
        yield ngettext(
            "{count} have an exposure or a lead; see chain_evidence.",
            "{count} have an exposure or a lead; see chain_evidence.",
            count,
        ).format(count=number(count))
    if screening.properties is None:
        yield _(land_words.NOT_LOADED)
    else:
        yield _("Land: {totals}.").format(totals=_totals(screening, "land"))
        yield _(land_words.NO_CERTIFICATE)
    several = len(screening.source.sheets) > 1
    lines = [
        f"{each.sheet.name} {each.row.line}" if several else str(each.row.line)
        for each in screening.rows()
        if each.result["is_unusable"]
    ]
    if lines:
        shown = ", ".join(lines[:_LINES_SHOWN]) + (", …" if lines[_LINES_SHOWN:] else "")
        yield ngettext(
            "{count} could not be cleared on any list; see screening_note. Lines: {lines}",
            "{count} could not be cleared on any list; see screening_note. Lines: {lines}",
            len(lines),
        ).format(count=number(len(lines)), lines=shown)
    if hits:
        yield how_to_judge(hits)
    elif any(hit["status"] == "possible" for each in screening.hits.values() for hit in each):
        yield _("To accept or dismiss the possible hits, add: --hits hits.xlsx")


def how_to_judge(path: Path) -> str:
    return _(
        "Write accept or reject under `verdict`, then run: porteira review import {path}"
    ).format(path=path)


def _totals(screening: Screening, column: str) -> str:
    totals = sorted(Counter(result[column] for result in screening.results).items())
    return ", ".join(
        _("{count} {status}").format(count=number(count), status=fixed(status))
        for status, count in totals
    )
