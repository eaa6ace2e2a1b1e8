import json
from datetime import date

import pytest

from porteira.answers.owners import find_owners
from porteira.core.errors import PorteiraError
from support import linked
from support.linked import BARRED, cnpj

pytestmark = pytest.mark.xdist_group("linked")


def tree(home, company, on=None, depth=10):
    return find_owners(home.settings, company, on, depth).company


def test_the_tree_reaches_the_person_and_shows_the_listing(linked_home):
    farm = json.loads(linked_home.run("owners", cnpj(linked.FARM), "--format", "json").stdout)
    [holding] = farm["partners"]
    [person] = holding["partners"][0]["partners"]
    assert (holding["name"], person["document"]) == ("HOLDING IMAGINARIA LTDA", "***345670**")
    [listing] = person["listings"]
    assert [listing[key] for key in ("list", "entry_id", "starts_on", "link_tier")] == [
        "ceis",
        "1",
        "2020-01-10",
        "probable",
    ]
    assert "ibama_embargoes" in farm["lists_not_checked"]
    assert farm["list_gaps"]["tcu"] == "incomplete"


def test_the_tree_ends_where_the_table_of_ultimate_owners_does(linked_home):
    for root in (linked.MIXED, linked.LOOP_B, linked.TOWER[2], linked.TOWER[3]):
        stored = linked_home.rows(
            "select owner_id, stopped_at from linking.ultimate_owners where cnpj_root = $root",
            {"root": root},
        )
        shown = {(each.id, each.stopped_at) for each in tree(linked_home, root).walk()}
        assert {end for end in shown if end[1]} == set(stored) != set()


def test_each_stop_is_explained(linked_home):
    text = linked_home.run("owners", linked.MIXED).stdout
    for words in ("a listed company", "a foreign partner", "ADM FICTICIA", "manager: GESTORA X"):
        assert words in text
    assert "─ BELTRANO" not in text
    assert "an officer, BELTRANO INVENTADO BARRADO · Sócio, is listed: ceis 1" in text
    assert "a fund's manager, GESTORA X · Gestor, is listed: ceis 4" in text
    assert "%" not in text


def test_an_officer_a_representative_and_a_dissolved_company_are_marked(linked_home):
    run_by = tree(linked_home, linked.OF_OFFICER)
    assert [(each.relation, len(each.listings)) for each in run_by.partners] == [
        ("officer", 1),
        ("owner", 0),
    ]
    assert run_by.listings == run_by.listed_associates == []
    [agent] = tree(linked_home, linked.OF_AGENT).listed_associates
    assert (agent.relation, agent.listing.standing) == ("representative", "in_force")
    assert "dissolved" in linked_home.run("owners", linked.DISSOLVED).stdout


def test_a_date_gives_the_partners_of_the_release_then_current(linked_home):
    def partners(on):
        return [each.name for each in tree(linked_home, linked.SOLD, on).partners]

    assert partners(date(2026, 6, 13)) == partners(date(2026, 7, 10)) == ["ANTIGO INVENTADO DONO"]
    assert partners(date(2026, 7, 11)) == partners(None) == ["HONESTA INVENTADA"]
    with pytest.raises(PorteiraError, match=r"first release .* 2023-01-14"):
        partners(date(2023, 1, 13))


def test_a_name_alone_is_not_shown_as_a_listing(linked_home):
    shipper = tree(linked_home, linked.SHIPPER)
    assert [(each.listings, each.unreviewed_candidates) for each in shipper.walk()] == [([], 1)] * 2


@pytest.mark.parametrize("style", ["tree", "json"])
def test_a_cpf_is_masked_even_inside_a_company_name(linked_home, style):
    shown = linked_home.run("owners", linked.TRADER, "--format", style).stdout
    assert BARRED not in shown
    assert "BARRADO ***.345.670-**" in shown


def test_unmask_shows_the_cpf(linked_home):
    assert BARRED in linked_home.run("owners", linked.TRADER, "--unmask").stdout


@pytest.mark.parametrize("written", ["191", "00.000.000/0001-91", "00000000"])
def test_any_spelling_of_a_cnpj_finds_the_company(linked_home, written):
    assert tree(linked_home, written).name == "BANCO INVENTADO"


@pytest.mark.parametrize("written", ["11000171", "11.000.171"])
def test_a_root_is_not_taken_for_another_companys_cnpj(linked_home, written):
    assert tree(linked_home, written).name == "SOSIA INVENTADA LTDA"


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("10000004000100", "no valid CPF or CNPJ"),
        (linked.HONEST, "only a company has owners"),
        (cnpj(linked.ABSENT), "no company with the root"),
        ("", "Cannot look up"),
    ],
)
def test_what_is_no_known_company_is_refused(linked_home, written, message):
    with pytest.raises(PorteiraError, match=message):
        tree(linked_home, written)
