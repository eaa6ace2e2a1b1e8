"""An ownership tree as lines of text, or as JSON."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from porteira.answers.owners import Listing, Owner, Ownership
from porteira.present import screening_words as words

_WHY_STOPPED = {
    "listed_company": "a listed company, whose shareholders the registry does not name",
    "fund": "a fund, whose investors are not public",
    "foreign_partner": "a foreign partner",
    "cycle": "a cycle: it is one of its own owners",
    "depth_limit": "the depth limit; raise --depth to go on",
    "shown_elsewhere": "its partners are shown elsewhere in this tree",
    "no_partners": "the registry names no partners",
    "not_in_registry": "not in the registry that is loaded",
}


def as_json(ownership: Ownership) -> str:
    def without_id(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: value for name, value in fields if name != "id"}

    gaps = {each["list"]: each["gap"] for each in ownership.lists_not_checked}
    tree = asdict(ownership.company, dict_factory=without_id)
    tree |= {"on": ownership.on, "lists_not_checked": list(gaps), "list_gaps": gaps}
    return json.dumps(tree, default=str, ensure_ascii=False, indent=2)


def as_lines(ownership: Ownership) -> Iterator[str]:
    yield f"Partners on {ownership.on}. The registry gives no percentages."
    yield from _branch(ownership.company, "", "")
    by_reason = defaultdict(list)
    for each in ownership.lists_not_checked:
        by_reason[words.list_gap(each)].append(each["list"])
    for reason, lists in by_reason.items():
        yield f"Not checked ({reason}): {', '.join(lists)}"


def _branch(owner: Owner, head: str, indent: str) -> Iterator[str]:
    since = owner.entered_on and f"since {owner.entered_on}"
    is_no_owner = owner.relation in ("officer", "representative")
    role = f"{owner.role} ({words.relations(owner.relation)})" if is_no_owner else owner.role
    yield head + _joined(owner.name or "(no name)", owner.document, role, owner.country, since)
    for note in _notes(owner):
        yield f"{indent}{'│' if owner.partners else ' '}  {note}"
    for partner in owner.partners:
        twig, stem = ("└─ ", "   ") if partner is owner.partners[-1] else ("├─ ", "│  ")
        yield from _branch(partner, indent + twig, indent + stem)


def _notes(owner: Owner) -> Iterator[str]:
    if owner.status not in (None, "active"):
        yield words.registration(str(owner.status))
    yield from (f"listed: {_listing(each)}" for each in owner.listings)
    for each in owner.listed_associates:
        who = _joined(each.name or "(no name)", each.role)
        yield f"{words.relations(each.relation)}, {who}, is listed: {_listing(each.listing)}"
    if owner.partners and not any(each.relation in ("owner", "self") for each in owner.partners):
        yield "the registry names no owner of it"
    if owner.unreviewed_candidates:
        yield f"unreviewed candidates: {owner.unreviewed_candidates} (porteira review export)"
    if owner.stopped_at in _WHY_STOPPED:
        yield f"stops: {_WHY_STOPPED[owner.stopped_at]}"
    if owner.administrator:
        yield f"administrator: {owner.administrator}"
    if owner.manager:
        yield f"manager: {owner.manager}"


def _listing(listing: Listing) -> str:
    return _joined(
        f"{listing.list} {listing.entry_id}",
        listing.category,
        words.standing(listing.standing),
        listing.starts_on and f"from {listing.starts_on}",
        listing.ends_on and f"until {listing.ends_on}",
        None if listing.is_still_published else "since removed from the list",
        f"{listing.link_tier} link",
    )


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
