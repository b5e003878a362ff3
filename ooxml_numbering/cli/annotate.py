"""``annotate``: write copies with a Word comment at each finding."""

from __future__ import annotations

import click

from ooxml_numbering.cli.console import echo, echo_notes
from ooxml_numbering.cli.copies import author_option, write_copies
from ooxml_numbering.cli.options import exclude_option, settings_options
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.settings import Settings


@click.command(short_help="Write copies with a Word comment at each finding.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--output", "-o", required=True, metavar="FILE_OR_FOLDER", help="Where the copies go.")
@author_option
@exclude_option
@settings_options
def command(paths: tuple[str, ...], output: str, author: str, exclude: tuple[str, ...], settings: Settings) -> None:
    """Write a copy of each Word file with a comment at each finding: what is wrong, why, and how to mend it.

    Comments from an earlier run are replaced, unless somebody has answered them. The files themselves are never
    changed. Exits with 2 if a file could not be read or written.
    """
    from ooxml_numbering.edit import annotate

    def write(source: str, destination: str | None) -> None:
        assert destination is not None
        report = annotate(source, destination, settings=settings, author=author)
        found = counted(len(report.findings), "finding") + " marked" if report.findings else "no findings"
        echo(f"{source}: {found}; wrote {destination}")
        echo_notes(report)

    write_copies(paths, output, settings, exclude, write)
