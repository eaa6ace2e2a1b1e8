import json
from dataclasses import asdict
from datetime import date

import duckdb
import pytest

from porteira.answers.party import show
from porteira.answers.party_permits import permits_of
from porteira.answers.references import resolve
from porteira.answers.screen import screen_file
from porteira.core.errors import PorteiraError
from porteira.core.language import speaking
from porteira.present.party_document import party_document, permits_document
from porteira.sample.lists.cast import POLITICIAN, SANCTIONED_OWNER
from porteira.sample.world import EMBARGOED_FARM, PLANT, UNLISTED_FARM

CAR_CODE = "PA-1507300-000000000000000000000000000000A1"
STRANGER = "52998224725"


def profile(home, identifier):
    """Return the profile, having worded every cell of it in both languages."""
    found = show(home.settings, identifier)
    for language in ("en", "pt"):
        with speaking(language):
            for section in party_document(found).sections:
                cells = [each.text(row) for row in section.rows for each in section.columns]
                assert all(isinstance(cell, str) for cell in cells)
    return found


@pytest.fixture(scope="module")
def farmer(demo_home):
    return profile(demo_home, EMBARGOED_FARM.tax_number)


def gaps(found):
    return {(each["topic"], each["reason"]) for each in found.parts["not_checked"]}


def test_lists_and_chains_say_what_screen_says(demo_home, tmp_path):
    numbers = [EMBARGOED_FARM.tax_number, UNLISTED_FARM.tax_number, PLANT.tax_number, STRANGER]
    (tmp_path / "ids.csv").write_text("\n".join(["cpf_cnpj", *numbers]))

    for number, row in zip(
        numbers, screen_file(demo_home.settings, tmp_path / "ids.csv").rows(), strict=True
    ):
        parts = profile(demo_home, number).parts
        [result] = parts["screening"]
        for column in ("screening", "adverse_today", "owners", "chain", "land"):
            assert result[column] == row.result[column], (number, column)
        assert [each["status"] for each in parts["lists"]] == row.result["statuses"]
        assert {(each["entry_key"], each["status"]) for each in parts["listings"]} == {
            (each["entry_key"], each["status"]) for each in row.hits
        }


def test_a_farmer_has_his_listing_farm_land_and_records_but_no_cpf(farmer):
    parts = farmer.parts

    assert [(each["list"], each["status"]) for each in parts["listings"]] == [
        ("ibama_embargoes", "match")
    ]
    assert [each["code"] for each in parts["farms"]] == [EMBARGOED_FARM.code]
    assert [each["car_code"] for each in parts["properties"]] == [CAR_CODE]
    assert {"infraction_notice", "rural_credit"} <= {each["kind"] for each in parts["records"]}
    assert all(each["source_date"] for key in ("listings", "records") for each in parts[key])
    assert EMBARGOED_FARM.tax_number not in repr(asdict(farmer))


def test_the_totals_are_those_of_the_permits(demo_home, farmer):
    for direction, end in (("out", "origin"), ("in", "destination")):
        [expected] = demo_home.rows(
            "select count(*), sum(head) from supply_chains.movements join supply_chains.holdings "
            f"on {end}_holding_id = holding_id where tax_number = '{EMBARGOED_FARM.tax_number}'"
        )
        years = [each for each in farmer.parts["permits"] if each["direction"] == direction]
        for rows in (years, farmer.parts["buyers" if direction == "out" else "suppliers"]):
            assert tuple(sum(row[name] for row in rows) for name in ("permits", "head")) == expected


def test_a_figure_leads_to_its_permits_page_by_page(demo_home, farmer):
    buyer = farmer.parts["buyers"][0]
    pages = [
        permits_of(
            demo_home.settings,
            farmer.subject["ref"],
            "out",
            other=buyer["ref"],
            species=buyer["species"],
            limit=10,
            offset=offset,
        )
        for offset in (0, 10)
    ]
    permits = {each["permit_id"]: each["head"] for page in pages for each in page.permits}
    [section] = permits_document(pages[0]).sections

    assert (pages[0].total, len(permits)) == (buyer["permits"], buyer["permits"])
    assert sum(permits.values()) == buyer["head"]
    assert UNLISTED_FARM.name.upper() in section.columns[3].text(section.rows[0])
    assert permits_of(demo_home.settings, EMBARGOED_FARM.code, year=1999).total == 0


def test_references_lead_from_a_property_to_a_farm_and_its_owner(demo_home, farmer):
    land = profile(demo_home, CAR_CODE)
    farm = profile(demo_home, land.parts["farms"][0]["ref"])

    assert (land.kind, farm.kind) == ("property", "farm")
    assert land.subject["outline"]["type"] in ("Polygon", "MultiPolygon")
    assert land.parts["screening"][0]["land"] == farm.parts["screening"][0]["land"] == "flagged"
    assert ("party", "land_only") in gaps(land)
    assert farm.subject["owner_ref"] == farmer.subject["ref"]


def test_ownership_is_followed_up_and_down(demo_home):
    [(bottom, top, route)] = demo_home.rows(
        "select cnpj_root, holder_root, route from linking.ownership_routes "
        "where depth = 2 and owned_until is null and not is_cycle order by route limit 1"
    )
    middle = route.split(" < ")[1]

    def edges(root, key):
        rows = profile(demo_home, root).parts[key]
        return {(each["depth"], each["owner_ref"], each["company_ref"]) for each in rows}

    assert {(1, middle, bottom), (2, top, middle)} <= edges(bottom, "owners")
    assert {(1, top, middle), (2, middle, bottom)} <= edges(top, "companies")


def test_a_persons_companies_are_only_probably_his(demo_home):
    person = profile(demo_home, SANCTIONED_OWNER.tax_number)
    [partner] = [each for each in person.parts["same_as"] if each["type"] == "partner"]
    masked = profile(demo_home, partner["ref"])

    assert {each["link_tier"] for each in person.parts["companies"]} == {"probable"}
    assert masked.parts["screening"][0]["screening"] == "possible"
    assert masked.parts["screening"][0]["chain"] == "not checked"
    assert person.subject["ref"] in {each["ref"] for each in masked.parts["same_as"]}


def test_a_cpf_with_no_name_offers_the_partners_with_its_digits(demo_home):
    same_digits = "00044477783"
    assert same_digits[3:9] == POLITICIAN.tax_number[3:9]

    found = profile(demo_home, same_digits)

    assert ("partner", "six_digits") in {
        (each["type"], each["link_tier"]) for each in found.parts["same_as"]
    }
    assert found.parts["companies"] == []


def test_a_branch_is_described_by_its_own_address(demo_home):
    branch, absent = (profile(demo_home, each) for each in ("11444777000242", "11444777000919"))

    assert (branch.subject["tax_number"], branch.subject["state"]) == ("11444777000242", "TO")
    assert ("party", "branch_absent") in gaps(absent) - gaps(branch)


def test_a_sif_number_is_a_plant(demo_home):
    plant = profile(demo_home, f"SIF {PLANT.sif}")

    assert (plant.kind, plant.subject["trace_id"]) == ("plant", PLANT.tax_number)


def test_a_shared_code_and_a_masked_cpf_choose_no_one(demo_home):
    [(code, holdings)] = demo_home.rows(
        "select code, list(holding_id) from supply_chains.holdings where code is not null "
        "group by code having count(*) > 1 order by code limit 1"
    )
    shared, masked = profile(demo_home, code), profile(demo_home, "***.456.789-**")

    assert (shared.kind, masked.kind) == ("ambiguous", "ambiguous")
    assert {resolve(demo_home.path, each["ref"]) for each in shared.choices} == set(holdings)
    assert not any(shared.parts.values())


def test_an_id_that_is_known_nowhere_is_not_clear(demo_home):
    stranger, land = profile(demo_home, STRANGER), profile(demo_home, CAR_CODE[:-4] + "FFFF")

    assert (stranger.kind, land.kind) == ("unknown", "unknown")
    assert stranger.parts["screening"][0]["screening"] != "clear"
    assert ("party", "no_name") in gaps(stranger)
    assert land.parts["screening"][0]["screening"] == "not checked"
    with pytest.raises(PorteiraError, match="no valid CPF"):
        show(demo_home.settings, "529.982.247-26")


def test_an_entry_that_a_list_has_removed_is_still_shown(demo_home, tmp_path):
    home = demo_home.copy_to(tmp_path / "home")
    with duckdb.connect(home.settings.warehouse_file) as connection:
        connection.execute("update lists.entry_history set removed_on = date '2026-10-01'")

    parts = profile(home, EMBARGOED_FARM.tax_number).parts

    assert [(each["status"], each["removed_on"]) for each in parts["listings"]] == [
        ("removed", date(2026, 10, 1))
    ]
    assert parts["screening"][0]["adverse_today"] is None


def test_the_commands_give_json_and_a_page_in_portuguese(demo_home, tmp_path):
    cpf, page = EMBARGOED_FARM.tax_number, tmp_path / "page.html"
    shown = json.loads(demo_home.run("show", cpf, "--format", "json", "--unmask").stdout)
    demo_home.run("report", "party", PLANT.tax_number, "--lang", "pt", "--output", page)
    html = page.read_text(encoding="utf-8")

    assert shown["subject"][0]["tax_number"] == cpf
    assert "O que não foi verificado" in html
    assert "21.500.000,50" in html
    assert "OLHO D&#39;AGUA" in html
    assert POLITICIAN.tax_number not in html


@pytest.mark.parametrize("cpf", ["04242000820", "04242999410"])
def test_a_cpf_is_not_taken_for_a_cnpj_that_lost_its_zeros(demo_home, cpf):
    """With three zeros in front, each is a valid CNPJ of a company in the registry."""
    assert demo_home.rows(f"from companies.companies where cnpj_root = '000{cpf[:5]}'")

    found = profile(demo_home, cpf)

    assert (found.kind, found.subject["type"]) == ("unknown", "person")
