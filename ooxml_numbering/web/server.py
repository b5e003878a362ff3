"""Run the page so that a contract stays on this computer: on loopback, for no other site, with no temporary file."""

from __future__ import annotations

import io
import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import IO

from flask import Flask, Request, Response, abort, request
from waitress.server import create_server

from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.libreoffice import find_program
from ooxml_numbering.batch.pool import WorkerPool
from ooxml_numbering.batch.scanning import cores
from ooxml_numbering.batch.zips import LARGEST_TOTAL
from ooxml_numbering.errors import OoxmlNumberingError
from ooxml_numbering.settings import Settings
from ooxml_numbering.web import screens
from ooxml_numbering.web.app import create_app

_THREADS = 8
LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _InMemoryRequest(Request):
    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        return io.BytesIO()  # werkzeug would put a large upload in a temporary file


def _guard(app: Flask, port: int) -> None:
    app.request_class = _InMemoryRequest
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_TOTAL, MAX_FORM_PARTS=None, MAX_FORM_MEMORY_SIZE=None)
    hosts = {name + ("" if port == 80 else f":{port}") for name in (LOOPBACK, "localhost")}

    @app.before_request
    def refuse_strangers() -> None:
        # Another site can point its own name at this address (DNS rebinding), or post to it from a page of its own.
        host = request.headers.get("Host", "").lower()
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "This page answers only at its own address on this computer.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


@contextmanager
def listening(
    port: int, settings: Settings, timeout: float, *, via_libreoffice: bool = False
) -> Iterator[tuple[str, Callable[[], None]]]:
    """The address, and what answers requests until Ctrl-C. Port 0 stands for any that is free."""
    libreoffice = find_program() if via_libreoffice else None
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise OoxmlNumberingError(
            f"Port {port} cannot be used ({reason}). Give another, or leave --port out."
        ) from None
    with listener, closing(WorkerPool(max(2, min(cores(), _THREADS // 2)), timeout)) as pool:
        pool.start(Job("", "", settings, work=screens.warm_up))
        port = listener.getsockname()[1]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a batch is meant to queue
        _guard(app := create_app(pool, settings, libreoffice, timeout), port)
        server = create_server(
            app,
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=LARGEST_TOTAL,
            # Beyond these sizes waitress would put a request or an answer in a temporary file.
            inbuf_overflow=2 * LARGEST_TOTAL,
            outbuf_overflow=2 * LARGEST_TOTAL,
        )
        yield f"http://{LOOPBACK}:{port}/", server.run
