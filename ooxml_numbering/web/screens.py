"""The pieces of the page that a worker renders. Each calls the library, and returns HTML."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import outline_of
from ooxml_numbering.batch.job import Job
from ooxml_numbering.report.comparison import HELPERS
from ooxml_numbering.report.listings import LISTINGS
from ooxml_numbering.report.templating import environment
from ooxml_numbering.view.outline import Outline
from ooxml_numbering.web.layout import Layout
from ooxml_numbering.web.links import links_in, references_in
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
    return render("reading.html", report=report, layout=layout, kind=document.kind, selection=selection)


def repairs(selection: Selection) -> str:
    return render("repairs.html", files=selection.repaired(), chosen=selection.chosen)


def comparison(selection: Selection) -> str:
    return render("compared.html", comparison=selection.comparison(), table=HELPERS)


def listed(selection: Selection, name: str) -> list[Any]:
    """The open file's ``references`` or ``terms``."""
    analysis, contract, _ = selection.read()
    return references_in(analysis, contract) if name == "references" else list(outline_of(analysis).terms)


def table(selection: Selection, name: str) -> str:
    return render("table.html", job=selection.job, listing=LISTINGS[name], records=listed(selection, name))
