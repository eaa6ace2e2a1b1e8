import csv
import hashlib

import pytest

from porteira.answers.review import VERDICTS, export_candidates, import_verdicts
from porteira.core.errors import PorteiraError
from porteira.warehouse.duck import scratch_connection
from porteira.warehouse.raw_store import RawStore, RawTable
from support import linked

pytestmark = pytest.mark.xdist_group("linked")

LINK = "L" + "0" * 24


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(path, verdicts):
    lines = [f"{link};{verdict};à vista" for link, verdict in verdicts]
    path.write_text("\n".join(["Revisão", "Link ID;Verdict;Note", *lines]), encoding="cp1252")
    return path


def test_the_export_has_the_candidates_with_cpfs_masked(linked_home, tmp_path):
    file = tmp_path / "candidates.csv"
    linked_home.run("review", "export", file)
    assert [(row["tier"], row["verdict"]) for row in read(file)] == [("candidate", "")] * 8
    assert linked.TWIN not in file.read_text()
    with pytest.raises(PorteiraError, match="may hold verdicts"):
        export_candidates(linked_home.settings, file, everything=False)


def link_hash(ends):
    return "L" + hashlib.md5(ends.encode()).hexdigest()[:24]


def test_a_links_id_follows_from_what_the_masked_file_shows(linked_home, tmp_path):
    export_candidates(linked_home.settings, tmp_path / "all.csv", everything=True)
    people = [row for row in read(tmp_path / "all.csv") if row["right_kind"] == "person"]
    assert len({row["link_id"] for row in people}) == len(people) > 2
    for row in people:
        digits = row["right_id"].strip("*.-").replace(".", "")
        ends = f"{row['left_kind']}|{row['left_id']}|person|#{digits}#"
        ends += f"|{row['left_name']}" if row["left_id"].startswith(("ce", "pep", "bcb")) else ""
        assert row["link_id"] in [link_hash(ends + place) for place in ("", "|1/2", "|2/2")]


def land_near_names_as_released(home, name, others):
    pairs = "select $name as name_key, unnest($others) as other_name_key, 0.9::double as likeness"
    with (
        RawStore(home.settings.home).draft("near_names") as draft,
        scratch_connection(home.settings) as connection,
    ):
        part = draft.write(connection, pairs, {"name": name, "others": others})
        draft.publish({"near_names": RawTable((part,))})


def test_verdicts_decide_the_edges_and_outlive_a_rebuild(linked_home, tmp_path, monkeypatch):
    home = linked_home.copy_to(tmp_path / "home")
    ids = dict(home.rows("select left_id || '>' || right_id, link_id from linking.links"))
    shipper = ids[f"ofac:71>{linked.SHIPPER}"]
    # As release 0.1.0 exported and stored it.
    barred_ends = "***345670**:BELTRANO INVENTADO BARRADO", linked.BARRED
    barred_in_full = link_hash(f"partner|{barred_ends[0]}|person|{barred_ends[1]}")
    barred = ids[">".join(barred_ends)]
    twin = ids[f"***555666**:GEMEO INVENTADO>{linked.TWIN}"]
    exact = ids[f"ceis:1>{linked.BARRED}"]
    with monkeypatch.context() as patch:
        patch.setattr("porteira.builds.ledger.build", lambda *_, **__: [])
        first = [(shipper, "no"), (barred_in_full, "NÃO"), (twin, "yes"), (exact, "reject")]
        first.append((link_hash(f"listing|ofac:71|company|{linked.CLEAN}"), "yes"))
        import_verdicts(home.settings, save(tmp_path / "first.csv", first))
        second = save(tmp_path / "second.csv", [(shipper, "Sim"), (twin, "undo"), (barred, "")])
        assert [import_verdicts(home.settings, second).changed for _ in range(2)] == [2, 0]

    land_near_names_as_released(home, "NAVEGACAO HIPOTETICA SA", ["SITIO LIMPO", "CIRCULO A"])
    home.run("dbt", "run", "--full-refresh", "--select", "name_links+,tag:linking")
    home.run("review", "export", tmp_path / "next.csv")

    edges = dict(home.rows("select link_id, is_edge from linking.links"))
    assert [edges[link] for link in (shipper, barred, twin, exact)] == [True, False, False, True]
    assert home.rows(
        "select party, link_tier from linking.listed_parties where party in $parties",
        {"parties": [linked.SHIPPER, linked.FARM, linked.OF_TWIN]},
    ) == [(linked.SHIPPER, "reviewed")]
    near_in_the_past = "left_id = 'ofac:71' and method = 'near_name'"
    assert home.rows(f"select right_id, is_edge from linking.links where {near_in_the_past}") == [
        (linked.CLEAN, True)
    ]
    waiting = {row["link_id"]: row for row in read(tmp_path / "next.csv")}
    assert (twin in waiting, shipper in waiting) == (True, False)
    [near] = [row for row in waiting.values() if row["method"] == "near_name"]
    assert (near["right_name"], edges[near["link_id"]]) == ("IMAGINARY OVERSEAS LLC", False)


@pytest.mark.parametrize(
    ("verdicts", "message"),
    [
        ([(LINK, "accept"), (LINK, "maybe")], "line 4: 'maybe' is no verdict"),
        ([(LINK, "accept"), (LINK, "reject")], "another verdict on an earlier line"),
        ([(LINK, "sim?")], r"'sim\?' is no verdict"),
        ([("1,2E+23", "accept")], "is no link_id"),
        ([(LINK, "")], "has no verdicts"),
    ],
)
def test_a_file_with_a_doubtful_verdict_imports_nothing(home, tmp_path, verdicts, message):
    with pytest.raises(PorteiraError, match=message):
        import_verdicts(home.settings, save(tmp_path / "verdicts.csv", verdicts))
    assert RawStore(home.path).manifest(VERDICTS) is None
