"""``check``: report what is broken in files and folders."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from typing import Any

import click

import ooxml_numbering
from ooxml_numbering.batch.earlier import with_drafts
from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.kinds import CONVERTIBLE_SUFFIXES, suffix_of
from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.batch.scanning import job_for, run_jobs, run_together
from ooxml_numbering.cli import console, options
from ooxml_numbering.cli.console import Failure, interrupts_held, note
from ooxml_numbering.cli.report_output import FORMATS, apart_from, format_of, open_report, writer_for
from ooxml_numbering.model.findings import Severity
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.report.writer import Summary, Writer
from ooxml_numbering.settings import Settings

_REPEATED_NOTES = 3


@click.command(short_help="Report what is broken in documents and folders.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@options.report_options(*FORMATS)
@click.option("--against", metavar="OLD", help="The earlier draft, or a folder or zip of them, to compare references.")
@options.together_option
@options.via_libreoffice_option
@options.fail_on_option
@options.exclude_option
@options.settings_options
@click.option("--baseline", metavar="FILE", help="Leave out the findings that this file accepts.")
@click.option("--update-baseline", is_flag=True, help="Accept every present finding, writing them to --baseline.")
@click.option("--jobs", "-j", type=click.IntRange(1), metavar="N", help="Worker processes. By default, one per core.")
@click.option("--timeout", type=float, metavar="SECONDS", help="The time allowed for one file. By default 300.")
@click.option("--scheduler", metavar="ADDRESS", help="Do the work on the Dask cluster at this address.")
def command(
    paths: tuple[str, ...],
    output_format: str | None,
    output: str | None,
    overwrite: bool,
    against: str | None,
    failing: tuple[Severity, ...],
    exclude: tuple[str, ...],
    settings: Settings,
    baseline: str | None,
    update_baseline: bool,
    **running: Any,
) -> None:
    """Check the numbering, references and contents of each PATH: a file, a folder, a zip, a glob or - for stdin.

    Exits with 0 if no finding reaches --fail-on, 1 if one does, and 2 if anything was unreadable or the call was wrong.
    """
    if update_baseline and baseline is None:
        raise click.UsageError("--update-baseline needs --baseline FILE.")
    if baseline and output and os.path.realpath(output) == os.path.realpath(baseline):
        raise Failure(f"{output}: This is the baseline. Write the report to another file.")
    accepted = None
    if baseline is not None:
        is_new = update_baseline and not os.path.lexists(baseline)
        accepted = ooxml_numbering.Baseline(baseline) if is_new else ooxml_numbering.Baseline.load(baseline)

    def new_findings(report: Report) -> Report:
        if accepted and update_baseline:
            accepted.accept(report, settings)
        new = accepted.without_accepted(report) if accepted else report
        summary.accepted += len(report.findings) - len(new.findings)
        return new

    output_format = output_format or format_of(output)
    documents, drafts = Expansion(paths, settings=settings, exclude=exclude, stdin=True), Expansion(against or ())
    count = sum(1 for _ in apart_from(output, documents))
    unread, others = (
        [path for path in files if os.path.abspath(path) != os.path.abspath(output or "")]
        for files in (documents.unread_documents, documents.other_files)
    )
    summary = Summary(passed_over=unread, other_files=others)
    with open_report(output, output_format, documents, drafts, overwrite=overwrite) as stream, ExitStack() as stack:
        reports = _reports(stack, apart_from(output, documents), against, settings, **running)
        _write(map(new_findings, reports), writer_for(output_format, stream), summary, count)
    if accepted and update_baseline and not summary.interrupted:
        accepted.save()
    if output is not None or output_format != "text":
        note(summary.sentences() + (f" The report is in {output}." if output else ""))
    if summary.interrupted:
        sys.exit(console.EXIT_INTERRUPTED)
    if not (summary.files or documents.excluded):
        raise Failure(f"There are no documents in {', '.join(paths)}.")
    if summary.unreadable or summary.partly_read:
        sys.exit(console.EXIT_TROUBLE)
    sys.exit(console.EXIT_FINDINGS if any(summary.severities[severity] for severity in failing) else 0)


def _reports(
    stack: ExitStack,
    targets: Iterable[Target],
    against: str | None,
    settings: Settings,
    *,
    together: bool,
    via_libreoffice: bool,
    jobs: int | None,
    timeout: float | None,
    scheduler: str | None,
) -> Iterator[Report]:
    """Start the scan. Whatever it starts ends with the stack."""
    if timeout is not None and not timeout > 0:
        raise click.BadParameter("It must be a number of seconds above 0.", param_hint="--timeout")
    if together and (against or scheduler):
        raise click.UsageError("--together cannot be used with --against or --scheduler.")
    targets = named = list(targets) if against else targets
    drafts: Iterable[Target] = Expansion(against or ())
    if via_libreoffice:
        from ooxml_numbering.batch.libreoffice import converted, find_program

        targets = stack.enter_context(closing(converted(targets, find_program(), timeout)))
        drafts = converted(drafts, find_program(), timeout)
    work: Iterable[Job] = (job_for(target, settings) for target in targets)
    work = with_drafts(work, list(named), list(drafts), against) if against else work
    executor, threads = None, None
    if scheduler is not None:
        from ooxml_numbering.batch.cluster import connect

        executor, threads = stack.enter_context(connect(scheduler))
    reports = run_together(work, settings, timeout) if together else run_jobs(work, executor, jobs or threads, timeout)
    stack.callback(reports.close)
    return reports if via_libreoffice else map(_with_option_to_convert, reports)


def _with_option_to_convert(report: Report) -> Report:
    if report.error and suffix_of(report.path or "") in CONVERTIBLE_SUFFIXES:
        return replace(report, error=f"{report.error} With --via-libreoffice, LibreOffice converts such files.")
    return report


def _write(reports: Iterator[Report], writer: Writer, summary: Summary, count: int) -> None:
    """Write each report as it comes. However early the scan is stopped, the output ends whole."""
    notes: Counter[str] = Counter()
    hidden = count < 2 or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb"
    try:
        with interrupts_held():
            writer.start(summary)
        with click.progressbar(reports, count, file=sys.stderr, hidden=hidden, show_pos=True) as progress:
            for report in progress:
                with interrupts_held():
                    click.echo("" if hidden else "\r\x1b[K", nl=False, err=True)  # wipes the bar
                    summary.add(report)
                    writer.add(report)
                    writer.stream.flush()
                    notes.update(report.notes)
                    shown = [text for text in report.notes if notes[text] <= _REPEATED_NOTES]
                    console.echo_notes(replace(report, notes=shown))
    except KeyboardInterrupt:
        summary.interrupted = True
    with suppress(KeyboardInterrupt), interrupts_held():
        writer.finish(summary)
        writer.stream.flush()
    for text, times in notes.items():
        if times > _REPEATED_NOTES:
            note(f"Note on {counted(times - _REPEATED_NOTES, 'more file')}: {text}")
