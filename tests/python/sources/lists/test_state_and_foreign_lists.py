"""The lists whose invented sample is in their folder. Expected values are read from those files."""

import pytest

from porteira.builds.ledger import load_ledger
from porteira.builds.models import code_hashes
from porteira.sources.declarations.catalog import find_samples, load_sources
from porteira.sources.landing.inputs import find_inputs
from porteira.sources.steps import Job, accept_unchecked
from support.home import PROJECT, Home
from support.layers import as_geojson, as_zipped_shapefile
from support.lists import select

pytestmark = pytest.mark.xdist_group("state_and_foreign_lists")

LISTS = ("icmbio_embargoes", "sema_mt_embargoes", "para_ldi", "ofac_non_sdn", "uk", "world_bank")
PASTURES, TANKERS = "ZZPASTO1000164", "ZZNAVIO1000174"


@pytest.fixture(scope="module")
def home(build_once):
    def fill(folder):
        home, sources, samples = Home.create(folder), load_sources(PROJECT), find_samples(PROJECT)
        for file in samples["sema_mt_embargoes"].iterdir():
            samples["sema_mt_embargoes"] = as_zipped_shapefile(file, folder / "sema").parent
        [whole] = samples["para_ldi"].iterdir()
        samples["para_ldi"] = folder / whole.name
        samples["para_ldi"].write_bytes(whole.read_bytes() + b"C-23-01-00004;cut short\n")
        for name in LISTS:
            stated = {} if name in ("uk", "para_ldi") else {"release": "2026-09-30"}
            accept_unchecked(folder, Job(sources[name], samples[name], stated))
        # A month earlier, ICMBio's first embargo had one polygon.
        earlier = folder / "embargos_icmbio.geojson"
        earlier.write_bytes(as_geojson(samples["icmbio_embargoes"] / "embargos_icmbio.csv", [2]))
        accept_unchecked(
            folder, Job(sources["icmbio_embargoes"], earlier, {"release": "2026-08-31"})
        )
        home.run("dbt", "build", "--select", "+path:models/lists")

    return Home(build_once("state_and_foreign_lists", fill))


def entries(home, name, columns):
    return select(home, columns, f"lists.stg_{name}__entries", "is_latest")


def names(home, name):
    return select(home, "entry_id, name, is_weak", "lists.names", f"list = '{name}'")


def test_each_list_is_dated_and_whole_but_for_rows_set_apart(home):
    missing = {"para_ldi": "the rows in raw.para_ldi__rejects"}
    columns = "list, entries, release_date, missing_tables"
    assert select(home, columns, "lists.coverage", "is_loaded") == [
        (name, count, "2026-09-30", missing.get(name))
        for name, count in sorted(zip(LISTS, (3, 4, 4, 2, 3, 2), strict=True))
    ]
    for name in LISTS:
        assert set(entries(home, name, "damage, fault")) == {(None, None)}


def test_an_icmbio_embargo_is_one_entry_however_many_polygons_it_gains(home):
    columns = "entry_id, document, starts_on, area_hectares, len(shapes), first_seen_on"
    assert entries(home, "icmbio_embargoes", columns) == [
        ("9001", "00022200240", "2021-05-06", 2.55, 2, "2026-08-31"),
        ("9001", PASTURES, "2023-02-08", 0.12, 0, "2026-08-31"),
        ("9002", None, "2024-07-01", None, 1, "2026-08-31"),
    ]
    assert select(home, "name", "lists.entries", "entry_id = '9002'") == [(None,)]


def test_lifting_part_of_a_state_embargo_leaves_the_rest_in_force(home):
    columns = "document, status, starts_on, in_force_until, len(shapes)"
    assert entries(home, "sema_mt_embargoes", columns) == [
        ("00033300364", "active", "2021-05-13", None, 2),
        ("00033300364", "lifted", "2021-05-13", "2021-05-13", 1),
        ("00044400489", "active", "2024-03-01", None, 0),
        (PASTURES, "active", "2023-02-08", None, 1),
    ]
    assert entries(home, "sema_mt_embargoes", "name, city")[-1] == (
        "Pastos Hipotéticos Ltda",
        "Juara",
    )


def test_each_owner_in_the_ldi_is_an_entry_with_the_car_code(home):
    columns = "name, document, right(car_code, 2), clearing_year, latitude, longitude"
    assert entries(home, "para_ldi", columns) == [
        ("Ciro Inventado da Mata", "***444004**", "B2", 2021, -6.75, -52.5),
        ("Dalva Inventada do Xingu", "00055500501", "B1", 2020, -6.51, -52.25),
        ("Pastos Hipotéticos Ltda", PASTURES, "B1", 2020, -6.51, -52.25),
        (None, None, None, 2018, -6.0, -53.5),
    ]


def test_a_uk_party_gathers_its_rows(home):
    columns = "name, party_kind, birth_dates, countries, passports, brazilian_ids"
    assert entries(home, "uk", columns) == [
        ("PHANTOM VOYAGER", "vessel", None, None, None, None),
        ("SUPPOSED TANKERS LTDA", "organisation", None, "BRAZIL", None, "ZZ.NAV.IO1/0001-74"),
        (
            *("Vexim Teodor UNREALOV", "person", "1958; 1959-08; 1960-08-31"),
            *("ELSEWHERE; NOWHERE", "ZZ123456", None),
        ),
    ]
    assert names(home, "uk")[:3] == [
        ("ZZZ0001", "Abu Fiction", True),
        ("ZZZ0001", "Vexim Teodor UNREALOV", False),
        ("ZZZ0001", "Вексим Унреалов", False),
    ]
    assert entries(home, "uk", "description")[0] == ('Ran "Make & Believe".',)


def test_world_bank_names_lose_their_footnotes_and_give_their_aliases(home):
    assert entries(home, "world_bank", "name, starts_on, ends_on, has_unknown_dates") == [
        ("ESTRADAS SUPOSTAS (BRASIL) LTDA.", "2024-01-15", "2028-01-14", False),
        ("WENDAL NOTREAL", "2011-07-26", None, False),
    ]
    assert {"PONTES SUPOSTAS LTDA.", "WENDAL UNTRUE"} < {n for _, n, _ in names(home, "world_bank")}


def test_ofacs_two_lists_are_read_alike_and_take_only_their_own_files(home, tmp_path):
    assert entries(home, "ofac_non_sdn", "entry_id, document, birth_dates") == [
        ("98001", None, "1962"),
        ("98002", TANKERS, None),
    ]
    files = {
        "ofac": ["add.csv", "alt.csv", "sdn.csv", "sdn_comments.csv"],
        "ofac_non_sdn": ["CONS_ADD.CSV", "CONS_ALT.CSV", "CONS_COMMENTS.CSV", "CONS_PRIM.CSV"],
    }
    for name in (*files["ofac"], *files["ofac_non_sdn"]):
        (tmp_path / name).write_text("1,2\n")
    for source, own in files.items():
        found = find_inputs(load_sources(PROJECT)[source], tmp_path, None)
        assert sorted(each.member.name for each in found) == own


def test_a_run_builds_no_table_for_a_list_that_was_never_loaded(tmp_path):
    home, samples = Home.create(tmp_path / "home"), find_samples(PROJECT)
    home.run("run", "uk", "--from", samples["uk"])
    ledger = load_ledger(home.settings)
    assert [name for name in ledger.builds if name.startswith("stg_")] == ["stg_uk__entries"]
    assert ledger.to_build(["entries", "coverage"]) == []
    # As after an edit: the code is compared with what dbt compiles where no table is left out.
    assert ledger.builds["entries"].has_code(code_hashes(home.settings)["entries"])

    accept_unchecked(home.path, Job(load_sources(PROJECT)["para_ldi"], samples["para_ldi"]))
    assert (
        load_ledger(home.settings).problem("entries") == "stg_para_ldi__entries has not been built"
    )


def test_an_embargo_is_no_past_event(home):
    query = "select distinct is_past_event from lists.entry_history where list = 'icmbio_embargoes'"
    assert home.rows(query) == [(False,)]
