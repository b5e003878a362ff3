"""Hand a part's elements to the walk in batches, so that memory does not grow with the part."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lxml import etree

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.read.word import foreign, limits, xml
from ooxml_numbering.read.word.package import CHUNK_BYTES

_ROOTS = ("document", "footnotes", "endnotes", "hdr", "ftr")
_ROOT_TAGS = [namespace + name for namespace in (xml.TRANSITIONAL, xml.STRICT) for name in _ROOTS]
_BLOCK_HOLDERS = ("body", "tbl", "tr", "tc", "sdt", "sdtContent", "customXml", "footnote", "endnote")
WHOLE_BELOW = 4 * limits.MEGABYTE
"""A smaller part is faster to parse whole. Its tree takes about ten times its size."""
LONG_BATCH = 4 * CHUNK_BYTES


def batches(chunks: Iterable[bytes], name: str) -> Iterator[tuple[xml.Element, xml.Element | None]]:
    """Yield the part's root as it grows, with the paragraph before which it is complete, or at last ``None``.

    What is complete must be read before the next batch is asked for, since it is taken out of the tree then.
    """
    parser = etree.XMLPullParser(events=("start",), tag=_ROOT_TAGS, **xml.PARSER_OPTIONS)
    opened: xml.Element | None = None
    waiting_for: xml.Element | None = None
    head, held, searched = b"", 0, 0
    try:
        for chunk in chunks:
            head, held = head or chunk, held + len(chunk)
            parser.feed(chunk)
            for fault in parser.feed_error_log.filter_from_fatals():  # at an undefined entity lxml stops in silence
                raise etree.XMLSyntaxError(fault.message, fault.type, fault.line, fault.column)
            if held > limits.WHOLE_PART_BYTES:
                raise limits.over_limit(
                    f"one paragraph of {name} is over {limits.WHOLE_PART_BYTES // limits.MEGABYTE} MB"
                )
            for _, started in parser.read_events():
                if opened is None and isinstance(started, etree._Element) and started.getparent() is None:
                    opened = started
                    xml.refuse_doctype(opened, name)
            if opened is None or held < 2 * searched:  # searching less and less often keeps a long stretch linear
                continue
            namespace = xml.namespace_of(opened)
            last = _last_paragraph(opened, namespace + "p", {namespace + holder for holder in _BLOCK_HOLDERS})
            if last is not None and last is not waiting_for:
                yield opened, last
                _drop_before(last, dismantle=held > LONG_BATCH)
                waiting_for, held = last, 0
            searched = held
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise xml.explain(error, head, name) from None
    yield root, None
    if held > LONG_BATCH:
        _dismantle(root)
    del root[:]  # the parser keeps its tree alive until the cycle collector runs


def text_root(root: xml.Element) -> xml.Element:
    """The root itself, if it is that of a part which holds Word text."""
    if root.tag not in _ROOT_TAGS:
        raise UnreadableDocument(foreign.describe_root(str(root.tag).rpartition("}")[2]))
    return root


def _last_paragraph(holder: xml.Element, paragraph_tag: str, holder_tags: set[str]) -> xml.Element | None:
    """The last outermost paragraph so far. It may be unfinished, but all before it is complete."""
    for child in reversed(holder):
        if child.tag == paragraph_tag:
            return child
        if child.tag in holder_tags and (found := _last_paragraph(child, paragraph_tag, holder_tags)) is not None:
            return found
    return None


def _drop_before(element: xml.Element, *, dismantle: bool) -> None:
    while (parent := element.getparent()) is not None:
        if dismantle:
            for earlier in element.itersiblings(preceding=True):
                _dismantle(earlier)
        del parent[: parent.index(element)]
        element = parent


def _dismantle(element: xml.Element) -> None:
    """Empty it from the leaves up. lxml takes quadratic time to remove a subtree that Python still refers to."""
    for child in element:
        _dismantle(child)
    del element[:]
