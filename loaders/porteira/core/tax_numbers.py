"""CPFs, CNPJs and SIF numbers as people type them. Check digits are the warehouse's job."""

import re

CPF_LENGTH, CNPJ_LENGTH, CNPJ_ROOT_LENGTH = 11, 14, 8

# A spreadsheet or pandas writes a whole number as 9000.0, which must not become 90000.
_PUNCTUATION = re.compile(r"^\s*([0-9]+)[.,]0\s*$|[\s.,/'\"=\-\u2010-\u2015]")
_LABEL = re.compile(r"^\s*(?:CPF\W*CNPJ|CPF|CNPJ|CAR)\b(?:\W*(?:MF\b|N[º°]))*\W*?(?=[\w*])", re.I)
_ROUNDED = re.compile(r"[0-9]E\+[0-9]", re.IGNORECASE)


def without_punctuation(typed: str) -> str:
    """Return the number's digits, letters and mask, in upper case."""
    return _PUNCTUATION.sub(r"\1", typed).upper()


def without_label(typed: str) -> str:
    """Return a number that was pasted with its label, as in `CNPJ/MF nº 11.444.777/0001-61`."""
    return _LABEL.sub("", typed).strip()


def at_length(bare: str, length: int) -> str:
    """Return the number with the leading zeros that it lost, and without those that it gained."""
    return bare.lstrip("0").zfill(length)


def is_rounded(typed: str) -> bool:
    """Whether a spreadsheet has replaced digits by an exponent, as in 1,14448E+13."""
    return bool(_ROUNDED.search(typed))
