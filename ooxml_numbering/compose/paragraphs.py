"""From a finding, a label, a block or a clause back to the python-docx paragraph."""

from __future__ import annotations

from typing import Any, Protocol

from docx.document import Document
from docx.opc.part import XmlPart
from docx.text.paragraph import Paragraph

from ooxml_numbering.compose.markup import STORY_KINDS
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.read.paragraphs import paragraph_element
from ooxml_numbering.read.word.parts import stem


class Located(Protocol):
    """A finding, a related place, a label, a block or a clause. One that names no ``part`` is in the main text."""

    @property
    def paragraph_index(self) -> int: ...


def find_paragraph(document: Any, finding: Located) -> Paragraph:
    """The paragraph of a python-docx document or a rendered docxtpl template that a finding or a clause points at.

    Positions count paragraphs, so find all that you need before you add or remove any.
    Raises ``LookupError`` if there is no such paragraph, or if it is in a note, which python-docx cannot edit.
    """
    inner = getattr(document, "docx", document)
    if inner is None:
        raise ValueError("The template has not been rendered. Call its render() first.")
    if not isinstance(inner, Document):
        raise TypeError(f"Expected a python-docx Document or a docxtpl template, not {type(document).__name__}.")
    name, index = getattr(finding, "part", MAIN_PART), finding.paragraph_index
    part: Any = inner.part if name == MAIN_PART else _part_named(inner, name)
    element: Any = paragraph_element(part, index)
    if element is None:
        raise LookupError(f"The {name} part has no paragraph {index}. Has it changed since it was checked?")
    return Paragraph(element, part)


def _part_named(document: Document, name: str) -> XmlPart:
    parts = DocumentParts(document.part).related(*STORY_KINDS)
    if (part := next((each for each in parts if stem(each.partname) == name), None)) is None:
        raise LookupError(f"The document has no part called {name!r}. Is it the one that was checked?")
    if not isinstance(part, XmlPart):
        raise LookupError(f"python-docx has no paragraphs for {name}. Use annotate() to comment on this one.")
    return part
