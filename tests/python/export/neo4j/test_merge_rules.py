import datetime

import pytest

from support.graph import tally

pytestmark = pytest.mark.xdist_group("neo4j")

A, B, C = ({"code": code} for code in "abc")
A_TO_B = {"seller": "a", "buyer": "b", "year": 2024, "species": "cattle"}


def test_each_type_of_column_arrives_as_its_neo4j_type(graph, neo4j):
    day = datetime.date(2020, 2, 29)
    noon = datetime.datetime(2024, 5, 1, 12, 0, 0, 250_000)
    values = {
        "code": "007",
        "name": "São João",
        "tags": ["b", "a"],
        "head": 12,
        "hectares": 10.25,
        "is_active": False,
        "opened_on": day,
        "visits": [day],
        "checked_at": noon.replace(tzinfo=datetime.UTC),
        "local_time": noon,
    }
    graph.fill("farms", values | {"phone": "", "tags": ["b", None, "", "a"]})
    graph.export()
    [(stored,)] = neo4j.rows("MATCH (n:Farm) RETURN properties(n)")
    del stored["export_hash"]
    assert stored == values | {"load_version": "v1", "stale": False}


def test_a_changed_value_replaces_the_stored_one_and_an_empty_one_removes_it(graph, neo4j):
    graph.fill("farms", A | {"name": "Old", "head": 3})
    graph.export()
    graph.fill("farms", A | {"name": "New"})
    assert tally(graph.export(), "Farm") == {"rows": 1, "changed": 1}
    assert neo4j.rows("MATCH (n:Farm) RETURN n.name, n.head") == [("New", None)]


def test_a_cascade_takes_the_first_key_with_a_value_and_a_name_joins_no_one(graph, neo4j):
    graph.fill(
        "owners",
        {"tax_id": "1", "name": "ANA"},
        {"tax_id": "2", "name": "ANA"},
        {"tax_id": " ", "name": "ANA"},
        {"name": "1"},
    )
    graph.fill("farms", A)
    graph.fill("owns", {"name": "ANA", "farm": "a"})
    graph.export()
    assert neo4j.rows("MATCH (n:Owner) RETURN n.key, n.name, COUNT { (n)--() } ORDER BY n.key") == [
        ("name:1", "1", 0),
        ("name:ANA", "ANA", 1),
        ("tax_id:1", "ANA", 0),
        ("tax_id:2", "ANA", 0),
    ]


@pytest.mark.parametrize(
    ("node_column", "edge_column", "sent", "stored"),
    [
        ("phone", "note", ["x", None, "", "y"], ["x", "x", "x", "y"]),
        ("first_seen", "first_seen", ["x", "y", None], ["x", "x", "x"]),
        ("first_seen", "first_seen", [None, "y"], [None, None]),
    ],
    ids=["keep_when_empty", "set_on_create", "set_on_create_to_nothing"],
)
def test_a_rule_guards_the_stored_value(graph, neo4j, node_column, edge_column, sent, stored):
    for head, (value, expected) in enumerate(zip(sent, stored, strict=True)):
        graph.fill("farms", A | {node_column: value, "head": head}, B)
        graph.fill("sales", A_TO_B | {edge_column: value, "head": head})
        graph.export()
        found = neo4j.rows(f"MATCH (n)-[e]->() RETURN n.{node_column}, e.{edge_column}, e.head")
        assert found == [(expected, expected, head)]


def test_an_accumulating_property_gathers_values_without_repeats(graph, neo4j):
    releases = [("x", ["q", "p", "q"]), ("y", ["r", "p"]), (None, None), ("x", ["p"])]
    for name, permits in releases:
        graph.fill("farms", A | {"former_names": name}, B)
        graph.fill("sales", A_TO_B | {"permits": permits})
        graph.export()
    found = neo4j.rows("MATCH (a)-[e]->(b) RETURN a.former_names, e.permits, b.former_names")
    assert found == [(["x", "y"], ["p", "q", "r"], None)]


def test_load_version_is_that_of_the_release_that_last_changed_the_element(graph, neo4j):
    graph.fill("farms", A, B, C | {"phone": "1"})
    graph.fill("sales", A_TO_B, A_TO_B | {"year": 2025})
    graph.export()
    graph.fill("farms", A, B | {"name": "New"}, C, version="v2")
    graph.fill("sales", A_TO_B, A_TO_B | {"year": 2025, "head": 1}, version="v2")
    graph.export()
    nodes = neo4j.rows("MATCH (n:Farm) RETURN n.load_version ORDER BY n.code")
    assert nodes == [("v1",), ("v2",), ("v1",)]
    assert neo4j.rows("MATCH ()-[e]->() RETURN e.load_version ORDER BY e.year") == [
        ("v1",),
        ("v2",),
    ]


def test_a_matched_end_without_counterpart_gives_no_edge_until_it_has_one(graph, neo4j):
    graph.fill("farms", A, B)
    graph.fill("sales", A_TO_B, A_TO_B | {"buyer": "c"}, A_TO_B | {"seller": None})
    output = graph.export()
    assert tally(output, "SOLD_TO") == {"rows": 3, "new": 1, "unmatched": 2}
    assert "not in the graph: 2" in output
    assert neo4j.rows("MATCH (n:Farm) RETURN count(n)") == [(2,)]
    graph.fill("farms", A, B, C)
    graph.export()
    assert neo4j.rows("MATCH ()-->(b) RETURN b.code ORDER BY b.code") == [("b",), ("c",)]


def test_a_merged_end_is_a_placeholder_until_its_own_row_comes(graph, neo4j):
    owners = "MATCH (n:Owner)-[:OWNS]->() RETURN n.key, n.name, n.placeholder, n.load_version"
    graph.fill("farms", A)
    graph.fill("owns", {"tax_id": "1", "farm": "a"})
    assert tally(graph.export(), "Owner") == {"placeholders": 1}
    assert neo4j.rows(owners) == [("tax_id:1", None, True, "v1")]
    graph.fill("owners", {"tax_id": "1", "name": "ANA"}, version="v2")
    graph.export()
    assert neo4j.rows(owners) == [("tax_id:1", "ANA", None, "v2")]


def test_a_placeholder_is_stale_while_no_edge_names_it(graph, neo4j):
    graph.fill("farms", A)
    for owns, stale in [(True, False), (False, True), (True, False)]:
        graph.fill("owns", *[{"tax_id": "1", "farm": "a"}] * owns)
        graph.export()
        assert neo4j.rows("MATCH (n:Owner) RETURN n.stale, n.placeholder") == [(stale, True)]


def test_an_end_takes_the_first_label_that_has_a_key(graph, neo4j):
    graph.fill("farms", A, B)
    graph.fill("owns", {"parent": "b", "tax_id": "1", "farm": "a"}, {"tax_id": "2", "farm": "b"})
    graph.export()
    found = neo4j.rows("MATCH (a)-[:OWNS]->(b) RETURN labels(a), b.code ORDER BY b.code")
    assert found == [(["Farm"], "a"), (["Owner"], "b")]


def test_a_node_that_leaves_its_source_stays_marked_stale_until_it_returns(graph, neo4j):
    farms = "MATCH (n:Farm) RETURN n.name, n.stale ORDER BY n.code"
    graph.fill("farms", A, B | {"name": "Bela"})
    graph.export()
    graph.fill("farms", A)
    assert tally(graph.export(), "Farm") == {"rows": 1, "unchanged": 1, "ended": 1}
    assert neo4j.rows(farms) == [(None, False), ("Bela", True)]
    assert tally(graph.export(), "Farm") == {"rows": 1, "unchanged": 1}
    graph.fill("farms", A, B | {"name": "Bela"})
    graph.export()
    assert neo4j.rows(farms) == [(None, False), ("Bela", False)]


def test_a_model_may_say_itself_that_a_node_is_stale(graph, neo4j):
    graph.sql("alter table graph.farms add stale boolean")
    graph.fill("farms", A, B | {"stale": True})
    graph.export()
    assert neo4j.rows("MATCH (n:Farm) RETURN n.stale ORDER BY n.code") == [(False,), (True,)]


def test_an_edge_that_has_ended_is_removed_and_its_parallels_stay(graph, neo4j):
    graph.fill("farms", A, B)
    graph.fill("sales", A_TO_B, A_TO_B | {"year": 2025}, A_TO_B | {"species": None})
    graph.export()
    graph.fill("sales", A_TO_B | {"year": 2025}, A_TO_B | {"species": None})
    graph.export()
    found = neo4j.rows("MATCH ()-[e]->() RETURN e.year, e.species ORDER BY e.year")
    assert found == [(2024, None), (2025, "cattle")]


def test_what_the_user_wrote_is_left_alone(graph, neo4j):
    graph.fill("farms", A, B)
    graph.fill("sales", A_TO_B)
    graph.export()
    neo4j.rows(
        "MATCH (a:Farm {code: 'a'})-[e]->(b) SET a:Watched, a.comment = 'visit', e.comment = 'ask' "
        "CREATE (a)-[:SOLD_TO {year: 2024, species: 'cattle'}]->(b), "
        "(:Farm {code: 'mine'}), (:Farm {code: 'c', comment: 'early'})"
    )
    graph.fill("farms", A | {"name": "New"}, B, C)
    graph.fill("sales", A_TO_B | {"head": 1})
    graph.export()
    assert neo4j.rows("MATCH (n:Watched) RETURN n.name, n.comment") == [("New", "visit")]
    assert neo4j.rows("MATCH (n:Farm {code: 'c'}) RETURN n.comment, n.stale") == [("early", False)]
    assert neo4j.rows("MATCH ()-[e {head: 1}]->() RETURN e.comment") == [("ask",)]
    graph.fill("sales")
    graph.export()
    assert neo4j.rows("MATCH (n {code: 'mine'}) RETURN properties(n)") == [({"code": "mine"},)]
    edges = neo4j.rows("MATCH ()-[e]->() RETURN properties(e)")
    assert edges == [({"year": 2024, "species": "cattle"},)]


def test_a_column_that_is_renamed_leaves_no_old_property_behind(graph, neo4j):
    graph.fill("farms", A | {"name": "Bela"})
    graph.export()
    graph.sql("alter table graph.farms rename name to title")
    graph.export()
    assert neo4j.rows("MATCH (n:Farm) RETURN n.name, n.title") == [(None, "Bela")]
