"""The tabs of a plant or a port."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from flask import abort, request

from porteira.answers.party import Profile
from porteira.answers.plant_choice import Question
from porteira.answers.plant_overview import plant_overview
from porteira.answers.plant_trace import PlantTrace, plant_trace
from porteira.core.language import N_, _
from porteira.present.document import Document
from porteira.present.overview_document import overview_document
from porteira.present.place_map import Amount, place_map
from porteira.present.trace_document import trace_document
from porteira.web import figure_links, party_tabs
from porteira.web.addresses import see
from porteira.web.choices import Choice, Scope
from porteira.web.remembered import ask
from porteira.web.tables import View, rows_to_read
from porteira.web.tabs import Tab, traffic

# The part of a plant's trace that fills each section.
_PARTS = {
    "suppliers": "suppliers",
    "exposures": "exposure",
    "leads": "lead",
    "past_events": "past_event",
    "permits": "permits",
    "land": "land",
}


def _scope(profile: Profile, ref: str) -> Scope:
    """A plant that no permit reaches has no chain to show."""
    if not (received := traffic(profile, "in")):
        abort(see(figure_links.tab_address(ref, "company")))
    return Scope.asked(received)


def _choices(profile: Profile) -> list[Choice]:
    rows = traffic(profile, "in")
    years, species = ([row[name] for row in rows] for name in ("year", "species"))
    return Scope.asked(rows).choices(years, species)


def _summary(profile: Profile, ref: str) -> View:
    scope = _scope(profile, ref)
    question = Question(ref, scope.year, scope.species, scope.lists)
    overview = ask(plant_overview, question, scope.depth)
    amounts = [
        Amount(row["geocode"], row[f"{tier}_head"], tier, row["is_listed"])
        for row in overview.shed
        for tier in ("direct", "indirect")
        if row[f"{tier}_head"] or (tier == "indirect" and row["is_listed"])
    ]
    drawn = place_map(amounts, overview.trace.plants[0]["geocode"])
    links = partial(figure_links.of_plant_trace, ref, scope)
    extras = {"chain": overview.trace, "shows_totals": True, "places": drawn, "links": links}
    return View(overview_document(overview), ("tiers", "years", "shed"), {}, links, extras=extras)


def _chain(keys: Sequence[str], profile: Profile, ref: str) -> View:
    scope, is_evidence = _scope(profile, ref), "permits" in keys
    trace = ask(
        plant_trace,
        ref,
        year=scope.year,
        depth=scope.depth,
        species=scope.species,
        lists=scope.lists,
        most=0 if is_evidence else rows_to_read(),
        parts=[_PARTS[key] for key in keys if key in _PARTS],
        supplier=request.args.get("supplier") if is_evidence else None,
    )
    totals = {
        key: len(trace.findings[part]) + trace.findings_left_out[part]
        for key, part in _PARTS.items()
        if part in trace.findings
    }
    return View(
        _document(trace, keys[0]),
        keys,
        totals | {"suppliers": trace.suppliers_in_all},
        partial(figure_links.of_plant_trace, ref, scope),
        extras={"chain": trace, **({"drawn_table": "permits"} if is_evidence else {})},
    )


def _document(trace: PlantTrace, first: str) -> Document:
    """The first table of a tab says what it means that it has no rows."""
    none = _("None was found in the lists that could be checked.")
    if all(check["status"] == "not checked" for check in trace.list_checks):
        none = _("No list could be checked.")
    if first == "land":
        none = _("No supplier is tied to a CAR property, so no land was checked.")
    document = trace_document(trace)
    sections = [
        replace(each, when_empty=each.when_empty or none) if each.key == first else each
        for each in document.sections
    ]
    return replace(document, sections=sections)


def _tab(key: str, label: str, *sections: str, is_in_menu: bool = True) -> Tab:
    return Tab(key, label, ["permits"], partial(_chain, sections), _choices, is_in_menu, True)


PLANT_TABS = (
    Tab("summary", N_("Summary"), ["permits"], _summary, _choices, is_scoped=True),
    _tab("suppliers", N_("Suppliers"), "suppliers"),
    _tab("exposures", N_("Exposures"), "exposures", "past_events"),
    _tab("leads", N_("Leads"), "leads"),
    _tab("land", N_("Land"), "land"),
    _tab("checks", N_("What was checked"), "list_checks", "tiers"),
    party_tabs.PERMITS,
    replace(party_tabs.SUMMARY, key="company", label=N_("The plant and its owner")),
    _tab(
        "evidence", N_("Evidence"), "permits", "exposures", "leads", "past_events", is_in_menu=False
    ),
)
