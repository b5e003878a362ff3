"""Write a copy with a Word comment at each finding, or in a PDF a highlight with a note."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from os import PathLike, fspath

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import check_analysis, earlier_draft
from ooxml_numbering.errors import WriteError
from ooxml_numbering.model.document import Document
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import WORD_SUFFIXES, NamedBytes, Source, is_pdf, open_source, path_of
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
    overwrite: bool = False,
) -> Report:
    """Write a copy with a comment at each finding, in place of our earlier comments that nobody has answered.

    ``against`` is the earlier draft. Without ``overwrite``, only an empty file or an untouched copy of ours is
    replaced. Raises ``UnreadableDocument`` or ``WriteError``; nothing is then written.
    """
    path = path_of(source)
    settings = or_default(settings).for_path(path)

    def check(document: Document) -> Report:
        earlier = None if against is None else earlier_draft(against, settings)
        with closing(Analysis(document, settings, earlier=earlier)) as analysis:
            return check_analysis(analysis, path)

    return _annotate(source, destination, check, author, overwrite, against)


def annotate_with(
    source: Source, destination: Destination, report: Report, *, author: str = DEFAULT_AUTHOR, overwrite: bool = False
) -> Report:
    """As ``annotate``, with findings that are already known, such as those of ``check_together``."""
    return _annotate(source, destination, lambda _: report, author, overwrite)


def _annotate(
    source: Source,
    destination: Destination,
    check: Callable[[Document], Report],
    author: str,
    overwrite: bool,
    against: Source | None = None,
) -> Report:
    checked_author(author)
    with open_source(source) as stream:  # once, since it may be a pipe
        content = NamedBytes(stream.read(), path_of(source) or "")
    if is_pdf(content, content.name):
        from ooxml_numbering.read.pages.pdf import read_pdf  # which loads PDFium
        from ooxml_numbering.write.pdf import with_highlights

        if isinstance(destination, str | PathLike) and fspath(destination).lower().endswith(WORD_SUFFIXES):
            raise WriteError(f"Cannot write {fspath(destination)}: the copy of a PDF is a PDF, so name it .pdf.")
        report = check(document := read_pdf(content, every_line=True))
        data, notes = with_highlights(content, document, list(map(_remark, report.findings)), author)
    else:
        draft = Draft(content)
        check_destination(draft, source, destination, against)
        remove_unanswered(draft)
        report = check(draft.read())
        notes = add_comments(draft, list(map(_remark, report.findings)), author) if report.findings else []
        data, notes = draft.to_bytes(), [*notes, *signature_notes(draft), *protection_notes(draft, "comments")]
    inputs = [each for each in (source, against) if each is not None]
    write_output(data, destination, inputs=inputs, overwrite=overwrite)
    return replace(report, notes=[*report.notes, *notes])


def _remark(finding: Finding) -> Remark:
    lines = [f"Why: {finding.cause}" if finding.cause else "", f"To mend: {finding.advice}" if finding.advice else ""]
    others = [related for related in finding.related if not related.is_neighbour]  # the message names that one
    for related in others[:LISTED_PLACES]:
        lines.append(f"See {related.location}: {related.message}" if related.location else related.message)
    if len(others) > LISTED_PLACES:
        lines.append(f"And {len(others) - LISTED_PLACES} more.")
    if finding.fragment:
        lines.append(f"This text came from {finding.fragment}.")
    headline = f"{_OPENINGS[finding.severity]}: {finding.message}"
    return Remark(finding.type, finding.part, finding.paragraph_index, finding.span, headline, lines)
