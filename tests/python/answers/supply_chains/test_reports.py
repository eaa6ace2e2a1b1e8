import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from porteira.answers.plant_choice import Question
from porteira.core.errors import PorteiraError
from porteira.present.plant import write_plant_report
from porteira.present.vintage import write_vintage_report
from porteira.sample.world import EMBARGOED_FARM, PLANT
from support import chain_scenarios as scenarios
from support import destination_scenarios, lead_scenarios

pytestmark = pytest.mark.xdist_group("chains")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.parts = [], [], []
        self.feed(Path(path).read_text(encoding="utf-8"))
        self.text = " ".join(" ".join(self.parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.parts.append(data)


def report(home, network, folder, **options):
    question = Question(network.plant)
    return Page(write_plant_report(home.settings, question, folder / "page.html", **options))


def test_a_report_is_one_file_in_which_the_datas_text_stays_text(chains, tmp_path):
    network, file = scenarios.HOSTILE, tmp_path / "new" / "page.html"
    assert chains.run("report", "plant", network.plant, "-o", file).stdout.strip() == str(file)
    page = Page(file)
    assert page.tags.count("svg") == 2
    assert not {"script", "link", "img"} & set(page.tags)
    assert all(link.startswith("#") for link in page.links)
    assert scenarios.MARKUP.upper() in page.text


def test_a_report_masks_cpfs_unless_asked(chains, tmp_path):
    network = scenarios.HOSTILE
    number = network.end("A")["id"]
    masked = report(chains, network, tmp_path).text.replace(".", "").replace("-", "")
    assert number not in masked
    assert "123456797" not in masked
    assert number in report(chains, network, tmp_path, unmask=True).text


def test_a_report_shows_the_evidence_and_counts_a_permit_once(chains, tmp_path):
    network = scenarios.TWO_ENTRIES
    text = report(chains, network, tmp_path).text
    assert "about 30 head from 1 indirect supplier with an environmental or labour listing" in text
    assert f"entry {network.embargoes[0]['SEQ_TAD']}" in text
    assert all(move.permit_id in text for move in network.moves[:2])
    assert "Never landed, and counted as empty: historical, 2023, 2025_02." in text


def test_a_report_says_not_checked_when_no_list_can_speak(chains, tmp_path):
    assert "None was found in" in report(chains, scenarios.CLEAN, tmp_path).text
    text = report(chains, scenarios.AFTER_THE_LISTS, tmp_path).text
    assert "Not checked" in text
    assert "none found" not in text.lower()
    assert "None was found" not in text


def test_a_report_copes_with_undated_and_unidentified_permits(chains, tmp_path):
    text = report(chains, scenarios.GAPS, tmp_path).text
    assert "15 head received, from 2 direct suppliers" in text
    assert "No date 1 8" in text
    assert "3 permits of the direct suppliers have no date or no seller" in text
    assert "No date 8 1 leads open" in text


@pytest.mark.parametrize("name", ["tenant", "two_fronts"])
def test_a_report_with_an_open_lead_never_says_none_found(chains, tmp_path, name):
    network, _ = lead_scenarios.LEADS[name]
    text = report(chains, network, tmp_path).text
    assert "1 lead is open." in text
    assert "Check whether" in text
    assert network.moves[-1].permit_id in text
    assert not re.search("none (was )?found", text, re.IGNORECASE)


def test_a_report_goes_as_deep_as_asked(chains, tmp_path):
    network, _ = lead_scenarios.LEADS["two_fronts"]
    file = tmp_path / "page.html"
    chains.run("report", "plant", network.plant, "--depth", 3, "-o", file)
    assert "in the farm's municipality Environment – – – – 1 about 100" in Page(file).text  # noqa: RUF001
    assert (
        "indirect supplier"
        not in report(chains, network, tmp_path, depth=1).text.split("How to")[0]
    )


def test_a_groups_report_has_a_row_per_plant_and_keeps_to_the_chosen_lists(chains, tmp_path):
    network, file = lead_scenarios.KINDS, tmp_path / "page.html"
    chains.run("report", "plant", network.root, "--list", "environment", "-o", file)
    text = Page(file).text
    assert "120 head from 2 direct suppliers with an environmental" in text
    assert "The supplier, in another municipality Environment 1 3" in text
    assert re.search(r"FRIGORIFICO P \S+ · Xinguara, PA 523 4 120 0", text)
    assert re.search(r"FRIGORIFICO Q \S+ · Xinguara, PA 7 1 none found 0", text)
    assert (
        "Only these lists were consulted: IBAMA embargoes; ICMBio embargoes; "
        "Pará's illegal clearing (LDI); Mato Grosso embargoes (SEMA-MT)."
    ) in text
    assert "lista suja" not in text


def test_a_vintage_with_none_before_it_is_not_compared(chains, tmp_path):
    page = Page(write_vintage_report(chains.settings, "2026_09", tmp_path / "page.html"))
    permits = sum(
        len(network.moves)
        for network in scenarios.NETWORKS + lead_scenarios.NETWORKS + destination_scenarios.NETWORKS
    )
    assert f"{permits:,} permits, each counted once" in page.text
    assert "Not compared" in page.text
    with pytest.raises(PorteiraError, match="porteira gta land 2023"):
        write_vintage_report(chains.settings, "2023")


def test_a_vintages_report_shows_the_difference_from_the_one_before(demo_home, tmp_path):
    demo_home.run("report", "vintage", "2026_09", "-o", tmp_path / "page.html")
    [(added,)] = demo_home.rows(
        "select count(*) from gtas.gtas_consolidated_2026_09 "
        "where id not in (select id from gtas.gtas_consolidated_2025_02)"
    )
    assert f"What changed since 2025_02 {added:,} added" in Page(tmp_path / "page.html").text


def test_the_demos_report_shows_the_planted_indirect_supplier(demo_home):
    text = Page(demo_home.path / "reports" / f"plant-{PLANT.tax_number}.html").text
    indirect = text[text.rindex("Indirect suppliers (tier 2)") :]
    assert EMBARGOED_FARM.name.upper() in indirect
    assert "entry 1900000" in indirect
    assert "invented" in text
    assert "The match is probable" in text
    [(headline, everything)] = demo_home.rows(
        "select sum(head) filter (is_headline), sum(head) from supply_chains.exposure_totals "
        "where plant_tax_number = $plant and species = 'BOVINO' and tier = 1",
        {"plant": PLANT.tax_number},
    )
    assert headline < everything
    assert f"{headline:,.0f} head from" in text
