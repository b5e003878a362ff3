"""Write a copy with a Word comment at each finding."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import check_analysis, earlier_draft
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.settings import Settings, or_default
from ooxml_numbering.write.comments import DEFAULT_AUTHOR, Remark, add_comments, checked_author, remove_unanswered
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.output import Destination, write_output
from ooxml_numbering.write.saving import check_destination, protection_notes, signature_notes

LISTED_PLACES = 8
_OPENINGS = {"error": "Error", "warning": "Warning", "info": "To check"}


def annotate(
    source: Source,
    destination: Destination,
    *,
    settings: Settings | None = None,
    author: str = DEFAULT_AUTHOR,
    against: Source | None = None,
) -> Report:
    """Write a copy with a comment at each finding, in place of our earlier comments that nobody has answered.

    ``against`` is the earlier draft. Raises ``UnreadableDocument`` or ``WriteError``; nothing is then written.
    """
    draft, path = _opened(source, destination, author, against), path_of(source)
    with closing(analysis_of(draft, or_default(settings).for_path(path), against)) as analysis:
        report = check_analysis(analysis, path)
    return _write(draft, report, destination, author, [source, against])


def annotate_with(source: Source, destination: Destination, report: Report, *, author: str = DEFAULT_AUTHOR) -> Report:
    """As ``annotate``, with findings that are already known, such as those of ``check_together``."""
    return _write(_opened(source, destination, author), report, destination, author, [source])


def analysis_of(draft: Draft, settings: Settings, against: Source | None) -> Analysis:
    """As ``check`` would have it."""
    return Analysis(draft.read(), settings, earlier=None if against is None else earlier_draft(against, settings))


def _opened(source: Source, destination: Destination, author: str, against: Source | None = None) -> Draft:
    checked_author(author)
    draft = Draft(source)
    check_destination(draft, source, destination, against)
    remove_unanswered(draft)
    return draft


def _write(draft: Draft, report: Report, destination: Destination, author: str, inputs: list[Source | None]) -> Report:
    notes = add_comments(draft, list(map(_remark, report.findings)), author) if report.findings else []
    write_output(draft.to_bytes(), destination, inputs=[each for each in inputs if each is not None])
    return replace(report, notes=[*report.notes, *notes, *signature_notes(draft), *protection_notes(draft, "comments")])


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
