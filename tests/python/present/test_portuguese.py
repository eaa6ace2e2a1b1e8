import csv
import html
import re
import shutil
from datetime import date

import pytest
from babel.messages import pofile
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from porteira.cli.main import app
from porteira.core.language import CATALOGS, number, speaking
from porteira.present import values, wording
from porteira.sample.demo import PLANT
from porteira.sample.world import EMBARGOED_FARM

CNPJ = PLANT.tax_number
# Names of columns and sources, and the tables' values where two vintages are compared.
NOT_TRANSLATED = {
    "animals",
    "species",
    "status",
    "stated",
    "exact",
    "owners",
    "leniency",
    "amendments",
}
COMMANDS = {
    "trace": f"trace {CNPJ} --limit 3",
    "owners": f"owners {CNPJ}",
    "screen": "screen suppliers.csv -o out.csv",
    "eudr": f"export eudr {CNPJ} --since 2025-01-01 --until 2025-12-31 --depth 3 -o e.geojson",
    "plant": f"report plant {CNPJ} -o page.html",
    "find": "find inventado",
    "show": f"show {CNPJ} --limit 0",
    "show_person": f"show {EMBARGOED_FARM.tax_number} --limit 0",
    "party": f"report party {EMBARGOED_FARM.tax_number} -o page.html",
    "forward": f"trace {EMBARGOED_FARM.tax_number} --forward",
    "plants": "plants --by plant,list",
    "watch": "watch list",
    "changes": "changes --limit 0",
    "vintage": "report vintage 2026_09 -o page.html",
}


def words(text):
    """Return the words in lower case, but for paths, options, placeholders and names_like_this."""
    return set(re.findall(r"(?<![\w/.{%-])(?<!%\()[A-Za-z][a-z]{2,}(?![\w/}-]|\.\w)", text.lower()))


@pytest.fixture(scope="module")
def traces_of_english():
    """Text that never went through gettext still shares words with the messages that do."""
    english, portuguese = set(), set()
    for path in (CATALOGS / "pt").glob("*.po"):
        with path.open("rb") as file:
            for entry in filter(lambda entry: entry.id, pofile.read_po(file)):
                english |= words(str(entry.id))
                portuguese |= words(str(entry.string))

    def find(text):
        # Publishers write names in capitals.
        found = words(re.sub(r"\b[A-Z]{2,}\b", "", text)) & english - portuguese - NOT_TRANSLATED
        numbers = (
            r"(?<![\w.,/-])(?:[1-9]\d*,\d{3}(?![\d,])|\d+\.\d\d?(?: |%)|\d{4}-\d\d-\d\d(?!\.\w))"
        )
        return found | set(re.findall(numbers, text))

    return find


@pytest.fixture(scope="module")
def desk(demo_home, tmp_path_factory):
    home = demo_home.copy_to(tmp_path_factory.mktemp("portuguese") / "home")
    rows = home.rows(
        "select distinct tax_number, farmer from supply_chains.holdings "
        "where farmer like 'AGROPECUARIA%' order by 1, 2 limit 40"
    )
    with (home.path / "suppliers.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("documento", "nome"), *rows, ("123", "")])
    yield home
    shutil.rmtree(home.path)


@pytest.fixture
def run(desk, monkeypatch):
    monkeypatch.chdir(desk.path)

    def output_of(command, language=None):
        env = {"PORTEIRA_HOME": str(desk.path), "PORTEIRA_LANG": language}
        result = CliRunner().invoke(app, command.split(), env=env, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        if not command.endswith(".html"):
            return result.stdout
        page = (desk.path / "page.html").read_text(encoding="utf-8")
        return html.unescape(re.sub(r"(?s)<(style|code)\b.*?</\1>|<[^>]*>", " ", page))

    return output_of


def table(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", COMMANDS)
def test_no_english_word_number_or_date_is_left(run, traces_of_english, name):
    text = run(COMMANDS[name], "pt")
    assert len(text) > 500
    assert traces_of_english(text) == set()


def test_english_would_be_noticed(run, traces_of_english):
    assert {"the", "since"} <= traces_of_english(run(COMMANDS["owners"]))
    assert len(traces_of_english("29,505 e 2025-03-31 e 12.5% e 29.505,5 e 31/03/2025")) == 3


@pytest.mark.parametrize(
    "command",
    [f"trace {CNPJ} --depth 1 --year 2025 --format {name}" for name in ("csv", "json")]
    + [f"owners {CNPJ} --format json"],
)
def test_data_is_the_same_in_both_languages(run, command):
    assert run(command, "pt") == run(command)


def test_a_screened_file_changes_only_its_prose_and_is_read_again(run, desk, traces_of_english):
    run("screen suppliers.csv -o en.csv")
    run("screen suppliers.csv -o pt.csv --hits hits.csv --lang pt")
    run("screen pt.csv -o again.csv")
    english, portuguese = table(desk.path / "en.csv"), table(desk.path / "pt.csv")
    assert table(desk.path / "again.csv") == english
    prose = {
        column: pt[column]
        for en, pt in zip(english, portuguese, strict=True)
        for column in en
        if en[column] != pt[column]
    }
    assert {"screening_note", "chain_evidence", "ibama_embargoes_evidence"} <= set(prose)
    assert all(column.endswith(("_evidence", "_note")) for column in prose)
    assert traces_of_english(" ".join(prose.values())) == set()
    hit = table(desk.path / "hits.csv")[0]
    assert hit["listed_entry"].startswith("registro ")
    assert re.fullmatch("H[0-9a-f]{24}", hit["link_id"])


@pytest.mark.parametrize(
    ("arguments", "language", "message"),
    [
        ("--lang pt screen nada.csv", "", "Erro: nada.csv não é um arquivo."),
        ("screen nada.csv --lang pt-BR", "en", "Erro: nada.csv não é um arquivo."),
        ("--lang en screen nada.csv", "pt", "Error: nada.csv is not a file."),
        ("screen nada.csv", "fr", "Error: Porteira does not speak 'fr'. Choose en or pt."),
    ],
)
def test_the_option_goes_before_or_after_the_command_and_beats_the_variable(
    desk, arguments, language, message
):
    failed = desk.run(*arguments.split(), fails=True, env={"PORTEIRA_LANG": language})
    assert message in failed.stderr


@speaking("pt")
def test_numbers_plurals_and_dates_are_brazilian():
    assert [wording.head_count(each) for each in (0, 0.01, 1, 1.5, 1.96, 29505)] == [
        *("0 cabeças", "<0,1 cabeça", "1 cabeça", "1,5 cabeça", "2 cabeças", "29.505 cabeças"),
    ]
    assert [wording.counted(each, "property") for each in (0, 1, 1_000_000)] == [
        *("0 imóveis", "1 imóvel", "1.000.000 imóveis"),
    ]
    assert [wording.percent(each) for each in (0.0001, 0.837, 0.9999)] == [
        "<0,1%",
        "83,7%",
        ">99,9%",
    ]
    assert wording.dated(date(2025, 3, 1)) == wording.dated("2025-03-01") == "01/03/2025"


@given(st.integers(-(10**12), 10**12))
def test_a_brazilian_reads_back_the_number_that_was_meant(cents):
    with speaking("pt"):
        whole, decimals = number(cents / 100, 2).split(",")
    assert int(whole.replace(".", "") + decimals) == cents


def test_a_links_evidence_is_translated_clause_by_clause():
    evidence = (
        "same six digits of the CPF and same name, which fit 2 people; the CPF is known from "
        "ceis, permits; similar name (score 0.93), one of 3 that fit, as the sole trader 11444777"
    )
    assert values.link_evidence(evidence) == evidence
    with speaking("pt"):
        assert values.link_evidence(evidence) == (
            "mesmos seis dígitos do CPF e mesmo nome, que correspondem a 2 pessoas; o CPF é "
            "conhecido pela fonte ceis, GTAs; nome parecido (pontuação 0,93), um de 3 compatíveis, "
            "como o empresário individual 11444777"
        )
