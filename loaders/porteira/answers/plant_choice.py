"""Which plants, species and year a user is asking about."""

import re
import unicodedata
from dataclasses import dataclass

from porteira.answers.method import Method
from porteira.answers.records import Record, RecordReader
from porteira.core.errors import PorteiraError
from porteira.core.language import _, pgettext
from porteira.core.privacy import mask_cpfs
from porteira.core.tax_numbers import (
    CNPJ_LENGTH,
    CNPJ_ROOT_LENGTH,
    at_length,
    without_punctuation,
)
from porteira.warehouse.sql_text import literal

CATTLE = "BOVINO"


@dataclass(frozen=True)
class Question:
    plant: str
    """A CNPJ, its root, a SIF number, an establishment code or a `holding_id`, as typed."""
    year: int | None = None
    species: str = CATTLE
    lists: tuple[str, ...] = ()
    """The lists to consult, by name or subject; none for all."""


@dataclass(frozen=True)
class PlantNumber:
    column: str
    value: str

    @classmethod
    def code(cls, text: str) -> "PlantNumber":
        return cls("code_key", without_punctuation(text).lstrip("0"))

    @classmethod
    def parse(cls, text: str) -> "PlantNumber":
        bare = without_punctuation(text)
        if re.fullmatch(r"[0-9A-F]{32}", bare):
            return cls("holding_id", bare.lower())
        if sif := re.fullmatch(r"SIF0*([0-9]{1,5})|([0-9]{1,5})", bare):
            return cls("sif_number", str(int(sif[1] or sif[2])))
        # A spreadsheet drops the zeros in front.
        if root := re.fullmatch(r"([0-9]{6,7}|[0-9A-Z]{8})(?:X{6}|\*{6})?", bare):
            return cls("cnpj_root", at_length(root[1], CNPJ_ROOT_LENGTH))
        if re.fullmatch(r"[0-9]{9,13}|[0-9A-Z]{12}[0-9]{2}", bare):
            return cls("tax_number", at_length(bare, CNPJ_LENGTH))
        if re.fullmatch(r"[A-Z]{0,5}[0-9][0-9A-Z]*", bare):
            return cls.code(text)
        raise PorteiraError(
            _(
                "{text!r} names no plant. Give a CNPJ, its first 8 characters, a SIF number or an "
                "establishment code."
            ).format(text=mask_cpfs(text))
        )


@dataclass(frozen=True)
class PlantChoice:
    number: PlantNumber
    plants: list[Record]
    """Their rows in `holdings`, each with its `party_key`."""
    species: str
    year: int | None

    def condition(self, plant_column: str = "plant_id") -> str:
        """SQL for the rows about this choice. It needs `parameters`."""
        if plant_column == "plant_key":
            plants = [str(plant["party_key"]) for plant in self.plants]
        else:
            plants = [literal(plant["holding_id"]) for plant in self.plants]
        year = "" if self.year is None else f" and year = {self.year:d}"
        return f"{plant_column} in ({', '.join(plants)}) and species = $species{year}"

    @property
    def parameters(self) -> dict[str, str]:
        return {"species": self.species}


def choose_plants(reader: RecordReader, question: Question) -> PlantChoice:
    """Fails when no animals fit the question, and says which would."""
    number = PlantNumber.parse(question.plant)
    plants = _find_plants(reader, number)
    if not plants:
        # Its form does not tell a code from a CNPJ that has lost its zeros.
        number = PlantNumber.code(question.plant)
        plants = _find_plants(reader, number)
    if not plants:
        raise PorteiraError(_why_no_plant(reader, question))
    choice = PlantChoice(number, plants, species_key(question.species), question.year)
    keys = ", ".join(str(plant["party_key"]) for plant in plants)
    received = reader.warehouse.rows(
        f"select distinct species, transport_year from {reader.chains('movements')} "
        f"where ends_chain and destination_key in ({keys})"
    )
    years = [year for species, year in received if species == choice.species]
    if not years:
        others = sorted({species or _("(not stated)") for species, _year in received})
        raise PorteiraError(
            _(
                "No permit sends {species} to {plant} for slaughter. Choose with --species from: "
                "{names}."
            ).format(species=choice.species, plant=question.plant, names=", ".join(others))
        )
    if choice.year is not None and choice.year not in years:
        known = ", ".join(str(year) for year in sorted(filter(None, years))) or pgettext(
            "years", "none"
        )
        raise PorteiraError(
            _(
                "No permit sends {species} to {plant} for slaughter in {year}. The years with "
                "permits: {known}."
            ).format(species=choice.species, plant=question.plant, year=choice.year, known=known)
        )
    return choice


def delivery_gaps(reader: RecordReader, choice: PlantChoice) -> list[Record]:
    """Return the permits and head of each kind of gap in the deliveries to these plants."""
    return reader.all(
        "select gap, cast(sum(permits) as int64) as permits, cast(sum(head) as int64) as head "
        f"from {reader.chains('gaps')} where {choice.condition()} group by gap order by gap",
        choice.parameters,
    )


def _find_plants(reader: RecordReader, number: PlantNumber) -> list[Record]:
    fits = f"{'sites' if number.column == 'code_key' else 'holdings'}.{number.column} = $number"
    if number.column == "tax_number":
        # Permits may hide a CNPJ's branch, which the plant's SIF number then gives away.
        register = reader.warehouse.relation("companies", "slaughterhouses")
        fits += (
            " or holdings.tax_number_kind = 'masked_cnpj' and holdings.sif_source = 'register' and "
            f"holdings.sif_number in (select sif_number from {register} where cnpj = $number)"
        )
    return reader.all(
        f"select holdings.*, parties.party_key from {reader.chains('holdings')} as holdings "
        f"inner join {reader.chains('parties')} as parties using (holding_id) "
        f"inner join {reader.chains('sites')} as sites using (party_key) "
        f"where holdings.is_plant and ({fits}) order by holdings.permits desc, holding_id",
        {"number": number.value},
    )


def _why_no_plant(reader: RecordReader, question: Question) -> str:
    vintage = Method.read(reader).vintage
    if not reader.warehouse.rows(f"select 1 from {reader.chains('movements')} limit 1"):
        return _(
            "Vintage {vintage} has no permits to trace. Run: porteira gta land {vintage} PATH, "
            "or set the var supply_chain_vintage to a vintage that you have."
        ).format(vintage=vintage)
    return _(
        "No permit of vintage {vintage} sends animals for slaughter or export to {plant}. "
        "For the plants, run porteira plants. For where a farmer's animals went, add --forward."
    ).format(vintage=vintage, plant=mask_cpfs(question.plant))


def species_key(text: str) -> str:
    """Return a species as the tables spell it: `Suínos` is `SUINO`."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    species = re.sub("^(?:GADO )?(.*IN)[AO]S?$", r"\1O", " ".join(plain.upper().split()))
    return CATTLE if species == "CATTLE" else species
