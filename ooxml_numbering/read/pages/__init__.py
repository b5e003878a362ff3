"""Turn the lines on pages, of a PDF or of hard-wrapped text, into paragraphs."""

from ooxml_numbering.model.document import Container

BODY = Container()
COLUMN_TWIPS = 180
"""The width given to one character of a text file, so that four spaces make the usual half-inch indent."""
