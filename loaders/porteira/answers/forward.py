"""Where a farmer's cattle went: through farms and auctions, to the plants and ports."""

from collections.abc import Sequence
from dataclasses import dataclass

from porteira.answers.chain_stages import ChainStages
from porteira.answers.farm_choice import FarmChoice, choose_farms, farm_numbers, models_for
from porteira.answers.forward_rows import ForwardTables, read_rows
from porteira.answers.plant_choice import CATTLE, species_key
from porteira.answers.provenance import sources_of
from porteira.answers.records import Record, RecordReader
from porteira.answers.references import resolve
from porteira.answers.walk import NEGLIGIBLE_HEAD, union_of
from porteira.builds.ledger import open_current
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.settings import Settings
from porteira.core.tax_numbers import without_label
from porteira.warehouse.duck import DuckDBWarehouse

MODELS = ("forward_queries", "finding_queries", "method")
# BigQuery cannot plan a union of very many tables.
_MOST_TABLES = 8


@dataclass(frozen=True)
class ForwardTrace:
    identifier: str
    species: str
    year: int | None
    depth: int
    vintage: str
    read_as: str
    look_alikes: int
    farms: list[Record]
    destinations: list[Record]
    """A row per farm, plant, year and tier."""
    fates: list[Record]
    """For each farm, these add up to the head that it sent."""
    stops: list[Record]
    routes: list[Record]
    """A row per farm, tier and permit to a plant, with the quickest way to that permit."""
    permits: list[Record]
    """Those of the routes."""
    stops_in_all: int
    routes_in_all: int
    sources: list[Record]


def trace_forward(
    settings: Settings,
    identifier: str,
    *,
    year: int | None = None,
    depth: int = 2,
    species: str = CATTLE,
    lists: Sequence[str] = (),
    most_routes: int = 0,
    unmask: bool = False,
) -> ForwardTrace:
    """Follow the animals of a farm, or of all an owner's farms, to plants up to `depth` tiers on.

    `year` is that of slaughter or export. Unless it is 0, `most_routes` keeps only so many of the
    largest routes and stops.
    """
    if depth < 1:
        raise PorteiraError(_("The depth must be 1 or more."))
    typed = without_label(resolve(settings.home, identifier))
    numbers = farm_numbers(typed)
    models = [*MODELS, *models_for(numbers)]
    with open_current(settings, models) as warehouse:
        reader = RecordReader(warehouse, unmask)
        if isinstance(warehouse, DuckDBWarehouse):
            # By default a join skips the blocks of a sorted table only for up to 50 keys.
            warehouse.connection.execute("set dynamic_or_filter_threshold = 20000")
        shown = reader.shown("tax_number_raw", typed)
        stages = ChainStages.read(reader, "forward_queries", lists, species=species_key(species))
        choice = choose_farms(reader, numbers, shown)
        sent = stages.table(
            "sent", farms=choice.table, is_chosen_list=stages.queries.is_chosen_list
        )
        farms = stages.table("farms", farms=choice.table, sent=sent)
        _require_permits(stages, choice, farms, sent, shown)

        reached = _walk_forward(stages, sent, depth)
        in_year = "true" if year is None else f"year = {year:d}"
        deliveries = stages.table("deliveries", reached=reached, in_year=in_year)
        routes = stages.table("routes", deliveries=deliveries)
        tables = ForwardTables(
            reached=reached,
            farms=farms,
            routes=routes,
            destinations=stages.table(
                "destinations", sent=sent, deliveries=deliveries, routes=routes
            ),
            fates=stages.table("fates", reached=reached, depth=f"{depth:d}", in_year=in_year),
            stops=stages.table("stopovers", reached=reached),
        )
        rows = read_rows(stages, tables, most_routes)
        return ForwardTrace(
            identifier=shown,
            species=stages.parameters["species"],
            year=year,
            depth=depth,
            vintage=stages.queries.method.vintage,
            read_as=choice.read_as,
            look_alikes=choice.look_alikes,
            stops_in_all=_count(reader, tables.stops),
            routes_in_all=_count(reader, tables.routes),
            sources=sources_of(warehouse, models),
            **rows,
        )


def _count(reader: RecordReader, table: str, condition: str = "true") -> int:
    [(rows,)] = reader.warehouse.rows(f"select count(*) from {table} where {condition}")
    return int(rows)


def _require_permits(
    stages: ChainStages, choice: FarmChoice, farms: str, sent: str, shown: str
) -> None:
    reader = stages.reader
    if _count(reader, sent):
        return
    others = reader.warehouse.rows(
        f"select distinct species from {reader.chains('movements')} where species is not null "
        f"and origin_key in (select party_key from {choice.table}) order by species"
    )
    if _count(reader, farms):
        message = _(
            "{id} sent no {species} of its own: they came back, or only passed through its "
            "auction or plant and count under their sellers. Run porteira show on it for its "
            "buyers."
        )
    elif others:
        message = _("No permit sends {species} from {id}. Choose with --species from: {names}.")
    else:
        message = _("No permit sends animals from {id}. If it is a plant, leave out --forward.")
    names = ", ".join(name for (name,) in others)
    raise PorteiraError(message.format(id=shown, species=stages.parameters["species"], names=names))


def _walk_forward(stages: ChainStages, sent: str, depth: int) -> str:
    """Return the lots that may hold the animals `sent`, until `depth` farms have sent them on."""
    reader = stages.reader
    reached: list[str] = []
    lots = sent
    for tier in range(1, depth + 1):
        in_tier = [lots]
        if _count(reader, lots, "enters_yard and arrival_key is not null"):
            in_tier.append(_step(stages, lots, "from_yards"))
        reached += in_tier
        arrived = union_of(in_tier)
        on_farms = _count(reader, arrived, "not enters_yard and arrival_key is not null")
        if tier == depth or not on_farms:
            break
        lots = _step(stages, arrived, "from_farms")
        # Animals that go round a cycle within one day reach every tier, with ever less head.
        is_new = f"movement_key not in (select movement_key from {union_of(reached)})"
        if not _count(reader, lots, f"head * share >= {NEGLIGIBLE_HEAD} or {is_new}"):
            break
        if len(reached) > _MOST_TABLES:
            reached = [reader.warehouse.scratch_table(f"select * from {union_of(reached)}")]
    return union_of(reached)


def _step(stages: ChainStages, reached: str, way: str) -> str:
    onward = stages.table(f"lots_{way}", reached=reached)
    links = stages.table(f"links_{way}", reached=reached, onward=onward)
    return stages.table(f"step_{way}", reached=reached, onward=onward, links=links)
