"""What the commands that write copies share: where each copy goes, and carrying on after a file that fails."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import Any

import click

from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.cli.console import EXIT_TROUBLE, Failure, echo_json, note, note_passed_over
from ooxml_numbering.cli.options import other_inputs
from ooxml_numbering.errors import SHORT_OF_MEMORY, OoxmlNumberingError, SettingsError, UnreadableDocument
from ooxml_numbering.model.records import SCHEMA_VERSION
from ooxml_numbering.read.load import LATEX_SUFFIXES, TEXT_SUFFIXES, WORD_SUFFIXES, NamedBytes, Source
from ooxml_numbering.settings import Settings
from ooxml_numbering.settings.path_patterns import folded_name
from ooxml_numbering.write.output import folder_for, identities, overwrite_error


def _not_blank(context: click.Context, parameter: click.Parameter, value: str) -> str:
    if not value.strip():
        raise click.BadParameter("it must not be blank.")
    return value


author_option = click.option(
    "--author",
    default="ooxml-numbering",
    show_default=True,
    metavar="NAME",
    callback=_not_blank,
    help="The name that Word shows beside each comment and change.",
)


def write_copies(
    paths: Sequence[str],
    output: str | None,
    settings: Settings,
    exclude: Sequence[str],
    write: Callable[[Any, str | None], None],
    *,
    prepare: Callable[[list[Any]], None] | None = None,
    failed: Callable[[str, str], None] | None = None,
    together: bool = False,
    pdfs: bool = False,
) -> None:
    """Call ``write(source, destination)`` for each document. With no output, the destination is ``None``.

    The source is a path, or a stream that prints as its name. ``prepare`` gets all the sources first: with
    ``together``, also those that get no copy, such as a schedule in Markdown. ``failed`` gets each path that fails,
    with the reason. A PDF that is not named gets a copy only with ``pdfs``.
    """
    if output is not None and output.strip() in ("", "-"):
        raise Failure("--output must name a file or a folder.")
    documents = Expansion(paths, settings=settings, exclude=exclude, word_only=not together, pdfs=pdfs, stdin=True)
    read, destinations = _plan(paths, list(documents), output, together, pdfs)
    note_passed_over(documents)
    if not destinations:
        raise Failure("No Word documents were found. Check the paths.")
    if prepare is not None:
        prepare([NamedBytes(b"", target.path) if target.error else target.source() for target in read])
    inputs = {known for path in (*(each.path for each in read), *other_inputs()) for known in identities(path)}
    failures = 0
    for target, destination in destinations.items():
        try:
            if target.error:
                raise UnreadableDocument(target.error)
            if destination is not None and identities(destination) & inputs:
                raise overwrite_error(destination)
            with folder_for(destination):
                write(target.source(), destination)
        except SettingsError:
            raise
        except (OoxmlNumberingError, MemoryError) as error:
            reason = SHORT_OF_MEMORY if isinstance(error, MemoryError) else str(error)
            note(f"Error: {target.path}: {reason}")
            failures += 1
            if failed is not None:
                failed(target.path, reason)
    if failures:
        sys.exit(EXIT_TROUBLE)


def require_one_draft(sources: list[Source], against: str | None) -> None:
    if against is not None and len(sources) > 1:
        raise click.UsageError("--against names the earlier draft of one document, so give only that document.")


@contextmanager
def json_files(is_wanted: bool) -> Iterator[list[dict[str, Any]]]:
    """A list for each file's record. It is printed at the end, even if a file that failed ends the command with 2."""
    files: list[dict[str, Any]] = []
    try:
        yield files
    finally:
        if is_wanted and files:
            echo_json({"schema_version": SCHEMA_VERSION, "files": files})


def _plan(
    paths: Sequence[str], found: list[Target], output: str | None, together: bool, pdfs: bool
) -> tuple[list[Target], dict[Target, str | None]]:
    """The documents that are read, and where the copy of each goes, if it gets one."""
    folder = None if output is None or _names_file(paths, found, output) else output
    inside: set[Target] = set()
    if folder is not None and not any(_lies_in(path, folder) for path in paths):
        inside = {each for each in found if not each.is_named and _lies_in(os.path.dirname(each.path), folder)}
    read = [each for each in found if each not in inside]
    destinations: dict[Target, str | None] = {}
    taken: set[str] = set()
    only_read = TEXT_SUFFIXES + LATEX_SUFFIXES + (() if pdfs else (".pdf",))
    for each in read:
        if together and (each.path.lower().endswith(only_read) or (each.read and not each.is_named)):
            note(f"{each.path} is read as part of the contract, and gets no copy.")
        else:
            destinations[each] = os.path.join(folder, _unique(each.relative, taken)) if folder else output
    replaced = {os.path.realpath(path) for path in destinations.values() if path}
    for each in found:
        if each in inside and os.path.realpath(each.path) not in replaced:
            note(f"Passed over {each.path}, which lies in the output folder.")
    return read, destinations


def _lies_in(path: str, folder: str) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _names_file(paths: Sequence[str], targets: list[Target], output: str) -> bool:
    if os.path.isdir(output) or output.endswith(("/", os.sep)):
        return False
    single = len(paths) == len(targets) == 1 and targets[0].is_named
    suffix = os.path.splitext(output)[1].lower()
    if single:
        return bool(suffix) or os.path.exists(output)
    if targets and (os.path.exists(output) or suffix in (*WORD_SUFFIXES, ".xml", ".pdf")):
        raise Failure(f"{output} names a file. With several documents, or a folder, --output must name a folder.")
    return False


def _unique(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. Some file systems ignore case and the way that accents are encoded."""
    stem, suffix = os.path.splitext(name)
    for candidate in chain([name], (f"{stem} ({number}){suffix}" for number in count(2))):
        if (key := folded_name(candidate)) not in taken:
            taken.add(key)
            break
    return candidate
