import pytest

from porteira.answers.plant_choice import PlantNumber
from porteira.permits.api.ids import request_ids


@pytest.mark.parametrize(
    ("typed", "column", "value"),
    [
        ("9000.0", "sif_number", "9000"),
        ("SIF 9.000", "sif_number", "9000"),
        ("11444777.0", "cnpj_root", "11444777"),
        ('="11.444.777/0001\u201361"', "tax_number", "11444777000161"),
    ],
)
def test_a_number_from_a_spreadsheet_names_the_same_plant(typed, column, value):
    assert PlantNumber.parse(typed) == PlantNumber(column, value)


def test_a_number_from_a_spreadsheet_asks_for_the_same_id():
    assert request_ids(" 12345678909.0 ") == request_ids("123.456.789-09") == ["12345678909"]
