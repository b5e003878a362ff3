"""``check``: report what is broken in files and folders."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING

import click

from ooxml_numbering.cli import report_output
from ooxml_numbering.cli.console import EXIT_FINDINGS, EXIT_INTERRUPTED, EXIT_TROUBLE, Failure, Notes, note
from ooxml_numbering.cli.interrupts import Interrupts
from ooxml_numbering.cli.options import exclude_option, fail_on_option, settings_options
from ooxml_numbering.cli.progress import Progress
from ooxml_numbering.model.findings import Severity
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.report.writer import Summary, Writer
from ooxml_numbering.settings import Settings

if TYPE_CHECKING:
    from ooxml_numbering.batch.paths import Expansion
    from ooxml_numbering.report.baseline import Baseline

_LISTED_SUFFIXES = 5


@click.command(short_help="Report what is broken in documents and folders.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(report_output.FORMATS, case_sensitive=False),
    help="The form of the report. By default text, or what the suffix of --output says.",
)
@click.option("--output", "-o", metavar="FILE", help="Write the report to this file, not to standard output.")
@fail_on_option
@exclude_option
@settings_options
@click.option("--baseline", metavar="FILE", help="Leave out the findings that this file accepts.")
@click.option("--update-baseline", is_flag=True, help="Accept every present finding, writing them to --baseline.")
@click.option("--jobs", "-j", type=click.IntRange(1), metavar="N", help="Worker processes. By default, one per core.")
@click.option("--timeout", type=float, metavar="SECONDS", help="The time allowed for one file. By default 300.")
@click.option("--scheduler", metavar="ADDRESS", help="Do the work on the Dask cluster at this address.")
def command(
    paths: tuple[str, ...],
    output_format: str | None,
    output: str | None,
    failing: tuple[Severity, ...],
    exclude: tuple[str, ...],
    settings: Settings,
    baseline: str | None,
    update_baseline: bool,
    jobs: int | None,
    timeout: float | None,
    scheduler: str | None,
) -> None:
    """Check the numbering, cross-references and contents of each PATH: a file, a folder or a glob.

    Exits with 0 if no finding reaches --fail-on, 1 if one does, and 2 if a file was unreadable or the call was wrong.
    """
    from ooxml_numbering.batch.paths import Expansion
    from ooxml_numbering.batch.scanning import scan_targets

    if timeout is not None and not timeout > 0:
        raise click.BadParameter("It must be a number of seconds above 0.", param_hint="--timeout")
    output = None if output == "-" else output
    output_format = output_format or report_output.format_of(output)
    documents = Expansion(paths, settings=settings, exclude=exclude)
    accepted = _open_baseline(baseline, update_baseline)
    if output is not None:
        report_output.refuse_to_overwrite(output, documents, baseline)
    summary = Summary()
    with ExitStack() as stack:
        executor = None
        if scheduler is not None:
            from ooxml_numbering.batch.cluster import connect

            executor, threads = stack.enter_context(connect(scheduler))
            jobs = jobs or threads
        stream = stack.enter_context(report_output.open_output(output))
        progress = Progress(report_output.apart_from(stream, documents))
        targets = report_output.apart_from(stream, documents)
        reports = stack.enter_context(
            closing(scan_targets(targets, settings, executor=executor, jobs=jobs, timeout=timeout))
        )
        if accepted is not None:
            reports = _new_findings(reports, accepted, summary, settings if update_baseline else None)
        _write(reports, report_output.writer_for(output_format, stream), summary, progress)
    if accepted is not None and update_baseline and not summary.interrupted:
        accepted.save()
    _note_passed_over(documents)
    if output is not None or output_format != "text":
        note(summary.sentences() + (f" The report is in {output}." if output else ""))
    if not (summary.files or summary.interrupted or documents.excluded):
        raise Failure(f"There are no documents in {', '.join(paths)}.")
    sys.exit(_exit_status(summary, failing))


def _open_baseline(path: str | None, update: bool) -> Baseline | None:
    if path is None:
        if update:
            raise click.UsageError("--update-baseline needs --baseline FILE.")
        return None
    from ooxml_numbering.report.baseline import Baseline

    return Baseline(path) if update and not os.path.lexists(path) else Baseline.load(path)


def _new_findings(
    reports: Iterator[Report], baseline: Baseline, summary: Summary, accept_under: Settings | None
) -> Generator[Report, None, None]:
    for report in reports:
        if accept_under is not None:
            baseline.accept(report, accept_under)
        new = baseline.without_accepted(report)
        summary.accepted += len(report.findings) - len(new.findings)
        yield new


def _write(reports: Iterator[Report], writer: Writer, summary: Summary, progress: Progress) -> None:
    """Write each report as it comes. However early the scan is stopped, the output ends whole."""
    notes = Notes()
    with Interrupts() as interrupts:
        try:
            with interrupts.held():
                writer.start()
            progress.show(0)
            for report in reports:
                with interrupts.held():
                    if report.notes or writer.stream.isatty():
                        progress.clear()
                    summary.add(report)
                    writer.add(report)
                    writer.stream.flush()
                    notes.add(report)
                progress.show(summary.files)
        except KeyboardInterrupt:
            summary.interrupted = True
        finally:
            progress.clear()
        with suppress(KeyboardInterrupt), interrupts.held():
            writer.finish(summary)
            writer.stream.flush()
    notes.finish()


def _note_passed_over(documents: Expansion) -> None:
    if passed := documents.passed_over:
        suffixes = [suffix or "no suffix" for suffix, _ in passed.most_common(_LISTED_SUFFIXES)]
        more = " and others" if len(passed) > _LISTED_SUFFIXES else ""
        note(f"Passed over {counted(passed.total(), 'other file')} ({', '.join(suffixes)}{more}).")


def _exit_status(summary: Summary, failing: tuple[Severity, ...]) -> int:
    if summary.interrupted:
        return EXIT_INTERRUPTED
    if summary.unreadable:
        return EXIT_TROUBLE
    return EXIT_FINDINGS if any(summary.severities[severity] for severity in failing) else 0
