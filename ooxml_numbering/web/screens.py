"""The pieces of the page that a worker renders. Each calls the library, and returns HTML."""

from __future__ import annotations

from dataclasses import replace

import ooxml_numbering as on
from ooxml_numbering import api
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.batch.job import Job
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.report.comparison_html import HELPERS
from ooxml_numbering.web import views
from ooxml_numbering.web.layout import Layout
from ooxml_numbering.web.selection import Selection


def warm_up(job: Job) -> str:
    """Load the code and the templates while the user is still choosing a file."""
    job = replace(job, path="sample.docx", data=views.SAMPLE.read_bytes())
    return reading(Selection([job]), job)


def reading(selection: Selection, job: Job) -> str:
    analysis = api.analyse(job.source(), job.settings, detail=Detail.LAYOUT, against=selection.earlier)
    report = selection.report_as_part() or api.check_analysis(analysis)
    report = replace(report, path=job.path, notes=list(dict.fromkeys([*job.notes, *report.notes])))
    document = analysis.document.merged()
    if document.stretches:  # the page needs one run of indices, and not those of each embedded document
        analysis = Analysis(replace(document, stretches=[], embedded={}), job.settings)
    outline = on.Outline([]) if document.kind == "latex" else api.outline_of(analysis)
    layout = Layout(document, outline, report.findings)
    return views.render("reading.html", report=report, layout=layout, kind=document.kind, against=job.against)


def repairs(selection: Selection, job: Job) -> str:
    done = on.fix(job.source(), None, settings=job.settings, against=selection.earlier, update_references=True)
    return views.render("repairs.html", repairs=done)


def comparison(selection: Selection, job: Job) -> str:
    return views.render("compared.html", comparison=selection.comparison(), **HELPERS)


TASKS = {task.__name__: task for task in (reading, repairs, comparison)}
