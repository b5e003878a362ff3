"""One file's check, as a value that can be sent to any process or machine."""

from __future__ import annotations

import io
import os
from dataclasses import dataclass, replace
from pathlib import Path

from ooxml_numbering.errors import SettingsError, UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import load
from ooxml_numbering.settings import Settings

Stamp = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Job:
    path: str
    """As the report gives it."""
    absolute: str
    """For opening, since a worker may stand in another folder."""
    settings: Settings
    """Already narrowed to this path."""
    data: bytes | None = None
    """The file's content, for a worker that cannot reach it."""

    def with_data(self) -> Job:
        return replace(self, data=Path(self.absolute).read_bytes())

    def failed(self, reason: str) -> Report:
        return Report(self.path, "unreadable", reason)


class _NamedBytes(io.BytesIO):
    """Text formats are known by the name of the file."""

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(data)
        self.name = name


def run(job: Job) -> Report:
    """The job's report. Whatever goes wrong with the file is a report too, so that the scan goes on."""
    from ooxml_numbering.api import check_document  # a parent that only hands out jobs need not load the rules

    source = job.absolute if job.data is None else _NamedBytes(job.data, job.absolute)
    try:
        return check_document(load(source, encoding=job.settings.encoding), job.settings, job.path)
    except SettingsError:
        raise
    except UnreadableDocument as error:
        return job.failed(str(error))
    except MemoryError:
        return job.failed("There was not enough memory to check this file. Try fewer jobs, or split the file.")
    except Exception as error:
        return job.failed(
            f"A fault in ooxml-numbering stopped the check of this file ({type(error).__name__}: {error}). "
            "Please report it; ooxml_numbering.check() on the file gives the traceback."
        )


def run_if_shared(job: Job, expected: Stamp) -> Report | None:
    """The job's report, or ``None`` if what lies at its path here is not the file that the sender sees."""
    return run(job) if stamp(job.absolute) == expected else None


def stamp(path: str) -> Stamp | None:
    """What tells a readable file from another with the same path on another disk."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    readable = os.path.isfile(path) and os.access(path, os.R_OK)
    return (status.st_size, status.st_mtime_ns, status.st_ctime_ns) if readable else None
