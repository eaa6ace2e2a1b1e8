"""Keeps a form's files in a scratch folder, under names that can lead nowhere else."""

import re
from pathlib import Path, PureWindowsPath

from flask import request

from porteira.core.errors import PorteiraError
from porteira.core.language import _, number
from porteira.core.scratch import ScratchFolder
from porteira.formats.members import list_members
from porteira.web.site import current_site

LARGEST_UPLOAD = 1_000_000_000
_LARGEST_UNPACKED = 10_000_000_000
_LONGEST_NAME_BYTES = 200
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"|?*]')


def save_uploads() -> tuple[ScratchFolder, list[Path]]:
    """Save the files of the field `file`. Their names are kept: they tell a table or a date."""
    folder, paths = ScratchFolder(current_site().settings.home), []
    try:
        for upload in filter(None, request.files.getlist("file")):
            paths.append(folder.path / _plain_name(upload.filename or ""))
            if paths[-1].exists():
                raise PorteiraError(_("Two of the files have the same name."))
            upload.save(paths[-1])
        unpacked = sum(each.size for path in paths for each in list_members(path, LARGEST_UPLOAD))
        if unpacked > _LARGEST_UNPACKED:
            message = _("Unzipped, the files hold more than {limit} MB.")
            raise PorteiraError(message.format(limit=number(_LARGEST_UNPACKED / 1e6)))
    except PorteiraError as error:
        folder.remove()
        raise PorteiraError(folder.without_path(str(error))) from None
    return folder, paths


def _plain_name(given: str) -> str:
    # Windows' rules are the stricter: both slashes divide a path, and some names are devices.
    name = _NOT_IN_A_NAME.sub("_", PureWindowsPath(given).name).strip(". ")
    if not name or len(name.encode()) > _LONGEST_NAME_BYTES or PureWindowsPath(name).is_reserved():
        raise PorteiraError(_("A file's name is empty, too long or reserved. Rename it."))
    return name
