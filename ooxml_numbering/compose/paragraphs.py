"""From a finding or a label back to the python-docx paragraph."""

from __future__ import annotations

from itertools import islice
from typing import Any, Protocol

from docx.document import Document
from docx.opc.part import XmlPart
from docx.text.paragraph import Paragraph

from ooxml_numbering.compose.live import LiveDocument, W


class Located(Protocol):
    """A finding, a related place or a label."""

    @property
    def part(self) -> str: ...

    @property
    def paragraph_index(self) -> int: ...


def find_paragraph(document: Any, finding: Located) -> Paragraph:
    """The paragraph of a python-docx document or a rendered docxtpl template that a finding or a label points at.

    Positions count paragraphs, so find all that you need before you add or remove any.
    Raises ``LookupError`` if there is no such paragraph, or if it is in a note, which python-docx cannot edit.
    """
    inner = getattr(document, "docx", document)
    if inner is None:
        raise ValueError("The template has not been rendered. Call its render() first.")
    if not isinstance(inner, Document):
        raise TypeError(f"Expected a python-docx Document or a docxtpl template, not {type(document).__name__}.")
    live = LiveDocument(inner)
    named = next((part for part in live.reader().text_parts if part.name == finding.part), None)
    if named is None:
        raise LookupError(f"The document has no part called {finding.part!r}. Is it the one that was checked?")
    part: Any = next(part for part in (inner.part, *live.related(named.kind)) if part.partname[1:] == named.file)
    if not isinstance(part, XmlPart):
        raise LookupError(f"python-docx has no paragraphs for {named.kind}. Use annotate() to comment on this one.")
    index = finding.paragraph_index
    element: Any = next(islice(part.element.iter(W + "p"), index, None), None) if index >= 0 else None
    if element is None:
        raise LookupError(f"The {finding.part} part has no paragraph {index}. Has it changed since it was checked?")
    return Paragraph(element, part)
