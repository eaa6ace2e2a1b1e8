"""The steps of the page on adding a source, as a user would take them."""

import re
import shutil
from dataclasses import replace

import pytest

from porteira.builds.ledger import load_ledger
from porteira.builds.project import copy_project
from support.declared import write
from support.home import PROJECT, Home

pytestmark = pytest.mark.xdist_group("adding_a_source")

HEADER = "Número;Nome do leilão;CNPJ;Data de registro\n"
JULY = HEADER + "1;Leilões São João;11.222.333/0001-81;20/07/2026\n2;Boi & Cia;;\n"
SOURCES = ("auctions", "fairs")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    copy_project(folder)
    guide = (PROJECT / "docs" / "reference" / "adding-a-source.md").read_text()
    # The guide's weekly moment could pass while the test runs. This one comes only on leap days.
    guide = guide.replace("schedule: 0 6 * * 1", "schedule: 0 6 29 2 *")
    files = re.findall(r"`(models/\S+)`:\n\n```\w+\n(.*?)```", guide, re.DOTALL)
    # The rest of the project would only slow dbt down.
    for path in (*folder.glob("models/*/"), *folder.glob("s*s/*"), *folder.glob("tests/*")):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name in SOURCES:
        for path, text in files:
            file = folder / path.replace("auctions", name)
            write(file.parent, {file.name: text.replace("auctions", name)})
    return folder


def test_a_new_source_needs_no_python_and_a_bad_release_changes_nothing(
    project, tmp_path, publisher
):
    home = Home(tmp_path)

    def porteira(*arguments, **options):
        addresses = {f"PORTEIRA_{name.upper()}_BASE_URL": publisher.url for name in SOURCES}
        return home.run(*arguments, cwd=project, env=addresses, **options)

    def publish(**texts):
        publisher.routes = {f"/{name}.csv": text.encode("cp1252") for name, text in texts.items()}

    def table(name):
        return home.rows(f"select * exclude (load_version) from companies.{name} order by all")

    publish(auctions=JULY, fairs=JULY)
    porteira("run", "--due", *SOURCES)
    good = table("auctions")
    assert [[str(value) for value in row] for row in good] == [
        ["1", "LEILOES SAO JOAO", "11222333000181", "2026-07-20"],
        ["2", "BOI & CIA", "None", "None"],
    ]

    publish(auctions=JULY + "2;Repetido;;\n", fairs=JULY + "3;Feira nova;;\n")
    porteira("fetch", *SOURCES)
    porteira("land", *SOURCES)
    assert len(home.rows("from raw.fairs")) == 2
    failed = porteira("run", *SOURCES, "--no-fetch", fails=True)
    assert "auctions: The release of 2026-09-30 failed its checks" in failed.stderr
    assert load_ledger(replace(home.settings, project=project)).problem("auctions") is None
    assert len(table("fairs")) == 3
    assert home.rows(
        "select subject, status, rows_in, rows_out, error like '%unique_stg_auctions%' "
        "from audit.runs where step = 'run' order by started_at offset 2"
    ) == [("auctions", "quality_fail", 3, 0, True), ("fairs", "success", 3, 3, None)]

    # Not even a candidate that is still waiting reaches a plain build.
    porteira("land", "auctions")
    porteira("dbt", "build", "--full-refresh")
    assert table("auctions") == good

    shown = porteira("sources", "auctions", "--pause").stdout
    assert re.search(r"quality_fail +2026-09-30 +2 +current, paused", shown)
    assert "unique_stg_auctions" in shown


def test_a_rehearsal_takes_a_few_rows_and_leaves_the_home_alone(project, tmp_path):
    files = write(tmp_path / "in", {"auctions.csv": JULY.encode("cp1252")})
    home = Home(tmp_path / "home")
    home.run("run", "auctions", "--from", files, "--sample", 1, cwd=project)
    assert Home(home.path / "sample").rows("select number from companies.auctions") == [("1",)]
    assert home.rows("from raw.landings") == home.rows("from audit.runs") == []
