"""Two more releases on top of the demo's: what is remembered, and what is refused."""

from dataclasses import replace
from datetime import date

import pytest

from porteira.sample.lists import layouts
from porteira.sample.lists.cast import BANKER, CHARITY, CONTRACTOR, SANCTIONED_OWNER
from porteira.sample.lists.courts import NO_PENALTY, Decision, odata, penalty
from porteira.sample.lists.farms import embargo, employer
from porteira.sample.lists.folders import write_files
from porteira.sample.lists.portal import sanction
from support.home import Home
from support.lists import demo_cast, select

pytestmark = pytest.mark.xdist_group("list_history")

SECOND, THIRD = date(2026, 10, 10), date(2026, 12, 1)
SEEN = "first_seen_on, last_seen_on, removed_on, in_force_until"
IMPOSSIBLE = ["0", "00000000", "20210230", "2021011", "25/09/2925"]


def ceis(release, *more):
    return layouts.CEIS.file([sanction(900_003, CONTRACTOR, "17/02/2025"), *more], release)


def embargoes():
    cast = demo_cast()
    farms = cast.person_farms[3::7]
    lifted = {"SIT_DESEMBARGO": "S", "DAT_DESEMBARGO": "2026-10-05 00:00:00"}
    rows = [
        embargo(0, cast.embargoed_farm, "2012-06-15", SECOND, **lifted),
        embargo(4, farms[3], "2025-09-25", SECOND, SIT_CANCELADO="S"),
        embargo(5, farms[4], "2026-09-21", SECOND),
        embargo(20, farms[0], "2080-01-10", SECOND, NOME_IMOVEL="SALA\0 1", TIPO_AREA="\0"),
        embargo(21, farms[0], "2020-01-10", SECOND, DES_STATUS_FORMULARIO="Excluído"),
    ]
    return layouts.EMBARGOES.file(rows)


def forced_labour():
    """The first employer is gone, so every position has moved. It was saved with commas."""
    rows = [
        employer(1, demo_cast().person_farms[12], "05/04/2024 a 10/05/2024, 09/04/2025 a 2/10/2026")
    ]
    return replace(
        layouts.FORCED_LABOUR,
        header=layouts.FORCED_LABOUR.header.replace(";", ","),
        separator=",",
        quoting="all",
    ).file(rows)


def second_release():
    undated = [sanction(900_010 + at, CHARITY, day) for at, day in enumerate(IMPOSSIBLE)]
    no_zeros = {**sanction(900_020, CHARITY, "01/10/2026"), "CPF OU CNPJ DO SANCIONADO": "191"}
    reversed_later = penalty(
        90_005,
        BANKER,
        NO_PENALTY,
        Decision("2024-04-27", "INABILITAÇÃO", years=3),
        Decision("2026-10-01", NO_PENALTY),
    )
    one_code_twice = [sanction(900_101, party, "03/08/2023") for party in (CONTRACTOR, CHARITY)]
    rounded = {"CNPJ ENTIDADE": "1,12223E+13", "NOME ENTIDADE": "ARREDONDADA"}
    month_first = {"CPF": BANKER.masked, "Nome_PEP": "X", "Data_Início_Exercício": "12/31/2020"}
    shifted = [sanction(900_200 + at, BANKER, "Demissão") for at in range(21)]
    return {
        "ceis": ceis(SECOND, *undated, no_zeros),
        "ibama_embargoes": embargoes(),
        "forced_labour": forced_labour(),
        "bcb": {"penalidades.json": odata([reversed_later])},
        "cnep": layouts.CNEP.file(one_code_twice, SECOND),
        "cepim": layouts.CEPIM.file([rounded], SECOND),
        "pep": layouts.PEP.file([month_first], SECOND),
        "ceaf": layouts.CEAF.file(shifted, SECOND),
    }


def load(home, folder, release, files_by_source, fails=False):
    for name, files in files_by_source.items():
        write_files(folder / name, files, release)
    home.run("run", *files_by_source, "--from", folder, f"--param=release={release}", fails=fails)


@pytest.fixture(scope="module")
def homes(demo_home, build_once):
    def fill(folder):
        second = demo_home.copy_to(folder / "second")
        load(second, folder / "files_2", SECOND, second_release(), fails=True)
        back = sanction(900_001, SANCTIONED_OWNER, "19/10/2019", "19/10/2029")
        same_again = {"ceis": ceis(THIRD, back), "ibama_embargoes": embargoes()}
        load(second.copy_to(folder / "third"), folder / "files_3", THIRD, same_again)

    folder = build_once("list_history", fill)
    return Home(folder / "second"), Home(folder / "third")


@pytest.fixture
def second(homes):
    return homes[0]


@pytest.fixture
def third(homes):
    return homes[1]


def history(home, columns, condition):
    return select(home, columns, "lists.entry_history", condition)


def test_a_removed_entry_leaves_the_list_and_is_known_until_its_last_release(second):
    removed = "entry_key = 'ceis:900001'"
    assert select(second, "name", "lists.entries", removed) == []
    assert history(second, f"is_current, ends_on, {SEEN}", removed) == [
        (False, "2029-10-19", "2026-09-30", "2026-09-30", "2026-10-10", "2026-09-30")
    ]


def test_a_removed_entry_may_have_held_until_the_release_that_dropped_it(second):
    removed = "entry_key in ('ceis:900001', 'ceis:900002')"
    assert sorted(history(second, "possibly_until", removed)) == [("2017-03-20",), ("2026-10-09",)]


def test_an_entry_that_had_expired_keeps_its_own_end_when_removed(second):
    found = history(second, "in_force_until, has_unknown_dates", "entry_key = 'ceis:900002'")
    assert found == [("2017-03-20", False)]


def test_an_unchanged_entry_is_seen_again_without_a_new_version(third):
    assert history(third, f"release_date, {SEEN}", "entry_key = 'ceis:900003'") == [
        ("2026-09-30", "2026-09-30", "2026-12-01", None, None)
    ]


def test_an_entry_that_comes_back_is_current_and_marked_as_interrupted(third):
    found = history(third, f"is_current, has_unknown_dates, {SEEN}", "entry_key = 'ceis:900001'")
    assert found == [(True, True, "2026-09-30", "2026-12-01", None, "2029-10-19")]


def test_a_later_word_on_an_embargo_replaces_the_earlier_one(second):
    changed = "entry_id in ('1900000', '1900004', '1900005', 'INV00005', '1900021')"
    assert history(second, "entry_id, status, is_adverse, ends_on, first_seen_on", changed) == [
        ("1900000", "lifted", True, "2026-10-05", "2026-09-30"),
        ("1900004", "cancelled", False, None, "2026-09-30"),
        ("1900005", "active", True, None, "2026-09-30"),
        ("1900021", "deleted", False, None, "2026-10-10"),
    ]


def test_a_penalty_reversed_on_appeal_is_adverse_on_no_date(second):
    decision = "case_number = '90005' and status is not null"
    assert history(second, "is_adverse, is_current", decision) == [(False, True)]


def test_an_employer_keeps_its_key_when_its_position_and_periods_change(second):
    farm = f"list = 'forced_labour' and document = '{demo_cast().person_farms[12].tax_number}'"
    assert history(second, "starts_on, ends_on, first_seen_on, is_current", farm) == [
        ("2024-04-05", "2024-05-10", "2026-09-30", True),
        ("2025-04-09", "2026-10-02", "2026-09-30", True),
    ]


def test_a_row_with_an_impossible_date_is_kept_without_it(second):
    undated = "entry_id like '90001_' or entry_id = '1900020'"
    found = history(second, "starts_on, in_force_from, has_unknown_dates", undated)
    assert found == [(None, "2026-10-10", True)] * (len(IMPOSSIBLE) + 1)


def test_nul_bytes_are_dropped_from_values(second):
    found = history(second, "property_name, category", "entry_id = '1900020'")
    assert found == [("SALA 1", "Embargo")]


def test_a_cnpj_that_lost_its_zeros_is_not_taken_for_a_cpf(second):
    found = history(second, "document, document_kind", "entry_id = '900020'")
    assert found == [("00000000000191", "cnpj")]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("cnep", "stands on rows that differ: 900101"),
        ("cepim", "the number 1,12223E+13 has lost its last digits"),
        ("pep", "the date 12/31/2020 is not written as day/month/year"),
        ("ceaf", "21 of 21 rows cannot be read"),
    ],
)
def test_a_mangled_release_is_refused_by_its_cause_and_changes_nothing(
    demo_home, second, source, reason
):
    [(error,)] = second.rows(
        "select error from audit.runs where subject = $source and status = 'quality_fail'",
        {"source": source},
    )
    assert reason in error
    for table in ("lists.entries", "lists.entry_history", "lists.coverage"):
        before, after = (select(h, "*", table, f"list = '{source}'") for h in (demo_home, second))
        assert after == before != []


def test_the_same_release_twice_changes_nothing(second, third):
    for table in ("lists.entry_versions", "lists.coverage"):
        before, after = (select(h, "*", table, "list = 'ibama_embargoes'") for h in (second, third))
        assert after == before != []


def test_coverage_spans_close_releases_and_starts_again_after_a_long_gap(second, third):
    spans = [
        select(home, "covers_from, covers_until, releases", "lists.coverage", "list = 'ceis'")
        for home in (second, third)
    ]
    assert spans == [[("2026-09-30", "2026-10-10", 2)], [("2026-12-01", "2026-12-01", 3)]]


def test_a_list_loaded_in_part_speaks_only_as_far_as_its_oldest_file(second):
    found = select(second, "covers_until, release_date", "lists.coverage", "list = 'bcb'")
    assert found == [("2026-09-30", "2026-10-10")]
