"""``edit``: insert, delete, move and reword clauses."""

from __future__ import annotations

import json
from pathlib import Path
from typing import BinaryIO

import click

from ooxml_numbering.cli.changes import print_changes, tracking_option
from ooxml_numbering.cli.console import Failure, echo, echo_json, folder_for
from ooxml_numbering.cli.copies import author_option, dry_run_options
from ooxml_numbering.cli.options import force_option, reading_options
from ooxml_numbering.editor.editor import Editor
from ooxml_numbering.editor.steps import take_steps
from ooxml_numbering.model.records import SCHEMA_VERSION
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.output import refuse_inputs


@click.command(short_help="Insert, delete, move and reword clauses, as tracked changes.")
@click.argument("path", metavar="FILE")
@click.option("--steps", required=True, type=click.File("rb"), metavar="STEPS.json", help="Or - for standard input.")
@click.option("--output", "-o", metavar="FILE", help="Where the copy goes. Not needed with --dry-run.")
@dry_run_options
@tracking_option
@force_option
@author_option
@reading_options
def command(
    path: str,
    steps: BinaryIO,
    output: str | None,
    dry_run: bool,
    no_track_changes: bool,
    overwrite: bool,
    output_format: str,
    author: str,
    settings: Settings,
) -> None:
    """Write a copy of a Word file with the steps done: all of them, or none. Numbers and references follow.

    \b
    [{"op": "insert", "after": "4", "heading": "Audit", "text": "Each party shall keep records."},
     {"op": "delete", "clause": "7.2"},
     {"op": "move", "clause": "Notices", "before": "9"},
     {"op": "replace", "clause": "3.1", "old": "30 days", "new": "45 days"}]
    """
    output = None if dry_run else output
    if not dry_run and (output or "-").strip() in ("", "-"):
        raise click.UsageError("Give --output FILE, or --dry-run to see what would change.")
    try:
        parsed = json.load(steps)
    except (ValueError, RecursionError) as error:
        raise Failure(f"The steps are not JSON in UTF-8: {error}") from None
    editor, origin = Editor(path, settings=settings, author=author), Path(getattr(steps, "name", ""))
    take_steps(editor, parsed, origin.parent.joinpath)
    if output is not None:
        refuse_inputs(output, [origin])
    with folder_for(output):
        result = editor.save(output, track_changes=not no_track_changes, overwrite=overwrite)
    if output_format == "json":
        echo_json({"schema_version": SCHEMA_VERSION, "files": [result.to_dict() | {"output": output, "error": None}]})
        return
    followed, doubts = len(result.updated) + len(result.refreshed), len(result.references)
    totals = f"{counted(len(parsed), 'step')}, {counted(followed, 'reference')} updated, {doubts} to check"
    echo(f"{path}: {totals}; {f'wrote {output}' if output else 'nothing written'}")
    print_changes(result, with_numbers=True)
