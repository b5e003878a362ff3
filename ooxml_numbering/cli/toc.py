"""``toc``: check a table of contents as a whole."""

from __future__ import annotations

from typing import Any

import click

from ooxml_numbering.cli.console import EXIT_FINDINGS, echo, echo_json, naming, note
from ooxml_numbering.cli.options import fail_on_option, format_option
from ooxml_numbering.contents.config import SEVERITIES
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.rules.contents.detect import not_run_note
from ooxml_numbering.settings.toc_options import DIRECTIONS, ENGINES
from ooxml_numbering.toc import Issue, TOCComprehensiveDetector, read_request

_REQUEST = 'Take the file and the options from JSON such as {"toc_path": "book.toc"}, and answer in JSON. - is stdin.'


@click.command(short_help="Check a table of contents in LaTeX or Word.")
@click.argument("file", required=False)
@click.option("--expected-chapters", type=int, metavar="N", help="Report each of chapters 1 to N that is not listed.")
@click.option("--engine", type=click.Choice(ENGINES), help="The TeX engine, if no .log file lies beside the .toc.")
@click.option("--direction", type=click.Choice(DIRECTIONS), help="The document's direction, if it is guessed wrong.")
@click.option("--strict", is_flag=True, help="Report every trigger, even where it is likely to be harmless.")
@click.option("--config-dir", metavar="FOLDER", help="A folder of JSON files that override the rule data.")
@click.option("--request", type=click.File("rb"), metavar="FILE.json", help=_REQUEST)
@format_option("text", "json")
@fail_on_option
@click.pass_context
def command(context: click.Context, /, file: str | None, output_format: str, **options: Any) -> None:
    """Check the numbering, structure and text direction of the table of contents in a .toc, .cot or Word FILE.

    `check` runs the same rules, with its reports and settings, and also compares a Word table with the headings.
    For --fail-on, CRITICAL counts as error.
    """
    request, failing = options.pop("request"), options.pop("failing")
    arguments = {name: value for name, value in options.items() if value is not None and value is not False}
    if request is not None and file is None:
        file, requested = read_request(request.read())
        arguments = requested | arguments
        if context.get_parameter_source("output_format") is click.core.ParameterSource.DEFAULT:
            output_format = "json"
    elif request is not None or file is None:
        raise click.UsageError("Give either a FILE or --request.")
    detector = TOCComprehensiveDetector(**arguments)
    with naming(file):
        issues = detector.detect_in_file(file)
    report = detector.generate_report(issues)
    if output_format == "json":
        echo_json(report)
    else:
        _echo_text(issues, report["summary"])
    lacks_evidence = report["summary"]["total_entries"] and detector.not_run
    for text in [*detector.notes, not_run_note(detector.not_run)] if lacks_evidence else detector.notes:
        note(f"Note on {file}: {text}")
    if any(SEVERITIES[issue.severity] in failing for issue in issues):
        context.exit(EXIT_FINDINGS)


def _echo_text(issues: list[Issue], summary: dict[str, int]) -> None:
    for each in issues:
        place = f"{each.file}:{each.line}" if each.line else each.file
        for line in (f"{place}: {each.severity} {each.rule}", f"  {each.message}", f"  Fix: {each.fix}", ""):
            echo(line)
    entries = summary["total_entries"]
    totals = f"{summary['critical']} critical, {counted(summary['warning'], 'warning')}, {summary['info']} info"
    outcome = totals if summary["total_issues"] else "no issues" if entries else "nothing to check"
    echo(f"{entries} {'entry' if entries == 1 else 'entries'}: {outcome}.")
