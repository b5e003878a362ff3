"""What the commands that write copies share: where each copy goes, and carrying on after a file that fails."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

import click

from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.cli import options
from ooxml_numbering.cli.console import EXIT_TROUBLE, Failure, echo_json, folder_for, note, note_passed_over
from ooxml_numbering.errors import SHORT_OF_MEMORY, OoxmlNumberingError, SettingsError
from ooxml_numbering.model.records import SCHEMA_VERSION
from ooxml_numbering.read.load import LATEX_SUFFIXES, TEXT_SUFFIXES, WORD_SUFFIXES, NamedBytes, Source
from ooxml_numbering.settings import Settings
from ooxml_numbering.settings.path_patterns import folded_name
from ooxml_numbering.write.output import identities, refuse_inputs


def _not_blank(context: click.Context, parameter: click.Parameter, value: str) -> str:
    if not value.strip():
        raise click.BadParameter("it must not be blank.")
    return value


author_option = click.option(
    "--author",
    default="ooxml-numbering",
    metavar="NAME",
    callback=_not_blank,
    help="The name beside each comment and change. By default ooxml-numbering.",
)
copy_options = options.joined(
    click.argument("paths", nargs=-1, required=True, metavar="PATH..."),
    click.option("--output", "-o", metavar="FILE_OR_FOLDER", help="Where the copies go."),
    options.force_option,
    click.option("--against", metavar="OLD", help="The earlier draft, which shows the references left behind."),
    options.exclude_option,
)
dry_run_options = options.joined(
    click.option("--dry-run", is_flag=True, help="Write nothing, and print all that would change or be left."),
    options.format_option("text", "json"),
)


@dataclass
class Copies:
    """The documents that a command's options name, and where the copy of each goes."""

    paths: Sequence[str]
    output: str | None
    overwrite: bool
    against: str | None
    exclude: Sequence[str]
    settings: Settings
    dry_run: bool = False
    output_format: str = "text"
    together: bool = False
    pdfs: bool = False
    """Whether a PDF in a folder gets a copy."""

    def __post_init__(self) -> None:
        if not self.dry_run and (self.output or "").strip() in ("", "-"):
            raise click.UsageError("--output must name a file or a folder, unless this is a --dry-run.")
        found = Expansion(self.paths, self.settings, self.exclude, not self.together, self.pdfs, stdin=True)
        self._destinations: dict[Target, str | None] = {}
        read = self._plan(list(found), None if self.dry_run else self.output)
        note_passed_over(found)
        if not self._destinations:
            raise Failure("No Word documents were found. Check the paths.")
        if self.against is not None and len(read) > 1:
            raise click.UsageError("--against names the earlier draft of one document, so give only that document.")
        self.sources: list[Source] = [NamedBytes(b"", each.path) if each.error else each.source() for each in read]
        """Each prints as its path. With ``together``, some get no copy, such as a schedule in Markdown."""
        inputs = (*(each.path for each in read), *options.other_inputs())
        self._inputs = {known: path for path in inputs for known in identities(path)}

    def write_each(
        self,
        write: Callable[[Source, str | None], Any],
        show: Callable[[Any, str | None], None],
        empty: Callable[[str], Any],
    ) -> None:
        """Call ``write(source, destination)`` for each document, and ``show`` its result, or print all as JSON.

        In a dry run the destination is ``None``. ``empty`` makes the result for the path of a file that fails.
        """
        records = []
        for target, destination in self._destinations.items():
            try:
                if destination is not None:
                    refuse_inputs(destination, map(self._inputs.get, identities(destination)))
                with folder_for(destination):
                    result, reason = write(target.source(), destination), None
            except SettingsError:
                raise
            except (OoxmlNumberingError, MemoryError) as error:
                reason = SHORT_OF_MEMORY if isinstance(error, MemoryError) else str(error)
                result, destination = empty(target.path), None
                note(f"Error: {target.path}: {reason}")
            if self.output_format == "json" or reason:
                records.append(result.to_dict() | {"output": destination, "error": reason})
            else:
                show(result, destination)
        if self.output_format == "json":
            echo_json({"schema_version": SCHEMA_VERSION, "files": records})
        if any(record["error"] for record in records):
            sys.exit(EXIT_TROUBLE)

    def _plan(self, found: list[Target], output: str | None) -> list[Target]:
        """Give the documents their destinations, and return those that are read."""
        folder = None if output is None or _names_file(self.paths, found, output) else output
        inside: set[Target] = set()
        if folder is not None and not any(_lies_in(path, folder) for path in self.paths):
            inside = {each for each in found if not each.is_named and _lies_in(os.path.dirname(each.path), folder)}
        read, taken = [each for each in found if each not in inside], set[str]()
        only_read = TEXT_SUFFIXES + LATEX_SUFFIXES + (() if self.pdfs else (".pdf",))
        for each in read:
            if self.together and (each.path.lower().endswith(only_read) or (each.read and not each.is_named)):
                note(f"{each.path} is read as part of the contract, and gets no copy.")
            else:
                self._destinations[each] = os.path.join(folder, _unique(each.relative, taken)) if folder else output
        replaced = {os.path.realpath(path) for path in self._destinations.values() if path}
        for path in sorted(each.path for each in inside if os.path.realpath(each.path) not in replaced):
            note(f"Passed over {path}, which lies in the output folder.")
        return read


def _lies_in(path: str, folder: str) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _names_file(paths: Sequence[str], targets: list[Target], output: str) -> bool:
    if os.path.isdir(output) or output.endswith(("/", os.sep)):
        return False
    suffix = os.path.splitext(output)[1].lower()
    if len(paths) == len(targets) == 1 and targets[0].is_named:
        return bool(suffix) or os.path.exists(output)
    if targets and (os.path.exists(output) or suffix in (*WORD_SUFFIXES, ".xml", ".pdf")):
        raise Failure(f"{output} names a file. With several documents, or a folder, --output must name a folder.")
    return False


def _unique(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. Some file systems ignore case and the way that accents are encoded."""
    stem, suffix = os.path.splitext(name)
    names = chain([name], (f"{stem} ({number}){suffix}" for number in count(2)))
    free = next(each for each in names if folded_name(each) not in taken)
    taken.add(folded_name(free))
    return free
