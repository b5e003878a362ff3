"""The report that a person reads: findings grouped by file, then the totals."""

from __future__ import annotations

import os
import re
import textwrap
from collections.abc import Iterator
from typing import TextIO

from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding, Related
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import LATEX_SUFFIXES, TEXT_SUFFIXES
from ooxml_numbering.report.plain_text import one_line
from ooxml_numbering.report.writer import Summary, Writer

LISTED_RELATED = 5
_STYLES = {"bold": "1", "dim": "2", "error": "1;31", "warning": "1;33", "info": "1;36", "sound": "1;32"}
_INDENT = " " * 11


def position(path: str | None, part: str, paragraph_index: int, page: int | None = None) -> str:
    """Where a finding is: ``paragraph 412``, ``footnotes, paragraph 3``, a line as an editor counts it, a page."""
    if is_text_file(path):
        return f"{f'page {page}, ' if page else ''}line {paragraph_index + 1}"
    if page:
        return f"page {page}"
    return f"{'' if part == MAIN_PART else part + ', '}paragraph {paragraph_index}"


def is_text_file(path: str | None) -> bool:
    return os.path.splitext(path or "")[1].lower() in TEXT_SUFFIXES + LATEX_SUFFIXES


def sentence(text: str) -> str:
    """The text with a capital and a full stop, as a cause needs when it stands alone."""
    if not text:
        return text
    capitalised = text[0].upper() + text[1:] if re.match(r"[a-z]+ ", text) else text
    return capitalised if text.rstrip("\"'”)").endswith((".", "?", "!", "…")) else capitalised + "."


def expected_if_unsaid(finding: Finding) -> str:
    """What the document should show, unless the message has already said it."""
    return finding.expected if finding.expected and not _says(finding.message, finding.expected) else ""


def describe_related(path: str | None, related: Related) -> str:
    """``Paragraph 8: 2.2 comes before it.``, naming the clause too if the message does not."""
    where = position(path, related.part, related.paragraph_index, related.page)
    if related.location and not _says(related.message, related.location):
        return f"{related.location} ({where}): {related.message}"
    return f"{where.capitalize()}: {related.message}"


def _says(message: str, number: str) -> bool:
    return number.rstrip(".") in {word.strip('.,;:"“”') for word in message.split()}


class TextWriter(Writer):
    """Lines are folded to ``width`` if it is given. Without it each stays whole, for logs and for searching."""

    def __init__(self, stream: TextIO, *, colour: bool = False, width: int | None = None, notes: bool = True) -> None:
        super().__init__(stream)
        self._colour = colour
        self._width = width
        self._notes = notes

    def add(self, report: Report) -> None:
        notes = report.notes if self._notes else []
        if not (report.findings or report.error or notes):
            return
        lines = [self._styled(one_line(report.path or "(document)"), "bold")]
        if report.error:
            lines += [f"  {self._styled('unreadable', 'error')}", self._folded(report.error), ""]
        for finding in report.findings:
            lines += [*self._finding_lines(finding, report.path), ""]
        for note in notes:
            lines += [f"  {self._styled('note'.ljust(len(_INDENT) - 2), 'dim')}{self._folded(note).lstrip(' ')}", ""]
        self.stream.write("\n".join(lines) + "\n")

    def finish(self, summary: Summary) -> None:
        if summary.passed_over:
            listed = (f"  {one_line(path)}" for path in summary.passed_over)
            self.stream.write("\n".join((self._styled("Passed over, and not checked:", "bold"), *listed)) + "\n\n")
        if summary.unreadable or summary.partly_read or summary.severities["error"]:
            style = "error"
        else:
            style = "warning" if summary.severities["warning"] or summary.interrupted or not summary.files else "sound"
        self.stream.write(self._styled(self._folded(summary.sentences(), indent=""), style) + "\n")

    def _finding_lines(self, finding: Finding, path: str | None) -> Iterator[str]:
        where = position(path, finding.part, finding.paragraph_index, finding.page)
        origin = f", from {finding.fragment}" if finding.fragment else ""
        heading = one_line(f"{finding.type} at {finding.place}" if finding.place else finding.type)
        severity = self._styled(finding.severity.ljust(len(_INDENT) - 2), finding.severity)
        yield f"  {severity}{self._styled(heading, 'bold')} {self._styled(one_line(f'({where}{origin})'), 'dim')}"
        yield self._folded(finding.message)
        details = [
            ("Text", finding.excerpt and f'"{finding.excerpt}"'),
            ("Expected", expected_if_unsaid(finding)),
            ("Cause", sentence(finding.cause)),
            ("To mend", sentence(finding.advice)),
        ]
        details += [("See also", describe_related(path, related)) for related in finding.related[:LISTED_RELATED]]
        if len(finding.related) > LISTED_RELATED:
            details.append(("See also", f"{len(finding.related) - LISTED_RELATED:,} more, listed in the other formats"))
        for name, detail in details:
            if detail:
                folded = self._folded(detail, indent=_INDENT + " " * 10).lstrip(" ")
                yield _INDENT + self._styled(f"{name}:".ljust(10), "dim") + folded

    def _folded(self, text: str, indent: str = _INDENT) -> str:
        if self._width is None:
            return indent + one_line(text)
        return textwrap.fill(
            one_line(text), self._width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour else text
