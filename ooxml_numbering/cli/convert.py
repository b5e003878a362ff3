"""``convert``: write copies with typed numbers made automatic, or automatic ones frozen as text."""

from __future__ import annotations

import os
from typing import Any

import click

from ooxml_numbering.cli.console import echo, note
from ooxml_numbering.cli.copies import Copies, copy_options, dry_run_options
from ooxml_numbering.cli.options import settings_options
from ooxml_numbering.conversion.converting import converted_copy, leaving_references
from ooxml_numbering.conversion.linking import Key
from ooxml_numbering.conversion.result import Conversion, Direction, Unconverted
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.load import Source
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.write.output import write_output

_EXAMPLES = 5
_NOUNS = {"fixed-value": "label"}


@click.command(short_help="Turn typed numbers and references into Word's own, or back.")
@copy_options
@dry_run_options
@click.option(
    "--to",
    type=click.Choice(["automatic", "text"]),
    default="automatic",
    show_default=True,
    help="Make lists and fields of typed numbers, or freeze automatic ones as text.",
)
@settings_options
def command(to: Direction, **options: Any) -> None:
    """Write a copy of each Word file that reads the same, with its numbers made automatic or frozen as text.

    What cannot be converted safely is left, and listed with the reason. The files themselves are never changed.
    Exits with 2 if a file could not be read or written.
    """
    copies = Copies(**options)
    settings, against = copies.settings, copies.against
    folders: dict[str, list[Source]] = {}  # the files of one folder may be one contract, and cite each other
    for source in copies.sources if to == "automatic" else ():
        folders.setdefault(os.path.dirname(str(source)), []).append(source)
    leaving: dict[str, set[Key]] = {}
    for files in (each for each in folders.values() if each[1:]):
        leaving.update(zip(map(str, files), leaving_references(files, settings), strict=True))

    def write(source: Source, destination: str | None) -> Conversion:
        conversion, data = converted_copy(source, destination, to, settings, against, leaving.get(str(source), ()))
        if destination is not None:
            write_output(data, destination, inputs=[source], overwrite=copies.overwrite)
        return conversion

    copies.write_each(write, _print, lambda path: Conversion(path, to))


def _print(conversion: Conversion, destination: str | None) -> None:
    outcome = f"wrote {destination}" if destination else "nothing written"
    echo(f"{conversion.path}: {_totals(conversion, is_written=destination is not None)}; {outcome}")
    groups: dict[tuple[str, str], list[Unconverted]] = {}
    for each in conversion.left:
        groups.setdefault((each.kind, each.reason), []).append(each)
    for (kind, reason), group in groups.items():
        echo(f"  {'fixed' if kind in _NOUNS else 'left '}  {counted(len(group), _NOUNS.get(kind, kind))}: {reason}")
        shown = group[:_EXAMPLES] if destination else group
        for each in shown:
            place = each.location or (f"paragraph {each.paragraph_index + 1}" if each.part == MAIN_PART else each.part)
            echo(f"           “{each.text}” at {place}")
        if len(shown) < len(group):
            echo(f"           and {len(group) - len(shown)} more, which --dry-run lists")
    for text in conversion.notes:
        note(f"Note on {conversion.path}: {text}")


def _totals(conversion: Conversion, *, is_written: bool) -> str:
    counts = {"label": conversion.labels, "reference": conversion.references, "caption": conversion.captions}
    can_be = "" if is_written else "can be "
    totals = []
    if done := [counted(count, noun) for noun, count in counts.items() if count]:
        totals.append(f"{', '.join(done)} {can_be}{'made automatic' if conversion.to == 'automatic' else 'frozen'}")
    if conversion.fixed_starts:
        totals.append(f"{counted(conversion.fixed_starts, 'fixed start')} {can_be}taken out")
    return ", ".join(totals) or "nothing to convert"
