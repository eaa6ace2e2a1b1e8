"""Hands the candidate links to a person, and lands the verdicts that come back."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from porteira.answers.near_names import land_near_names
from porteira.builds.ledger import ensure_current
from porteira.core.errors import PorteiraError
from porteira.core.settings import Settings
from porteira.formats.spreadsheet import require_table_suffix, write_table
from porteira.formats.tabular import column_name, open_table
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.raw_store import RawStore, RawTable
from porteira.warehouse.reader import open_warehouse
from porteira.warehouse.runs import recorded_run
from porteira.warehouse.send import send_landed

VERDICTS = "review_verdicts"
_SHOWN = (
    "link_id verdict verdict_note left_name right_name evidence score tier method "
    "left_kind left_id right_kind right_id"
)
_WORDS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y", "sim", "s", "aceito"), "accepted"),
    **dict.fromkeys(("reject", "rejected", "no", "n", "nao", "rejeitado"), "rejected"),
    "undo": None,
}
_LINK_ID = re.compile(r"L[0-9a-f]{24}")

Verdict = tuple[str | None, str | None]


@dataclass(frozen=True)
class Import:
    verdicts: Counter[str | None]
    changed: int
    unknown_links: int


def export_candidates(
    settings: Settings, path: Path, mask: Callable[[str], str], *, near: bool, everything: bool
) -> int:
    """Write the candidates that await a verdict, or every link that can take one."""
    require_table_suffix(path)
    if path.exists():
        raise PorteiraError(f"{path} exists, and may hold verdicts. Name another file.")
    if near:
        land_near_names(settings)
    ensure_current(settings, ["links"])
    wanted = "tier != 'exact'" if everything else "tier = 'candidate' and verdict is null"
    header = _SHOWN.split()
    with open_warehouse(settings) as warehouse:
        links = f"from {warehouse.relation('linking', 'links')} where {wanted}"
        [(count,)] = warehouse.rows(f"select count(*) {links}")
        query = f"select {', '.join(header)} {links} order by score desc, left_id, link_id"

        def rows() -> Iterator[Sequence[str]]:
            yield header
            for batch in warehouse.batches(query):
                for link in batch.to_pylist():
                    link_id, *rest = {**link, "score": f"{link['score']:.3g}"}.values()
                    yield [link_id, *(mask(text or "") for text in rest)]

        write_table(path, rows())
    return int(count)


def import_verdicts(settings: Settings, path: Path) -> Import:
    """Add a file's verdicts to the landed ones. A link's newest verdict is the one that counts."""
    store = RawStore(settings.home)
    with recorded_run(settings.home, "land", VERDICTS, {"file": path.name}) as run:
        verdicts = _read_verdicts(path)
        with store.draft(VERDICTS) as draft, scratch_connection(settings) as connection:
            landed = draft.previous.tables[VERDICTS] if draft.previous else RawTable()
            known: dict[str, Verdict] = {}
            if landed.parts:
                earlier = f"from ({store.query(VERDICTS, landed)}) order by import_number"
                rows = connection.execute(f"select link_id, verdict, note {earlier}").fetchall()
                known = {link_id: (verdict, note) for link_id, verdict, note in rows}
            news = [(link, *said) for link, said in verdicts.items() if known.get(link) != said]
            if news:
                columns = [pa.array(column, pa.string()) for column in zip(*news, strict=True)]
                connection.register("news", pa.table(columns, ["link_id", "verdict", "note"]))
                part = draft.write(
                    connection,
                    "select *, $file as source_file, $number::bigint as import_number, "
                    "now() as landed_at from news",
                    {"file": path.name, "number": len(landed.parts) + 1},
                )
                draft.publish({VERDICTS: RawTable((*landed.parts, part))})
        run.rows_in, run.rows_out = len(verdicts), len(news)
    send_landed(settings, [VERDICTS])
    ensure_current(settings, ["links"])
    with open_warehouse(settings) as warehouse:
        judged = f"from {warehouse.relation('linking', 'links')} where verdict is not null"
        applied = {link_id for (link_id,) in warehouse.rows(f"select link_id {judged}")}
    unknown = sum(bool(said) and link not in applied for link, (said, _) in verdicts.items())
    return Import(Counter(said for said, _ in verdicts.values()), len(news), unknown)


def _read_verdicts(path: Path) -> dict[str, Verdict]:
    verdicts: dict[str, Verdict] = {}
    with open_table(path, "link_id|verdict") as table:
        link_at, verdict_at = table.column("link_id"), table.column("verdict")
        note_at = table.find("(verdict_)?note")
        for row in table.rows:
            link, word = row.cells[link_at].capitalize(), row.cells[verdict_at]
            if not word:
                continue
            where = f"{path}, line {row.line}"
            if column_name(word) not in _WORDS or "?" in word:
                raise PorteiraError(
                    f"{where}: {word!r} is no verdict. Write accept, reject or undo, or leave it "
                    "empty. Nothing was imported."
                )
            if not _LINK_ID.fullmatch(link):
                raise PorteiraError(f"{where}: {link!r} is no link_id. Nothing was imported.")
            verdict = _WORDS[column_name(word)]
            note = None if note_at is None else row.cells[note_at] or None
            if verdicts.setdefault(link, (verdict, note))[0] != verdict:
                raise PorteiraError(
                    f"{where}: {link} has another verdict on an earlier line. Nothing was imported."
                )
    if not verdicts:
        raise PorteiraError(f"{path} has no verdicts. Write accept or reject in that column.")
    return verdicts
