"""``check``: report what is broken in files and folders."""

from __future__ import annotations

import sys

import click

from ooxml_numbering.api import check
from ooxml_numbering.batch.paths import Expansion
from ooxml_numbering.cli.console import echo_notes, text_writer
from ooxml_numbering.cli.options import format_option, settings_options
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.report.json import JsonWriter
from ooxml_numbering.report.writer import Summary
from ooxml_numbering.results import Report
from ooxml_numbering.settings import Settings


@click.command(short_help="Report what is broken in documents.")
@click.argument("paths", nargs=-1, required=True)
@format_option("text", "json")
@settings_options
def command(paths: tuple[str, ...], output_format: str, settings: Settings) -> None:
    """Check files and folders."""
    writer = JsonWriter(sys.stdout) if output_format == "json" else text_writer(sys.stdout)
    summary = Summary()
    writer.start()
    for target in Expansion(paths, settings=settings):
        try:
            report = check(target.path, settings=settings)
        except UnreadableDocument as error:
            report = Report(target.path, "unreadable", target.error or str(error))
        summary.add(report)
        writer.add(report)
        echo_notes(report)
    writer.finish(summary)
    sys.exit(2 if summary.unreadable else int(summary.reaches("error")))
