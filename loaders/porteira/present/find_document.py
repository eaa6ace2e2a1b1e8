"""What `find` found, as a document."""

from collections.abc import Iterator

from porteira.answers.find import Found
from porteira.core.language import N_, _
from porteira.present.document import Document, Section
from porteira.present.subject_columns import match_column, source_columns, subject_columns

_DATA = {
    "registry": N_("the company registry"),
    "permits": N_("the permits"),
    "sif": N_("the register of plants (SIF)"),
    "car": N_("the CAR properties"),
}


def find_document(found: Found) -> Document:
    columns = [*subject_columns(), match_column(), *source_columns(is_detail=True)]
    results = Section("results", "", columns, found.results, when_empty=_("Nothing was found."))
    title = _("Search for {text}").format(text=found.text)
    return Document(title, [results], list(_limits(found)), found.sources)


def _limits(found: Found) -> Iterator[str]:
    if found.is_faulty_number:
        yield _(
            "This is no valid CPF, CNPJ or CAR code, so a digit may be wrong or missing. Try a "
            "CNPJ's first 8 characters, or a CPF's six in the middle, as in 456.789."
        )
    if found.is_cut:
        yield _("More may fit than are shown. Add a word, or raise --limit.")
    for is_loaded, sentence in (
        (True, _("Searched: {data}.")),
        (False, _("Not loaded, and so not searched: {data}.")),
    ):
        names = [name for name, loaded in found.searched.items() if loaded is is_loaded]
        data = [_(words) for name, words in _DATA.items() if name in names]
        data += [name.removeprefix("list:") for name in names if name.startswith("list:")]
        if data:
            yield sentence.format(data=", ".join(data))
    if found.searched["permits"] and not found.searched["names_in_permits"]:
        yield _("The permits that are loaded give no names. Look for a farm by its code.")
    yield _(
        "A name does not tell namesakes apart, and finding nothing clears no one. "
        "porteira show ID checks a party against the lists and the public records."
    )
