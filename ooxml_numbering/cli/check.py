"""``check``: report what is broken in files and folders."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING

import click

from ooxml_numbering.cli import report_output
from ooxml_numbering.cli.console import (
    EXIT_FINDINGS,
    EXIT_INTERRUPTED,
    EXIT_TROUBLE,
    Failure,
    Notes,
    note,
    note_passed_over,
)
from ooxml_numbering.cli.interrupts import Interrupts
from ooxml_numbering.cli.options import exclude_option, fail_on_option, settings_options, via_libreoffice_option
from ooxml_numbering.cli.progress import Progress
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
@click.option("--output", "-o", metavar="FILE", help="Write the report to this file, not to standard output.")
@click.option("--against", metavar="OLD", help="The earlier draft, or a folder of them: find references left behind.")
@click.option("--together", is_flag=True, help="Check the files as one contract: the main terms and their schedules.")
@via_libreoffice_option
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

    Exits with 0 if no finding reaches --fail-on, 1 if one does, and 2 if a file was unreadable or the call was wrong.
    """
    from ooxml_numbering.batch.earlier import EarlierDrafts
    from ooxml_numbering.batch.paths import Expansion, Target
    from ooxml_numbering.batch.scanning import scan_targets, scan_together

    if timeout is not None and not timeout > 0:
        raise click.BadParameter("It must be a number of seconds above 0.", param_hint="--timeout")
    if together and (against or scheduler):
        raise click.UsageError("--together cannot be used with --against or --scheduler.")
    output = None if output == "-" else output
    output_format = output_format or report_output.format_of(output)
    documents = Expansion(paths, settings=settings, exclude=exclude, stdin=True)
    accepted = _open_baseline(baseline, update_baseline, output)
    progress = Progress(sum(1 for _ in report_output.apart_from(output, documents)))
    summary = Summary(passed_over=[*documents.unread_documents])
    if output is not None:
        summary.passed_over = [path for path in summary.passed_over if os.path.abspath(path) != os.path.abspath(output)]
        report_output.refuse_to_overwrite(output, documents)
    with ExitStack() as stack:
        targets = report_output.apart_from(output, documents)
        drafts: Iterable[Target] = Expansion(against or (), settings=settings)
        if via_libreoffice:
            from ooxml_numbering.batch.libreoffice import converted, find_program

            targets = stack.enter_context(closing(converted(targets, find_program(), timeout)))
            drafts = converted(drafts, find_program(), timeout)
        earlier = EarlierDrafts(against, drafts, output) if against else None
        executor = None
        if scheduler is not None:
            from ooxml_numbering.batch.cluster import connect

            executor, threads = stack.enter_context(connect(scheduler))
            jobs = jobs or threads
        stream = stack.enter_context(report_output.open_output(output))
        if together:
            reports = scan_together(targets, settings, timeout)
        else:
            prepare = earlier.job_for if earlier else None
            reports = scan_targets(targets, settings, executor=executor, jobs=jobs, timeout=timeout, prepare=prepare)
        stack.enter_context(closing(reports))
        if accepted is not None:
            reports = _new_findings(reports, accepted, summary, settings if update_baseline else None)
        _write(reports, report_output.writer_for(output_format, stream), summary, progress)
    if accepted is not None and update_baseline and not summary.interrupted:
        accepted.save()
    note_passed_over(documents, by_name=output_format == "jsonl" and not summary.files)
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
                writer.start(summary)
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


def _exit_status(summary: Summary, failing: tuple[Severity, ...]) -> int:
    if summary.interrupted:
        return EXIT_INTERRUPTED
    if summary.unreadable:
        return EXIT_TROUBLE
    return EXIT_FINDINGS if any(summary.severities[severity] for severity in failing) else 0
