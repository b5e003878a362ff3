"""Results to standard output, notes to standard error, signals and the exit status."""

from __future__ import annotations

import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import click

from ooxml_numbering.batch.paths import STANDARD_INPUT, Expansion, standard_input
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.records import to_json
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.report.plain_text import one_line
from ooxml_numbering.report.text import TextWriter
from ooxml_numbering.report.writer import describe_passed_over
from ooxml_numbering.write.output import write_errors

EXIT_FINDINGS = 1
EXIT_TROUBLE = 2
"""A file was unreadable, or the call was wrong."""
EXIT_INTERRUPTED = 130
EXIT_NO_READER = 141
"""What a shell reports for any program whose reader has gone, as with ``| head``."""
_LISTED_DOCUMENTS = 20
_NARROWEST, _WIDEST = 50, 110


class Failure(click.ClickException):
    """Ends the command with a message and exit status 2. The library's own errors need no wrapping in it."""

    exit_code = EXIT_TROUBLE

    def __init__(self, message: str) -> None:
        super().__init__(one_line(message))


@contextmanager
def on_interrupt(handler: Callable[..., None]) -> Iterator[None]:
    """Handle Ctrl-C, and a request to terminate as from a cancelled CI job, unless the caller has them ignored."""
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    previous = {each: signal.signal(each, handler) for each in numbers if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off the first signal until the block ends. A second gets through, in case the output is stuck."""
    received: list[int] = []

    def hold(number: int, _: object) -> None:
        if received:
            raise KeyboardInterrupt
        received.append(number)

    with on_interrupt(hold):
        yield
    if received:
        raise KeyboardInterrupt


@contextmanager
def folder_for(path: str | None) -> Iterator[None]:
    """Make the folders that a file needs, and take them away again if it is not written."""
    missing = [folder for folder in Path(path or "").parents if not os.path.exists(folder)]
    try:
        with write_errors(path or ""):
            os.makedirs(Path(path or "").parent, exist_ok=True)
        yield
    except BaseException:
        with suppress(OSError):
            for folder in missing:
                folder.rmdir()
        raise


def echo(line: str = "") -> None:
    """Print one line of a result. It may hold text from a document, which a terminal then cannot obey."""
    sys.stdout.write(one_line(line) + "\n")


def note(line: str) -> None:
    """Print one line on standard error."""
    sys.stdout.flush()
    click.echo(one_line(line), err=True)


def echo_json(value: object) -> None:
    sys.stdout.write(to_json(value, indent=2) + "\n")


def echo_report(report: Report) -> None:
    """Print a report's findings as ``check`` does, with its notes on standard error and no totals."""
    text_writer(sys.stdout).add(report)
    echo_notes(report)


def echo_notes(report: Report) -> None:
    for text in report.notes:
        note(f"Note on {report.path or 'the document'}: {text}")


def note_passed_over(documents: Expansion) -> None:
    if documents.unread_documents or documents.other_files:
        note(describe_passed_over(documents.unread_documents, documents.other_files))
    for path in documents.unread_documents[:_LISTED_DOCUMENTS]:
        note(f"  {path}")


def source_of(path: str) -> str | NamedBytes:
    """A command's argument as a source, with "-" for standard input."""
    return standard_input().source() if path == STANDARD_INPUT else path


def text_writer(stream: TextIO) -> TextWriter:
    """The text report: folded and in colour on a terminal, and plain elsewhere. Only a file gets the notes."""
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
