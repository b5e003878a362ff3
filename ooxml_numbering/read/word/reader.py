"""Read a whole package, and answer later for the facts that are seldom needed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from ooxml_numbering.model.document import MAIN_PART, Document, Look, View
from ooxml_numbering.model.labels import NumberedParagraph
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.looks import Looks
from ooxml_numbering.read.word.notes import fill_comments
from ooxml_numbering.read.word.package import Package
from ooxml_numbering.read.word.parts import COMMENT_KINDS, Parts
from ooxml_numbering.read.word.reading import PackagePass
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail

_LANGUAGE = re.compile(rb"<w:lang ([^>]*)>")
_VALUE = re.compile(rb'"([\w-]+)"')


class WordReader(Parts):
    """Reads one package. With ``merge``, embedded documents are read as part of the main text."""

    def __init__(
        self, package: Package, trees: Mapping[str, xml.Element] | None = None, *, merge: bool = False
    ) -> None:
        super().__init__(package, trees)
        self._merge = merge
        self._looks: dict[str, Looks] = {}
        self._opening = b""

    def read(
        self, *, view: View = "accepted", detail: Detail = Detail.STRUCTURE, traces: dict[str, Trace] | None = None
    ) -> Document:
        """The document in one view. ``traces`` is given a ``Trace``, by part name, for each part in ``trees``."""
        return self._read(view, detail, self._merge, traces)

    def read_again(self, *, view: View, review: bool, merge: bool) -> Document:
        return self._read(view, Detail.REVIEW if review else Detail.STRUCTURE, merge)

    def look(self, part: str, index: int) -> Look:
        return self._looks[part].at(index)

    def languages(self) -> tuple[str, ...]:
        opening = self._opening or next(self.package.chunks(self.main_file), b"")
        tags = Counter(_VALUE.findall(b"".join(_LANGUAGE.findall(opening))))
        return tuple(dict.fromkeys([*(tag.decode() for tag, _ in tags.most_common()), *self.styles().languages()]))

    def _read(self, view: View, detail: Detail, merge: bool, traces: dict[str, Trace] | None = None) -> Document:
        reading = PackagePass(view, detail, merge=merge, condense=detail <= Detail.STRUCTURE)
        try:
            document = reading.read(self, traces)
        except xml.DamagedXml:
            if not reading.has_condensed:
                raise
            reading = PackagePass(view, detail, merge=merge, condense=False)  # for the true line and column
            document = reading.read(self, traces)
        document.origin = self
        if MAIN_PART not in self._looks or (view == "accepted" and not merge):
            self._looks, self._opening = reading.looks, reading.opening
        if detail == Detail.REVIEW:
            root, extended = map(self.whole, COMMENT_KINDS)
            document.comments = [] if root is None else fill_comments(document.comments, root, extended)
        return document


def numbered_paragraphs(document: Document) -> list[NumberedParagraph]:
    """The paragraphs that Word's lists count. The result of a number field is text, not a paragraph's label."""
    numbered = [
        NumberedParagraph(
            paragraph.part, paragraph.index, label.text, label.display, (level := label.definition).level, label.values,
            level.num_id, level.formats[-1] == "bullet", paragraph.text, label.uncertain,
        )
        for part in document.parts
        for paragraph in part.paragraphs
        if (label := paragraph.label) is not None
    ]  # fmt: skip
    if document.stretches:
        for each in numbered:
            if each.part == MAIN_PART:
                each.part, each.paragraph_index = document.place(each.paragraph_index)
    return numbered
