"""The words for what the land says."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from porteira.answers.records import Record
from porteira.present.wording import counted, head, percent

NOT_LOADED = "Land was not checked: no CAR properties are loaded (porteira run car)."
NO_CERTIFICATE = "This is a screening against the protocols' rules, never a certificate."
UNCONFIRMED = "* The rule has parts that are unconfirmed; see geo.rules."
LAYERS = {
    "prodes": "PRODES",
    "deter": "DETER",
    "mapbiomas_alerts": "MapBiomas Alerta",
    "indigenous_lands": "Indigenous land",
    "conservation_units": "Conservation unit",
    "quilombola_lands": "Quilombola land",
    "public_forests": "Undesignated public forest",
}
_PROTOCOLS = {
    "boi_na_linha": "Boi na Linha",
    "cerrado": "Cerrado protocol",
    "gtfi": "GTFI",
    "eudr": "EUDR",
}
_RULE_NOTES = {"zero_clearing": " zero clearing", "action_plan": " action plan"}
_REASONS = {
    "allowed_there": "a kind that the rule lets pass",
    "earlier_phase": "not yet declared",
    "within_tolerance": "within the tolerance",
    "phase_unknown": "its phase is unknown",
    "straddles_cut_off": "it may be from before the cut-off",
    "biome_unknown": "its biome is unknown",
    "may_not_be_forest": "it may not have been forest",
    "start_unknown": "its start is unknown",
    "candidate": "the property is only a candidate",
    "undated_permit": "the permit has no date",
    "may_be_later": "it may have come after that day",
}
_METHODS = {
    "permit": "the permit's CAR code",
    "property_ties": "your table of ties",
    "sicor": "owner and municipality in SICOR",
    "clearing_permits": "owner and municipality in a clearing permit",
    "ldi": "owner and municipality in Pará's LDI",
}
_PLACEMENTS = {
    "not mapped": "no shape is loaded for this code",
    "invalid code": "this is no federal CAR code",
}


def tie(farm: Record) -> str:
    if farm["method"] == "given":
        return "from your file"
    start = "a candidate" if farm["placement"] == "candidate" else "tied"
    return f"{start} by {_METHODS[farm['method']]}"


def grouped_findings(findings: Sequence[Record]) -> list[Record]:
    """Return each fact once per result, with the rules that it falls under."""
    rules = defaultdict(list)
    for found in findings:
        rule = _PROTOCOLS.get(found["protocol"]) or str(found["protocol"])
        rule += _RULE_NOTES.get(found["criterion"], "") + ("*" if found["unconfirmed"] else "")
        rules[found["result"], _fact(found), _remarks(found)].append(rule)
    return [
        {"result": result, "fact": fact, "remarks": remarks, "rules": ", ".join(names)}
        for (result, fact, remarks), names in rules.items()
    ]


def finding_lines(findings: Sequence[Record]) -> list[str]:
    return [
        f"{each['result']}: {each['fact']} ({each['rules']})"
        + (f"; {each['remarks']}" if each["remarks"] else "")
        for each in grouped_findings(findings)
    ]


def _fact(found: Record) -> str:
    if found["criterion"] == "car_status":
        return f"the CAR is {found['feature_ids']}"
    if found["criterion"] == "productivity":
        return f"{found['head_per_hectare']:,.1f} head per hectare slaughtered in {found['year']}"
    if found["criterion"] == "embargo_list":
        return f"on Pará's list of illegal clearing (LDI), {found['feature_ids']}"
    area = f"{found['hectares']:,.2f} ha"
    layer = LAYERS.get(found["layer"], found["layer"])
    if found["criterion"] == "embargo":
        return f"{area} embargoed, {layer} {found['feature_ids']}"
    if found["cut_off"]:
        return f"{area} cleared, {layer} {found['year'] or 'undated'}"
    return f"{area} in {layer} {found['feature_name'] or found['feature_ids']}"


def _remarks(found: Record) -> str:
    authorised = found["authorisations"] and f"authorisation {found['authorisations']} may cover it"
    return "; ".join(filter(None, (_REASONS.get(found["reason"]), authorised)))


def gaps(place: Record) -> str:
    """Word what was not checked for one property, or for several alike."""
    days = {side: place[f"clearing_unknown_{side}"] for side in ("before", "after")}
    periods = [f"clearing {side} {day}" for side, day in days.items() if day]
    return ", ".join([*(place["unchecked_layers"] or "").split(), *periods])


def gap_lines(groups: Sequence[Record]) -> list[str]:
    return [f"Not checked on {_properties(each['properties'])}: {gaps(each)}." for each in groups]


def placed_share(tier: Record) -> str:
    return percent(tier["placed_head"] / tier["head"] if tier["head"] else 0)


def tier_line(tier: Record) -> str:
    parts = [f"{placed_share(tier)} of {head(tier['head'])} head placed on a property"]
    parts += [
        f"{words} {counted(tier[f'{name}_suppliers'], 'supplier')} "
        f"({head(tier[f'{name}_head'], tier['tier'] > 1)} head)"
        for name, words in (
            ("candidate", "only candidates for"),
            ("flagged", "flagged:"),
            ("uncertain", "uncertain:"),
        )
        if tier[f"{name}_suppliers"]
    ]
    is_whole = tier["placed_head"] >= tier["head"]
    return f"Land, tier {tier['tier']}: {'; '.join(parts)}." + (
        "" if is_whole else " Head with no property were not checked."
    )


def evidence(places: Sequence[Record]) -> str:
    """Word the properties of one supplier or screened row, for a cell."""
    return " | ".join(
        f"{place['car_code']} ({tie(place)}): {'; '.join(_about(place)) or place['result']}"
        for place in places
        if place["car_code"]
    )


def _about(place: Record) -> Iterator[str]:
    yield from finding_lines(place["findings"])
    if place["hectares"] is None:
        yield _PLACEMENTS.get(place["placement"], _PLACEMENTS["not mapped"])
    elif unchecked := gaps(place):
        yield f"not checked: {unchecked}"


def _properties(count: int) -> str:
    return f"{count:,} {'property' if count == 1 else 'properties'}"
