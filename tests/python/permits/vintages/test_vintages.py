import json
from pathlib import Path

import pytest

from support import generated_permits

pytestmark = pytest.mark.xdist_group("vintages")
VINTAGES = list(generated_permits.PRIORITY)


def generated_rows(home, vintage):
    columns = ", ".join(generated_permits.FIELDS)
    rows = home.records(
        f"select id, {columns}, num_animals, gta_source, row_source, backfilled "
        f"from gtas.gtas_consolidated_{vintage} where id like 'PA-%'"
    )
    return {row.pop("id"): row for row in rows}


def quality(home, section):
    query = "select subject, detail, amount from gtas.gta_quality_2026_09 where section = $section"
    return {row[:2]: row[2] for row in home.rows(query, {"section": section})}


@pytest.mark.parametrize("vintage", VINTAGES)
def test_a_vintage_keeps_its_pinned_rows(vintages_home, vintage):
    pinned = (Path(__file__).parent / "pinned" / f"rows_{vintage}.jsonl").read_text("utf-8")
    rows = vintages_home.rows(
        f"select to_json(permit) from gtas.gtas_consolidated_{vintage} as permit "
        "where id like 'RO-%' order by id"
    )
    expected = list(map(json.loads, pinned.splitlines()))
    built = [json.loads(row) for (row,) in rows]
    assert [{column: row[column] for column in expected[0]} for row in built] == expected


@pytest.mark.parametrize("vintage", VINTAGES)
def test_consolidation_provenance_and_backfill_follow_the_rules(vintages_home, generated, vintage):
    expected = generated_permits.consolidate(generated, vintage)
    assert generated_rows(vintages_home, vintage) == expected


def test_the_2023_table_also_answers_without_its_year(vintages_home):
    rows = vintages_home.rows("from gtas.gtas_consolidated order by id")
    assert rows == vintages_home.rows("from gtas.gtas_consolidated_2023 order by id") != []


def test_rejects_are_kept_with_their_reason_and_file(vintages_home):
    rows = vintages_home.records("from gtas.rejected_gtas_2026_09 order by reason")
    assert [(row["reason"], row["source_file"], json.loads(row["record"])) for row in rows] == [
        ("no digits in the number", "pinned.jsonl", {"uf": "RO", "serie": "P", "num": "S/N"}),
        ("no state", "pinned.jsonl", {"serie": "P", "num": 5}),
    ]


def test_the_quality_table_accounts_for_every_record(vintages_home, generated):
    ids = len(generated["2026_09"])
    figures = quality(vintages_home, "sources")
    assert {detail: n for (source, detail), n in figures.items() if source == "2026_09"} == {
        "records": 3 * ids + 8,
        "permits": ids + 6,
        "duplicates": 2 * ids,
        "rejects": 2,
        "permits whose copies disagree": ids,
        "corrupt files left out": 0,
        "never landed": 0,
    }


def test_the_quality_table_shows_which_sources_hold_the_ids(vintages_home, generated):
    shared = generated["2026_09"].keys() & generated["historical"].keys()
    assert quality(vintages_home, "overlap")["2026_09", "historical"] == len(shared) + 1
    unused = set(generated["2023"]) - set(generated_permits.consolidate(generated, "2026_09"))
    assert quality(vintages_home, "only_in_unused_download") == {("2023", ""): len(unused)}


@pytest.mark.parametrize(
    ("section", "detail"),
    [
        ("unmatched_places", "CAMPO GRANDE / RO"),
        ("unmapped_labels", "Boi carreiro"),
        ("unmapped_statuses", "Em análise"),
        ("unread_keys", "qrCode"),
        ("unread_keys", "qrcode"),
    ],
)
def test_the_quality_table_names_what_was_not_understood(vintages_home, section, detail):
    assert quality(vintages_home, section)["2026_09", detail] == 1


def test_downstream_tables_leave_out_cancelled_and_pending_permits(vintages_home):
    assert vintages_home.rows(
        "select id, list(amount_sent order by stratum_number) "
        "from gtas.animal_movements_2026_09 group by id order by id"
    ) == [("RO-P-1", [13, 7]), ("RO-P-4", [2, 3, 6])]
    assert vintages_home.rows(
        "select * from gtas.gta_summary_by_year_2026_09 where transport_year = 2022"
    ) == [(2022, "BOVINO", 1, 20, 20)]


def test_a_moved_home_rebuilds_only_what_changed(vintages_home, generated, tmp_path):
    home = vintages_home.copy_to(tmp_path / "moved [home]")
    builds = "select model from audit.builds where model like '%gtas%'"
    before = home.rows(builds)
    selection = ["--select", "+gtas_consolidated_2026_09"]
    home.run("dbt", "run", *selection, "--vars", "{gta_backfill_blanks: true}")
    assert sorted(home.rows(builds)) == sorted([*before, ("gtas_consolidated_2026_09",)])
    expected = generated_permits.consolidate(generated, "2026_09", missing=(None, ""))
    assert generated_rows(home, "2026_09") == expected
    assert "gtas_consolidated_2026_09 has changed since" in home.run("status").stdout


def test_an_empty_run_never_passes_for_a_real_one(vintages_home, tmp_path):
    home = vintages_home.copy_to(tmp_path / "home")
    count = "select count(*) from gtas.parsed_gtas_2023"
    before = home.rows(count)
    home.run("dbt", "run", "--select", "parsed_gtas_2023", "--empty")
    assert "--empty" in home.run("gta", "diff", "2023", "2026_09", fails=True).stderr
    home.run("dbt", "run", "--select", "parsed_gtas_2023")
    assert home.rows(count) == before
    assert "stale" not in home.run("status").stdout


def test_a_new_landing_makes_the_vintage_stale(vintages_home, tmp_path):
    home = vintages_home.copy_to(tmp_path / "home")
    (tmp_path / "late.json").write_text('[{"uf": "AC", "num": 1}]')
    home.run("gta", "land", "2026_09", tmp_path / "late.json")
    lines = home.run("status").stdout.splitlines()
    [stale] = [line for line in lines if line.startswith("gtas 20") and "stale" in line]
    assert "gtas 2026_09" in stale and "raw.gtas_2026_09 has changed" in stale


def test_a_vintage_without_its_own_download_names_the_command(home):
    result = home.run("dbt", "build", "--select", "tag:gta_2026_09", fails=True)
    assert "porteira gta land 2026_09 PATH" in result.stdout
    assert not home.rows("from audit.builds")
