"""``fix``: write copies with the safe repairs as tracked changes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ooxml_numbering.cli.console import echo, note
from ooxml_numbering.cli.copies import author_option, write_copies
from ooxml_numbering.cli.options import exclude_option, settings_options
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.settings import Settings

if TYPE_CHECKING:
    from ooxml_numbering.edit import Repairs


@click.command(short_help="Write copies with the safe repairs as tracked changes.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--output", "-o", metavar="FILE_OR_FOLDER", help="Where the copies go. Not needed with --dry-run.")
@click.option("--no-track-changes", is_flag=True, help="Make the repairs outright, for a pipeline.")
@click.option("--dry-run", is_flag=True, help="Write nothing, and print each old and new number.")
@author_option
@exclude_option
@settings_options
def command(
    paths: tuple[str, ...],
    output: str | None,
    no_track_changes: bool,
    dry_run: bool,
    author: str,
    exclude: tuple[str, ...],
    settings: Settings,
) -> None:
    """Write a copy of each Word file with its numbering repaired, as tracked changes to accept or reject.

    What cannot be repaired safely is left, and listed with the reason. The files themselves are never changed.
    Exits with 2 if a file could not be read or written.
    """
    if output is None and not dry_run:
        raise click.UsageError("Give --output, or --dry-run to see what would change.")
    from ooxml_numbering.edit import fix

    def write(source: str, destination: str | None) -> None:
        repairs = fix(source, destination, settings=settings, track_changes=not no_track_changes, author=author)
        _print(repairs, destination)

    write_copies(paths, None if dry_run else output, settings, exclude, write)


def _print(repairs: Repairs, destination: str | None) -> None:
    totals = "nothing to repair"
    if repairs.applied or repairs.left:
        done = "repaired" if destination else "can be repaired"
        totals = f"{counted(len(repairs.applied), 'finding')} {done}, {len(repairs.left)} left"
    echo(f"{repairs.path}: {totals}; {f'wrote {destination}' if destination else 'nothing written'}")
    for applied in repairs.applied:
        echo(f"  repair  {_name(applied.finding)}: {applied.action}")
    for left in repairs.left:
        echo(f"  left    {_name(left.finding)}: {left.finding.message}")
        echo(f"          {left.reason}")
    for moved in repairs.references:
        echo(f"  check   {f'in {moved.location}: ' if moved.location else ''}{moved.message}")
    if destination is None:
        old_width = max((len(item.old) for item in repairs.renumbered), default=0)
        new_width = max((len(item.new or "removed") for item in repairs.renumbered), default=0)
        for item in repairs.renumbered:
            words = ": ".join(filter(None, (item.scope, item.excerpt)))
            echo(f"  number  {item.old:{old_width}} -> {item.new or 'removed':{new_width}}  {words}".rstrip())
    for text in repairs.notes:
        note(f"Note on {repairs.path}: {text}")


def _name(finding: Finding) -> str:
    place = finding.place or ("" if finding.part == MAIN_PART else finding.part)
    return f"{finding.type} at {place}" if place else finding.type
