"""A draft as it reads now, with the elements behind its text."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from operator import attrgetter

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.conversion.result import Kind, Unconverted
from ooxml_numbering.model.document import Document, Field, Paragraph, Trait
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.read.load import load
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references import StaleField, stale_fields
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.settings import Settings
from ooxml_numbering.write import guards, runs
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.elements import attribute, descendants, make
from ooxml_numbering.write.styles import StyleSheet
from ooxml_numbering.write.text_boxes import mirror

QUOTED = "It is in a quotation, whose numbers must not move."
TRACKED = "It is part of a tracked change. Accept or reject that first."


class Reading:
    """Places stay those of the text as it was read, however the draft is then edited."""

    def __init__(self, draft: Draft, settings: Settings) -> None:
        self.draft = draft
        self.traces: dict[str, Trace] = {}
        self.document = draft.read(traces=self.traces)
        self.analysis = Analysis(self.document, settings)
        self._levels: dict[tuple[int, int], Element | None] = {}

    def of(self, data: bytes) -> Reading:
        """Another state of the same source."""
        draft = Draft(data)
        return Reading(draft, self.analysis.settings)

    @cached_property
    def ids(self) -> Iterator[int]:
        return self.draft.fresh_ids()

    @cached_property
    def styles(self) -> StyleSheet:
        """For looking up. Styles are added to ``draft.part("styles")``."""
        file = self.draft.related("styles")
        return StyleSheet(self.draft.tree(file) if file else make(self.draft.main, "styles"))

    @cached_property
    def definitions(self) -> Definitions:
        file = self.draft.numbering_file
        return Definitions(self.draft.tree(file) if file else None, Styles(self.styles.root))

    @cached_property
    def as_rejected(self) -> Document:
        """The source with its tracked changes rejected."""
        return load(self.draft.data, view="rejected")

    @property
    def stories(self) -> list[Element]:
        return [self.draft.tree(file) for file in self.draft.files.values()]

    def level_element(self, num_id: int, depth: int) -> Element | None:
        """The ``w:lvl`` that a ``w:num`` has at this level: its own, or else its list's."""
        if (num_id, depth) not in self._levels:
            abstract = self.definitions.abstract_of(num_id)
            shared = () if abstract is None else self.definitions.written_levels(abstract)
            written = (*descendants(self.definitions.num_elements[num_id], "lvl"), *shared)
            self._levels[num_id, depth] = next(
                (each for each in written if attribute(each, "ilvl") == str(depth)), None
            )
        return self._levels[num_id, depth]

    def element(self, paragraph: Paragraph) -> Element:
        return self.traces[paragraph.part].paragraphs[paragraph.index]

    def cut(self, paragraph: Paragraph, start: int, end: int) -> list[Element]:
        return runs.cut(self.traces[paragraph.part].segments[paragraph.index], start, end)

    def starts_run(self, paragraph: Paragraph, offset: int) -> bool:
        segments = self.traces[paragraph.part].segments[paragraph.index]
        position = bisect_left(segments, offset, key=attrgetter("start"))
        if not 0 < position < len(segments) or segments[position].start != offset:
            return False
        return segments[position].element.getparent() is not segments[position - 1].element.getparent()

    def touch(self, paragraph: Paragraph) -> None:
        """Call after each change: the part has to be written anew, and a text box is stored twice."""
        self.draft.change(self.draft.files[paragraph.part])
        if paragraph.container.story.kind == "textbox":
            mirror(self.element(paragraph), self.ids)

    def fields_over(self, paragraph: Paragraph, start: int, end: int) -> list[Field]:
        """The fields of one line whose results overlap this range. A link is none: it never rewrites its text."""
        fields = self._fields.get((paragraph.part, paragraph.index), ())
        return [each for each in fields if each.start < end and start < each.end]

    def newly_stale(self, later: Document) -> list[StaleField]:
        """The fields of a later state that an update would change, and would not have changed in this one."""
        stale = stale_fields(later)
        known = set(map(_place_of, self.analysis.all_stale)) if stale else ()
        return [each for each in stale if _place_of(each) not in known]

    def left(self, kind: Kind, paragraph: Paragraph, text: str, reason: str) -> Unconverted:
        place = ", ".join(filter(None, citing_place(self.analysis.tree, paragraph.part, paragraph.index)))
        return Unconverted(kind, paragraph.part, paragraph.index, place, excerpt(text), reason)

    @cached_property
    def _fields(self) -> dict[tuple[str, int], list[Field]]:
        fields: dict[tuple[str, int], list[Field]] = {}
        for part in self.document.parts:
            for each in part.fields:
                if each.kind != "LINK" and each.paragraph_index == each.end_index:
                    fields.setdefault((part.name, each.paragraph_index), []).append(each)
        return fields


def _place_of(stale: StaleField) -> tuple[str, int, str]:
    return stale.part.name, stale.field.paragraph_index, stale.stored


def obstacle(reading: Reading, paragraph: Paragraph, element: Element | None = None) -> str:
    """Why a paragraph, or an element in it, must not be changed. Empty if it may be."""
    if paragraph.traits & Trait.UNEDITABLE:
        return "It is in a subdocument that a template put inside a line of text."
    return guards.obstacle(reading.element(paragraph) if element is None else element)


def differences(before: Document, after: Document) -> list[Paragraph]:
    """The paragraphs of ``before`` that a reader would find changed, be their numbers typed or automatic."""
    return [
        old
        for old_part, new_part in zip(before.parts, after.parts, strict=True)
        for old in old_part.paragraphs
        # A part with no text is not read at all, unless it is open for editing.
        if not _alike(old, new_part.paragraph(old.index) or replace(old, text="", label=None))
    ]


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
