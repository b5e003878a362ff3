"""What ``fix`` and ``edit`` share: the choice of tracking, and the account of the numbers and references."""

from __future__ import annotations

import click

from ooxml_numbering.cli.console import echo, note
from ooxml_numbering.edit.repairs import Repairs

tracking_option = click.option("--no-track-changes", is_flag=True, help="Make the changes outright, for a pipeline.")


def print_changes(result: Repairs, *, with_numbers: bool) -> None:
    for updated in result.updated:
        echo(f"  update  {_within(updated.location)}“{updated.text}”: {updated.old} -> {updated.new}")
    for moved in result.references:
        echo(f"  check   {_within(moved.location)}{moved.message}")
    old_width = max((len(item.old) for item in result.renumbered), default=0)
    new_width = max((len(item.new or "removed") for item in result.renumbered), default=0)
    for item in result.renumbered if with_numbers else ():
        words = ": ".join(filter(None, (item.scope, item.excerpt)))
        echo(f"  number  {item.old:{old_width}} -> {item.new or 'removed':{new_width}}  {words}".rstrip())
    for text in result.notes:
        note(f"Note on {result.path}: {text}")


def _within(location: str) -> str:
    return f"in {location}: " if location else ""
