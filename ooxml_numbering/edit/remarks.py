"""The comments that ``fix`` writes, where a person has to look at what it did or did not do."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ooxml_numbering.edit.plans.typed import is_slip
from ooxml_numbering.edit.replay import Replay
from ooxml_numbering.edit.typed_references import Move, TypedReferences, quoted
from ooxml_numbering.model.document import MAIN_PART, Field
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.fields.slipped import Slip
from ooxml_numbering.rules.fields.slipped_wording import FOR_SHOWN
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.write.comments import CLOSED_GAP, DOUBTFUL_REFERENCE, MOVED_REFERENCE, SLIPPED_BOOKMARK, Remark


def on_typed_reference(move: Move, typed: TypedReferences, after: Replay, obstacle: str = "") -> Remark:
    """``obstacle`` is why it could not be rewritten."""
    cited = move.cited
    new = typed.twin(cited, after)
    span = (new.mention.opening, new.mention.end) if new else None
    why = "it was not rewritten" if move.finding else "it is typed, so it does not follow the new numbers"
    topic = DOUBTFUL_REFERENCE if typed.rewrites else MOVED_REFERENCE
    headline = f"Check “{cited.words}”: {why}."
    return Remark(topic, cited.paragraph.part, cited.paragraph.index, span, headline, [*move.readings, obstacle])


def on_fields_to_removed(before: Replay, after: Replay) -> Iterator[tuple[str, Remark]]:
    """Those whose bookmark lay wholly in a paragraph that is removed, and so passes to the next. Each with its text."""
    removed = after.removed
    for old in before.analysis.field_references.citations if removed else ():
        target = old.target
        if target is None or not old.shows_number or (target.part.name, target.paragraph.index) not in removed:
            continue
        if (target.part.name, target.bookmark.end_index) in removed:
            shown = old.paragraph.text[old.field.start : old.field.end]
            headline = f"Check this reference: it led to the empty paragraph {shown}, which is removed."
            lines = ["It now leads to the paragraph after that one. If it meant the text that is gone, delete it."]
            new = before.twin_field(old.part.name, old.field, after)
            yield (
                shown,
                Remark(MOVED_REFERENCE, old.part.name, old.paragraph.index, (new.start, new.end), headline, lines),
            )


def on_slips(slips: Mapping[Field, Slip], before: Replay, after: Replay) -> Iterator[tuple[str, Remark]]:
    """Each with its text. Where a repair gives the bookmark's clause the number shown, a mere doubt is settled."""
    still_stale = {each.field for each in after.analysis.all_stale} if slips else set()
    for field, slip in slips.items():
        stale = slip.stale
        new = before.twin_field(stale.part.name, field, after)
        is_proved = slip.decision is not None and not FOR_SHOWN.isdisjoint(slip.decision.facts)
        if not (is_proved or new in still_stale):
            continue
        headline, *lines = _about_slip(slip, before, after)
        span = new.start, new.end
        yield stale.stored, Remark(SLIPPED_BOOKMARK, stale.part.name, field.paragraph_index, span, headline, lines)


def _about_slip(slip: Slip, before: Replay, after: Replay) -> Iterator[str]:
    stale = slip.stale
    assert stale.target is not None
    bookmark = named(stale.target.bookmark.name)
    target = before.analysis.tree.clause_at(stale.target.paragraph.index)
    shown, target = (clause and before.counterpart(clause, after) for clause in (slip.shown, target))
    fault = f"its bookmark {'has' if slip.is_sure else 'may have'} slipped"
    yield f"Check “{stale.stored}”: {'updating would cut it short' if slip.loses_context else fault}, so it was kept."
    if shown:
        yield f"It {'seems to' if slip.is_sure else 'may'} mean {shown.citation} {quoted(shown)}."
    if slip.loses_context:
        yield f"Make the paragraph with {bookmark} a level of the main list, and then update the field."
        return
    if target:
        yield f"Updating the field would send it to {target.citation} {quoted(target)}."
    yield f"Insert the cross-reference anew, in place of the one to {bookmark}."


def named(bookmark: str) -> str:
    """How a comment names a bookmark, by which a later run knows that the question is open."""
    return f"bookmark “{bookmark}”"


def on_closed_gap(finding: Finding, before: Replay, after: Replay) -> Remark | None:
    """``None`` unless the finding is a gap in typed numbers, and a repair has retyped the number after it."""
    fault = finding.fault
    if not isinstance(fault, ClauseBreak) or fault.kind != "skip" or fault.site is None or is_slip(fault.site):
        return None
    now = before.counterpart(fault.clause, after) if finding.part == MAIN_PART else None
    if not fault.clause.label_in_text or now is None or now.label == fault.clause.label:
        return None
    headline = f"Check that no clause was lost here: there was no {fault.expected}."
    lines = [
        f"To close the gap, {fault.clause.citation} becomes {now.citation}, and the numbers after it follow.",
        "If a clause is missing, restore it and the old numbers.",
    ]
    return Remark(CLOSED_GAP, MAIN_PART, finding.paragraph_index, now.span, headline, lines)
