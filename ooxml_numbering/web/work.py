"""What the workers do for the page. Each task calls the library, and returns what the page shows or saves."""

from __future__ import annotations

import io
import os
from dataclasses import replace

from markupsafe import Markup

import ooxml_numbering as on
from ooxml_numbering import api
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.kinds import CONVERTIBLE_SUFFIXES
from ooxml_numbering.edit.annotating import annotate_with
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.report.comparison_html import comparison_body
from ooxml_numbering.report.plain_text import counted
from ooxml_numbering.web import views
from ooxml_numbering.web.reading import Reading

Copy = tuple[dict[str, str], bytes]
"""The name under which to save it and what to say of it, then its bytes."""


def warm_up(job: Job) -> str:
    """Load the code and the templates while the user is still choosing a file."""
    return reading(None, replace(job, path="sample.docx", data=views.SAMPLE.read_bytes()))


def reading(report: Report | None, job: Job) -> str:
    """``report`` is given when the document was checked together with others."""
    analysis = api.analyse(job.source(), job.settings, detail=Detail.LAYOUT, against=_earlier(job))
    report = report or api.check_analysis(analysis)
    report = replace(report, path=job.path, notes=list(dict.fromkeys([*job.notes, *report.notes])))
    document = analysis.document.merged()
    if document.stretches:  # the page needs one run of indices, and not those of each embedded document
        analysis = Analysis(replace(document, stretches=[], embedded={}), job.settings)
    outline = on.Outline([]) if document.kind == "latex" else api.outline_of(analysis)
    shown, is_word = Reading(document, outline, report.findings), document.kind == "word"
    return views.render("reading.html", report=report, reading=shown, is_word=is_word, against=job.against)


def repairs(job: Job) -> str:
    return views.render("repairs.html", repairs=_fix(job, None, None))


def comparison(job: Job) -> str:
    if job.against is None:
        raise on.UnreadableDocument("Choose the earlier draft as well.")
    compared = on.compare(job.against.source(), job.source(), settings=job.settings)
    return views.render("drafts.html", body=Markup(comparison_body(compared)))


def repaired(ticked: list[str], job: Job) -> Copy:
    done = _fix(job, copy := io.BytesIO(), ticked)
    said = f"The copy has {counted(len(done.applied), 'repair')}, as tracked changes to accept or reject in Word."
    if done.references:
        said += f" {counted(len(done.references), 'typed reference')} now need a look, and each has a comment."
    return _copy(job, "repaired", copy, said, *done.notes)


def annotated(report: Report | None, job: Job) -> Copy:
    copy = io.BytesIO()
    if report is None:
        report = on.annotate(job.source(), copy, settings=job.settings, against=_earlier(job))
    else:
        report = annotate_with(job.source(), copy, report)
    return _copy(job, "annotated", copy, f"The copy has {counted(len(report.findings), 'comment')}.", *report.notes)


def converted(job: Job) -> Copy:
    done = on.convert(job.source(), copy := io.BytesIO(), settings=job.settings)
    said = f"{counted(done.labels, 'typed number')} and {counted(done.references, 'reference')} became automatic."
    by_reason: dict[str, list[str]] = {}
    for each in done.left:
        by_reason.setdefault(each.reason, []).append(
            f"“{each.text}”" + (f" at {each.location}" if each.location else "")
        )
    left = [f"Left as it was: {', '.join(places)}. {reason}" for reason, places in by_reason.items()]
    return _copy(job, "converted", copy, said, *done.notes, *left)


def _fix(job: Job, destination: io.BytesIO | None, only: list[str] | None) -> on.Repairs:
    return on.fix(
        job.source(), destination, settings=job.settings, against=_earlier(job), update_references=True, only=only
    )


def _earlier(job: Job) -> str | NamedBytes | None:
    return job.against.source() if job.against else None


def _copy(job: Job, kind: str, copy: io.BytesIO, *said: str) -> Copy:
    stem, suffix = os.path.splitext(os.path.basename(job.path))
    suffix = ".docx" if suffix.lower() in (*CONVERTIBLE_SUFFIXES, ".dot") else suffix
    return {"name": f"{stem} ({kind}){suffix}", "said": "\n".join(said)}, copy.getvalue()
