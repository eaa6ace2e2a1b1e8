import duckdb
import pytest

from porteira.answers import kept_walks, plant_chain
from porteira.answers.plant_choice import Question
from porteira.answers.plant_overview import plant_overview
from porteira.answers.plant_trace import plant_trace
from support import chain_scenarios, lead_scenarios

pytestmark = pytest.mark.xdist_group("chains")
PLANT = lead_scenarios.NETWORKS[0].plant


@pytest.fixture
def home(chains, tmp_path, monkeypatch):
    monkeypatch.setattr(kept_walks, "LEAST_ROWS_KEPT", 0)
    return chains.copy_to(tmp_path / "home")


def kept(home):
    return sorted((home.path / "walks").iterdir())


def test_a_kept_walk_gives_the_same_answers_without_walking(home, monkeypatch):
    def answers():
        return plant_trace(home.settings, PLANT), plant_overview(home.settings, Question(PLANT), 2)

    first = answers()
    monkeypatch.delattr(plant_chain, "walk_back")

    assert answers() == first
    assert first[0].permits


def test_each_question_has_its_own_walk_and_only_the_last_are_kept(home):
    other = chain_scenarios.SPELT_PLANT.plant
    questions = [{}, {"depth": 1}, {"lists": ["labour"]}, {"year": 2022}, {"plant": other}]
    for question in questions:
        plant_trace(home.settings, **{"plant": PLANT} | question)
    assert len(kept(home)) == len(questions)

    for depth in range(3, 8):
        plant_trace(home.settings, PLANT, depth=depth, parts=())
    assert len(kept(home)) == 8


def test_a_build_voids_the_kept_walks(home):
    assert plant_trace(home.settings, PLANT).suppliers
    with duckdb.connect(home.settings.warehouse_file) as warehouse:
        warehouse.execute("""
            delete from supply_chains.deliveries;
            update audit.builds set built_at = now() where model = 'deliveries'
        """)

    assert plant_trace(home.settings, PLANT).suppliers == []


@pytest.mark.parametrize("length", [0, 100])
def test_a_damaged_file_is_walked_again(home, length):
    first = plant_trace(home.settings, PLANT)
    [file] = home.path.glob("walks/*/findings.parquet")
    file.write_bytes(file.read_bytes()[:length])

    assert plant_trace(home.settings, PLANT) == first


def test_a_folder_that_cannot_be_written_costs_no_answer(home):
    (home.path / "walks").touch()

    assert plant_trace(home.settings, PLANT).suppliers
