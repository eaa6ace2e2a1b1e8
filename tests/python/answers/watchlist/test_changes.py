import json
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import duckdb
import pytest

from porteira.answers.changes import changes, watchlist
from porteira.answers.watch_looks import is_look_due, update_snapshot
from porteira.answers.watchlist import unwatch, watch
from porteira.cli.watch import report_changes
from porteira.core.errors import PorteiraError
from porteira.core.language import speaking
from porteira.core.settings import Settings
from porteira.present import change_words
from porteira.present.change_messages import change_messages
from porteira.present.changes_document import changes_document
from porteira.sample.world import EMBARGOED_FARM, PLANT
from porteira.sources.schedule import run_due
from porteira.warehouse.runs import read_runs
from support.publisher import Reply

CPF, PROPERTY = EMBARGOED_FARM.tax_number, "PA-1507300-000000000000000000000000000000A1"
FARMER, COMPANY = "FULANO INVENTADO DE TAL", "AGROPECUARIA IMAGINARIA LTDA"


@pytest.fixture
def no_snapshot(monkeypatch):
    """Spares a test the start of dbt."""
    monkeypatch.setattr("porteira.answers.watchlist.update_snapshot", lambda _: None)


def of_kind(rows, change, *fields):
    return sorted(tuple(row[name] for name in fields) for row in rows if row["change"] == change)


def test_each_row_is_watched_as_what_it_is_and_an_unknown_number_is_named(watching):
    watched = sorted(watchlist(watching.settings).watched, key=lambda row: row["line"])
    assert [(row["line"], row["kind"], row["tax_number"]) for row in watched] == [
        (4, "person", "***.456.789-**"),
        (5, "company", "11222333"),
        (6, "plant", PLANT.tax_number),
        (7, "property", None),
        (8, "company", "ZZOBRAS1000180"),
        (9, "name", None),
        (10, None, None),
        (11, None, None),
    ]
    printed = watching.run("watch", "list").stdout
    assert "2 rows have a number that is not recognised" in printed
    assert "rows.csv, line 11: 4321; no loaded permit or register has this SIF" in printed
    assert "123.456.789" not in printed


def test_the_first_look_is_a_baseline_and_no_changes_says_what_was_checked(watching):
    answer = changes(watching.settings, look=False)
    assert answer.changes == []
    found = of_kind(answer.baseline, "baseline", "name", "kind", "source")
    assert (FARMER, "listing", "ibama_embargoes") in found
    assert (PROPERTY, "clearing", "prodes") in found
    said = "\n".join(changes_document(answer).caveats())
    assert "No changes in what was checked." in said
    assert f"As of {date.today()}" in said
    assert "ibama_embargoes, 2026-09-30" in said


def test_a_plants_exposed_suppliers_are_those_of_the_public_table(watching):
    baseline = changes(watching.settings, unmask=True, look=False).baseline
    watched = {
        (row["tier"], row["related_tax_number"], row["entry_id"], row["permits"])
        for row in baseline
        if (row["tax_number"], row["kind"], row["is_sure"]) == (PLANT.tax_number, "supplier", True)
    }
    assert len(watched) > 3
    assert watched == set(
        watching.rows(
            "select tier, tax_number, entry_id, count(distinct permit_id) from "
            "supply_chains.exposures where plant_tax_number = $plant group by entry_key, 1, 2, 3",
            {"plant": PLANT.tax_number},
        )
    )


def test_new_releases_give_each_kind_of_change_with_its_evidence(a_month_later):
    found = json.loads(a_month_later.run("changes", "--format", "json").stdout)
    listed = of_kind(found, "listed", "name", "entry_id", "starts_on", "release_date")
    assert listed == [(COMPANY, "1900077", "2024-01-10", "2026-10-15")]
    assert of_kind(found, "lifted", "name", "source", "removed_on") == [
        (FARMER, "ibama_embargoes", "2026-10-15")
    ]
    assert of_kind(found, "new_partner", "name", "related_name", "starts_on") == [
        (COMPANY, "NOVO DONO INVENTADO", "2026-10-01")
    ]
    assert of_kind(found, "partner_left", "name", "related_name") == [
        (COMPANY, "JOANA INVENTADA FAZENDEIRA")
    ]
    assert of_kind(found, "new_clearing", "name", "year", "hectares") == [
        (FARMER, 2026, 30.57),
        (PROPERTY, 2026, 30.57),
    ]
    assert of_kind(found, "exposed_supplier", "tax_number", "tier", "related_name") == [
        (PLANT.tax_number, 1, COMPANY)
    ]
    assert CPF not in json.dumps(found)


def test_a_withdrawn_list_changes_nothing_and_is_named_as_unchecked(a_month_later):
    answer = changes(a_month_later.settings, look=False)
    assert "ceis" in {row["source"] for row in answer.baseline}
    assert "ceis" not in {row["source"] for row in answer.changes}
    assert "A change may be missing from ceis: not loaded." in changes_document(answer).limits


def test_changes_come_in_portuguese(a_month_later):
    [lifted] = [
        row
        for row in changes(a_month_later.settings, look=False).changes
        if row["change"] == "lifted"
    ]
    with speaking("pt"):
        line = change_words.line(lifted)
    assert line.startswith(f"{FARMER}, ***.456.789-**: restrição retirada: registro 1900000")
    assert "não consta da publicação de 15/10/2026" in line


def test_since_keeps_what_was_noticed_from_that_day(a_month_later, monkeypatch):
    settings, tomorrow = a_month_later.settings, date.today() + timedelta(1)
    assert changes(settings, date.today(), look=False).changes
    with pytest.raises(PorteiraError, match="in the future"):
        changes(settings, tomorrow)
    later = type("Later", (date,), {"today": staticmethod(lambda: tomorrow)})
    monkeypatch.setattr("porteira.answers.changes.date", later)
    assert changes(settings, tomorrow, look=False).changes == []


def test_the_history_outlives_the_warehouse_and_makes_the_snapshot_again(a_month_later, tmp_path):
    home = a_month_later.copy_to(tmp_path / "home")
    query = "select * exclude (dbt_scd_id) from watchlist.finding_history order by change_number"
    snapshot, recorded = home.records(query), changes(home.settings, look=False)
    before, after = [
        row for row in snapshot if (row["kind"], row["entry_id"]) == ("listing", "1900000")
    ]
    assert (before["state"], after["state"]) == ("active", "inactive")
    assert (before["dbt_valid_to"], after["dbt_valid_to"]) == (after["dbt_valid_from"], None)

    home.settings.warehouse_file.unlink()
    assert changes(home.settings, look=False) == recorded
    update_snapshot(home.settings)
    assert home.records(query) == snapshot


def test_taking_a_row_off_and_back_is_no_change(watching, tmp_path, no_snapshot):
    settings = watching.copy_to(tmp_path / "home").settings
    edit = unwatch(settings, [CPF, "98765432100"])
    assert (edit.removed, [row["given"] for row in edit.left_out]) == (1, ["***.654.321-**"])
    answer = changes(settings)
    assert answer.changes == []
    assert FARMER not in {row["name"] for row in answer.baseline}

    assert len(watch(settings, [CPF]).added) == 1
    answer = changes(settings)
    assert answer.changes == []
    assert FARMER in {row["name"] for row in answer.baseline}


def test_codes_and_numbers_without_their_zeros_are_found(watching, tmp_path, no_snapshot):
    home = watching.copy_to(tmp_path / "home")
    [(code, owner)] = home.rows(
        "select code, tax_number from supply_chains.holdings where kind = 'farm' "
        "qualify count(*) over (partition by code) = 1 order by permits desc limit 1"
    )
    [(root,)] = home.rows("select min(cnpj_root) from companies.companies where cnpj_root > '01'")
    edit = watch(home.settings, [code, root[1:], "11122285", "sif 9.001"], unmask=True)
    assert [(row["kind"], row["tax_number"]) for row in edit.watchlist.watched[-4:]] == [
        ("farm", owner),
        ("company", root),
        ("person", "00011122285"),
        ("plant", "11444777000242"),
    ]


def test_a_root_that_the_registry_lacks_is_found_in_the_permits(watching, tmp_path, no_snapshot):
    home, root = watching.copy_to(tmp_path / "home"), PLANT.tax_number[:8]
    with duckdb.connect(home.settings.warehouse_file) as connection:
        connection.execute("delete from companies.companies")
    row = watch(home.settings, [root]).watchlist.watched[-1]
    [(plants,)] = home.rows(
        f"select count(*) from supply_chains.holdings where is_plant and cnpj_root = '{root}'"
    )
    assert (row["kind"], row["plants"]) == ("plant", plants)
    assert plants > 1
    assert row["findings"] > 10


def test_a_look_is_due_only_after_a_change_and_a_page_takes_none(watching, tmp_path):
    home = watching.copy_to(tmp_path / "home")
    assert not is_look_due(home.settings)
    with duckdb.connect(home.settings.warehouse_file) as connection:
        connection.execute("drop table linking.listings")
    runs = read_runs(home.path)
    assert is_look_due(home.settings)
    assert changes(replace(home.settings, may_build=False)).baseline
    assert read_runs(home.path) == runs


def test_a_scheduled_run_posts_each_change_once_and_again_after_a_failure(
    a_month_later, tmp_path, publisher, monkeypatch
):
    settings = a_month_later.copy_to(tmp_path / "home").settings
    monkeypatch.setenv("PORTEIRA_WEBHOOK_URL", f"{publisher.url}/hook")

    def posted(status):
        publisher.asked.clear()
        publisher.routes["/hook"] = Reply(status=status)
        assert run_due(settings, [], watch=partial(report_changes, settings)) == ([], [])
        return [json.loads(each.body)["text"] for each in publisher.asked]

    refused, texts = posted(404), posted(204)
    assert refused == texts[:1]
    lines = [line for text in texts for line in text.splitlines()[1:]]
    assert len(lines) == len(set(lines)) == len(changes(settings).changes)
    assert any(f"{FARMER}, ***.456.789-**: lifted" in line for line in lines)
    assert CPF not in "".join(texts).replace(".", "").replace("-", "")
    assert posted(204) == []


def test_a_failed_look_is_reported_and_not_tried_at_every_tick(tmp_path, publisher, monkeypatch):
    monkeypatch.setenv("PORTEIRA_WEBHOOK_URL", f"{publisher.url}/hook")
    publisher.routes["/hook"] = Reply(status=204)

    def look(post):
        raise PorteiraError("dbt build failed.")

    ticks = [run_due(Settings(tmp_path, tmp_path), [], watch=look)[1] for _ in range(2)]
    assert [len(failures) for failures in ticks] == [1, 0]
    [asked] = publisher.asked
    assert json.loads(asked.body) == {"text": "porteira: watchlist: failed: dbt build failed."}


def test_many_changes_are_split_and_a_name_stays_text(a_month_later):
    row = changes(a_month_later.settings, look=False).changes[0] | {"name": "<!channel> @all"}
    messages = list(change_messages([row | {"change_number": n} for n in range(100, 0, -1)]))
    assert sum(text.count("\n") for text, _ in messages) == messages[-1][1] == 100
    assert all(len(text) < 4000 for text, _ in messages)
    assert not any("<!channel>" in text or "@all" in text for text, _ in messages)


def test_with_no_watchlist_nothing_is_built_or_stored(tmp_path):
    settings = Settings(tmp_path, tmp_path)
    report_changes(settings, pytest.fail)
    assert "The watchlist is empty" in changes_document(changes(settings)).caveats()[0]
    assert list(tmp_path.iterdir()) == []
