"""``annotate``: write copies with a Word comment at each finding."""

from __future__ import annotations

from typing import Any

import click

from ooxml_numbering.cli.console import echo, echo_notes
from ooxml_numbering.cli.copies import Copies, author_option, copy_options
from ooxml_numbering.cli.options import settings_options, together_option
from ooxml_numbering.edit.annotating import annotate, annotate_with
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import Source
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.together import check_together


@click.command(short_help="Write copies with a comment at each finding.")
@copy_options
@together_option
@author_option
@settings_options
def command(author: str, **options: Any) -> None:
    """Write a copy of each Word file or PDF with a comment at each finding: what is wrong, why, and how to mend it.

    Comments from an earlier run are replaced, unless somebody has answered them. The files themselves are never
    changed. Exits with 2 if a file could not be read or written.
    """
    if options["together"] and options["against"] is not None:
        raise click.UsageError("Give --against or --together, not both.")
    copies = Copies(**options, pdfs=True)
    reports = check_together(copies.sources, settings=copies.settings) if copies.together else []
    by_path = dict(zip(map(str, copies.sources), reports, strict=False))
    shared: dict[str, Any] = {"author": author, "overwrite": copies.overwrite}

    def write(source: Source, destination: Any) -> Report:
        if (report := by_path.get(str(source))) is None:
            return annotate(source, destination, settings=copies.settings, against=copies.against, **shared)
        if report.error:
            raise UnreadableDocument(report.error)
        return annotate_with(source, destination, report, **shared)

    copies.write_each(write, _print, Report)


def _print(report: Report, destination: str | None) -> None:
    found = counted(len(report.findings), "finding") + " marked" if report.findings else "no findings"
    echo(f"{report.path}: {found}{' in what was read' if report.unread_pages else ''}; wrote {destination}")
    echo_notes(report)
