"""A progress bar on standard error that makes way for results on the same terminal."""

from __future__ import annotations

import os
import sys
import time

_BAR_WIDTH = 24
_REDRAW_SECONDS = 0.1


class Progress:
    """Shows nothing unless standard error is a terminal and there are several files."""

    def __init__(self, files: int) -> None:
        self._total = files if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" else 0
        self._drawn = ""
        self._drawn_at = 0.0

    def show(self, done: int) -> None:
        if self._total < 2 or (self._drawn and time.monotonic() - self._drawn_at < _REDRAW_SECONDS):
            return
        filled = min(_BAR_WIDTH, _BAR_WIDTH * done // self._total)
        self._drawn = f"[{'#' * filled:-<{_BAR_WIDTH}}] {done:,} of {self._total:,} files"
        self._drawn_at = time.monotonic()
        self._write(self._drawn)

    def clear(self) -> None:
        if self._drawn:
            self._write(" " * len(self._drawn + "^C") + "\r")
            self._drawn = ""

    def _write(self, text: str) -> None:
        sys.stderr.write("\r" + text)
        sys.stderr.flush()
