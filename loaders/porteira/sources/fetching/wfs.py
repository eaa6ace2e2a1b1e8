"""Every feature of a WFS layer, for one area or for all.

A page starts at the last key of the one before. With offsets, a feature that is added or removed
meanwhile would shift the rest, and one would be skipped.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from porteira.core.progress import log, progress
from porteira.formats import documents
from porteira.formats.members import ZIP_MARK, list_members
from porteira.formats.shape_files import Reading, read_layers
from porteira.remote.http import HttpError
from porteira.sources.declarations import areas
from porteira.sources.declarations.downloads import WfsDownload
from porteira.sources.declarations.parameters import fill
from porteira.sources.fetching.context import Context, Got
from porteira.sources.fetching.request import Request, build_request

_FORMATS = {"geojson": "application/json", "zip": "SHAPE-ZIP"}


def fetch_features(download: WfsDownload, url: str, context: Context) -> Got:
    request = build_request(download, url, context.values).with_query(
        {"service": "WFS", "version": "2.0.0", "request": "GetFeature"}
    )
    saved: list[Path] = []
    for area in _areas(download, areas.chosen_area(context.values) or areas.BRAZIL):
        state = areas.state_of(area) or ""
        for layer in download.layers:
            name = fill(layer, {"state": state.lower()})
            query = request.with_query({"typeNames": name})
            saved += _Layer(download, context, query, name, area).fetch()
    if not saved:
        raise HttpError(f"{request.url} has no feature there.")
    return Got(saved)


def _areas(download: WfsDownload, wanted: str) -> list[str]:
    """Return the smallest areas that the server can give, and that hold the wanted one."""
    is_by_state = any("{state}" in layer for layer in download.layers)
    state = areas.state_of(wanted)
    if state is None:
        return list(areas.STATES) if is_by_state else [areas.BRAZIL]
    if wanted != state and download.municipality_field:
        return [wanted]
    area = state if is_by_state or download.state_field else areas.BRAZIL
    if area != wanted:
        log(f"The publisher cannot pick out {wanted}, so all of {area} is fetched.")
    return [area]


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@dataclass(frozen=True)
class _Layer:
    download: WfsDownload
    context: Context
    request: Request
    name: str
    area: str

    def fetch(self) -> list[Path]:
        expected = self._count()
        saved: list[Path] = []
        received, last, repeats = 0, None, 0
        with progress(f"Fetching {self.name}", expected, "features") as advance:
            while expected:
                path, keys = self._page(len(saved) + 1, last)
                if len(keys) <= repeats and set(keys) <= {last}:
                    path.unlink()
                    break
                if last is not None and last in keys[1:] and keys[0] != last:
                    raise HttpError(f"{self.request.url} ignores the filter that pages it.")
                saved.append(path)
                new = len(keys) - min(repeats, keys.count(last))
                received += new
                advance(new)
                if keys[-1] in (last, None) or (last is None and received >= expected):
                    break
                last, repeats = keys[-1], keys.count(keys[-1])
        if received < expected and received < self._count():
            raise HttpError(f"{self.request.url} sent {received:,} of {expected:,} features.")
        return saved

    def _filtered(self, *conditions: str) -> Request:
        download = self.download
        if self.area.isdigit():
            conditions = (f"{download.municipality_field}={self.area}", *conditions)
        elif self.area != areas.BRAZIL and download.state_field:
            names = ",".join(map(_quoted, areas.spellings(self.area)))
            conditions = (f"{download.state_field} IN ({names})", *conditions)
        query = {"CQL_FILTER": " AND ".join(conditions)} if conditions else {}
        return self.request.with_query(query)

    def _count(self) -> int:
        request = self._filtered().with_query({"resultType": "hits"})
        answer = request.read(self.context.client)
        if match := re.search(rb'numberMatched"?\s*[=:]\s*"?(\d+)', answer):
            return int(match[1])
        raise _refusal(request, answer)

    def _page(self, number: int, start: str | None) -> tuple[Path, list[str | None]]:
        """Save the page that starts at that key, and return the keys of its features."""
        download = self.download
        from_start = [] if start is None else [f"{download.key}>={_quoted(start)}"]
        request = self._filtered(*from_start).with_query(
            {
                "outputFormat": _FORMATS[download.format],
                "sortBy": download.key,
                "count": str(download.page_size),
            }
        )
        answer = request.read(self.context.client, self.context.limit)
        if not answer.lstrip().startswith((b"{", ZIP_MARK)):
            raise _refusal(request, answer)
        name = f"{re.sub(r'[^a-zA-Z0-9]+', '_', self.name)}-{number:05}.{download.format}"
        path = self.context.place_for(areas.named_for(self.area, name), request.url)
        path.write_bytes(answer)
        return path, self._keys(path, answer, request.url)

    def _keys(self, path: Path, answer: bytes, url: str) -> list[str | None]:
        key = self.download.key
        if not answer.startswith(ZIP_MARK):
            features = documents.json_records(documents.parse_json(answer, url), "features", url)
            values = (documents.json_value(each, f"properties.{key}") for each in features)
            return [None if each is None else str(each) for each in values]
        members = list_members(path, self.context.limit)
        return [
            value
            for member in members
            if member.name.endswith(".shp")
            for layer in read_layers(member)
            for texts, _ in layer.batches([key], Reading())
            for value in texts[key].to_pylist()
        ]


def _refusal(request: Request, answer: bytes) -> HttpError:
    """A WFS reports an error as XML, with the status 200."""
    text = " ".join(re.sub(r"<[^>]*>", " ", answer[:4000].decode(errors="replace")).split())
    return HttpError(f"{request.url} sent no features. It said: {text[:300] or 'nothing'}")
