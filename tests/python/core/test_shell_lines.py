import pytest

from porteira.core import shell


@pytest.mark.parametrize(
    ("is_windows", "word", "line"),
    [
        (False, "'a b'\"'\"'$c'", "export HOME='a b'\"'\"'$c'"),
        (True, "'a b''$c'", "$env:HOME = 'a b''$c'"),
    ],
)
def test_text_stays_text_in_each_shell(monkeypatch, is_windows, word, line):
    monkeypatch.setattr(shell, "_IS_WINDOWS", is_windows)
    assert (shell.quoted("a b'$c"), shell.setting_line("HOME", "a b'$c")) == (word, line)
