"""``compose``: join a master and its fragments, and check the result."""

from __future__ import annotations

import os
import sys
from collections import Counter
from dataclasses import replace

import click

from ooxml_numbering.cli.console import EXIT_FINDINGS, Failure, echo, echo_report, naming
from ooxml_numbering.cli.options import fail_on_option, settings_options
from ooxml_numbering.model.findings import Severity
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.settings import Settings

_OTHER_WORD_FORMATS = (".docm", ".dotx", ".dotm", ".xml")


@click.command(short_help="Join a master and its fragments, keeping the numbering.")
@click.argument("master")
@click.argument("fragments", nargs=-1, required=True, metavar="FRAGMENT...")
@click.option("--output", "-o", required=True, metavar="FILE", help="Where the composed .docx goes.")
@click.option(
    "--restart", multiple=True, metavar="FRAGMENT", help="Start this fragment's lists again. Can be repeated."
)
@click.option("--preserve-styles", is_flag=True, help="Keep a fragment's styles where they differ from the master's.")
@click.option("--no-names", is_flag=True, help="Do not store the names of the fragments in the file.")
@fail_on_option
@settings_options
def command(
    master: str,
    fragments: tuple[str, ...],
    output: str,
    restart: tuple[str, ...],
    preserve_styles: bool,
    no_names: bool,
    failing: tuple[Severity, ...],
    settings: Settings,
) -> None:
    """Append each FRAGMENT to MASTER, carrying the numbering on through it, and check the result.

    The file is written whatever the check finds. Exits with 1 if a finding reaches --fail-on, and with 2 if nothing
    was written.
    """
    from ooxml_numbering.compose import Composer
    from ooxml_numbering.edit.saving import OTHER_SUFFIXES
    from ooxml_numbering.write.output import refuse_inputs

    restarted = {path for given in restart for path in _named(given, fragments)}
    refuse_inputs(output, (master, *fragments))
    if output == "-" or output.lower().endswith(_OTHER_WORD_FORMATS + OTHER_SUFFIXES):
        raise Failure(f"Cannot write {output}: the result is a .docx file. End the name in .docx.")
    with naming(master):
        composer = Composer(master, preserve_styles)
    for path, name in zip(fragments, _short_names(fragments), strict=True):
        with naming(path):
            composer.append(path, numbering="restart" if path in restarted else "continue", name=name)
    report = composer.check(settings=settings.for_path(output))
    composer.save(output, keep_names=not no_names)
    echo_report(replace(report, path=output))
    found = counted(len(report.findings), "finding") if report.findings else "no findings"
    echo(f"Wrote {output} from {master} and {counted(len(fragments), 'fragment')}; {found}.")
    if any(finding.severity in failing for finding in report.findings):
        sys.exit(EXIT_FINDINGS)


def _named(given: str, fragments: tuple[str, ...]) -> list[str]:
    """The fragments that a --restart means, by their path or by their file's name."""
    found = [path for path in fragments if os.path.realpath(path) == os.path.realpath(given)]
    found = found or [path for path in fragments if os.path.basename(path) == given]
    if not found:
        raise click.BadParameter(
            f"{given} is not one of the fragments. List it among them too.", param_hint="--restart"
        )
    return found


def _short_names(paths: tuple[str, ...]) -> list[str]:
    """File names, with as much of the folder as it takes to tell two files apart."""
    whole = [os.path.abspath(path) for path in paths]
    uses = Counter(map(os.path.basename, set(whole)))
    shared = [path for path in whole if uses[os.path.basename(path)] > 1]
    try:
        folder = os.path.commonpath(shared)
    except ValueError:  # none, or on several drives
        return [path if path in shared else os.path.basename(path) for path in whole]
    return [os.path.relpath(path, folder) if path in shared else os.path.basename(path) for path in whole]
