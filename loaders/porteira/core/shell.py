"""Lines for the user to type, in a POSIX shell or, on Windows, in PowerShell."""

import os
import re
import shlex

_IS_WINDOWS = os.name == "nt"


def quoted(word: object) -> str:
    text = str(word)
    if not _IS_WINDOWS:
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w:\\/.-]+", text) else _powershell_text(text)


def setting_line(name: str, value: object) -> str:
    """Return the line that sets an environment variable."""
    if _IS_WINDOWS:
        return f"$env:{name} = {_powershell_text(str(value))}"
    return f"export {name}={quoted(value)}"


def command_with_setting(name: str, value: object, program: object, arguments: str) -> str:
    """Return the line that runs a program with an environment variable set."""
    if _IS_WINDOWS:
        return f"{setting_line(name, value)}; & {quoted(program)} {arguments}"
    return f"{name}={quoted(value)} {quoted(program)} {arguments}"


def _powershell_text(text: str) -> str:
    # PowerShell takes the typographic single quotes for quotes too.
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
