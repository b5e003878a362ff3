"""The page's requests. Each carries its documents, and each piece of work on them is a job for a worker."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from ooxml_numbering import __version__
from ooxml_numbering.batch.job import Job, reports_together
from ooxml_numbering.batch.libreoffice import converted
from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.batch.pool import WorkerPool
from ooxml_numbering.errors import SHORT_OF_MEMORY, OoxmlNumberingError, UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.word.limits import MEGABYTE
from ooxml_numbering.report.headlines import rank
from ooxml_numbering.report.html import HtmlWriter
from ooxml_numbering.report.templating import TEMPLATES
from ooxml_numbering.report.writer import Summary
from ooxml_numbering.settings import Settings
from ooxml_numbering.web import views, work
from ooxml_numbering.web.guards import LARGEST_UPLOAD, guard
from ooxml_numbering.web.parcels import parcel

_TOO_LARGE = f"This file is larger than {LARGEST_UPLOAD // MEGABYTE} MB, which is the most that this page takes."


def create_app(port: int, pool: WorkerPool, settings: Settings, libreoffice: str | None, timeout: float) -> Flask:
    """``libreoffice`` is the program that converts old formats, if they are to be converted."""
    app = Flask(__name__)
    guard(app, port)
    desk = _Desk(pool, settings)

    @app.get("/")
    def page() -> str:
        return views.render("index.html", version=__version__, largest=LARGEST_UPLOAD, signing=settings.signing)

    @app.get("/report.css")
    def shared_styles() -> Response:
        sheets = ((TEMPLATES / name).read_text(encoding="utf-8") for name in ("page.css", "comparison.css"))
        return Response("".join(sheets), mimetype="text/css")

    @app.post("/open")
    def open_file() -> Response:
        """The documents that one dropped file is or holds, and the names of those that are passed over."""
        documents, data = Expansion((), settings=settings), request.files["data"].read()
        name, is_named = request.form["name"], not _ticked("from-folder")
        too_large = request.form.get("size", 0, type=int) > LARGEST_UPLOAD or len(data) > LARGEST_UPLOAD
        targets: Iterable[Target] = documents.in_memory(name, data, is_named=is_named)
        if too_large:
            targets = [Target(name, name, _TOO_LARGE) for _ in list(targets)[:1]]
        if libreoffice is not None:
            targets = converted(targets, libreoffice, timeout)
        return parcel(_opened(targets, documents))

    @app.post("/check")
    def check() -> Response:
        return jsonify([{"rank": rank(report), "html": views.row(report)} for report in desk.reports()])

    @app.post("/report")
    def report() -> Response:
        summary = Summary(passed_over=request.form.getlist("passed-over"))
        writer = HtmlWriter(stream := io.StringIO(), in_memory=True)
        for each in desk.reports():
            summary.add(each)
            writer.add(each)
        writer.finish(summary)
        return parcel([({"name": "Numbering report.html"}, stream.getvalue().encode())])

    @app.post("/read")
    def read() -> Response:
        return jsonify(desk.run(partial(work.reading, desk.report_as_part())))

    @app.post("/repairs")
    def repairs() -> Response:
        return jsonify(desk.run(work.repairs))

    @app.post("/compare")
    def compare() -> Response:
        return jsonify(desk.run(work.comparison))

    @app.post("/copy/repaired")
    def repaired() -> Response:
        return parcel([desk.run(partial(work.repaired, request.form.getlist("repair")))])

    @app.post("/copy/annotated")
    def annotated() -> Response:
        return parcel([desk.run(partial(work.annotated, desk.report_as_part()))])

    @app.post("/copy/converted")
    def converted_copy() -> Response:
        return parcel([desk.run(work.converted)])

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 500

    @app.errorhandler(OoxmlNumberingError)
    @app.errorhandler(MemoryError)
    def fail(error: Exception) -> tuple[Response, int]:
        return jsonify(error=str(error) or SHORT_OF_MEMORY), 422

    return app


class _Desk:
    """Turns the documents and choices of the present request into jobs."""

    def __init__(self, pool: WorkerPool, settings: Settings) -> None:
        self._pool = pool
        self._settings = settings

    def jobs(self, field: str = "document") -> list[Job]:
        """Each document comes as its bytes, with its name, its note and any known error in fields of their own."""
        settings = replace(self._settings, signing=_ticked("signing"))
        against = next(iter(self.jobs("against")), None) if field == "document" else None
        columns = [request.form.getlist(f"{field}-{column}") for column in ("name", "note", "error")]
        jobs = []
        for upload, name, note, error in zip(request.files.getlist(field), *columns, strict=False):
            upload.seek(0)
            notes = (note,) if note else ()
            jobs.append(Job(name, name, settings.for_path(name), upload.read(), against, notes, error or None))
        return jobs

    def reports(self) -> list[Report]:
        jobs = self.jobs()
        if _ticked("together"):
            return reports_together(jobs, jobs[0].settings, self._pool.start) if jobs else []
        waiting = [partial(job.failed, job.error) if job.error else self._pool.start(job) for job in jobs]
        return [wait() for wait in waiting]

    def report_as_part(self) -> Report | None:
        """The chosen document's report, if it is checked together with the others."""
        return self.reports()[self._chosen()] if _ticked("together") else None

    def run(self, task: Callable[[Job], Any]) -> Any:
        """The result of a task on the chosen document."""
        job = self.jobs()[self._chosen()]
        result = job.failed(job.error) if job.error else self._pool.start(replace(job, work=task))()
        if isinstance(result, Report):
            raise UnreadableDocument(result.error)
        return result

    def _chosen(self) -> int:
        position = request.form.get("chosen", 0, type=int)
        if not 0 <= position < len(request.form.getlist("document-error")):
            abort(400, "The request lacks its document.")
        return position


def _ticked(name: str) -> bool:
    return request.form.get(name) == "true"


def _opened(targets: Iterable[Target], documents: Expansion) -> Iterator[tuple[dict[str, Any], bytes]]:
    for target in targets:
        error, data = target.error, b""
        try:
            data = target.read() if target.read and not error else b""
        except UnreadableDocument as failure:
            error = str(failure)
        yield {"name": target.path, "note": " ".join(target.notes), "error": error or ""}, data
    for path in documents.unread_documents:
        yield {"name": path, "passedOver": True}, b""
