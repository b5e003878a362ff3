"""What converting must leave as it was: how each paragraph reads, the clause tree, and what a check finds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Document, Paragraph
from ooxml_numbering.references import StaleField, stale_fields
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.write.draft import Draft


def changed_paragraphs(before: Document, after: Document) -> list[Paragraph]:
    """The paragraphs of ``before`` that a reader would find changed, be their numbers typed or automatic."""
    return [
        old
        for old_part, new_part in zip(before.parts, after.parts, strict=True)
        for old in old_part.paragraphs
        # A part with no text is not read at all, unless it is open for editing.
        if not _alike(old, new_part.paragraph(old.index) or replace(old, text="", label=None))
    ]


def differ_if_rejected(before: Draft, after: Draft) -> bool:
    return bool(changed_paragraphs(before.read("rejected"), after.read("rejected")))


def changed_clauses(before: Analysis, after: Analysis) -> list[int]:
    """The paragraphs that open other clauses, or have another citation or scope, when the one before them has not."""
    old, new = (
        {(each.paragraph.index, each.scope.path, each.citation) for each in side.tree.clauses}
        for side in (before, after)
    )
    changed = {index for index, _, _ in old ^ new}
    indices = sorted({index for index, _, _ in old | new})
    return [
        index
        for earlier, index in zip([-1, *indices], indices, strict=False)
        if index in changed and earlier not in changed
    ]


def changed_findings(before: Analysis, after: Analysis, rules: Iterable[Rule]) -> list[int]:
    """The paragraphs at which these rules have an error or a warning on one side only."""
    old, new = (
        {(each.paragraph_index, each.type, each.severity) for each in run_rules(side, rules) if each.severity != "info"}
        for side in (before, after)
    )
    return sorted({index for index, _, _ in old ^ new})


def has_newly_stale_field(before: Analysis, after: Document) -> bool:
    """Whether an update would change a field that it would not have changed before."""
    stale = stale_fields(after)
    return bool(stale) and not set(map(_place_of, before.all_stale)).issuperset(map(_place_of, stale))


def _place_of(stale: StaleField) -> tuple[str, int, str]:
    return stale.part.name, stale.field.paragraph_index, stale.stored


def _alike(old: Paragraph, new: Paragraph) -> bool:
    was, now = old.format, new.format
    if (was.right, was.align, was.outline_level) != (now.right, now.align, now.outline_level):
        return False
    old_label, new_label = (each.label.display or "" if each.label else "" for each in (old, new))
    if (old_label, old.text) == (new_label, new.text):
        return (was.left, was.first_line) == (now.left, now.first_line) or not (old_label or old.text)
    # White space before a typed label stands for a first-line indent. A label may be drawn in capitals.
    old_line, new_line = "".join((old_label + old.text).split()), "".join((new_label + new.text).split())
    reach = len("".join(new_label.split()))
    same_words = new_line in (old_line, old_line[:reach].upper() + old_line[reach:])
    return same_words and was.left == now.left and (was.first_line == now.first_line or _is_spaced_in(old, new))


def _is_spaced_in(*paragraphs: Paragraph) -> bool:
    return any(each.text[:1].isspace() or (each.label and not each.label.text) for each in paragraphs)
