"""A screening as tables: the user's rows with their findings, and the hits to be judged.

Headings, statuses and dates are the same in every language, as filters and programs rely on them.
Notes and evidence are prose, in the reader's language.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from porteira.answers.screen import ScreenedRow, Screening
from porteira.answers.screening_input import FURTHER_SUMMARY, LIST_SUFFIXES, SUMMARY, ScreenedSheet
from porteira.core.errors import PorteiraError
from porteira.core.language import Language, _, speaking
from porteira.formats.spreadsheet import require_table_suffix
from porteira.present import land_words
from porteira.present import screening_words as words

_HIT_COLUMNS = (
    "link_id verdict verdict_note reviewer line screened_name hit_on list listed_entry score "
    "reason status"
)


def require_outputs(source: Path, output: Path | None, hits: Path | None) -> None:
    """Refuse, before any work, to write over the user's file or over verdicts."""
    for path in filter(None, (output, hits)):
        require_table_suffix(path)
    if output and output.exists() and source.exists() and output.samefile(source):
        raise PorteiraError(
            _("--output is {source} itself. Name another file.").format(source=source)
        )
    if hits and output and hits.resolve() == output.resolve():
        raise PorteiraError(_("--hits and --output are the same file. Name another."))
    if hits and hits.exists():
        raise PorteiraError(
            _("{hits} exists, and may hold verdicts. Name another file.").format(hits=hits)
        )


def default_output(source: Path, screening: Screening) -> Path:
    suffix = ".xlsx" if screening.source.separator is None else ".csv"
    return source.with_name(f"{source.stem}_screened{suffix}")


def screened_table(screening: Screening) -> Iterator[Sequence[str]]:
    """Yield a header, and each of the user's rows followed by its findings."""
    header, own_cells = _own_columns(screening.source.sheets)
    lists = [each["list"] for each in screening.lists]
    by_list = [name + suffix for suffix in LIST_SUFFIXES for name in lists]
    yield [*header, *SUMMARY, *FURTHER_SUMMARY, *by_list]
    with speaking(Language.ENGLISH):
        day, dates = str(screening.day), list(map(words.list_date, screening.lists))
    for screened in screening.rows():
        result = screened.result
        evidence = dict.fromkeys(lists, "")
        for name, hits in groupby(screened.hits, lambda hit: hit["list"]):
            evidence[name] = words.evidence(list(hits))
        yield [
            *own_cells(screened),
            result["screening"],
            result["adverse_today"] or "",
            result["owners"] or "",
            words.note(result),
            _relations(result["hit_on"]),
            _relations(result["sanction_on"]),
            result["chain"],
            words.chain_evidence(screened.chain_findings),
            result["land"],
            land_words.evidence(screened.properties),
            day,
            *result["statuses"],
            *evidence.values(),
            *dates,
        ]


def hits_table(screening: Screening) -> Iterator[Sequence[str]]:
    """Yield a header, and each hit that can take a verdict, followed by the user's row."""
    header, own_cells = _own_columns(screening.source.sheets)
    yield [*_HIT_COLUMNS.split(), *(f"your {heading}" for heading in header)]
    for screened in screening.rows():
        for hit in (each for each in screened.hits if each["takes_verdict"]):
            yield [
                hit["hit_key"],
                *[""] * 3,
                str(screened.row.line),
                hit["screened_name"] or "",
                _relations(hit["relation"]),
                hit["list"],
                words.entry(hit),
                "" if hit["score"] is None else f"{hit['score']:.2f}",
                words.reason(hit),
                hit["status"].replace("_", " "),
                *own_cells(screened),
            ]


@cache
@speaking(Language.ENGLISH)
def _relations(values: str | None) -> str:
    return words.relations(values)


def _own_columns(
    sheets: Sequence[ScreenedSheet],
) -> tuple[Sequence[str], Callable[[ScreenedRow], Sequence[str]]]:
    """Return one header for all sheets, and a function that puts a row's cells under it."""
    if len(sheets) == 1:
        return sheets[0].header, lambda screened: screened.row.cells
    keys = {sheet.name: _numbered(sheet.header) for sheet in sheets}
    columns = list(dict.fromkeys(key for each in keys.values() for key in each))

    def cells(screened: ScreenedRow) -> Sequence[str]:
        own = dict(zip(keys[screened.sheet.name], screened.row.cells, strict=True))
        return [*(own.get(column, "") for column in columns), screened.sheet.name]

    return [*(heading for heading, _position in columns), "sheet"], cells


def _numbered(header: Sequence[str]) -> list[tuple[str, int]]:
    """Tell apart the columns that share a heading."""
    return [(heading, header[:at].count(heading)) for at, heading in enumerate(header)]
