"""Hold off Python's cycle collector while one document is read and checked."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collection_paused() -> Iterator[None]:
    """The model is many small objects that all live to the end, so scanning them again and again finds nothing.

    It costs a sixth of a check. Only the call that paused the collector resumes it, so that threads which overlap
    cannot keep it off, and a program that has switched it off finds it still off.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
