"""Run jobs on a Dask cluster or another executor, whose workers may die, stall or be unable to reach the files."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ooxml_numbering import __version__
from ooxml_numbering.batch.job import Job, run
from ooxml_numbering.batch.pool import WorkerPool, result_within
from ooxml_numbering.errors import OoxmlNumberingError
from ooxml_numbering.model.report import Report

CONNECT_SECONDS, _WORKER_SECONDS = 10, 60
_FAILURES_IN_A_ROW = 3


class Delegation:
    """Hands jobs to an executor. One that it does not deliver is run by a local worker, so no report depends on it."""

    def __init__(self, executor: Executor, local: WorkerPool, timeout: float) -> None:
        self._executor, self._local, self._timeout = executor, local, timeout
        self._pending: set[Future[Any]] = set()
        self._shares_disk = True
        self._attempts_left = _FAILURES_IN_A_ROW

    def start(self, job: Job) -> Callable[[], Report]:
        """Start a job, and return the function that waits for its report."""
        expected = stamp(job.absolute) if job.data is None else None
        if (expected is None and job.data is None) or not self._attempts_left:
            return self._local.start(job)
        try:
            if expected and not self._shares_disk:
                job, expected = replace(job, data=Path(job.absolute).read_bytes()), None
            self._pending.add(future := self._executor.submit(_run_if_shared, job, expected))
        except Exception as error:
            return self._take_back(job, error)
        return partial(self._collect, job, future)

    def close(self) -> None:
        """Withdraw the jobs that have not started. The executor stays open, since it is the caller's."""
        for future in self._pending:
            future.cancel()

    def _collect(self, job: Job, future: Future[Any]) -> Report:
        try:
            # The clock starts when every earlier file is done, so time spent queuing behind them is not counted.
            report: Report | None = result_within(future, self._timeout if self._attempts_left else 0)
        except Exception as error:
            future.cancel()
            report = self._take_back(job, error)()
        else:
            self._attempts_left = self._attempts_left and _FAILURES_IN_A_ROW
        self._pending.discard(future)
        self._shares_disk &= report is not None
        return report or self.start(job)()

    def _take_back(self, job: Job, error: Exception) -> Callable[[], Report]:
        if self._attempts_left:
            self._attempts_left -= 1
            files = "It is" if self._attempts_left else "This file and the rest are"
            message = "The executor did not deliver %r (%r). %s checked on this machine."
            logging.getLogger("ooxml_numbering").warning(message, job.path, error, files)
        return self._local.start(job)


def stamp(path: str) -> tuple[int, int, int] | None:
    """What tells a readable file from another with the same path on another disk."""
    status = os.stat(path) if os.path.isfile(path) and os.access(path, os.R_OK) else None
    return status and (status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _run_if_shared(job: Job, expected: object) -> Any:
    """The job's report, or ``None`` if what lies at its path here is not the file that the sender sees."""
    return run(job) if expected is None or stamp(job.absolute) == expected else None


@contextmanager
def connect(address: str) -> Iterator[tuple[Executor, int]]:
    """The Dask cluster whose scheduler is at this address, and how many files it can work on at once."""
    try:
        client = import_module("distributed").Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ImportError:
        raise OoxmlNumberingError("A scan on a cluster needs Dask: pip install 'ooxml-numbering[cluster]'") from None
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise OoxmlNumberingError(f"No Dask scheduler answers at {address} ({error}). Check the address.") from None
    with ExitStack() as stack, client:
        # Dask logs a traceback for each message that was on its way when a scan was stopped.
        for log in map(logging.getLogger, ("tornado.application", "distributed.batched")):
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL)
        _require_package(client, address)
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))


def _require_package(client: Any, address: str) -> None:
    def version() -> str:  # nested, so that it travels by value to a node without this package
        try:
            return f"version {import_module('ooxml_numbering').__version__}"
        except ImportError:
            return "no version"

    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise OoxmlNumberingError(f"The Dask scheduler at {address} has no workers. Start some.") from None
    # The scheduler unpickles each task to build its graph, so it needs the package as the workers do.
    nodes = {f"scheduler at {address}": client.run_on_scheduler(version)}
    nodes |= {f"worker at {at}": has for at, has in client.run(version, on_error="ignore").items()}
    for node, has in nodes.items():
        if has != version():
            raise OoxmlNumberingError(f"The Dask {node} has {has} of ooxml-numbering. Install {__version__} there.")
