"""Where each figure leads: to the permits that it counts, or to the list entries behind it."""

from typing import Any

from flask import url_for

from porteira.answers.party_permits import UNSTATED
from porteira.answers.records import Record
from porteira.present.table_order import RANGE
from porteira.web.choices import Scope

_TRAFFIC = ("permits", "head", "head_at_most", "permit_head")
_EXPOSED = ("exposed_head", "exposed_share", "exposed_suppliers", "headline_head")


def tab_address(ref: str, tab: str, table: str | None = None, /, **query: Any) -> str:
    """Return a tab of a subject's page. `only` keeps the rows of `table` that have its values."""
    only = {f"{table}.{name}": value for name, value in query.pop("only", {}).items()}
    return url_for("subjects.show", identifier=ref, tab=tab, _anchor=table, **query, **only)


def permits_between(origin: str | None, destination: str | None, **query: Any) -> str | None:
    if origin:
        return tab_address(origin, "permits", "gtas", other=destination or UNSTATED, **query)
    return destination and tab_address(destination, "permits", "gtas", other=UNSTATED, **query)


def of_profile(ref: str, key: str, name: str, row: Record) -> str | None:
    """In the sections of `show`."""
    if name not in _TRAFFIC:
        return None
    if key == "farms":
        return tab_address(row["ref"], "permits")
    if key == "leads":
        period = {"transport_date": f"{row['first_on']}{RANGE}{row['last_on']}"}
        only = period if row["first_on"] else {}
        # The animals may have come through an auction, so the permits are sought at the seller.
        return row["ref"] and tab_address(row["ref"], "permits", "gtas", direction="out", only=only)
    by = {"year": row["year"]} if key == "permits" else {"other": row["ref"]}
    stated = {name: value or UNSTATED for name, value in {**by, "species": row["species"]}.items()}
    return tab_address(ref, "permits", direction=row["direction"], **stated)


def of_forward_trace(ref: str, scope: Scope, key: str, name: str, row: Record) -> str | None:
    if name == "exposed_head":
        return tab_address(row.get("farm_ref") or row["ref"], "summary", "listings")
    if name not in (*_TRAFFIC, "onward_head"):
        return None
    if key == "farms":
        return tab_address(row["ref"], "permits", direction="out", species=scope.species)
    if key == "stops" and row["stop_ref"]:
        if name == "onward_head":
            return tab_address(row["stop_ref"], "permits", direction="out", species=scope.species)
        other = row["farm_ref"] if row["tier"] == 1 else None
        ends = {"direction": "in", "other": other, "species": scope.species}
        return tab_address(row["stop_ref"], "permits", **ends)
    if key == "destinations":
        only = {each: row[each] or "" for each in ("farm_ref", "plant_ref", "tier", "year")}
        return tab_address(ref, "destinations", "routes", only=only, **scope.query())
    return None


def of_plant_trace(ref: str, scope: Scope, key: str, name: str, row: Record) -> str | None:
    query = scope.query()
    if key in ("tiers", "years"):
        if key == "years" and not row["year"]:
            return None
        return _of_tier(ref, name, row["tier"], query | {"year": row.get("year", scope.year)})
    if key == "shed":
        tiers = {"direct_head": {"tier": 1}, "indirect_head": {"tier": 2}, "city": {}}
        if name == "is_listed":
            return tab_address(ref, "exposures", "exposures", only=_town(row), **query)
        if name in tiers:
            return tab_address(
                ref, "suppliers", "suppliers", only=_town(row) | tiers[name], **query
            )
    if not (supplier := row.get("supplier_ref")):
        return None
    evidence = {"supplier": supplier, **query}
    if name in ("listed_in", "lead_kinds"):
        return tab_address(ref, "evidence", **evidence)
    if name == "entries":
        return tab_address(supplier, "summary", "listings")
    if name == "land":
        return tab_address(supplier, "land")
    if name not in _TRAFFIC or key == "permits":
        return None
    if key not in ("suppliers", "land"):
        finding = {"exposures": "exposure", "leads": "lead", "past_events": "past_event"}[key]
        only = {"finding": finding, "tier": row["tier"]}
        return tab_address(ref, "evidence", "permits", only=only, **evidence)
    if key == "suppliers" and row["tier"] == 1 and not row["through_gathering"]:
        ends = {"direction": "in", "other": supplier, "species": scope.species}
        return tab_address(ref, "permits", year=scope.year, **ends)
    only = {"plant_ref": ref, "tier": row["tier"]}
    return tab_address(supplier, "destinations", "routes", only=only, **query)


def of_ranking(scope: Scope, filters: Record, key: str, name: str, row: Record) -> str | None:
    query = scope.query() | {each: row[each] for each in ("year", "list") if row.get(each)}
    is_exposure = "exposed" in name or name == "headline_head"
    tabs = {"open_leads": "leads", "unchecked_head": "checks", "head": "summary", "name": "summary"}
    if not (tab := "exposures" if is_exposure else tabs.get(name)) and name != "plants":
        return None
    if "plant_ref" not in row:
        narrower = {
            "state": row.get("state"),
            "group": row.get("group_id") or row.get("group_name"),
        }
        query |= filters | {each: value for each, value in narrower.items() if value}
        return url_for("ranking.show", **query)
    tier = {"direct": 1, "headline": 1, "indirect": 2}.get(name.partition("_")[0])
    only = {"tier": tier} if tier else {}
    return tab_address(
        row["plant_ref"], tab or "summary", tab if tier else None, only=only, **query
    )


def _of_tier(ref: str, name: str, tier: int, query: Record) -> str | None:
    if name in _EXPOSED:
        return tab_address(ref, "exposures", "exposures", only={"tier": tier}, **query)
    if name in ("suppliers", "possible_suppliers", "head"):
        return tab_address(ref, "suppliers", "suppliers", only={"tier": tier}, **query)
    tabs = {"year": "summary", "unchecked_permits": "checks", "unknown_head": "checks"}
    return tab_address(ref, tabs[name], **query) if name in tabs else None


def _town(row: Record) -> Record:
    return {"geocode": row["geocode"] or ""}
