"""Bounds far above any real document, so that a hostile or broken file is refused within seconds."""

from __future__ import annotations

from ooxml_numbering.errors import UnreadableDocument

MEGABYTE = 2**20
UNPACKED_BYTES = 768 * MEGABYTE
"""For all the XML parts that are read from one package."""
WHOLE_PART_BYTES = 64 * MEGABYTE
"""For a part that is parsed whole, such as the styles, and for a single paragraph of a part that is streamed."""
PARAGRAPHS = 1_000_000
"""For all the parts of one package together."""
NESTING = 256
"""The XML parser's own bound on the depth of elements."""
INLINE_NESTING = 20
"""For links, simple fields and text boxes, whose content is gone through once for each that lies around it."""
EMBEDDING = 8
"""For documents embedded in each other. Past this and the next bound, they are left unread and nothing is refused."""
EMBEDDED_BYTES = 128 * MEGABYTE
"""For all the embedded documents together, each counted as at least ``LEAST_EMBEDDED_BYTES``."""
LEAST_EMBEDDED_BYTES = 16 * 1024
FIELD_NESTING = 200
"""For complex fields. Past it the outermost is left unclosed, and nothing is refused."""


def over_limit(what: str) -> UnreadableDocument:
    return UnreadableDocument(f"This file is over a safety limit: {what}. If it is a real document, split it up.")
