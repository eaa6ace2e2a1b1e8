"""What a screening read and found, for the terminal."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from porteira.answers.screen import Screening
from porteira.answers.screening_columns import Field
from porteira.answers.screening_input import ScreenedSheet
from porteira.present import land_words
from porteira.present import screening_words as words
from porteira.present.wording import counted

_STATUSES = ("match", "possible", "clear", "not checked")
LISTS_HEADER = ("list", "release", *_STATUSES, "why it clears no one")
_LINES_SHOWN = 10
_KINDS = {
    "cpf": "CPF",
    "cnpj": "CNPJ",
    "id": "CPF or CNPJ",
    "other_id": "CPF, CNPJ or foreign id",
    "mixed": "name or id",
    "car": "CAR code",
    "birth_date": "birth date",
    "prose": "searched for names and tax numbers",
    "text": "searched for tax numbers and companies",
}


def columns_read(screening: Screening) -> Iterator[str]:
    for sheet in screening.source.sheets:
        where = f" of {sheet.name}" if sheet.name else ""
        used = "; ".join(_field(sheet, field) for field in sheet.fields)
        yield f"Read {counted(len(sheet.rows), 'row')}{where}. Columns used: {used}."
        if sheet.unread:
            yield f"Columns not read{where}: {', '.join(sheet.unread)}."
    if screening.source.unread_sheets:
        yield f"Sheets not read: {', '.join(screening.source.unread_sheets)}."


def _field(sheet: ScreenedSheet, field: Field) -> str:
    headings = " + ".join(sheet.header[at] or f"column {at + 1}" for at in field.positions)
    is_related = field.relation not in ("self", "mentioned")
    whose = f" of {words.relations(field.relation)}" if is_related else ""
    return f"{headings} ({_KINDS.get(field.kind, field.kind)}{whose})"


def lists_table(screening: Screening) -> Iterator[list[str]]:
    patterns = Counter(tuple(result["statuses"]) for result in screening.results)
    for at, each in enumerate(screening.lists):
        rows = (sum(n for said, n in patterns.items() if said[at] == one) for one in _STATUSES)
        yield [each["list"], words.list_date(each), *(f"{n:,}" for n in rows), words.list_gap(each)]


def outcome(screening: Screening, output: Path, hits: Path | None) -> Iterator[str]:
    results = screening.results
    totals = sorted(Counter(result["screening"] for result in results).items())
    counts = ", ".join(f"{count:,} {status}" for status, count in totals)
    yield f"Wrote {len(results):,} rows to {output}, as of {screening.day}: {counts}."
    if results[0]["chain"] == "permits not consulted":
        yield "Permits were not consulted, as none are loaded: who supplies each row is unknown."
    elif screening.chain_findings:
        yield f"{len(screening.chain_findings):,} have an exposure or a lead; see chain_evidence."
    if screening.properties is None:
        yield land_words.NOT_LOADED
    else:
        on_land = sorted(Counter(result["land"] for result in results).items())
        yield f"Land: {', '.join(f'{count:,} {status}' for status, count in on_land)}."
        yield land_words.NO_CERTIFICATE
    several = len(screening.source.sheets) > 1
    lines = [
        f"{each.sheet.name} {each.row.line}" if several else str(each.row.line)
        for each in screening.rows()
        if each.result["is_unusable"]
    ]
    if lines:
        shown = ", ".join(lines[:_LINES_SHOWN]) + (", …" if lines[_LINES_SHOWN:] else "")
        yield f"{len(lines):,} could not be cleared on any list; see screening_note. Lines: {shown}"
    if hits:
        yield f"Write accept or reject under `verdict`, then run: porteira review import {hits}"
    elif any(hit["status"] == "possible" for each in screening.hits.values() for hit in each):
        yield "To accept or dismiss the possible hits, add: --hits hits.xlsx"
