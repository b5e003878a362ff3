"""Tell a copy that we wrote, and that nobody has touched since, from somebody's own document."""

from __future__ import annotations

import os
from itertools import groupby

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import Source
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import archive, seal
from ooxml_numbering.write.comments import DEFAULT_AUTHOR, is_as_written, remove_unanswered
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.elements import attribute, child, descendants, name_of, parent_of
from ooxml_numbering.write.guards import is_inserted, revisions_in
from ooxml_numbering.write.output import write_output


def is_our_copy(existing: Source, source: Source) -> bool:
    """Whether replacing the existing file by a new copy of the source would lose nobody's work.

    That holds for the source's own bytes, and for an untouched copy of it or of an earlier file of its name.
    """
    try:
        copy, original = Draft(existing), Draft(source)
        if copy.data == original.data or seal.is_intact(copy.package, copy.data, original.origin):
            return True
        return _is_unsealed_copy(copy, original)
    except UnreadableDocument:
        return False


def seal_copy(path: str | os.PathLike[str], source: Source) -> None:
    """Seal a copy just written, if it needed no change, so that it is still known once its source has been edited."""
    original = Draft(source)
    if Draft(path).data == original.data:
        write_output(original.to_bytes(always_sealed=True), path, inputs=[source])


def _is_unsealed_copy(copy: Draft, original: Draft) -> bool:
    """Release 0.1 sealed nothing. Its copies differ from their source by our comments and tracked changes alone."""
    edited = {*original.files.values(), original.numbering_file}
    for name in original.package.names:
        may_differ = name in edited or "comments" in name.lower() or archive.lists_parts(name)
        if not may_differ and not (copy.package.find(name) and copy.package.read(name) == original.package.read(name)):
            return False
    remove_unanswered(copy)
    has_our_marks = copy.is_changed or any(
        attribute(revision, "author") == DEFAULT_AUTHOR for revision in revisions_in(copy.main)
    )
    remove_unanswered(original)
    return has_our_marks and _content(copy) == _content(original)


def _content(draft: Draft) -> list[object]:
    """The words, their formatting and all that other people have added, with our tracked changes rejected."""
    roots = [draft.tree(file) for file in draft.files.values()]
    comments = draft.related("comments")
    theirs = [item for root in roots for item in revisions_in(root) if attribute(item, "author") != DEFAULT_AUTHOR]
    return [
        [
            (each.text, each.label and each.label.text)
            for part in draft.read("rejected").parts
            for each in part.paragraphs
        ],
        [_formatting(paragraph) for root in roots for paragraph in descendants(root, "p")],
        "".join(map(_words, theirs)),
        {attribute(item, "author") for item in theirs},
        [
            _words(comment)
            for comment in (descendants(draft.tree(comments), "comment") if comments else ())
            if attribute(comment, "author") != DEFAULT_AUTHOR or not is_as_written(comment)
        ],
    ]


def _formatting(paragraph: Element) -> list[object]:
    """That of the paragraph before any tracked change, and that of each stretch of its text."""
    properties = child(paragraph, "pPr")
    old = child(child(properties, "pPrChange"), "pPr")
    own = [
        each for each in (() if properties is None else properties if old is None else old) if name_of(each) != "rPr"
    ]
    texts = [each for each in descendants(paragraph, "t", "delText") if each.text and not is_inserted(each)]
    stretches = groupby(texts, key=lambda text: _outline(child(parent_of(text), "rPr")))
    return [*map(_outline, own), *((look, "".join(map(_words, same))) for look, same in stretches)]


def _outline(element: Element | None) -> list[object]:
    return [] if element is None else [(each.tag, each.items()) for each in element.iter("*")]


def _words(element: Element) -> str:
    return "".join(text.text or "" for text in descendants(element, "t", "delText"))
