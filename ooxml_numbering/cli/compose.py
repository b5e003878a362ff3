"""``compose``: join a master and its fragments, and check the result."""

from __future__ import annotations

import os
import sys
from collections import Counter
from dataclasses import replace

import click

from ooxml_numbering.batch.paths import named_files
from ooxml_numbering.cli.console import EXIT_FINDINGS, Failure, echo, echo_json, echo_report, source_of
from ooxml_numbering.cli.options import fail_on_option, force_option, format_option, settings_options
from ooxml_numbering.compose import Composer
from ooxml_numbering.model.findings import Severity
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.settings import Settings
from ooxml_numbering.write.output import refuse_inputs
from ooxml_numbering.write.saving import OTHER_SUFFIXES

_OTHER_WORD_FORMATS = (".docm", ".dotx", ".dotm", ".xml")


@click.command(short_help="Join a master and its fragments, keeping the numbering.")
@click.argument("master")
@click.argument("fragments", nargs=-1, required=True, metavar="FRAGMENT...")
@click.option("--output", "-o", required=True, metavar="FILE", help="Where the composed .docx goes.")
@click.option(
    "--restart", multiple=True, metavar="FRAGMENT", help="Start this fragment's lists again. Can be repeated."
)
@click.option("--adopt", is_flag=True, help="Put the fragments' clauses on the master's list and styles.")
@click.option(
    "--update-references/--no-update-references",
    default=True,
    show_default=True,
    help="Give typed references their clauses' new numbers.",
)
@click.option(
    "--keep-section",
    multiple=True,
    metavar="FRAGMENT",
    help="Keep this fragment's page setup and headers. Can be repeated.",
)
@click.option("--preserve-styles", is_flag=True, help="Keep a fragment's styles where they differ from the master's.")
@click.option("--no-names/--names", default=True, help="--names stores the fragments' names, for anyone to read.")
@force_option
@format_option("text", "json")
@fail_on_option
@settings_options
def command(
    master: str,
    fragments: tuple[str, ...],
    output: str,
    restart: tuple[str, ...],
    adopt: bool,
    update_references: bool,
    keep_section: tuple[str, ...],
    preserve_styles: bool,
    no_names: bool,
    overwrite: bool,
    output_format: str,
    failing: tuple[Severity, ...],
    settings: Settings,
) -> None:
    """Append each FRAGMENT to MASTER, carrying the numbering on through it, and check the result.

    The file is written whatever the check finds. Exits with 1 if a finding reaches --fail-on, and with 2 if nothing
    was written.
    """
    fragments = tuple(named_files(fragments))
    restarted, kept = _named(restart, fragments, "--restart"), _named(keep_section, fragments, "--keep-section")
    refuse_inputs(output, (master, *fragments))
    if output == "-" or output.lower().endswith(_OTHER_WORD_FORMATS + OTHER_SUFFIXES):
        raise Failure(f"Cannot write {output}: the result is a .docx file. End the name in .docx.")
    composer = Composer(
        source_of(master), preserve_styles, settings=settings.for_path(output), update_references=update_references
    )
    for path, name in zip(fragments, _short_names(fragments), strict=True):
        composer.append(
            source_of(path),
            numbering="restart" if path in restarted else "adopt" if adopt else "continue",
            name=name,
            update_references=update_references,
            keep_section=path in kept,
        )
    report = replace(composer.check(), path=output)
    composer.save(output, keep_names=not no_names, overwrite=overwrite)
    if output_format == "json":
        echo_json(report.to_dict() | {"master": master, "fragments": fragments})
    else:
        echo_report(report)
        found = counted(len(report.findings), "finding") if report.findings else "no findings"
        echo(f"Wrote {output} from {master} and {counted(len(fragments), 'fragment')}; {found}.")
    if any(finding.severity in failing for finding in report.findings):
        sys.exit(EXIT_FINDINGS)


def _named(names: tuple[str, ...], fragments: tuple[str, ...], option: str) -> set[str]:
    """The fragments that an option means, by their path or by their file's name."""
    meant: set[str] = set()
    for given in names:
        found = [path for path in fragments if os.path.realpath(path) == os.path.realpath(given)]
        found = found or [path for path in fragments if os.path.basename(path) == given]
        if not found:
            raise click.BadParameter(f"{given} is not one of the fragments. List it among them too.", param_hint=option)
        meant.update(found)
    return meant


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
