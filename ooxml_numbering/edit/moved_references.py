"""References that a repair leaves pointing at other words. They are never rewritten: each gets a comment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ooxml_numbering.edit.repairs import MovedReference
from ooxml_numbering.edit.replay import Replay
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.write.comments import MOVED_REFERENCE, Remark

_QUOTED_LENGTH = 50

_Place = tuple[str, int, str, int]
"""A reference's part, paragraph and number, and how often that number has stood in the paragraph before."""


def moved_references(before: Replay, after: Replay) -> list[tuple[MovedReference, Remark]]:
    """Each with its comment, whose span is one of the repaired text."""
    found = []
    for text, remark in (*_typed(before, after), *_fields(before, after)):
        _, location = citing_place(before.analysis.tree, remark.part, remark.paragraph_index)
        message = " ".join([remark.headline, *remark.lines])
        found.append((MovedReference(remark.part, remark.paragraph_index, location, text, message), remark))
    return found


def _typed(before: Replay, after: Replay) -> Iterator[tuple[str, Remark]]:
    now = _resolutions(after)
    for place, old in _resolutions(before).items():
        new = now.get(place)
        target = new.matches[0] if new and new.matches else None
        # A number that is used twice had two targets.
        meant = [
            each
            for each in old.matches
            if (each.scope, each.citation) == (old.matches[0].scope, old.matches[0].citation)
        ]
        moved = [each for each in meant if not _keeps_number(each, after)]
        if not moved and (meant or target is None or _keeps_number(target, before)):
            continue
        if len(meant) == 1 and target and target.paragraph.index == meant[0].paragraph.index:
            continue  # "paragraph (a)" still finds it under a renumbered parent
        readings = [_old_reading(clause, after) for clause in moved] or [
            "No clause had this number before the repairs."
        ]
        readings.append(
            f"If it means {_quoted(target)}, which is {target.citation} after the repairs, leave it as it is."
            if target
            else "No clause has this number after the repairs."
        )
        headline = f"Check “{old.words}”: it is typed, so it does not follow the new numbers."
        span = (new.mention.opening, new.mention.end) if new else None
        yield old.words, Remark(MOVED_REFERENCE, place[0], place[1], span, headline, readings)


def _fields(before: Replay, after: Replay) -> Iterator[tuple[str, Remark]]:
    """Those whose bookmark lay wholly in a paragraph that is removed, and so passes to the next."""
    removed = after.removed
    if not removed:
        return
    citations = (state.analysis.field_references.citations for state in (before, after))
    now: dict[tuple[str, int, str], list[tuple[int, int]]] = {}
    old_citations, new_citations = citations
    for new in new_citations:
        now.setdefault((new.part.name, new.paragraph.index, new.name), []).append((new.field.start, new.field.end))
    for old in old_citations:
        target = old.target
        if target is None or not old.shows_number or (target.part.name, target.paragraph.index) not in removed:
            continue
        if (target.part.name, target.bookmark.end_index) in removed:
            spans = now.get((old.part.name, old.paragraph.index, old.name))
            shown = old.paragraph.text[old.field.start : old.field.end]
            headline = f"Check this reference: it led to the empty paragraph {shown}, which is removed."
            lines = ["It now leads to the paragraph after that one. If it meant the text that is gone, delete it."]
            span = spans.pop(0) if spans else None
            yield shown, Remark(MOVED_REFERENCE, old.part.name, old.paragraph.index, span, headline, lines)


def _resolutions(state: Replay) -> dict[_Place, Resolution]:
    typed = state.analysis.typed_references
    seen: Counter[tuple[str, int, str]] = Counter()
    found = {}
    for each in typed.resolutions:
        key = each.paragraph.part, each.paragraph.index, each.number
        seen[key] += 1
        if not typed.may_lead_out(each):
            found[(*key, seen[key])] = each
    return found


def _counterpart(clause: Clause, other: Replay) -> Clause | None:
    """The same clause in another state. One that is run in with its parent is the last of its paragraph."""
    index, tree = clause.paragraph.index, other.analysis.tree
    is_run_in = clause.parent is not None and clause.parent.paragraph is clause.paragraph
    twin = tree.clause_before(index) if is_run_in else tree.clause_at(index)
    return twin if twin and twin.paragraph.index == index else None


def _keeps_number(clause: Clause, other: Replay) -> bool:
    twin = _counterpart(clause, other)
    return twin is not None and twin.citation == clause.citation


def _old_reading(clause: Clause, after: Replay) -> str:
    twin = _counterpart(clause, after)
    if twin is None:
        return f"It led to {clause.citation}, which is empty and is removed."
    return f"If it means {_quoted(twin)}, which was {clause.citation} and becomes {twin.citation}, change it."


def _quoted(clause: Clause) -> str:
    return f"“{excerpt(clause.text, _QUOTED_LENGTH)}”" if clause.text else "the clause"
