"""Make typed references REF fields. One that is dangling, outdated, in doubt or to another work stays text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.conversion.new_fields import pieces_of, require_plain, write_field
from ooxml_numbering.conversion.result import Tally
from ooxml_numbering.conversion.sameness import changed_findings
from ooxml_numbering.drafts.inference import inferred_edits
from ooxml_numbering.drafts.references import MAY_CITE_ANOTHER, USED_TWICE, Reference, Span, resolutions
from ooxml_numbering.edit.following import references_in
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import BREAKS
from ooxml_numbering.references.typed.mentions import Rank
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules import drafts, numbering, references
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.write.changes import Unsafe

_RULES = (*drafts.RULES, *references.RULES)
ABSENT = "This document has nothing with that number."
_QUESTIONED = "A finding questions whether it leads where its author meant."
_MOVED = "A fault or an edit may have renumbered its clause since it was typed. Mend that first."
_FIXED = "Its clause is an alternative wording, whose number is fixed."
_INCOMPLETE = "It does not say in which clause its item stands."
_AS_EVIDENCE = "As a field it would change the findings on other references. Settle those first."

Key = tuple[str, int, int]
"""A reference's part and paragraph, and how far before the paragraph's end it starts: a label's removal keeps that."""


def key_of(paragraph: Paragraph, span: Span) -> Key:
    return paragraph.part, paragraph.index, len(paragraph.text) - span[0]


def questioned(analysis: Analysis, faults: Iterable[Clause] = ()) -> dict[Key, str]:
    """The references that a check questions, and those to clauses that an inferred edit or these faults have moved."""
    spans: dict[tuple[str, int], list[Span | None]] = {}
    for finding in run_rules(analysis, _RULES):
        spans.setdefault((finding.part, finding.paragraph_index), []).append(finding.span)
        for place in finding.related if finding.type != "dangling-reference" else ():
            if place.same_fault:  # it has no span, so all in its paragraph count
                spans.setdefault((place.part, place.paragraph_index), []).append(None)
    shifts = [*faults, *(edit.earliest for edit in inferred_edits(analysis) if edit.earliest)]
    doubts: dict[Key, str] = {}
    for paragraph, own in analysis.derived(resolutions).items():
        for each in own:
            if any(_overlaps(span, each.span) for span in spans.get((paragraph.part, paragraph.index), ())):
                # Were the clause said to hold it a field, a check would pass it over.
                doubts |= {key_of(paragraph, (one.start, one.end)): _QUESTIONED for one in each.mention.lineage()}
            elif each.matches and any(_is_moved_with(each.matches[0], first) for first in shifts):
                doubts[key_of(paragraph, each.span)] = _MOVED
    return doubts


def automatic_faults(analysis: Analysis) -> list[Clause]:
    """The clauses at which Word's own numbers go wrong. A typed reference may be older than such a fault."""
    errors = (each for each in run_rules(analysis, numbering.RULES) if each.severity == "error")
    places = (each.paragraph_index for each in errors if each.part == MAIN_PART and each.type in (*BREAKS, "phantom"))
    return [clause for clause in map(analysis.tree.clause_at, places) if clause and clause.list_label]


def _overlaps(span: Span | None, other: Span) -> bool:
    return span is None or (span[0] < other[1] and other[0] < span[1])


def _is_moved_with(clause: Clause, first: Clause) -> bool:
    """Whether what renumbered the ``first`` clause has renumbered this one too."""
    is_later = clause.scope is first.scope and clause.paragraph.index >= first.paragraph.index
    return is_later and first.parent in (None, *clause.lineage())


def link(traced: TracedDocument, doubts: dict[Key, str], tally: Tally) -> TracedDocument:
    """Returns the document as it then is.

    ``doubts`` gives further reasons to leave one. A check weighs typed references together. If linking changes its
    findings, those with the keywords at these findings stay typed; if that is not enough, all do.
    """
    reopen, before, doubts = traced.snapshot(), traced.analysis, questioned(traced.analysis) | doubts
    cited = [each for own in before.derived(resolutions).values() for each in own]
    keywords: set[str] = set()
    for _ in range(3):  # the last links none
        kept = {key_of(each.paragraph, each.span): _AS_EVIDENCE for each in cited if each.mention.lemma in keywords}
        left = list(_link_each(traced, kept | doubts))
        after = traced.reread() if (linked := len(cited) - len(left)) else traced
        if not (linked and (changed := changed_findings(before, after.analysis, _RULES))):
            break
        near = None if keywords else {each.mention.lemma for each in cited if each.paragraph.index in changed}
        traced, keywords = reopen(), near or {each.mention.lemma for each in cited}
    tally.counts["reference"] += linked
    for each, reason in left:
        tally.leave("reference", each.paragraph, each.words, reason)
    return after


def _link_each(traced: TracedDocument, doubts: dict[Key, str]) -> Iterator[tuple[Resolution, str]]:
    """Yields those that stay typed, each with the reason."""
    tied = {(each.paragraph, each.span): each for each in references_in(traced.opened)}
    bookmarked = {bookmark.paragraph_index for bookmark in traced.document.main.bookmarks}
    alternatives = _alternatives(traced.analysis)
    for paragraph, own in traced.analysis.derived(resolutions).items():
        for cited in own:
            try:
                doubt = doubts.get(key_of(paragraph, cited.span), "")
                _link(traced, cited, _target(tied.get((paragraph, cited.span)), doubt, alternatives), bookmarked)
            except Unsafe as reason:
                yield cited, str(reason)


def _target(reference: Reference | None, doubt: str, alternatives: list[Clause]) -> Clause:
    if reference is None or reference.cited is None:
        raise Unsafe(MAY_CITE_ANOTHER)
    target, twins = reference.target, sorted(reference.candidates, key=BY_PARAGRAPH)
    if reference.doubt == USED_TWICE and _are_wordings(twins, alternatives):
        target = twins[0]  # the one that its list counts
    elif reference.doubt or target is None:
        raise Unsafe(reference.doubt or ABSENT)
    if doubt or target in alternatives or _lacks_its_start(reference.cited):
        raise Unsafe(doubt or (_FIXED if target in alternatives else _INCOMPLETE))
    return target


def _alternatives(analysis: Analysis) -> list[Clause]:
    """The clauses that a drafting instruction offers in place of earlier ones."""
    analysis.breaks  # noqa: B018 (finding them records the decisions)
    return [clause for (clause, _), decision in analysis.tree.decisions.items() if "alternative" in decision.facts]


def _are_wordings(twins: list[Clause], alternatives: list[Clause]) -> bool:
    """Whether clauses with one number, in reading order, are versions of one clause, of which a drafter keeps one."""
    first, last = twins[0], twins[-1]
    offered = (each.paragraph.index for each in alternatives if each.parent is first.parent)
    is_between = any(first.paragraph.index < index <= last.paragraph.index for index in offered)
    return is_between and all(each.parent is first.parent for each in twins)


def _lacks_its_start(cited: Resolution) -> bool:
    """Whether it reads like "Section (d)", which is what is left of "Section 12(d)". The nearest (d) is a guess."""
    mention = cited.mention
    if cited.holder or cited.phrase.direction or mention.is_this or mention.head[:1].isdigit():
        return False
    nested = (each for each in cited.matches if each.parent and not each.marker.word)
    is_part = any(not cited.number.startswith(list(each.lineage())[-1].marker.core) for each in nested)
    return is_part and mention.joined == "first" and mention.word[:1].isupper() and mention.rank < Rank.SUBDIVISION


def _link(traced: TracedDocument, cited: Resolution, target: Clause, bookmarked: set[int]) -> None:
    def was_linked(parent: Clause, end: int) -> bool:
        """A run that ends with the parent's number, and a bookmark on the parent, are what an unlinked field leaves."""
        return parent.paragraph.index in bookmarked and traced.starts_run(cited.paragraph, end)

    pieces = list(pieces_of(cited, target, was_linked))
    for piece in pieces:
        require_plain(traced, cited.paragraph, piece.start, piece.end)
        if reason := traced.obstacle(piece.target):
            raise Unsafe(f"Its clause cannot take a bookmark. {reason}")
    for start, end, cites, switches in pieces:
        name = traced.bookmarks.on_paragraph(traced.element(cites))
        traced.touch(cites)
        write_field(traced, cited.paragraph, start, end, f"REF {name} {switches} \\h")
