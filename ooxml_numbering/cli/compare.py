"""``compare``: what happened to each clause between two drafts."""

from __future__ import annotations

from typing import TextIO

import click

from ooxml_numbering.api import compare
from ooxml_numbering.batch.paths import STANDARD_INPUT, Expansion
from ooxml_numbering.cli.console import EXIT_FINDINGS, Failure, echo_notes, source_of, text_writer
from ooxml_numbering.cli.options import fail_on_option, reading_options, report_options
from ooxml_numbering.cli.report_output import format_of, open_report
from ooxml_numbering.drafts.comparison import Comparison
from ooxml_numbering.errors import UnrelatedDrafts
from ooxml_numbering.model.findings import Severity
from ooxml_numbering.model.records import to_json
from ooxml_numbering.model.report import Report
from ooxml_numbering.settings import Settings

_FORMATS = ("text", "json", "csv", "html")


@click.command(short_help="Show what happened to each clause between two drafts.")
@click.argument("old")
@click.argument("new")
@report_options(*_FORMATS)
@fail_on_option
@reading_options
def command(
    old: str,
    new: str,
    output_format: str | None,
    output: str | None,
    overwrite: bool,
    failing: tuple[Severity, ...],
    settings: Settings,
) -> None:
    """Match the clauses of the draft OLD with those of NEW, and list the references that were left behind.

    Exits with 1 if a reference was left behind, and with 2 if the files are not drafts of one document, or
    have pages that were not read.
    """
    if old == new == STANDARD_INPUT:
        raise click.UsageError("Only one of the drafts can come from standard input.")
    output_format = output_format or format_of(output)
    if output_format not in _FORMATS:
        raise click.UsageError(f"A comparison cannot be {output_format}. Choose from {', '.join(_FORMATS)}.")
    with open_report(output, output_format, Expansion((old, new)), overwrite=overwrite) as stream:
        try:
            comparison = compare(source_of(old), source_of(new), settings=settings)
        except UnrelatedDrafts as error:
            raise Failure(f"{old} and {new}: {error}") from error
        _write(comparison, output_format, stream)
    echo_notes(Report(new, notes=comparison.notes))
    if comparison.is_partial:
        raise Failure("Some pages were not read, so the comparison is not complete.")
    if any(finding.severity in failing for finding in comparison.findings):
        click.get_current_context().exit(EXIT_FINDINGS)


def _write(comparison: Comparison, output_format: str, stream: TextIO) -> None:
    from ooxml_numbering.report.comparison import comparison_page, summary, table_lines, write_csv

    if output_format == "json":
        stream.write(to_json(comparison.to_dict(), indent=2) + "\n")
    elif output_format == "csv":
        write_csv(comparison, stream)
    elif output_format == "html":
        stream.write(comparison_page(comparison))
    else:
        if lines := list(table_lines(comparison)):
            stream.write("\n".join(lines) + "\n\n")
        text_writer(stream).add(Report(comparison.new_path, findings=comparison.findings, notes=comparison.notes))
        stream.write(summary(comparison) + "\n")
