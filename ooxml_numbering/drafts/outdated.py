"""The references that an edit left behind, as an earlier draft or the rejected view of tracked changes proves."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.history import History
from ooxml_numbering.drafts.matching import Matching, earlier_matching, match_tracked
from ooxml_numbering.drafts.passages import Passage
from ooxml_numbering.drafts.ranges import OTHER_CLAUSES, changed_ranges
from ooxml_numbering.drafts.references import (
    Reference,
    Span,
    field_reference,
    followed,
    is_renumbered,
    quoted,
    resolutions,
    typed_reference,
    typed_references,
)
from ooxml_numbering.drafts.signs import is_shown_right, sentence_fit, sentence_prefers
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import Change, Field
from ooxml_numbering.references.fields.citations import Citation
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.typed.resolve import Resolution

_PLACEHOLDER = "\0"
_CLEARLY_FITS = 1.0
_SPLIT = "Its clause was split, and it may mean either part, or both."
_REPLACED = "A new clause stands in the place of its own."
_FITS_OTHER = "Its words fit the clause that has its number now."


def outdated_references(matching: Matching) -> list[Reference]:
    """The later draft's typed references that need another number or a look, in the order of the earlier draft.

    A reference that the author changed, or wrote new, is left alone.
    """
    before, after = matching.old.derived(resolutions), matching.new.derived(resolutions)
    settled = _around_repairs(matching)
    found: list[Reference] = []
    for old, new in matching.pairs.items() if after else ():
        if new.paragraph in after and old.paragraph in before:
            pairs = dict(_unchanged(old, before[old.paragraph], new, after[new.paragraph]))
            ends = _ends_of_changed_ranges(matching, pairs)
            for was, cited in pairs.items():
                is_touched = (is_renumbered(each, matching.clauses) or each in matching.parts for each in was.matches)
                if any(is_touched) and was.belongs != "elsewhere":
                    reference = settled.get((was.paragraph, was.span)) or typed_reference(matching.old, was)
                    reference = replace(reference, doubt=OTHER_CLAUSES) if was.span in ends else reference
                    found += filter(None, [_judged(matching, reference, cited)])
    return found


def _ends_of_changed_ranges(matching: Matching, cited: Collection[Resolution]) -> set[Span]:
    has_range = any(each.mention.joined == "range" for each in cited)
    own = [typed_reference(matching.old, each) for each in cited] if has_range else []
    return {each.span for ends in changed_ranges(own, matching.clauses, matching.survivors) for each in ends}


def _around_repairs(matching: Matching) -> dict[object, Reference]:
    """Where the edit only mends a fault, the earlier draft proves nothing: its references may be older than that."""
    history = History(matching.old, matching.clauses)
    causes = history.mended()
    settled = history.settled(typed_references(matching.old), causes) if causes else {}
    return {(old.paragraph, old.span): new for old, new in settled.items()}


def _judged(matching: Matching, was: Reference, cited: Resolution) -> Reference | None:
    """The later draft's reference, tied to the clause that it meant in the earlier; ``None`` if it is right."""
    assert was.target is not None
    now = followed(was, matching.successors)
    now = replace(now, paragraph=cited.paragraph, span=cited.span, words=cited.words, home=matching.new, basis="draft")
    named = next(iter(cited.matches), None)
    if parts := matching.parts.get(was.target):
        best, other = sorted(parts, key=lambda each: -sentence_fit(matching.new, cited, each))[:2]
        is_clear = sentence_prefers(matching.new, cited, best, other) >= _CLEARLY_FITS
        if named in parts and (best is named or not is_clear):
            return None
        return replace(now, target=best, doubt="" if is_clear and best is now.target else _SPLIT)
    if now.is_right or (named is not None and named is now.target) or not is_renumbered(was.target, matching.clauses):
        return None
    if named is not None and is_shown_right(matching.new, cited, named, now.target):
        if not _had_its_number(matching, named):
            return None
        if was.target.origin == "typed":  # else the other is a typed copy of its automatic number
            return replace(now, doubt=_FITS_OTHER)
    if now.target is None and named is not None and named not in matching.survivors:
        return replace(now, doubt=_REPLACED)
    return now


def _had_its_number(matching: Matching, clause: Clause) -> bool:
    """Whether its number was typed there before, so that it is not the edit which made a reference to it right."""
    origin = matching.origins.get(clause.paragraph)
    return clause.label_in_text and origin is not None and origin.text == clause.paragraph.text


def field_pairs(matching: Matching) -> Iterator[tuple[Citation, Citation]]:
    """Each number field of the later draft, after one of the earlier that has its bookmark and shows the same."""
    old, new = (
        [((each.name.lower(), each.shown), each) for each in cited if each.shows_number]
        for cited in (matching.old.field_references.citations, matching.new.field_references.citations)
    )
    earlier = dict(old)
    return ((earlier[key], citation) for key, citation in new if key in earlier)


def outdated_fields(matching: Matching) -> dict[Field, Reference]:
    """The fields that were sound, and whose bookmarks have left their clauses, each tied to its clause."""
    stale = {each.field for each in matching.old.all_stale}
    found = {}
    for was, citation in field_pairs(matching):
        meant, now = field_reference(matching.old, was).target, field_reference(matching.new, citation)
        if meant is None or was.field in stale or (not meant.text and meant not in matching.clauses):
            continue
        target = matching.successors.get(meant)
        is_rewritten = target is None and now.target is not None and now.target not in matching.survivors
        if now.target is None and citation.target is not None:
            continue  # the paragraph is no clause any more, which the field's own rule reports
        if not is_rewritten and (now.target is None or now.target not in matching.parts.get(meant, [target])):
            found[citation.field] = replace(now, target=target, basis="draft", removed="" if target else quoted(meant))
    return found


def _unchanged(
    old: Passage, before: list[Resolution], new: Passage, after: list[Resolution]
) -> Iterator[tuple[Resolution, Resolution]]:
    """The references that stand at the same point of a passage in both drafts, and read the same."""
    before, after = _within(old, before), _within(new, after)
    if old.text == new.text and len(before) == len(after):
        yield from zip(before, after, strict=True)
        return
    from ooxml_numbering.drafts.similarity import kept

    # With their numbers hidden, so that in "clauses 3 and 4" become "clauses 4 and 5" neither 4 is taken for the other.
    (old_words, olds), (new_words, news) = _masked(old, before), _masked(new, after)
    pairs = [(olds[one], news[other]) for one, other in kept(old_words, new_words) if one in olds and other in news]
    if len(pairs) < max(len(before), len(after)):
        pairs += _by_number(before, after)
    yield from {cited: (was, cited) for was, cited in pairs if _reading(was) == _reading(cited)}.values()


def _by_number(before: list[Resolution], after: list[Resolution]) -> list[tuple[Resolution, Resolution]]:
    """Where references were only added, dropped or reordered, a number that each draft has once is the same one."""
    old, new = (Counter(each.number for each in side) for side in (before, after))
    was = {each.number: each for each in before} if old <= new or new <= old else {}
    return [
        (was[each.number], each) for each in after if each.number in was and old[each.number] == new[each.number] == 1
    ]


def _within(passage: Passage, cited: list[Resolution]) -> list[Resolution]:
    first, last = (bisect_left(cited, edge, key=lambda each: each.span[0]) for edge in (passage.start, passage.end))
    return cited[first:last]


def _masked(passage: Passage, cited: list[Resolution]) -> tuple[list[str], dict[int, Resolution]]:
    """The passage's words with one placeholder for each number cited, and those references by their positions."""
    text, start = passage.paragraph.text, passage.start
    words: list[str] = []
    placed = {}
    for each in cited:
        words += text[start : each.span[0]].split()
        placed[len(words)] = each
        words.append(_PLACEHOLDER)
        start = each.span[1]
    return words + text[start : passage.end].split(), placed


def _reading(cited: Resolution) -> tuple[object, ...]:
    mention, phrase = cited.mention, cited.phrase
    return mention.head, mention.limbs, [number for _, number in phrase.scopes], phrase.work


def outdated_by_changes(analysis: Analysis) -> list[Reference]:
    """The typed references that tracked changes left behind. The document is read again only if any is at risk."""
    tree = analysis.tree
    first = next((change for change in analysis.document.main.changes if _may_renumber(change, tree)), None)
    if first is None:
        return []
    changes = ((part.name, change) for part in analysis.document.parts for change in part.changes if not change.of_mark)
    inserted = by_key(((part, each.paragraph_index), each) for part, each in changes if each.kind == "insertion")

    def is_inserted(cited: Resolution | Reference) -> bool:
        start, end = cited.span
        changes = inserted.get((cited.paragraph.part, cited.paragraph.index), ())
        return any(change.start < end and start < change.end for change in changes)

    def is_at_risk(cited: Resolution) -> bool:
        """A change leaves alone the numbers of the clauses before it."""
        is_before = cited.matches and max(clause.paragraph.index for clause in cited.matches) < first.paragraph_index
        return not is_before and not is_inserted(cited)

    typed = analysis.typed_references
    clauses = (cited for cited in typed.all if cited.scopes)  # the others name another work
    schedules = (cited for cited in typed.schedules if cited.belongs != "elsewhere") if len(tree.scopes) > 1 else ()
    if any(is_at_risk(cited) for cited in chain(clauses, schedules)):
        return [each for each in outdated_references(analysis.derived(match_tracked)) if not is_inserted(each)]
    return []


def field_matchings(analysis: Analysis) -> list[Matching]:
    """The earlier states that show what the number fields meant, the earliest last. Ask through ``derived``."""
    matchings = [analysis.derived(earlier_matching)] if analysis.earlier else []
    marks = {change.paragraph_index for change in analysis.document.main.changes if change.of_mark}
    is_pending = not matchings or matchings[0].old.document.has_tracked_changes
    if marks and is_pending and analysis.settings.enables("outdated-reference"):
        stale = {each.field for each in analysis.all_stale}
        cited = ((each.field, each.target) for each in analysis.field_references.citations if each.shows_number)
        near = ((field, target.paragraph.index) for field, target in cited if target)
        if any(field in stale or not marks.isdisjoint((index - 1, index)) for field, index in near):
            matchings.insert(0, analysis.derived(match_tracked))
    return matchings


def _may_renumber(change: Change, tree: ClauseTree) -> bool:
    index = change.paragraph_index
    if change.of_mark and change.kind in ("insertion", "move-to"):  # of a split paragraph, either half may be new
        return bool(tree.clauses_in(index) or tree.clauses_in(index + 1))
    if change.of_mark or change.kind == "paragraph":
        return True
    clause = tree.clause_at(index)
    if clause is None:  # a typed label may have been taken off
        return change.start == 0 and change.kind in ("deletion", "move-from")
    return clause.label_in_text and change.start <= clause.end
