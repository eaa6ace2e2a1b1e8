import json

import duckdb
import pytest

import porteira
from porteira.core.errors import PorteiraError

PLANT = "11444777000161"


def test_a_notebook_walks_from_a_plant_to_a_supplier_and_back(demo_home, tmp_path):
    home = demo_home.copy_to(tmp_path / "home")
    suppliers = porteira.trace(PLANT, year=2025, depth=1, home=home.path)
    printed = json.loads(
        home.run("trace", PLANT, "--year=2025", "--depth=1", "--format=json").stdout
    )
    assert suppliers["head"].tolist() == [each["head"] for each in printed]
    assert suppliers.attrs["limits"] and suppliers.attrs["sources"]

    largest = suppliers[suppliers["tax_number"].str.startswith("***")].iloc[0]
    assert largest["farmer"] in set(porteira.find(largest["farmer"], home=home.path)["name"])
    assert {"subject", "buyers"} <= set(
        porteira.show(largest["supplier_ref"], home=home.path)["table"]
    )
    went = porteira.trace(largest["supplier_ref"], forward=True, year=2025, depth=1, home=home.path)
    assert went[went["tax_number"] == PLANT]["head"].sum() == pytest.approx(largest["head"])

    ranked = porteira.plants(year=2025, lists="ibama_embargoes", home=home.path)
    assert PLANT in set(ranked["tax_number"])
    with pytest.raises(PorteiraError, match="Choose from: changes, baseline"):
        porteira.changes("2026-01-01", table="other", home=home.path)
    duckdb.connect(home.settings.warehouse_file).close()


def test_a_year_and_a_day_may_come_as_a_frame_or_a_brazilian_has_them(demo_home):
    home = demo_home.path
    expected = porteira.plants(year=2025, home=home)
    for year in (2025.0, "2025"):
        assert porteira.plants(year=year, state=None, home=home).equals(expected)
    with pytest.raises(PorteiraError, match="since 2999-10-01"):
        porteira.changes("01/10/2999", home=home)
    with pytest.raises(PorteiraError, match="is no day"):
        porteira.changes("ontem", home=home)
