"""Render the page and the pieces that it asks for."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from ooxml_numbering.model.report import Report
from ooxml_numbering.report.headlines import consequence
from ooxml_numbering.report.templating import environment
from ooxml_numbering.report.writer import describe_counts

SAMPLE = Path(__file__).with_name("static") / "sample.docx"


def render(name: str, **values: object) -> str:
    template = environment(Path(__file__).with_name("templates")).get_template(name)
    return template.render(values, totals=_totals)


def row(report: Report) -> str:
    """A file's line in a batch."""
    return render("row.html", report=report, gravest=min(report.findings, key=consequence, default=None))


def _totals(report: Report) -> str:
    return describe_counts(Counter(finding.severity for finding in report.findings))
