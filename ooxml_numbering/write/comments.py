"""Add Word comments to a draft, and take out those that an earlier run left."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from ooxml_numbering.model.document import MAIN_PART, Document
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.model.stamp import Stamp, read_stamp, stamp_for
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import runs
from ooxml_numbering.write.anchors import Anchors
from ooxml_numbering.write.draft import Draft, Traced
from ooxml_numbering.write.elements import attribute, descendants, make, parent_of, xml_safe

DEFAULT_AUTHOR = "ooxml-numbering"
MOVED_REFERENCE, DOUBTFUL_REFERENCE = "moved-reference", "doubtful-reference"
SLIPPED_BOOKMARK, CLOSED_GAP = "slipped-bookmark", "closed-gap"
_OF_REPAIRS = (MOVED_REFERENCE, DOUBTFUL_REFERENCE, SLIPPED_BOOKMARK, CLOSED_GAP)
"""The topics of the comments that ``fix`` writes. No later check could write them again, so they are never replaced."""

_FONT = "Arial"
_SIZE, _FAINT_SIZE = 18, 14  # half-points
_MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")


class Remark(NamedTuple):
    """A comment to be written."""

    topic: str
    part: str
    paragraph_index: int
    span: tuple[int, int] | None
    headline: str
    lines: Sequence[str]


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def checked_author(author: str) -> str:
    if not author.strip():
        raise ValueError("The author's name must not be blank.")
    return author


def remove_unanswered(draft: Draft) -> None:
    """Take out our comments on findings, but for those that somebody has answered, resolved or typed in."""
    file = draft.related("comments")
    if file is None:
        return
    answered = _answered_paragraphs(draft)
    stale = [
        comment
        for comment, stamp, intact in _stamped(draft.tree(file))
        if intact and stamp.topic not in _OF_REPAIRS and answered.isdisjoint(_paragraph_ids([comment]))
    ]
    if not stale:
        return
    for comment in stale:
        draft.change(file).remove(comment)
    ids = {attribute(comment, "id") for comment in stale}
    for text_file in draft.files.values():
        for mark in descendants(draft.tree(text_file), *_MARKS):
            if attribute(mark, "id") in ids:
                draft.change(text_file)
                runs.remove(mark)
    paragraph_ids = _paragraph_ids(stale)
    _remove_entries(draft, "commentsExtended", "paraId", paragraph_ids)
    removed = _remove_entries(draft, "commentsIds", "paraId", paragraph_ids)
    _remove_entries(draft, "commentsExtensible", "durableId", {_value(entry, "durableId") for entry in removed})


def standing_comments(draft: Draft, document: Document, *topics: str) -> list[tuple[int, str]]:
    """The paragraph and the text of each of our comments on these topics."""
    file = draft.related("comments")
    if file is None or not any(stamp.topic in topics for _, stamp, _ in _stamped(draft.tree(file))):
        return []
    stamped = ((comment, read_stamp(comment.text)) for comment in document.reviewed().comments)
    return [(comment.paragraph_index, comment.text) for comment, found in stamped if found and found[0].topic in topics]


def add_comments(draft: Draft, remarks: Sequence[Remark], author: str, read: Traced | None = None) -> list[str]:
    """Write each remark that the draft does not hold already. Returns a note if there is nowhere to put them.

    ``read`` is the draft as it now reads, if the caller has that.
    """
    document, traces = read or draft.read_traced()
    trace = traces[MAIN_PART]
    file = draft.related("comments")
    ids = draft.fresh_ids()
    anchors = Anchors(draft, document, trace, ids)
    present = [] if file is None else list(_stamped(draft.tree(file)))
    stamps = {attribute(comment, "id"): stamp for comment, stamp, _ in present}
    parts = {part.name: part for part in document.parts}
    writer = _CommentWriter(draft, author)
    comments = None
    for remark in remarks:
        anchor = anchors.locate(remark.part, remark.paragraph_index, remark.span)
        if anchor is None:
            return ["No comments were written, since no paragraph of the body can hold one."]
        lines = [remark.headline, *remark.lines]
        if anchor.stands_for:
            paragraph = parts[remark.part].paragraph(remark.paragraph_index) if remark.part in parts else None
            words = excerpt(paragraph.text) if paragraph else ""
            lines.insert(1, f"In {anchor.stands_for}" + (f": “{words}”" if words else "."))
        lines = [" ".join(xml_safe(line).split()) for line in lines if line]
        stamp = stamp_for(remark.topic, lines)
        if stamps and _is_said_already(stamps, stamp, trace.paragraphs[anchor.paragraph_index]):
            continue
        comment_id = next(ids)
        comments = draft.part("comments") if comments is None else comments
        comments.append(writer.comment(comment_id, lines, stamp))
        draft.change(draft.files[MAIN_PART])
        anchors.mark(anchor, comment_id, writer.mark("commentReference", id=comment_id))
    return []


class _CommentWriter:
    """Builds comments in Word's own comment styles, where the document has them. It adds no style."""

    def __init__(self, draft: Draft, author: str) -> None:
        self._like = draft.main
        self._author = author
        self._date = timestamp()
        styles_file = draft.related("styles")
        names = descendants(draft.package.parse(styles_file), "name") if styles_file else []
        self._style_ids = {
            (attribute(name, "val") or "").lower(): attribute(parent_of(name), "styleId") for name in names
        }

    def comment(self, comment_id: int, lines: Sequence[str], stamp: Stamp) -> Element:
        first = self._paragraph(self.mark("annotationRef"), self._run(lines[0], bold=True))
        others = [self._paragraph(self._run(line)) for line in lines[1:]]
        last = self._paragraph(self._run(str(stamp), faint=True))
        initials = "".join(word[0] for word in self._author.replace("-", " ").split()[:3]).upper()
        return self._make(
            "comment", first, *others, last, id=comment_id, author=self._author, date=self._date, initials=initials
        )

    def mark(self, name: str, **attributes: object) -> Element:
        return self._make("r", *self._style("rPr", "rStyle", "annotation reference"), self._make(name, **attributes))

    def _paragraph(self, *content: Element) -> Element:
        return self._make("p", *self._style("pPr", "pStyle", "annotation text"), *content)

    def _run(self, text: str, *, bold: bool = False, faint: bool = False) -> Element:
        # With no comment style, the text would take the size of the body's, which is too large for a margin.
        unstyled = "annotation text" not in self._style_ids
        properties = [self._make("rFonts", ascii=_FONT, hAnsi=_FONT)] if unstyled else []
        properties += [self._make("b")] if bold else []
        properties += [self._make("color", val="808080")] if faint else []
        properties += [self._make("sz", val=_FAINT_SIZE if faint else _SIZE)] if faint or unstyled else []
        head = [self._make("rPr", *properties)] if properties else []
        return self._make("r", *head, *runs.text_elements(self._like, text))

    def _style(self, holder: str, tag: str, name: str) -> list[Element]:
        style_id = self._style_ids.get(name)
        return [self._make(holder, self._make(tag, val=style_id))] if style_id else []

    def _make(self, name: str, *children: Element, **attributes: object) -> Element:
        return make(self._like, name, *children, **attributes)


def _stamped(comments: Element) -> Iterator[tuple[Element, Stamp, bool]]:
    for comment in descendants(comments, "comment"):
        if found := read_stamp("".join(text.text or "" for text in descendants(comment, "t"))):
            yield comment, *found


def _is_said_already(stamps: dict[str | None, Stamp], stamp: Stamp, paragraph: Element) -> bool:
    """Whether a comment that was kept says the same at this paragraph. Each kept comment counts once."""
    for reference in descendants(paragraph, "commentReference"):
        if stamps.get(comment_id := attribute(reference, "id")) == stamp:
            del stamps[comment_id]
            return True
    return False


def _paragraph_ids(comments: Iterable[Element]) -> set[str]:
    paragraphs = (paragraph for comment in comments for paragraph in descendants(comment, "p"))
    return {paragraph.get(xml.PARAGRAPH_ID, "").upper() for paragraph in paragraphs} - {""}


def _answered_paragraphs(draft: Draft) -> set[str]:
    """Word threads comments by the ids of their last paragraphs ([MS-DOCX] 2.5.3.1)."""
    entries = _entries(draft, "commentsExtended")
    resolved = {_value(entry, "paraId") for entry in entries if xml.is_on(_value(entry, "done").lower() or "0")}
    return resolved | {_value(entry, "paraIdParent") for entry in entries}


def _entries(draft: Draft, kind: str) -> list[Element]:
    file = draft.related(kind)
    return list(draft.tree(file).iterchildren("*")) if file else []


def _value(entry: Element, name: str) -> str:
    return (attribute(entry, name) or "").upper()


def _remove_entries(draft: Draft, kind: str, key: str, values: set[str]) -> list[Element]:
    """Word keeps more about each comment in three other parts."""
    file = draft.related(kind)
    found = [entry for entry in _entries(draft, kind) if _value(entry, key) and _value(entry, key) in values]
    for entry in found:
        assert file is not None
        draft.change(file).remove(entry)
    return found
