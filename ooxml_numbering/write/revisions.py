"""Make changes to a draft, as tracked changes or outright (ECMA-376 Part 1, 17.13.5)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import count, filterfalse
from typing import NamedTuple

from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import paragraphs, runs
from ooxml_numbering.write.changes import Change, RemoveParagraph, ReplaceResult, ReplaceText, SetNumbering, Unsafe
from ooxml_numbering.write.draft import Checkpoint, Draft
from ooxml_numbering.write.elements import (
    attribute,
    child,
    descendants,
    ensure,
    insert,
    make,
    name_of,
    parent_of,
    xml_safe,
)
from ooxml_numbering.write.field_results import result_elements
from ooxml_numbering.write.guards import is_inserted, obstacle, revisions_in
from ooxml_numbering.write.text_boxes import mirror, twins_of

_NOT_IN_OLD_PROPERTIES = ("rPr", "sectPr", "pPrChange")
_KEPT_FOR = Trait.SECTION_END | Trait.PAGE_BREAK | Trait.HIDDEN_TEXT | Trait.OBJECT
_NO_LIST = 0


class Signature(NamedTuple):
    """Whose changes they are."""

    author: str
    date: str
    tracked: bool

    def is_on(self, revision: Element) -> bool:
        """Whether this very run made the revision."""
        return attribute(revision, "date") == self.date and attribute(revision, "author") == xml_safe(self.author)


def revise(draft: Draft, changes: Sequence[Change], signature: Signature, undo: Checkpoint) -> dict[Change, str]:
    """Make the changes. Returns those that cannot be made, each with the reason.

    Every paragraph keeps its index, since even an untracked removal only marks it: see ``join_removed``.
    """
    reviser, refused = _Reviser(draft, (change.index for change in changes), signature, undo), {}
    for change in changes:
        try:
            reviser.apply(change)
        except Unsafe as reason:
            refused[change] = str(reason)
    return refused


def join_removed(draft: Draft, removed: Iterable[tuple[str, int]]) -> None:
    """Take out these paragraphs, given by part and index. Their bookmarks and the like go to the next paragraph."""
    elements: dict[str, list[Element]] = {}
    for part, index in sorted(removed):
        if part not in elements:
            elements[part] = descendants(draft.change(draft.files[part]), "p")
        for paragraph in (*twins_of(elements[part][index]), elements[part][index]):
            if paragraphs.next_paragraph(paragraph) is not None:
                paragraphs.join_next(paragraph)


def has_revisions_by(draft: Draft, signature: Signature) -> bool:
    return any(signature.is_on(each) for file in draft.files.values() for each in revisions_in(draft.tree(file)))


class _Reviser:
    def __init__(self, draft: Draft, indices: Iterable[int], signature: Signature, undo: Checkpoint) -> None:
        self.draft = draft
        self._signature = signature
        self._undo = undo
        document, self._traces = draft.read_to_edit(indices)
        self._parts = {part.name: part for part in document.parts}
        self._ids = draft.fresh_ids()
        self._plain_nums: dict[int, int] = {}

    def apply(self, change: Change) -> None:
        trace, part = self._traces[change.part], self._parts[change.part]
        paragraph = part.paragraph(change.index)
        if paragraph is None or paragraph.traits & Trait.UNEDITABLE:
            raise Unsafe("It is in an embedded document, or holds one, and those are never changed.")
        element = trace.paragraphs[change.index]
        _require_open(element)
        self._undo.keep(element)
        for segment in trace.segments[change.index] if paragraph.traits & Trait.JOINED else ():
            self._undo.keep(segment.element)
        match change:
            case ReplaceText():
                self._replace(runs.cut(trace.segments[change.index], *change.span), change.text)
            case ReplaceResult():
                field = part.fields[change.field]
                self._undo.keep(trace.fields[field].begin)
                _require_open(trace.fields[field].begin)
                self._replace(result_elements(trace, field), change.text)
            case SetNumbering():
                self._move_to_list(trace, change)
            case RemoveParagraph():
                self._remove(trace, paragraph)
        mirror(element, self._ids)
        self.draft.change(self.draft.files[change.part])

    # Text

    def _replace(self, elements: Sequence[Element], text: str) -> None:
        if not elements or not runs.is_plain_text(elements):
            raise Unsafe("The number is not plain text: a field computes it.")
        _require_open(*elements)
        if not self._signature.tracked and not any(map(is_inserted, elements)):
            runs.overwrite(elements, text)
            return
        old = runs.isolate(elements, self._ids)
        if text:
            self._insert_after(old[-1], runs.run_like(old[0], *runs.text_elements(old[0], text)))
        for element in elements:
            self._delete(element)

    def _insert_after(self, run: Element, new: Element) -> None:
        while name_of(run.getparent()) in ("ins", "moveTo"):  # insertions do not nest
            run = runs.split_after(run, self._ids)
        run.addnext(self._revision("ins", new))

    def _delete(self, element: Element) -> None:
        run = parent_of(element)
        if self._is_ours(run.getparent(), "ins") or (name_of(element) == "t" and not element.text):
            runs.remove(element)
            return
        if name_of(element) == "t":
            element.tag = xml.namespace_of(element) + "delText"
        deletion = run.getprevious()
        if deletion is None or not self._is_ours(deletion, "del"):
            run.addprevious(deletion := self._revision("del"))
        deletion.append(run)

    # Paragraphs

    def _remove(self, trace: Trace, paragraph: Paragraph) -> None:
        element = trace.paragraphs[paragraph.index]
        if not self._signature.tracked and not all(map(self._signature.is_on, revisions_in(element))):
            raise Unsafe(
                "It holds somebody else's tracked change, which would be lost or join the next paragraph. "
                "Accept or reject that change first, or track the repairs."
            )
        needed = (
            paragraph.traits & _KEPT_FOR
            or paragraphs.breaks_page(element)
            or paragraphs.next_paragraph(element) is None
        )
        if paragraph.text.strip() or not needed:
            self._clear(trace, paragraph)
        if not needed:
            self._delete_mark(element)
        elif paragraph.label is not None:
            self._unnumber(element, paragraph)

    def _unnumber(self, element: Element, paragraph: Paragraph) -> None:
        """Remove what numbers it. Switching numbering off is the last resort: some validators reject ``numId`` 0."""
        if paragraph.format.style_level is None:
            self._set_numbering(element, None)
            return
        style = child(child(element, "pPr"), "pStyle")
        if style is None or paragraph.format.page_break_before or paragraph.traits & Trait.HIDDEN_TEXT:
            self._set_numbering(element, (_NO_LIST, 0))
        else:
            self._set_numbering(element, None)
            runs.remove(style)

    def _clear(self, trace: Trace, paragraph: Paragraph) -> None:
        """Delete what would otherwise be left to open the next paragraph: spaces, or a typed number."""
        elements = [segment.element for segment in trace.segments[paragraph.index] if segment.start < segment.end]
        if elements := [element for element in elements if attribute(element, "type") not in ("page", "column")]:
            self._replace(elements, "")

    def _delete_mark(self, paragraph: Element) -> None:
        insert(ensure(ensure(paragraph, "pPr"), "rPr"), self._revision("del"))

    def _move_to_list(self, trace: Trace, change: SetNumbering) -> None:
        element = trace.paragraphs[change.index]
        model = None if change.like is None else trace.paragraphs[change.like]
        by_style = model is not None and paragraphs.get_property(model, "numPr") is None
        # Numbering set on the paragraph would bring the list's indents in place of the style's.
        if model is not None and by_style and paragraphs.style_of(model) == paragraphs.style_of(element):
            self._set_numbering(element, None)
        else:
            num_id = self._without_starts(change.num_id) if change.without_starts else change.num_id
            self._set_numbering(element, (num_id, change.level))

    def _set_numbering(self, paragraph: Element, numbering: tuple[int, int] | None) -> None:
        properties = ensure(paragraph, "pPr")
        earlier = child(properties, "pPrChange")
        if self._signature.tracked and earlier is None:
            old = [deepcopy(item) for item in properties if name_of(item) not in _NOT_IN_OLD_PROPERTIES]
            properties.append(self._revision("pPrChange", make(paragraph, "pPr", *old)))
        elif self._signature.tracked and not self._is_ours(earlier, "pPrChange"):
            raise Unsafe(
                "A paragraph that has to change already holds a tracked change of format, and Word keeps only one. "
                "Accept or reject that change first."
            )
        if numbering is None:
            paragraphs.clear_properties(paragraph, "numPr")
        else:
            paragraphs.set_numbering(paragraph, *numbering)

    def _without_starts(self, num_id: int) -> int:
        """List definitions cannot be tracked, so the old one stays as it is beside a new one."""
        if num_id not in self._plain_nums:
            assert self.draft.numbering_file is not None
            nums = [item for item in self.draft.change(self.draft.numbering_file) if name_of(item) == "num"]
            by_id = {xml.integer(attribute(item, "numId")): item for item in reversed(nums)}
            # Above all others, since a paragraph may name a lower id that is not defined.
            new_id = next(filterfalse(by_id.__contains__, count(max(key or 0 for key in by_id))))
            new = make(nums[0], "num", *map(deepcopy, by_id[num_id]), numId=new_id)
            for override in [item for item in new if name_of(item) == "lvlOverride"]:
                override[:] = [item for item in override if name_of(item) == "lvl"]
                if not len(override):
                    new.remove(override)
            nums[-1].addnext(new)
            self._undo.added(new)
            self._plain_nums[num_id] = new_id
        return self._plain_nums[num_id]

    def _revision(self, name: str, *content: Element) -> Element:
        author, date, _ = self._signature
        return make(self.draft.main, name, *content, id=next(self._ids), author=author, date=date)

    def _is_ours(self, element: Element | None, name: str) -> bool:
        return element is not None and name_of(element) == name and self._signature.is_on(element)


def _require_open(*elements: Element) -> None:
    if reason := next(filter(None, map(obstacle, elements)), ""):
        raise Unsafe(reason)
