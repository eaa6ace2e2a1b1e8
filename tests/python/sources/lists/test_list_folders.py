"""One build of a project with a list of the user's own, and releases loaded newest first."""

from datetime import date

import pytest

from porteira.builds.project import copy_project
from porteira.sample.lists import layouts
from porteira.sample.lists.cast import BANKER, CHARITY, CONTRACTOR
from porteira.sample.lists.farms import embargo
from porteira.sample.lists.folders import write_files
from porteira.sample.lists.international import ofac
from porteira.sample.lists.portal import sanction
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.steps import Job, accept_unchecked
from support.home import Home
from support.lists import demo_cast, select

pytestmark = pytest.mark.xdist_group("list_folders")

JULY, AUGUST, SEPTEMBER = (date(2026, month, 1) for month in (7, 8, 9))


def releases():
    farms = demo_cast().person_farms[3::7]
    shared = [embargo(n, farms[n], "2020-01-10", JULY, NUM_TAD="650001") for n in (1, 2)]
    twin = embargo(3, farms[2], "2021-05-06", JULY, NUM_TAD="650001")
    restamped = {"ULTIMA_ATUALIZACAO_RELATORIO": f"{AUGUST} 00:54:47"}
    whole = ofac(None)
    # Party 99001 leaves, and 99002 changes only in its alias.
    later = {
        name: b"".join(row for row in text.splitlines(True) if not row.startswith(b"99001"))
        for name, text in whole.items()
    }
    later["alt.csv"] = later["alt.csv"].replace(b"NOWHERE LTD.", b"ELSEWHERE LTD.")
    own = layouts.CEPIM.file([{"CNPJ ENTIDADE": CHARITY.tax_number, "NOME ENTIDADE": "X"}], JULY)
    barred = [sanction(n, party, "01/01/2020") for n, party in enumerate((BANKER, CONTRACTOR), 1)]
    return [
        ("ibama_embargoes", AUGUST, layouts.EMBARGOES.file([twin | restamped])),
        ("ibama_embargoes", JULY, layouts.EMBARGOES.file([*shared, twin])),
        ("ofac", AUGUST, later),
        ("ofac", JULY, whole),
        ("own", JULY, {name.replace("CEPIM", "own"): text for name, text in own.items()}),
        ("ceis", JULY, layouts.CEIS.file(barred, JULY)),
        ("ceis", None, {"ceis.csv": next(iter(layouts.CEIS.file(barred[1:]).values()))}),
    ]


@pytest.fixture(scope="module")
def home(build_once):
    def fill(folder):
        copy_project(project := folder / "project")
        for file in (project / "models/lists/cepim").iterdir():
            copy = project / "models/lists/own" / file.name.replace("cepim", "own")
            copy.parent.mkdir(exist_ok=True)
            copy.write_text(file.read_text("utf-8").replace("cepim", "own"), "utf-8")
        sources = load_sources(project)
        for at, (name, day, files) in enumerate(releases()):
            place = write_files(folder / str(at), files, SEPTEMBER)
            given = {"release": str(day)} if day else {}
            accept_unchecked(folder / "home", Job(sources[name], place, given))
        Home(folder / "home").run("dbt", "build", "--select", "+path:models/lists", cwd=project)

    return Home(build_once("list_folders", fill) / "home")


def test_a_new_folder_is_all_that_a_new_list_needs(home):
    assert select(home, "document", "lists.entries", "list = 'own'") == [(CHARITY.tax_number,)]
    assert select(
        home, "subject, covers_until, clears_until", "lists.coverage", "list = 'own'"
    ) == [("public_contracts", "2026-07-01", "2026-08-01")]


def test_no_embargo_under_a_shared_notice_number_vanishes(home):
    columns = "entry_id, first_seen_on, removed_on"
    assert select(home, columns, "lists.entry_history", "list = 'ibama_embargoes'") == [
        ("1900001", "2026-07-01", "2026-08-01"),
        ("1900002", "2026-07-01", "2026-08-01"),
        ("1900003", "2026-07-01", None),
    ]


def test_each_entry_has_the_aliases_of_its_last_release(home):
    some = "name in ('FICTIF, Zorban', 'NOWHERE LTD.', 'ELSEWHERE LTD.')"
    assert select(home, "entry_id, name, is_current", "lists.name_history", some) == [
        ("99001", "FICTIF, Zorban", False),
        ("99002", "ELSEWHERE LTD.", True),
    ]
    found = select(home, "first_seen_on, release_date", "lists.entry_history", "entry_id = '99002'")
    assert found == [("2026-07-01", "2026-07-01")]


def test_a_release_of_unknown_date_covers_no_day_and_ends_no_entry(home):
    columns = "is_date_known, release_date, covers_until, clears_until"
    assert select(home, columns, "lists.coverage", "list = 'ceis'") == [
        (False, None, "2026-07-01", "2026-07-01")
    ]
    columns = "entry_id, is_current, last_seen_on, possibly_until"
    assert select(home, columns, "lists.entry_history", "list = 'ceis'") == [
        ("1", False, "2026-07-01", None),
        ("2", True, "2026-07-01", None),
    ]
