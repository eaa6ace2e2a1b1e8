"""What the plugin spares dbt: parses, compiling and unit tests. None of it may change a result."""

import json
import shutil
from dataclasses import replace

import pytest

from checks.small_project import write_project
from porteira.builds.dbt import DbtError, artifacts_folder, read_results, run_dbt
from porteira.builds.dbt_child import one_dbt_start
from porteira.core.settings import Settings

SECRET = "ninguem_de_tal"
MODELS = {
    "herds": ("select 10 as head", {}),
    "totals": ("select {{ total('head') }} as head from {{ ref('herds') }}", {}),
}
UNIT_TEST = {
    "name": "head_is_added",
    "model": "totals",
    "given": [{"input": "ref('herds')", "rows": [{"head": 2}, {"head": 3}]}],
    "expect": {"rows": [{"head": 5}]},
}


@pytest.fixture(scope="module", autouse=True)
def dbt_process():
    with one_dbt_start():
        yield


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PORTEIRA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def settings(tmp_path, cache):
    project = write_project(tmp_path / "project", MODELS)
    # Each macro takes time to parse.
    for folder in (project / "macros").iterdir():
        if folder.name not in ("dialect", "gta", "open_data", "project"):
            shutil.rmtree(folder)
    add_with(project, "sum")
    (project / "models/_unit.yml").write_text(json.dumps({"unit_tests": [UNIT_TEST]}))
    return Settings(tmp_path / "home", project)


def add_with(project, function):
    macro = "{% macro total(x) %}" + function + "({{ x }}){% endmacro %}"
    (project / "macros/total.sql").write_text(macro)


def parses_anew(settings):
    return "Unable to do partial parsing" in run_dbt(settings, "parse")


def repeats_unit_test(settings, *command):
    run_dbt(settings, *command)
    results = read_results(artifacts_folder(settings))
    [result] = [each for each in results if each["unique_id"].startswith("unit_test")]
    return result["adapter_response"].get("code") != "UNCHANGED"


def test_a_new_home_takes_the_parse_of_the_same_project_only(settings, tmp_path, cache):
    assert parses_anew(settings)
    assert not parses_anew(replace(settings, home=tmp_path / "second"))
    [parse] = (cache / "parses").iterdir()
    parse.write_bytes(parse.read_bytes()[:1000])
    for compiled in (cache / "jinja").iterdir():
        compiled.write_bytes(compiled.read_bytes()[:40])
    with one_dbt_start():
        run_dbt(replace(settings, home=tmp_path / "after damage"), "run")
    assert not parses_anew(replace(settings, home=tmp_path / "mended"))
    add_with(settings.project, "max")
    assert parses_anew(replace(settings, home=tmp_path / "edited"))


def test_a_cache_that_cannot_be_written_only_costs_time(settings, cache):
    cache.write_text("Not a folder")
    assert repeats_unit_test(settings, "build")
    assert repeats_unit_test(settings, "build")


def test_nothing_from_the_command_line_reaches_the_cache(settings, cache):
    run_dbt(settings, "compile", "--inline", f"select '{SECRET}', {{{{ 1 }}}}")
    (settings.project / "models/herds.sql").write_text("select '{{ var(\"who\") }}' as head")
    run_dbt(settings, "compile", "--select", "herds", "--vars", f"who: '{SECRET} {{{{ 1 }}}}'")
    stored = [path.read_bytes() for path in cache.rglob("*") if path.is_file()]
    assert stored
    assert not any(SECRET.encode() in content for content in stored)


def test_a_build_repeats_a_unit_test_until_it_has_passed_on_the_same_code(settings):
    assert repeats_unit_test(settings, "build")
    assert not repeats_unit_test(settings, "build")
    assert repeats_unit_test(settings, "test")
    add_with(settings.project, "max")
    for _ in range(2):
        with pytest.raises(DbtError):
            run_dbt(settings, "build")


def test_a_macro_is_found_in_dbts_own_order(settings):
    (settings.project / "macros/own.sql").write_text("{% macro type_int() %}ours{% endmacro %}")
    call = "{{ type_int() }} {{ porteira.type_int() }} {{ dbt.type_int() | trim }}"
    assert "ours ours integer" in run_dbt(settings, "compile", "--inline", call).lower()
