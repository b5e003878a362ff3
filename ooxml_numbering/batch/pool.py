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
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar, cast

from ooxml_numbering.batch import worker
from ooxml_numbering.batch.job import Job, run

_ATTEMPTS = 2
"""A worker can die for reasons that have nothing to do with its file, so the file gets a second one."""
_START_SECONDS = 60
_DIED = "The process that was checking this file died twice, perhaps for lack of memory. Check the file on its own."
_WAKE_SECONDS = 0.2

Result = TypeVar("Result")


def result_within(future: Future[Result], seconds: float = math.inf) -> Result:
    """The future's result, waited for in short spells, since on Windows Ctrl-C does not break into a wait."""
    deadline = time.monotonic() + seconds
    while not future.done() and time.monotonic() < deadline:
        wait([future], _WAKE_SECONDS)
    return future.result(0)


class _Process:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(os.path.abspath(entry) for entry in sys.path)},
            # Out of the terminal's reach, so that Ctrl-C comes to the parent alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self.timed_out = False

    def wait_until_ready(self) -> bool:
        timer = self._kill_after(_START_SECONDS)
        try:
            return any(line.endswith(worker.READY) for line in self._answers)  # a start-up script may print first
        finally:
            timer.cancel()

    def ask(self, job: Job, timeout: float) -> object:
        """The worker's answer, or ``None`` if it died or was killed for taking too long."""
        timer = self._kill_after(timeout)
        try:
            pickle.dump((job, timeout), self._jobs)
            self._jobs.flush()
            return pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        finally:
            timer.cancel()
            timer.join()

    def kill(self) -> None:
        self._process.kill()

    def dispose(self) -> None:
        self.kill()
        self._process.wait()
        with suppress(OSError):
            self._jobs.close()
        self._answers.close()

    def _kill_after(self, seconds: float) -> threading.Timer:
        def expire() -> None:
            self.timed_out = True
            self.kill()

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        return timer


class WorkerPool:
    """Up to ``size`` workers, started when there is work for them."""

    def __init__(self, size: int, timeout: float) -> None:
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="ooxml-numbering")
        self._timeout = timeout
        self._idle: SimpleQueue[_Process] = SimpleQueue()
        self._alive: set[_Process] = set()
        self._lock = threading.Lock()
        self._closed = False
        # A frozen program has no interpreter to start: sys.executable is the program itself.
        self._can_start = bool(sys.executable) and not getattr(sys, "frozen", False)

    def start(self, job: Job) -> Callable[[], Any]:
        """Start a job, and return the function that waits for its result."""
        return partial(result_within, self._threads.submit(self._check, job))

    def close(self) -> None:
        """Drop the waiting jobs and end the workers, without waiting for the files that they are on."""
        with self._lock:
            self._closed = True
            for process in self._alive:
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in list(self._alive):
            self._dispose(process)

    def _check(self, job: Job) -> Any:
        for attempt in range(_ATTEMPTS):
            process = self._start() if attempt else self._take()
            if process is None:
                return job.failed("The scan was stopped.") if self._closed else run(job)
            answer = process.ask(job, self._timeout)
            if answer is None or process.timed_out:
                self._dispose(process)
            else:
                self._idle.put(process)
            if isinstance(answer, Exception):
                raise answer
            if answer is not None:
                return answer
            if process.timed_out:
                return job.failed(
                    f"The check was stopped at its time limit of {self._timeout:g} s. Give it a longer timeout."
                )
        return job.failed(_DIED)

    def _take(self) -> _Process | None:
        try:
            return self._idle.get_nowait()
        except Empty:
            return self._start()

    def _start(self) -> _Process | None:
        """A new worker, or ``None`` where none can be started. The files are then checked in this process."""
        for _ in range(_ATTEMPTS):
            with self._lock:
                if self._closed or not self._can_start:
                    return None
                try:
                    process = _Process()
                except OSError:
                    continue
                self._alive.add(process)
            if process.wait_until_ready():
                return process
            self._dispose(process)
        self._can_start = False
        return None

    def _dispose(self, process: _Process) -> None:
        process.dispose()
        with self._lock:
            self._alive.discard(process)
