"""Render the page and the pieces that it asks for."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from ooxml_numbering.model.report import Report
from ooxml_numbering.report.templating import environment
from ooxml_numbering.report.triage import group_of, rank
from ooxml_numbering.report.writer import describe_counts

SAMPLE = Path(__file__).with_name("static") / "sample.docx"


def render(name: str, **values: object) -> str:
    template = environment(Path(__file__).with_name("templates")).get_template(name)
    return template.render(values, totals=_totals)


def row(report: Report) -> dict[str, object]:
    """What the list of files shows of one, and where."""
    details = render("row.html", report=report)
    return {"group": group_of(report), "rank": rank(report), "totals": _totals(report), "details": details}


def _totals(report: Report) -> str:
    return describe_counts(Counter(finding.severity for finding in report.findings))
