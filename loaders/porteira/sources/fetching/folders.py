"""The files in the newest dated folder of a WebDAV share, or of a plain directory listing."""

from dataclasses import dataclass, replace
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from porteira.core.progress import log
from porteira.formats import documents
from porteira.remote.http import HttpError, NoAnswerError
from porteira.sources.declarations.dates import date_of
from porteira.sources.declarations.downloads import WebDavDownload
from porteira.sources.declarations.parameters import fill
from porteira.sources.fetching.context import Context, Got
from porteira.sources.fetching.request import Request, refuse_non_data
from porteira.sources.fetching.transfer import Expected

# How a plain web server answers PROPFIND. None is a web page in place of the listing.
_KNOWS_NO_WEBDAV = (None, 400, 403, 405, 501)


@dataclass(frozen=True)
class _Entry:
    name: str
    request: Request
    expected: Expected


def fetch_folder(download: WebDavDownload, url: str, context: Context) -> Got:
    auth = (fill(download.user, context.values), "") if download.user else None
    share = Request(fill(url, context.values), auth=auth)
    listing = _shared_entries
    try:
        top = listing(share, context)
    except HttpError as error:
        if isinstance(error, NoAnswerError) or error.status not in _KNOWS_NO_WEBDAV:
            raise
        listing = _linked_entries
        top = listing(share, context)
    folders = {day: entry for entry in top if (day := date_of(download.folders.search(entry.name)))}
    if not folders:
        raise HttpError(f"{share.url} lists no release.")
    wanted = context.wanted or max(folders)
    of_month = [day for day in folders if day.replace(day=1) == wanted.replace(day=1)]
    day = wanted if wanted in folders else max(of_month, default=None)
    if day is None:
        raise HttpError(
            f"{share.url} has no release of {wanted}. It has {min(folders)} to {max(folders)}."
        )
    folder = folders[day]
    entries = [e for e in listing(folder.request, context) if download.files.search(e.name)]
    if not entries:
        raise HttpError(f"{folder.request.url} holds no files yet.")
    size = sum(entry.expected.size or 0 for entry in entries)
    in_all = f", of {size / 1e6:,.0f} MB in all" if size else ""
    log(f"Release {folder.name} has {len(entries)} files{in_all}.")
    return Got([context.save(each.request, each.name, each.expected) for each in entries], day)


def _shared_entries(folder: Request, context: Context) -> list[_Entry]:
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


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.targets: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a" and (target := dict(attrs).get("href")):
            self.targets.append(target)


def _linked_entries(folder: Request, context: Context) -> list[_Entry]:
    """Return what an index page links to directly under its own address."""
    folder = replace(folder, url=folder.url.rstrip("/") + "/")
    links = _Links()
    links.feed(context.client.read(**folder.options()).decode(errors="replace"))
    entries = {}
    for request in map(folder.following, links.targets):
        parent, _, name = unquote(urlsplit(request.url).path).rstrip("/").rpartition("/")
        if f"{parent}/" == unquote(urlsplit(folder.url).path):
            entries[name] = _Entry(name, request, Expected())
    return list(entries.values())
