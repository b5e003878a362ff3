"""``annotate``: write copies with a Word comment at each finding."""

from __future__ import annotations

import click

from ooxml_numbering.cli.console import echo, echo_notes
from ooxml_numbering.cli.copies import author_option, require_one_draft, write_copies
from ooxml_numbering.cli.options import exclude_option, force_option, settings_options
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import Source
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.settings import Settings


@click.command(short_help="Write copies with a comment at each finding.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--output", "-o", required=True, metavar="FILE_OR_FOLDER", help="Where the copies go.")
@click.option("--against", metavar="OLD", help="Also mark the references left behind since this earlier draft.")
@click.option("--together", is_flag=True, help="Check the files as one contract: its main terms and its schedules.")
@author_option
@force_option
@exclude_option
@settings_options
def command(
    paths: tuple[str, ...],
    output: str,
    against: str | None,
    together: bool,
    author: str,
    overwrite: bool,
    exclude: tuple[str, ...],
    settings: Settings,
) -> None:
    """Write a copy of each Word file or PDF with a comment at each finding: what is wrong, why, and how to mend it.

    Comments from an earlier run are replaced, unless somebody has answered them. The files themselves are never
    changed. Exits with 2 if a file could not be read or written.
    """
    if together and against is not None:
        raise click.UsageError("Give --against or --together, not both.")
    from ooxml_numbering.edit.annotating import annotate, annotate_with

    reports: dict[str, Report] = {}

    def prepare(sources: list[Source]) -> None:
        require_one_draft(sources, against)
        if together:
            from ooxml_numbering.together import check_together

            reports.update(zip(map(str, sources), check_together(sources, settings=settings), strict=True))

    def write(source: Source, destination: str | None) -> None:
        assert destination is not None
        if not together:
            report = annotate(
                source, destination, settings=settings, author=author, against=against, overwrite=overwrite
            )
        elif error := reports[str(source)].error:
            raise UnreadableDocument(error)
        else:
            report = annotate_with(source, destination, reports[str(source)], author=author, overwrite=overwrite)
        found = counted(len(report.findings), "finding") + " marked" if report.findings else "no findings"
        echo(f"{report.path}: {found}{' in what was read' if report.unread_pages else ''}; wrote {destination}")
        echo_notes(report)

    write_copies(paths, output, settings, exclude, write, prepare=prepare, together=together, pdfs=True)
