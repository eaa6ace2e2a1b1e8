"""Links to judge one at a time, each with what is known of its two ends."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum

from porteira.answers.records import Record, RecordReader
from porteira.answers.review import (
    HIT_VERDICTS,
    VERDICTS,
    Verdict,
    land_verdicts,
    landed_verdicts,
    login_name,
)
from porteira.answers.screen import Screening
from porteira.builds.ledger import Ledger, open_current, read_ledger
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import masked
from porteira.core.settings import Settings
from porteira.warehouse.reader import Warehouse, open_warehouse

_LINKS_PER_PAGE, _MOST_COMPANIES = 10, 5
_ORIGIN = "web app"
_QUEUE = """
    select *, case
        when verdict_key in (select * from unnest($judged)) then 'judged'
        when tier = 'candidate' then 'waiting'
        else 'probable'
    end as queue
    from {links} where tier != 'exact'
"""
# What tells namesakes apart, for each kind of end.
_FACTS = {
    "entries": """
        select link_id, side, list, entry_id, listings.name as listed_name, category, starts_on,
            ends_on, is_current, party_kind, countries, birth_dates,
            coalesce(cpf, cnpj_root, masked_cpf) as tax_number, coalesce(cpf, cnpj_root) as ref
        from {ends} as ends inner join {listings} as listings on ends.id = listings.entry_key
    """,
    "places": """
        select link_id, side, city, state, authority, description
        from {ends} as ends inner join {entry_history} as entries on ends.id = entries.entry_key
    """,
    "companies": """
        select link_id, side, cnpj as tax_number, cnpj as ref, legal_nature, status, opened_on,
            main_activity, state
        from {ends} as ends inner join {companies} as companies on ends.id = companies.cnpj_root
    """,
    "people": """
        select link_id, side, cpf as tax_number, cpf as ref, max(seen_in) as seen_in
        from {ends} as ends inner join {people} as people on ends.id = people.cpf
        group by link_id, side, cpf
    """,
}
_PARTNERSHIPS = """
    with held as (
        select link_id, side, owner_document, cnpj_root, min(role) as role,
            min(owned_from) as since, count(*) over (partition by link_id, side) as companies
        from {ends} as ends inner join {ownership} as ownership on ends.id = ownership.owner_id
        group by link_id, side, owner_document, cnpj_root
        qualify row_number() over (partition by link_id, side order by cnpj_root) <= {most}
    )
    select link_id, side, owner_document as tax_number, held.companies, role, since,
        held.cnpj_root as company_ref, registry.name, registry.state
    from held left join {companies} as registry on held.cnpj_root = registry.cnpj_root
    order by held.cnpj_root
"""
_SCHEMAS = {
    **dict.fromkeys(("listings", "people", "ownership"), "linking"),
    "entry_history": "lists",
    "companies": "companies",
}


class Queue(StrEnum):
    WAITING = "waiting"
    PROBABLE = "probable"
    JUDGED = "judged"


@dataclass(frozen=True)
class Review:
    """A page of links, best first. Each has a `left` and a `right` record of facts."""

    links: Sequence[Record]
    counts: Mapping[Queue, int]
    page: int
    pages: int
    has_unapplied_verdicts: bool


def review_queue(settings: Settings, queue: Queue = Queue.WAITING, page: int = 1) -> Review:
    """Return a page of a queue, or its last. Verdicts count at once, before any build."""
    verdicts = landed_verdicts(settings, VERDICTS)
    # BigQuery cannot tell the type of an empty list.
    judged = {"judged": ["", *(key for key, each in verdicts.items() if each.verdict)]}
    with _open_links(settings) as (warehouse, has_unapplied_verdicts):
        queued = _QUEUE.format(links=warehouse.relation("linking", "links"))
        found = dict(warehouse.rows(f"select queue, count(*) from ({queued}) group by 1", judged))
        counts = {each: found.get(each, 0) for each in Queue}
        pages = max(1, -(-counts[queue] // _LINKS_PER_PAGE))
        page = min(max(page, 1), pages)
        order = "order by score desc, left_id, link_id"
        shown = warehouse.scratch_table(
            f"select * from ({queued}) where queue = $queue {order} "
            f"limit {_LINKS_PER_PAGE} offset {(page - 1) * _LINKS_PER_PAGE}",
            {**judged, "queue": queue.value},
        )
        reader = RecordReader(warehouse, unmask=False)
        links = reader.all(
            f"select link_id, tier, score, evidence, verdict_key from {shown} {order}"
        )
        ends = _describe_ends(reader, shown)
    for link in links:
        # A masked CPF can be worked out from the key, so it goes no further.
        said = verdicts.get(link.pop("verdict_key"), Verdict(None, None, ""))
        link.update(masked(said._asdict()))
        link.update({side: ends[link["link_id"], side] for side in ("left", "right")})
    return Review(links, counts, page, pages, has_unapplied_verdicts)


def judge_link(settings: Settings, link_id: str, verdict: str | None, note: str | None) -> None:
    """Land a verdict, or with None withdraw one. The tables take it in at their next build."""
    with _open_links(settings) as (warehouse, _unapplied):
        keys = warehouse.rows(
            f"select verdict_key from {warehouse.relation('linking', 'links')} "
            "where link_id = $link_id and tier != 'exact'",
            {"link_id": link_id},
        )
    if not keys:
        raise PorteiraError(_("This link is not in today's data. Load the page again."))
    land_verdicts(settings, VERDICTS, {keys[0][0]: Verdict(verdict, note, login_name())}, _ORIGIN)


def judge_hit(
    settings: Settings, screening: Screening, hit_key: str, verdict: str | None, note: str | None
) -> None:
    """Land a verdict on one of a screening's hits, for the next screening to apply."""
    hits = (hit for row in screening.hits.values() for hit in row)
    if not any(hit["takes_verdict"] and hit["hit_key"] == hit_key for hit in hits):
        raise PorteiraError(_("This hit takes no verdict. Load the page again."))
    land_verdicts(settings, HIT_VERDICTS, {hit_key: Verdict(verdict, note, login_name())}, _ORIGIN)


@contextmanager
def _open_links(settings: Settings) -> Iterator[tuple[Warehouse, bool]]:
    """Yield the warehouse, and whether `links` lacks some verdicts. In all else it is current."""
    with open_warehouse(settings) as warehouse:
        ledger = read_ledger(warehouse)
        if not _before_new_verdicts(ledger).to_build(["links"]):
            yield warehouse, bool(ledger.problem("links"))
            return
    with open_current(settings, ["links"]) as warehouse:
        yield warehouse, False


def _before_new_verdicts(ledger: Ledger) -> Ledger:
    inputs = ledger.builds["links"].input_versions if "links" in ledger.builds else {}
    return replace(ledger, landed={**ledger.landed, VERDICTS: inputs.get(f"raw.{VERDICTS}", "")})


def _describe_ends(reader: RecordReader, links: str) -> dict[tuple[str, str], Record]:
    sides = " union all ".join(
        f"select link_id, '{side}' as side, {side}_kind as kind, {side}_id as id, "
        f"{side}_name as name from {links}"
        for side in ("left", "right")
    )
    tables = {name: reader.warehouse.relation(schema, name) for name, schema in _SCHEMAS.items()}
    tables["ends"] = reader.warehouse.scratch_table(sides)
    ends: dict[tuple[str, str], Record] = defaultdict(lambda: {"partner_of": []})
    for query in ("select link_id, side, kind, name from {ends}", *_FACTS.values()):
        for facts in reader.all(query.format(**tables)):
            ends[facts.pop("link_id"), facts.pop("side")].update(facts)
    for company in reader.all(_PARTNERSHIPS.format(**tables, most=_MOST_COMPANIES)):
        end = ends[company.pop("link_id"), company.pop("side")]
        end.setdefault("tax_number", company.pop("tax_number"))
        end["companies"] = company.pop("companies")
        end["partner_of"].append(company)
    return ends
