import pytest

from porteira.core.privacy import mask_cpfs


@pytest.mark.parametrize(
    "written",
    ["12345678909", "123.456.789-09", "123.456.789/09", "123.456.789.09", "123 456 789 09"],
)
@pytest.mark.parametrize("before", ["ANA INVENTADA ", "cpf", "a"])
def test_a_cpf_is_masked_however_it_is_punctuated(before, written):
    assert mask_cpfs(f"{before}{written} ME") == f"{before}***.456.789-** ME"


@pytest.mark.parametrize(
    "text",
    [
        "entry ab12345678901cde-2, X",
        "11.444.777/0001-61",
        "11444777000161",
        "bolt://192.168.100.10",
    ],
)
def test_what_only_resembles_a_cpf_is_left_whole(text):
    assert mask_cpfs(text) == text
