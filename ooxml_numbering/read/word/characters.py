"""The characters that Word draws for symbols, check boxes and line feeds in the XML."""

from __future__ import annotations

from ooxml_numbering.numbers.numerals.symbols import drawn_in_font
from ooxml_numbering.read.word import xml

BY_NAME = {"ptab": "\t", "cr": "\n", "noBreakHyphen": "\u2011"}


def without_line_feeds(text: str, *, opens_paragraph: bool) -> str:
    """A line feed in a ``w:t`` is white space and no break. Before any text, it is only the layout of the XML."""
    return "" if opens_paragraph and text.isspace() else text.replace("\n", " ")


def symbol(element: xml.Element) -> str:
    """The character of a ``w:sym``, or of the ``symEx`` in which Word stores an emoji."""
    namespace = xml.namespace_of(element)
    try:
        character = chr(int(element.get(namespace + "char", ""), 16))
        character.encode()  # refuses half of a surrogate pair
    except (ValueError, OverflowError):
        return "\ufffd"
    return drawn_in_font(character, element.get(namespace + "font"))


def following(note_mark: xml.Element) -> str:
    """The mark that an author chose for a note, which stands after the reference in its run or the next."""
    run = note_mark.getparent()
    after = None if run is None else run.getnext()
    for element in (*note_mark.itersiblings(), *(() if after is None else after.iter())):
        if str(element.tag).endswith("}sym"):
            return symbol(element)
        if str(element.tag).endswith("}t") and (text := (element.text or "").strip()):
            return text.split()[0]
    return "*"


def check_box(field_character: xml.Element, namespace: str) -> str:
    """The box of a check-box form field, given its first ``w:fldChar``. Empty for any other field."""
    box = field_character.find(f"{namespace}ffData/{namespace}checkBox")
    if box is None:
        return ""
    states = [state.get(namespace + "val") for state in box.iterchildren(namespace + "default", namespace + "checked")]
    return "☒" if states and xml.is_on(states[-1]) else "☐"
