"""Make typed references REF fields. One that is dangling, doubtful or to another work stays text."""

from __future__ import annotations

from functools import cached_property

from ooxml_numbering.conversion.new_fields import NewFields
from ooxml_numbering.conversion.reading import Reading, obstacle
from ooxml_numbering.conversion.result import Unconverted
from ooxml_numbering.conversion.spelling import pieces_of
from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, Siblings
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import is_further_place
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules import drafts, references
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.write.changes import Unsafe

ABSENT = "This document has nothing with that number."
AMBIGUOUS = "It can mean more than one place."
_DOUBTED = "It may not lead where its author meant: see what `check` says of it."


class Linker:
    def __init__(self, reading: Reading, fields: NewFields) -> None:
        self._reading = reading
        self._fields = fields
        self.linked = 0
        self.left: list[Unconverted] = []
        self._seen: set[tuple[Paragraph, int]] = set()
        typed, tree = reading.analysis.typed_references, reading.analysis.tree
        for each in typed.all:
            cited: Resolution | None = each
            while cited:
                self._link(cited, cited.matches, each)
                cited = cited.holder
        for each in (*typed.schedules, *typed.parts) if tree.scopes[1:] else typed.schedules:
            headings = (tree.clause_at(scope.heading.index) for scope in each.scopes if scope.heading)
            self._link(each, list(filter(None, headings)), each)

    def _link(self, cited: Resolution, matches: list[Clause], whole: Resolution) -> None:
        """``whole`` is the reference that this number is a part of, or the very same."""
        reading, paragraph = self._reading, cited.paragraph
        if (paragraph, cited.span[0]) in self._seen:
            return
        self._seen.add((paragraph, cited.span[0]))
        try:
            target = self._target(cited, matches, whole)
            pieces = list(pieces_of(cited, target, lambda parent, end: self._was_linked(paragraph, parent, end)))
            for piece in pieces:
                self._fields.require_plain(paragraph, piece.start, piece.end)
                if reason := obstacle(reading, piece.target):
                    raise Unsafe(f"Its clause cannot take a bookmark. {reason}")
        except Unsafe as reason:
            self.left.append(reading.left("reference", paragraph, cited.words, str(reason)))
            return
        for start, end, cites, switches in pieces:
            name = self._fields.bookmarks.on_paragraph(reading.element(cites))
            reading.touch(cites)
            self._fields.write(paragraph, start, end, f"REF {name} {switches} \\h")
        self.linked += 1

    def _target(self, cited: Resolution, matches: list[Clause], whole: Resolution) -> Clause:
        if whole.belongs != "here":
            raise Unsafe(f"It may not be to this document: {whole.reason}.")
        if not matches:
            raise Unsafe(ABSENT)
        spans = self._doubted.get((cited.paragraph.part, cited.paragraph.index), ())
        if any(span is None or (span[0] < cited.span[1] and cited.span[0] < span[1]) for span in spans):
            raise Unsafe(_DOUBTED)
        target, around = matches[0], self._reading.analysis.tree.around(cited.place)
        candidates = [each for each in matches if each.label == target.label and _may_be_confused(each, target)]
        if (
            target.paragraph is cited.paragraph
            and not cited.mention.is_this
            and (candidates[1:] or not cited.mention.head)
        ):
            raise Unsafe(AMBIGUOUS)  # an item that cites a bare "(d)" hardly means itself
        mention = cited.mention
        if not (mention.head or mention.is_this or cited.phrase.direction) and mention.lemma in self._loose_words:
            raise Unsafe(AMBIGUOUS)
        return target if len(candidates) == 1 else self._among(candidates, cited, around)

    def _among(self, candidates: list[Clause], cited: Resolution, around: list[Clause]) -> Clause:
        """The one that is meant, of clauses with one label. Both its place and its words have to speak for it."""
        scope = self._reading.analysis.tree.scope_at(cited.place)
        candidates = [each for each in candidates if each.scope is scope] or candidates
        if len(candidates) == 1:
            return candidates[0]
        for holder in around:
            if near := [each for each in candidates if holder in each.lineage()]:
                break
        else:
            near = candidates
        first = min(near, key=BY_PARAGRAPH)
        if len({(each.parent, each.scope) for each in candidates}) == 1:
            # Of alternatives that share a number on purpose, the first is the one that the list counts.
            earliest = min(each.paragraph.index for each in candidates)
            if first.parent and self._faulty.isdisjoint(candidates) and first.paragraph.index == earliest:
                return first
            # Where the whole numbering starts again, as in a second form, each has its own.
            own = [each for each in candidates if around and self._siblings.get(each) is self._siblings.get(around[-1])]
            if first.parent is None and len(own) == 1 and self._faulty.isdisjoint(candidates):
                return own[0]
        elif len(near) == 1 and (first in around or self._fits_best(cited, candidates) is first):
            return first
        raise Unsafe(AMBIGUOUS)

    def _fits_best(self, cited: Resolution, clauses: list[Clause]) -> Clause:
        fit = self._reading.analysis.fit
        return max(clauses, key=lambda clause: fit.sentence(cited.paragraph, cited.span, clause))

    def _was_linked(self, paragraph: Paragraph, parent: Clause, end: int) -> bool:
        """A run that ends with the parent's number, and a bookmark on the parent, are what an unlinked field leaves."""
        return parent.paragraph.index in self._bookmarked and self._reading.starts_run(paragraph, end)

    @cached_property
    def _loose_words(self) -> set[str]:
        """The keywords with which the document cites a bare "(b)" that is not nearby, so that none need be."""
        bare = (each for each in self._reading.analysis.typed_references.all if each.scopes and not each.mention.head)
        return {each.mention.lemma for each in bare if not (each.matches or each.mention.tentative)}

    @cached_property
    def _siblings(self) -> dict[Clause, Siblings]:
        return {clause: site.siblings for clause, site in self._reading.analysis.tree.sites().items()}

    @cached_property
    def _bookmarked(self) -> set[int]:
        return {bookmark.paragraph_index for bookmark in self._reading.document.main.bookmarks}

    @cached_property
    def _faulty(self) -> set[Clause]:
        return {each.clause for each in self._reading.analysis.breaks if not each.doubt}

    @cached_property
    def _doubted(self) -> dict[tuple[str, int], list[tuple[int, int] | None]]:
        """By part and paragraph, the spans of the references that a check questions. ``None`` is all of it."""
        doubted: dict[tuple[str, int], list[tuple[int, int] | None]] = {}
        for finding in run_rules(self._reading.analysis, (*drafts.RULES, *references.RULES)):
            doubted.setdefault((finding.part, finding.paragraph_index), []).append(finding.span)
            for place in finding.related if finding.type != "dangling-reference" else ():
                if is_further_place(place):
                    doubted.setdefault((place.part, place.paragraph_index), []).append(None)
        return doubted


def _may_be_confused(one: Clause, other: Clause) -> bool:
    """Whether the two are in one scope, or in scopes side by side, as Part A and Part B are."""
    return one.scope.kind == other.scope.kind and one.scope.parent is other.scope.parent
