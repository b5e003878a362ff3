"""``labels``: the number that Word shows before each paragraph."""

from __future__ import annotations

from dataclasses import asdict
from typing import get_args

import click

from ooxml_numbering.api import labels
from ooxml_numbering.cli.console import echo, echo_json, naming, note, source_of
from ooxml_numbering.cli.options import format_option
from ooxml_numbering.model.document import MAIN_PART, View
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.model.labels import ASSUMES_ACCEPTED, NumberedParagraph
from ooxml_numbering.model.records import SCHEMA_VERSION


@click.command(short_help="List the numbers that Word shows.")
@click.argument("file")
@format_option("text", "json")
@click.option("--view", type=click.Choice(get_args(View)), default="accepted", help="How tracked changes count.")
def command(file: str, output_format: str, view: View) -> None:
    """List each automatically numbered paragraph of a Word FILE: its index, its label and its opening words.

    Tracked changes count as accepted, unless --view says otherwise. For numbers that were typed too, use `outline`.
    """
    with naming(file):
        source = source_of(file)
        paragraphs = labels(source, view=view)
        if view == "accepted" and _numbers(paragraphs) != _numbers(labels(source, view="rejected")):
            note(f"Note on {file}: {ASSUMES_ACCEPTED} `--view rejected` gives the others.")
    if output_format == "json":
        echo_json({"schema_version": SCHEMA_VERSION, "paragraphs": [asdict(paragraph) for paragraph in paragraphs]})
    elif paragraphs:
        _echo_table(paragraphs)
    else:
        note(f"{file} has no automatic numbers. `ooxml-numbering outline` also shows typed ones.")


def _numbers(paragraphs: list[NumberedParagraph]) -> list[tuple[int, str]]:
    return [(paragraph.paragraph_index, paragraph.label) for paragraph in paragraphs]


def _echo_table(paragraphs: list[NumberedParagraph]) -> None:
    width = len(str(max(paragraph.paragraph_index for paragraph in paragraphs)))
    part = MAIN_PART
    for paragraph in paragraphs:
        if paragraph.part != part:
            part = paragraph.part
            echo(f"[{part}]")
        hidden = paragraph.display is None
        remarks = ("[hidden]" if hidden else "", "[uncertain]" if paragraph.uncertain else "")
        shown = (paragraph.label if hidden else paragraph.display, excerpt(paragraph.text), *remarks)
        echo(f"{paragraph.paragraph_index:>{width}}  {'  ' * paragraph.level}{' '.join(filter(None, shown))}")
