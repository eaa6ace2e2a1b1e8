import itertools
import json
import random
import shutil

import pytest
from neo4j.exceptions import ServiceUnavailable

from porteira.core.errors import PorteiraError
from porteira.export.neo4j import receipts
from porteira.export.neo4j.database import Database
from support.graph import tally

pytestmark = pytest.mark.xdist_group("neo4j")

AWKWARD_TEXTS = [
    'say "hi"',
    "it's",
    "back\\slash\\",
    '\\"',
    '""',
    "two\nlines",
    "windows\r\nend\r",
    " padded ",
    "\ttab",
    "a,b;c|d%7C",
    "unit\x1fseparator",
    "nul\x00byte",
    "\ufeffmark",
    "ação 🐄",
    "null",
    "'}) DETACH DELETE n //",
    "$rows `x`",
]


def fill_herd(graph, farms):
    graph.sql(
        "delete from graph.farms; delete from graph.sales;"
        "insert into graph.farms by name select 'f' || i as code, i as head, 'v1' as load_version "
        f"from range({farms}) as numbers (i);"
        "insert into graph.sales by name select 'f' || i as seller, 'f' || i % 7 as buyer, "
        f"2024 as year, 'v1' as load_version from range({farms}) as numbers (i)"
    )


def clean_run(graph, neo4j, *options):
    neo4j.empty()
    graph.export(*options)
    return neo4j.dump()


def test_a_second_export_writes_nothing_and_reads_nothing_back(graph, neo4j, monkeypatch):
    fill_herd(graph, 30)
    graph.fill("owns", {"tax_id": "1", "farm": "f1"}, {"tax_id": "1", "farm": "absent"})
    empty = neo4j.last_transaction()
    graph.export()
    exported = neo4j.last_transaction()
    monkeypatch.delattr(receipts, "_read_back")
    assert tally(graph.export(), "SOLD_TO") == {"rows": 30, "unchanged": 30}
    assert empty != exported == neo4j.last_transaction()
    runs = graph.home.rows("select status, rows_in, rows_out from audit.runs order by started_at")
    assert runs == [("success", 62, 62), ("success", 62, 0)]


def test_a_second_export_sends_only_what_changed(graph, neo4j):
    fill_herd(graph, 30)
    graph.export("--batch-size", 7)
    neo4j.rows("MATCH (n:Farm) SET n.head = -1")
    graph.sql("update graph.farms set head = 99 where code = 'f3'")
    graph.export()
    assert neo4j.rows("MATCH (n:Farm) WHERE n.head <> -1 RETURN n.code") == [("f3",)]


def test_resend_undoes_edits_made_in_neo4j(graph, neo4j):
    fill_herd(graph, 10)
    expected = clean_run(graph, neo4j)
    neo4j.rows("MATCH (n:Farm)-[e]->() SET n.head = -1, e.year = 0")
    graph.export("--resend")
    assert neo4j.dump() == expected


@pytest.mark.parametrize(
    "damage",
    [
        "MATCH (n) DETACH DELETE n",
        "MATCH (n:Farm) DETACH DELETE n",
        "MATCH (n:Farm {code: 'f2'}) DETACH DELETE n",
        "MATCH (:Farm {code: 'f9'})-[e]->() DELETE e",
        "MATCH (n:PorteiraExport) DELETE n",
    ],
)
def test_a_database_that_lost_something_is_filled_again(graph, neo4j, damage):
    fill_herd(graph, 10)
    expected = clean_run(graph, neo4j)
    neo4j.rows(damage)
    graph.export()
    assert neo4j.dump() == expected


def test_a_database_replaced_by_one_of_the_same_size_is_noticed(graph, neo4j, tmp_path):
    fill_herd(graph, 10)
    other = type(graph)(graph.home.copy_to(tmp_path / "other"), graph.project, graph.environment)
    expected = clean_run(graph, neo4j)
    other.sql("update graph.farms set head = 0")
    clean_run(other, neo4j)
    assert tally(graph.export(), "Farm") == {"rows": 10, "changed": 9, "unchanged": 1}
    assert neo4j.dump() == expected


def test_a_home_that_lost_its_export_state_still_knows_what_has_ended(graph, neo4j):
    fill_herd(graph, 10)
    graph.export()
    shutil.rmtree(graph.home.path / "exports")
    fill_herd(graph, 9)
    assert tally(graph.export(), "SOLD_TO") == {"rows": 9, "unchanged": 9, "ended": 1}
    assert neo4j.rows("MATCH (n:Farm {stale: true}) RETURN n.code, COUNT { (n)--() }") == [
        ("f9", 0)
    ]


def test_a_batch_whose_answer_is_lost_is_not_written_twice(graph, neo4j, monkeypatch):
    fill_herd(graph, 10)
    expected = clean_run(graph, neo4j)
    neo4j.drop_constraints()
    once, lost = Database.once, []

    def lose_the_answer(self, statement, **parameters):
        answer = once(self, statement, **parameters)
        if "rows" in parameters and "MERGE" not in statement:
            lost.append(statement)
            raise ServiceUnavailable("The connection was cut.")
        return answer

    monkeypatch.setattr(Database, "once", lose_the_answer)
    assert clean_run(graph, neo4j) == expected
    assert len(lost) == 2


def test_nodes_replaced_during_a_first_load_give_no_edge_to_a_wrong_node(graph, neo4j, monkeypatch):
    fill_herd(graph, 10)
    write_receipt = receipts.write_receipt

    def meddle(database, receipt):
        if receipt.name == "SOLD_TO":
            neo4j.rows("MATCH (n:Farm {code: 'f2'}) SET n.code = 'other' CREATE (:Farm)")
        write_receipt(database, receipt)

    monkeypatch.setattr(receipts, "write_receipt", meddle)
    with pytest.raises(PorteiraError, match="changed by something else"):
        graph.export()
    assert neo4j.rows("MATCH (:Farm {code: 'other'})-[e]-() RETURN e") == []


def test_an_unchanged_row_that_is_now_repeated_is_refused(graph, neo4j):
    fill_herd(graph, 5)
    graph.export()
    graph.sql("insert into graph.farms from graph.farms where code = 'f3'")
    with pytest.raises(PorteiraError, match="several rows have the key f3"):
        graph.export()


def test_a_batch_that_neo4j_refuses_ends_the_run_and_the_next_run_goes_on(graph, neo4j):
    fill_herd(graph, 10)
    graph.sql("update graph.farms set head = 1 where code = 'f9'")
    neo4j.rows("CREATE CONSTRAINT odd FOR (n:Farm) REQUIRE n.head IS UNIQUE")
    try:
        with pytest.raises(PorteiraError, match="already exists"):
            graph.export("--batch-size", 1)
    finally:
        neo4j.rows("DROP CONSTRAINT odd")
    assert graph.home.rows("select status from audit.runs") == [("failed",)]
    # The models change before the next run, so some of what was sent has already ended.
    fill_herd(graph, 8)
    assert tally(graph.export(), "Farm") == {"rows": 8, "unchanged": 8, "ended": 1}


def test_a_server_killed_mid_export_then_a_second_run_gives_the_graph_of_a_clean_run(
    graph, neo4j, monkeypatch
):
    fill_herd(graph, 80)
    once, edge_batches = Database.once, itertools.count(1)

    def kill_at_the_tenth_batch(self, statement, **parameters):
        if "rows" in parameters and "SOLD_TO" in statement and next(edge_batches) == 10:
            neo4j.server.kill()
        return once(self, statement, **parameters)

    monkeypatch.setattr(Database, "once", kill_at_the_tenth_batch)
    with pytest.raises(PorteiraError, match="Run the export again"):
        graph.export("--batch-size", 2, "--retries", 1)
    neo4j.server.start()
    resumed = graph.export()
    assert tally(resumed, "Farm") == {"rows": 80, "unchanged": 80}
    assert 0 < tally(resumed, "SOLD_TO")["new"] < 80
    assert neo4j.dump() == clean_run(graph, neo4j)


def test_bulk_files_give_the_graph_that_the_driver_does_and_an_export_goes_on_from_there(
    graph, neo4j, tmp_path
):
    typed = {
        "head": -5,
        "hectares": 0.1,
        "is_active": True,
        "opened_on": "1899-12-31",
        "visits": ["2020-02-29", "2021-01-01"],
        "checked_at": "2024-05-01 12:00:00.25-03",
        "local_time": "2024-05-01 12:00:00",
    }
    farms = [
        {"code": text, "name": text, "former_names": text, "tags": [text, "x"]}
        for text in AWKWARD_TEXTS
    ]
    graph.fill(
        "farms", *farms, {"code": "typed", **typed}, {"code": "bare", "name": "", "tags": []}
    )
    graph.fill("owners", {"name": "bare"})
    graph.fill("owns", *({"name": text, "farm": "bare"} for text in [*AWKWARD_TEXTS, "bare"]))
    sales = [{"seller": text, "buyer": "bare", "species": text} for text in AWKWARD_TEXTS]
    graph.fill("sales", *sales, {"seller": "bare", "buyer": "absent"})
    graph.fill("past_sales", {"seller": "bare", "buyer": "bare"})
    expected = clean_run(graph, neo4j, "--history")
    names = neo4j.rows("MATCH (n:Farm) WHERE n.name = n.code RETURN n.name")
    assert sorted(name for (name,) in names) == sorted(AWKWARD_TEXTS)

    shutil.rmtree(graph.home.path / "exports")
    folder = tmp_path / "bulk files' $HOME"
    output = graph.export("--history", "--bulk", folder, NEO4J_URI="")
    assert tally(output, "SOLD_TO")["unmatched"] == 1
    neo4j.server.stop()
    try:
        neo4j.server.import_files(folder / "import-neo4j.sh")
    finally:
        neo4j.server.start()
    assert neo4j.dump() == expected

    graph.sql("update graph.farms set head = 6 where code = 'typed'")
    graph.fill("sales", *sales[1:])
    output = graph.export("--history")
    assert tally(output, "Farm") == {"rows": 19, "changed": 1, "unchanged": 18}
    assert tally(output, "SOLD_TO") == {"rows": 16, "unchanged": 16, "ended": 1}
    assert "matches" in graph.export("--check", "--history")
    assert neo4j.dump() == clean_run(graph, neo4j, "--history")


def test_any_series_of_releases_leaves_the_graph_of_the_last_one(graph, neo4j):
    chance, seen = random.Random(1), set()
    for _ in range(8):
        farms = {code: chance.randrange(2) for code in chance.sample("abcdefgh", 5)}
        keys = [(*chance.choices("abcdefgh", k=2), chance.randrange(2)) for _ in range(40)]
        sales = {key: chance.randrange(2) for key in keys}
        seen |= farms.keys()
        graph.fill("farms", *({"code": code, "head": head} for code, head in farms.items()))
        graph.fill(
            "sales",
            *({"seller": a, "buyer": b, "year": y, "head": h} for (a, b, y), h in sales.items()),
        )
        graph.export()
        assert dict(neo4j.rows("MATCH (n:Farm {stale: false}) RETURN n.code, n.head")) == farms
        edges = neo4j.rows("MATCH (a)-[e]->(b) RETURN a.code, b.code, e.year, e.head")
        assert sorted(edges) == sorted((*k, h) for k, h in sales.items() if {*k[:2]} <= seen)


def test_history_is_exported_only_on_request_and_otherwise_left_as_it_is(graph, neo4j):
    history = "MATCH ()-[e:ONCE_SOLD_TO]->() RETURN count(e)"
    fill_herd(graph, 2)
    graph.fill("past_sales", {"seller": "f0", "buyer": "f1"})
    for options, expected in [((), 0), (("--history",), 1), ((), 1)]:
        graph.export(*options)
        assert neo4j.rows(history) == [(expected,)]


def test_select_exports_only_the_models_that_dbt_picks(graph, neo4j):
    fill_herd(graph, 3)
    graph.fill("owners", {"tax_id": "1"})
    graph.export()
    graph.fill("farms", {"code": "new"})
    graph.fill("owners")
    graph.fill("owns", {"tax_id": "2", "farm": "f0"}, {"tax_id": "1", "farm": "new"})
    assert tally(graph.export("--select", "own*,*ns"), "OWNS") == {
        "rows": 2,
        "new": 1,
        "unmatched": 1,
    }
    assert neo4j.rows("MATCH (n {stale: false}) RETURN count(n)") == [(5,)]
    assert neo4j.rows("MATCH (a)-[:OWNS]->(b) RETURN a.key, b.code") == [("tax_id:2", "f0")]


def test_a_dry_run_and_a_check_report_and_write_nothing(graph, neo4j):
    fill_herd(graph, 3)
    graph.export()
    assert "matches" in graph.export("--check")
    neo4j.drop_constraints()
    neo4j.rows("CREATE (:PorteiraExport {name: 'Auction', format_version: 1})")
    fill_herd(graph, 4)
    state = sorted(graph.home.path.glob("[ae]*/**/*"))
    before = neo4j.last_transaction()
    assert tally(graph.export("--dry-run"), "Farm") == {"rows": 4, "new": 1, "unchanged": 3}
    report = graph.export("--check", exit_code=1)
    assert "Farm.code has no uniqueness constraint" in report
    assert "SOLD_TO differs from its model in 1 " in report
    assert "Auction was exported once" in report
    assert neo4j.last_transaction() == before
    assert sorted(graph.home.path.glob("[ae]*/**/*")) == state


def test_a_database_that_a_newer_porteira_wrote_is_refused(graph, neo4j):
    fill_herd(graph, 1)
    neo4j.rows("CREATE (:PorteiraExport {name: 'Farm', format_version: 2})")
    with pytest.raises(PorteiraError, match="newer Porteira"):
        graph.export()
    assert neo4j.rows("MATCH (n:Farm) RETURN n") == []


def test_a_wrong_password_is_named_and_not_shown(graph):
    variables = graph.environment | {"NEO4J_PASSWORD": "wrong-horse"}
    message = graph.home.run("export", "neo4j", fails=True, cwd=graph.project, env=variables).stderr
    assert "refused NEO4J_USERNAME and NEO4J_PASSWORD" in message
    assert "wrong-horse" not in message + json.dumps(
        graph.home.rows("select error from audit.runs")
    )


def test_a_group_goes_to_its_own_database_and_a_missing_one_stops_the_run_first(
    graph, neo4j, tmp_path
):
    project = shutil.copytree(graph.project, tmp_path / "project")
    (project / "models" / "archived.sql").write_text(
        "{{ config(meta={'neo4j': {'node': 'Farm', 'key': 'code'}, 'neo4j_database': 'archive'}) }}"
        "select 'old' as code, 'v1' as load_version"
    )
    graph = type(graph)(graph.home, project, graph.environment)
    fill_herd(graph, 3)
    with pytest.raises(PorteiraError, match="no database named archive"):
        graph.export()
    assert neo4j.dump() == []
    graph.export("--bulk", tmp_path / "bulk")
    script = (tmp_path / "bulk" / "import-archive.sh").read_text()
    assert "import full archive" in script and "SOLD_TO" not in script
    assert '"old"' in (tmp_path / "bulk" / "archive.Farm.csv").read_text()
    assert '"old"' not in (tmp_path / "bulk" / "neo4j.Farm.csv").read_text()


def test_the_local_server_listens_on_loopback_and_reports_to_no_one(neo4j):
    settings = dict(neo4j.rows("SHOW SETTINGS YIELD name, value"))
    assert settings["server.bolt.listen_address"].startswith("127.0.0.1:")
    for switch in ("dbms.usage_report", "server.bolt.telemetry", "server.http", "server.https"):
        assert settings[f"{switch}.enabled"] == "false"
