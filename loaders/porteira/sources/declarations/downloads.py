"""Where a publisher's files are. `{name}` in any text here stands for a parameter."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, PositiveInt, StringConstraints, model_validator

from porteira.core.declared import DatePattern, Declared, OneOrMore, Pattern
from porteira.sources.declarations.periods import PeriodRange

FileName = Annotated[str, StringConstraints(pattern=r"^[^/\\.][^/\\]*$")]


class ApiKey(Declared):
    """A secret from the environment, sent as a header or in the query."""

    # These endings are the ones whose values are kept out of logs.
    variable: Annotated[str, StringConstraints(pattern=r"^[A-Z0-9_]+(_KEY|_TOKEN|_SECRET)$")]
    header: str | None = None
    query: str | None = None
    prefix: str = ""

    @model_validator(mode="after")
    def _goes_in_one_place(self) -> Self:
        if (self.header is None) == (self.query is None):
            raise ValueError("give either `header` or `query`")
        return self


class DatePage(Declared):
    """A page that tells the newest date. The pattern's groups fill `{year}`, `{month}`, `{day}`."""

    url: str
    pattern: DatePattern


class DatedCopies(Declared):
    """Files with their date in their address, and no page that tells the newest."""

    # With `{year}`, `{month}` and perhaps `{day}`.
    url: str
    look_back_days: Annotated[int, Field(ge=0, le=1000)] = 62


class Paging(Declared):
    # `path` puts the page number in the address, at `{page}`.
    by: Literal["page", "offset", "path", "cursor"]
    # The query parameter for the page number, the offset or the cursor.
    # A cursor without one is the address of the next page.
    parameter: str | None = None
    # The first page's number. Offsets start at 0.
    start: int = 1
    # The path to the next cursor in an answer.
    cursor: str | None = None
    # The path to the total number of records, which is then checked.
    total: str | None = None
    max_pages: PositiveInt = 10_000

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.by in ("page", "offset") and not self.parameter:
            raise ValueError(f"paging by {self.by} needs `parameter`")
        if self.by == "cursor" and not self.cursor:
            raise ValueError("paging by cursor needs `cursor`")
        return self


class Mirrored(Declared):
    # Mirrors, tried in order.
    urls: Annotated[OneOrMore[str], Field(min_length=1)]
    timeout_seconds: Annotated[float, Field(gt=0)] = 60
    # The likely cause, told to the user when a connection fails or is dropped.
    if_unreachable: str | None = None
    for_each: PeriodRange | None = None
    # For a server with outdated ciphers. Its certificate is still checked.
    allows_old_ciphers: bool = False


class HttpDownload(Mirrored):
    method: Literal["GET", "POST"] = "GET"
    query: dict[str, str | int] = Field(default_factory=dict)
    # Sent as JSON.
    body: dict[str, Any] | None = None
    api_key: ApiKey | None = None


class FileDownload(HttpDownload):
    kind: Literal["url"]
    # By default, the address's last part.
    save_as: FileName | None = None
    date_page: DatePage | None = None
    # Tried when none of `urls` gives the file.
    dated_copies: DatedCopies | None = None
    # The two-step read: the path, in the answer, to the file's address.
    link: str | None = None
    # Or a pattern for such addresses in it. The one whose group sorts last is taken.
    newest_link: Pattern | None = None
    # The address of a file that starts with this one's SHA-256.
    sha256_url: str | None = None


class RestDownload(HttpDownload):
    kind: Literal["rest"]
    # Pages are saved as `<save_as>-00001.json`, or `.xml`.
    save_as: FileName
    format: Literal["json", "xml"] = "json"
    # The path to a page's records: paging ends at a page with none.
    records: str = ""
    paging: Paging | None = None

    @model_validator(mode="after")
    def _has_a_place_for_the_page(self) -> Self:
        if self.paging and self.paging.by == "path" and any("{page}" not in u for u in self.urls):
            raise ValueError("paging by path needs `{page}` in every address")
        return self


class WebDavDownload(Mirrored):
    """A WebDAV share or a plain directory listing, with one folder per release."""

    kind: Literal["webdav"]
    # A public share's id, sent as the user with an empty password.
    user: str | None = None
    # A release's folder, with the groups `year`, `month` and perhaps `day`.
    folders: DatePattern
    files: Pattern


class WfsDownload(HttpDownload):
    """Layers of a WFS 2.0 that takes `CQL_FILTER`, as GeoServer does."""

    kind: Literal["wfs"]
    # `{state}` stands for a state's letters in lower case.
    layers: Annotated[OneOrMore[str], Field(min_length=1)]
    # The field that pages are sorted and started by. A few features may share a value.
    key: str
    # `zip` is a zipped shapefile, for a server that rounds the coordinates of its GeoJSON.
    format: Literal["geojson", "zip"] = "geojson"
    page_size: PositiveInt = 10_000
    state_field: str | None = None
    municipality_field: str | None = None


Download = Annotated[
    FileDownload | RestDownload | WebDavDownload | WfsDownload, Field(discriminator="kind")
]
