import socket

import pytest

from porteira.builds.models import Model
from porteira.core.errors import PorteiraError
from porteira.export.neo4j.declarations import read_graphs
from support.graph import tally

FARM = {"node": "Farm", "key": "code"}
SALE = {"edge": "SOLD_TO", "from": FARM, "to": FARM}


def model(name, declaration, **meta):
    meta["neo4j"] = declaration
    return Model(name, "graph", name, f"models/{name}.sql", "table", "", meta, {})


@pytest.mark.parametrize(
    ("declaration", "cause"),
    [
        ({"node": "A`) DETACH DELETE n //", "key": "id"}, "meta.neo4j.node: .* must be a letter"),
        ({"node": "Plant", "key": "a b"}, "meta.neo4j.key.0: 'a b' must be a letter"),
        ({"node": "Plant"}, "meta.neo4j.key: Field required"),
        ({"node": "Plant", "key": "id", "acumulate": "x"}, "meta.neo4j.acumulate: Extra"),
        ({"node": "Plant", "key": "id", "accumulate": "id"}, "id has more than one role"),
        ({"node": "PorteiraExport", "key": "id"}, "keeps the name"),
        ("Plant", "meta.neo4j: Input should be"),
        (FARM, "farms declares Farm too"),
        (SALE | {"to": {"node": "Plant", "key": "id"}}, "declares the node Plant"),
        (SALE | {"to": [FARM, FARM]}, "same label twice"),
        (SALE | {"to": FARM | {"key": ["a", "b"]}}, "key for Farm must match code"),
    ],
)
def test_a_mistake_in_a_declaration_names_its_model_and_cause(declaration, cause):
    with pytest.raises(PorteiraError, match=f"models/faulty.sql.*{cause}"):
        read_graphs([model("farms", FARM), model("faulty", declaration)], None)


def test_a_group_that_names_the_usual_database_is_in_one_graph_with_the_rest():
    [graph] = read_graphs(
        [model("farms", FARM), model("sales", SALE, neo4j_database="neo4j")], None
    )
    assert set(graph.models) == {"Farm", "SOLD_TO"}


def test_an_edge_cannot_cross_databases():
    models = [model("farms", FARM), model("sales", SALE, neo4j_database="trade")]
    with pytest.raises(PorteiraError, match="cannot cross databases"):
        read_graphs(models, "neo4j")
    assert [graph.database for graph in read_graphs(models, "trade")] == ["trade"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("update graph.farms set code = 'a'", "several rows have the key a"),
        ("update graph.farms set code = ' ' where code = 'b'", "1 rows have no code"),
        ("update graph.farms set load_version = null", "2 rows have no load_version"),
        ("insert into graph.sales from graph.sales", "several rows have the key Farm a Farm b"),
        ("alter table graph.farms drop phone", "no column phone"),
        ("alter table graph.farms add placeholder boolean", "keeps the property placeholder"),
        ("alter table graph.farms add stale varchar", "stale must be a boolean"),
        ('alter table graph.farms add "x`y" varchar', "must be a letter"),
        ("alter table graph.farms add place struct(x integer)", "no Neo4j property can hold"),
        ("alter table graph.owners alter tax_id type integer", "tax_id must be text"),
        ("delete from graph.farms; delete from graph.sales", "have no rows"),
    ],
)
def test_a_table_that_does_not_fit_its_declaration_is_refused(offline, tmp_path, fault, cause):
    offline.fill("farms", {"code": "a"}, {"code": "b"})
    offline.fill("sales", {"seller": "a", "buyer": "b"})
    offline.sql(fault)
    with pytest.raises(PorteiraError, match=cause):
        offline.export("--bulk", tmp_path / "bulk")
    assert not (tmp_path / "bulk").exists()


def test_a_model_whose_last_build_failed_is_not_exported(offline, tmp_path, monkeypatch):
    monkeypatch.setattr("porteira.builds.ledger.build", lambda *arguments, **options: [])
    offline.fill("farms", {"code": "a"})
    offline.sql("update audit.builds set status = 'failed' where model = 'farms'")
    with pytest.raises(PorteiraError, match="last build of farms failed"):
        offline.export("--bulk", tmp_path / "bulk")
    assert not (tmp_path / "bulk").exists()


def test_bulk_files_never_replace_the_users_own(offline, tmp_path):
    (tmp_path / "bulk").mkdir()
    (tmp_path / "bulk" / "notes.txt").touch()
    with pytest.raises(PorteiraError, match="not empty"):
        offline.export("--bulk", tmp_path / "bulk")


def test_a_dry_run_needs_no_server(offline):
    offline.fill("farms", {"code": "a"})
    output = offline.export("--dry-run")
    assert tally(output, "Farm") == {"rows": 1, "new": 1}
    assert "for an empty database" in output


@pytest.mark.parametrize(
    ("uri", "cause"),
    [
        ("", "Set NEO4J_URI"),
        ("http://127.0.0.1:{port}", "must look like"),
        ("bolt://me:hunter22@127.0.0.1:{port}", "no password in it"),
        ("bolt://127.0.0.1:{port}", "Is it running"),
    ],
)
def test_an_address_that_does_not_work_is_explained(offline, uri, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(PorteiraError, match=cause):
            offline.export(NEO4J_URI=uri.format(port=deaf.getsockname()[1]))
