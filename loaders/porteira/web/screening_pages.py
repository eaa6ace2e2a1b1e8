"""Screening a user's spreadsheet. The file and its result last only as long as the server."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from io import BytesIO
from pathlib import Path

from flask import Blueprint, abort, current_app, g, render_template, request, send_file, url_for
from werkzeug import Response

from porteira.answers.review_queue import judge_hit
from porteira.answers.screen import Screening, screen_file
from porteira.answers.screening_columns import Columns
from porteira.core.errors import PorteiraError
from porteira.core.language import _
from porteira.core.privacy import mask_cpfs_in_path
from porteira.core.scratch import ScratchFolder
from porteira.formats.spreadsheet import write_table
from porteira.formats.tabular.table import LARGEST_FILE
from porteira.present import (
    land_words,
    screening_rows,
    screening_text,
    screening_words,
    source_words,
)
from porteira.present.screening_files import screened_table
from porteira.web.access import only_reads, takes_uploads
from porteira.web.addresses import new_key, page_number, see, way_back
from porteira.web.review_pages import given_verdict
from porteira.web.site import current_site, page_settings
from porteira.web.uploads import save_uploads

pages = Blueprint("screening", __name__)

_FILES_KEPT, _ROWS_PER_PAGE = 5, 50


@dataclass
class Upload:
    """`judged` has the verdicts given since `result` was worked out, by hit."""

    folder: ScratchFolder
    path: Path
    columns: Columns
    day: date | None
    result: Screening | None = None
    screened_at: datetime | None = None
    judged: dict[str, str | None] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def name(self) -> str:
        return mask_cpfs_in_path(self.path.name)

    def screened(self) -> Screening:
        """Screen the file at first need, so that it can wait for a build."""
        with self.lock:
            try:
                if self.result is None:
                    self.result = screen_file(page_settings(), self.path, self.columns, on=self.day)
                    self.screened_at, self.judged = datetime.now(UTC), {}
            except PorteiraError as error:
                error.args = (self.folder.without_path(str(error)),)
                raise
            return self.result


@pages.get("/screen")
def form() -> str:
    done = {key: each for key, each in reversed(list(_uploads().items())) if each.result}
    return render_template("screen.html", uploads=done, most_bytes=LARGEST_FILE)


@pages.post("/screen")
@only_reads
@takes_uploads(LARGEST_FILE)
def upload() -> Response:
    ids, names, sheet = (
        request.form.get(name, "").strip() for name in ("id_column", "name_column", "sheet")
    )
    columns = Columns([ids] if ids else [], [names] if names else [], sheet or None)
    day = _day(request.form.get("on", "").strip())
    folder, paths = save_uploads()
    if len(paths) != 1:
        raise PorteiraError(_("Choose one file to screen."))
    uploads, key = _uploads(), new_key()
    uploads[key] = Upload(folder, paths[0], columns, day)
    for oldest in list(uploads)[:-_FILES_KEPT]:
        uploads.pop(oldest, None)
    return see(url_for("screening.result", key=key))


@pages.get("/screen/<key>")
def result(key: str) -> str:
    g.after_failure = url_for("screening.form")
    upload = _upload(key)
    screening = upload.screened()
    rows = screening_rows.gravest_first(screening, request.args.get("status"))
    page, page_count = page_number(len(rows), _ROWS_PER_PAGE)
    return render_template(
        "screened.html",
        key=key,
        upload=upload,
        screening=screening,
        rows=rows[(page - 1) * _ROWS_PER_PAGE : page * _ROWS_PER_PAGE],
        page=page,
        pages=page_count,
        titles=source_words.titles(page_settings().project),
        land_words=land_words,
        shown=screening_rows,
        text=screening_text,
        words=screening_words,
    )


@pages.get("/screen/<key>/result.<any(csv, xlsx):suffix>")
def download(key: str, suffix: str) -> Response:
    upload = _upload(key)
    screening = upload.screened()
    name = f"{Path(upload.name).stem.replace('*', 'x')}_screened.{suffix}"
    with ScratchFolder(current_site().settings.home) as folder:
        write_table(folder / name, screened_table(screening), screening.source.separator or ",")
        content = BytesIO((folder / name).read_bytes())
    return send_file(content, as_attachment=True, download_name=name)


@pages.post("/screen/<key>/verdict")
def judge(key: str) -> Response:
    upload, hit_key = _upload(key), request.form["hit"]
    verdict, note = given_verdict()
    judge_hit(current_site().settings, upload.screened(), hit_key, verdict, note)
    upload.judged[hit_key] = verdict
    return see(way_back())


@pages.post("/screen/<key>/again")
@only_reads
def again(key: str) -> Response:
    upload = _upload(key)
    with upload.lock:
        upload.result = None
    return see(url_for("screening.result", key=key))


def _uploads() -> dict[str, Upload]:
    uploads: dict[str, Upload] = current_app.extensions.setdefault("screenings", {})
    return uploads


def _upload(key: str) -> Upload:
    return _uploads().get(key) or abort(
        404, _("This result is no longer kept. Screen the file again.")
    )


def _day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text) if text else None
    raise PorteiraError(_("Write the day as year, month and day, such as 2026-08-01."))
