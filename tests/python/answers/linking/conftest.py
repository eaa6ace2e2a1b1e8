import json

import pytest

from porteira.builds.dbt import run_dbt
from support import linked
from support.home import Home


@pytest.fixture(scope="session")
def linked_home(build_once):
    def fill(folder):
        home = Home.create(folder / "home")
        linked.land(home.settings)
        # Only the permits know of this second person with the twin's name and mask.
        permit = {
            "uf": "PA",
            "num": "1",
            "origem_id": linked.OTHER_TWIN,
            "origem_nome": "Gêmeo Inventado",
            "dest_id": linked.MAYOR,
            "dest_nome": "Prefeita Inventada Silva",
        }
        (folder / "permits.json").write_text(json.dumps([permit]))
        home.run("gta", "land", "2026_09", folder / "permits.json")
        others_tests = "resource_type:test,path:models/gta resource_type:unit_test"
        run_dbt(home.settings, "build", "--select", "+tag:linking", "--exclude", others_tests)

    return Home(build_once("linked", fill) / "home")
