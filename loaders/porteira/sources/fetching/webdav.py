"""The files in the newest dated folder of a WebDAV share."""

from dataclasses import dataclass
from urllib.parse import unquote

from porteira.core.progress import log
from porteira.formats import documents
from porteira.remote.http import HttpError
from porteira.sources.declarations.dates import date_of
from porteira.sources.declarations.downloads import WebDavDownload
from porteira.sources.declarations.parameters import fill
from porteira.sources.fetching.context import Context, Got
from porteira.sources.fetching.request import Request, refuse_non_data
from porteira.sources.fetching.transfer import Expected


@dataclass(frozen=True)
class _Entry:
    name: str
    request: Request
    expected: Expected


def fetch_folder(download: WebDavDownload, url: str, context: Context) -> Got:
    auth = (fill(download.user, context.values), "") if download.user else None
    share = Request(fill(url, context.values), auth=auth)
    folders = {
        day: entry
        for entry in _listing(share, context)
        if (day := date_of(download.folders.search(entry.name)))
    }
    if not folders:
        raise HttpError(f"{share.url} lists no release.")
    wanted = context.wanted or max(folders)
    day = wanted if wanted in folders else wanted.replace(day=1)
    if day not in folders:
        raise HttpError(
            f"{share.url} has no release of {wanted}. It has {min(folders)} to {max(folders)}."
        )
    folder = folders[day]
    entries = [e for e in _listing(folder.request, context) if download.files.search(e.name)]
    if not entries:
        raise HttpError(f"{folder.request.url} holds no files yet.")
    size = sum(entry.expected.size or 0 for entry in entries)
    log(f"Release {folder.name} has {len(entries)} files, of {size / 1e6:,.0f} MB in all.")
    return Got([context.save(each.request, each.name, each.expected) for each in entries], day)


def _listing(folder: Request, context: Context) -> list[_Entry]:
    options = folder.options({"Depth": "1"}) | {"method": "PROPFIND"}
    answer = context.client.read(**options, accept=(200, 207))
    refuse_non_data(answer[:1000], folder.url)
    entries = []
    for response in documents.parse_xml(answer, folder.url).findall("response"):
        href = (response.findtext("href") or "").strip()
        # A property that the server lacks is listed too, empty.
        size, etag, modified = (
            "".join(documents.xml_values(response, f"propstat/prop/{name}")).strip()
            for name in ("getcontentlength", "getetag", "getlastmodified")
        )
        expected = Expected(int(size) if size.isdecimal() else None, None, etag or modified or None)
        name = unquote(href.rstrip("/").rpartition("/")[2])
        entries.append(_Entry(name, folder.following(href), expected))
    return entries
