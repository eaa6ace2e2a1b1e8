import re
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from porteira.core.privacy import mask_cpfs, masked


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


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("1234567890998765432100", "***.456.789-** ***.654.321-**"),
        ("123.456.789-09987.654.321-00", "***.456.789-** ***.654.321-**"),
        ("12345678909e98765432100", "***.456.789-**e***.654.321-**"),
        ("1234567890911444777000161", "***.456.789-** 11444777000161"),
        ("1144477700016112345678909", "11444777000161 ***.456.789-**"),
        ("ANA 1.234.567-89", "ANA ***.234.567-**"),
    ],
)
def test_each_cpf_of_a_field_is_masked(text, shown):
    assert mask_cpfs(text) == shown


@given(
    st.lists(st.integers(10**8, 10**11 - 1).map(str), min_size=2, max_size=3),
    st.sampled_from(["", " ", "/", ";", " E ", ", ", "-"]),
    st.sampled_from(["tax_number", "origin_tax_number_raw"]),
)
def test_a_tax_number_field_never_shows_nine_digits_of_a_cpf(cpfs, separator, field):
    assert not re.search(r"\d{9}", masked(separator.join(cpfs), field))


def test_a_record_is_masked_by_the_names_of_its_fields():
    @dataclass(frozen=True)
    class Farm:
        owners: list
        permit_id: str

    farm = Farm([{"tax_number": "2345678909", "name": "ANA 12345678909"}], "PA-A-12345678909")
    assert masked(farm) == Farm(
        [{"tax_number": "***.456.789-**", "name": "ANA ***.456.789-**"}], "PA-A-12345678909"
    )
