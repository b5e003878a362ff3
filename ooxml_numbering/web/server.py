"""Run the page on loopback."""

from __future__ import annotations

import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from waitress.server import create_server

from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.libreoffice import find_program
from ooxml_numbering.batch.pool import WorkerPool
from ooxml_numbering.batch.scanning import cores
from ooxml_numbering.errors import OoxmlNumberingError
from ooxml_numbering.settings import Settings
from ooxml_numbering.web import screens
from ooxml_numbering.web.app import create_app
from ooxml_numbering.web.guards import LARGEST_REQUEST, LOOPBACK

_THREADS = 8


class Server(NamedTuple):
    address: str
    run: Callable[[], None]
    """Answers requests until Ctrl-C."""


@contextmanager
def listening(port: int, settings: Settings, timeout: float, *, via_libreoffice: bool = False) -> Iterator[Server]:
    """Port 0 stands for any that is free."""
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
        server = create_server(
            create_app(port, pool, settings, libreoffice, timeout),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=LARGEST_REQUEST,
            # Beyond these sizes waitress would put a request or an answer in a temporary file.
            inbuf_overflow=2 * LARGEST_REQUEST,
            outbuf_overflow=2 * LARGEST_REQUEST,
        )
        yield Server(f"http://{LOOPBACK}:{port}/", server.run)
