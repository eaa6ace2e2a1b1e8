"""Looking things up, as a reader does it in Chromium."""

import json
import re

from porteira.sample.world import PLANT

PLANT_PAGE = f"/show/{PLANT.code}"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def follow(page, name, within="main"):
    with page.expect_navigation():
        page.locator(within).get_by_role("link", name=name).first.click()


def test_without_scripts_a_reader_walks_from_a_plant_to_its_suppliers_other_buyers(
    open_page, demo_server
):
    page = open_page(demo_server, java_script_enabled=False)
    page.get_by_role("searchbox").fill("frigorifico ficticio redencao")
    page.keyboard.press("Enter")
    follow(page, "FRIGORIFICO FICTICIO - REDENCAO")
    follow(page, "Suppliers", ".tabs")
    page.get_by_label("Words to filter by").fill("faz de conta")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    follow(page, "FAZENDA FAZ DE CONTA")
    follow(page, "FULANO INVENTADO DE TAL", ".identity")
    assert page.inner_text("h1") == "FULANO INVENTADO DE TAL" and "/show/ref-" in page.url
    assert "1900000" in page.inner_text("#listings")
    follow(page, "FAZENDA FAZ DE CONTA", "#farms")
    follow(page, "Buyers", ".tabs")
    assert "FAZENDA MEIO DO CAMINHO" in page.inner_text("#buyers")
    follow(page, "Where the cattle went")
    follow(page, re.compile("^FAZENDA MEIO DO CAMINHO"), ".diagram")
    assert page.inner_text("h1") == "FAZENDA MEIO DO CAMINHO"


def test_a_sorted_table_can_be_bookmarked_and_downloads_in_its_order(open_page, demo_server):
    page = open_page(demo_server)
    page.goto(f"{PLANT_PAGE}?tab=suppliers")
    for _ in range(2):
        follow(page, "Head", "#suppliers thead")
    page.goto(page.url.partition("#")[0])
    assert page.inner_text("th[aria-sort=ascending]") == "Head"
    with page.expect_download() as download:
        page.get_by_role("link", name="GeoJSON").click()
    features = json.loads(download.value.path().read_bytes())["features"]
    heads = [head for each in features if (head := each["properties"]["head"]) is not None]
    assert len(heads) > 500 and heads == sorted(heads)
    with page.expect_download() as download:
        page.get_by_role("link", name="Excel").click()
    assert download.value.suggested_filename == "porteira-suppliers.xlsx"
    assert download.value.path().read_bytes().startswith(b"PK")


def view(page):
    """How far the map is zoomed, and moved to the right."""
    return tuple(page.locator(".world").evaluate("g => [g.getCTM().a, g.getCTM().e]"))


def test_a_map_zooms_and_moves_by_keyboard_and_mouse(open_page, demo_server):
    page = open_page(demo_server, viewport={"width": 1280, "height": 1000})
    page.goto(PLANT_PAGE)
    whole, scale = view(page), page.text_content(".scale text")
    page.locator(".map > svg").focus()
    page.keyboard.press("+")
    zoom, left = view(page)
    assert zoom == 2 * whole[0] and page.text_content(".scale text") != scale
    page.keyboard.press("ArrowLeft")
    assert view(page)[1] > left
    page.get_by_role("button", name="Show the whole map").click()
    assert view(page) == whole

    circle = page.locator(".map a circle").last.bounding_box()
    x, y = circle["x"] + circle["width"] / 2, circle["y"] + circle["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 80, y, steps=4)
    page.mouse.up()
    assert round(view(page)[1] - whole[1]) == 80 and "?" not in page.url
    page.keyboard.down("Control")
    page.mouse.wheel(0, -500)
    page.wait_for_selector(".map.is-zoomed")
    page.keyboard.up("Control")
    with page.expect_navigation():
        page.mouse.click(x + 80, y)
    assert "Filtered" in page.inner_text("#suppliers")


def test_on_a_phone_in_portuguese_pages_fit_and_a_pinch_zooms(open_page, demo_server):
    page = open_page(demo_server, locale="pt-BR", **PHONE)
    ownership = f"/show/{PLANT.tax_number}?tab=ownership"
    for address in ("/plants", "/watchlist", ownership, f"{PLANT_PAGE}?tab=suppliers", PLANT_PAGE):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
    assert "Fornecedores diretos" in page.inner_text(".figures")

    page.locator(".map").scroll_into_view_if_needed()
    box, before = page.locator(".map > svg").bounding_box(), view(page)[0]
    touch = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 20), ("touchMove", 40), ("touchMove", 80)):
        fingers = [{"x": 180 + side * spread, "y": box["y"] + 100} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_selector(".map.is-zoomed")
    assert view(page)[0] > 1.5 * before
