"""``outline``: a document's clauses as a tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict

import click

from ooxml_numbering.cli.console import echo, echo_json, naming, note
from ooxml_numbering.cli.options import format_option, reading_options
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.model.outline import Block
from ooxml_numbering.settings import Settings

_DEEPEST_INDENT = 20


@click.command(short_help="Show a document's clauses as a tree.")
@click.argument("file")
@format_option("text", "json", "markdown")
@reading_options
def command(file: str, output_format: str, settings: Settings) -> None:
    """Show the structure of a Word, text or Markdown FILE, from its automatic and typed numbers together.

    The text format gives each paragraph's index and opening words. JSON and Markdown give all the words.
    """
    from ooxml_numbering.api import outline
    from ooxml_numbering.model.records import SCHEMA_VERSION

    with naming(file):
        result = outline(file, settings=settings)
    if output_format == "json":
        echo_json({"schema_version": SCHEMA_VERSION, "blocks": [asdict(block) for block in result.blocks]})
    elif output_format == "markdown":
        for line in result.to_markdown().removesuffix("\n").split("\n"):
            echo(line)
    elif result.blocks:
        _echo_tree(result.blocks)
    else:
        note(f"{file} has no text.")


def _echo_tree(blocks: Sequence[Block]) -> None:
    width = len(str(max(block.paragraph_index for block in blocks)))
    depths: dict[int | None, int] = {}
    scope = ""
    for block in blocks:
        if block.scope != scope:
            scope = block.scope
            echo(f"[{scope or 'Body'}]")
        depth = depths[block.paragraph_index] = min(depths.get(block.parent, -1) + 1, _DEEPEST_INDENT)
        words = (">" if block.kind == "quotation" else "", block.label, excerpt(block.text))
        echo(f"{block.paragraph_index:>{width}}  {'  ' * depth}{' '.join(filter(None, words))}".rstrip())
        inline_depths: dict[str | None, int] = {}
        for item in block.inline:
            inner = inline_depths[item.citation] = inline_depths.get(item.parent, depth) + 1
            echo(f"{'':>{width}}  {'  ' * inner}… {item.label} {excerpt(item.text)}")
