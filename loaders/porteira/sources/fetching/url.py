"""One file at an address, which a page or an API's answer may have to tell first."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from urllib.parse import unquote, urlsplit

from porteira.formats import documents
from porteira.remote.http import HttpError
from porteira.sources.declarations.dates import date_of, today
from porteira.sources.declarations.downloads import DatedCopies, DatePage, FileDownload
from porteira.sources.declarations.parameters import fill
from porteira.sources.fetching.context import Context, Got
from porteira.sources.fetching.request import Request, build_request
from porteira.sources.fetching.transfer import Expected

# Amazon S3 answers 403 for a file that is not there.
NO_SUCH_FILE = (403, 404)


def fetch_file(download: FileDownload, url: str, context: Context) -> Got:
    listed = _date_on_page(download.date_page, context) if download.date_page else None
    values = {**context.values, **_date_parts(listed or context.wanted)}
    request = build_request(download, url, values)
    expected = Expected()
    if download.sha256_url:
        checksum = request.following(fill(download.sha256_url, values))
        expected = Expected(sha256=_published_hash(checksum, context))
    if download.link:
        request = _linked(request, download.link, context)
    if download.newest_link:
        request = _newest_linked(request, download.newest_link, context)
    return Got([context.save(request, _name(download, request, values), expected)], listed)


def fetch_dated_copy(download: FileDownload, copies: DatedCopies, context: Context) -> Got:
    """Get the copy of the day that is wanted, or else the newest, by asking for each day."""
    recent = [today() - timedelta(days) for days in range(copies.look_back_days + 1)]
    days = [context.wanted] if context.wanted else recent
    if "{day}" not in copies.url:
        days = sorted({day.replace(day=1) for day in days}, reverse=True)
    for day in days:
        values = {**context.values, **_date_parts(day)}
        request = Request(fill(copies.url, values))
        try:
            return Got([context.save(request, _name(download, request, values), Expected())], day)
        except HttpError as error:
            if error.status not in NO_SUCH_FILE:
                raise
    raise HttpError(f"{request.url} is not there, and neither is a copy up to {days[0]}.")


def _name(download: FileDownload, request: Request, values: Mapping[str, str]) -> str:
    if download.save_as:
        return fill(download.save_as, values)
    return unquote(urlsplit(request.url).path.rpartition("/")[2])


def _date_on_page(page: DatePage, context: Context) -> date:
    url = fill(page.url, context.values)
    text = context.client.read("GET", url).decode(errors="replace")
    dates = set(filter(None, map(date_of, page.pattern.finditer(text))))
    if not dates:
        raise HttpError(f"{url} does not show the date of a release. The page may have changed.")
    if context.wanted and context.wanted not in dates:
        raise HttpError(f"{url} has no release of {context.wanted}. Its newest is {max(dates)}.")
    return context.wanted or max(dates)


def _date_parts(day: date | None) -> Mapping[str, str]:
    return {"year": f"{day:%Y}", "month": f"{day:%m}", "day": f"{day:%d}"} if day else {}


def _published_hash(request: Request, context: Context) -> str:
    if match := re.match(rb"\s*([0-9a-fA-F]{64})\b", request.read(context.client)):
        return match[1].decode().lower()
    raise HttpError(f"{request.url} does not start with a SHA-256.")


def _newest_linked(request: Request, pattern: re.Pattern[str], context: Context) -> Request:
    text = request.read(context.client).decode(errors="replace")
    if not (links := [(match.groups(), match[0]) for match in pattern.finditer(text)]):
        raise HttpError(f"{request.url} answered with no link that matches {pattern.pattern}.")
    return request.following(max(links)[1])


def _linked(request: Request, path: str, context: Context) -> Request:
    answer = request.read(context.client)
    if answer.lstrip().startswith(b"<"):
        link = next(documents.xml_values(documents.parse_xml(answer, request.url), path), None)
    else:
        link = documents.json_value(documents.parse_json(answer, request.url), path)
    if not link or not isinstance(link, str):
        raise HttpError(f"{request.url} answered with no link at `{path}`.")
    return request.following(link)
