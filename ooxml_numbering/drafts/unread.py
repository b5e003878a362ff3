"""Numbers that were not read as references, but are those of clauses which an edit renumbers."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import MAY_CITE_ANOTHER, Reference, Span, Successors, is_renumbered, resolutions
from ooxml_numbering.drafts.signs import has_title
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph, Trait
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.typed.clause_index import limbs_of

UNREAD = "It was not read as a reference, but it is the number that a clause had."

_NUMBER = re.compile(r"(?<![\w.,/:$£€¥#(-])\d{1,3}(?:\.\d{1,3})*(?:\([^\W_]{1,4}\))*(?![\w%/°)-]|[.,:]\d)")
_NEAR = 24  # characters between a keyword and a plain number
_TITLE_LINES = 5


def unread_references(
    analysis: Analysis, renumbered: Iterable[Clause], among: Container[int] | None = None
) -> Iterator[Reference]:
    """Each with the renumbered clause whose number it is. ``among`` keeps those in some paragraphs of the body.

    A number with several levels counts unless a unit follows it. A plain one needs a keyword before or above it.
    """
    by_number = by_key((limbs_of(clause.citation), clause) for clause in renumbered)
    if not by_number:
        return
    tree, vocabulary = analysis.tree, analysis.vocabulary
    keyword, unit = vocabulary.finder("citing", "citing_several"), vocabulary.finder("amount_unit", "time_unit")
    for part in analysis.document.parts if among is None else [analysis.document.main]:
        fields = by_key((each.paragraph_index, each) for each in part.fields if each.kind not in ("LINK", "HYPERLINK"))
        cells = (each for each in part.paragraphs if each.container.kind == "cell" and each.container.row == 0)
        columns = {_column(each) for each in cells if len(each.text) < _NEAR and keyword.search(each.text)}
        for paragraph in (each for each in part.paragraphs if among is None or each.index in among):
            text, index = paragraph.text, paragraph.index
            found = [each for each in _NUMBER.finditer(text) if limbs_of(each[0]) in by_number]
            if not found or paragraph.traits & Trait.CONTENTS or (part.name == MAIN_PART and index in tree.contents):
                continue
            spans = [*((each.start, each.end) for each in fields.get(index, ())), *_read_spans(analysis, paragraph)]
            read = {offset for start, end in spans for offset in range(start, end)}
            is_in_column = paragraph.container.kind == "cell" and _column(paragraph) in columns
            for number in (each for each in found if each.start() not in read):
                start, end = number.span()
                before = text[max(0, start - _NEAR) : start]
                is_cited = keyword.search(before.rpartition(". ")[2]) or (before.strip() and not number[0].isdecimal())
                if (is_cited or is_in_column) and not unit.match(text[end : end + _NEAR].lstrip()):
                    scopes = tree.scope_at(index).path, ""
                    if near := [each for each in by_number[limbs_of(number[0])] if each.scope.path in scopes]:
                        yield Reference(paragraph, (start, end), number[0], analysis, near[-1], doubt=UNREAD)


def _column(paragraph: Paragraph) -> tuple[int, int]:
    return paragraph.container.table, paragraph.container.column


def of_other_contracts(analysis: Analysis, successors: Successors) -> Iterator[Reference]:
    """References to a renumbered clause's number that name some document, which may be this one after all.

    The name is one word but no statute's, or the document's title; or a contract's, where the clause is deleted.
    """
    typed, vocabulary = analysis.typed_references, analysis.vocabulary
    is_contract, is_other = (vocabulary.finder(each).search for each in ("contract_title", "other_instrument"))
    keywords = {each.mention.lemma for each in typed.all if each.matches}
    title = " ".join(each.text for each in analysis.tree.paragraphs[:_TITLE_LINES]).casefold()
    for cited in (each for each in typed.all if not each.scopes and each.mention.head and not each.phrase.scopes):
        clause, name = typed.find(cited.mention.head), cited.phrase.work
        if clause is None or not is_renumbered(clause, successors):
            continue
        may_be_own = (" " not in name or name.casefold() in title) and (is_contract(name) or not is_other(name))
        may_be_own = may_be_own and (not keywords or cited.mention.lemma in keywords)
        if may_be_own or has_title(analysis, cited, clause) or (clause not in successors and is_contract(name)):
            yield Reference(cited.paragraph, cited.span, cited.words, analysis, clause, doubt=MAY_CITE_ANOTHER)


def _read_spans(analysis: Analysis, paragraph: Paragraph) -> Iterator[Span]:
    """Labels, and references that are followed or that name another work."""
    if paragraph.part == MAIN_PART:
        yield from ((each.start, each.end) for each in analysis.tree.clauses_in(paragraph.index))
    for cited in analysis.derived(resolutions).get(paragraph, ()):
        if not (cited.scopes and cited.matches and cited.belongs == "elsewhere"):
            yield cited.span
