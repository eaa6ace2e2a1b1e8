"""The watchlist, and an edit of it, as documents."""

from collections.abc import Iterator, Sequence

from porteira.answers.changes import Watchlist
from porteira.answers.records import Record
from porteira.answers.watchlist import Edit
from porteira.core.language import N_, _, ngettext, number
from porteira.present import screening_words
from porteira.present.document import Column, Document, Section, plain_words
from porteira.present.values import fixed
from porteira.present.wording import tax_number

_KINDS = {
    "plant": N_("a plant"),
    "farm": N_("a farm"),
    "company": N_("a company"),
    "person": N_("a person"),
    "property": N_("a property"),
    "name": N_("a name only"),
    None: N_("not recognised"),
}
_KEYS_SHOWN = 10


def watchlist_document(answer: Watchlist) -> Document:
    section = Section("watched", "", _columns(), answer.watched, when_empty=empty_watchlist())
    limits = watch_limits(answer.watched)
    if answer.watched and answer.looked_at:
        time = plain_words(answer.looked_at)
        limits.append(_("As of {time}. For what is new, run: porteira changes").format(time=time))
    return Document(_("Watchlist"), [section], limits)


def edit_document(edit: Edit) -> Document:
    """The rows that were given, the unrecognised first, and what became of all of them."""
    keys = {f"w{watch_id}" for watch_id in (*edit.added, *edit.rewritten, *edit.kept)}
    given = [each for each in edit.watchlist.watched if each["key"] in keys]
    given.sort(key=lambda each: not _is_unrecognised(each))
    title = _(
        "Watchlist: {added} added, {rewritten} rewritten, {kept} already there, "
        "{repeats} repeated, {removed} removed, {left_out} left out; {total} in all."
    ).format(
        added=number(len(edit.added)),
        rewritten=number(len(edit.rewritten)),
        kept=number(len(edit.kept)),
        repeats=number(edit.repeats),
        removed=number(edit.removed),
        left_out=number(len(edit.left_out)),
        total=number(len(edit.watchlist.watched)),
    )
    limits = [*map(_left_out, edit.left_out), *watch_limits(given)]
    if edit.unread:
        limits.append(_("Not read: {names}.").format(names=", ".join(edit.unread)))
    if edit.added or edit.rewritten:
        limits.append(_("What was found now is the baseline. To see it, run: porteira changes"))
    return Document(title, [Section("watched", "", _columns(), given)], limits)


def empty_watchlist() -> str:
    return _("The watchlist is empty. Start one with: porteira watch FILE")


def watch_limits(watched: Sequence[Record]) -> list[str]:
    """Say which rows are not watched in full."""
    unknown = [each["key"] for each in watched if _is_unrecognised(each)]
    names = [each["key"] for each in watched if each["kind"] == "name"]
    lines = {
        ngettext(
            "{count} row has a number that is not recognised, and is not watched in full: {keys}.",
            "{count} rows have a number that is not recognised, and are not watched in full: "
            "{keys}.",
            len(unknown),
        ): unknown,
        ngettext(
            "{count} row has only a name, so only the lists are searched for it: {keys}.",
            "{count} rows have only a name, so only the lists are searched for them: {keys}.",
            len(names),
        ): names,
    }
    return [
        line.format(
            count=number(len(keys)),
            keys=", ".join(keys[:_KEYS_SHOWN]) + (", …" if keys[_KEYS_SHOWN:] else ""),
        )
        for line, keys in lines.items()
        if keys
    ]


def _is_unrecognised(row: Record) -> bool:
    is_spoilt = {"invalid_id", "destroyed_id", "mistyped_cpf"} & set((row["notes"] or "").split())
    is_looked_at = row["screening"] is not None
    return is_looked_at and bool(row["kind"] is None or row["unknown_numbers"] or is_spoilt)


def _columns() -> list[Column]:
    def kind(row: Record) -> str:
        return _(_KINDS[row["kind"]]) if row["screening"] else _("not looked at yet")

    return [
        Column("key", _("Row key")),
        Column("name", _("Name"), link="ref"),
        Column("tax_number", _("CPF or CNPJ"), lambda row: tax_number(row["tax_number"])),
        Column("kind", _("Watched as"), kind),
        Column("screening", _("Screening"), lambda row: fixed(row["screening"])),
        Column("findings", _("Open findings")),
        Column("notes", _("Notes"), lambda row: "; ".join(filter(None, _notes(row)))),
        Column("added_on", _("Added on"), is_detail=True),
        Column("source_file", _("File"), _origin, is_detail=True),
    ]


def _notes(row: Record) -> Iterator[str]:
    if _is_unrecognised(row) or not (row["name"] or row["tax_number"]):
        yield ": ".join(filter(None, (_origin(row), row["given"])))
    if row["unknown_numbers"]:
        yield _("no loaded permit or register has this SIF number or code")
    if row["kind"] or not row["unknown_numbers"]:
        yield screening_words.note(row)
    if (row["parties"] or 0) > 1:
        yield _("it stands for {count} tax numbers").format(count=number(row["parties"]))
    if (row["plants"] or 0) > 1:
        yield _("it stands for {count} plants").format(count=number(row["plants"]))
    if row["kind"] == "plant" and not row["plants"]:
        yield _("no loaded permit sends animals to it")
    if row["kind"] == "property" and row["land"] == "not checked":
        yield _("its land could not be checked")


def _origin(row: Record) -> str:
    if not row["source_file"]:
        return ""
    file = ", ".join(filter(None, (row["source_file"], row["sheet"])))
    return _("{file}, line {line}").format(file=file, line=row["line"])


def _left_out(row: Record) -> str:
    where = ": ".join(filter(None, (_origin(row), row["given"])))
    if row["given"]:
        return _("{row} is not on the watchlist.").format(row=where)
    return _("Left out, as it has no number and no name: {row}").format(row=where)
