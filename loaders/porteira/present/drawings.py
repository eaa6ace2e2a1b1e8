"""Who owns what, and the routes that animals took, as diagrams."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

from porteira.answers.records import Record
from porteira.core.language import _
from porteira.present.diagram import Arrow, Node, diagram
from porteira.present.document import Section
from porteira.present.subject_columns import joined
from porteira.present.values import fixed
from porteira.present.wording import tax_number

_MOST_TIES, _MOST_ROUTES = 24, 12


def ownership_diagram(owners: Section, companies: Section) -> Record | None:
    """Draw the first rows of both tables, each partner left of its company."""
    nodes: dict[Hashable, Node] = {}
    arrows: dict[tuple[str, str], Arrow] = {}
    for section, near_end in ((owners, "company"), (companies, "owner")):
        words = {column.field: column.text for column in section.columns}
        for row in section.rows[:_MOST_TIES]:
            for end in ("owner", "company"):
                is_subject = end == near_end and row["depth"] == 1
                if is_subject or row[f"{end}_ref"] not in nodes:
                    nodes[row[f"{end}_ref"]] = Node(
                        row[f"{end}_name"] or _("no name"),
                        tax_number(row[f"{end}_tax_number"]),
                        row[f"{end}_ref"],
                        "subject" if is_subject else "",
                    )
            ends = row["owner_ref"], row["company_ref"]
            is_unsure = not row["is_current"] or row["link_tier"] != "exact"
            title = joined(words["role"](row), words["is_current"](row))
            arrows.setdefault(ends, Arrow(*ends, title, fixed(row["role"]), is_unsure))
    if not arrows:
        return None
    is_cut = max(len(owners.rows), len(companies.rows)) > _MOST_TIES
    return diagram(nodes, list(arrows.values()), column_gap=150) | {"is_cut": is_cut}


def route_origin(row: Record) -> Node:
    """Return where the route of a row starts, in a walk forward or back from a plant."""
    if "farm_ref" in row:
        return _place(row["farm_name"], row["farm_owner"], row["farm_ref"], "subject")
    return _place(row["name"] or row["code"], row["farmer"], row["supplier_ref"], "subject")


def route_stop(stop: Record) -> Node:
    name = stop["name"] or stop["code"]
    if stop["is_gathering"]:
        return _place(name, _("auction or fair"), stop["stop_ref"], "gathering")
    return _place(name, stop["farmer"], stop["stop_ref"], "plant" if stop["days"] is None else "")


def route_diagram(rows: Sequence[Record]) -> Record | None:
    """Draw the first routes that differ in where they stop."""
    routes = dict.fromkeys((route_origin(row), *map(route_stop, row["stops"])) for row in rows)
    nodes: dict[Hashable, Node] = {}
    arrows: dict[tuple[Hashable, Hashable], Arrow] = {}
    for route in list(routes)[:_MOST_ROUTES]:
        # A stop is shared only by routes that go on alike, so every path drawn is a route.
        keys: list[Hashable] = [route[0], *(route[at:] for at in range(1, len(route)))]
        nodes.update(zip(keys, route, strict=True))
        for start, end in pairwise(keys):
            title = _("Permits from {origin} to {destination}").format(
                origin=nodes[start].name, destination=nodes[end].name
            )
            arrows[start, end] = Arrow(start, end, title)
    if not arrows:
        return None
    return diagram(nodes, list(arrows.values())) | {"is_cut": len(routes) > _MOST_ROUTES}


def _place(name: str | None, note: str | None, ref: str | None, tone: str) -> Node:
    return Node(name or note or _("not identified"), (name and note) or "", ref, tone)
