"""A home that the first release wrote, whose lists' history is in a dbt snapshot."""

from datetime import date
from types import SimpleNamespace

import pytest

from porteira.sample.lists import layouts
from porteira.sample.lists.cast import BANKER, CHARITY, CONTRACTOR, SANCTIONED_OWNER
from porteira.sample.lists.farms import embargo
from porteira.sample.lists.folders import write_files
from porteira.sample.lists.international import ofac
from porteira.sample.lists.portal import sanction
from porteira.warehouse.raw_store import RawStore
from support.home import Home
from support.lists import demo_cast, select
from support.released import ReleasedHome, released_code

pytestmark = pytest.mark.xdist_group("list_upgrade")

FIRST, SECOND, THIRD = date(2026, 8, 1), date(2026, 8, 20), date(2026, 9, 10)
STAYS = sanction(1, CONTRACTOR, "17/02/2025")
LEAVES = sanction(2, SANCTIONED_OWNER, "19/10/2019", "19/10/2029")
CHANGES = sanction(3, CHARITY, "01/03/2024")
CHANGED = sanction(3, CHARITY, "01/03/2024", "01/03/2027")
ARRIVES = sanction(4, BANKER, "10/08/2026")
COLUMNS = (
    "entry_key, name, document, is_adverse, starts_on, ends_on, in_force_from, in_force_until, "
    "possibly_until, has_unknown_dates, first_seen_on, last_seen_on, removed_on, is_current, "
    "release_date, load_version"
)
COVERAGE = "covers_from, covers_until, releases"


def embargoes(day, *numbers):
    """Embargoes 1 and 2 have one notice number, and different parties."""
    farms = demo_cast().person_farms[3::7]
    return layouts.EMBARGOES.file(
        embargo(n, farms[n], "2020-01-10", day, NUM_TAD=f"65000{max(n, 2)}") for n in numbers
    )


def load(home, folder, day, **files):
    for name, its_files in files.items():
        write_files(folder / str(day) / name, its_files, day)
    return home.run("run", *files, "--from", folder / str(day)).stdout


def ceis_history(home, columns=COLUMNS):
    return select(home, columns, "lists.entry_history", "list = 'ceis'")


@pytest.fixture(scope="module")
def homes(build_once):
    def fill(folder):
        old = ReleasedHome(folder / "old", released_code(build_once))
        first = layouts.CEIS.file([STAYS, LEAVES, CHANGES], FIRST)
        second = layouts.CEIS.file([STAYS, CHANGED, ARRIVES], SECOND)
        load(old, folder, FIRST, ceis=first, ibama_embargoes=embargoes(FIRST, 1, 2, 3))
        both = {"ibama_embargoes": embargoes(SECOND, 2, 3), "ofac": ofac(None)}
        load(old, folder, SECOND, ceis=second, **both)

        rebuilt = old.copy_to(folder / "rebuilt")
        rebuilt.run("status")
        rebuilt.settings.warehouse_file.unlink()
        rebuilt.run("dbt", "build", "--select", "+path:models/lists")

        later = old.copy_to(folder / "later")
        reused_code = sanction(1, BANKER, "01/09/2026")
        third = layouts.CEIS.file([reused_code, LEAVES, CHANGED], THIRD)
        (folder / "printed").write_text(load(later, folder, THIRD, ceis=third))
        later.copy_to(folder / "withdrawn").run("sources", "ceis", "--withdraw", SECOND)

    folder = build_once("list_upgrade", fill)
    named = {name: Home(folder / name) for name in ("old", "rebuilt", "later", "withdrawn")}
    return SimpleNamespace(**named, printed=(folder / "printed").read_text())


def test_after_any_command_a_deleted_warehouse_is_rebuilt_whole(homes):
    assert len(ceis_history(homes.old)) == 4
    assert ceis_history(homes.rebuilt) == ceis_history(homes.old)
    for table, columns in (
        ("coverage", COVERAGE),
        ("entry_versions", "entry_key, ends_on, release_date, last_seen_on, superseded_on"),
    ):
        old, new = (
            select(home, columns, f"lists.{table}", "list = 'ceis'")
            for home in (homes.old, homes.rebuilt)
        )
        assert new == old


def test_current_entries_keep_their_keys(homes):
    old, new = (select(h, "entry_key, name", "lists.entries") for h in (homes.old, homes.rebuilt))
    assert new == old


def test_a_party_that_lost_its_key_to_another_is_found_again(homes):
    columns = "entry_id, first_seen_on, removed_on"
    assert select(homes.rebuilt, columns, "lists.entry_history", "list = 'ibama_embargoes'") == [
        ("1900001", "2026-08-01", "2026-08-20"),
        ("1900002", "2026-08-01", None),
        ("1900003", "2026-08-01", None),
    ]


def test_a_date_that_was_only_a_files_is_no_longer_believed(homes):
    columns = "is_loaded, is_date_known, release_date, covers_until, clears_until"
    assert select(homes.rebuilt, columns, "lists.coverage", "list = 'ofac'") == [
        (True, False, None, None, None)
    ]


def test_a_new_release_continues_the_history_and_a_reused_code_keeps_its_party(homes):
    columns = "entry_id, first_seen_on, removed_on, document, entry_key = 'ceis:' || entry_id"
    assert ceis_history(homes.later, columns) == [
        ("1", "2026-08-01", "2026-09-10", CONTRACTOR.tax_number, True),
        ("1", "2026-09-10", None, BANKER.tax_number, False),
        ("2", "2026-08-01", None, SANCTIONED_OWNER.tax_number, True),
        ("3", "2026-08-01", None, CHARITY.tax_number, True),
        ("4", "2026-08-20", "2026-09-10", BANKER.tax_number, True),
    ]


def test_a_run_says_what_it_added_and_removed(homes):
    assert "2 added, 2 removed, 0 changed" in homes.printed
    [removed] = [line for line in homes.printed.splitlines() if "Removed:" in line]
    assert CONTRACTOR.name.upper() in removed


def test_a_withdrawn_release_names_nobody_and_covers_nothing(homes):
    assert ceis_history(homes.withdrawn, "entry_id, last_seen_on, has_unknown_dates") == [
        ("1", "2026-08-01", True),
        ("1", "2026-09-10", False),
        ("2", "2026-09-10", False),
        ("3", "2026-09-10", False),
    ]
    assert select(homes.withdrawn, COVERAGE, "lists.coverage", "list = 'ceis'") == [
        ("2026-09-10", "2026-09-10", 2)
    ]


def test_the_first_release_refuses_a_history_that_it_would_delete(homes, build_once):
    assert "ceis__history" in RawStore(homes.later.path).manifest("ceis").tables
    old = ReleasedHome(homes.later.path, released_code(build_once))
    assert "newer" in old.run("sources", "ceis", fails=True).stderr
