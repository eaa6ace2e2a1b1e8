"""The pages of a search, a subject, the ranking and the watchlist, on the demo."""

import csv
import html
import io
import re
from urllib.parse import unquote

import pytest

from checks.translations import messages_in_code
from porteira.core.language import CATALOGS
from porteira.present.page_words import ON_A_PAGE
from porteira.sample.world import EMBARGOED_FARM, PLANT, UNLISTED_FARM
from porteira.web.party_tabs import PARTY_TABS, PROPERTY_TABS
from porteira.web.plant_tabs import PLANT_TABS
from support.web import Visitor, words

PLANT_PAGE, FARM_PAGE = f"/show/{PLANT.code}", f"/show/{EMBARGOED_FARM.code}"
PROPERTY_PAGE = f"/show/PA-{EMBARGOED_FARM.geocode}-{'A1':0>32}"
DELIVERIES = f"""
    from supply_chains.movements
    inner join supply_chains.parties as plant on destination_key = plant.party_key
    where plant.code = '{PLANT.code}'
"""


def cells(page, key):
    """The table's rows, each with the text and the first address of a cell by its heading."""
    table = re.search(rf'<section id="{key}".*?</section>', page.text, re.DOTALL)[0]

    def read(tag, text):
        for cell in re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", text, re.DOTALL):
            address = re.search(r'href="([^"]+)"', cell)
            plain = " ".join(html.unescape(re.sub("<[^>]+>", "", cell)).split())
            yield plain, address and html.unescape(address[1])

    headings = [text for text, _ in read("th", table)]
    rows = re.findall(r"<tbody>(.*?)</tr>", table, re.DOTALL)
    return [dict(zip(headings, read("td", row), strict=False)) for row in rows]


def downloaded(visitor, address, key):
    text = visitor.get(f"{address.partition('#')[0]}&download={key}.csv").data.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize(
    ("page", "tabs"),
    [(PLANT_PAGE, PLANT_TABS), (FARM_PAGE, PARTY_TABS), (PROPERTY_PAGE, PROPERTY_TABS[:1])],
)
def test_every_tab_answers_with_no_cpf_and_no_advice_for_a_terminal(visitor, demo_home, page, tabs):
    cpfs = demo_home.rows("from supply_chains.parties select tax_number where len(tax_number) = 11")
    for tab in tabs:
        answer = visitor.get(f"{page}?tab={tab.key}")
        assert answer.status_code == 200, tab.key
        numbers = set(re.findall(r"\d{11}", re.sub(r"[.-]", "", unquote(answer.text))))
        assert cpfs and not numbers & {cpf for (cpf,) in cpfs}, tab.key
        assert not re.search(r"porteira \w| --\w", words(answer)), tab.key


def test_each_stand_in_is_for_a_message_that_exists():
    texts = [text for _context, text in messages_in_code(CATALOGS.parent)]
    singulars = {text if isinstance(text, str) else text[0] for text in texts}
    assert not ON_A_PAGE.keys() - singulars


def test_a_typed_cpf_opens_its_page_and_is_in_no_address(visitor):
    page = visitor.post("/search", {"q": "123.456.789-09"})
    assert EMBARGOED_FARM.owner.upper() in words(page) and page.request.path.startswith(
        "/show/ref-"
    )
    suppliers = f"{visitor.get(PLANT_PAGE).request.path}?tab=suppliers"
    form = {"table": "suppliers", "text": "12345678909", "next": suppliers}
    filtered = visitor.post("/filter", form)
    assert {row["CPF or CNPJ"][0] for row in cells(filtered, "suppliers")} == {"***.456.789-**"}
    assert not [step for step in (*page.history, *filtered.history) if "456" in step.location]


def test_a_table_pages_sorts_and_downloads_over_all_its_rows(visitor, demo_home):
    expected = demo_home.rows(f"select permit_id, head {DELIVERIES} order by head desc nulls last")
    address = f"{PLANT_PAGE}?tab=permits&direction=in"
    assert len(expected) > 500 and f"{len(expected):,} rows" in words(visitor.get(address))
    by_head = cells(visitor.get(f"{address}&gtas.sort=-head&gtas.page=2"), "gtas")
    assert [row["Head"][0] for row in by_head] == [f"{head:,}" for _, head in expected[25:50]]
    rows = downloaded(visitor, address, "gtas")
    assert sorted(row["permit_id"] for row in rows) == sorted(key for key, _ in expected)
    last_page = cells(visitor.get(f"{address}&gtas.page=99999"), "gtas")
    assert last_page[-1]["Permit"][0] == rows[-1]["permit_id"]


@pytest.mark.parametrize("key", ["suppliers", "leads"])
def test_a_page_of_a_table_cut_short_is_that_page_of_the_whole(visitor, key):
    address = f"{PLANT_PAGE}?tab={key}"
    whole = downloaded(visitor, address, key)
    page = visitor.get(f"{address}&{key}.page=2")
    assert f"{len(whole):,} rows" in words(page) and "workbook" not in words(page)
    shown = [row["Municipality"][0] for row in cells(page, key)]
    assert shown and shown == [row["city"] or "unknown" for row in whole[25:50]]


def test_a_search_with_more_results_neither_sorts_nor_downloads(visitor, monkeypatch):
    monkeypatch.setattr("porteira.web.search_pages._FIRST_RESULTS", 3)
    page = visitor.get("/search?q=inventada")
    assert "only the first 3" in words(page) and "results.sort" not in page.text
    tried = visitor.get("/search?q=inventada&results.sort=-name&results.filter=zzz")
    assert cells(tried, "results") == cells(page, "results")
    assert visitor.get("/search?q=inventada&download=results.csv").status_code == 400
    assert len(downloaded(visitor, "/search?q=inventada&more=1", "results")) > 3


@pytest.mark.parametrize(
    ("address", "key", "behind"),
    [
        (f"{PLANT_PAGE}?tab=suppliers&year=2024", "suppliers", "gtas"),
        (f"{PLANT_PAGE}?tab=exposures&exposures.tier=2", "exposures", "permits"),
        (f"{FARM_PAGE}?tab=buyers", "buyers", "gtas"),
        (FARM_PAGE, "permits", "gtas"),
    ],
)
def test_a_count_of_permits_leads_to_as_many(visitor, address, key, behind):
    count, link = cells(visitor.get(address), key)[0]["Permits"]
    assert len(downloaded(visitor, link, behind)) == int(count)


def test_a_partys_lead_leads_to_the_sellers_permits_of_those_days(visitor):
    row = cells(visitor.get(f"{PLANT_PAGE}?tab=company&leads.columns=all"), "leads")[0]
    permits = [each["permit_id"] for each in downloaded(visitor, row["Permits"][1], "gtas")]
    assert row["One of the permits"][0] in permits and len(permits) >= int(row["Permits"][0])


def test_an_owners_name_leads_to_the_owner_and_not_to_the_farm(visitor):
    address = f"{PLANT_PAGE}?tab=exposures&exposures.filter=faz+de+conta"
    [row] = cells(visitor.get(address), "exposures")
    assert f"<h1>{EMBARGOED_FARM.owner.upper()}</h1>" in visitor.get(row["Owner"][1]).text


def test_the_ranking_leads_to_the_same_figures_on_the_plants_page(visitor):
    ranking = cells(visitor.get("/plants?year=2024&state=PA"), "plants")
    row = next(row for row in ranking if row["CPF or CNPJ"][0] == "11.444.777/0001-61")
    direct = cells(visitor.get(row["Plant"][1]), "tiers")[0]
    assert (direct["Head"][0], direct["Exposed head"][0]) == (row["Head"][0], row["Direct"][0])
    assert "No plant fits ZZ. Choose from" in words(visitor.get("/plants?state=ZZ"))


def test_the_summary_counts_the_leads_that_its_tab_and_the_ranking_have(visitor):
    count, link = cells(visitor.get("/plants"), "plants")[0]["Open leads"]
    assert len(downloaded(visitor, link, "leads")) == int(count)
    assert f"{count} leads are open" in words(visitor.get(PLANT_PAGE))


def test_a_question_with_no_answer_keeps_its_page_and_says_why(visitor):
    assert "here for slaughter in 1990" in words(visitor.get(f"{PLANT_PAGE}?year=1990"))
    assert "year must be a number" in words(visitor.get(f"{PLANT_PAGE}?year=last"))
    assert "from 1 to 5" in words(visitor.get(f"{PLANT_PAGE}?depth=99"))
    assert "none of the data that is loaded" in words(visitor.get("/show/529.982.247-25"))
    assert visitor.get(f"{PLANT_PAGE}?tab=permits&download=gtas.exe").status_code == 404


def test_a_remembered_answer_is_not_shown_once_its_data_has_changed(demo_home, tmp_path):
    home = demo_home.copy_to(tmp_path / "home")
    visitor = Visitor(home.settings)
    assert visitor.get(FARM_PAGE).status_code == 200
    [(link_id,)] = home.rows("select min(link_id) from linking.links where tier = 'candidate'")
    visitor.post("/review", {"link_id": link_id, "verdict": "reject", "note": ""})
    assert visitor.get(FARM_PAGE).status_code == 409


def test_a_party_is_watched_from_its_page_but_not_when_read_only(demo_home, tmp_path):
    home = demo_home.copy_to(tmp_path / "home")
    visitor, page = Visitor(home.settings), f"/show/{UNLISTED_FARM.code}?tab=ownership"
    assert "On the watchlist" in words(visitor.get(page))
    listed = visitor.post("/watchlist/remove", {"key": "w2", "next": "/watchlist"})
    assert [row["Row key"][0] for row in cells(listed, "watched")] == ["w1", "w3"]
    reader = Visitor(home.settings, is_read_only=True)
    assert "/watchlist/" not in reader.get(page).text + reader.get("/watchlist").text

    [ref] = re.findall(r'name="ref" value="([\w-]+)">Watch its owner', visitor.get(page).text)
    assert reader.post("/watchlist/add", {"ref": ref}).status_code == 403
    assert visitor.post("/watchlist/add", {"ref": "../permits.csv"}).status_code == 400
    visitor.post("/watchlist/add", {"ref": ref})
    assert visitor.finish_job().status == "success"
    listed = visitor.get("/watchlist")
    assert cells(listed, "watched")[-1]["Name"][0] == UNLISTED_FARM.owner.upper().replace("Á", "A")
    assert cells(listed, "baseline") and "Look now" not in words(listed)
