"""Which farms a user is asking about."""

import re
from dataclasses import dataclass

from porteira.answers.records import RecordReader
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import masked
from porteira.core.tax_numbers import (
    CNPJ_LENGTH,
    CNPJ_ROOT_LENGTH,
    CPF_LENGTH,
    at_length,
    is_rounded,
    without_punctuation,
)

_PROPERTIES = "holding_properties"


@dataclass(frozen=True)
class FarmNumber:
    """One way to read what was typed."""

    column: str
    value: str


@dataclass(frozen=True)
class FarmChoice:
    table: str
    """The `party_key` of each farm."""
    read_as: str
    """`holding_id`, `car_code`, `tax_number`, `cnpj_root` or `code_key`."""
    look_alikes: int
    """Other farms, whose permits mask a CPF that fits the one given."""


def farm_numbers(text: str) -> list[FarmNumber]:
    """Return the ways to read an id, the likeliest first."""
    bare = without_punctuation(text)
    if re.fullmatch(r"[0-9A-F]{32}", bare):
        return [FarmNumber("holding_id", bare.lower())]
    if car := re.fullmatch(r"([A-Z]{2})([0-9]{7})([0-9A-F]{32})", bare):
        return [FarmNumber("car_code", "-".join(car.groups()))]
    if is_rounded(text) or not re.fullmatch(r"[0-9A-Z]*[0-9][0-9A-Z]*\*{0,6}", bare):
        raise PorteiraError(
            _(
                "{text!r} names no farm. Give a whole CPF or CNPJ, an establishment code, a CAR "
                "code, or a ref from porteira find."
            ).format(text=masked(text, "tax_number"))
        )
    if hidden_branch := re.fullmatch(r"([0-9A-Z]{8})(?:X{6}|\*{6})", bare):
        return [FarmNumber("cnpj_root", hidden_branch[1])]
    readings = {
        CPF_LENGTH: "tax_number",
        CNPJ_LENGTH: "tax_number",
        CNPJ_ROOT_LENGTH: "cnpj_root",
    }
    exact = [FarmNumber(readings[len(bare)], bare)] if len(bare) in readings else []
    # A spreadsheet drops the zeros in front, and some systems fill a CPF up to 14 digits.
    restored = [
        FarmNumber(column, at_length(bare, length))
        for length, column in sorted(readings.items())
        if length - 4 <= len(bare.lstrip("0")) <= length and len(bare) >= length - 2
    ]
    numbers = [*exact, FarmNumber("code_key", bare.lstrip("0")), *restored]
    if len(bare) == CNPJ_LENGTH:
        # A head office often has no farm, and so is in no permit.
        numbers.append(FarmNumber("cnpj_root", bare[:CNPJ_ROOT_LENGTH]))
    return list(dict.fromkeys(numbers))


def models_for(numbers: list[FarmNumber]) -> list[str]:
    return [f"geo_{_PROPERTIES}"] if numbers[0].column == "car_code" else []


def choose_farms(reader: RecordReader, numbers: list[FarmNumber], shown: str) -> FarmChoice:
    """Return the farms of the first reading that fits any. `shown` names the id in an error."""
    warehouse = reader.warehouse
    look_alikes = _look_alikes(reader, numbers[0])
    for number in numbers:
        table = warehouse.scratch_table(_keys(reader, number.column), {"number": number.value})
        if warehouse.rows(f"select 1 from {table} limit 1"):
            return FarmChoice(table, number.column, look_alikes if number == numbers[0] else 0)
    if numbers[0].column == "car_code":
        message = _(
            "No farm of the permits is surely tied to the property {id}. Run porteira show on it "
            "for the candidates."
        )
    elif look_alikes:
        message = _(
            "No permit gives {id} in full, but some mask a number that fits it. Look for the farm "
            "with porteira find, and give its ref."
        )
    else:
        message = _("No permit names {id}. Look for the name with porteira find.")
    raise PorteiraError(message.format(id=shown))


def _keys(reader: RecordReader, column: str) -> str:
    if column == "car_code":
        return (
            f"select party_key from {reader.chains('parties')} where holding_id in ("
            f"select holding_id from {reader.warehouse.relation('geo', _PROPERTIES)} "
            "where car_code = $number and not is_candidate)"
        )
    if column == "tax_number":
        # A company's farms are mostly branches, each with a CNPJ of its own.
        parties = reader.chains("parties")
        return (
            f"select party_key from {parties} where tax_number = $number union distinct "
            f"select party_key from {parties} where cnpj_root in ("
            f"select cnpj_root from {parties} where tax_number = $number)"
        )
    table = reader.chains("sites" if column == "code_key" else "parties")
    return f"select party_key from {table} where {column} = $number"


def _look_alikes(reader: RecordReader, number: FarmNumber) -> int:
    if number.column != "tax_number" or len(number.value) != CPF_LENGTH:
        return 0
    fits = "tax_number_kind = 'masked_cpf' and tax_number like $number"
    visible = f"%{number.value[3:6]}%{number.value[6:9]}%"
    [(count,)] = reader.warehouse.rows(
        f"select count(*) from {reader.chains('parties')} where {fits}", {"number": visible}
    )
    return int(count)
