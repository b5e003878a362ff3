"""Keep footnotes and endnotes in the order of their marks."""

from __future__ import annotations

from ooxml_numbering.read.word.xml import Element, namespace_of
from ooxml_numbering.write.elements import attribute, descendants, name_of


def put_in_order(notes: Element, body: Element) -> None:
    """LibreOffice pairs notes and marks by their order. The notes swap the ids that they have."""
    kind, key = name_of(notes).removesuffix("s"), namespace_of(notes) + "id"
    marks = descendants(body, f"{kind}Reference")
    ranks = {mark.get(key): rank for rank, mark in reversed(list(enumerate(marks)))}
    stored = [note for note in descendants(notes, kind) if attribute(note, "type") in (None, "normal")]
    ordered = sorted(stored, key=lambda note: ranks.get(note.get(key), len(marks)))
    new_ids = {note.get(key, ""): other.get(key, "") for note, other in zip(ordered, stored, strict=True)}
    notes.extend(ordered)
    for element in (*ordered, *marks):
        element.set(key, new_ids.get(element.get(key, ""), element.get(key, "")))
