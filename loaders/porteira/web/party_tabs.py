"""The tabs of a party, a farm and a property."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from porteira.answers.forward import trace_forward
from porteira.answers.party import Profile
from porteira.answers.party_permits import permits_of
from porteira.answers.property_shapes import property_shapes
from porteira.core.errors import PorteiraError
from porteira.core.language import N_, _
from porteira.present import place_map
from porteira.present.drawings import ownership_diagram
from porteira.present.forward_document import forward_document
from porteira.present.party_document import party_document, permits_document
from porteira.web import figure_links
from porteira.web.addresses import argument
from porteira.web.choices import Choice, Scope, chosen, one_of
from porteira.web.remembered import ask
from porteira.web.tables import View, rows_to_read
from porteira.web.tabs import Tab, traffic

_MOST_PROPERTY_MAPS = 6
_FINDINGS = ("listings", "farms", "leads", "permits")
_LAND = ("properties", "land_findings", "land_holders")
_OWNERSHIP = ("owners", "companies", "same_as")
_RECORDS = ("establishments", "registrations", "names", "records")
_CHECKS = ("not_checked", "lists", "record_sources")


def sections(keys: Sequence[str], profile: Profile, ref: str, **extras: object) -> View:
    # The tables say themselves how many rows there are.
    document = party_document(replace(profile, cut={}))
    links = partial(figure_links.of_profile, ref)
    parts = {section.key: section for section in document.sections}
    return View(document, keys, profile.cut, links, extras={"parts": parts, **extras})


def _summary(profile: Profile, ref: str) -> View:
    keys = ["choices", *_FINDINGS]
    # A farm's own row says no more than the page's heading.
    if [farm["ref"] for farm in profile.parts["farms"]] == [ref]:
        keys.remove("farms")
    return sections(keys, profile, ref, shows_screening=True)


def _ownership(profile: Profile, ref: str) -> View:
    view = sections(_OWNERSHIP, profile, ref)
    parts = {section.key: section for section in view.document.sections}
    drawn = ownership_diagram(parts["owners"], parts["companies"])
    return replace(view, extras={**view.extras, "ownership": drawn})


def _counterparts(key: str, profile: Profile, ref: str) -> View:
    amounts = [place_map.Amount(row["geocode"], row["head"]) for row in profile.parts[key]]
    drawn = place_map.place_map(amounts, (profile.subject or {}).get("geocode"))
    places = drawn and drawn | {"is_cut": key in profile.cut}
    return sections([key], profile, ref, places=places, mapped_table=key)


def _land(keys: Sequence[str], profile: Profile, ref: str) -> View:
    from porteira.present.property_map import property_map

    codes = [row["car_code"] for row in profile.parts["properties"][:_MOST_PROPERTY_MAPS]]
    maps = {
        each["car_code"]: property_map(each, each["overlaps"], place_map.WIDTH, place_map.HEIGHT)
        for each in ask(property_shapes, codes)
    }
    is_cut = len(profile.parts["properties"]) > len(codes)
    return sections(keys, profile, ref, property_maps=maps, has_more_maps=is_cut)


def _destinations(profile: Profile, ref: str) -> View:
    if not (sent := traffic(profile, "out", "own")):
        raise PorteiraError(_("No permit that is loaded sends animals from here."))
    scope = Scope.asked(sent)
    trace = ask(
        trace_forward,
        ref,
        year=scope.year,
        depth=scope.depth,
        species=scope.species,
        lists=scope.lists,
        most_routes=rows_to_read(),
    )
    totals = {"stops": trace.stops_in_all, "routes": trace.routes_in_all}
    uncut = replace(trace, stops_in_all=len(trace.stops), routes_in_all=len(trace.routes))
    return View(
        forward_document(uncut),
        ("destinations", "fates", "stops", "routes", "farms"),
        totals,
        partial(figure_links.of_forward_trace, ref, scope),
        extras={"drawn_table": "routes"},
    )


def _destination_choices(profile: Profile) -> list[Choice]:
    if not (sent := traffic(profile, "out", "own")):
        return []
    # Animals may reach a plant years after they left.
    years = [row["year"] + later for row in sent if row["year"] for later in range(3)]
    return Scope.asked(sent).choices(years, (row["species"] for row in sent))


def _permits(profile: Profile, ref: str) -> View:
    page = ask(
        permits_of,
        ref,
        chosen("direction") or None,
        other=argument("other"),
        year=chosen("year"),
        species=chosen("species"),
        limit=rows_to_read(),
    )
    document = permits_document(page)
    permits = replace(document.sections[0], key="gtas", title=_("Permits"), notes=())
    return View(replace(document, sections=[permits]), ["gtas"], {"gtas": page.total})


def _permit_choices(profile: Profile) -> list[Choice]:
    rows = profile.parts["permits"]
    directions = {
        "": _("All"),
        "in": _("received"),
        "out": _("sent"),
        "own": _("between its own farms"),
    }
    return [
        Choice("direction", _("Direction"), directions, chosen("direction")),
        one_of("year", _("Year"), (row["year"] for row in rows), _("All")),
        one_of("species", _("Species"), (row["species"] for row in rows), _("All")),
    ]


SUMMARY = Tab("summary", N_("Summary"), ("screening", "lists", "not_checked", *_FINDINGS), _summary)
PERMITS = Tab("permits", N_("Permits"), ["permits"], _permits, _permit_choices)
_TRADE = (
    Tab("buyers", N_("Buyers"), ["buyers"], partial(_counterparts, "buyers")),
    Tab(
        "destinations",
        N_("Where the cattle went"),
        ["permits"],
        _destinations,
        _destination_choices,
        is_scoped=True,
    ),
    Tab("suppliers", N_("Suppliers"), ["suppliers"], partial(_counterparts, "suppliers")),
    PERMITS,
)
PARTY_TABS = (
    SUMMARY,
    Tab("ownership", N_("Ownership"), _OWNERSHIP, _ownership),
    *_TRADE,
    Tab("land", N_("Land"), _LAND, partial(_land, _LAND)),
    Tab("records", N_("Registers and records"), _RECORDS, partial(sections, _RECORDS)),
    Tab("checks", N_("What was checked"), _CHECKS, partial(sections, _CHECKS)),
)
_OF_A_PROPERTY = (*_LAND, "farms")
PROPERTY_TABS = (
    Tab("summary", N_("Summary"), (*_OF_A_PROPERTY, "not_checked"), partial(_land, _OF_A_PROPERTY)),
    *_TRADE,
)
