from datetime import date

import pytest

from porteira.core.errors import PorteiraError
from porteira.sources.declarations.catalog import load_sources
from porteira.sources.declarations.parameters import resolve_parameters
from support.declared import source, write

DECLARATION = """
sources:
  - name: things
    config:
      meta:
        porteira:
          publisher: Invented
          schedule: 0 4 * * *
          fetch: {kind: rest, urls: https://data.example/, save_as: things}
          builds: things
    tables:
      - name: things
        config:
          meta:
            porteira: {files: things, layout: {format: csv, encoding: cp1252}}
        columns: [{name: id}]
"""


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("publisher:", "publiser:", "publiser: Extra inputs"),
        ("0 4 * * *", "0 25 * * *", "schedule: is not a cron expression"),
        ("cp1252", "ansii", r"tables\.things\.layout.*encoding: 'ansii' is not a text encoding"),
        ("files: things", "files: (things", r"tables\.things\.files: is not a regular expression"),
        ("files: things", "files: x, optional_columns: [di]", "di is not among"),
        ("save_as: things", "save_as: x, paging: {by: offset}", "paging: .* needs `parameter`"),
        ("builds: things", "builds: thing", "builds: no model is named thing"),
        ("\n  - name: things", "\n  - name: stuff", "needs a staging model, named stg_stuff__"),
        ("[{name: id}]", "[{name: id", "is not a list of dbt sources"),
    ],
)
def test_a_mistake_names_its_file_and_key(tmp_path, right, wrong, named):
    models = {"_things.yml": DECLARATION, "things.sql": "", "stg_things__rows.sql": ""}
    write(tmp_path / "models", models)
    assert list(load_sources(tmp_path)) == ["things"]
    write(tmp_path / "models", {"_things.yml": DECLARATION.replace(right, wrong)})
    with pytest.raises(PorteiraError, match=rf"_things\.yml.*{named}"):
        load_sources(tmp_path)


SIZED = source(parameters={"size": {"type": "integer", "default": 10}})


def test_a_parameter_comes_from_the_command_then_the_environment_then_its_default(monkeypatch):
    assert resolve_parameters(SIZED, {}).declared == {"size": "10"}
    monkeypatch.setenv("PORTEIRA_THINGS_SIZE", "20")
    assert resolve_parameters(SIZED, {}).declared == {"size": "20"}
    given = resolve_parameters(SIZED, {"size": "30", "release": "2026-07"})
    assert (given.declared["size"], given.release) == ("30", date(2026, 7, 1))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"size": "ten"}, "size is 'ten'. Give a whole number"),
        ({"release": "2026-13"}, "Give a date"),
        ({"allow_shrink": "maybe"}, "Give true or false"),
        ({"sise": "1"}, "no parameter sise. It has: size, release"),
    ],
)
def test_a_parameter_of_the_wrong_type_or_name_is_refused(given, message):
    with pytest.raises(PorteiraError, match=message):
        resolve_parameters(SIZED, given)
