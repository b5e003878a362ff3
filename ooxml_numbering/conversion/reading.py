"""A draft as it reads now, with the elements behind its text."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.conversion.result import Kind, Unconverted
from ooxml_numbering.model.document import Document, Field, Paragraph
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.settings import Settings
from ooxml_numbering.write import runs
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.elements import make
from ooxml_numbering.write.styles import StyleSheet


class Reading:
    """Places stay those of the text as it was read, however the draft is then edited."""

    def __init__(self, draft: Draft, settings: Settings) -> None:
        self.draft = draft
        self.traces: dict[str, Trace] = {}
        self.document = draft.read(traces=self.traces)
        self.analysis = Analysis(self.document, settings)

    def afresh(self) -> Reading:
        """The source again, without the edits."""
        return Reading(Draft(self.draft.data), self.analysis.settings)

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

    @property
    def stories(self) -> list[Element]:
        return [self.draft.tree(file) for file in self.draft.files.values()]

    def element(self, paragraph: Paragraph) -> Element:
        return self.traces[paragraph.part].paragraphs[paragraph.index]

    def cut(self, paragraph: Paragraph, start: int, end: int) -> list[Element]:
        return runs.cut(self.traces[paragraph.part].segments[paragraph.index], start, end)

    def touch(self, paragraph: Paragraph) -> None:
        """Note that its part has to be written anew."""
        self.draft.change(self.draft.files[paragraph.part])

    def fields_over(self, paragraph: Paragraph, start: int, end: int) -> list[Field]:
        """The fields of one line whose results overlap this range. A link is none: it never rewrites its text."""
        fields = self._fields.get((paragraph.part, paragraph.index), ())
        return [each for each in fields if each.start < end and start < each.end]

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


def differences(before: Document, after: Document) -> list[Paragraph]:
    """The paragraphs of ``before`` that a reader would find changed, be their numbers typed or automatic."""
    return [
        old
        for old_part, new_part in zip(before.parts, after.parts, strict=True)
        for old in old_part.paragraphs
        if (new := new_part.paragraph(old.index)) is None or not _alike(old, new)
    ]


def _alike(old: Paragraph, new: Paragraph) -> bool:
    was, now = old.format, new.format
    if (was.right, was.align, was.outline_level) != (now.right, now.align, now.outline_level):
        return False
    old_label, new_label = (each.label.display or "" if each.label else "" for each in (old, new))
    if (old_label, old.text) == (new_label, new.text):
        return (was.left, was.first_line) == (now.left, now.first_line) or not (old_label or old.text)
    # White space before a typed label stands for a first-line indent. Text in capitals is read as it was typed.
    old_line, new_line = "".join((old_label + old.text).split()), "".join((new_label + new.text).split())
    reach = max(len(old_label), len(new_label))
    same_words = old_line[reach:] == new_line[reach:] and old_line[:reach].upper() == new_line[:reach].upper()
    return same_words and was.left == now.left and (was.first_line == now.first_line or _is_spaced_in(old, new))


def _is_spaced_in(*paragraphs: Paragraph) -> bool:
    return any(each.text[:1].isspace() for each in paragraphs)
