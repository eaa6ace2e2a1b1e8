import pytest

from checks import translations
from porteira.core.language import Language

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
GOOD = 'msgid "{count} head"\nmsgstr "{count} cabeças"\n'


def test_every_message_is_translated_once_and_whole():
    found = translations.check(Language.PORTUGUESE)
    assert found.faults == []
    assert translations.as_entries(found.missing) == ""


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        ('msgid "{count} head"\nmsgstr ""\n', "empty"),
        (f"#, fuzzy\n{GOOD}", "fuzzy"),
        ('msgid "{count} head"\nmsgstr "{conta} cabeças"\n', "placeholders"),
        ('msgid "{count} head"\nmsgstr "<b>{count} cabeças"\n', "tags differ"),
        ('msgid "{count} head"\nmsgstr "{count} reses"\n', "translated otherwise"),
        ('msgid "Gone"\nmsgstr "Sumiu"\n', "unused"),
    ],
)
def test_a_faulty_entry_is_named(tmp_path, entries, fault):
    good, bad = tmp_path / "good.po", tmp_path / "bad.po"
    good.write_text(HEADER + GOOD, encoding="utf-8")
    bad.write_text(HEADER + entries, encoding="utf-8")
    messages = {(None, "{count} head"): tmp_path}
    assert translations.compare(messages, [good]).faults == []
    assert fault in " ".join(translations.compare(messages, [good, bad]).faults)


def test_messages_are_found_in_code_and_templates(tmp_path):
    (tmp_path / "code.py").write_text(
        "A = N_('Constant')\nprint(f\"{_('Inside')}!\", _(A))\n"
        "ngettext('One', 'Many', len(A))\npgettext('map', 'Plant')\n"
    )
    (tmp_path / "page.html").write_text("{{ _('Head') }}{% trans %}\n Of\n {{ n }}{% endtrans %}")
    assert set(translations.compare(translations.messages_in_code(tmp_path), []).missing) == {
        *((None, text) for text in ("Constant", "Inside", ("One", "Many"), "Head", "Of %(n)s")),
        ("map", "Plant"),
    }
