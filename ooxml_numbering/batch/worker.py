"""A worker process: it reads pickled jobs from standard input and answers each on standard output."""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
from contextlib import suppress
from importlib import import_module

from ooxml_numbering.batch.job import run
from ooxml_numbering.collector import collect_seldom
from ooxml_numbering.errors import SettingsError

READY = b"ooxml-numbering worker\n"
_GRACE_SECONDS = 10


def serve() -> None:
    """Work until the parent closes the pipe, or dies."""
    # The pipes are moved aside, so that nothing which reads or prints during a check can garble them.
    with open(os.dup(0), "rb") as jobs, open(os.dup(1), "wb") as answers, open(os.devnull, "r+b") as nowhere:
        os.dup2(nowhere.fileno(), 0)
        os.dup2(nowhere.fileno(), 1)
        import_module("ooxml_numbering.api")  # now, so that it does not count against the first file's time
        collect_seldom()
        answers.write(READY)
        with suppress(EOFError):
            while True:
                answers.flush()
                gc.collect()  # an idle worker holds no document
                job, timeout = pickle.load(jobs)
                # The parent enforces the time limit. This ends a stuck worker whose parent was killed.
                faulthandler.dump_traceback_later(timeout + _GRACE_SECONDS, exit=True, file=nowhere)
                try:
                    answer: object = run(job)
                except SettingsError as error:
                    answer = error
                faulthandler.cancel_dump_traceback_later()
                pickle.dump(answer, answers)
                del job, answer


if __name__ == "__main__":
    serve()
