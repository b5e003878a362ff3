"""What ``annotate`` and ``fix`` share: where each copy goes, and carrying on after a file that fails."""

from __future__ import annotations

import os
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

import click

from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.cli.console import EXIT_TROUBLE, Failure, note
from ooxml_numbering.errors import UnreadableDocument, WriteError
from ooxml_numbering.read.load import WORD_SUFFIXES
from ooxml_numbering.settings import Settings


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
    write: Callable[[str, str | None], None],
) -> None:
    """Call ``write(source, destination)`` for each document. With no output, the destination is ``None``."""
    from ooxml_numbering.write.output import file_identity, overwrite_error

    if output is not None and output.strip() in ("", "-"):
        raise Failure("--output must name a file or a folder.")
    targets = list(Expansion(paths, settings=settings, exclude=exclude, word_only=True))
    to_file = output is not None and _names_file(paths, targets, output)
    if output is not None and not to_file:
        targets = _without_earlier_copies(targets, paths, output)
    if not targets:
        raise Failure("No Word documents were found. Check the paths.")
    inputs = {file_identity(target.path) for target in targets} - {None}
    taken: set[str] = set()
    failed = False
    for target in targets:
        destination = output if output is None or to_file else os.path.join(output, _unique(target.relative, taken))
        try:
            if target.error:
                raise UnreadableDocument(target.error)
            if destination is not None and file_identity(destination) in inputs:
                raise overwrite_error(destination)
            with _folder_for(destination):
                write(target.path, destination)
        except (UnreadableDocument, WriteError) as error:
            note(f"Error: {target.path}: {error}")
            failed = True
    if failed:
        sys.exit(EXIT_TROUBLE)


def _names_file(paths: Sequence[str], targets: list[Target], output: str) -> bool:
    if os.path.isdir(output) or output.endswith(("/", os.sep)):
        return False
    single = len(paths) == len(targets) == 1 and targets[0].path == paths[0] and not os.path.isdir(paths[0])
    suffix = os.path.splitext(output)[1].lower()
    if single:
        return bool(suffix) or os.path.exists(output)
    if targets and (os.path.exists(output) or suffix in (*WORD_SUFFIXES, ".xml")):
        raise Failure(f"{output} names a file. With several documents, or a folder, --output must name a folder.")
    return False


def _without_earlier_copies(targets: list[Target], paths: Sequence[str], output: str) -> list[Target]:
    """An output folder inside a folder of inputs holds the copies of an earlier run."""
    folder = Path(os.path.realpath(output))
    if any(Path(os.path.realpath(path)).is_relative_to(folder) for path in paths):
        return targets
    return [
        target for target in targets if not Path(os.path.realpath(os.path.dirname(target.path))).is_relative_to(folder)
    ]


def _unique(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. Some file systems ignore case and the way that accents are encoded."""
    stem, suffix = os.path.splitext(name)
    for candidate in chain([name], (f"{stem} ({number}){suffix}" for number in count(2))):
        if (key := unicodedata.normalize("NFC", candidate).casefold()) not in taken:
            taken.add(key)
            break
    return candidate


@contextmanager
def _folder_for(destination: str | None) -> Iterator[None]:
    """Make the folders that a file needs, and take them away again if it is not written."""
    from ooxml_numbering.write.output import write_error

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
