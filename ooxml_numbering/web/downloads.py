"""The files that a worker makes for the user to save."""

from __future__ import annotations

import io
import os

import ooxml_numbering as on
from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.kinds import CONVERTIBLE_SUFFIXES
from ooxml_numbering.edit.annotating import annotate_with
from ooxml_numbering.report.comparison_html import comparison_page
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.web.selection import Selection

Download = tuple[dict[str, str], bytes]
"""The name under which to save it and what to say of it, then its bytes. With no name, nothing is saved."""


def repaired(selection: Selection, job: Job) -> Download:
    copy = io.BytesIO()
    done = on.fix(
        job.source(),
        copy,
        settings=job.settings,
        against=selection.earlier,
        update_references=True,
        only=selection.repairs,
    )
    if not done.applied:
        return _nothing("No repair was made")
    said = f"The copy has {counted(len(done.applied), 'repair')}, as tracked changes to accept or reject in Word."
    if done.references:
        said += f" {counted(len(done.references), 'typed reference')} now need a look, and each has a comment."
    return _copy(job, "repaired", copy, said, *done.notes)


def annotated(selection: Selection, job: Job) -> Download:
    copy = io.BytesIO()
    if report := selection.report_as_part():
        report = annotate_with(job.source(), copy, report)
    else:
        report = on.annotate(job.source(), copy, settings=job.settings, against=selection.earlier)
    if not report.findings:
        return _nothing("There is nothing to comment on")
    return _copy(job, "annotated", copy, f"The copy has {counted(len(report.findings), 'comment')}.", *report.notes)


def converted(selection: Selection, job: Job) -> Download:
    done = on.convert(job.source(), copy := io.BytesIO(), settings=job.settings)
    by_reason: dict[str, list[str]] = {}
    for each in done.left:
        place = f" at {each.location}" if each.location else ""
        by_reason.setdefault(each.reason, []).append(f"“{each.text}”{place}")
    left = [f"Left as it was: {', '.join(places)}. {reason}" for reason, places in by_reason.items()]
    if not (done.labels or done.references):
        return _nothing("No typed number or reference became automatic", *done.notes, *left)
    said = f"{counted(done.labels, 'typed number')} and {counted(done.references, 'reference')} became automatic."
    return _copy(job, "converted", copy, said, *done.notes, *left)


def comparison(selection: Selection, job: Job) -> Download:
    name = f"{os.path.splitext(os.path.basename(job.path))[0]} (comparison).html"
    return {"name": name}, comparison_page(selection.comparison()).encode()


def _nothing(why: str, *notes: str) -> Download:
    return {"said": "\n".join((f"{why}, so no copy was saved.", *notes))}, b""


def _copy(job: Job, kind: str, copy: io.BytesIO, *said: str) -> Download:
    stem, suffix = os.path.splitext(os.path.basename(job.path))
    suffix = ".docx" if suffix.lower() in (*CONVERTIBLE_SUFFIXES, ".dot") else suffix
    return {"name": f"{stem} ({kind}){suffix}", "said": "\n".join(said)}, copy.getvalue()


TASKS = {task.__name__: task for task in (repaired, annotated, converted, comparison)}
