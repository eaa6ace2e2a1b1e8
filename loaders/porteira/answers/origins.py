"""Every farm behind the animals that reached a plant in a period, and its land."""

from dataclasses import dataclass
from datetime import date

from porteira.answers.land import ChainLand, land_models, read_land_queries
from porteira.answers.method import Method
from porteira.answers.plant_choice import PlantNumber, Question, choose_plants
from porteira.answers.records import Record, RecordReader
from porteira.answers.walk import walk_back
from porteira.builds.ledger import open_current
from porteira.core.errors import PorteiraError
from porteira.core.language import _, day
from porteira.core.settings import Settings


@dataclass(frozen=True)
class Origins:
    plant: str
    """The number that the plant was found by."""
    farms: list[Record]
    outlines: list[Record]
    tiers: list[Record]
    undated_deliveries: int
    is_cut_short: bool
    """Whether the walk stopped at its depth, with more tiers behind."""


def find_origins(
    settings: Settings, plant: str, since: date, until: date, depth: int, *, unmask: bool
) -> Origins:
    """Return the chain behind the cattle delivered from `since` to `until`, both included."""
    PlantNumber.parse(plant)  # Before a build that may take minutes.
    if since > until:
        raise PorteiraError(
            _("--since {since} is after --until {until}.").format(
                since=day(since), until=day(until)
            )
        )
    with open_current(settings, ["holdings", "method"], land_models) as warehouse:
        if not (queries := read_land_queries(warehouse)):
            raise PorteiraError(
                _(
                    "No land is loaded, so no farm can be placed. Load CAR properties first: "
                    "porteira run car"
                )
            )
        reader = RecordReader(warehouse, unmask)
        choice = choose_plants(reader, Question(plant))
        keys = ", ".join(str(each["party_key"]) for each in choice.plants)
        lots = warehouse.scratch_table(
            queries["period_deliveries_query"].replace("{plants}", keys),
            choice.parameters | {"since": since.isoformat(), "until": until.isoformat()},
        )
        delivered = reader.one(
            "select count(*) as lots, "
            "count(distinct if(day_number is null, movement_key, null)) as undated "
            f"from {lots}"
        )
        if not delivered["lots"]:
            raise PorteiraError(
                _("No permit sends cattle to {plant} from {since} to {until}.").format(
                    plant=plant, since=day(since), until=day(until)
                )
            )
        walk = walk_back(reader.warehouse, Method.read(reader), choice, depth + 1, lots=lots)
        is_cut_short = len(walk.tiers) > depth
        del walk.tiers[depth:]
        land = ChainLand(reader, queries, {"reached": walk.reached})
        return Origins(
            choice.number.value,
            land.farms(),
            land.outlines(),
            land.tiers(),
            delivered["undated"],
            is_cut_short,
        )
