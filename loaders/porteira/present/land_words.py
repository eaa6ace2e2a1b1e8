"""The words for what the land says."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from porteira.answers.records import Record
from porteira.core.language import N_, _, number
from porteira.present.values import fixed
from porteira.present.wording import counted, dated, head_count, percent

NOT_LOADED = N_("Land was not checked: no CAR properties are loaded (porteira run car).")
NO_CERTIFICATE = N_("This is a screening against the protocols' rules, never a certificate.")
UNCONFIRMED = N_("* The rule has parts that are unconfirmed; see geo.rules.")
LAYERS = {
    "prodes": "PRODES",
    "deter": "DETER",
    "mapbiomas_alerts": "MapBiomas Alerta",
    "indigenous_lands": N_("Indigenous land"),
    "conservation_units": N_("Conservation unit"),
    "quilombola_lands": N_("Quilombola land"),
    "public_forests": N_("Undesignated public forest"),
}
_PROTOCOLS = {
    "boi_na_linha": "Boi na Linha",
    "cerrado": N_("Cerrado protocol"),
    "gtfi": "GTFI",
    "eudr": "EUDR",
}
_RULE_NOTES = {
    "zero_clearing": N_("{protocol} zero clearing"),
    "action_plan": N_("{protocol} action plan"),
}
_REASONS = {
    "allowed_there": N_("a kind that the rule lets pass"),
    "earlier_phase": N_("not yet declared"),
    "within_tolerance": N_("within the tolerance"),
    "phase_unknown": N_("its phase is unknown"),
    "straddles_cut_off": N_("it may be from before the cut-off"),
    "biome_unknown": N_("its biome is unknown"),
    "may_not_be_forest": N_("it may not have been forest"),
    "start_unknown": N_("its start is unknown"),
    "candidate": N_("the property is only a candidate"),
    "undated_permit": N_("the permit has no date"),
    "may_be_later": N_("it may have come after that day"),
}
_METHODS = {
    "permit": N_("the permit's CAR code"),
    "property_ties": N_("your table of ties"),
    "sicor": N_("owner and municipality in SICOR"),
    "clearing_permits": N_("owner and municipality in a clearing permit"),
    "ldi": N_("owner and municipality in Pará's LDI"),
}
_PLACEMENTS = {
    "not mapped": N_("no shape is loaded for this code"),
    "invalid code": N_("this is no federal CAR code"),
}


def layer_name(layer: str) -> str:
    return _(LAYERS[layer]) if layer in LAYERS else layer


def reason(value: str | None) -> str:
    """Say why a finding is uncertain, or passes."""
    return _(_REASONS.get(value or "", ""))


def tie(farm: Record) -> str:
    if farm["method"] == "given":
        return _("from your file")
    words = (
        _("a candidate by {method}") if farm["placement"] == "candidate" else _("tied by {method}")
    )
    return words.format(method=_(_METHODS[farm["method"]]))


def grouped_findings(findings: Sequence[Record]) -> list[Record]:
    """Return each fact once per result, with the rules that it falls under."""
    rules = defaultdict(list)
    for found in findings:
        rule = _(_PROTOCOLS.get(found["protocol"], "")) or str(found["protocol"])
        if note := _RULE_NOTES.get(found["criterion"]):
            rule = _(note).format(protocol=rule)
        rule += "*" if found["unconfirmed"] else ""
        rules[found["result"], _fact(found), _remarks(found)].append(rule)
    return [
        {"result": result, "fact": fact, "remarks": remarks, "rules": ", ".join(names)}
        for (result, fact, remarks), names in rules.items()
    ]


def finding_lines(findings: Sequence[Record]) -> list[str]:
    return [
        f"{fixed(each['result'])}: {each['fact']} ({each['rules']})"
        + (f"; {each['remarks']}" if each["remarks"] else "")
        for each in grouped_findings(findings)
    ]


def _fact(found: Record) -> str:
    ids, year = found["feature_ids"], found["year"]
    if found["criterion"] == "car_status":
        return _("the CAR is {status}").format(status=fixed(ids))
    if found["criterion"] == "productivity":
        head = number(found["head_per_hectare"], 1)
        return _("{head} head per hectare slaughtered in {year}").format(head=head, year=year)
    if found["criterion"] == "embargo_list":
        return _("on Pará's list of illegal clearing (LDI), {ids}").format(ids=ids)
    overlap = {"area": number(found["hectares"], 2), "layer": layer_name(found["layer"])}
    if found["criterion"] == "embargo":
        return _("{area} ha embargoed, {layer} {ids}").format(**overlap, ids=ids)
    if found["cut_off"]:
        return _("{area} ha cleared, {layer} {year}").format(**overlap, year=year or _("undated"))
    return _("{area} ha in {layer} {name}").format(**overlap, name=found["feature_name"] or ids)


def _remarks(found: Record) -> str:
    authorised = found["authorisations"] and _(
        "authorisation {authorisations} may cover it"
    ).format_map(found)
    return "; ".join(filter(None, (reason(found["reason"]), authorised)))


def gaps(place: Record) -> str:
    """Word what was not checked for one property, or for several alike."""
    days = {
        _("clearing before {day}"): place["clearing_unknown_before"],
        _("clearing after {day}"): place["clearing_unknown_after"],
    }
    periods = [words.format(day=dated(day)) for words, day in days.items() if day]
    return ", ".join([*(place["unchecked_layers"] or "").split(), *periods])


def gap_lines(groups: Sequence[Record]) -> list[str]:
    return [
        _("Not checked on {properties}: {gaps}.").format(
            properties=counted(each["properties"], "property"), gaps=gaps(each)
        )
        for each in groups
    ]


def placed_share(tier: Record) -> str:
    return percent(tier["placed_head"] / tier["head"] if tier["head"] else 0)


def tier_line(tier: Record) -> str:
    placed = _("{share} of {head} placed on a property")
    parts = [placed.format(share=placed_share(tier), head=head_count(tier["head"]))]
    parts += [
        words.format(
            suppliers=counted(tier[f"{name}_suppliers"], "supplier"),
            head=head_count(tier[f"{name}_head"], tier["tier"] > 1),
        )
        for name, words in (
            ("candidate", _("only candidates for {suppliers} ({head})")),
            ("flagged", _("flagged: {suppliers} ({head})")),
            ("uncertain", _("uncertain: {suppliers} ({head})")),
        )
        if tier[f"{name}_suppliers"]
    ]
    line = _("Land, tier {tier}: {findings}.").format(tier=tier["tier"], findings="; ".join(parts))
    if tier["placed_head"] >= tier["head"]:
        return line
    return line + " " + _("Head with no property were not checked.")


def evidence(places: Sequence[Record]) -> str:
    """Word the properties of one supplier or screened row, for a cell."""
    return " | ".join(
        f"{place['car_code']} ({tie(place)}): {'; '.join(_about(place)) or fixed(place['result'])}"
        for place in places
        if place["car_code"]
    )


def _about(place: Record) -> Iterator[str]:
    yield from finding_lines(place["findings"])
    if place["hectares"] is None:
        yield _(_PLACEMENTS.get(place["placement"], _PLACEMENTS["not mapped"]))
    elif unchecked := gaps(place):
        yield _("not checked: {gaps}").format(gaps=unchecked)
