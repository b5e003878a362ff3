"""Carry out the operations on words and numbers, as tracked changes or outright."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from ooxml_numbering.model.document import MAIN_PART, Document, Field, Paragraph, Trait
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.instructions import bookmark_of
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import fields, paragraphs, runs
from ooxml_numbering.write.bookmarks import NewBookmarks
from ooxml_numbering.write.changes import (
    RemoveParagraph,
    ReplaceResult,
    ReplaceText,
    Retarget,
    SetNumbering,
    TextChange,
    Unsafe,
)
from ooxml_numbering.write.draft import Checkpoint, Draft
from ooxml_numbering.write.elements import attribute, child, descendants, make, name_of, parent_of
from ooxml_numbering.write.field_results import is_rewritable, result_elements
from ooxml_numbering.write.guards import revisions_in
from ooxml_numbering.write.lists import Lists
from ooxml_numbering.write.text_boxes import mirror, twins_of
from ooxml_numbering.write.tracking import Tracker, require_open

_KEPT_FOR = Trait.SECTION_END | Trait.PAGE_BREAK | Trait.HIDDEN_TEXT | Trait.OBJECT
_NO_LIST = 0
_NUMBER_SWITCH = re.compile(r"\\[rnw]\b", re.IGNORECASE)


def join_removed(draft: Draft, removed: Iterable[tuple[str, int]]) -> None:
    """Take out the blank paragraphs that ``RemoveParagraph`` marked. Their bookmarks go to the next paragraph."""
    elements: dict[str, list[Element]] = {}
    for part, index in sorted(removed):
        if part not in elements:
            elements[part] = descendants(draft.change(draft.files[part]), "p")
        for paragraph in (*twins_of(elements[part][index]), elements[part][index]):
            if paragraphs.next_paragraph(paragraph) is not None:
                paragraphs.join_next(paragraph)


class Reviser:
    """Every paragraph keeps its index, since even an untracked removal only marks it: see ``join_removed``."""

    def __init__(
        self, draft: Draft, document: Document, traces: Mapping[str, Trace], tracker: Tracker, undo: Checkpoint
    ) -> None:
        self._draft, self._traces, self._tracker, self._undo = draft, traces, tracker, undo
        self._parts = {part.name: part for part in document.parts}
        self._nums: dict[object, int] = {}

    def apply(self, change: TextChange | SetNumbering | RemoveParagraph) -> None:
        """Raises ``Unsafe`` if it cannot be made."""
        trace, part = self._traces[change.part], self._parts[change.part]
        paragraph = part.paragraph(change.index)
        if paragraph is None or paragraph.traits & Trait.UNEDITABLE:
            raise Unsafe("It is in an embedded document, or holds one, and those are never changed.")
        element = trace.paragraphs[change.index]
        require_open(element)
        self._undo.keep(element)
        for segment in trace.segments[change.index] if paragraph.traits & Trait.JOINED else ():
            self._undo.keep(segment.element)
        match change:
            case ReplaceText(span=(start, end)) if start == end:
                self._insert(trace, change, [each for each in part.fields if each.end_index == change.index])
            case ReplaceText():
                self._tracker.replace(runs.cut(trace.segments[change.index], *change.span), change.text)
            case ReplaceResult() | Retarget():
                field = part.fields[change.field]
                self._undo.keep(trace.fields[field].begin)
                require_open(trace.fields[field].begin)
                if isinstance(change, Retarget):
                    self._retarget(trace, field, change)
                else:
                    self._tracker.replace(result_elements(trace, field), change.text)
            case SetNumbering():
                self._move_to_list(trace, change)
            case RemoveParagraph():
                self._remove(trace, paragraph)
        mirror(element, self._tracker.ids)
        self._draft.change(self._draft.files[change.part])

    def _insert(self, trace: Trace, change: ReplaceText, own: list[Field]) -> None:
        """After the character before the span, in its formatting, and outside any field that ends there."""
        element, (offset, _) = trace.paragraphs[change.index], change.span
        if before := runs.cut(trace.segments[change.index], offset - 1, offset) if offset else []:
            require_open(*before)
            earlier = like = runs.split_after(before[-1], self._tracker.ids)
            for field in (trace.fields[each] for each in own if each.start < each.end == offset and not each.parent):
                earlier = field.begin if field.end is None else runs.split_after(field.end, self._tracker.ids)
        else:
            element.insert(paragraphs.after_properties(element), earlier := make(element, "r"))
            like = next(iter(descendants(element, "r")[1:]), earlier)
        self._tracker.insert_after(earlier, [runs.run_like(like, *runs.text_elements(like, change.text))])
        if not before:
            runs.remove(earlier)

    def _retarget(self, trace: Trace, field: Field, change: Retarget) -> None:
        parts, ids = trace.fields[field], self._tracker.ids
        if not is_rewritable(field):
            raise Unsafe("The field is locked, or runs over several paragraphs.")
        first: Element | None = parts.begin
        if name_of(parts.begin) == "hyperlink":
            old = descendants(parts.begin, "r")
            first = next((item for run in old for item in run if name_of(item) == "t"), None)
        else:
            begin, end = fields.make_complex(parts.begin) if name_of(first) == "fldSimple" else (first, parts.end)
            assert begin is not None and end is not None
            old = list(_runs_between(runs.split_before(begin, ids), runs.split_after(end, ids)))
            first = next((item for run in old for item in run if name_of(item) == "t"), begin)
        if first is None or not old:
            raise Unsafe("The field has no words.")
        like = parent_of(first)
        new = [runs.run_like(like, *runs.text_elements(like, change.text))] if change.text else []
        if change.target is not None:
            target = self._traces[MAIN_PART].paragraphs[change.target]
            require_open(target)
            self._undo.keep(target)
            self._draft.change(self._draft.main_file)
            name = self._bookmarks.on_paragraph(target)
            is_numbered = field.kind == "REF" and _NUMBER_SWITCH.search(field.instruction)
            instruction = field.instruction.replace(bookmark_of(field), name, 1).strip()
            new = fields.field_runs(like, instruction if is_numbered else f"REF {name} \\w \\h", new)
        if name_of(parts.begin) == "hyperlink":
            self._tracker.insert_after(parts.begin, new)
            new = []
        self._tracker.replace_runs(old, new)
        if not len(parts.begin) and name_of(parts.begin) == "hyperlink":
            runs.remove(parts.begin)

    @cached_property
    def _bookmarks(self) -> NewBookmarks:
        return NewBookmarks(map(self._draft.tree, self._draft.files.values()), self._tracker.ids)

    def _remove(self, trace: Trace, paragraph: Paragraph) -> None:
        element, signature = trace.paragraphs[paragraph.index], self._tracker.signature
        if not signature.tracked and not all(map(signature.is_on, revisions_in(element))):
            raise Unsafe(
                "It holds somebody else's tracked change, which would be lost or join the next paragraph. "
                "Accept or reject that change first, or track the repairs."
            )
        needed = (
            paragraph.traits & _KEPT_FOR
            or paragraphs.breaks_page(element)
            or paragraphs.next_paragraph(element) is None
        )
        if paragraph.text.strip() or not needed:  # what is left would open the next paragraph
            shown = [segment.element for segment in trace.segments[paragraph.index] if segment.start < segment.end]
            if shown := [each for each in shown if attribute(each, "type") not in ("page", "column")]:
                self._tracker.replace(shown, "")
        if not needed:
            self._tracker.mark_paragraph(element, "del")
        elif paragraph.label is not None:
            unnumber(element, paragraph, self._tracker)

    def _move_to_list(self, trace: Trace, change: SetNumbering) -> None:
        element = trace.paragraphs[change.index]
        model = None if change.like is None else trace.paragraphs[change.like]
        by_style = model is not None and paragraphs.get_property(model, "numPr") is None
        self._tracker.keep_format(element)
        # Numbering set on the paragraph would bring the list's indents in place of the style's.
        if model is not None and by_style and paragraphs.style_of(model) == paragraphs.style_of(element):
            paragraphs.clear_properties(element, "numPr")
        else:
            is_plain = not change.without_starts and change.start is None
            paragraphs.set_numbering(element, change.num_id if is_plain else self._copy_of_num(change), change.level)

    def _copy_of_num(self, change: SetNumbering) -> int:
        """List definitions cannot be tracked, so the old one stays as it is beside a new one."""
        key = change.num_id if change.start is None else change
        if key not in self._nums:
            root = self._draft.part("numbering")
            lists = Lists(root, map(self._draft.tree, self._draft.files.values()))
            definitions = Definitions(root, Styles(None))
            abstract, old = definitions.abstract_of(change.num_id), definitions.num_elements[change.num_id]
            assert abstract is not None
            starts = {} if change.start is None else {change.level: change.start}
            self._nums[key] = lists.add_num(abstract, like=old, starts=starts)
            self._undo.added(lists.last["num"])
        return self._nums[key]


def unnumber(element: Element, paragraph: Paragraph, tracker: Tracker) -> None:
    """Remove what numbers a blank paragraph. ``numId`` 0 is the last resort, since some validators reject it."""
    tracker.keep_format(element)
    paragraphs.clear_properties(element, "numPr")
    if paragraph.format.style_level is not None:
        style = child(child(element, "pPr"), "pStyle")
        if style is None or paragraph.format.page_break_before or paragraph.traits & Trait.HIDDEN_TEXT:
            paragraphs.set_numbering(element, _NO_LIST, 0)
        else:
            runs.remove(style)


def _runs_between(first: Element, last: Element) -> Iterator[Element]:
    """With those two, and without any that are deleted."""
    own = descendants(next(first.iterancestors("{*}p")), "r")
    if last not in own:
        raise Unsafe("The field runs over several paragraphs.")
    return (run for run in own[own.index(first) : own.index(last) + 1] if name_of(run.getparent()) != "del")
