"""`watch` and `changes`."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

import typer

from porteira.cli.options import DAY_FORMATS, TargetOption, UnmaskOption
from porteira.cli.output import (
    Format,
    FormatOption,
    LanguageOption,
    LimitOption,
    OutputOption,
    deliver,
)
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import mask_cpfs
from porteira.core.progress import log
from porteira.core.settings import Settings, Target, load_settings

_ACTIONS = ("add", "list", "remove", "replace")


def watch(
    given: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[add|remove|replace|list] [FILE|ID]...",
            help="CSV or XLSX files, or CPFs, CNPJs, SIF numbers, codes and names.",
        ),
    ] = None,
    id_column: Annotated[list[str] | None, typer.Option(help="A column of ids.")] = None,
    name_column: Annotated[list[str] | None, typer.Option(help="A column of names.")] = None,
    sheet: Annotated[str | None, typer.Option(help="Read only this sheet.")] = None,
    format_name: FormatOption = Format.TABLE,
    output: OutputOption = None,
    limit: LimitOption = 50,
    lang: LanguageOption = None,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Keep a list of parties and plants to watch. `watch FILE` adds the file's rows to it."""
    from porteira.answers import watchlist as edits
    from porteira.answers.changes import watchlist
    from porteira.answers.screening_columns import Columns
    from porteira.present.watchlist_document import edit_document, watchlist_document

    action, items = _action(given or ["list"])
    settings = load_settings(target)
    if action == "list":
        document = watchlist_document(watchlist(settings, unmask=unmask))
        deliver(document, format_name, output, limit)
        return
    columns = Columns(id_column or (), name_column or (), sheet)
    if action == "remove":
        edit = edits.unwatch(settings, items, columns=columns, unmask=unmask)
    else:
        replacing = action == "replace"
        edit = edits.watch(settings, items, replacing=replacing, columns=columns, unmask=unmask)
    document = edit_document(edit)
    if output or format_name is not Format.TABLE:
        log(document.title)
    deliver(document, format_name, output, limit)


def _action(given: list[str]) -> tuple[str, list[str]]:
    from porteira.answers.watch_input import is_file_name

    action, items = (given[0], given[1:]) if given[0] in _ACTIONS else ("", given)
    if bool(items) == (action == "list"):
        raise PorteiraError(
            _("Write `watch list` alone, and the others with a file or an id after them.")
        )
    for text in items if action in ("", "replace") else ():
        # A mistyped word or path must not be watched as a name, least of all in place of the list.
        if not (is_file_name(text) or text.startswith("ref-") or any(map(str.isdigit, text))):
            raise PorteiraError(
                _(
                    "{text} is no file and no number. To watch a name, run: porteira watch add NAME"
                ).format(text=repr(mask_cpfs(text)))
            )
    return action or "add", items


def changes(
    since: Annotated[
        datetime | None,
        typer.Option(formats=DAY_FORMATS, metavar="DATE", help="Only what was noticed from then."),
    ] = None,
    baseline: Annotated[
        bool, typer.Option("--baseline", help="Give what was there at the first look instead.")
    ] = False,
    format_name: FormatOption = Format.TABLE,
    output: OutputOption = None,
    limit: LimitOption = 50,
    lang: LanguageOption = None,
    unmask: UnmaskOption = False,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Show what is new for the watchlist: listings, partners, clearing and exposed suppliers."""
    from porteira.answers import changes as answers
    from porteira.present.changes_document import changes_document

    answer = answers.changes(load_settings(target), since and since.date(), unmask=unmask)
    deliver(changes_document(answer, baseline_first=baseline), format_name, output, limit)


def report_changes(settings: Settings, post: Callable[[str], bool]) -> None:
    """Look at the watchlist, and `post` the changes that have not been posted yet."""
    from porteira.answers.watch_looks import take_look
    from porteira.answers.watch_posts import mark_posted, unposted_changes
    from porteira.present.change_messages import change_messages

    try:
        take_look(settings)
    finally:
        for text, last_change in change_messages(unposted_changes(settings)):
            if not post(text):
                break
            mark_posted(settings, last_change)
