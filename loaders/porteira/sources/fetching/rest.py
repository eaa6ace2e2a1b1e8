"""Every page of an API's answer, each saved as it came."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from porteira.core.progress import progress
from porteira.formats import documents
from porteira.remote.http import HttpError
from porteira.sources.declarations.downloads import Paging, RestDownload
from porteira.sources.fetching.context import Context, Got
from porteira.sources.fetching.request import Request, build_request

_NO_PAGING = Paging(by="path")


@dataclass(frozen=True)
class _Page:
    """`fingerprint` is of the records alone: an envelope may differ while they repeat."""

    records: int
    fingerprint: bytes
    cursor: str | None
    total: str | None
    # An XML page's root element.
    kind: str


def fetch_pages(download: RestDownload, url: str, context: Context) -> Got:
    paging = download.paging or _NO_PAGING
    saved: list[Path] = []
    seen: set[bytes | str] = set()
    records, total, kind = 0, None, None
    request = first = _numbered(download, url, context, pages=0, records=0)
    with progress(f"Fetching {download.save_as}", None, "records") as advance:
        while True:
            answer = _answer(
                request, context, may_be_past_the_end=bool(saved) and not paging.cursor
            )
            if answer is None:
                break
            page = _read_page(download, paging, answer, request.url)
            if (kind := kind or page.kind) != page.kind:
                raise HttpError(f"{request.url} answered <{page.kind}> in place of a page.")
            if saved and not page.records and not page.cursor:
                break
            _refuse_repeat(page, seen, first.url)
            name = f"{download.save_as}-{len(saved) + 1:05}.{download.format}"
            saved.append(context.place_for(name, request.url))
            saved[-1].write_bytes(answer)
            records, total = records + page.records, page.total or total
            advance(page.records)
            goes_on = page.cursor if paging.by == "cursor" else page.records
            if download.paging is None or not goes_on or total == str(records):
                break
            if len(saved) >= paging.max_pages:
                raise HttpError(f"{first.url} has more than {paging.max_pages:,} pages.")
            if page.cursor and paging.by == "cursor":
                request = _after_cursor(first, request, paging, page.cursor)
            else:
                request = _numbered(download, url, context, len(saved), records)
    if paging.total and total != str(records):
        raise HttpError(f"{first.url} sent {records:,} records, but its total is {total}.")
    return Got(saved)


def _numbered(
    download: RestDownload, url: str, context: Context, pages: int, records: int
) -> Request:
    paging = download.paging or _NO_PAGING
    place = str(records if paging.by == "offset" else paging.start + pages)
    request = build_request(download, url, {**context.values, "page": place})
    if paging.parameter and paging.by in ("page", "offset"):
        return request.with_query({paging.parameter: place})
    return request


def _after_cursor(first: Request, last: Request, paging: Paging, cursor: str) -> Request:
    if paging.parameter:
        return first.with_query({paging.parameter: cursor})
    return first.following(last.following(cursor).url)


def _answer(request: Request, context: Context, *, may_be_past_the_end: bool) -> bytes | None:
    try:
        return request.read(context.client, min(context.limit, documents.LARGEST_DOCUMENT))
    except HttpError as error:
        if may_be_past_the_end and error.status in (204, 404):
            return None
        raise


def _read_page(download: RestDownload, paging: Paging, answer: bytes, url: str) -> _Page:
    paths = (paging.cursor, paging.total)
    kind = ""
    if download.format == "json":
        document = documents.parse_json(answer, url)
        texts = list(map(repr, documents.json_records(document, download.records, url)))
        cursor, total = (path and documents.json_value(document, path) for path in paths)
    else:
        root = documents.parse_xml(answer, url)
        kind = root.tag
        texts = [
            repr([(part.attrib, part.text) for part in record.iter()])
            for record in root.findall(download.records or "*")
        ]
        cursor, total = (path and next(documents.xml_values(root, path), "") for path in paths)
    fingerprint = hashlib.sha256("\n".join(texts).encode()).digest()
    return _Page(
        len(texts), fingerprint, str(cursor or "").strip() or None, total and str(total), kind
    )


def _refuse_repeat(page: _Page, seen: set[bytes | str], url: str) -> None:
    if page.cursor in seen:
        raise HttpError(f"{url} gave the same cursor twice, so its pages would never end.")
    if page.records and page.fingerprint in seen:
        raise HttpError(f"{url} gave the same page twice. It may ignore the paging parameter.")
    seen.update(filter(None, (page.cursor, page.fingerprint)))
