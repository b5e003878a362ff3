"""Write a copy with a Word comment at each finding."""

from __future__ import annotations

from dataclasses import replace

from ooxml_numbering.api import check_document
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.write.comments import DEFAULT_AUTHOR, Remark, add_comments, checked_author, remove_unanswered
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.saving import check_destination, signature_notes

LISTED_PLACES = 8
_OPENINGS = {"error": "Error", "warning": "Warning", "info": "To check"}


def annotate(
    source: Source, destination: Destination, *, settings: Settings | None = None, author: str = DEFAULT_AUTHOR
) -> Report:
    """Write a copy with a comment at each finding, in place of our earlier comments that nobody has answered.

    Raises ``UnreadableDocument`` or ``WriteError``; nothing is then written.
    """
    checked_author(author)
    path = path_of(source)
    draft = Draft(source)
    check_destination(draft, source, destination)
    remove_unanswered(draft)
    traces: dict[str, Trace] = {}
    document = draft.read(traces=traces)
    report = check_document(document, or_default(settings).for_path(path), path)
    if report.findings:
        add_comments(draft, document, traces[MAIN_PART], map(_remark, report.findings), author)
    write_output(draft.to_bytes(), destination)
    return replace(report, notes=[*report.notes, *signature_notes(draft)])


def _remark(finding: Finding) -> Remark:
    lines = [f"Why: {finding.cause}" if finding.cause else "", f"To mend: {finding.advice}" if finding.advice else ""]
    # A neighbour that the message itself names, such as the first of two clauses with one number, adds nothing.
    others = [related for related in finding.related if not related.message.startswith(f"{related.location} ")]
    for related in others[:LISTED_PLACES]:
        lines.append(f"See {related.location}: {related.message}" if related.location else related.message)
    if len(others) > LISTED_PLACES:
        lines.append(f"And {len(others) - LISTED_PLACES} more.")
    if finding.fragment:
        lines.append(f"This text came from {finding.fragment}.")
    headline = f"{_OPENINGS[finding.severity]}: {finding.message}"
    return Remark(finding.type, finding.part, finding.paragraph_index, finding.span, headline, lines)
