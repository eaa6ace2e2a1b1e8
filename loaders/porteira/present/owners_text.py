"""An ownership tree as lines of text, or as JSON."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from porteira.answers.owners import Listing, Owner, Ownership
from porteira.core.language import N_, _
from porteira.present import screening_words as words
from porteira.present.values import fixed
from porteira.present.wording import dated

_WHY_STOPPED = {
    "listed_company": N_("a listed company, whose shareholders the registry does not name"),
    "fund": N_("a fund, whose investors are not public"),
    "foreign_partner": N_("a foreign partner"),
    "cycle": N_("a cycle: it is one of its own owners"),
    "depth_limit": N_("the depth limit; raise --depth to go on"),
    "shown_elsewhere": N_("its partners are shown elsewhere in this tree"),
    "no_partners": N_("the registry names no partners"),
    "not_in_registry": N_("not in the registry that is loaded"),
}


def as_json(ownership: Ownership) -> str:
    def without_id(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: value for name, value in fields if name != "id"}

    gaps = {each["list"]: each["gap"] for each in ownership.lists_not_checked}
    tree = asdict(ownership.company, dict_factory=without_id)
    tree |= {"on": ownership.on, "lists_not_checked": list(gaps), "list_gaps": gaps}
    return json.dumps(tree, default=str, ensure_ascii=False, indent=2)


def as_lines(ownership: Ownership) -> Iterator[str]:
    yield _("Partners on {day}. The registry gives no percentages.").format(day=dated(ownership.on))
    yield from _branch(ownership.company, "", "")
    by_reason = defaultdict(list)
    for each in ownership.lists_not_checked:
        by_reason[words.list_gap(each)].append(each["list"])
    for reason, lists in by_reason.items():
        yield _("Not checked ({reason}): {lists}").format(reason=reason, lists=", ".join(lists))


def _branch(owner: Owner, head: str, indent: str) -> Iterator[str]:
    since = owner.entered_on and _("since {day}").format(day=dated(owner.entered_on))
    is_no_owner = owner.relation in ("officer", "representative")
    role = fixed(owner.role)
    if is_no_owner:
        role = f"{role} ({words.relations(owner.relation)})".lstrip()
    yield head + _joined(owner.name or _("(no name)"), owner.document, role, owner.country, since)
    for note in _notes(owner):
        yield f"{indent}{'│' if owner.partners else ' '}  {note}"
    for partner in owner.partners:
        twig, stem = ("└─ ", "   ") if partner is owner.partners[-1] else ("├─ ", "│  ")
        yield from _branch(partner, indent + twig, indent + stem)


def _notes(owner: Owner) -> Iterator[str]:
    if owner.status not in (None, "active"):
        yield words.registration(str(owner.status))
    yield from (_("listed: {listing}").format(listing=_listing(each)) for each in owner.listings)
    for each in owner.listed_associates:
        who = _joined(each.name or _("(no name)"), fixed(each.role))
        yield _("{relation}, {who}, is listed: {listing}").format(
            relation=words.relations(each.relation), who=who, listing=_listing(each.listing)
        )
    if owner.partners and not any(each.relation in ("owner", "self") for each in owner.partners):
        yield _("the registry names no owner of it")
    if owner.unreviewed_candidates:
        yield _("unreviewed candidates: {count} (porteira review export)").format(
            count=owner.unreviewed_candidates
        )
    if owner.stopped_at in _WHY_STOPPED:
        yield _("stops: {reason}").format(reason=_(_WHY_STOPPED[owner.stopped_at]))
    if owner.administrator:
        yield _("administrator: {name}").format(name=owner.administrator)
    if owner.manager:
        yield _("manager: {name}").format(name=owner.manager)


def _listing(listing: Listing) -> str:
    return _joined(
        f"{listing.list} {listing.entry_id}",
        listing.category,
        words.standing(listing.standing),
        listing.starts_on and _("from {starts_on}").format(starts_on=dated(listing.starts_on)),
        listing.ends_on and _("until {ends_on}").format(ends_on=dated(listing.ends_on)),
        None if listing.is_still_published else _("since removed from the list"),
        _("{tier} link").format(tier=fixed(listing.link_tier)),
    )


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
