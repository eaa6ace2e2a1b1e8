import pytest

from support import linked
from support.linked import BARRED, MAYOR, OTHER_TWIN, TOWER, TWIN, mask

pytestmark = pytest.mark.xdist_group("linked")


def links(home, condition, **parameters):
    query = f"select tier, right_id, is_edge from linking.links where {condition}"
    return set(home.rows(query, parameters))


def from_partner(home, cpf, name):
    return links(home, "left_id = $id", id=f"{mask(cpf)}:{name}")


def listed(home, party):
    return home.rows(
        "select list, matched_on, link_tier, depth, owned_from::text, owned_until::text "
        "from linking.listed_parties where party = $party order by all",
        {"party": party},
    )


def ends(home, root):
    query = "select owner_name, stopped_at, depth from linking.ultimate_owners where cnpj_root = $r"
    return set(home.rows(query, {"r": root}))


def test_a_valid_document_links_exactly(linked_home):
    by_document = "left_id in ('ceis:1', 'ceis:4', '99001') and method != 'sole_trader_name'"
    assert links(linked_home, by_document) == {
        ("exact", BARRED, True),
        ("exact", linked.BUILDER, True),
        ("exact", linked.LISTED, True),
    }


def test_a_mask_and_a_name_that_fit_one_person_are_probable(linked_home):
    barred = from_partner(linked_home, BARRED, "BELTRANO INVENTADO BARRADO")
    assert barred == {("probable", BARRED, True)}
    known_from_a_permit = from_partner(linked_home, MAYOR, "PREFEITA INVENTADA SILVA")
    assert known_from_a_permit == {("probable", MAYOR, True)}
    assert listed(linked_home, MAYOR) == [("pep", "self", "probable", 0, None, None)]


def test_namesakes_and_people_who_share_a_mask_stay_apart(linked_home):
    assert mask(linked.SAME_MASK) == mask(BARRED)
    assert from_partner(linked_home, linked.SAME_MASK, "OUTRO INVENTADO MASCARADO") == set()
    assert from_partner(linked_home, linked.NAMESAKE, "BELTRANO INVENTADO BARRADO") == set()
    assert listed(linked_home, linked.CLEAN) == listed(linked_home, linked.OF_NAMESAKE) == []


def test_a_mask_and_a_name_that_fit_two_people_link_neither(linked_home):
    assert from_partner(linked_home, TWIN, "GEMEO INVENTADO") == {
        ("candidate", TWIN, False),
        ("candidate", OTHER_TWIN, False),
    }
    assert listed(linked_home, linked.OF_TWIN) == []


def test_a_name_alone_is_a_candidate_and_lists_no_one(linked_home):
    assert links(linked_home, "method = 'same_name'") == {
        ("candidate", linked.SHIPPER, False),
        ("candidate", "un:XXi.001", False),
        ("candidate", "ceis:6", False),
        ("candidate", "***131313**:ACUSADO INVENTADO PEREIRA", False),
    }
    assert listed(linked_home, linked.SHIPPER) == []


def test_an_owner_counts_only_while_the_whole_route_holds(linked_home):
    assert listed(linked_home, linked.FARM) == [
        ("ceis", "owner", "probable", 3, "2018-06-01", None)
    ]
    assert listed(linked_home, linked.SOLD) == [
        ("ceis", "owner", "probable", 1, "2015-03-01", "2026-07-10")
    ]


def test_a_former_partner_is_not_named_across_a_long_gap_between_releases(linked_home):
    assert listed(linked_home, linked.SOLD_LONG_AGO) == [
        ("ceis", "owner", "probable", 1, "2015-03-01", linked.LONG_AGO)
    ]


def test_a_defendant_is_on_the_side_of_a_link_that_the_graph_reads(linked_home):
    query = "select left_kind, right_kind from linking.links where 'ceis:6' in (left_id, right_id)"
    assert linked_home.rows(query) == [("defendant", "listing")]


def test_a_sole_trader_is_the_person_whose_cpf_is_in_its_name(linked_home):
    assert [row[:4] for row in listed(linked_home, linked.TRADER)] == [("ceis", "self", "exact", 0)]


def test_an_officer_of_a_listed_company_is_not_its_owner(linked_home):
    assert listed(linked_home, linked.LISTED) == []


def test_ultimate_owners_say_where_and_why_each_chain_ends(linked_home):
    assert ends(linked_home, linked.MIXED) == {
        ("PREFEITA INVENTADA SILVA", "person", 1),
        ("HONESTA INVENTADA", "person", 2),
        ("OUTRO INVENTADO MASCARADO", "person", 2),
        ("ABERTA INVENTADA S.A.", "listed_company", 1),
        ("FUNDO INVENTADO", "fund", 1),
        ("IMAGINARY OVERSEAS LLC", "foreign_partner", 1),
        ("BANCO INVENTADO", "no_partners", 1),
        ("AUSENTE LTDA", "not_in_registry", 1),
    }
    assert ends(linked_home, linked.LOOP_A) == {("CIRCULO A LTDA", "cycle", 2)}
    assert ends(linked_home, TOWER[2]) == {(f"ANDAR {TOWER[12]} LTDA", "depth_limit", 10)}
    assert ends(linked_home, TOWER[3]) == {("BELTRANO INVENTADO BARRADO", "person", 10)}
    assert ends(linked_home, linked.CLEAN) == set()
