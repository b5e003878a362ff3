"""Results to standard output, notes to standard error, and the exit status."""

from __future__ import annotations

import io
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

import click

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.report.plain_text import counted, one_line
from ooxml_numbering.report.writer import describe_passed_over

if TYPE_CHECKING:
    from ooxml_numbering.batch.paths import Expansion
    from ooxml_numbering.model.report import Report
    from ooxml_numbering.read.load import NamedBytes
    from ooxml_numbering.report.text import TextWriter

EXIT_FINDINGS = 1
EXIT_TROUBLE = 2
"""A file was unreadable, or the call was wrong."""
EXIT_INTERRUPTED = 130
EXIT_NO_READER = 141
"""What a shell reports for any program whose reader has gone, as with ``| head``."""
_REPEATED_NOTES = 3
_LISTED_DOCUMENTS = 20
_NARROWEST, _WIDEST = 50, 110


class Failure(click.ClickException):
    """Ends the command with a message and exit status 2. The library's own errors need no wrapping in it."""

    exit_code = EXIT_TROUBLE

    def __init__(self, message: str) -> None:
        super().__init__(one_line(message))


def prepare_streams() -> None:
    """Write the same bytes whatever the locale or the system, and nowhere if the caller has closed a stream."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def drop_unwritten() -> None:
    """Python would try a broken stream once more as it exits, complain, and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())


def echo(line: str = "") -> None:
    """Print one line of a result. It may hold text from a document, which a terminal then cannot obey."""
    sys.stdout.write(one_line(line) + "\n")


def note(line: str) -> None:
    """Print one line on standard error."""
    sys.stdout.flush()
    click.echo(one_line(line), err=True)


def echo_json(value: object) -> None:
    from ooxml_numbering.model.records import to_json

    sys.stdout.write(to_json(value, indent=2) + "\n")


def echo_report(report: Report) -> None:
    """Print a report's findings as ``check`` does, with its notes on standard error and no totals."""
    text_writer(sys.stdout).add(report)
    echo_notes(report)


def echo_notes(report: Report) -> None:
    Notes().add(report)


class Notes:
    """Prints the notes of reports. One that many files share is printed a few times, and then only counted."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, report: Report) -> None:
        for text in report.notes:
            self._counts[text] += 1
            if self._counts[text] <= _REPEATED_NOTES:
                note(f"Note on {report.path or 'the document'}: {text}")

    def finish(self) -> None:
        for text, count in self._counts.items():
            if count > _REPEATED_NOTES:
                note(f"Note on {counted(count - _REPEATED_NOTES, 'more file')}: {text}")


def note_passed_over(documents: Expansion) -> None:
    if documents.unread_documents or documents.other_files:
        note(describe_passed_over(documents.unread_documents, documents.other_files))
    for path in documents.unread_documents[:_LISTED_DOCUMENTS]:
        note(f"  {path}")


def source_of(path: str) -> str | NamedBytes:
    """A command's argument as a source, with "-" for standard input."""
    from ooxml_numbering.batch.paths import STANDARD_INPUT, standard_input

    return standard_input().source() if path == STANDARD_INPUT else path


def text_writer(stream: TextIO) -> TextWriter:
    """The text report: folded and in colour on a terminal, and plain elsewhere. Only a file gets the notes."""
    from ooxml_numbering.report.text import TextWriter

    width = terminal_width() if stream.isatty() else None
    return TextWriter(stream, colour=_wants_colour(stream), width=width, notes=stream is not sys.stdout)


def terminal_width() -> int:
    return max(_NARROWEST, min(shutil.get_terminal_size().columns - 1, _WIDEST))


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Put the file's name before the reason why it cannot be read."""
    try:
        yield
    except UnreadableDocument as error:
        raise Failure(f"{os.fspath(path)}: {error}") from error


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR") and stream is sys.stdout:
        return True
    # The old Windows console prints colour codes as they are. Windows Terminal and other hosts announce themselves.
    capable = os.name != "nt" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM", "TERM"))
    return capable and stream.isatty() and os.environ.get("TERM") != "dumb"
