"""An executor on a Dask cluster."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, NamedTuple

from ooxml_numbering import __version__
from ooxml_numbering.errors import OoxmlNumberingError

CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


class ClusterError(OoxmlNumberingError):
    """A Dask cluster cannot be used."""


class Cluster(NamedTuple):
    executor: Executor
    threads: int
    """How many files it can work on at once."""


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """The cluster whose scheduler is at this address, once it has a worker."""
    try:
        import distributed
    except ImportError:
        raise ClusterError("A scan on a cluster needs Dask: pip install 'ooxml-numbering[cluster]'") from None
    untyped: Any = distributed
    try:
        client = untyped.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ClusterError(f"No Dask scheduler answers at {address} ({error}). Check the address.") from None
    with _without_closing_noise(), client:
        _require_package(client, address)
        # Without pure=False, Dask would answer for an edited file with the result that it still holds.
        yield Cluster(client.get_executor(pure=False), max(1, sum(client.nthreads().values())))


@contextmanager
def _without_closing_noise() -> Iterator[None]:
    """Dask's event loop logs a traceback for each message that was on its way when a scan was stopped."""
    levels = {log: log.level for log in map(logging.getLogger, ("tornado.application", "distributed.batched"))}
    for log in levels:
        log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


def _require_package(client: Any, address: str) -> None:
    def installed_version() -> str | None:  # nested, so that it travels by value to a node without this package
        try:
            import ooxml_numbering
        except ImportError:
            return None
        return ooxml_numbering.__version__

    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise ClusterError(f"The Dask scheduler at {address} has no workers. Start some, and try again.") from None
    # The scheduler unpickles each task to build its graph, so it needs the package as the workers do.
    versions = {f"scheduler at {address}": client.run_on_scheduler(installed_version)}
    versions |= {f"worker at {at}": version for at, version in client.run(installed_version, on_error="ignore").items()}
    for node, version in versions.items():
        if version != __version__:
            has = f"version {version} of ooxml-numbering" if version else "no ooxml-numbering"
            raise ClusterError(
                f"The Dask {node} has {has}. Install version {__version__} on the scheduler and on every worker."
            )
