"""The page's requests. Each carries its documents, and each piece of work on them is a job for a worker."""

from __future__ import annotations

import io
import json
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from flask import Flask, Response, abort, jsonify, request, send_file
from werkzeug.exceptions import HTTPException

from ooxml_numbering.batch.job import Job, reports_together
from ooxml_numbering.batch.libreoffice import converted
from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.batch.pool import WorkerPool
from ooxml_numbering.batch.scanning import job_for
from ooxml_numbering.batch.zips import LARGEST_FILE
from ooxml_numbering.errors import SHORT_OF_MEMORY, OoxmlNumberingError, UnreadableDocument
from ooxml_numbering.model.records import to_json
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.word.limits import MEGABYTE
from ooxml_numbering.report.csv import CsvWriter
from ooxml_numbering.report.html import TEMPLATES, HtmlWriter
from ooxml_numbering.report.triage import group_of, rank
from ooxml_numbering.report.writer import Summary, describe_findings
from ooxml_numbering.settings import Settings
from ooxml_numbering.web import downloads, screens
from ooxml_numbering.web.selection import Selection

_TOO_LARGE = f"This file is larger than {LARGEST_FILE // MEGABYTE} MB, which is the most that this page takes."


def create_app(pool: WorkerPool, settings: Settings, libreoffice: str | None, timeout: float) -> Flask:
    """``libreoffice`` is the program that converts old formats, if they are to be converted."""
    app = Flask(__name__)

    @app.get("/")
    def page() -> str:
        return screens.render("index.html", largest=LARGEST_FILE, settings=settings)

    @app.get("/report.css")
    def shared_styles() -> Response:
        return send_file(TEMPLATES / "page.css", "text/css")

    @app.post("/open")
    def open_file() -> Response:
        """The documents that one dropped file is or holds, and the names of those that are passed over."""
        documents, data = Expansion((), settings=settings), request.files["data"].read()
        name, is_named = request.form["name"], not _ticked("from-folder")
        too_large = request.form.get("size", 0, type=int) > LARGEST_FILE or len(data) > LARGEST_FILE
        targets: Iterable[Target] = documents.in_memory(name, data, is_named=is_named)
        if too_large:
            targets = [Target(name, name, _TOO_LARGE) for _ in list(targets)[:1]]
        if libreoffice is not None:
            targets = converted(targets, libreoffice, timeout)
        return _multipart(_opened(targets, documents))

    @app.post("/check")
    def check() -> Response:
        return jsonify(list(map(_row, _reports(pool, settings))))

    @app.post("/report/<any(html, csv):suffix>")
    def report(suffix: str) -> Response:
        summary, stream = Summary(passed_over=request.form.getlist("passed-over")), io.StringIO()
        (writer := HtmlWriter(stream) if suffix == "html" else CsvWriter(stream)).start(summary)
        for each in _reports(pool, settings):
            writer.add(each)
        writer.finish(summary)
        return _multipart([({"name": f"Numbering report.{suffix}"}, stream.getvalue().encode())])

    @app.post("/show/<any(reading, repairs, comparison, references, terms):task>")
    def show(task: str) -> Response:
        return jsonify(_run(getattr(screens, task), pool, settings))

    @app.post("/download/<any(repaired, annotated, converted, comparison, references, terms):task>")
    def download(task: str) -> Response:
        return _multipart([_run(getattr(downloads, task), pool, settings)])

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[Response, int]:
        return jsonify(error=error.description), error.code or 500

    @app.errorhandler(OoxmlNumberingError)
    @app.errorhandler(MemoryError)
    def fail(error: Exception) -> tuple[Response, int]:
        return jsonify(error=str(error) or SHORT_OF_MEMORY), 422

    return app


def _jobs(settings: Settings, field: str = "document") -> list[Job]:
    """Each document comes as its bytes, with its name, its note and any known error in fields of their own."""
    settings = replace(settings, signing=_ticked("signing"), terms=_ticked("terms"))
    against = next(iter(_jobs(settings, "against")), None) if field == "document" else None
    columns = [request.form.getlist(f"{field}-{column}") for column in ("name", "note", "error")]
    return [
        Job(name, name, settings.for_path(name), upload.read(), against, (note,) if note else (), error or None)
        for upload, name, note, error in zip(request.files.getlist(field), *columns, strict=False)
    ]


def _reports(pool: WorkerPool, settings: Settings) -> list[Report]:
    jobs = _jobs(settings)
    if jobs and _ticked("together"):
        return reports_together(jobs, jobs[0].settings, pool.start)
    return [wait() for wait in list(map(pool.start, jobs))]


def _row(report: Report) -> dict[str, object]:
    """What the list of files shows of one, and where."""
    details, totals = screens.render("row.html", report=report), describe_findings(report.findings)
    return {"group": group_of(report), "rank": rank(report), "totals": totals, "details": details}


def _run(task: Callable[[Selection], Any], pool: WorkerPool, settings: Settings) -> Any:
    """The result of a task on the chosen document, from a worker."""
    jobs, chosen = _jobs(settings), request.form.get("chosen", 0, type=int)
    if not 0 <= chosen < len(jobs):
        abort(400, "The request lacks its document.")
    decisions = request.form.getlist("decisions", json.loads) or [{} for _ in jobs]
    result = pool.start(replace(jobs[chosen], work=partial(Selection(jobs, chosen, decisions).run, task)))()
    if isinstance(result, Report):
        raise UnreadableDocument(result.error)
    return result


def _ticked(name: str) -> bool:
    return request.form.get(name) == "true"


def _opened(targets: Iterable[Target], documents: Expansion) -> Iterator[tuple[dict[str, Any], bytes]]:
    for job in (job_for(target, Settings()) for target in targets):
        yield {"name": job.path, "note": " ".join(job.notes), "error": job.error or ""}, job.data or b""
    for path in (*documents.unread_documents, *documents.other_files):
        yield {"name": path, "passedOver": True}, b""


def _multipart(items: Iterable[tuple[object, bytes]]) -> Response:
    """Descriptions in JSON, each with its bytes, as form data, which a browser takes apart itself."""
    opening = f"--{(boundary := secrets.token_hex(24))}\r\nContent-Disposition: form-data; name="
    heads = f'{opening}"about"\r\n\r\n%s\r\n{opening}"data"; filename="data"\r\n\r\n'
    pieces = (piece for about, data in items for piece in ((heads % to_json(about)).encode(), data, b"\r\n"))
    end = f'{opening}"end"\r\n\r\n\r\n--{boundary}--\r\n'.encode()
    return Response(chain(pieces, [end]), content_type=f"multipart/form-data; boundary={boundary}")
