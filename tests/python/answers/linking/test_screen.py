from datetime import date, timedelta

import pytest

from porteira.core.errors import PorteiraError
from support import linked
from support.linked import BARRED, HONEST, cnpj
from support.screened import screen, screen_rows

pytestmark = pytest.mark.xdist_group("linked")

BARRED_NAME = "Beltrano Inventado Barrado"
ROUNDED = next(
    number
    for number in (f"{digits}0000000" for digits in range(1_000_000, 1_001_000))
    if linked.with_check_digits(number[:12]) == number
)
# What is screened, and what ceis, pep and ofac must say.
CASES = {
    "a listed CPF": (BARRED, "", "match clear clear"),
    "a CPF that lost its zero": (BARRED[1:], "", "match clear clear"),
    "a branch of a listed company": (
        linked.with_check_digits(f"{linked.BUILDER}0002").lower(),
        "",
        "match clear clear",
    ),
    "a company that a listed one owns": (cnpj(linked.OF_BUILDER), "", "match clear clear"),
    "a root with a probable owner": (linked.FARM, "", "possible clear clear"),
    "a company whose listed owner left": (cnpj(linked.SOLD), "", "possible clear clear"),
    "a listed administrator": (cnpj(linked.OF_OFFICER), "", "possible clear clear"),
    "a listed company's officer": (cnpj(linked.LISTED), "", "possible clear clear"),
    "a listed representative": (cnpj(linked.OF_AGENT), "", "possible clear clear"),
    "a listed fund's manager": (cnpj(linked.FUND), "", "possible clear clear"),
    "a sole trader with a listed CPF": (cnpj(linked.TRADER), "", "match clear clear"),
    "a sole trader with a listed name": (linked.UNNUMBERED_TRADER, "", "possible clear clear"),
    "a CPF that ends a listed name": (linked.TRADERS_CPF, "", "match clear clear"),
    "a company of that sole trader": (cnpj(linked.OF_TRADER), "", "possible clear clear"),
    "a fine": (cnpj(linked.FINED), "", "match clear unchecked"),
    "no fixed term": (cnpj(linked.NO_TERM), "", "match clear unchecked"),
    "a dissolved company": (cnpj(linked.DISSOLVED), "Armazém Quimérico", "clear clear clear"),
    "an unknown company": (cnpj(linked.ABSENT), "Ausente", "clear clear clear"),
    "another company's name": (cnpj(linked.CLEAN), "Obras Inventadas", "possible clear clear"),
    "a variant of a listed name": ("", "Quentin Imaginery Nobody", "clear clear possible"),
    "a vessel": ("", "Phantom Zephyrine", "clear clear possible"),
    "a number inside a name": ("", "Outra - CNPJ 00.000.000/0001-91", "match clear clear"),
    "two numbers in a cell": (f"{HONEST} / {BARRED}", "", "match clear clear"),
    "a company of an owner in doubt": (cnpj(linked.OF_TWIN), "", "possible clear clear"),
    "a namesake": (linked.NAMESAKE, BARRED_NAME, "clear clear clear"),
    "a shared mask": (linked.SAME_MASK, "Outro Inventado", "clear clear clear"),
    "a name alone": ("", BARRED_NAME.lower(), "possible clear clear"),
    "a company's name alone": ("", "Filha das Obras", "possible clear clear"),
    "a name on a list of names": (HONEST, "Imaginary Quentin Nobody", "clear clear possible"),
    "a registered name on such a list": (cnpj(linked.SHIPPER), "", "clear clear possible"),
    "a CPF with no known name": (HONEST, "", "clear clear unchecked"),
    "a mask on a masked list": (linked.MAYOR, "", "clear possible clear"),
    "a mask and another name": (
        linked.with_check_digits("909777888"),
        "Outra Inventada",
        "clear clear clear",
    ),
    "a masked CPF": ("***.345.670-**", "", "possible clear unchecked"),
    "both a CPF and a CNPJ": ("191", "", "possible clear clear"),
    "a destroyed id": ("1,12223E+13", "Sitio Limpo", "unchecked unchecked unchecked"),
    "a destroyed id of a listed name": ("1.2E+10", BARRED_NAME, "possible unchecked unchecked"),
    "a rounded id with right check digits": (ROUNDED, "", "unchecked unchecked unchecked"),
    "a mistyped CPF": ("12345678900", "", "unchecked unchecked unchecked"),
    "SQL": ("'); drop table x; --", "$today|name|\n1", "unchecked unchecked unchecked"),
    "nothing": ("-", "", "unchecked unchecked unchecked"),
}


@pytest.fixture(scope="module")
def screened(linked_home, tmp_path_factory):
    rows = [(case, number, name) for case, (number, name, _) in CASES.items()]
    folder = tmp_path_factory.mktemp("screen")
    found = screen_rows(linked_home, folder, ("type", "CPF/CNPJ", "Nome"), rows)
    return {row["type"]: row for row in found}


def summary(row):
    return tuple(row[name] for name in ("screening", "adverse_today", "hit_on", "sanction_on"))


@pytest.mark.parametrize("case", CASES)
def test_each_kind_of_row_gets_its_status(screened, case):
    said = [screened[case][name] for name in ("ceis", "pep", "ofac")]
    assert said == [each.replace("unchecked", "not checked") for each in CASES[case][2].split()]


def test_a_list_that_is_not_loaded_clears_no_one(screened):
    assert {row["ibama_embargoes"] for row in screened.values()} == {"not checked"}
    assert screened["a namesake"]["screening"] == "clear where checked"


def test_a_list_that_is_partly_loaded_finds_but_clears_no_one(linked_home, tmp_path):
    rows = screen(linked_home, tmp_path, f"cpf\n{linked.DEBARRED}\n{HONEST}\n")
    assert [row["tcu"] for row in rows] == ["match", "not checked"]


def test_rows_keep_their_order_and_say_why(screened):
    assert list(screened) == list(CASES)
    assert "spreadsheet has destroyed" in screened["a destroyed id"]["screening_note"]
    assert "spreadsheet" in screened["a rounded id with right check digits"]["screening_note"]
    through = screened["a root with a probable owner"]
    assert "entry 1," in through["ceis_evidence"]
    assert "through BELTRANO INVENTADO BARRADO" in through["ceis_evidence"]
    assert (through["adverse_today"], through["owners"]) == ("possibly", "checked")
    assert screened["a listed CPF"]["adverse_today"] == "yes"
    assert screened["a mask on a masked list"]["adverse_today"] == ""


def test_an_ended_sanction_matches_but_is_not_adverse_today(linked_home, tmp_path):
    [row] = screen(linked_home, tmp_path, "cnpj\n191\n")
    assert (row["ceis"], row["adverse_today"]) == ("match", "")
    assert "until 2021-01-01" in row["ceis_evidence"]


@pytest.mark.parametrize(
    ("case", "expected"),
    {
        "a listed CPF": ("match", "yes", "the party itself", "the party itself"),
        "a sole trader with a listed CPF": ("match", "yes", "the party itself", "the party itself"),
        "a company that a listed one owns": ("match", "possibly", "an owner", "an owner"),
        "a listed administrator": ("possible", "", "an officer", "an officer"),
        "a listed company's officer": ("possible", "", "an officer", "an officer"),
        "a listed representative": ("possible", "", "a representative", "a representative"),
        "a listed fund's manager": ("possible", "", "a fund's manager", "a fund's manager"),
        "a company whose listed owner left": ("possible", "", "a former owner", "a former owner"),
        "a fine": ("match", "", "the party itself", ""),
        "no fixed term": ("match", "possibly", "the party itself", "the party itself"),
    }.items(),
)
def test_only_the_partys_own_sanction_in_force_is_summed_up_as_its_own(screened, case, expected):
    assert summary(screened[case]) == expected


def test_the_note_says_what_the_registry_says(screened):
    assert screened["a dissolved company"]["screening_note"] == (
        "the company is dissolved (closed, baixada) in the registry"
    )
    assert "not in the registry" in screened["an unknown company"]["screening_note"]
    assert screened["another company's name"]["screening_note"] == (
        "the name differs from the one known for this number, SITIO LIMPO LTDA"
    )


def test_evidence_has_what_a_person_needs_to_judge_a_name(screened):
    evidence = screened["a variant of a listed name"]["ofac_evidence"]
    assert "similar name, Imaginary Quentin NOBODY, score 0." in evidence
    assert "born 1960-08-31; country " in evidence
    assert "PHANTOM ZEPHYRINE, vessel" in screened["a vessel"]["ofac_evidence"]
    assert "a past event, on 2020-01-10" in screened["a fine"]["ceis_evidence"]
    assert BARRED not in screened["a sole trader with a listed CPF"]["ceis_evidence"]


def test_the_users_birth_date_country_and_passport_count(linked_home, tmp_path):
    name = "Imaginary Quentin Nobody"
    rows = [
        (name, "31/08/1960", "Líbano", ""),
        (name, "1961", "BR", ""),
        (name, "1995-02-01", "", ""),
        (name, "1995-02-01", "", "xk 123456"),
        ("Outro Nome Qualquer", "", "", "XK123456"),
    ]
    header = ("Nome", "Data de nascimento", "País", "Nº do passaporte")
    found = screen_rows(linked_home, tmp_path, header, rows)
    assert [row["ofac"] for row in found] == ["possible", "possible", "clear", "match", "possible"]
    assert found[0]["ofac_evidence"].count("(as in your file)") == 2
    assert "(near yours)" in found[1]["ofac_evidence"]
    assert found[2]["ofac_evidence"].startswith("set aside, as the birth date differs: entry 72")


def test_a_placeholder_for_a_birth_date_sets_no_hit_aside(linked_home, tmp_path):
    rows = [("Imaginary Quentin Nobody", day) for day in ("01/01/1900", "1899-12-30", "1970-01-01")]
    found = screen_rows(linked_home, tmp_path, ("Nome", "Data de nascimento"), rows)
    assert [row["ofac"] for row in found] == ["possible"] * 3


def test_a_result_carries_its_day_and_the_lists_dates(screened):
    row = screened["a namesake"]
    assert (row["screened_on"], row["ceis_date"]) == (linked.JULY, linked.JULY)
    assert row["ibama_embargoes_date"] == "not loaded"


def test_a_list_too_old_for_the_day_finds_but_clears_no_one(linked_home, tmp_path):
    [(last_day,)] = linked_home.rows("select clears_until from lists.coverage where list = 'ceis'")
    content = f"cpf\n{BARRED}\n{HONEST}\n"
    for day, status in (last_day, "clear"), (last_day + timedelta(days=1), "not checked"):
        rows = screen(linked_home, tmp_path, content, on=day)
        assert [row["ceis"] for row in rows] == ["match", status]


def test_a_past_day_has_that_days_sanctions_and_owners(linked_home, tmp_path):
    content = f"cnpj\n{cnpj(linked.BANK)}\n{cnpj(linked.SOLD)}\n{cnpj(linked.CLEAN)}\n"
    bank, sold, clean = screen(linked_home, tmp_path, content, on=date(2020, 6, 1))
    assert (bank["adverse_today"], sold["hit_on"]) == ("yes", "an owner")
    assert (clean["ceis"], clean["owners"]) == ("not checked", "partly checked")
    bank, *_ = screen(linked_home, tmp_path, content, on=date(2019, 6, 1))
    assert bank["ceis"] == "not checked"
    with pytest.raises(PorteiraError, match="in the future"):
        screen(linked_home, tmp_path, content, on=date.today() + timedelta(days=1))


def test_owners_that_cannot_be_seen_are_not_said_to_be_checked(linked_home, tmp_path):
    expected = {
        "not checked": [linked.ABSENT, linked.BUILDER, linked.SOLD_LONG_AGO, linked.ONLY_DIRECTOR],
        "partly checked": [linked.MIXED, linked.LISTED, linked.OF_FOREIGNER, linked.OF_BANK],
        "checked": [linked.CLEAN, linked.TRADER, linked.UNNUMBERED_TRADER],
    }
    by_cnpj = {cnpj(root): status for status, roots in expected.items() for root in roots}
    rows = screen(linked_home, tmp_path, "\n".join(["cnpj", *by_cnpj]))
    assert {row["cnpj"]: row["owners"] for row in rows} == by_cnpj
