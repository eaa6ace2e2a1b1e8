"""The main paths through the shell, in Chromium against `porteira serve`."""

import pytest
from playwright.sync_api import expect

from porteira.sample.world import EMBARGOED_FARM
from porteira.warehouse.turns import take_turn_to_build
from support.web import serving

SUPPLIERS = f"cpf,nome\n{EMBARGOED_FARM.tax_number},{EMBARGOED_FARM.name}\n"
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "suppliers.csv"));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", {dataTransfer}));
}"""


@pytest.fixture(scope="module")
def own_demo(demo_home, tmp_path_factory):
    home = demo_home.copy_to(tmp_path_factory.mktemp("served") / "home")
    with serving(home) as server:
        yield home, server


def test_a_dropped_file_is_screened_and_its_result_downloaded(open_page, demo_server):
    page = open_page(demo_server)
    assert page.url == f"{demo_server.origin}/"
    page.get_by_role("link", name="Screening").click()
    page.wait_for_load_state()
    page.evaluate(DROP, SUPPLIERS)
    assert "IBAMA embargoes" in page.locator(".screened").inner_text()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.suggested_filename == "suppliers_screened.csv"
    assert ",match,yes," in download.value.path().read_text()


def test_a_phone_with_no_scripts_fits_each_page_in_portuguese(open_page, demo_server):
    phone = {"width": 360, "height": 740}
    page = open_page(demo_server, viewport=phone, locale="pt-BR", java_script_enabled=False)
    page.get_by_role("link", name="Triagem").click()
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": SUPPLIERS.encode()}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("button", name="Fazer a triagem").click()
    page.get_by_role("link", name="Baixar o resultado").wait_for()
    for address in (page.url, "/", "/screen", "/review", "/sources", "/sources/car"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= phone["width"], address
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_have_text("Rural properties (CAR)")


def test_a_link_is_judged_by_keyboard_and_applied_on_request(open_page, own_demo):
    home, server = own_demo
    page = open_page(server)
    with take_turn_to_build(home.path):
        page.goto("/review")
        expect(page.locator("h1")).to_have_text("A build is running")
    link = page.locator("[name=link_id]").first.get_attribute("value")
    page.wait_for_load_state()
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to the content")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_label("Note").first.focus()
    page.keyboard.type("Same address\n")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Apply the verdicts").click()
    page.get_by_role("link", name="Continue").click()
    page.get_by_role("link", name="Already judged 1").wait_for()
    expect(page.get_by_role("button", name="Apply the verdicts")).to_have_count(0)
    judged = "select link_id, verdict, verdict_note from linking.links where verdict is not null"
    assert home.rows(judged) == [(link, "rejected", "Same address")]


def test_lineage_is_generated_on_request_and_opens_offline(open_page, own_demo):
    page = open_page(own_demo[1])
    page.goto("/sources/ceis")
    page.get_by_role("link", name="Lineage in dbt docs").click()
    page.get_by_role("button", name="Generate it now").click()
    page.get_by_role("link", name="Continue").click()
    page.get_by_text("Companies and persons barred from public contracts.").first.wait_for()
    expect(page.get_by_text("Lineage Graph").first).to_be_visible()
