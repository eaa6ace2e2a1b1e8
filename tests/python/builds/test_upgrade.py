import json
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from porteira.builds.project import copy_project, read_files, record_originals, shipped_files
from porteira.builds.upgrade.merge import merge
from porteira.builds.upgrade.plan import FIRST_RELEASE
from support.home import Home
from support.released import ReleasedHome, released_code

AUCTIONS = "models/companies/auctions.sql"


@pytest.fixture
def released(build_once, tmp_path):
    return ReleasedHome(tmp_path / "home", released_code(build_once))


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def append(file, text):
    file.write_text(file.read_text() + text)


def test_the_package_has_what_the_first_release_copied(released, tmp_path):
    released.run("init", tmp_path / "copy")
    with ZipFile(FIRST_RELEASE) as zipped:
        assert {n: zipped.read(n) for n in zipped.namelist()} == read_files(tmp_path / "copy")


def test_an_unedited_copy_of_the_first_release_becomes_a_new_one(released, tmp_path):
    home, copy = Home(released.path), tmp_path / "copy"
    released.run("init", copy)
    before = read_files(copy)
    assert "too old to work with" in home.run("status", cwd=copy, fails=True).stderr
    assert "snapshots/entry_versions.sql" in home.run("init", copy, "--check", fails=True).stdout
    assert read_files(copy) == before

    home.run("init", copy, "--update")
    assert read_files(copy) == shipped_files()
    assert not [path for path in copy.rglob("*") if path.is_symlink()]
    assert home.run("init", copy, "--check").stdout == f"{copy} is up to date.\n"


def test_an_update_keeps_vintages_seed_rows_vars_and_models_and_the_old_home(released, tmp_path):
    home, copy = Home(released.path), tmp_path / "copy"
    released.run("init", copy)
    for vintage in ("2027_03", "2027_09"):
        released.run("gta", "new-vintage", vintage, cwd=copy)
    append(copy / "seeds/gta/gta_statuses.csv", "INVENTADA,CANCELLED\n")
    edit(copy / "dbt_project.yml", "gta_source_prefix: API", "gta_source_prefix: Feed")
    (copy / AUCTIONS).write_text("select 1 as number")
    permit = {"uf": "PA", "num": 1, "status": "Inventada"}
    (file := tmp_path / "permits.json").write_text(json.dumps([permit]))
    released.run("gta", "land", "2027_09", file, cwd=copy)
    released.run("dbt", "build", "--select", "gta_statuses", "auctions", cwd=copy)
    consolidated = copy / "models/gta/2027_09/gtas_consolidated_2027_09.sql"
    priority = consolidated.read_text().split("by_priority")[1].split("]")[0]

    assert AUCTIONS in home.run("init", copy, "--update").stdout
    assert f"by_priority{priority}]" in consolidated.read_text()
    assert home.rows("from companies.auctions") == [(1,)]
    assert "built by an earlier release" in home.run("status", cwd=copy).stdout
    build = ["build", "--select", "tag:gta_2027_09", "--exclude-resource-type", "unit_test"]
    home.run("dbt", *build, cwd=copy)
    assert home.rows("select id, info_status, gta_source from gtas.gtas_consolidated_2027_09") == [
        ("PA--1", "CANCELLED", "Feed 2027_09")
    ]

    # The next year's vintage leaves this one as it is.
    home.run("gta", "new-vintage", "2028_09", cwd=copy)
    home.run("gta", "diff", "2027_09", "2027_09", cwd=copy)
    home.run("init", copy, "--check")


OWN_LIST = """\
sources:
  - name: barred
    schema: "{{ target.schema }}"
    config:
      meta:
        porteira:
          publisher: An invented agency
          builds: [names, coverage]
    tables:
      - name: barred
        config: {meta: {porteira: {files: barred, layout: {format: csv}}}}
        columns: [{name: code}, {name: nome}]
"""


def test_an_update_keeps_a_list_added_to_the_first_release(released, tmp_path):
    home, copy = Home(released.path), tmp_path / "copy"
    released.run("init", copy)
    staging = copy / "models/lists/staging"
    (staging / "_barred.yml").write_text(OWN_LIST)
    (staging / "stg_barred__entries.sql").write_text(
        "with published as ({{ published_rows(source('barred', 'barred')) }}) "
        "{{ list_entries('barred', rows='published', entry_id='code', name='nome') }}"
    )
    append(
        staging / "_models.yml", "  - {name: stg_barred__entries, data_tests: [rows_are_readable]}"
    )
    row = "        ('barred', 'Barred: invented', 'name', false, 31),\n"
    edit(copy / "macros/lists/known_lists.sql", "        ('bcb'", row + "        ('bcb'")

    home.run("init", copy, "--update")
    (file := tmp_path / "barred.csv").write_text("code,nome\n1,FULANO INVENTADO\n")
    home.run("run", "barred", "--from", file, cwd=copy)
    assert home.rows("select title, name from lists.coverage join lists.entries using (list)") == [
        ("Barred: invented", "FULANO INVENTADO")
    ]
    assert "rows_are_readable" in (staging / "_own_models.yml").read_text()


def test_an_edit_that_collides_is_kept_and_shown_until_it_is_settled(home, tmp_path):
    copy_project(copy := tmp_path / "copy")
    name, gone = "macros/project/schemas.sql", "macros/gone.sql"
    shipped = shipped_files()
    record_originals(copy, shipped | {name: b"old\n", gone: b"old\n"})
    for each in (name, gone):
        (copy / each).write_text("my own\n")
    assert "--check" in home.run("status", cwd=copy).stderr

    assert "+my own" in home.run("init", copy, "--update", fails=True).stdout
    assert (copy / name).read_text() == (copy / f"{gone}.old").read_text() == "my own\n"
    assert (copy / f"{name}.new").read_bytes() == shipped[name]
    assert name in home.run("init", copy, "--check", fails=True).stderr
    (copy / f"{name}.new").replace(copy / name)
    home.run("init", copy, "--check")


def test_a_folder_with_no_project_is_not_updated(home, tmp_path):
    assert "no Porteira project" in home.run("init", tmp_path, "--update", fails=True).stderr


@given(st.lists(st.sampled_from(["same", "yours", "new"]), max_size=12))
def test_edits_to_different_lines_are_both_kept(editors):
    def version(*sides):
        lines = (f"{who if who in sides else 'line'} {n}\n" for n, who in enumerate(editors))
        return "".join(lines).encode()

    merged = merge("a.sql", version(), version("yours"), version("new"))
    assert merged.content == version("yours", "new")


@pytest.mark.parametrize("yours", [b"a\nB\nc\n", b"a\nc\n", b"a\nb\nc\nyours\n"])
def test_edits_to_the_same_place_collide(yours):
    assert merge("a.sql", b"a\nb\nc\n", yours, b"a\nnew\nc\nnew\n") is None


def test_seeds_are_merged_by_row():
    original = b"word,means\nkept,1\nedited,1\ndeleted,1\nretired,1\n"
    yours = b"\xef\xbb\xbfword,means\nadded,2\nboth,2\nedited,2\nkept,1\nretired,1"
    new = b"word,means,note\nkept,3,a\nedited,1,b\ndeleted,1,c\nboth,3,d\n"
    assert merge("a.csv", original, yours, new) == (
        b"word,means,note\nkept,3,a\nedited,2,b\nboth,2,d\nadded,2,\n",
        ("both",),
    )
