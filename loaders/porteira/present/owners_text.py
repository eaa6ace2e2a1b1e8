"""An ownership tree as lines of text, or as JSON."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from porteira.answers.owners import Listing, Owner, Ownership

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


def as_json(ownership: Ownership, mask: Callable[[str], str]) -> str:
    def shown(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: mask(v) if isinstance(v, str) else v for name, v in fields if name != "id"}

    tree = asdict(ownership, dict_factory=shown)
    return json.dumps({**tree.pop("company"), **tree}, default=str, ensure_ascii=False, indent=2)


def as_lines(ownership: Ownership) -> Iterator[str]:
    yield f"Partners on {ownership.on}. The registry gives no percentages."
    yield from _branch(ownership.company, "", "")
    if ownership.lists_not_checked:
        yield f"Not checked, as not loaded in full: {', '.join(ownership.lists_not_checked)}"


def _branch(owner: Owner, head: str, indent: str) -> Iterator[str]:
    since = owner.entered_on and f"since {owner.entered_on}"
    yield head + _joined(
        owner.name or "(no name)", owner.document, owner.role, owner.country, since
    )
    for note in _notes(owner):
        yield f"{indent}{'│' if owner.partners else ' '}  {note}"
    for partner in owner.partners:
        twig, stem = ("└─ ", "   ") if partner is owner.partners[-1] else ("├─ ", "│  ")
        yield from _branch(partner, indent + twig, indent + stem)


def _notes(owner: Owner) -> Iterator[str]:
    yield from map(_listing, owner.listings)
    if owner.unreviewed_candidates:
        yield f"unreviewed candidates: {owner.unreviewed_candidates} (porteira review export)"
    if owner.stopped_at in _WHY_STOPPED:
        yield f"stops: {_WHY_STOPPED[owner.stopped_at]}"
    if owner.administrator:
        yield f"administrator: {owner.administrator}"
    if owner.manager:
        yield f"manager: {owner.manager}"


def _listing(listing: Listing) -> str:
    return "listed: " + _joined(
        f"{listing.list} {listing.entry_id}",
        listing.category,
        None if listing.is_adverse else "not adverse",
        listing.starts_on and f"from {listing.starts_on}",
        listing.ends_on and f"until {listing.ends_on}",
        None if listing.is_still_published else "since removed from the list",
        f"{listing.link_tier} link",
    )


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
