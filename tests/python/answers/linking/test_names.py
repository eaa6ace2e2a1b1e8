"""The name matcher, the links that it makes, and what the lists say beside a name."""

import random
import string

import pytest
from anyascii import anyascii

from checks.transliterations import SEED, seed_lines
from porteira.answers.name_search import match_names
from porteira.builds.dbt import run_dbt
from porteira.warehouse.reader import open_warehouse
from support import named
from support.home import Home

pytestmark = pytest.mark.xdist_group("named")

SAME = {
    "Nicomar Galduro": "GALDURO PEMOROS, Nicomar",
    "Dr. Nicomar de Galduro Pemoros Jr.": "GALDURO PEMOROS, Nicomar",
    "Nicomar Galduro P.": "GALDURO PEMOROS, Nicomar",
    "Nicomra Galdurro Pemores": "GALDURO PEMOROS, Nicomar",
    "NICOMAR GALDURO PEMOROS 123.456.789-09": "GALDURO PEMOROS, Nicomar",
    "Veltrano Shipping": "VELTRANO SHIPPING LLC",
    "OOO Veltrano Shipping": "VELTRANO SHIPPING LLC",
    "Veltrano Shipping Limited Liability Company (em liquidação)": "VELTRANO SHIPPING LLC",
    "Vel Trano Shipping": "VELTRANO SHIPPING LLC",
    "QZK Trading": "Q.Z.K. TRADING L.L.C.",
    "Maruk Saidov": "SA'IDOV, Ma'ruk",
    "Ma\u2019ruk Sa\u2019idov": "SA'IDOV, Ma'ruk",
    "Bjornar Lovasen": "Bjørnar Løvåsen",
    "Тарвин Друбецкий": "Tarvin Olmeskovich Drubetsky",
    "Tarwin 0lmeskovich Drubetskij": "Tarvin Olmeskovich Drubetsky",
    "Abdulraheem Zurkani": "Abd al-Rahim Zurqani",
    "徐文昭": "Xu Wenzhao",
    "حميد كرتابي": "Hamid Kartabi",
    "Zorevx AG": "ZORVEX AKTIENGESELLSCHAFT",
    "Zorvex AG": "ZORVEX AKTIENGESELLSCHAFT",
    "Orlimex Bank": "Orlimex Bank (Hong Kong) Limited",
    "José Silva": "JOSE DA SILVA",
    "Santos, Maria Aparecida": "MARIA APARECIDA DOS SANTOS",
    "J.C. Marbeuf": "Jean-Clovis Marbeuf",
    "Helvio Brumado Silva": "Helvio Brumado Silva e Silva",
    "El Fantasmón": "EL FANTASMON",
    "Durvan Kastril": "Durvan Kastril",
    "Orvamed Inventada": "ORVAMED INVENTADA LTDA",
}
DIFFERENT = [
    "Ottoni Galduro Pemoros",
    "Galduro",
    "Zorbex AG",
    "Kestrano Shipping LLC",
    "Orlimex Bank (Singapore) Limited",
    "Jose Carlos da Silva",
    "Mario Aparecido dos Santos",
    "Helvio Brumado Silva Teixeira",
    "P.R. Marbeuf",
    "Fantasmon Transportes",
    "LTDA",
    "'); drop table x; --",
    "?",
    "",
]


@pytest.fixture(scope="session")
def named_home(build_once):
    def fill(folder):
        home = Home.create(folder / "home")
        named.land(home.settings)
        models = ["+party_listings", "+name_queries", "+entries"]
        run_dbt(home.settings, "build", "--select", *models, "--exclude", "resource_type:test",
                "resource_type:unit_test")  # fmt: skip

    return Home(build_once("named", fill) / "home")


def matches(home, names, columns="listed_name"):
    found = {}
    with open_warehouse(home.settings) as warehouse:
        table = match_names(warehouse, "select unnest($names) as name", {"names": list(names)})
        for name, *rest in warehouse.rows(f"select name, {columns} from {table}"):
            found.setdefault(name, []).extend(rest)
    return found


def test_a_name_is_found_however_it_is_written(named_home):
    assert matches(named_home, SAME) == {name: [listed] for name, listed in SAME.items()}


def test_relatives_neighbours_and_parts_of_common_names_are_not(named_home):
    assert matches(named_home, DIFFERENT) == {}


def test_the_score_falls_with_each_difference(named_home):
    names = [
        "Galduro Pemoros, Nicomar",
        "Nicomar Galduro Pemoros",
        "Nicomar Galduro",
        "Nicomer Galduro",
    ]
    found = matches(named_home, names, "score")
    scores = [found[name][0] for name in names]
    assert 1 == scores[0] > scores[1] > scores[2] > scores[3] >= 0.7


def test_a_weak_alias_is_marked(named_home):
    assert matches(named_home, ["Teldo", "Orvan Teldik"], "entry_key, is_weak") == {
        "Teldo": ["eu:1", True],
        "Orvan Teldik": ["eu:1", False],
    }


def test_any_one_slip_in_any_word_order_is_forgiven(named_home):
    chance, wanted = random.Random(7), {}
    for _ in range(400):
        listed = chance.choice([named.NAMES[0], named.NAMES[4], named.NAMES[5]])
        words = anyascii(listed).replace(",", "").lower().split()
        chance.shuffle(words)
        word, letter = words[0], chance.choice(string.ascii_lowercase)
        at = chance.randrange(len(word) - 1)
        middle = chance.choice(
            [
                word[at + 1],
                letter + word[at + 1],
                letter + word[at : at + 2],
                word[at + 1] + word[at],
            ]
        )
        words[0] = word[:at] + middle + word[at + 2 :]
        chance.shuffle(words)
        wanted[" ".join(words)] = [listed]
    assert matches(named_home, wanted) == wanted


def test_the_transliterations_are_those_of_the_library():
    latin_letters = list(seed_lines())[:4]
    assert SEED.read_text().splitlines()[:4] == latin_letters


def listings_of(home, root):
    query = "select entry_key, link_tier from linking.party_listings where party = $root"
    return home.rows(query, {"root": root})


def test_a_partner_with_a_variant_name_is_a_candidate(named_home):
    assert listings_of(named_home, named.OF_VARIANT) == [("ceis:1", "candidate")]
    assert listings_of(named_home, named.OF_SHIPPER) == [("ofac:101", "candidate")]
    assert listings_of(named_home, named.OF_RELATIVE) == []


def test_a_sole_trader_named_as_a_listed_person_is_a_candidate(named_home):
    assert listings_of(named_home, named.TRADER) == [("ceis:1", "candidate")]
    assert listings_of(named_home, named.NUMBERED_TRADER) == [("ceis:1", "candidate")]
    assert listings_of(named_home, named.NOT_A_TRADER) == []


def test_no_name_makes_an_edge(named_home):
    query = "select distinct method, is_edge from linking.links where name_score is not null"
    assert set(named_home.rows(query)) == {
        ("near_name", False),
        ("mask_and_similar_name", False),
        ("sole_trader_name", False),
    }


def test_every_brazilian_number_of_an_entry_links(named_home):
    assert listings_of(named_home, named.TRAVELLERS_FIRM) == [("ofac:2", "exact")]
    assert listings_of(named_home, named.TRAVELLERS_OTHER_FIRM) == [("ofac:2", "exact")]
    assert listings_of(named_home, named.TRAVELLER) == [("ofac:1", "exact")]
    assert listings_of(named_home, named.OF_TRAVELLER) == [("ofac:1", "probable")]


def test_births_countries_and_passports_are_read(named_home):
    assert named_home.rows(
        "select birth_dates, countries, passports from linking.listings "
        "where entry_key in ('eu:1', 'ofac:1', 'un:ZZi.001') order by entry_key"
    ) == [
        (["1975-04-09"], [], ["X123456"]),
        (
            [*map(str, range(1948, 1953)), "1960-02-03", "1961-03", "1970", "1971"],
            ["ATLANTIS", "LEMURIA", "UTOPIA"],
            ["99887766", "ZZ001234"],
        ),
        (["1965", "1966", "1967"], [], []),
    ]


def test_one_alias_of_the_un_may_hold_several_names(named_home):
    names = named_home.rows("select name from lists.name_history where list = 'un' order by name")
    assert [name for (name,) in names] == [
        "DORVAN KESTRIL",
        "Dorvan Malek",
        "Dorwan Kestryl",
        "Durvan Kastril",
        "Kestril (Atlantis) Trading",
        "Sheikh Dorvan",
        "Шейх Дорван",
    ]


def test_a_number_in_place_of_a_name_gives_way_to_the_registrys_name(named_home):
    query = "select name from lists.entries where entry_key = 'ceis:2'"
    assert named_home.rows(query) == [("ORVAMED INVENTADA LTDA",)]


def test_every_employer_is_placed_and_a_heading_is_none(named_home):
    query = "select geocode from lists.entries where list = 'forced_labour'"
    assert named_home.rows(query) == [("1508407",)] * len(named.PLACES)
