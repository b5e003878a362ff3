"""``check``: report what is broken in files and folders."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from ooxml_numbering.batch import kinds
from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.batch.scanning import job_for, run_jobs, run_together
from ooxml_numbering.cli import options, report_output
from ooxml_numbering.cli.console import EXIT_FINDINGS, EXIT_INTERRUPTED, EXIT_TROUBLE, Failure, Notes, note
from ooxml_numbering.cli.interrupts import Interrupts
from ooxml_numbering.model.findings import Severity
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.writer import Summary, Writer
from ooxml_numbering.settings import Settings

if TYPE_CHECKING:
    from ooxml_numbering.report.baseline import Baseline


@click.command(short_help="Report what is broken in documents and folders.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(report_output.FORMATS, case_sensitive=False),
    help="The form of the report. By default text, or what the suffix of --output says.",
)
@options.report_option
@options.force_option
@click.option(
    "--against", metavar="OLD", help="The earlier draft, or a folder or zip of them: find references left behind."
)
@click.option("--together", is_flag=True, help="Check the files as one contract: the main terms and their schedules.")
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
    together: bool,
    via_libreoffice: bool,
    failing: tuple[Severity, ...],
    exclude: tuple[str, ...],
    settings: Settings,
    baseline: str | None,
    update_baseline: bool,
    jobs: int | None,
    timeout: float | None,
    scheduler: str | None,
) -> None:
    """Check the numbering, references and contents of each PATH: a file, a folder, a zip, a glob or - for stdin.

    Exits with 0 if no finding reaches --fail-on, 1 if one does, and 2 if anything was unreadable or the call was wrong.
    """
    if timeout is not None and not timeout > 0:
        raise click.BadParameter("It must be a number of seconds above 0.", param_hint="--timeout")
    if together and (against or scheduler):
        raise click.UsageError("--together cannot be used with --against or --scheduler.")
    output_format = output_format or report_output.format_of(output)
    documents, drafts = Expansion(paths, settings=settings, exclude=exclude, stdin=True), Expansion(against or ())
    accepted = _open_baseline(baseline, update_baseline, output)
    if output is not None:
        report_output.refuse_to_overwrite(output, documents, drafts, overwrite=overwrite)
    count = sum(1 for _ in report_output.apart_from(output, documents))
    unread, others = (
        [path for path in paths if not output or os.path.abspath(path) != os.path.abspath(output)]
        for paths in (documents.unread_documents, documents.other_files)
    )
    summary = Summary(passed_over=unread, other_files=others)
    with ExitStack() as stack:
        targets = report_output.apart_from(output, documents)
        earlier: Iterable[Target] = drafts
        if via_libreoffice:
            from ooxml_numbering.batch.libreoffice import converted, find_program

            targets = stack.enter_context(closing(converted(targets, find_program(), timeout)))
            earlier = converted(drafts, find_program(), timeout)
        prepare = job_for
        if against:
            from ooxml_numbering.batch.earlier import EarlierDrafts

            prepare = EarlierDrafts(against, earlier, list(report_output.apart_from(output, documents))).job_for
        executor = None
        if scheduler is not None:
            from ooxml_numbering.batch.cluster import connect

            executor, threads = stack.enter_context(connect(scheduler))
            jobs = jobs or threads
        stream = stack.enter_context(report_output.open_output(output))
        work = (prepare(target, settings) for target in targets)
        if together:
            reports = run_together(work, settings, timeout)
        else:
            reports = run_jobs(work, executor=executor, workers=jobs, timeout=timeout)
        stack.enter_context(closing(reports))
        shown: Iterator[Report] = reports if via_libreoffice else map(_with_option_to_convert, reports)
        if accepted is not None:
            shown = _new_findings(shown, accepted, summary, settings if update_baseline else None)
        _write(shown, report_output.writer_for(output_format, stream), summary, count)
    if accepted is not None and update_baseline and not summary.interrupted:
        accepted.save()
    if output is not None or output_format != "text":
        note(summary.sentences() + (f" The report is in {output}." if output else ""))
    if not (summary.files or summary.interrupted or documents.excluded):
        raise Failure(f"There are no documents in {', '.join(paths)}.")
    sys.exit(_exit_status(summary, failing))


def _open_baseline(path: str | None, update: bool, output: str | None) -> Baseline | None:
    if path is None:
        if update:
            raise click.UsageError("--update-baseline needs --baseline FILE.")
        return None
    if output is not None and os.path.realpath(output) == os.path.realpath(path):
        raise Failure(f"{output}: This is the baseline. Write the report to another file.")
    from ooxml_numbering.report.baseline import Baseline

    return Baseline(path) if update and not os.path.lexists(path) else Baseline.load(path)


def _with_option_to_convert(report: Report) -> Report:
    if report.error and kinds.suffix_of(report.path or "") in kinds.CONVERTIBLE_SUFFIXES:
        return replace(report, error=f"{report.error} With --via-libreoffice, LibreOffice converts such files.")
    return report


def _new_findings(
    reports: Iterator[Report], baseline: Baseline, summary: Summary, accept_under: Settings | None
) -> Iterator[Report]:
    for report in reports:
        if accept_under is not None:
            baseline.accept(report, accept_under)
        new = baseline.without_accepted(report)
        summary.accepted += len(report.findings) - len(new.findings)
        yield new


def _write(reports: Iterator[Report], writer: Writer, summary: Summary, count: int) -> None:
    """Write each report as it comes. However early the scan is stopped, the output ends whole."""
    notes = Notes()
    hidden = count < 2 or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb"
    wipe = partial(click.echo, "" if hidden else "\r\x1b[K", nl=False, err=True)
    with Interrupts() as interrupts:
        try:
            with interrupts.held():
                writer.start(summary)
            with click.progressbar(reports, count, file=sys.stderr, hidden=hidden, show_pos=True) as progress:
                for report in progress:
                    with interrupts.held():
                        wipe()
                        summary.add(report)
                        writer.add(report)
                        writer.stream.flush()
                        notes.add(report)
        except KeyboardInterrupt:
            summary.interrupted = True
        with suppress(KeyboardInterrupt), interrupts.held():
            writer.finish(summary)
            writer.stream.flush()
    notes.finish()


def _exit_status(summary: Summary, failing: tuple[Severity, ...]) -> int:
    if summary.interrupted:
        return EXIT_INTERRUPTED
    if summary.unreadable or summary.partly_read:
        return EXIT_TROUBLE
    return EXIT_FINDINGS if any(summary.severities[severity] for severity in failing) else 0
