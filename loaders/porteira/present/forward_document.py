"""Where a farmer's cattle went, as a document."""

from collections.abc import Iterator

from porteira.answers.forward import ForwardTrace
from porteira.answers.records import Record
from porteira.core.language import N_, _, ngettext, number
from porteira.present import chain_columns as columns
from porteira.present import wording
from porteira.present.document import Column, Document, Section

_FATES = {
    "plant": N_("Reached a plant"),
    "port": N_("Reached a port, for live export"),
    "another year": N_("Reached a plant or port in another year"),
    "beyond the depth": N_("Moved on beyond this depth"),
    "no later permit": N_("On no later permit"),
    "left at a gathering": N_("Went to an auction or fair, and are on no later permit"),
    "plant not identified": N_("Went for slaughter or export at a place that is not identified"),
    "destination not identified": N_("Went to a place that is not identified"),
    "no date": N_("Left on a permit with no date, which links to nothing"),
}
_DELIVERED = ("plant", "port", "another year")


def forward_document(trace: ForwardTrace) -> Document:
    names = {farm["farmer"] or farm["name"] for farm in trace.farms} - {None}
    first = trace.farms[0]
    who = {"holding_id": first["name"] or first["code"], "code_key": first["code"]}.get(
        trace.read_as
    ) or wording.tax_number(trace.identifier)
    title = _("Where the animals of {who} went: {scope}").format(
        who=f"{names.pop()} ({who})" if len(names) == 1 else who,
        scope=columns.scope(trace.species, trace.year, trace.vintage),
    )
    farm = Column("farm_name", _("Origin"), link="farm_ref", is_detail=len(trace.farms) == 1)
    sections = [
        _destinations(trace, farm),
        _farms(trace),
        _fates(trace, farm),
        _stops(trace, farm),
        _routes(trace, farm),
        _permits(trace),
    ]
    return Document(title, sections, list(_limits(trace)), trace.sources)


def _destinations(trace: ForwardTrace, farm: Column) -> Section:
    return Section(
        "destinations",
        _("Plants and ports"),
        [
            farm,
            Column("farm_owner", _("Owner"), link="farm_ref", is_detail=True),
            columns.plant_name(),
            columns.tax_number(link="plant_ref"),
            Column("sif_number", _("SIF"), is_detail=True),
            *columns.place(),
            columns.year(),
            Column("tier", _("Tier")),
            columns.head("head", _("Head")),
            columns.head("head_at_most", _("At most")),
            _exposed(),
            Column("permits", _("Permits")),
            columns.route_notes(),
        ],
        trace.destinations,
        when_empty=_("None of these animals is known to have reached one."),
    )


def _exposed() -> Column:
    return columns.head("exposed_head", _("Left while listed"), missing="")


def _farms(trace: ForwardTrace) -> Section:
    return Section(
        "farms",
        _("Farms followed"),
        [
            *columns.holding("ref"),
            Column("permits", _("Permits")),
            columns.head("head", _("Head")),
            _exposed(),
            columns.head("permit_head", _("Head on the permits"), is_detail=True),
            columns.head("returned_head", _("Head sent back"), is_detail=True),
            Column("first_permit_on", _("First permit")),
            Column("last_permit_on", _("Last permit")),
        ],
        trace.farms,
    )


def _fates(trace: ForwardTrace, farm: Column) -> Section:
    def total(fates: list[Record]) -> float:
        return float(sum(row["head"] for row in fates))

    beyond = total([row for row in trace.fates if row["fate"] == "beyond the depth"])
    lost = total([row for row in trace.fates if row["fate"] not in _DELIVERED]) - beyond
    notes = []
    if lost > 0.001:
        notes.append(
            _(
                "Of {sent} head sent, {lost} went nowhere known: they may still be on a farm, have "
                "died, or have moved with no permit or on one that is missing."
            ).format(sent=wording.head(total(trace.fates)), lost=wording.head(lost))
        )
    if beyond:
        notes.append(
            _("{head} head moved on beyond tier {depth}. To follow them, raise --depth.").format(
                head=wording.head(beyond), depth=trace.depth
            )
        )
    return Section(
        "fates",
        _("Where the head ended"),
        [
            farm,
            columns.worded("fate", _("What became of them"), lambda fate: _(_FATES[fate])),
            columns.head("head", _("Head")),
            columns.share("share", _("Share")),
        ],
        trace.fates,
        notes,
    )


def _stops(trace: ForwardTrace, farm: Column) -> Section:
    return Section(
        "stops",
        _("Farms and auctions on the way"),
        [
            farm,
            Column("tier", _("Step")),
            *columns.holding("stop_ref"),
            Column("is_gathering", _("Auction or fair")),
            columns.head("head", _("Head")),
            columns.head("onward_head", _("Moved on")),
            Column("permits", _("Permits")),
            Column("first_arrival_on", _("First permit"), is_detail=True),
            Column("last_arrival_on", _("Last permit"), is_detail=True),
        ],
        trace.stops,
        _largest(len(trace.stops), trace.stops_in_all),
    )


def _routes(trace: ForwardTrace, farm: Column) -> Section:
    return Section(
        "routes",
        _("Routes"),
        [
            farm,
            columns.plant_name(),
            columns.tax_number(is_detail=True),
            Column("tier", _("Tier")),
            Column("left_on", _("Left the farm")),
            Column("delivered_on", _("Sent to the plant")),
            columns.head("head", _("Head")),
            columns.head("head_at_most", _("At most")),
            columns.route(),
        ],
        trace.routes,
        _largest(len(trace.routes), trace.routes_in_all),
    )


def _permits(trace: ForwardTrace) -> Section:
    return Section(
        "permits",
        _("Permits of these routes"),
        [
            Column("permit_id", _("Permit")),
            Column("transport_date", _("Date")),
            Column("origin_name", _("Origin"), link="origin_ref"),
            Column("origin_farmer", _("Seller"), link="origin_ref", is_detail=True),
            Column("destination_name", _("Destination"), link="destination_ref"),
            Column("destination_farmer", _("Buyer"), link="destination_ref", is_detail=True),
            columns.head("permit_head", _("Head")),
            Column("source_file", _("File")),
        ],
        trace.permits,
    )


def _largest(shown: int, in_all: int) -> list[str]:
    if shown == in_all:
        return []
    message = _("These are the largest {shown} of {count}. A workbook has all.")
    return [message.format(shown=number(shown), count=number(in_all))]


def _limits(trace: ForwardTrace) -> Iterator[str]:
    yield _(
        "A permit names no single animal. Only the farm's own deliveries are counts; all else is "
        "an estimate, and says that animals may have taken this route."
    )
    if any(row["tier"] > 1 or len(row["route"]) > 1 for row in trace.routes):
        yield _(
            "Each route is the quickest possible way to one permit to a plant. Its head may also "
            "have come by other permits. The figures under At most do not add up."
        )
    if trace.year is not None:
        yield _("The year is that of slaughter or export. Farms and stops cover all years.")
    if trace.read_as == "car_code":
        yield _("These are all the permits of the farms that are tied to this property.")
    numbers = {farm["tax_number"] for farm in trace.farms}
    if trace.read_as == "cnpj_root" or (trace.read_as == "tax_number" and len(numbers) > 1):
        yield _("These are the farms of the whole company, also those under its other CNPJs.")
    if trace.read_as == "code_key" and len(trace.farms) > 1:
        yield _("Several owners or municipalities use this code. Each is a farm of its own here.")
    for count, message in _counted_limits(trace):
        if count:
            yield message.format(count=number(count))
    if any(
        farm["head"] is not None and farm["permit_head"] - farm["head"] >= 0.5
        for farm in trace.farms
    ):
        yield _(
            "Head that were sent back are left out, and so are those that only passed through "
            "this party's auction or plant."
        )
    yield _(
        "Left while listed counts the head that left under a listing then in force. A blank "
        "clears no one: porteira show gives the leads, and the lists that were not checked."
    )


def _counted_limits(trace: ForwardTrace) -> Iterator[tuple[int, str]]:
    count = sum(farm["permits_to_own_farms"] for farm in trace.farms)
    yield (
        count,
        ngettext(
            "{count} permit goes from one of these farms to another. Its animals count under "
            "both, so the farms' head do not add up.",
            "{count} permits go from one of these farms to another. Their animals count under "
            "both, so the farms' head do not add up.",
            count,
        ),
    )
    count = sum(farm["uncounted_permits"] for farm in trace.farms)
    yield (
        count,
        ngettext(
            "{count} permit has no head count. It is followed, and adds no head.",
            "{count} permits have no head count. They are followed, and add no head.",
            count,
        ),
    )
    yield (
        trace.look_alikes,
        ngettext(
            "{count} other farm has a masked number that fits this one, and is left out. Look for "
            "it with porteira find.",
            "{count} other farms have a masked number that fits this one, and are left out. Look "
            "for them with porteira find.",
            trace.look_alikes,
        ),
    )
