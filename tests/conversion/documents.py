"""Convert a document, and assert what must hold for every copy."""

import io
from copy import deepcopy

from lxml import etree

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from ooxml_numbering.references import stale_fields
from tests.support.copies import audit, entries, find, tree, value
from tests.support.word import docx, paragraph, zipped


def typed(*lines, **parts):
    return docx(*(line if line.startswith("<w:") else paragraph(line) for line in lines), **parts)


def converted(data, to="automatic", *, audited=False, **options):
    """The copy and its ``Conversion``. It reads the same, no field is stale, and a second run changes nothing."""
    conversion = on.convert(data, buffer := io.BytesIO(), to=to, **options)
    copy = buffer.getvalue()
    assert reading(copy) == reading(data)
    assert not any("read back" in note for note in conversion.notes)
    assert len(stale_fields(load(copy))) <= len(stale_fields(load(data)))
    on.convert(copy, again := io.BytesIO(), to=to, **options)
    assert again.getvalue() == copy
    assert not (audited and audit(copy) - audit(data))
    return copy, conversion


def reading(data, view="accepted"):
    paragraphs = (each for part in load(data, view=view).parts for each in part.paragraphs)
    return ["".join(((each.label and each.label.display) or "").split() + each.text.split()) for each in paragraphs]


def labels(data):
    return [each.display for each in on.labels(data) if each.part == "document"]


def fields(data, part=0):
    """Each field's stored result, with its switches and the index of the paragraph that it cites."""
    document = load(data)
    marks = {mark.name: mark.paragraph_index for mark in document.main.bookmarks}
    found = []
    for field in document.parts[part].fields:
        kind, name, *switches = field.instruction.split()
        shown = document.parts[part].paragraph(field.paragraph_index).text[field.start : field.end]
        found.append((shown, " ".join(switches), marks[name] if kind == "REF" else f"{kind} {name}"))
    return found


def left(conversion):
    return [(each.kind, each.text) for each in conversion.left]


def with_clause_before(data, index):
    """The document after Enter has been pressed at the start of a paragraph."""
    root = tree(data)
    site = find(root, "p")[index]
    site.addprevious(twin := deepcopy(site))
    twin[1:] = []
    return zipped(entries(data) | {"word/document.xml": etree.tostring(root)})


def styles_of(data):
    return [next((value(style, "val") for style in find(each, "pStyle")), None) for each in find(tree(data), "p")]
