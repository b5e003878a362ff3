"""The pieces of the page that a worker renders. Each calls the library, and returns HTML."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import outline_of
from ooxml_numbering.batch.job import Job
from ooxml_numbering.report.comparison import HELPERS
from ooxml_numbering.report.html import environment
from ooxml_numbering.report.listings import LISTINGS
from ooxml_numbering.view.outline import Outline
from ooxml_numbering.web.layout import Layout
from ooxml_numbering.web.links import links_in, records_of
from ooxml_numbering.web.selection import Selection

SAMPLE = Path(__file__).with_name("static") / "sample.docx"


def render(name: str, **values: object) -> str:
    return environment(Path(__file__).with_name("templates")).get_template(name).render(values)


def warm_up(job: Job) -> str:
    """Load the code and the templates while the user is still choosing a file."""
    return reading(Selection([replace(job, path="sample.docx", data=SAMPLE.read_bytes())]))


def reading(selection: Selection) -> str:
    analysis, contract, report = selection.read()
    document = analysis.document.merged()
    if document.stretches:  # the page needs one run of indices, and not those of each embedded document
        analysis = Analysis(replace(document, stretches=[], embedded={}), analysis.settings)
    outline = Outline([]) if document.kind == "latex" else outline_of(analysis)
    layout = Layout(document, outline, report.findings, links_in(analysis, contract) if outline.blocks else ())
    return render("reading.html", report=report, outline=outline, layout=layout, kind=document.kind, page=selection)


def repairs(selection: Selection) -> str:
    return render("repairs.html", files=selection.repaired(), chosen=selection.chosen)


def comparison(selection: Selection) -> str:
    return render("compared.html", comparison=selection.comparison(), table=HELPERS)


def _table(name: str, selection: Selection) -> str:
    records = records_of(name, *selection.read()[:2])
    return render("table.html", job=selection.job, listing=LISTINGS[name], records=records)


references, terms = partial(_table, "references"), partial(_table, "terms")
