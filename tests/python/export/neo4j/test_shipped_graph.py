"""The models of `models/graph/` and the documented queries, on the demo."""

import re
from itertools import product

import pytest

from porteira.builds.models import all_models
from porteira.export.neo4j.declarations import read_graphs
from porteira.sample.lists.cast import ADMINISTRATOR, FUND, MANAGER, SANCTIONED_OWNER
from porteira.sample.world import EMBARGOED_FARM, PLANT, UNLISTED_FARM
from support.graph import Neo4j, tally
from support.home import PROJECT

pytestmark = pytest.mark.xdist_group("neo4j")

PAGE = (PROJECT / "docs" / "reference" / "neo4j.md").read_text(encoding="utf-8")
QUERIES = dict(re.findall(r"^### ([^\n]+)\n.*?```cypher\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))
PARAMETERS = {
    "sif": PLANT.sif,
    "year": 2024,
    "cnpj_root": PLANT.tax_number[:8],
    "cpf": SANCTIONED_OWNER.tax_number,
    "day": "2026-09-30",
}
CATTLE = "select * from supply_chains.movements where species = 'BOVINO' and head > 0"
INTO_PLANT = f"""
    select * from ({CATTLE}) where transport_year = 2024 and destination_holding_id in (
        select holding_id from supply_chains.holdings where sif_number = '{PLANT.sif}'
    ) and origin_holding_id is not null
"""


@pytest.fixture(scope="module")
def home(demo_home, tmp_path_factory):
    return demo_home.copy_to(tmp_path_factory.mktemp("graph") / "home")


@pytest.fixture(scope="module")
def exported(home, neo4j_server):
    """What the export printed."""
    Neo4j(neo4j_server).empty()
    return home.run("export", "neo4j", "--history", env=neo4j_server.environment).stdout


@pytest.fixture
def neo4j(neo4j_server, exported):
    return Neo4j(neo4j_server)


@pytest.fixture
def ask(neo4j):
    def rows(title, *columns):
        records = neo4j.records(QUERIES[title], **PARAMETERS)
        assert records
        return {tuple(record[column] for column in columns) for record in records}

    return rows


def test_the_picture_shows_the_declared_nodes_and_edges(home):
    [graph] = read_graphs(all_models(home.settings), None)
    picture = re.search(r"flowchart LR\n(.*?)```", PAGE, re.DOTALL)[1]
    drawn = {
        (start, name, end)
        for starts, name, ends in re.findall(r" +(.+) -[-.] (\w+) [-.]-> (.+)", picture)
        for start, end in product(starts.split(" & "), ends.split(" & "))
    }
    assert drawn == {
        (start.node, edge.name, end.node)
        for edge in graph.edges.values()
        for start, end in product(edge.starts, edge.ends)
    }
    keys = dict(re.findall(r"^\| `([A-Z]\w+)` \| `(\w+)` \|", PAGE, re.MULTILINE))
    assert keys == {node.name: node.key_property for node in graph.nodes.values()}
    assert set(keys) <= set(picture.split())


def test_every_row_of_the_models_is_in_the_graph_or_counted(home, neo4j, exported):
    [graph] = read_graphs(all_models(home.settings), None)
    stored = dict(
        neo4j.rows("MATCH (n) WHERE n.placeholder IS NULL RETURN labels(n)[0], count(*)")
        + neo4j.rows("MATCH ()-[e]->() RETURN type(e), count(*)")
    )
    for name, model in graph.models.items():
        [(rows,)] = home.rows(f"select count(*) from graph.{model.table}")
        assert stored.get(name, 0) + tally(exported, name).get("unmatched", 0) == rows, name
    # The demo has no verdicts.
    assert graph.models.keys() - stored.keys() == {"SAME_AS"}


def test_links_become_edges_by_their_tier_and_a_name_alone_never_does(home, neo4j):
    links = home.rows(
        "select link_id, tier from linking.links "
        "where left_kind in ('listing', 'defendant', 'partner')"
    )
    types = {"exact": "LISTED_IN", "probable": "PROBABLY_SAME_AS"}
    assert {tier for _, tier in links} == {*types, "candidate"}
    drawn = neo4j.rows("MATCH ()-[e]->() WHERE e.link_id IS NOT NULL RETURN e.link_id, type(e)")
    assert dict(drawn) == {link: types[tier] for link, tier in links if tier in types}


def test_every_version_names_an_ingestion_run(neo4j):
    runs = set(neo4j.rows("MATCH (n:IngestionRun) RETURN n.load_version"))
    used = neo4j.rows(
        "MATCH (n:!Municipality&!PorteiraExport) RETURN n.load_version AS version "
        "UNION MATCH ()-[e]->() RETURN e.load_version AS version"
    )
    assert set(used) <= runs


def test_the_page_has_ten_queries():
    assert len(QUERIES) == 10


def test_query_of_direct_suppliers(home, ask):
    expected = home.rows(f"select origin_holding_id, sum(head) from ({INTO_PLANT}) group by all")
    assert ask("A plant's direct suppliers", "holding", "cattle") == set(expected)


def test_query_of_indirect_suppliers_misses_none_that_the_permits_show(home, ask):
    expected = home.rows(
        f"select earlier.origin_holding_id from ({INTO_PLANT}) as later join ({CATTLE}) as earlier "
        "on earlier.destination_holding_id = later.origin_holding_id "
        "and later.transport_date - earlier.transport_date between 0 and 730 "
        "where earlier.origin_holding_id is not null"
    )
    assert expected
    assert ask("Who sent cattle to those suppliers", "holding") >= set(expected)


def test_query_of_the_supply_shed(home, ask):
    expected = home.rows(
        f"select geocode, sum(head) from ({INTO_PLANT}) "
        "join supply_chains.holdings on origin_holding_id = holding_id "
        "where geocode is not null group by all"
    )
    assert ask("The municipalities that a plant buys from", "geocode", "cattle") == set(expected)


@pytest.mark.parametrize("tier", [1, 2])
def test_query_of_listed_suppliers_finds_the_same_as_exposures(home, neo4j, tier):
    expected = home.rows(
        "select plant_id, supplier_id, tax_number[:8], year, kind, list, entry_id "
        f"from supply_chains.exposures where tier = {tier}"
    )
    query = QUERIES["Direct suppliers that were listed when they sold"]
    found = neo4j.rows(query.replace("tier: 1", f"tier: {tier}"))
    assert len({row[4] for row in expected}) > 1
    assert {(plant, farm, number[:8], *rest) for plant, _, farm, number, *rest in found} == set(
        expected
    )


def test_query_of_pass_throughs_finds_the_same_as_the_table(home, ask):
    expected = home.rows(
        "select name, buyer_name, plant_name from supply_chains.pass_throughs "
        "where list = 'ibama_embargoes' and year = 2024"
    )
    title = "From an embargoed owner, through an unlisted one, to a plant"
    assert ask(title, "origin", "through", "plant") == set(expected)
    names = dict(home.rows("select tax_number, list(name) from supply_chains.holdings group by 1"))
    chains = product(names[EMBARGOED_FARM.tax_number], names[UNLISTED_FARM.tax_number], [PLANT.sif])
    assert set(chains) & ask(title, "origin", "through", "sif")


def test_query_of_owners(home, ask):
    expected = home.rows(
        "with recursive above (owner_id, steps) as (select $root, 0 union "
        "select ownership.owner_id, steps + 1 from above join linking.ownership "
        "on above.owner_id = cnpj_root where is_current and steps < 10) "
        "select owner_id, min(steps) from above where steps > 0 group by all",
        {"root": PARAMETERS["cnpj_root"]},
    )
    assert ask("Everyone above a company", "owner", "steps") == set(expected)


def test_query_of_partners_on_a_date(home, ask):
    expected = home.rows(
        "select partner_name, role from companies.partner_history where cnpj_root = $root "
        "and valid_from <= $day::date and coalesce(valid_to > $day::date, true)",
        {"root": PARAMETERS["cnpj_root"], "day": PARAMETERS["day"]},
    )
    found = ask("A company's partners on a date", "owner", "role")
    assert sorted(role for _, role in found) == sorted(role for _, role in expected)


def companies_of_the_sanctioned_owner(home):
    rows = home.rows(
        "select cnpj_root from companies.partner_history "
        "where valid_to is null and partner_document = $mask and partner_name ilike $name",
        {"mask": f"***{SANCTIONED_OWNER.tax_number[3:9]}**", "name": SANCTIONED_OWNER.name},
    )
    assert rows
    return {root for (root,) in rows}


def test_query_of_a_persons_holdings(home, ask):
    roots = companies_of_the_sanctioned_owner(home)
    holdings = home.rows("select holding_id, cnpj_root from supply_chains.holdings")
    expected = {(holding, "probable") for holding, root in holdings if root in roots}
    assert expected
    assert (
        ask("A person's holdings, their own and through companies", "holding", "tier") >= expected
    )


def test_query_of_companies_with_a_sanctioned_partner(home, ask):
    found = ask("Companies with a partner who is probably under a sanction", "company", "partner")
    # The demo also has a namesake of his, and a stranger with his mask.
    assert {root for root, name in found if name == SANCTIONED_OWNER.name.upper()} == (
        companies_of_the_sanctioned_owner(home)
    )


def test_query_of_funds(neo4j):
    query = QUERIES["The funds behind slaughterhouses, and who runs them"]
    [found] = [row for row in neo4j.records(query) if row["sif"] == PLANT.sif]
    assert found["fund"].upper() == FUND.name.upper()
    assert [name.upper() for name in found["administrators"]] == [ADMINISTRATOR.name.upper()]
    assert MANAGER.name.upper() in [name.upper() for name in found["managers"]]
