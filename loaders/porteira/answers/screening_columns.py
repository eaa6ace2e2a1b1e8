"""Decides what each column of a file to screen holds, and whom it is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import CAR_CODE
from porteira.formats.tabular import Row, column_name

BLANKS = ("", "-", "NA", "N/A", "NULL")
_CELLS_SAMPLED = 1000
_NUMBER = r"((n|no|nr|nro|nu|num|numero|cod)_)?(d[aeo]_)?"
# `C.N.P.J.` arrives as `c_n_p_j`.
_ID_KINDS = {"cpf": "c_?p_?f", "cnpj": "c_?n_?p_?j"}
_ID_KIND = f"({'|'.join(_ID_KINDS.values())})"
_ID = (
    rf"{_NUMBER}({_ID_KIND}{{1,2}}(_.*|s)?|doc(umento?)?s?|tax_?(id|number))"
    rf"|(?!lista?_)[a-z]+(_{_ID_KIND}){{1,2}}"
)
_PARTY = (
    "fornecedor|produtor|proprietario|empresa|cliente|pessoa|contraparte|favorecido|vendedor"
    "|titular"
    "|pecuarista|supplier|company|farmer|owner|counterparty|vendor|customer|client|entity|payee"
)
# As in `dono da fazenda` and `farm owner`.
_OF_THE_FARM = "(_d[ao]_(fazenda|propriedade|imovel|estabelecimento|empresa))?"
_THE_FARMS = "((farm|property|ranch|company)_)?"
_NAME = (
    r"(nome|name|nombre|raz(ao|on)_social|denominacao|alias)s?|(full|legal|trade|business)_name"
    r"|nome_(completo|empresarial|fantasia|(ou_|e_)?razao_social)|razao_social_nome"
    rf"|((nome|razao_social)_(d[aeo]_)?)?{_THE_FARMS}({_PARTY})(_name)?{_OF_THE_FARM}"
)
_CAR = (
    rf"({_NUMBER}|(codigo|recibo|registro|inscricao)_(d[aeo]_)?)((si)?c_?a_?r)"
    r"(_(codes?|number|federal|d[aeo]_.*))?|cod_imovel"
)
find_car_codes = re.compile(CAR_CODE)
# The headings that mark a table's header.
KNOWN = f"{_ID}|{_NAME}|{_CAR}|first_?name|last_?name|surname|sobrenome"
_NAME_PARTS = (
    r"(first|given)_?names?|forenames?|primeiro_nome|prenome|nome|name|nombres?",
    r"middle_?names?|nome_do_meio|segundo_nome",
    r"(last|family)_?names?|surnames?|sobrenomes?|ultimo_nome|(primer_|segundo_)?apellidos?(_.*)?",
)
_RELATIONS = {
    "former_owner": r"(ex|antig[oa]|former)_(soci[oa]|dono|proprietario|owner|partner)s?",
    "owner": r"(soci[oa]|dono|acionista|[cq]u?otista|controladora?|shareholder|ubo|partner)"
    r"(s|es)?(_administrador)?|(ultimate_)?beneficial_owners?|beneficiarios?_fina(l|is)"
    r"|parent_company|quadro_societario|qsa",
    "officer": r"(administrador|diretor|director|presidente?|officer|ceo)(s|es)?",
    "representative": r"(legal_)?(representante|representative|procurador|responsavel)"
    r"(s|es)?(_legal)?",
}
# Alone, such a heading names the party. Beside the party's name, it names an owner.
_PROPRIETOR = r"(proprietari[oa]|titular|owner)s?"
_ID_WORDS = rf"{_ID_KIND}+|doc(umento?)?|id"
_NAME_PART_WORDS = "first|given|middle|last|family|primeiro|surnames?|sobrenomes?|apellidos?"
_PARTICULARS = {
    "birth_date": r"((data|dt|ano|fecha)_?(de_)?)?(nasc|nascimento|nacimiento)|d_?o_?b|born"
    r"|(date|year)_of_birth|birth_?(date|day|year)?",
    "country": r"(pais|country|nacionalidade?|nationality|citizenship|cidadania)(_.*)?",
    "passport": rf"{_NUMBER}(passport|passaporte|pasaporte)(_(no|nr|num|number|numero))?",
}
_NO_ONES_NAME = re.compile(
    r"(.*_)?(city|cidade|municipio|uf|estado|state|endereco|address|logradouro|bairro|cep|e_?mail"
    r"|telefone|phone|celular|fone|status|situacao|produto|product|categoria|category|tipo|type"
    r"|atividade|data|date|valor|amount)(_.*)?"
    # `Produtor / fazenda` and `local partner` do name someone.
    rf"|(?!.*(?:{'|'.join([_PARTY, *_RELATIONS.values()])}))"
    r"(.*_)?(fazenda|farm|propriedade|local|place)(_.*)?"
)
_BARE_TAX_NUMBER = re.compile(r"[\d*]{9,14}|[\dA-Z]{12}\d\d|\d,?\d*E\+1\d")
_PUNCTUATED_TAX_NUMBER = re.compile(
    r"\w\w\.\w{3}\.\w{3}/\w{4}-\d\d|[\d*]{3}\.\d{3}\.\d{3}-[\d*]{2}"
)
_FOREIGN_ID = (
    r"(.*_)?(registration|registro|vat|tin|nif|ein|cuit|ruc|identifier|identificacao)(_.*)?"
)


@dataclass(frozen=True)
class Columns:
    """The user's own choice, where the header does not settle it."""

    ids: Sequence[str] = ()
    names: Sequence[str] = ()
    sheet: str | None = None
    kinds: Sequence[tuple[str, str]] = ()
    """Further kinds of column about the party, each with a pattern for its headings."""


@dataclass(frozen=True)
class Field:
    """One column, or the several that a name is split over.

    `kind` is cpf, cnpj, id, other_id, name, mixed (ids or names), birth_date, country, passport,
    car, prose (searched for names and tax numbers) or text (for tax numbers and companies). Fields
    with the same `subject` are about the same one; 0 is the row's party.
    """

    positions: tuple[int, ...]
    kind: str
    relation: str = "self"
    subject: int = 0


def find_fields(
    header: Sequence[str], rows: Sequence[Row], chosen: Columns, where: str
) -> list[Field]:
    """Return what to read from a table. The user's choice leaves unrecognised columns unread."""
    headings = dict(enumerate(map(column_name, header)))
    own = _car_fields(headings, rows)
    for kind, known in chosen.kinds:
        own += [Field((at,), kind) for at in _matching(_without(headings, own), known)]
    return _party_fields(_without(headings, own), header, rows, chosen, where) + own


def _party_fields(
    headings: dict[int, str],
    header: Sequence[str],
    rows: Sequence[Row],
    chosen: Columns,
    where: str,
) -> list[Field]:
    ids, names = _positions(headings, chosen.ids), _positions(headings, chosen.names)
    free = {at: heading for at, heading in headings.items() if at not in (*ids, *names)}
    is_chosen = bool(ids or names)
    has_name = bool(names) or any(
        re.fullmatch(_NAME, each) and not re.search(_PROPRIETOR, each) for each in free.values()
    )
    others = _related(free, has_name)
    if not (ids or has_name or _matching(_without(free, others), KNOWN)):
        # A list of partners or directors has no other party.
        return [_as_party(each) for each in others] + _unrecognised(_without(free, others))
    free = _without(free, others)
    others += [
        Field((at,), kind) for kind, known in _PARTICULARS.items() for at in _matching(free, known)
    ]
    free = _without(free, others)
    ids = ids or _id_positions(free, header, where)
    fields = [Field((at,), _id_kind(headings[at])) for at in ids]
    if not ids and not names:
        fields += [Field((at,), "other_id") for at in _positions_like_ids(free, rows)]
    named = _name_positions(_without(free, fields), names)
    fields += [Field(each, "name" if ids or each[1:] else "mixed") for each in named]
    unread = _without(free, fields)
    return fields + others + ([] if is_chosen else _unrecognised(unread))


def unnamed_fields(width: int, rows: Sequence[Row]) -> list[Field]:
    """Return what to read from a table with no header that says what its columns hold."""
    headings = dict.fromkeys(range(width), "")
    land = _car_fields(headings, rows)
    if width == 1:
        return land or [Field((0,), "mixed")]
    return _unrecognised(_without(headings, land)) + land


def _car_fields(headings: dict[int, str], rows: Sequence[Row]) -> list[Field]:
    """Return the columns that are headed as CAR codes, or in which every cell is one."""

    def holds_codes(at: int) -> bool:
        filled = (row.cells[at].strip() for row in rows if row.cells[at].upper() not in BLANKS)
        return bool(find_car_codes.fullmatch(next(filled, ""))) and all(
            map(find_car_codes.fullmatch, filled)
        )

    return [
        Field((at,), "car")
        for at, heading in headings.items()
        if re.fullmatch(_CAR, heading) or holds_codes(at)
    ]


def _positions(headings: dict[int, str], chosen: Sequence[str]) -> list[int]:
    return [at for name in chosen for at in _matching(headings, column_name(name))]


def _matching(headings: dict[int, str], pattern: str) -> list[int]:
    return [at for at, heading in headings.items() if re.fullmatch(pattern, heading)]


def _without(headings: dict[int, str], fields: Sequence[Field]) -> dict[int, str]:
    used = {at for field in fields for at in field.positions}
    return {at: heading for at, heading in headings.items() if at not in used}


def _related(headings: dict[int, str], has_name: bool) -> list[Field]:
    """Return the columns of owners and officers. `Sócio 2` and `CPF do sócio 2` are one person."""
    relations = [*_RELATIONS.items(), *([("owner", _PROPRIETOR)] if has_name else [])]
    fields: list[Field] = []
    subjects: dict[str, int] = {}
    for at, heading in headings.items():
        bare = re.sub(f"^{_THE_FARMS}|{_OF_THE_FARM}$", "", heading)
        words = re.sub(r"(?<=[a-z])(?=\d)", "_", bare).split("_")
        is_id = any(re.fullmatch(_ID_WORDS, word) for word in words)
        filler = f"{_ID_WORDS}|{_NAME_PART_WORDS}|nomes?|names?|d[aeo]s?|of"
        who = [word for word in words if not re.fullmatch(filler, word)]
        role = "_".join(word for word in who if not word.isdigit())
        if relation := next((name for name, known in relations if re.fullmatch(known, role)), None):
            # Two columns under one heading are two people.
            person = "_".join(who) + str(sum(headings[f.positions[0]] == heading for f in fields))
            subject = subjects.setdefault(person, at + 1)
            fields.append(Field((at,), _id_kind(heading) if is_id else "mixed", relation, subject))
    return _with_whole_names(fields, headings)


def _with_whole_names(fields: Sequence[Field], headings: dict[int, str]) -> list[Field]:
    """Join `Nome do sócio` and `Sobrenome do sócio` into one field."""
    parts = _matching(headings, f"(.*_)?({_NAME_PART_WORDS})(_.*)?")
    split = {field.subject: field.relation for field in fields if field.positions[0] in parts}
    joined = [field for field in fields if field.subject in split and field.kind == "mixed"]
    return [field for field in fields if field not in joined] + [
        Field(positions, "name", relation, subject)
        for subject, relation in split.items()
        if (positions := tuple(each.positions[0] for each in joined if each.subject == subject))
    ]


def _as_party(field: Field) -> Field:
    return Field(field.positions, field.kind, "self", field.subject)


def _id_positions(headings: dict[int, str], header: Sequence[str], where: str) -> list[int]:
    ids = _matching(headings, _ID)
    # A bare `documento` beside a CNPJ is an invoice's number.
    ids = [at for at in ids if re.search(_ID_KIND, headings[at])] or ids
    if len(ids) > 1 and sorted(_id_kind(headings[at]) for at in ids) != ["cnpj", "cpf"]:
        found = _(" and ").join(repr(header[at]) for at in ids)
        raise PorteiraError(
            _("{where} has ids in {found}. Choose with --id-column.").format(
                where=where, found=found
            )
        )
    return ids


def _id_kind(heading: str) -> str:
    named = [kind for kind, spelling in _ID_KINDS.items() if re.search(spelling, heading)]
    return named[0] if len(named) == 1 else "id"


def _positions_like_ids(headings: dict[int, str], rows: Sequence[Row]) -> list[int]:
    def holds_ids(at: int) -> bool:
        cells = (row.cells[at].upper() for row in rows)
        filled = list(islice((cell for cell in cells if cell not in BLANKS), _CELLS_SAMPLED))
        bare = sum(bool(_BARE_TAX_NUMBER.fullmatch(re.sub("[-./ ]", "", cell))) for cell in filled)
        return bare > len(filled) / 2 or any(map(_PUNCTUATED_TAX_NUMBER.fullmatch, filled))

    return [
        at
        for at, heading in headings.items()
        if not re.fullmatch(KNOWN, heading)
        and not _NO_ONES_NAME.fullmatch(heading)
        and (re.fullmatch(_FOREIGN_ID, heading) or holds_ids(at))
    ]


def _name_positions(headings: dict[int, str], chosen: Sequence[int]) -> list[tuple[int, ...]]:
    """Return the columns of each name. A first name is joined to its surname."""
    first, middle, last = (
        _matching(headings, f"(({_PARTY})_)?({part})(_d[ao]_({_PARTY}))?") for part in _NAME_PARTS
    )
    if chosen:
        return [(at,) for at in chosen] + (
            [(*chosen, *middle, *last)] if last or chosen[1:] else []
        )
    split = (*first, *middle, *last) if last else ()
    whole = [at for at in _matching(headings, f"{_NAME}|{_NAME_PARTS[0]}") if at not in split]
    return [(at,) for at in whole] + ([split] if split else [])


def _unrecognised(headings: dict[int, str]) -> list[Field]:
    return [
        Field((at,), "text" if _NO_ONES_NAME.fullmatch(heading) else "prose", "mentioned", at + 1)
        for at, heading in headings.items()
    ]
