import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from porteira.answers.find import find
from porteira.core.errors import PorteiraError
from porteira.sample.world import EMBARGOED_FARM, PLANT

FARM, FARMER, PACKER = (
    "FAZENDA FAZ DE CONTA",
    "FULANO INVENTADO DE TAL",
    "FRIGORIFICO FICTICIO S.A.",
)
CAR_CODE = "PA-1507300-000000000000000000000000000000A1"


def first(home, text):
    best = find(home.settings, text).results[0]
    return best["type"], best["name"], best["match_kind"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Frigorífico Fictício S/A", ("company", PACKER, "name")),
        ("ficticio frigorif", ("company", PACKER, "part_of_name")),
        ("gorifico fictic", ("company", PACKER, "part_of_name")),
        ("Fulnao Inventado Tal", ("person", FARMER, "similar_name")),
        ("faz de konta fulano", ("farm", FARM, "description")),
        ("faz de conta sao felix", ("farm", FARM, "description")),
        ("quorin madeup", ("listed_name", "MADEUP, Quorin", "name")),
        ("123.456.789-09", ("person", FARMER, "number")),
        ("CNPJ: 11.444.777/0002-42", ("company", PACKER, "number")),
        ("11.444.777", ("company", PACKER, "number")),
        ("3700", ("person", "OTÁVIO INVENTADO BANQUEIRO", "number")),
        ("SIF 09000", ("plant", "FRIGORIFICO FICTICIO - REDENCAO", "number")),
        ("015.000.000.000", ("farm", FARM, "number")),
        ("***.456.789-**", ("person", FARMER, "six_digits")),
        (CAR_CODE.lower().replace("-", ""), ("property", CAR_CODE, "number")),
    ],
)
def test_the_best_match_comes_first(demo_home, text, expected):
    assert first(demo_home, text) == expected


def test_every_farm_of_a_name_is_found_and_told_apart(demo_home):
    expected = demo_home.rows(
        "select holding_id, city from supply_chains.holdings where name = 'FAZENDA BOA ESPERANCA'"
    )
    whole, cut = (
        find(demo_home.settings, "boa esperança", limit=limit, unmask=True) for limit in (0, 2)
    )

    assert len(expected) > 2
    assert set(expected) <= {(each["ref"], each["city"]) for each in whole.results}
    assert (whole.is_cut, cut.is_cut, cut.results) == (False, True, whole.results[:2])


def test_a_masked_partner_comes_with_a_company(demo_home):
    found = find(demo_home.settings, "Sicrana Inventada de Tal").results
    [partner] = [each for each in found if each["type"] == "partner"]
    roots = demo_home.rows(
        "select cnpj_root from companies.partner_history where partner_document = '***444777**'"
    )

    assert partner["tax_number"] == "***.444.777-**"
    assert (partner["partner_of_ref"],) in roots
    assert partner["partner_of"]


@settings(max_examples=6)
@given(st.integers(0, 1999), st.integers(0, 50))
def test_a_company_is_found_with_a_letter_missing(demo_home, row, place):
    [(root, name)] = demo_home.rows(
        f"select cnpj_root, name from companies.companies order by 1 limit 1 offset {row}"
    )
    word = max(re.findall(r"[^\W\d]+", name), key=len)
    at = place % len(word)
    typed = name.replace(word, word[:at] + word[at + 1 :], 1)

    assert root in {each["ref"] for each in find(demo_home.settings, typed, limit=0).results}


@pytest.mark.parametrize(
    "text", ["x'); drop table holdings; --", "{cells} $today \\", "52998224725"]
)
def test_text_that_fits_nothing_finds_nothing(demo_home, text):
    found = find(demo_home.settings, text)

    assert (found.results, found.is_cut) == ([], False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" - ", "Give a name"),
        ("a " * 31, "too long"),
        ("1,14448E+13", "spreadsheet"),
        ("da Ltda", "indexed"),
    ],
)
def test_text_that_cannot_be_sought_is_refused(demo_home, text, message):
    with pytest.raises(PorteiraError, match=message):
        find(demo_home.settings, text)


def test_the_command_masks_cpfs_and_says_what_it_searched(demo_home):
    masked = demo_home.run("find", "fulano", "inventado", "--format", "json")
    portuguese = demo_home.run("find", PLANT.sif, "--lang", "pt")

    assert json.loads(masked.stdout)[0]["tax_number"] == "***.456.789-**"
    assert EMBARGOED_FARM.tax_number not in masked.stdout + masked.stderr
    assert "Searched: the company registry, the permits" in masked.stderr
    assert "frigorífico" in portuguese.stdout
    assert "Onde se buscou" in portuguese.stdout
