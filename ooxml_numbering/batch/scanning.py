"""The scan: many files in flight, and their reports handed out in path order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from ooxml_numbering.batch.job import Job, Start, reports_together, run
from ooxml_numbering.batch.kinds import suffix_of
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
    require_known_types(settings)
    targets: Iterable[Target] = Expansion(paths, settings, [exclude] if isinstance(exclude, str) else exclude)
    if via_libreoffice:
        from ooxml_numbering.batch.libreoffice import converted, find_program

        targets = converted(targets, find_program(), timeout)
    return run_jobs((job_for(each, settings) for each in targets), executor, jobs, timeout)


def run_jobs(
    jobs: Iterable[Job], executor: Executor | None, workers: int | None, timeout: float | None
) -> Generator[Report, None, None]:
    """As ``scan``, for documents that have been found."""
    first, workers = list(islice(remaining := iter(jobs), 2)), workers or cores()
    in_flight: deque[Callable[[], Report]] = deque()
    with _starter(first, executor, workers, timeout or (DEFAULT_TIMEOUT if first[1:] or executor else None)) as start:
        for job in chain(first, remaining):
            in_flight.append(partial(job.failed, job.error) if job.error else start(job))
            if len(in_flight) >= workers * _AHEAD_PER_JOB:
                yield in_flight.popleft()()
        while in_flight:
            yield in_flight.popleft()()


def run_together(jobs: Iterable[Job], settings: Settings, timeout: float | None) -> Generator[Report, None, None]:
    """The reports on the files of one contract. They are one piece of work, with the time limit of one file."""
    with _starter(parts := list(jobs), None, 1, timeout) as start:
        yield from reports_together(parts, settings, start)


def job_for(target: Target, settings: Settings) -> Job:
    """One that is unreadable has its ``error``. Among the files of one contract, it is then no missing schedule."""
    try:
        source = target.source()
    except UnreadableDocument as error:
        return Job(target.path, target.path, settings, b"", error=str(error))
    absolute, data = os.path.join(os.getcwd(), target.path), None if isinstance(source, str) else source.getvalue()
    return Job(target.path, absolute, settings.for_path(target.path), data, notes=target.notes)


@contextmanager
def _starter(jobs: list[Job], executor: Executor | None, workers: int, timeout: float | None) -> Iterator[Start]:
    """What starts a job: in workers that end with the block or, with no time limit, in this process."""
    # The PDF library is native code that could crash or hang, so it runs in a worker even for one file.
    if timeout is None and not any(suffix_of(job.path) == ".pdf" for job in jobs):
        yield lambda job: partial(run, job)
        return
    from ooxml_numbering.batch import cluster, pool

    timeout = min(timeout or DEFAULT_TIMEOUT, _LONGEST_TIMEOUT)
    local = pool.WorkerPool(workers if executor is None else min(workers, cores()), timeout)
    with closing(local), closing(cluster.Delegation(executor, local, timeout) if executor else local) as runner:
        yield runner.start


def require_known_types(settings: Settings) -> None:
    """Raise ``SettingsError`` for a misspelt type before any file is read."""
    if settings.named_types:
        from ooxml_numbering.rules.registry import all_rules

        settings.require_types([rule.name for rule in all_rules()])


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
