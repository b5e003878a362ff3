"""Worker processes on this machine, any one of which can be killed without harm to the others.

``ProcessPoolExecutor`` will not do: it cannot stop one task, it breaks as a whole when a worker dies, and its spawned
workers run the caller's script again. These are fresh interpreters on every system, each tended by one thread.
"""

from __future__ import annotations

import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from ooxml_numbering.batch import worker
from ooxml_numbering.batch.job import Job, run

_ATTEMPTS = 2
"""A worker can die for reasons that have nothing to do with its file, so the file gets a second one."""
_START_SECONDS, _WAKE_SECONDS = 60, 0.2
_DIED = "The process that was checking this file died twice, perhaps for lack of memory. Check the file on its own."

Answer = TypeVar("Answer")


def result_within(future: Future[Any], seconds: float = math.inf) -> Any:
    """The future's result, waited for in short spells, since on Windows Ctrl-C does not break into a wait."""
    deadline = time.monotonic() + seconds
    while not future.done() and time.monotonic() < deadline:
        wait([future], _WAKE_SECONDS)
    return future.result(0)


class WorkerPool:
    """Up to ``size`` workers, started when there is work for them. Where none can start, this process does the work."""

    def __init__(self, size: int, timeout: float) -> None:
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="ooxml-numbering")
        self._timeout = timeout
        self._by_thread: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._closed = False
        self._can_start = bool(sys.executable) and not getattr(sys, "frozen", False)  # which has no interpreter

    def start(self, job: Job) -> Callable[[], Any]:
        """Start a job, and return the function that waits for its result."""
        return partial(result_within, self._threads.submit(self._run, job))

    def close(self) -> None:
        """Drop the waiting jobs and end the workers, without waiting for the files that they are on."""
        with self._lock:
            self._closed = True
            for process in self._by_thread.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._by_thread.values():
            _end(process)

    def _run(self, job: Job) -> Any:
        for _ in range(_ATTEMPTS):
            if (process := self._worker() or self._worker()) is None:
                self._can_start = False
                return job.failed("The scan was stopped.") if self._closed else run(job)
            deadline = time.monotonic() + self._timeout
            answer = _within(self._timeout, process, partial(self._ask, process, job))
            if isinstance(answer, Exception):
                raise answer
            if answer is not None:
                return answer
            if time.monotonic() >= deadline - _WAKE_SECONDS:  # clocks tick coarsely on Windows
                return job.failed(f"The check was stopped at its time limit of {self._timeout:g} s. Raise the timeout.")
        return job.failed(_DIED)

    def _ask(self, process: Any, job: Job) -> Any:
        pickle.dump((job, self._timeout), process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)

    def _worker(self) -> subprocess.Popen[bytes] | None:
        """That of this thread, started if need be."""
        with self._lock:
            if process := self._by_thread.get(threading.get_ident()):
                if process.poll() is None:
                    return process
                _end(process)
            if self._closed or not self._can_start:
                return None
            try:
                process = self._by_thread[threading.get_ident()] = subprocess.Popen(
                    [sys.executable, "-P", "-m", worker.__name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                    start_new_session=True,  # so that Ctrl-C comes to the parent alone
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            except OSError:
                return None
        ready = (process for line in process.stdout or () if line.endswith(worker.READY))  # a script may print first
        return _within(_START_SECONDS, process, lambda: next(ready, None))


def _within(seconds: float, process: subprocess.Popen[bytes], read: Callable[[], Answer]) -> Answer | None:
    """What is read from a worker. If nothing comes in time, the worker is ended."""
    timer, answer = threading.Timer(seconds, process.kill), None
    timer.daemon = True
    timer.start()
    try:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            answer = read()
    finally:
        timer.cancel()
        if answer is None:
            _end(process)
    return answer


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # which closes its pipes, and waits
        process.kill()
