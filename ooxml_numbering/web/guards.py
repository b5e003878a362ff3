"""What keeps a contract on this computer: who may ask, what the page may load, and no temporary files."""

from __future__ import annotations

import io
from typing import IO

from flask import Flask, Request, Response, abort, request

from ooxml_numbering.batch.zips import LARGEST_FILE, LARGEST_TOTAL

LOOPBACK = "127.0.0.1"
LARGEST_UPLOAD = LARGEST_FILE
LARGEST_REQUEST = LARGEST_TOTAL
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


def guard(app: Flask, port: int) -> None:
    app.request_class = _InMemoryRequest
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_PARTS=None, MAX_FORM_MEMORY_SIZE=None)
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
