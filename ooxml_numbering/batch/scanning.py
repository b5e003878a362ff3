"""The scan: many files in flight, and their reports handed out in path order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Protocol

from ooxml_numbering.batch.job import Job, reports_together, run
from ooxml_numbering.batch.paths import Expansion, Paths, Target
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.settings import Settings, or_default

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_TIMEOUT = 300.0
_LONGEST_TIMEOUT = 1e6  # timers refuse infinity
_AHEAD_PER_JOB = 16
"""Enough files in flight to keep the other workers busy behind a long one, and few enough to bound memory."""


class _Runner(Protocol):
    def start(self, job: Job) -> Callable[[], Report]: ...

    def close(self) -> None: ...


def scan(
    paths: Paths,
    *,
    settings: Settings | None = None,
    executor: Executor | None = None,
    exclude: Sequence[str] = (),
    jobs: int | None = None,
    timeout: float | None = None,
    via_libreoffice: bool = False,
) -> Generator[Report, None, None]:
    """A report for each document in these files, folders, zips and globs, in path order, as each is ready.

    A file that cannot be checked gives a report whose status is ``"unreadable"``. The work is done by ``jobs``
    processes, by default one for each core. Given an ``executor``, it is done there, and ``jobs`` says how many
    workers to keep busy. ``timeout`` is the seconds allowed for one file, by default 300. A lone file is checked
    in this process with no limit, unless a timeout or an executor is given. With ``via_libreoffice``, an installed
    LibreOffice converts .doc, .rtf and .odt files first.
    """
    settings = or_default(settings)
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}.")
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be a number of seconds above 0, not {timeout}.")
    if settings.named_types:
        from ooxml_numbering.rules.registry import all_rules

        settings.require_types([rule.name for rule in all_rules()])
    targets: Iterable[Target] = Expansion(paths, settings=settings, exclude=exclude)
    if via_libreoffice:
        from ooxml_numbering.batch.libreoffice import converted, find_program

        targets = converted(targets, find_program(), timeout)
    return scan_targets(targets, settings, executor=executor, jobs=jobs, timeout=timeout)


def scan_targets(
    targets: Iterable[Target],
    settings: Settings,
    *,
    executor: Executor | None,
    jobs: int | None,
    timeout: float | None,
    prepare: Callable[[Target, Settings], Job] | None = None,
) -> Generator[Report, None, None]:
    """As ``scan``, for paths that have been expanded. ``prepare`` takes the place of ``job_for``."""
    remaining = iter(targets)
    first = list(islice(remaining, 2))
    runner: _Runner = _InProcess()
    jobs = jobs or cores()
    if len(first) > 1 or executor is not None or timeout is not None:
        runner = _parallel_runner(executor, jobs, min(timeout or DEFAULT_TIMEOUT, _LONGEST_TIMEOUT))
    in_flight: deque[Callable[[], Report]] = deque()
    with closing(runner):
        for target in chain(first, remaining):
            try:
                in_flight.append(runner.start((prepare or job_for)(target, settings)))
            except UnreadableDocument as error:
                in_flight.append(partial(Report, target.path, "unreadable", str(error)))
            if len(in_flight) >= jobs * _AHEAD_PER_JOB:
                yield in_flight.popleft()()
        while in_flight:
            yield in_flight.popleft()()


def scan_together(
    targets: Iterable[Target], settings: Settings, timeout: float | None
) -> Generator[Report, None, None]:
    """The reports on the files of one contract. They are one piece of work, with the time limit of one file."""
    jobs = [contract_part(target, settings) for target in targets]
    with closing(_parallel_runner(None, 1, min(timeout, _LONGEST_TIMEOUT)) if timeout else _InProcess()) as runner:
        reports = reports_together(jobs, settings, runner.start) if jobs else []
    yield from reports


def contract_part(target: Target, settings: Settings) -> Job:
    """One that is unreadable stays among the others, so that it is not taken for a missing schedule."""
    try:
        return job_for(target, settings)
    except UnreadableDocument as error:
        return Job(target.path, target.path, settings, b"", error=str(error))


def job_for(target: Target, settings: Settings) -> Job:
    """Raises ``UnreadableDocument`` for a target that is known to be so."""
    if target.error:
        raise UnreadableDocument(target.error)
    absolute, data = os.path.join(os.getcwd(), target.path), target.read() if target.read else None
    return Job(target.path, absolute, settings.for_path(target.path), data, notes=target.notes)


class _InProcess:
    def start(self, job: Job) -> Callable[[], Report]:
        return partial(run, job)

    def close(self) -> None:
        pass


def _parallel_runner(executor: Executor | None, jobs: int, timeout: float) -> _Runner:
    from ooxml_numbering.batch.delegation import Delegation
    from ooxml_numbering.batch.pool import WorkerPool

    if executor is None:
        return WorkerPool(jobs, timeout)
    return Delegation(executor, WorkerPool(min(jobs, cores()), timeout), timeout)


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
