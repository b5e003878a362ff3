"""``fix``: write copies with the safe repairs as tracked changes."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from ooxml_numbering.cli.changes import print_changes, tracking_option
from ooxml_numbering.cli.console import echo
from ooxml_numbering.cli.copies import Copies, author_option, copy_options, dry_run_options
from ooxml_numbering.cli.options import settings_options, together_option
from ooxml_numbering.edit.fixing import Request
from ooxml_numbering.edit.fixing_run import FixingRun
from ooxml_numbering.edit.repairs import Left, Repairs
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.read.load import Source
from ooxml_numbering.report.plain_text import counted, one_line


def _choices(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if wrong := [each for each in values if "=" not in each]:
        raise click.BadParameter(f"write “{wrong[0]}” as ID=NAME, as a dry run prints it.")
    return {key: name for key, _, name in (each.partition("=") for each in values)}


@click.command(short_help="Write copies with the safe repairs as tracked changes.")
@copy_options
@dry_run_options
@together_option
@tracking_option
@click.option("--update-references/--no-update-references", default=True, help="Make typed references follow.")
@click.option("--choose", "choices", multiple=True, metavar="ID=NAME", callback=_choices, help="Settle a finding.")
@click.option("--interactive", is_flag=True, help="Ask how to settle each finding that is left.")
@author_option
@settings_options
def command(
    no_track_changes: bool, update_references: bool, choices: dict[str, str], interactive: bool, **rest: Any
) -> None:
    """Write a copy of each Word file with its numbering repaired, as tracked changes to accept or reject.

    References follow their clauses, from file to file too. What cannot be repaired safely is left, and listed with
    the reason and the choices. The files themselves are never changed. Exits with 2 if a file could not be read or
    written.
    """
    author, copies = rest.pop("author"), Copies(**rest)
    request = Request(copies.settings, not no_track_changes, author, update_references)
    run = FixingRun(copies.sources, request, copies.against, together=copies.together)
    known = run.left() if choices or interactive else {}
    if unknown := ", ".join(sorted(choices.keys() - known.keys())):
        raise click.BadParameter(f"{unknown} is not among the ids that a dry run prints.", param_hint="--choose")
    for key, (path, left) in known.items() if interactive else ():
        if key not in choices and left.choices and (name := _ask(path, left)):
            choices[key] = name

    def write(source: Source, destination: str | None) -> Repairs:
        try:
            return run.write(source, destination, choices, overwrite=copies.overwrite)
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--choose") from error

    copies.write_each(write, partial(_print, run), Repairs)


def _ask(path: str | None, left: Left) -> str:
    """The name of the choice made; empty to leave the finding."""
    lines = ["", f"{path}: {_name(left.finding)}: {left.finding.message}", f"  “{left.finding.excerpt}”"]
    lines += ["  0  Leave it.", *(f"  {number}  {each.sentence}" for number, each in enumerate(left.choices, 1))]
    click.echo("\n".join(map(one_line, lines)), err=True)
    number: int = click.prompt("Choice", type=click.IntRange(0, len(left.choices)), default=0, err=True)
    return left.choices[number - 1].name if number else ""


def _totals(repairs: Repairs, *, is_written: bool) -> str:
    can_be = "" if is_written else "can be "
    totals = [f"{counted(len(repairs.applied), 'finding')} {can_be}repaired", f"{len(repairs.left)} left"]
    totals = totals if repairs.applied or repairs.left else ["nothing to repair"]
    if repairs.updated:
        totals.append(f"{counted(len(repairs.updated), 'typed reference')} {can_be}updated")
    if count := len(repairs.references):
        totals.append(f"{counted(count, 'reference')} need{'s' if count == 1 else ''} a look")
    return ", ".join(totals)


def _print(run: FixingRun, repairs: Repairs, destination: str | None) -> None:
    totals = _totals(repairs, is_written=destination is not None)
    echo(f"{repairs.path}: {totals}; {f'wrote {destination}' if destination else 'nothing written'}")
    for applied in repairs.applied:
        echo(f"  repair  {_name(applied.finding)}: {applied.action}")
    for left in repairs.left:
        echo(f"  left    {_name(left.finding)}: {left.finding.message}")
        echo(f"          {left.reason}")
        for choice in left.choices:
            echo(f'          --choose "{run.key(repairs.path, left)}={choice.name}"  {choice.sentence}')
    print_changes(repairs, with_numbers=destination is None)


def _name(finding: Finding) -> str:
    place = finding.place or ("" if finding.part == MAIN_PART else finding.part)
    return f"{finding.type} at {place}" if place else finding.type
