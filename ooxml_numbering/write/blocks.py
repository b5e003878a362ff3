"""Insert, delete and move whole paragraphs, rows and tables, as tracked changes or outright."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from itertools import count, takewhile

from ooxml_numbering.model.document import MAIN_PART, Document
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import paragraphs, runs
from ooxml_numbering.write.changes import (
    BlockChange,
    Change,
    DeleteParagraphs,
    ImportedParagraphs,
    MovedParagraphs,
    NewParagraph,
    PlaceParagraphs,
    Unsafe,
)
from ooxml_numbering.write.draft import Checkpoint, Draft
from ooxml_numbering.write.elements import attribute, child, descendants, discard, make, name_of, parent_of
from ooxml_numbering.write.guards import revisions_in
from ooxml_numbering.write.new_paragraphs import NewParagraphs
from ooxml_numbering.write.notes import put_in_order
from ooxml_numbering.write.revisions import unnumber
from ooxml_numbering.write.tracking import Tracker, require_open

_RANGES = ("bookmark", "perm", "commentRange")
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}
_BLOCKS = ("p", "tbl", "tr", "sdt")
_HOLDS_BLOCKS = ("body", "tc", "tbl", "sdtContent", "customXml")
_SHARED = "It shares a table or a content control with words that are not its own."


class BlockEditor:
    """Carries out one step's operations on the body. Places are those before the step."""

    def __init__(
        self, draft: Draft, document: Document, traces: Mapping[str, Trace], tracker: Tracker, undo: Checkpoint
    ) -> None:
        self._draft, self._main, self._tracker, self._undo = draft, document.main, tracker, undo
        self._before = {part: descendants(draft.tree(file), "p") for part, file in draft.files.items()}
        self._paragraphs = self._before[MAIN_PART]
        self._indices = {element: index for index, element in enumerate(self._paragraphs)}
        self._new = NewParagraphs(document.main, traces[MAIN_PART])
        self._copies: dict[Element, Element] = {}
        self._added: dict[int, Element] = {}
        self._moved_notes: set[str] = set()
        self._leaving: list[tuple[list[Element], str]] = []
        """The blocks to take out when all has been placed, each with the kind of change."""

    def apply(self, changes: Sequence[BlockChange]) -> dict[Change, str]:
        """Returns the change that cannot be made, with the reason. After that, the draft is of no more use."""
        self._draft.change(self._draft.main_file)
        change = changes[0]
        try:
            spans = {span: self._blocks(*span) for change in changes for span in _spans(change)}
            for change in changes:
                if isinstance(change, PlaceParagraphs):
                    self._place(change, spans)
                else:
                    self._leaving.append((self._whole(spans[change.index, change.last], moves=False), "del"))
            for blocks, kind in self._leaving:
                self._take_out(blocks, kind)
        except Unsafe as reason:
            return {change: str(reason)}
        for file in filter(None, map(self._draft.related, self._moved_notes)):
            put_in_order(self._draft.change(file), self._draft.main)
        return {}

    def places(self) -> dict[tuple[str, int], tuple[str, int]]:
        """Where each paragraph now is that is still there, and each new one, by its identity."""
        places = {}
        for part, file in self._draft.files.items():
            now = {element: index for index, element in enumerate(descendants(self._draft.tree(file), "p"))}
            added = self._added.items() if part == MAIN_PART else ()
            for index, element in (*enumerate(self._before.get(part, ())), *added):
                if (new := now.get(self._copies.get(element, element))) is not None:
                    places[part, index] = part, new
        return places

    def _blocks(self, first: int, last: int) -> list[Element]:
        """The outermost neighbouring elements that hold just these paragraphs."""
        start, end = self._paragraphs[first], self._paragraphs[last]
        ends = {each.getparent(): each for each in (end, *end.iterancestors())}
        found: list[Element] = []
        for one in (start, *start.iterancestors()):
            if (holder := one.getparent()) not in ends or name_of(holder) not in _HOLDS_BLOCKS:
                continue
            own = [self._indices[each] for edge in (one, ends[holder]) for each in descendants(edge, "p")]
            if (min(own), max(own)) != (first, last) or (found and name_of(one) == "tbl"):
                break
            final = ends[holder]
            found = [one, *takewhile(lambda each: each.getprevious() is not final, one.itersiblings())]  # noqa: B023
        if not found:
            raise Unsafe(_SHARED)
        opening = takewhile(lambda each: name_of(each).endswith("Start"), found[0].itersiblings(preceding=True))
        return [*reversed(list(opening)), *found]

    def _whole(self, blocks: list[Element], *, moves: bool) -> list[Element]:
        """The blocks, once no range reaches into them or out of them. Raises ``Unsafe`` if they have to stay."""
        require_open(*_within(blocks, "p"))
        depths = [attribute(each, "fldCharType") for each in _within(blocks, "fldChar")]
        if depths.count("begin") != depths.count("end"):
            raise Unsafe("A field, such as a table of contents, starts or ends inside it.")
        if _within(blocks, "altChunk") or (moves and _within(blocks, "sectPr")):
            raise Unsafe("It holds a section break or an embedded document. Make this change in Word.")
        if moves == self._tracker.signature.tracked and any(map(revisions_in, blocks)):
            other = "make the move outright" if moves else "track the deletion"
            raise Unsafe(f"It holds tracked changes. Accept or reject them first, or {other}.")
        for name in _RANGES:
            starts = {attribute(each, "id"): each for each in _within(blocks, name + "Start")}
            ends = {attribute(each, "id"): each for each in _within(blocks, name + "End")}
            for key in ends.keys() - starts.keys():
                blocks[0].addprevious(ends[key])
            for key in starts.keys() - ends.keys():
                if (end := self._ends.get((name, key))) is not None:
                    _within(blocks, "p")[-1].append(end)
        return blocks

    @cached_property
    def _ends(self) -> dict[tuple[str, str | None], Element]:
        root = self._draft.main
        return {(name, attribute(each, "id")): each for name in _RANGES for each in descendants(root, name + "End")}

    # Placing

    def _place(self, change: PlaceParagraphs, spans: Mapping[tuple[int, int], list[Element]]) -> None:
        beside = spans[change.beside]
        holder, is_row = parent_of(beside[-1]), name_of(beside[-1]) == "tr"
        new = [each for each in change.content if isinstance(each, NewParagraph)]
        placed = []
        if is_row and len(new) == len(change.content):
            placed = self._new.rows(new, self._added)
            self._mark(placed, "ins")
        for each in () if placed else change.content:
            if isinstance(each, NewParagraph):
                self._added[each.identity] = self._new.paragraph(each)
                placed += self._mark([self._added[each.identity]], "ins")
            elif isinstance(each, ImportedParagraphs):
                placed += self._imported(each)
            else:
                placed += self._moved(each, self._whole(spans[each.index, each.last], moves=True))
        if any((name_of(each) == "tr") != is_row for each in placed if name_of(each) in ("p", "tbl", "tr")):
            raise Unsafe("One of the two clauses is set out in the rows of a table, and the other is not.")
        self._moved_notes.update(_NOTES[name_of(mark)] for mark in _within(placed, *_NOTES))
        near = self._paragraphs[change.index] if change.index >= 0 else holder
        previous = next((each for each in (near, *near.iterancestors()) if each.getparent() is holder), None)
        while previous is not None and name_of(previous.getnext()).endswith("End"):
            previous = previous.getnext()
        start = next(each for each in holder if name_of(each) in _BLOCKS)
        for block in placed if previous is None else reversed(placed):
            self._undo.added(block)
            (start.addprevious if previous is None else previous.addnext)(block)
        last = [each for each in placed if name_of(each) in _BLOCKS][-1]
        if name_of(last) == "tbl" and _neighbour(last) in ("", "tbl"):  # a table needs a paragraph after it
            placed[-1].addnext(blank := make(last, "p"))
            self._undo.added(blank)
            self._mark([blank], "ins")
        elif self._tracker.signature.tracked and _ends_holder(placed[-1]):
            self._keep_last_mark(placed)

    def _keep_last_mark(self, placed: list[Element]) -> None:
        """Word cannot remove the last mark of a cell or a body, so it is the mark before the new text that is new."""
        previous = next((each for each in placed[0].itersiblings("{*}p", "{*}tbl", preceding=True)), None)
        last = _within(placed, "p")[-1]
        is_leaving = any(previous in blocks for blocks, _ in self._leaving)
        if name_of(previous) == "p" and previous is not None and not is_leaving and not revisions_in(previous):
            self._undo.keep(previous)
            discard(paragraphs.get_property(last, "rPr"), "ins", "moveTo")
            self._tracker.keep_format(last, previous)
            self._tracker.mark_paragraph(previous, "ins")

    def _imported(self, imported: ImportedParagraphs) -> list[Element]:
        self._undo.is_complete = False
        blocks, own = imported.bring(self._draft)
        self._added |= own
        self._tracker.ids = self._draft.fresh_ids()
        for identity, model in imported.models:
            if identity in own:
                self._new.restyle(own[identity], model)
        self._mark(self._notes_of(blocks), "ins")
        return self._mark(blocks, "ins")

    def _moved(self, move: MovedParagraphs, blocks: list[Element]) -> list[Element]:
        tracked = self._tracker.signature.tracked
        # Even an outright move takes copies, since another change may have its place beside the originals.
        copies = list(map(deepcopy, blocks))
        self._copies |= zip(_within(blocks, "p"), _within(copies, "p"), strict=True)
        for index, model in move.models:
            self._new.restyle(self._copies[self._paragraphs[index]], model)
        self._leaving.append((blocks, "moveFrom" if tracked else ""))
        if not tracked:
            return copies
        self._share_out(blocks, copies, move.bookmarks_left)
        name, marks = f"move{next(self._tracker.ids)}", _within(blocks, *_NOTES)
        for mark, copied_mark in zip(marks, _within(copies, *_NOTES), strict=True):
            self._copy_note(mark, copied_mark)
        for own, kind in ((blocks, "moveFrom"), (copies, "moveTo")):
            first, last = _within(own, "p")[0], [each for each in own if _within([each], "p")][-1]
            start = self._tracker.revision(kind + "RangeStart", name=name)
            first.insert(paragraphs.after_properties(first), start)
            own.append(end := make(first, kind + "RangeEnd", id=attribute(start, "id")))
            if own is blocks:
                last.addnext(end)
        return self._mark(copies, "moveTo")

    def _share_out(self, blocks: list[Element], copies: list[Element], left: frozenset[str]) -> None:
        """What a document may have only once goes with the copy, but for the bookmarks that are to be left."""
        names = [*(name + edge for name in _RANGES for edge in ("Start", "End")), "commentReference"]
        stays = {attribute(each, "id") for each in _within(blocks, "bookmarkStart") if attribute(each, "name") in left}
        for own, copy in zip(_within(blocks, *names), _within(copies, *names), strict=True):
            spare = copy if name_of(own).startswith("bookmark") and attribute(own, "id") in stays else own
            for group in (blocks, copies):
                group[:] = [each for each in group if each is not spare]
            if spare.getparent() is not None:
                runs.remove(spare)
        for each in (inner for block in copies for inner in block.iter("{*}p", "{*}tr", "{*}docPr", "{*}sdtPr")):
            each.attrib.pop(xml.PARAGRAPH_ID, None)
            if name_of(each) == "docPr":
                each.set("id", str(next(self._drawing_ids)))
            elif name_of(each) == "sdtPr":
                discard(each, "id")

    @cached_property
    def _drawing_ids(self) -> Iterator[int]:
        roots = map(self._draft.tree, self._draft.files.values())
        return count(max(xml.integer(each.get("id")) or 0 for root in roots for each in root.iter("{*}docPr")) + 1)

    def _note(self, mark: Element) -> list[Element]:
        """The note that a mark refers to, if there is one."""
        file = self._draft.related(_NOTES[name_of(mark)])
        notes = self._draft.change(file).iterchildren("*") if file else ()
        return [note for note in notes if attribute(note, "id") == attribute(mark, "id")][:1]

    def _notes_of(self, blocks: list[Element]) -> list[Element]:
        return [note for mark in _within(blocks, *_NOTES) for note in self._note(mark)]

    def _copy_note(self, mark: Element, copied_mark: Element) -> None:
        """Two marks must not share a note."""
        for note in self._note(mark):
            copy, notes = deepcopy(note), parent_of(note)
            key = max(xml.integer(attribute(each, "id")) or 0 for each in notes.iterchildren("*")) + 1
            for each in (copy, copied_mark):
                each.set(xml.namespace_of(each) + "id", str(key))
            self._copies |= zip(descendants(note, "p"), descendants(copy, "p"), strict=True)
            self._share_out([note], [copy], frozenset())
            notes.append(self._mark([copy], "ins")[0])

    def _mark(self, blocks: list[Element], kind: str) -> list[Element]:
        for block in blocks if self._tracker.signature.tracked else ():
            self._tracker.mark_block(block, kind)
        return blocks

    # Taking out

    def _take_out(self, blocks: list[Element], kind: str) -> None:
        """``kind`` is ``del`` or ``moveFrom``, or empty for what has been moved outright."""
        self._undo.is_complete = False
        tracked = bool(kind) and self._tracker.signature.tracked
        # A paragraph that ends a section, a cell or the body, or parts two tables, stays without its words.
        last = [each for each in blocks if name_of(each) in _BLOCKS][-1:]
        needed = [each for each in _within(blocks, "p") if paragraphs.get_property(each, "sectPr") is not None]
        needed += [each for each in last if kind and name_of(each) == "p" and _is_needed(blocks[0], each)]
        notes = self._notes_of(blocks) if kind else []
        if tracked:
            self._mark(notes, "del")
            self._mark(blocks, kind)
        else:
            for note in notes:
                runs.remove(note)
            _remove(blocks, needed, keeps_comments=bool(kind))
        for each in dict.fromkeys(needed):
            discard(paragraphs.get_property(each, "rPr"), kind)
            if (paragraph := self._main.paragraph(self._indices[each])) and paragraph.label:
                unnumber(each, paragraph, self._tracker)


def _remove(blocks: list[Element], needed: list[Element], *, keeps_comments: bool) -> None:
    """Take blocks out untracked, and empty the ``needed`` paragraphs among them. Comments pass to a neighbour."""
    holder, following = parent_of(blocks[0]), next(blocks[-1].itersiblings("{*}p"), None)
    host = needed[0] if needed else _within([holder], "p")[0] if following is None else following
    comments = _within(blocks, "commentRangeStart", "commentRangeEnd", "commentReference") if keeps_comments else []
    kept = [make(each, "r", each) if name_of(each) == "commentReference" else each for each in comments]
    for each in needed:
        each[:] = [item for item in each if name_of(item) == "pPr"]
    host[paragraphs.after_properties(host) : paragraphs.after_properties(host)] = kept
    for each in blocks:
        if each not in needed:
            holder.remove(each)
    if name_of(holder) == "tbl" and child(holder, "tr") is None:
        runs.remove(holder)


def _spans(change: BlockChange) -> list[tuple[int, int]]:
    if isinstance(change, DeleteParagraphs):
        return [(change.index, change.last)]
    return [change.beside, *((each.index, each.last) for each in change.content if isinstance(each, MovedParagraphs))]


def _within(blocks: Sequence[Element], *names: str) -> list[Element]:
    return [each for block in blocks if isinstance(block.tag, str) for each in descendants(block, *names)]


def _neighbour(block: Element, *, preceding: bool = False) -> str:
    return name_of(next(block.itersiblings("{*}p", "{*}tbl", "{*}sdt", preceding=preceding), None))


def _ends_holder(block: Element) -> bool:
    return name_of(block.getparent()) in ("body", "tc") and not _neighbour(block)


def _is_needed(first: Element, last: Element) -> bool:
    return _ends_holder(last) or _neighbour(first, preceding=True) == _neighbour(last) == "tbl"
