"""Hands the candidate links to a person, and lands the verdicts on links and on screened rows."""

import getpass
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from porteira.builds.ledger import ensure_current, open_current
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import masked
from porteira.core.settings import Settings
from porteira.formats.spreadsheet import require_table_suffix, write_table
from porteira.formats.tabular import column_name, open_table
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.landing import open_landing
from porteira.warehouse.raw_store import RawStore, RawTable
from porteira.warehouse.reader import Warehouse

VERDICTS, HIT_VERDICTS = "review_verdicts", "hit_verdicts"
_SHOWN = (
    "link_id verdict verdict_note left_name right_name evidence score tier method "
    "left_kind left_id right_kind right_id"
)
_WORDS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y", "sim", "s", "aceito"), "accepted"),
    **dict.fromkeys(("reject", "rejected", "no", "n", "nao", "rejeitado"), "rejected"),
    "undo": None,
}
# L for a link, and H for a hit on a user's row.
_LINK_ID = re.compile(r"[LH][0-9a-f]{24}")


class Verdict(NamedTuple):
    verdict: str | None
    note: str | None
    reviewer: str


@dataclass(frozen=True)
class Import:
    verdicts: Counter[str | None]
    changed: int
    unknown_links: int


def export_candidates(
    settings: Settings, path: Path, *, everything: bool, unmask: bool = False
) -> int:
    """Write the candidates that await a verdict, or every link that can take one."""
    require_table_suffix(path)
    if path.exists():
        raise PorteiraError(
            _("{path} exists, and may hold verdicts. Name another file.").format(path=path)
        )
    wanted = "tier != 'exact'" if everything else "tier = 'candidate' and verdict is null"
    header = _SHOWN.split()
    with open_current(settings, ["links"]) as warehouse:
        links = f"from {warehouse.relation('linking', 'links')} where {wanted}"
        [(count,)] = warehouse.rows(f"select count(*) {links}")
        query = f"select {', '.join(header)} {links} order by score desc, left_id, link_id"

        def rows() -> Iterator[Sequence[str]]:
            yield header
            for batch in warehouse.batches(query):
                for link in batch.to_pylist():
                    shown = {**link, "score": f"{link['score']:.3g}"}
                    yield [text or "" for text in (shown if unmask else masked(shown)).values()]

        write_table(path, rows())
    return int(count)


def import_verdicts(settings: Settings, path: Path, reviewer: str | None = None) -> Import:
    """Add a file's verdicts to the landed ones. The newest on a link or hit is the one that counts.

    `reviewer`, or else the login name, stands for the rows that name no reviewer.
    """
    said = _read_verdicts(path, reviewer or login_name())
    on_hits = {key: each for key, each in said.items() if key.startswith("H")}
    changed = land_verdicts(settings, HIT_VERDICTS, on_hits, path.name) if on_hits else 0
    unknown = 0
    if on_links := {key: each for key, each in said.items() if key not in on_hits}:
        with open_current(settings, ["links"]) as warehouse:
            keys = _verdict_keys(warehouse, set(on_links))
        verdicts = {keys.get(link, link): each for link, each in on_links.items()}
        changed += land_verdicts(settings, VERDICTS, verdicts, path.name)
        ensure_current(settings, ["links"])
        unknown = sum(bool(each.verdict) and link not in keys for link, each in on_links.items())
    return Import(Counter(each.verdict for each in said.values()), changed, unknown)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise PorteiraError(
            _("This account has no name. Say who judged, with --by NAME.")
        ) from None


def _verdict_keys(warehouse: Warehouse, link_ids: set[str]) -> dict[str, str]:
    """The key that each link's verdict is stored under. Release 0.1.0 exported the keys as ids."""
    links = f"from {warehouse.relation('linking', 'links')} where tier != 'exact'"
    return {
        name: key
        for batch in warehouse.batches(f"select link_id, verdict_key {links}")
        for link_id, key in zip(*batch.to_pydict().values(), strict=True)
        for name in (link_id, key)
        if name in link_ids
    }


def landed_verdicts(settings: Settings, table: str) -> dict[str, Verdict]:
    """Return the newest verdict on each link or hit."""
    store = RawStore(settings.home)
    if not (manifest := store.manifest(table)) or not manifest.tables[table].parts:
        return {}
    with scratch_connection(settings) as connection:
        stored = f"from ({store.query(table, manifest.tables[table])}) order by import_number"
        rows = connection.sql(stored).to_arrow_table().to_pylist()
    # Release 0.1.0 stored no reviewer.
    return {r["link_id"]: Verdict(r["verdict"], r["note"], r.get("reviewer") or "") for r in rows}


def land_verdicts(
    settings: Settings, table: str, verdicts: dict[str, Verdict], file_name: str
) -> int:
    """Land the verdicts that are new or changed, and return their number."""
    with open_landing(settings, table, {"file": file_name}) as (run, draft, connection):
        landed = draft.previous.tables[table] if draft.previous else RawTable()
        known = {link: said[:2] for link, said in landed_verdicts(settings, table).items()}
        news = [(link, *said) for link, said in verdicts.items() if known.get(link) != said[:2]]
        if news:
            columns = [pa.array(column, pa.string()) for column in zip(*news, strict=True)]
            connection.register("news", pa.table(columns, ["link_id", *Verdict._fields]))
            part = draft.write(
                connection,
                "select *, $file as source_file, $number::bigint as import_number, "
                "now() as landed_at from news",
                {"file": file_name, "number": len(landed.parts) + 1},
            )
            draft.publish({table: RawTable((*landed.parts, part))})
        run.rows_in, run.rows_out = len(verdicts), len(news)
    return len(news)


def _read_verdicts(path: Path, reviewer: str) -> dict[str, Verdict]:
    verdicts: dict[str, Verdict] = {}
    with open_table(path, "link_id|verdict") as table:
        link_at, verdict_at = table.column("link_id"), table.column("verdict")
        note_at, reviewer_at = table.find("(verdict_)?note"), table.find("reviewer")
        for row in table.rows:
            link, word = row.cells[link_at].capitalize(), row.cells[verdict_at]
            if not word:
                continue
            where = _("{path}, line {line}").format(path=path, line=row.line)
            if column_name(word) not in _WORDS or "?" in word:
                raise PorteiraError(
                    _(
                        "{where}: {word!r} is no verdict. Write accept, reject or undo, or leave "
                        "it empty. Nothing was imported."
                    ).format(where=where, word=word)
                )
            if not _LINK_ID.fullmatch(link):
                raise PorteiraError(
                    _("{where}: {link!r} is no link_id. Nothing was imported.").format(
                        where=where, link=link
                    )
                )
            verdict = _WORDS[column_name(word)]
            note = None if note_at is None else row.cells[note_at] or None
            named = None if reviewer_at is None else row.cells[reviewer_at]
            if verdicts.setdefault(link, Verdict(verdict, note, named or reviewer))[0] != verdict:
                raise PorteiraError(
                    _(
                        "{where}: {link} has another verdict on an earlier line. Nothing was "
                        "imported."
                    ).format(where=where, link=link)
                )
    if not verdicts:
        raise PorteiraError(
            _("{path} has no verdicts. Write accept or reject in that column.").format(path=path)
        )
    return verdicts
