"""May this place be edited? Content controls, other people's tracked changes and protection can forbid it."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child, descendants, is_set, name_of

_CHOSEN = frozenset({"date", "dropDownList", "comboBox", "checkbox"})
_HOLDS_ONLY_TEXT = _CHOSEN | {"text", "dataBinding"}
_LOCKS = ("contentLocked", "sdtContentLocked")
_MAPPED = "It is in a content control that Word fills from the document's data, which would undo the change."
_LOCKED = "It is in a content control that is locked against editing."
_NOT_TYPED = "It is in a content control that shows a choice or a prompt, and not typed text."


def obstacle(element: Element) -> str:
    """Why a paragraph, or something in one, must not be changed, as a sentence. Empty if it may be."""
    for depth, settings in enumerate(_controls_around(element)):
        names = set(map(name_of, settings))
        if "dataBinding" in names:  # ECMA-376 Part 1, 17.5.2.6
            return _MAPPED
        # A group locks all that is not in a control of its own (17.5.2.17).
        if attribute(child(settings, "lock"), "val") in _LOCKS or ("group" in names and not depth):
            return _LOCKED
        if name_of(element) != "p" and (names & _CHOSEN or is_set(child(settings, "showingPlcHdr"))):
            return _NOT_TYPED
    return ""


def text_only_control(element: Element) -> Element | None:
    """The outermost content control around the element that can hold no field or comment (17.5.2.44)."""
    found = [settings for settings in _controls_around(element) if _HOLDS_ONLY_TEXT & set(map(name_of, settings))]
    return found[-1].getparent() if found else None


def is_inserted(element: Element) -> bool:
    """Whether it lies in a tracked insertion or move, so that an untracked change would pass for that author's."""
    namespace = xml.namespace_of(element)
    return next(element.iterancestors(namespace + "ins", namespace + "moveTo"), None) is not None


def revisions_in(element: Element) -> list[Element]:
    """The tracked changes in a paragraph or a run, those of its mark and format too."""
    return descendants(element, *xml.REVISIONS)


def protection(settings: Element | None) -> str:
    """The restriction on editing (17.15.1.29): ``trackedChanges``, ``comments``, ``forms``, ``readOnly`` or none."""
    rule = child(settings, "documentProtection")
    edit = attribute(rule, "edit") or "none"
    return edit if edit != "none" and xml.is_on(attribute(rule, "enforcement") or "0") else ""


def _controls_around(element: Element) -> Iterator[Element]:
    """The settings of each, from the inside out."""
    for control in element.iterancestors("{*}sdt"):
        if (settings := child(control, "sdtPr")) is not None:
            yield settings
