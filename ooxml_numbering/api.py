"""The public functions that read a source."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import earlier_matching
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import MAIN_PART, Document, View
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.labels import NumberedParagraph
from ooxml_numbering.model.report import Report
from ooxml_numbering.read import plain
from ooxml_numbering.read.load import Source, is_pdf, load, open_source, path_of
from ooxml_numbering.read.paragraphs import LiveParagraph, label_of
from ooxml_numbering.read.word.package import open_package
from ooxml_numbering.read.word.reader import WordReader, numbered_paragraphs
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.rules import drafts, fields, terms
from ooxml_numbering.rules.clause_map import ClauseMap, check_clause_map
from ooxml_numbering.rules.context import with_context
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.templates.advice import with_template_advice
from ooxml_numbering.settings import Settings, or_default

if TYPE_CHECKING:
    from ooxml_numbering.drafts.comparison import Comparison
    from ooxml_numbering.view.outline import Outline


def labels(source: Source | LiveParagraph, *, view: View = "accepted") -> list[NumberedParagraph]:
    """The label of every paragraph that Word's lists count, with tracked changes accepted or rejected.

    Given one python-docx paragraph, its own label or an empty list. Given a PDF, the labels of its clauses.
    """
    if view not in ("accepted", "rejected"):
        raise ValueError(f'view must be "accepted" or "rejected", not {view!r}.')
    if isinstance(source, LiveParagraph):
        return label_of(source, view)
    with open_source(source) as stream:
        if is_pdf(stream, name := os.path.basename(path_of(source) or "")):
            return _printed_labels(analyse(stream))
        document = WordReader(open_package(stream, name)).read(view=view, detail=Detail.LABELS, merge=True)
    return numbered_paragraphs(document)


def _printed_labels(analysis: Analysis) -> list[NumberedParagraph]:
    if analysis.document.unread_pages:  # a list has no place for the note, and must not pass for whole
        raise UnreadableDocument(" ".join(analysis.document.notes))
    return [
        NumberedParagraph(
            MAIN_PART, clause.paragraph.index, clause.label, clause.label, len(values) - 1, values, 0, False,
            clause.text, False,
        )
        for clause in analysis.tree.clauses
        if clause.marker.core and (values := tuple(int(each.number.ordinal) for each in clause.lineage())[::-1])
    ]  # fmt: skip


def check(source: Source, *, settings: Settings | None = None, against: Source | None = None) -> Report:
    """Find what is broken in a document, and what the edits since the draft ``against`` left behind.

    Raises ``UnreadableDocument`` if either cannot be read, and ``UnrelatedDrafts`` if they have too little in common.
    """
    with closing(analyse(source, settings, against=against)) as analysis:
        return check_analysis(analysis, path_of(source))


def compare(old: Source, new: Source, *, settings: Settings | None = None) -> Comparison:
    """What happened to each clause between two drafts, and the references that this left behind.

    Raises ``UnreadableDocument`` if either cannot be read, and ``UnrelatedDrafts`` if they have too little in common.
    """
    from ooxml_numbering.drafts.comparison import comparison_of

    settings = or_default(settings).for_path(path_of(new))
    earlier = earlier_draft(old, settings)
    analysis = Analysis(_draft(new, settings, "later"), settings, earlier=earlier)
    findings = check_analysis(analysis, rules=(*drafts.RULES, *fields.RULES, *terms.EDIT_RULES)).findings
    known = {each.id for each in check_analysis(earlier, rules=fields.RULES).findings} if findings else ()
    findings = [each for each in findings if each.id not in known]
    if analysis.document.embedded:
        analysis = Analysis(analysis.document.merged(), settings, earlier=earlier)
    return comparison_of(analysis.derived(earlier_matching), findings, path_of(old), path_of(new))


def outline(source: Source, *, settings: Settings | None = None) -> Outline:
    """The body of a Word, text or Markdown source as a reader sees it: clauses, items, prose and quotations."""
    return outline_of(analyse_layout(source, settings))


def detect_numbering_errors(clause_map: ClauseMap | None, content: Source | None = None) -> list[Finding]:
    """The resets, duplicates, skips and phantoms in a clause map and its text.

    A ``str`` is always the text itself; give a file as a ``Path`` or another source.
    """
    if content is None or isinstance(content, str):
        return check_clause_map(clause_map, plain.read_text(content) if content else None)
    return check_clause_map(clause_map, load(content))


def check_analysis(analysis: Analysis, path: str | None = None, rules: Iterable[Rule] | None = None) -> Report:
    findings = with_context(analysis.document, with_template_advice(analysis.document, run_rules(analysis, rules)))
    return Report(path, findings=findings, notes=analysis.notes, unread_pages=analysis.document.unread_pages)


def analyse(
    source: Source,
    settings: Settings | None = None,
    *,
    against: Source | None = None,
    detail: Detail = Detail.STRUCTURE,
) -> Analysis:
    """Read a source once, for ``check_analysis`` and ``outline_of``. An outline is best with ``Detail.LAYOUT``."""
    settings = or_default(settings).for_path(path_of(source))
    document = load(source, detail=detail, encoding=settings.encoding)
    if against is None:
        return Analysis(document, settings)
    return Analysis(_with_clauses(document), settings, earlier=earlier_draft(against, settings))


def analyse_layout(source: Source, settings: Settings | None = None) -> Analysis:
    """Read a source as a reader sees it, with any Word documents that are embedded in it."""
    settings = or_default(settings).for_path(path_of(source))
    return Analysis(load(source, detail=Detail.LAYOUT, encoding=settings.encoding).merged(), settings)


def earlier_draft(source: Source, settings: Settings) -> Analysis:
    """Read the draft that another is checked against."""
    return Analysis(_draft(source, settings, "earlier").merged(), settings)


def outline_of(analysis: Analysis) -> Outline:
    from ooxml_numbering.view.outline import build_outline  # a check has no use for it

    _with_clauses(analysis.document)
    return analysis.derived(build_outline)


def _with_clauses(document: Document) -> Document:
    if document.kind == "latex":
        raise UnreadableDocument("This is a LaTeX contents file, which has no clauses. It can only be checked.")
    return document


def _draft(source: Source, settings: Settings, which: str) -> Document:
    """Where two files are read, an error has to say which it is about."""
    try:
        return _with_clauses(load(source, encoding=settings.encoding))
    except UnreadableDocument as error:
        named = f", {path}," if (path := path_of(source)) else ""
        raise UnreadableDocument(f"The {which} draft{named} cannot be read. {error}") from error
