"""The comments part, and the part that says which comments are resolved ([MS-DOCX] 2.5.3.1)."""

from __future__ import annotations

from ooxml_numbering.model.document import Comment
from ooxml_numbering.read.word import xml


def fill_comments(anchored: list[Comment], root: xml.Element, extended: xml.Element | None) -> list[Comment]:
    """Those of the anchored comments that the part has, with what it says of them."""
    namespace = xml.namespace_of(root)
    written = {element.get(namespace + "id"): element for element in root.iterchildren(namespace + "comment")}
    states = {
        entry.get(xml.WORD_2012 + "paraId", "").upper(): entry for entry in ([] if extended is None else extended)
    }
    comments = [comment for comment in anchored if comment.id in written]
    for comment in comments:
        element = written[comment.id]
        paragraphs = list(element.iter(namespace + "p"))
        comment.author = element.get(namespace + "author", "")
        comment.text = "\n".join("".join(t.text or "" for t in each.iter(namespace + "t")) for each in paragraphs)
        state = states.get(paragraphs[-1].get(xml.PARAGRAPH_ID, "").upper()) if paragraphs else None
        if state is not None:
            parent = states.get(state.get(xml.WORD_2012 + "paraIdParent", "-").upper())
            comment.resolved = _is_done(state) or (parent is not None and _is_done(parent))
    return comments


def _is_done(state: xml.Element) -> bool:
    return xml.is_on(state.get(xml.WORD_2012 + "done", "0").lower())
