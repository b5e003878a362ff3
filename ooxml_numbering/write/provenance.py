"""Tell a copy that we wrote, and that nobody has touched since, from somebody's own document."""

from __future__ import annotations

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.load import Source
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import archive, seal
from ooxml_numbering.write.comments import DEFAULT_AUTHOR, is_as_written, remove_unanswered
from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.elements import attribute, descendants
from ooxml_numbering.write.guards import revisions_in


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
    """The words, and all that other people have added, with our tracked changes rejected."""
    roots = [draft.tree(file) for file in draft.files.values()]
    comments = draft.related("comments")
    theirs = [item for root in roots for item in revisions_in(root) if attribute(item, "author") != DEFAULT_AUTHOR]
    return [
        [
            (each.text, each.label and each.label.text)
            for part in draft.read("rejected").parts
            for each in part.paragraphs
        ],
        "".join(map(_words, theirs)),
        {attribute(item, "author") for item in theirs},
        [
            _words(comment)
            for comment in (descendants(draft.tree(comments), "comment") if comments else ())
            if attribute(comment, "author") != DEFAULT_AUTHOR or not is_as_written(comment)
        ],
    ]


def _words(element: Element) -> str:
    return "".join(text.text or "" for text in descendants(element, "t", "delText"))
