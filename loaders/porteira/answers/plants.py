"""Plants ranked by the head that came from listed suppliers, with the figures of `trace`."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from anyascii import anyascii

from porteira.answers.chain_stages import ChainStages
from porteira.answers.findings import OWNERS
from porteira.answers.plant_choice import CATTLE, species_key
from porteira.answers.provenance import sources_of
from porteira.answers.records import Record, RecordReader
from porteira.builds.ledger import open_current
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import masked
from porteira.core.settings import Settings
from porteira.core.tax_numbers import CNPJ_LENGTH, CNPJ_ROOT_LENGTH, at_length, without_punctuation

MODELS = ("ranking_queries", "finding_queries", "method")
DEEPEST_TIER = 2
# For each way to total, the column that sets rows apart and those that name a row.
_TOTALS_BY = {
    "plant": (
        "plant_id",
        "plant_id as plant_ref, name, tax_number, code, sif_number, kind, cnpj_root as group_id, "
        "group_name, geocode, city, state",
    ),
    "group": ("group_key", "group_key as group_ref, cnpj_root as group_id, group_name"),
    "state": ("state", "state"),
    "year": ("year", "year"),
    "list": ("scope", "scope as list"),
}
_ORDERS = {
    "head": "exposed_head desc nulls last, exposed_share desc nulls last",
    "share": "exposed_share desc nulls last, exposed_head desc nulls last",
}


@dataclass(frozen=True)
class Ranking:
    by: tuple[str, ...]
    sort: str
    species: str
    year: int | None
    depth: int
    states: list[str]
    group: str | None
    vintage: str
    rows: list[Record]
    head_to_no_plant: float
    """Sent for slaughter, in any state, to places that the permits do not identify."""
    lists: list[Record]
    """Those consulted, each with the `obstacle` that keeps it from checking anything."""
    choices: dict[str, list[object]]
    """The `states`, `years`, `species` and `lists` that there are."""
    sources: list[Record]


def rank_plants(
    settings: Settings,
    *,
    states: Sequence[str] = (),
    group: str | None = None,
    year: int | None = None,
    lists: Sequence[str] = (),
    species: str = CATTLE,
    depth: int = DEEPEST_TIER,
    by: Sequence[str] = ("plant",),
    sort: str = "head",
    unmask: bool = False,
) -> Ranking:
    """Return a row for each value of `by`, the most exposed first by `sort`: head or share.

    `group` is a company's CNPJ, its root, or words of its name.
    """
    by = tuple(dict.fromkeys(word.lower() for word in _words(by))) or ("plant",)
    wanted_states = _states(settings, states)
    group = (group or "").strip() or None
    _require_choices(by, sort, depth)
    with open_current(settings, MODELS) as warehouse:
        reader = RecordReader(warehouse, unmask)
        stages = ChainStages.read(
            reader,
            "ranking_queries",
            _words(lists),
            species=species_key(species),
            name=group or "",
            root=_root(group or ""),
        )
        all_plants = stages.table("plant_years")
        choices = _choices(reader, all_plants)
        chosen = _choose_plants(stages, all_plants, choices, wanted_states, group, year)
        lists_table = reader.chains("checkable_lists")
        consulted = f"(select * from {lists_table} where {stages.queries.is_chosen_list})"
        return Ranking(
            by=by,
            sort=sort,
            species=stages.parameters["species"],
            year=year,
            depth=depth,
            states=wanted_states,
            group=group and reader.shown("tax_number", group),
            vintage=stages.queries.method.vintage,
            rows=_rows(stages, chosen, consulted, by, sort, depth, in_one_year=year is not None),
            head_to_no_plant=_head_to_no_plant(stages, year),
            lists=reader.all(f"select list, title, obstacle from {consulted} order by list"),
            choices=choices,
            sources=sources_of(warehouse, MODELS),
        )


def _words(texts: Sequence[str]) -> list[str]:
    joined = texts if isinstance(texts, str) else ",".join(texts)
    return re.findall(r"[^\s,;]+", joined)


def _states(settings: Settings, texts: Sequence[str]) -> list[str]:
    """Return the abbreviations of the states, which may be given by name."""
    with (settings.project / "seeds/places/states.csv").open(encoding="utf-8-sig") as file:
        by_name = {_plain(row["name"]): row["state"] for row in csv.DictReader(file)}
    joined = texts if isinstance(texts, str) else ",".join(texts)
    named = [by_name.get(_plain(text), text) for text in re.split("[,;]", joined)]
    return sorted({word.upper() for word in _words(named)})


def _plain(name: str) -> str:
    return " ".join(anyascii(name).lower().split())


def _require_choices(by: Sequence[str], sort: str, depth: int) -> None:
    for option, given, known in (("--by", by, _TOTALS_BY), ("--sort", [sort], _ORDERS)):
        if unknown := [word for word in given if word not in known]:
            raise PorteiraError(
                _("{option} cannot be {word!r}. Choose from: {names}.").format(
                    option=option, word=unknown[0], names=", ".join(known)
                )
            )
    if not 1 <= depth <= DEEPEST_TIER:
        raise PorteiraError(
            _("The ranking has a depth of 1 or 2. For more tiers, run porteira trace on a plant.")
        )


def _root(group: str) -> str:
    """Return the CNPJ root that the text would be, were it a number."""
    bare = without_punctuation(group)
    is_root = len(bare) <= CNPJ_ROOT_LENGTH
    return at_length(bare, CNPJ_ROOT_LENGTH if is_root else CNPJ_LENGTH)[:CNPJ_ROOT_LENGTH]


def _choices(reader: RecordReader, plants: str) -> dict[str, list[object]]:
    def values(column: str, table: str, condition: str = "true") -> list[object]:
        query = f"select distinct {column} from {table} where {condition} order by 1"
        return [value for (value,) in reader.warehouse.rows(query) if value]

    return {
        "states": values("state", plants),
        "years": values("year", plants),
        "species": values("species", reader.chains("plant_tallies"), "tally = 'delivered'"),
        "lists": values("list", reader.chains("checkable_lists"), f"list != '{OWNERS}'"),
    }


def _head_to_no_plant(stages: ChainStages, year: int | None) -> float:
    in_year = "true" if year is None else f"year = {year:d}"
    [(head,)] = stages.reader.warehouse.rows(
        f"select sum(amount) from {stages.reader.chains('plant_tallies')} "
        f"where tally = 'no plant' and species = $species and {in_year}",
        {"species": stages.parameters["species"]},
    )
    return float(head or 0)


def _choose_plants(
    stages: ChainStages,
    plants: str,
    choices: dict[str, list[object]],
    states: list[str],
    group: str | None,
    year: int | None,
) -> str:
    """Return the plants' years that fit. Fails when none does, and says what there is."""
    warehouse = stages.reader.warehouse
    if not choices["species"]:
        raise PorteiraError(
            _(
                "No permit sends animals to a plant that can be identified. Load permits with "
                "porteira gta land, or set the var supply_chain_vintage to a vintage that you "
                "have."
            )
        )
    for option, key, wanted in (
        ("--species", "species", [stages.parameters["species"]]),
        ("--state", "states", states),
        ("--year", "years", [] if year is None else [year]),
    ):
        if unknown := [each for each in wanted if each not in choices[key]]:
            raise PorteiraError(
                _("No plant fits {option} {value}. Choose from: {names}.").format(
                    option=option, value=unknown[0], names=", ".join(map(str, choices[key]))
                )
            )
    conditions = (
        "state in (select * from unnest($states))" if states else "true",
        "is_in_group" if group else "true",
        "true" if year is None else f"year = {year:d}",
    )
    chosen = warehouse.scratch_table(
        f"select * from {plants} where {' and '.join(conditions)}",
        {"states": states} if states else None,
    )
    if warehouse.rows(f"select 1 from {chosen} limit 1"):
        return chosen
    if group and not warehouse.rows(f"select 1 from {plants} where is_in_group limit 1"):
        raise PorteiraError(
            _(
                "No company with a plant fits {group!r}. To see them all, run: porteira plants "
                "--by group"
            ).format(group=masked(group, "tax_number"))
        )
    raise PorteiraError(_("No plant fits all of these choices together. Leave one out."))


def _rows(
    stages: ChainStages,
    plants: str,
    lists: str,
    by: Sequence[str],
    sort: str,
    depth: int,
    *,
    in_one_year: bool,
) -> list[Record]:
    if "list" in by:
        # A list that can check nothing would only fill the ranking with rows that say so.
        is_shown = "true" if stages.queries.lists else "obstacle is null"
        names = f"select list as scope from {lists} where list != '{OWNERS}' and {is_shown}"
        if not stages.reader.warehouse.rows(f"{names} limit 1"):
            raise PorteiraError(_("No list is loaded. To see them, run: porteira sources"))
        scopes = (
            f"(select scope, list from ({names}) as names cross join {lists} as lists "
            f"where list in (scope, '{OWNERS}'))"
        )
    else:
        scopes = f"(select '' as scope, list from {lists})"
    keys = ", ".join(_TOTALS_BY[word][0] for word in by)
    cells = stages.table("cells", plant_years=plants, scopes=scopes, by=keys)
    shared = {"cells": cells, "scopes": scopes, "depth": f"{depth:d}"}
    totals = stages.table("totals", by_year=str(in_one_year or "year" in by), **shared)
    checks = stages.table("checks", totals=totals, **shared)
    # A supplier may serve several plants, so their suppliers do not add up.
    figures = ("head", "share", "suppliers") if "plant" in by else ("head", "share")
    tiers = ("direct", "indirect")[:depth]
    columns = dict.fromkeys(
        [
            *(column for word in by for column in _TOTALS_BY[word][1].split(", ")),
            *(() if "plant" in by else ("plants",)),
            *("head", "exposed_head", "exposed_share", "headline_head"),
            *(f"{tier}_exposed_{figure}" for tier in tiers for figure in figures),
            *("result", "open_leads", "unchecked_head", "not_checked"),
        ]
    )
    order = f"gravity, {_ORDERS[sort]}"
    rows = stages.reader.all(f"""
        select if(result = 'exposed', rank() over (order by {order}), null) as rank,
            {", ".join(columns)}
        from {stages.queries.subquery("rows", cells=cells, totals=totals, checks=checks)}
        order by {order}, head desc, row_key
    """)
    for row in rows:
        row["not_checked"] = (row["not_checked"] or "").split()
    return rows
