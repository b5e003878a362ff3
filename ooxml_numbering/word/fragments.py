"""Which fragment of an assembled document each paragraph came from."""

from __future__ import annotations

from collections.abc import Callable

from ooxml_numbering.model.document import Document


def fragment_finder(document: Document) -> Callable[[str, int], str | None]:
    """A function from a part's name and a paragraph index to the fragment's name."""
    return lambda part, index: None
