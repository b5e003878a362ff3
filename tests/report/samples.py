"""Reports made by hand, so that the formats are tested apart from the rules."""

import io
from dataclasses import replace

from ooxml_numbering import Finding, Related, Report
from ooxml_numbering.cli.report_output import writer_for
from ooxml_numbering.model.findings import ContextLine
from ooxml_numbering.report.writer import Summary

DUPLICATE = Finding(
    type="duplicate",
    severity="error",
    location="4.3",
    paragraph_index=41,
    scope="Schedule 2",
    label="4.3",
    expected="4.4",
    message="Two clauses are numbered 4.3.",
    cause="the number was typed by hand",
    advice="Renumber this clause.",
    excerpt="The Tenant shall insure",
    span=(0, 3),
    related=(Related("document", 40, "4.3", "The first clause with this number."),),
    context=(ContextLine(40, "4.3", "The Tenant shall repair"), ContextLine(41, "4.3", "The Tenant shall insure")),
)
DOUBT = Finding(type="skip", severity="info", location="3", paragraph_index=2, message="Clause 3 is missing.")
REPORTS = [
    Report("a sound.docx"),
    Report("lease.docx", findings=[DUPLICATE], notes=["An altChunk was not read."]),
    Report("old.doc", "unreadable", "Save it as .docx."),
    Report("terms #1.txt", findings=[DOUBT]),
]


def saying(text):
    """A report with this text wherever a document or a file name could put it."""
    fields = ("location", "scope", "label", "expected", "message", "cause", "advice", "excerpt", "fragment", "part")
    finding = replace(
        DUPLICATE,
        **dict.fromkeys(fields, text),
        related=(Related(text, 1, text, text),),
        context=(ContextLine(41, text, text),),
    )
    return Report(text, findings=[finding], notes=[text])


def render(output_format, reports, passed_over=()):
    stream, summary = io.StringIO(newline=""), Summary(passed_over=list(passed_over))
    writer = writer_for(output_format, stream)
    writer.start(summary)
    for report in reports:
        summary.add(report)
        writer.add(report)
    writer.finish(summary)
    return stream.getvalue()
