"""`porteira serve`."""

from typing import Annotated

import typer

from porteira.cli.options import TargetOption
from porteira.cli.output import LanguageOption
from porteira.core.errors import require_extra
from porteira.core.language import parse_language
from porteira.core.settings import Target, load_settings


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8750 by default; 0 picks a free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Turn off builds, runs, pauses and verdicts.")
    ] = False,
    lang: LanguageOption = None,
    target: TargetOption = Target.DUCKDB,
) -> None:
    """Search, screen, review and load sources in a browser, on this machine only."""
    for module in ("flask", "waitress"):
        require_extra("web", module)
    from porteira.web import server

    server.serve(
        load_settings(target),
        port,
        read_only=read_only,
        language=parse_language(lang) if lang else None,
        open_browser=not no_browser,
    )
