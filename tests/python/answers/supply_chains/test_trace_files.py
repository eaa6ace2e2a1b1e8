import json
from collections import Counter

import pytest
from openpyxl import load_workbook

from porteira.answers.plant_trace import plant_trace
from porteira.core.language import speaking
from porteira.present.trace_document import trace_document
from support import chain_scenarios as scenarios
from support import destination_scenarios as destinations
from support import lead_scenarios
from support.chains import TOWNS

pytestmark = pytest.mark.xdist_group("chains")


def sections(home, network, **options):
    document = trace_document(plant_trace(home.settings, network.plant, **options))
    return {section.key: section for section in document.sections}


def test_every_finding_leads_to_its_supplier_entries_and_permits(chains):
    network = scenarios.BY_AUCTION
    found = sections(chains, network)
    [listed] = [row for row in found["suppliers"].rows if row["listed_in"]]
    assert (listed["farmer"], listed["geocode"]) == ("A", TOWNS["ALTAMIRA"])
    assert listed["lead_kinds"] == ["pass_through"]
    [exposure] = found["exposures"].rows
    assert (exposure["supplier_ref"], exposure["head"]) == (listed["supplier_ref"], 50)
    assert exposure["entries"][0]["entry_id"] == network.embargoes[0]["SEQ_TAD"]
    route = [move.permit_id for move in network.moves]
    routes = {row["finding"]: row["route"] for row in found["permits"].rows}
    assert routes == {"exposure": route, "lead": route}


def test_a_limit_hides_no_exposure_behind_larger_suppliers(chains):
    found = sections(chains, lead_scenarios.KINDS, most=1)
    assert [row["farmer"] for row in found["suppliers"].rows] == ["D"]
    assert [row["farmer"] for row in found["exposures"].rows] == ["A"]
    assert "And 3 more" in found["suppliers"].notes[0]
    assert "And 2 more" in found["exposures"].notes[0]


def test_a_tier_reads_as_zero_only_when_it_was_checked(chains):
    assert sections(chains, scenarios.CLEAN)["tiers"].rows[0]["exposed_head"] == 0
    assert sections(chains, scenarios.AFTER_THE_LISTS)["tiers"].rows[0]["exposed_head"] is None


@pytest.mark.parametrize("network", [destinations.MARKETS[0], scenarios.GAPS, scenarios.SENT_BACK])
def test_every_cell_can_be_worded_and_shows_no_cpf(chains, network):
    with speaking("pt"):
        found = sections(chains, network)
        shown = [
            (column.text(row), row[column.link or column.field], row)
            for section in found.values()
            for row in section.rows
            for column in section.columns
        ]
    assert found["plants"].rows
    assert network.end("A")["id"] not in repr(shown)


def test_a_workbook_and_a_map_have_every_supplier(chains, tmp_path):
    plant = scenarios.CEILINGS.plant
    chains.run("trace", plant, "--output", tmp_path / "plant.xlsx", "--lang", "pt", "--limit", 1)
    heading, *rows = load_workbook(tmp_path / "plant.xlsx")["Fornecedores"].values
    heads = {row[heading.index("Titular")]: round(row[heading.index("Cabeças")]) for row in rows}
    assert heads == {"M": 50, "A": 30, "B": 20}

    chains.run("trace", plant, "--output", tmp_path / "plant.geojson")
    features = json.loads((tmp_path / "plant.geojson").read_bytes())["features"]
    assert [each["geometry"]["type"] for each in features] == ["Point"] * 3


def test_a_json_file_has_what_the_json_format_prints(chains, tmp_path):
    plant = scenarios.BY_AUCTION.plant
    chains.run("trace", plant, "--output", tmp_path / "plant.json")
    printed = chains.run("trace", plant, "--format", "json").stdout
    assert (tmp_path / "plant.json").read_text(encoding="utf-8") == printed


def test_flows_between_municipalities_keep_every_permit_that_counts(chains):
    expected = Counter()
    for row in chains.records("select * from gtas.gtas_consolidated_2026_09"):
        if row["info_status"] not in ("CANCELLED", "PENDING"):
            key = row["origin_geocode"], row["destination_geocode"], row["species_purpose"]
            expected[*key, "permits"] += 1
            expected[*key, "head"] += row["num_animals"] or 0
    found = Counter()
    for row in chains.records("select * from supply_chains.municipality_flows"):
        for count in ("permits", "head"):
            key = row["origin_geocode"], row["destination_geocode"], row["purpose"], count
            found[key] += row[count] or 0
    assert found == expected
    assert found[TOWNS["ALTAMIRA"], None, "ABATE", "permits"]


def test_flows_are_drawn_as_lines(chains, tmp_path):
    query = "select * from supply_chains.municipality_flows where destination_state = 'MT'"
    chains.run("sql", query, "--output", tmp_path / "flows.geojson")
    features = json.loads((tmp_path / "flows.geojson").read_bytes())["features"]
    [line] = [each for each in features if each["properties"]["destination_city"] == "Sinop"]
    assert line["geometry"]["type"] == "LineString"
    facts = [line["properties"][name] for name in ("origin_city", "year", "species", "head")]
    assert facts == ["Altamira", 2023, "BOVINO", 10]
