import json

import pytest

from porteira.builds.project import copy_project
from porteira.builds.vintages import known_vintages
from porteira.core.errors import PorteiraError
from porteira.permits.new_vintage import add_vintage


@pytest.fixture
def project(tmp_path):
    copy_project(tmp_path / "project")
    return tmp_path / "project"


def test_a_new_vintage_builds_unedited_over_every_earlier_download(home, project, tmp_path):
    home.run("gta", "new-vintage", "2027_09", cwd=project)
    for vintage, numbers in {"2023": [1, 2, 3], "2026_09": [2, 3], "2027_09": [3, 4]}.items():
        name = {"2023": "OLD"}.get(vintage)
        file = tmp_path / f"{vintage}.json"
        file.write_text(json.dumps([{"uf": "PA", "num": n, "origem_nome": name} for n in numbers]))
        home.run("gta", "land", vintage, file, cwd=project)

    build = ["build", "--select", "tag:gta_2027_09", "--exclude-resource-type", "unit_test"]
    log = home.run("dbt", *build, cwd=project).stdout

    assert home.rows(
        "select id, row_source, gta_source, origin_farmer, backfilled "
        "from gtas.gtas_consolidated_2027_09 order by id"
    ) == [
        ("PA--1", "2023", "API 2023", "OLD", []),
        ("PA--2", "2026_09", "API 2023", "OLD", ["origin_farmer:2023"]),
        ("PA--3", "2027_09", "API 2023", "OLD", ["origin_farmer:2023"]),
        ("PA--4", "2027_09", "API 2027", None, []),
    ]
    assert "historical was never landed" in log
    assert "WARN 1 older_downloads_supply_at_most_5_percent" in log
    consolidated = home.rows("select model from audit.builds where model like '%consolidated%'")
    assert consolidated == [("gtas_consolidated_2027_09",)]


def test_a_second_download_in_one_year_is_labelled_with_its_month(project):
    add_vintage(project, "2027_03")
    folder = add_vintage(project, "2027_09")
    assert "gta_source_year='2027_09'" in (folder / "clean/clean_gtas_2027_09.sql").read_text()
    assert known_vintages(project) == ["2023", "2025_02", "2026_09", "2027_03", "2027_09"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("2026_09", "exists"),
        ("2024_01", "later"),
        ("2027_13", "no vintage"),
        ("../x", "no vintage"),
    ],
)
def test_a_bad_name_changes_nothing(project, name, cause):
    before = sorted(project.rglob("*"))
    with pytest.raises(PorteiraError, match=cause):
        add_vintage(project, name)
    assert sorted(project.rglob("*")) == before
