"""Let Ctrl-C stop a scan at once, but never in the middle of a report's record."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Interrupts:
    """While it is entered, Ctrl-C and a request to terminate (as from a cancelled CI job) raise KeyboardInterrupt."""

    def __init__(self) -> None:
        self._holding = False
        self._held = False

    def __enter__(self) -> Interrupts:
        is_main = threading.current_thread() is threading.main_thread()
        wanted = [number for number in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(number) != signal.SIG_IGN]
        self._previous = {number: signal.signal(number, self._handle) for number in wanted if is_main}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Put off the first signal until the block ends. A second gets through, in case the output is stuck."""
        self._holding, self._held = True, False
        try:
            yield
        finally:
            self._holding = False
        if self._held:
            raise KeyboardInterrupt

    def _handle(self, *_: object) -> None:
        if self._held or not self._holding:
            raise KeyboardInterrupt
        self._held = True
