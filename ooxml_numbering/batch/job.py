"""The work on one file, as a value that can be sent to any process or machine."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import file_digest, sha256
from typing import Any

from ooxml_numbering.errors import SHORT_OF_MEMORY, OoxmlNumberingError, SettingsError, UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.settings import Settings

Start = Callable[["Job"], Callable[[], Any]]
"""Starts a job, and returns the function that waits for its result."""


def check_file(job: Job) -> Report:
    from ooxml_numbering.api import check  # a parent that only hands out jobs need not load the rules

    against = job.against.source() if job.against else None
    return job.finished(check(job.source(), settings=job.settings, against=against))


def reports_together(parts: list[Job], settings: Settings, start: Start) -> list[Report]:
    """Check the files of one contract as one job. If that job fails, each of them gives its reason."""
    result = start(Job("", "", settings, work=partial(_check_as_one, parts)))()
    reports = [result] * len(parts) if isinstance(result, Report) else result
    return [
        part.failed(part.error or report.error) if report.error else part.finished(report)
        for part, report in zip(parts, reports, strict=True)
    ]


def _check_as_one(parts: list[Job], whole: Job) -> list[Report]:
    from ooxml_numbering.together import check_together

    sources = [part.path if part.data is None else NamedBytes(part.data, part.path) for part in parts]
    return check_together(sources, settings=whole.settings)


@dataclass(frozen=True, slots=True)
class Job:
    path: str
    """As the report gives it."""
    absolute: str
    """For opening, since a worker may stand in another folder."""
    settings: Settings
    """Already narrowed to this path."""
    data: bytes | None = None
    """The content of a file that is not on disk, or that a worker cannot reach."""
    against: Job | None = None
    """The earlier draft, with its content."""
    notes: tuple[str, ...] = ()
    error: str | None = None
    """Why it cannot be read, when that is known without opening it."""
    work: Callable[[Job], Any] = check_file
    """A function that a worker can import. It must not return ``None``, which stands for a worker that died."""

    def source(self) -> str | NamedBytes:
        """Raises ``UnreadableDocument`` for a file that is known to be so."""
        if self.error:
            raise UnreadableDocument(self.error)
        return self.absolute if self.data is None else NamedBytes(self.data, self.absolute)

    def failed(self, reason: str) -> Report:
        return Report(self.path, "unreadable", reason, digest=self._digest())

    def finished(self, report: Report) -> Report:
        return replace(report, path=self.path, notes=[*self.notes, *report.notes], digest=self._digest())

    def _digest(self) -> str | None:
        if self.data is not None:
            return sha256(self.data).hexdigest() if self.data else None
        if os.path.isfile(self.absolute):  # a pipe cannot be read again
            with suppress(OSError), open(self.absolute, "rb") as stream:
                return file_digest(stream, sha256).hexdigest()
        return None


def run(job: Job) -> Any:
    """The job's result. Whatever goes wrong with the file gives a report that says so, and the scan goes on."""
    try:
        return job.work(job)
    except SettingsError:
        raise
    except OoxmlNumberingError as error:
        return job.failed(str(error))
    except MemoryError:
        return job.failed(SHORT_OF_MEMORY)
    except Exception as error:
        return job.failed(
            f"A fault in ooxml-numbering stopped the check of this file ({type(error).__name__}: {error}). "
            "Please report it; ooxml_numbering.check() on the file gives the traceback."
        )
