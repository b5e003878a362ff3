"""Run jobs on an executor of the caller's, whose workers may die, stall or be unable to reach the files."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any

from ooxml_numbering.batch.job import Job, run, run_if_shared, stamp
from ooxml_numbering.batch.pool import WorkerPool, result_within
from ooxml_numbering.model.report import Report

_log = logging.getLogger("ooxml_numbering")
_FAILURES_IN_A_ROW = 3


class Delegation:
    """A file that the executor does not deliver is checked by a local worker, whose verdict is final.

    So the reports do not depend on the executor, and one that breaks as a whole costs only time.
    """

    def __init__(self, executor: Executor, local: WorkerPool, timeout: float) -> None:
        self._executor = executor
        self._local = local
        self._timeout = timeout
        self._pending: set[Future[Any]] = set()
        self._shares_disk = True
        self._failures = 0

    def start(self, job: Job) -> Callable[[], Report]:
        """Start a job, and return the function that waits for its report."""
        expected = stamp(job.absolute)
        if (expected is None and job.data is None) or self._given_up:
            return self._local.start(job)
        future: Future[Any]
        try:
            if self._shares_disk and expected is not None and job.data is None:
                future = self._executor.submit(run_if_shared, job, expected)
            else:
                future = self._executor.submit(run, job.with_data())
        except Exception as error:
            return self._take_back(job, error)
        self._pending.add(future)
        return partial(self._collect, job, future)

    def close(self) -> None:
        """Withdraw the jobs that have not started. The executor stays open, since it is the caller's."""
        for future in self._pending:
            future.cancel()
        self._local.close()

    @property
    def _given_up(self) -> bool:
        return self._failures >= _FAILURES_IN_A_ROW

    def _collect(self, job: Job, future: Future[Report | None]) -> Report:
        try:
            # The clock starts when every earlier file is done, so time spent queuing behind them is not counted.
            report = result_within(future, 0 if self._given_up else self._timeout)
        except Exception as error:
            future.cancel()
            self._pending.discard(future)
            return self._take_back(job, error)()
        self._pending.discard(future)
        if report is None:
            self._shares_disk = False
            return self.start(job)()
        if not self._given_up:
            self._failures = 0
        return report

    def _take_back(self, job: Job, error: Exception) -> Callable[[], Report]:
        self._failures += 1
        if self._failures <= _FAILURES_IN_A_ROW:
            files = "This file and the rest are" if self._given_up else "It is"
            _log.warning("The executor did not deliver %r (%r). %s checked on this machine.", job.path, error, files)
        return self._local.start(job)
