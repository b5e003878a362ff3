"""What the commands that write copies share: where each copy goes, and carrying on after a file that fails."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

import click

from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.cli.console import EXIT_TROUBLE, Failure, echo_json, note, note_passed_over
from ooxml_numbering.cli.options import other_inputs
from ooxml_numbering.errors import SHORT_OF_MEMORY, OoxmlNumberingError, SettingsError, UnreadableDocument
from ooxml_numbering.model.records import SCHEMA_VERSION
from ooxml_numbering.read.load import WORD_SUFFIXES, NamedBytes, Source
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.output import folded_name, identities, overwrite_error, write_error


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
) -> None:
    """Call ``write(source, destination)`` for each document. With no output, the destination is ``None``.

    The source is a path, or a stream that prints as its name. ``prepare`` gets all the sources first, and
    ``failed`` each path that fails, with the reason.
    """
    plan = _Plan(paths, output, settings, exclude)
    note_passed_over(plan.documents)
    for target in plan.strangers:
        note(f"Passed over {target.path}, which lies in the output folder.")
    if not plan.targets:
        raise Failure("No Word documents were found. Check the paths.")
    if prepare is not None:
        prepare([_source(target) for target in plan.targets])
    failures = 0
    for target in plan.targets:
        if reason := _try_copy(plan, target, write):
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


class _Plan:
    """Which documents are copied, and where to."""

    def __init__(self, paths: Sequence[str], output: str | None, settings: Settings, exclude: Sequence[str]) -> None:
        if output is not None and output.strip() in ("", "-"):
            raise Failure("--output must name a file or a folder.")
        self.documents = Expansion(paths, settings=settings, exclude=exclude, word_only=True, stdin=True)
        self.targets = list(self.documents)
        inside: list[Target] = []
        to_file = output is not None and _names_file(paths, self.targets, output)
        if output is not None and not to_file and not any(_lies_in(path, output) for path in paths):
            inside = [
                each for each in self.targets if not each.is_named and _lies_in(os.path.dirname(each.path), output)
            ]
        skipped = set(inside)
        self.targets = [target for target in self.targets if target not in skipped]
        read = (*(target.path for target in self.targets), *other_inputs())
        self._inputs = {identity for path in read for identity in identities(path)}
        taken: set[str] = set()
        self._destinations = {
            target: output if output is None or to_file else os.path.join(output, _unique(target.relative, taken))
            for target in self.targets
        }
        replaced = {os.path.realpath(path) for path in self._destinations.values() if path}
        self.strangers = [target for target in inside if os.path.realpath(target.path) not in replaced]
        """The documents in the output folder that are no copy of an input."""

    def destination_of(self, target: Target) -> str | None:
        """Raises ``WriteError`` if what is there must not be replaced."""
        path = self._destinations[target]
        if path is not None and identities(path) & self._inputs:
            raise overwrite_error(path)
        return path


def _source(target: Target) -> str | NamedBytes:
    return NamedBytes(target.read(), target.path) if target.read else target.path


def _try_copy(plan: _Plan, target: Target, write: Callable[[Any, str | None], None]) -> str | None:
    """Why the copy was not written, if it was not."""
    try:
        if target.error:
            raise UnreadableDocument(target.error)
        destination = plan.destination_of(target)
        with _folder_for(destination):
            write(_source(target), destination)
    except SettingsError:
        raise
    except OoxmlNumberingError as error:
        return str(error)
    except MemoryError:
        return SHORT_OF_MEMORY
    return None


def _lies_in(path: str, folder: str) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _names_file(paths: Sequence[str], targets: list[Target], output: str) -> bool:
    if os.path.isdir(output) or output.endswith(("/", os.sep)):
        return False
    single = len(paths) == len(targets) == 1 and targets[0].is_named
    suffix = os.path.splitext(output)[1].lower()
    if single:
        return bool(suffix) or os.path.exists(output)
    if targets and (os.path.exists(output) or suffix in (*WORD_SUFFIXES, ".xml")):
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


@contextmanager
def _folder_for(destination: str | None) -> Iterator[None]:
    """Make the folders that a file needs, and take them away again if it is not written."""
    made = [] if destination is None else [folder for folder in Path(destination).parents if not os.path.exists(folder)]
    try:
        if made and destination is not None:
            try:
                made[0].mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise write_error(destination, error) from None
        yield
    except BaseException:
        for folder in made:
            with suppress(OSError):
                folder.rmdir()
        raise
