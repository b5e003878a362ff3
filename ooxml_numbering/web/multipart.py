"""An answer that holds JSON and files together. It is multipart/form-data, which a browser takes apart itself."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator

from flask import Response

from ooxml_numbering.model.records import to_json


def multipart(items: Iterable[tuple[object, bytes]]) -> Response:
    """Each item is a description, sent as the field ``about``, and its bytes, sent as the file ``data``."""
    boundary = secrets.token_hex(24)

    def pieces() -> Iterator[bytes]:
        opening = f"--{boundary}\r\nContent-Disposition: form-data; name="
        for about, data in items:
            yield f'{opening}"about"\r\n\r\n{to_json(about)}\r\n{opening}"data"; filename="data"\r\n\r\n'.encode()
            yield data
            yield b"\r\n"
        yield f'{opening}"end"\r\n\r\n\r\n--{boundary}--\r\n'.encode()

    return Response(pieces(), content_type=f"multipart/form-data; boundary={boundary}")
