"""Which party, farm, plant or property an id stands for."""

from dataclasses import dataclass

from porteira.answers.find import SEARCH
from porteira.answers.lookup_stages import LookupStages
from porteira.answers.records import Record, RecordReader
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import mask_cpfs

MOST_CHOICES = 300
_IN_FULL, _LOST_DIGITS, _OWNERS_NUMBER = 1, 3, 4


@dataclass(frozen=True)
class Choice:
    subject: Record | None
    """Unmasked, with ids in place of references. None when the id may be several subjects."""
    shown: Record | None
    """The same row, fit to show."""
    is_indexed: bool
    others: list[Record]
    """What else the id may stand for."""


def choose_subject(reader: RecordReader, typed: str) -> Choice:
    """An id in full comes before a code, and six digits of a CPF never choose anyone."""
    stages = LookupStages(reader.warehouse, [SEARCH], {"text": typed}, MOST_CHOICES)
    stages.override(
        {"chosen_query": f"select * from {{numbered}} where precedence < {_OWNERS_NUMBER}"}
    )
    query = f"select * from {stages.table('number_results')} order by place"
    table = reader.warehouse.batches(query).read_all()
    shown, found = reader.all(query), table.to_pylist()
    in_full = [each for each in found if each["precedence"] == _IN_FULL]
    valid = [each for each in stages.records("readings", "precedence, type desc") if each["type"]]
    # A valid number in full is never taken for another one that has lost its zeros.
    is_other = bool(valid and valid[0]["precedence"] == _IN_FULL) and all(
        each["precedence"] == _LOST_DIGITS for each in found
    )
    if found and not is_other:
        is_one = len(in_full) == 1 or (len(found) == 1 and found[0]["match_kind"] == "number")
        return (
            Choice(found[0], shown[0], True, shown[1:])
            if is_one
            else Choice(None, None, True, shown)
        )
    if not valid:
        raise PorteiraError(
            _(
                "{id} is no valid CPF, CNPJ or CAR code, and nothing that is loaded has it as a "
                "code, a SIF number or a CNPJ's root. To look for a name, use: porteira find"
            ).format(id=mask_cpfs(typed))
        )
    subject = dict.fromkeys(table.column_names) | _unindexed(valid[0]["id"], valid[0]["type"])
    masked = {name: value and reader.shown(name, value) for name, value in subject.items()}
    return Choice(subject, masked, False, shown)


def given_to_stages(subject: Record) -> dict[str, str | None]:
    """Return what the stage `subject` reads. A farm is screened as its owner."""
    is_holding = subject["kind"] in ("farm", "plant")
    if subject["kind"] == "property":
        return {"car": subject["ref"]}
    is_masked = (subject["tax_number"] or "").startswith("***")
    own_kind = "holding" if is_holding else "entry" if subject["type"] == "listed_name" else "party"
    return {
        "party": subject["owner_ref"],
        "name": subject["owner_name" if is_holding else "name"],
        "mask": subject["tax_number"] if is_masked else None,
        own_kind: subject["ref"],
    }


def _unindexed(number: str, subject_type: str) -> Record:
    """A valid number that no index has may still be in a record, or fit a masked entry."""
    facts = {"kind": "party", "tax_number": number}
    if subject_type == "property":
        facts = {"kind": "property", "name": number}
    return facts | {"ref": number, "type": subject_type}
