"""Say what an edit changed, with the old and the new value of each number."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.edit.following import Following
from ooxml_numbering.edit.repairs import MovedReference, Renumbered, Repairs, UpdatedReference
from ooxml_numbering.edit.version import Spot, Version, clauses_by_paragraph, text_at
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.references.targets import citing_place

_COMPUTED = ("REF", "SEQ", "STYLEREF", "NOTEREF", "FTNREF")


def result_of(following: Following) -> Repairs:
    """The numbers and references that changed, and the comments. The caller adds findings and notes."""
    version = following.version
    result = Repairs(None, renumbered=list(_renumbered(version)) if version.steps else [])
    for each, number in following.rewritten.items():
        result.updated.append(UpdatedReference(*_where(version, each.paragraph), each.words, each.shown, number))
    for each, remark in following.remarks.items():
        message = " ".join(filter(None, [remark.headline, *remark.lines]))
        result.references.append(MovedReference(*_where(version, each.paragraph), each.words, message))
    for part in version.editable.opened.analysis.document.parts if version.steps else ():
        for field in part.fields:
            paragraph = part.paragraph(field.paragraph_index)
            is_shown = field.kind in _COMPUTED and field.shown and field.end_index == field.paragraph_index
            if paragraph and is_shown and (new := changed_at(version, (paragraph, (field.start, field.end)))):
                result.refreshed.append(UpdatedReference(*_where(version, paragraph), new.old, new.old, new.new or ""))
    return result


def changed_at(version: Version, spot: Spot) -> Renumbered | None:
    """The change to some words of the document as it was opened, if they have one."""
    now = version.locate(*spot)
    if now is None or not now[0].text or text_at(now) == text_at(spot):
        return None
    return change_in(version, spot[0], text_at(spot), text_at(now))


def change_in(version: Version, paragraph: Paragraph, old: str, new: str | None) -> Renumbered:
    tree = version.editable.opened.analysis.tree
    clause = tree.clause_at(paragraph.index) if paragraph.part == MAIN_PART else None
    scope = citing_place(tree, paragraph.part, paragraph.index)[0]
    return Renumbered(
        paragraph.part, paragraph.index, old, new, scope, excerpt(clause.text if clause else paragraph.text)
    )


def _renumbered(version: Version) -> Iterator[Renumbered]:
    opened = version.editable.opened
    for part in opened.analysis.document.parts:
        for paragraph in part.paragraphs:
            old = opened.printed(paragraph)
            if old and old != (new := version.printed(version.paragraph(part.name, paragraph.index))):
                yield change_in(version, paragraph, old, new)
            own = opened.analysis.derived(clauses_by_paragraph).get(paragraph.index, [])
            for clause in own[1:] if part.name == MAIN_PART else ():  # one that is run in, or follows a line break
                now = version.successors.get(clause)
                if now and now.label != clause.label:
                    words = excerpt(clause.text)
                    yield Renumbered(part.name, paragraph.index, clause.label, now.label, clause.scope.path, words)


def _where(version: Version, paragraph: Paragraph) -> tuple[str, int, str]:
    """The part, index and clause of a reference's paragraph. In new text, the index is -1."""
    opened = version.editable.opened
    if opened.own(paragraph.part, paragraph.index) is not paragraph:
        return paragraph.part, -1, "new text"
    return paragraph.part, paragraph.index, citing_place(opened.analysis.tree, paragraph.part, paragraph.index)[1]
