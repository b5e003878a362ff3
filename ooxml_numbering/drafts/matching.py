"""Which clause of a later draft each clause of an earlier one became."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.passages import Passage, passages, passages_by_place
from ooxml_numbering.errors import UnrelatedDrafts
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph

if TYPE_CHECKING:
    from ooxml_numbering.drafts.alignment import Alignment

Place = tuple[str, int]
"""The name of a paragraph's part, and its index there."""

_LEAST_SHARED = 0.2  # of the shorter draft's text
_TRUSTED_IDS = 0.9
_MOST_FOR_IDS = 5000  # passages; the ids take a second and slower reading of both files
_SHORTEST_PIECE = 20  # characters of a clause that was split off or joined
_MOSTLY = 0.8
_OWN_WORDS = 0.1  # the likeness below which a paragraph has kept nothing but its id


@dataclass(frozen=True, eq=False)
class Matching:
    """Two drafts, and the passages that they share."""

    old: Analysis
    new: Analysis
    pairs: dict[Passage, Passage]
    """By each old passage that survives, the new one."""
    is_known: bool = False
    """Whether the paragraphs were followed, and not matched by their words, so that none was split or joined."""

    @cached_property
    def clauses(self) -> dict[Clause, Clause]:
        """By each old clause that is still a clause, the new one."""
        return {old.clause: new.clause for old, new in self.pairs.items() if old.clause and new.clause}

    @cached_property
    def successors(self) -> dict[Clause, Clause]:
        """As ``clauses``, and for one whose words were joined to a neighbour's, the clause that holds them now."""
        joined = {}
        for lost, kept in self._unpaired_beside(self.old, self.pairs):
            now = self.pairs[kept]
            if lost.clause and now.clause and _has_words_of(now, lost, kept):
                joined[lost.clause] = now.clause
        return joined | self.clauses

    @cached_property
    def parts(self) -> dict[Clause, list[Clause]]:
        """By each old clause that was split, the siblings that now share its words."""
        origins = {new: old for old, new in self.pairs.items()}
        parts: dict[Clause, list[Clause]] = {}
        for added, kept in self._unpaired_beside(self.new, origins):
            old = origins[kept]
            is_sibling = added.clause and kept.clause and added.clause.parent is kept.clause.parent
            if old.clause and added.clause and kept.clause and is_sibling and _has_words_of(old, added, kept):
                parts.setdefault(old.clause, [kept.clause]).append(added.clause)
        return parts

    def _unpaired_beside(self, draft: Analysis, paired: Mapping[Passage, Passage]) -> Iterator[tuple[Passage, Passage]]:
        """Each passage that only this draft has, with the paired one before it, and with that after it."""
        own = [] if self.is_known else draft.derived(passages)
        for side in (own, own[::-1]) if len(paired) < len(own) else ():
            kept = None
            for passage in side:
                if passage in paired:
                    kept = passage
                elif kept is not None:
                    yield passage, kept

    @cached_property
    def survivors(self) -> set[Clause]:
        """The new clauses that the old draft has too."""
        return set(self.clauses.values())

    @cached_property
    def origins(self) -> dict[Paragraph, Paragraph]:
        """By each new paragraph that the old draft has too, the old one."""
        return {new.paragraph: old.paragraph for old, new in self.pairs.items()}


def _has_words_of(whole: Passage, piece: Passage, rest: Passage) -> bool:
    """Whether ``whole`` reads as the piece and the rest together."""
    if len(piece.text) < _SHORTEST_PIECE or len(whole.text) < len(rest.text) + len(piece.text) / 2:
        return False
    from ooxml_numbering.drafts.similarity import share_kept

    return share_kept(piece.text, whole.text) >= _MOSTLY > share_kept(piece.text, rest.text)


def match_drafts(old: Analysis, new: Analysis) -> Matching:
    """Match two drafts by their words. Raises ``UnrelatedDrafts`` if they have too little in common."""
    alignment = _alignment(old, new)
    alignment.pair_identical()
    if identity := _identity(old, new, alignment):
        alignment.pair_unique(identity, least=_OWN_WORDS)
    alignment.pair_alike()
    shared = sum(min(len(one.text), len(other.text)) for one, other in alignment.pairs().items())
    shorter, longer = sorted(sum(len(passage.text) for passage in side) for side in (alignment.old, alignment.new))
    if longer and shared <= _LEAST_SHARED * shorter:
        raise UnrelatedDrafts(
            f"These do not look like drafts of one document: they share {shared / (shorter or 1):.0%} of their text. "
            "Check that both files are the ones you meant."
        )
    if identity:
        alignment.pair_unique(identity)
    alignment.pair_rewritten()
    return Matching(old, new, alignment.pairs())


def earlier_matching(analysis: Analysis) -> Matching:
    """For ``derived``, on an analysis that has an earlier draft."""
    assert analysis.earlier is not None
    return match_drafts(analysis.earlier, analysis)


def before_changes(analysis: Analysis) -> Analysis:
    """The document with its tracked changes rejected. Ask through ``derived``."""
    return Analysis(analysis.document.rejected(), analysis.settings)


def match_tracked(analysis: Analysis) -> Matching:
    """Match a document with what it was before its tracked changes.

    An index alone does not tell: a moved paragraph has two, and one that was split passes its mark to the later half.
    """
    old = analysis.derived(before_changes)
    alignment = _alignment(old, analysis)
    alignment.pair_unique(lambda passage: (_place(passage), passage.text))
    alignment.pair_identical()
    alignment.pair_alike()
    alignment.pair_unique(_place)
    alignment.pair_rewritten()
    return Matching(old, analysis, alignment.pairs())


def match_known(old: Analysis, new: Analysis, places: Mapping[Place, Place] | None = None) -> Matching:
    """Match by where each old paragraph is known to be now; with no ``places``, at the index that it had.

    The time is that of the old draft, so many fragments can be matched with one composed document.
    """
    now = new.derived(passages_by_place)
    pairs: dict[Passage, Passage] = {}
    for place, own in old.derived(passages_by_place).items():
        if (new_place := place if places is None else places.get(place)) in now:
            pairs.update(zip(own, now[new_place], strict=False))
    return Matching(old, new, pairs, is_known=True)


def _alignment(old: Analysis, new: Analysis) -> Alignment:
    from ooxml_numbering.drafts.alignment import Alignment  # with rapidfuzz, which a plain check has no use for

    return Alignment(old.derived(passages), new.derived(passages))


def _place(passage: Passage) -> Place:
    return passage.paragraph.part, passage.paragraph.index


def _identity(old: Analysis, new: Analysis, alignment: Alignment) -> Callable[[Passage], Hashable] | None:
    """Word's id for a passage's paragraph, if the ids bear out the certain pairs. Some programs only count up."""
    if max(len(alignment.old), len(alignment.new)) > _MOST_FOR_IDS or not alignment.has_choices():
        return None
    ids: dict[Paragraph, str] = {}
    for document in (old.document, new.document):
        reviewed = {part.name: part.paragraph_ids for part in document.reviewed().parts}
        for part in document.parts:
            known = reviewed.get(part.name, {})
            ids.update((each, known[each.index]) for each in part.paragraphs if each.index in known)
        if not ids:
            return None
    certain = alignment.pairs().items()
    tried = [ids[one.paragraph] == ids.get(other.paragraph) for one, other in certain if one.paragraph in ids]
    return (lambda passage: ids.get(passage.paragraph)) if tried and sum(tried) >= _TRUSTED_IDS * len(tried) else None
