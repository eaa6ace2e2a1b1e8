import csv
import json
import re
import shutil

import pytest
from typer.testing import CliRunner

from porteira.cli.main import app
from porteira.core.errors import PorteiraError
from support import land_scenarios as land


@pytest.fixture
def run(farms):
    def invoke(*arguments, home=farms):
        variables = {"PORTEIRA_HOME": str(home.path)}
        return (
            CliRunner()
            .invoke(app, list(map(str, arguments)), env=variables, catch_exceptions=False)
            .stdout
        )

    return invoke


def traced(run, network):
    suppliers = json.loads(run("trace", network.plant, "--format", "json"))
    return {each["name"][-1]: each for each in suppliers}


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_clearing_counts_only_for_the_movements_after_it(run):
    [on_land] = traced(run, land.TIMING)["A"]["properties"]
    assert (on_land["car_code"], on_land["head"], on_land["flagged_head"]) == (
        land.IN_2023,
        111,
        100,
    )
    printed = run("trace", land.TIMING.plant)
    assert "flagged: 1 supplier (100 head); uncertain: 1 supplier (10 head)" in printed
    assert "never a certificate" in printed
    before = run("trace", land.TIMING.plant, "--year", 2022)
    assert "cleared, PRODES" not in before


def test_an_embargo_on_the_land_counts_only_while_it_holds(run):
    printed = run("trace", land.EMBARGO.plant)
    assert "flagged: 1 supplier (10 head)." in printed
    assert "embargoed, ibama_embargoes" in printed


def test_an_indirect_supplier_is_judged_by_the_rules_of_its_tier(run):
    found = {
        letter: (
            each["land"],
            {one["protocol"] for place in each["properties"] for one in place["findings"]},
        )
        for letter, each in traced(run, land.TIERS).items()
    }
    assert found == {
        "A": ("flagged", {"gtfi", "eudr"}),
        "B": ("none found", set()),
        "C": ("flagged", {"eudr"}),
        "D": ("none found", set()),
        "E": ("not checked", set()),
        "F": ("not checked", set()),
    }


def test_a_candidate_is_neither_flagged_nor_counted_as_placed(run):
    found = traced(run, land.TIES)
    assert [found[letter]["land"] for letter in "BCJ"] == ["flagged", "uncertain", "not checked"]
    assert "50.0% of 100 head placed" in run("trace", land.TIES.plant)


def test_an_auctions_land_accuses_none_of_its_sellers(run):
    found = traced(run, land.AUCTION)
    assert (found["A"]["land"], found["B"]["land"]) == ("flagged", "none found")
    assert land.IN_2023 not in run("trace", land.AUCTION.plant, "--format", "csv")


def test_the_report_maps_each_flagged_property_and_gives_the_share_placed(run, tmp_path):
    run("report", "plant", land.TIERS.plant, "-o", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert re.findall('aria-label="Map of (PA-[^"]+)"', page) == [land.IN_2023, land.SMALL_FARM]
    assert "Direct suppliers: 25.0% of head placed" in page
    assert "Indirect suppliers: 60.0% of head placed" in page
    assert "<title>PRODES 2023</title>" in page


def screened(run, tmp_path, text, *options):
    (tmp_path / "in.csv").write_text(text, encoding="utf-8")
    run("screen", tmp_path / "in.csv", "-o", tmp_path / "out.csv", *options)
    return read_table(tmp_path / "out.csv")


@pytest.mark.parametrize("header", ["", "car\n", "Nº do CAR\n", "car_code\n"])
def test_screen_takes_a_column_of_car_codes_however_they_are_written(run, tmp_path, header):
    dotted = land.IN_2009[:11] + ".".join(re.findall("....", land.IN_2009[11:]))
    codes = [
        dotted,
        land.IN_2008.replace("-", "").lower(),
        land.CLEAN,
        land.UNMAPPED,
        "MT1234/2015",
    ]
    rows = screened(run, tmp_path, header + "\n".join(codes), "--on", "2025-01-01")
    assert [(row["screening"], row["land"]) for row in rows] == [
        ("match", "flagged"),
        ("possible", "uncertain"),
        ("clear where checked", "none found"),
        ("not checked", "not checked"),
        ("not checked", "not checked"),
    ]
    assert rows[0]["land_evidence"].startswith(land.IN_2009)
    assert "cleared, PRODES 2009" in rows[0]["land_evidence"]


def test_screen_goes_by_the_day_and_knows_a_partys_own_land(run, tmp_path):
    text = f"cpf,CAR\n,{land.IN_2025}\n{land.TIES.end('B')['id']},\n,{land.CLEAN}\n"
    earlier = screened(run, tmp_path, text, "--on", "2024-07-31")
    assert [row["land"] for row in earlier] == ["none found", "uncertain", "none found"]
    later = screened(run, tmp_path, text, "--on", "2025-12-31")
    assert [row["land"] for row in later] == ["flagged", "uncertain", "partly checked"]
    assert "not checked: clearing after 2025-07-31" in later[2]["land_evidence"]


def test_with_no_land_each_command_says_so_and_builds_none(run, farms, tmp_path):
    bare = farms.copy_to(tmp_path / "home")
    shutil.rmtree(bare.path / "raw" / "car")
    builds = bare.rows("select count(*) from audit.builds")
    (tmp_path / "in.csv").write_text(f"car\n{land.IN_2023}\n")
    assert "Land was not checked" in run("trace", land.TIMING.plant, home=bare)
    assert "Land was not checked" in run("screen", tmp_path / "in.csv", home=bare)
    assert read_table(tmp_path / "in_screened.csv")[0]["screening"] == "not checked"
    run("report", "plant", land.TIMING.plant, "-o", tmp_path / "page.html", home=bare)
    assert "Land was not checked" in (tmp_path / "page.html").read_text(encoding="utf-8")
    with pytest.raises(PorteiraError, match="No land is loaded"):
        export(run, land.TIMING, "2022-01-01", "2024-01-01", tmp_path, home=bare)
    assert bare.rows("select count(*) from audit.builds") == builds


def export(run, network, since, until, folder, **more):
    period = ["--since", since, "--until", until]
    run("export", "eudr", network.plant, *period, "-o", folder / "lot.geojson", **more)
    features = json.loads((folder / "lot.geojson").read_text(encoding="utf-8"))["features"]
    return {each["properties"]["ProductionPlace"] for each in features}


def test_the_eudr_file_has_every_placed_farm_of_the_chain_and_lists_the_others(run, tmp_path):
    assert export(run, land.TIERS, "2024-01-01", "2024-12-31", tmp_path) == {
        *(land.IN_2023, land.IN_2009, land.SMALL_FARM, land.CLEAN)
    }
    left_out = read_table(tmp_path / "lot-not-placed.csv")
    assert [(row["name"], row["tier"], row["head"], row["why"]) for row in left_out] == [
        ("FAZENDA F", "1", "300", "no tie"),
        ("FAZENDA E", "2", "40", "no tie"),
    ]
    assert left_out[0]["tax_number"].startswith("***")
    assert "FAZENDA" not in (tmp_path / "lot.geojson").read_text(encoding="utf-8")


def test_the_period_is_that_of_the_deliveries_also_behind_an_auction(run, tmp_path):
    assert export(run, land.AUCTION, "2023-02-07", "2023-02-07", tmp_path) == {land.IN_2009}
    assert export(run, land.AUCTION, "2023-02-08", "2023-05-18", tmp_path) == {land.SECOND_CLEAN}


@pytest.mark.parametrize(
    ("since", "until", "message"),
    [
        ("2024-03-01", "2024-03-31", "No farm could be placed"),
        ("2020-01-01", "2020-12-31", "No permit sends cattle"),
        ("2024-12-31", "2024-01-01", "is after --until"),
    ],
)
def test_an_empty_eudr_export_is_no_success(run, tmp_path, since, until, message):
    with pytest.raises(PorteiraError, match=message):
        export(run, land.TIERS, since, until, tmp_path)
    assert not list(tmp_path.glob("*.geojson"))
