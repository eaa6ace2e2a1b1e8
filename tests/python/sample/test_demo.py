import duckdb

from porteira.sample import demo as demo_steps
from porteira.sample.permit_records import DOWNLOAD_ODDITIES
from porteira.sample.permits import DEMO_SAMPLE, PermitSample, movements_query, write_permits
from porteira.sample.world import EMBARGOED_FARM, PLANT, UNLISTED_FARM, World, create_world
from support.home import Home
from support.permit_files import land, landed, permits, write_files


def test_the_demo_builds_each_vintage_in_its_own_home_and_says_how_large(demo_home):
    printed = (demo_home.path.parent / "output.txt").read_text().splitlines()
    for vintage in ("2023", "2025_02", "2026_09"):
        [(permits,)] = demo_home.rows(f"select count(*) from gtas.gtas_consolidated_{vintage}")
        assert permits > 3000
        assert [vintage, f"{permits:,}"] in [line.split()[:2] for line in printed]
    assert printed[-1].startswith(f"  PORTEIRA_HOME={demo_home.path} ")
    assert printed[-1].endswith("porteira serve")
    assert {path.name for path in demo_home.path.parent.iterdir()} == {"demo", "output.txt"}


def test_the_planted_farms_sell_only_along_their_chain(demo_home):
    assert demo_home.rows(
        "select distinct origin_tax_number, destination_tax_number "
        "from gtas.gtas_consolidated_2026_09 where origin_tax_number in $farms order by 1",
        {"farms": [EMBARGOED_FARM.tax_number, UNLISTED_FARM.tax_number]},
    ) == [
        (UNLISTED_FARM.tax_number, PLANT.tax_number),
        (EMBARGOED_FARM.tax_number, UNLISTED_FARM.tax_number),
    ]


def test_the_demo_sample_has_every_oddity():
    create_world(connection := duckdb.connect())
    movements = movements_query(DEMO_SAMPLE, "2026_09")
    assert connection.sql(f"select count(distinct oddity) from ({movements})").fetchall() == [
        (len(DOWNLOAD_ODDITIES),)
    ]


def test_the_seed_alone_decides_the_invented_files(tmp_path):
    def written(name, seed):
        sample = PermitSample(permits=60, world=World(farms=20, seed=seed))
        root = write_permits(tmp_path / name, sample, ["2023"])["2023"]
        return {
            path.relative_to(root): (path.read_bytes(), path.stat().st_mtime)
            for path in root.rglob("*.json")
        }

    assert written("first", 1) == written("again", 1) != written("other", 2)


def test_each_demo_starts_over_and_leaves_the_real_home_alone(tmp_path, monkeypatch):
    real, demo = Home(tmp_path), Home(tmp_path / "demo")
    write_files(tmp_path, {"real.json": permits(1), "first.json": permits(2)})
    land(real, tmp_path / "real.json")
    land(demo, tmp_path / "first.json")
    monkeypatch.setattr(demo_steps, "STEPS", ())
    demo_steps.run_demo(real.settings)
    assert (landed(real), landed(demo)) == ({"real.json": [1]}, {})
