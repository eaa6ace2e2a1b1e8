"""The tree of a company's partners, read from `linking.ownership`."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from datetime import date
from typing import Any

from porteira.answers.records import Record
from porteira.answers.screening_stages import LOOKUPS, Stages
from porteira.builds.ledger import open_current
from porteira.core import language
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import masked
from porteira.core.settings import Settings
from porteira.warehouse.reader import Warehouse

_PARTNER = (
    "owner_id, owner_kind, owner_name, owner_document, role, relation, entered_on, country, "
    "stopped_at"
)
_AMONG_IDS = "in (select id from unnest(split($ids, ',')) as id)"


@dataclass(frozen=True)
class Listing:
    list: str
    entry_id: str
    category: str | None
    is_adverse: bool
    starts_on: date | None
    ends_on: date | None
    is_still_published: bool
    link_tier: str
    standing: str


@dataclass(frozen=True)
class Associate:
    """A listed representative, fund's manager or officer whom the tree does not show."""

    name: str | None
    relation: str
    role: str | None
    listing: Listing


@dataclass
class Owner:
    id: str
    kind: str
    name: str | None = None
    document: str | None = None
    role: str | None = None
    relation: str | None = None
    entered_on: date | None = None
    country: str | None = None
    stopped_at: str | None = None
    administrator: str | None = None
    manager: str | None = None
    status: str | None = None
    listings: list[Listing] = field(default_factory=list)
    listed_associates: list[Associate] = field(default_factory=list)
    unreviewed_candidates: int = 0
    partners: list["Owner"] = field(default_factory=list)

    def walk(self) -> Iterator["Owner"]:
        yield self
        for partner in self.partners:
            yield from partner.walk()


@dataclass(frozen=True)
class Ownership:
    company: Owner
    on: date
    lists_not_checked: list[Record]


def find_owners(
    settings: Settings, cnpj: str, on: date | None, depth: int, *, unmask: bool = False
) -> Ownership:
    """Return the partners on a day, or in the newest release."""
    with open_current(settings, [LOOKUPS]) as warehouse:
        day = _day(warehouse, on)
        root = _root_of(warehouse, cnpj, day)
        company = Owner(root, "company", document=root)
        _grow(_Registry(warehouse, day), company, depth)
        if company.stopped_at == "not_in_registry":
            raise PorteiraError(
                _("The registry that is loaded has no company with the root {root}.").format(
                    root=root
                )
            )
        owners = list(company.walk())
        cells = [(0, 0, "self", "party", party) for party in {owner.id for owner in owners}]
        stages = Stages(warehouse, [LOOKUPS], cells, on or date.today())
        _add_listings(owners, stages.records("owner_listings", "list, entry_key, owner_name"))
        unchecked = [each for each in stages.records("lists", "list") if each["gap"]]
    ownership = Ownership(company, day, unchecked)
    return ownership if unmask else masked(ownership)


def _day(warehouse: Warehouse, on: date | None) -> date:
    history = warehouse.relation("companies", "partner_history")
    [(first, newest)] = warehouse.rows(
        f"select (select min(valid_from) from {history}),"
        f" (select max(release_date) from {warehouse.relation('companies', 'companies')})"
    )
    if newest is None:
        raise PorteiraError(_("The company registry is not loaded. Run: porteira run cnpj"))
    first = first or newest
    if on and on < first:
        raise PorteiraError(
            _(
                "The first release of the registry that is loaded is of {first}, so the partners "
                "on {on} are not known. Load an earlier release, or give a later date."
            ).format(first=language.day(first), on=language.day(on))
        )
    return on or date.fromisoformat(str(newest))


def _root_of(warehouse: Warehouse, cnpj: str, day: date) -> str:
    stages = Stages(warehouse, [LOOKUPS], [(0, 0, "self", "cnpj", cnpj)], day)
    parties = [each["party"] for each in stages.records("ids", "party") if each["party"]]
    roots = [str(party) for party in parties if len(party) == 8]
    if not roots:
        refusal = _("Cannot look up {cnpj!r}: it is no valid CPF or CNPJ, and no known root.")
        if parties:
            refusal = _("Cannot look up {cnpj!r}: it is no CNPJ, and only a company has owners.")
        raise PorteiraError(refusal.format(cnpj=cnpj))
    # One root in a hundred also passes as a whole CNPJ that has lost six zeros.
    as_root = re.sub(r"[.\s]", "", cnpj).upper()
    return as_root if as_root in roots else roots[0]


def _grow(registry: "_Registry", company: Owner, depth: int) -> None:
    """Breadth first, so that a holder reached twice is opened where it is nearest."""
    queue: deque[tuple[Owner, frozenset[str]]] = deque([(company, frozenset())])
    opened: set[str] = set()
    while queue:
        holder, below = queue.popleft()
        if holder.id not in registry.roots:
            registry.read([holder.id, *(waiting.id for waiting, _ in queue)])
        name, holder.status = registry.companies.get(holder.id, (None, None))
        holder.name = name or holder.name
        if holder.id in registry.stops:
            holder.stopped_at, holder.administrator, holder.manager = registry.stops[holder.id]
        elif holder.id in below:
            holder.stopped_at = "cycle"
        elif holder.id in opened:
            holder.stopped_at = "shown_elsewhere"
        elif holder.id not in registry.partners:
            is_known = holder.id in registry.companies
            holder.stopped_at = "no_partners" if is_known else "not_in_registry"
        elif len(below) == depth:
            holder.stopped_at = "depth_limit"
        else:
            opened.add(holder.id)
            holder.partners = registry.partners[holder.id]
            queue += [
                (each, below | {holder.id}) for each in holder.partners if not each.stopped_at
            ]


@dataclass
class _Registry:
    """What has been read of the companies in `roots`, as they were on one day."""

    warehouse: Warehouse
    day: date
    roots: set[str] = field(default_factory=set)
    companies: dict[str, list[str | None]] = field(default_factory=dict)
    stops: dict[str, list[str | None]] = field(default_factory=dict)
    partners: dict[str, list[Owner]] = field(default_factory=dict)

    def read(self, roots: list[str]) -> None:
        """Read these companies and those above them, as one query costs the same as a level."""
        above = self._select("holder_root", "linking", "ownership_routes", roots)
        new = {*roots, *(holder for _, holder in above)} - self.roots
        self.roots |= new
        companies = self._select("name, status", "companies", "companies", new)
        self.companies.update({root: facts for root, *facts in companies})
        stops = self._select(
            "stopped_at, administrator, manager", "linking", "ownership_stops", new
        )
        self.stops.update({root: stop for root, *stop in stops})
        rows = self._select(f"seen_from, seen_until, {_PARTNER}", "linking", "ownership", new)
        for root, seen_from, seen_until, *partner in rows:
            if seen_from <= self.day <= (seen_until or self.day):
                self.partners.setdefault(root, []).append(Owner(*partner))
        for root in new & self.partners.keys():
            self.partners[root].sort(key=lambda each: (each.name or "", each.id, each.role or ""))

    def _select(
        self, columns: str, schema: str, table: str, roots: Iterable[str]
    ) -> list[tuple[Any, ...]]:
        relation = self.warehouse.relation(schema, table)
        query = f"select cnpj_root, {columns} from {relation} where cnpj_root {_AMONG_IDS}"
        return self.warehouse.rows(query, {"ids": ",".join(roots)})


def _add_listings(owners: list[Owner], records: list[Record]) -> None:
    by_party = defaultdict(list)
    for record in records:
        by_party[record["party"]].append(record)
    for owner in owners:
        shown = {partner.id for partner in owner.partners}
        for found in by_party[owner.id]:
            if found["owner_id"] in shown:
                continue
            listing = Listing(*(found[each.name] for each in fields(Listing)))
            # A name alone links no one to a sanction.
            if listing.link_tier == "candidate":
                owner.unreviewed_candidates += 1
            elif found["relation"] == "self":
                owner.listings.append(listing)
            else:
                who = found["owner_name"], found["relation"], found["owner_role"]
                owner.listed_associates.append(Associate(*who, listing))
