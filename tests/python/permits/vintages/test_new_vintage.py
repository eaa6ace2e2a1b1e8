import json
import re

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


def without_working_tables(project, vintage):
    """Make the vintage's folder one that stores no stage between the parsed and the clean table."""
    stages = rf"(gta_copies|gta_changed_ids|losing_copies|suspect_values|superseded_gtas)_{vintage}"
    folder = project / "models" / "gta" / vintage
    for file in [*folder.rglob("*.sql"), folder.parent / "_models.yml"]:
        if re.fullmatch(stages, file.stem):
            file.unlink()
        else:
            file.write_text(re.sub(rf".*{stages}.*\n", "", file.read_text("utf-8")), "utf-8")
    for file in list((folder / "intermediate").iterdir()):
        file.rename(folder / "clean" / file.name)
    (folder / "intermediate").rmdir()


def test_a_folder_without_the_optional_stages_builds_and_can_be_followed(home, project, tmp_path):
    add_vintage(project, "2027_03")
    without_working_tables(project, "2027_03")
    following = add_vintage(project, "2028_03")
    assert (following / "intermediate" / "gta_copies_2028_03.sql").exists()
    herds = [("Bovino", 44), ("Bovino", 40), ("Equino", 2)]
    records = [{"uf": "PA", "num": 1, "especie": kind, "totalAnimais": n} for kind, n in herds]
    (tmp_path / "permits.json").write_text(json.dumps(records))
    home.run("gta", "land", "2027_03", tmp_path / "permits.json", cwd=project)

    build = ["build", "--select", "tag:gta_2027_03", "--exclude-resource-type", "unit_test"]
    log = home.run("dbt", *build, cwd=project).stdout

    rows = home.rows("select id, num_animals from gtas.gtas_consolidated_2027_03 order by id")
    assert rows == [("PA--1", 44), ("PA--1~EQUI", 2)]
    assert "WARN 1 few_copies_disagree" in log


def test_a_new_vintage_takes_the_newest_copy_first(project):
    model = add_vintage(project, "2027_09") / "gtas_consolidated_2027_09.sql"
    by_priority = re.findall(r"clean_gtas_(\w+)", model.read_text().split("first_seen_in")[0])
    assert by_priority == ["2027_09", "2026_09", "2025_02", "2023", "historical"]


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
