"""The numbers of footnotes and endnotes (ECMA-376 Part 1, 17.11), and the text and state of comments."""

from __future__ import annotations

from bisect import bisect_left

from ooxml_numbering.model.document import Comment, Part
from ooxml_numbering.numbers.numerals import certain_values, format_number
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.definitions import format_name

NoteOptions = dict[tuple[str, str], str]
"""By kind of note and name of the element: ``("footnotes", "numStart")``."""

_OPTION_NAMES = ("numFmt", "numStart", "numRestart")
_DEFAULTS: NoteOptions = {("footnotes", "numFmt"): "decimal", ("endnotes", "numFmt"): "lowerRoman"}


def note_options(holder: xml.Element) -> NoteOptions:
    """What a ``w:sectPr`` or the settings say."""
    namespace = xml.namespace_of(holder)
    options: NoteOptions = {}
    for kind in ("footnote", "endnote"):
        for group in holder.iterchildren(f"{namespace}{kind}Pr"):
            for name in _OPTION_NAMES:
                for option in group.iter(namespace + name):
                    options.setdefault((kind + "s", name), format_name(option, namespace))
    return options


def number_notes(main: Part, sections: list[tuple[int, NoteOptions]], general: NoteOptions) -> None:
    """Give each note mark its label. ``sections`` has the last paragraph index and the options of each."""
    ends = [end for end, _ in sections]
    in_force = [_DEFAULTS | general | options for options in (*(options for _, options in sections), {})]
    counts: dict[str, tuple[int, int, int]] = {}  # by kind: the notes since a restart; the last one's section and page
    for mark in main.note_marks:
        if main.paragraph(mark.paragraph_index) is None:
            continue
        if mark.custom:  # it uses up no number (17.11.14)
            mark.label = mark.custom
            continue
        section = bisect_left(ends, mark.paragraph_index)
        options = in_force[section]
        restart = options.get((mark.part, "numRestart"), "")
        earlier, last_section, last_page = counts.get(mark.part, (0, section, mark.page))
        turned = section != last_section or (restart == "eachPage" and mark.page != last_page)
        if turned and restart in ("eachSect", "eachPage"):
            earlier = 0
        counts[mark.part] = earlier + 1, section, mark.page
        start = xml.integer(options.get((mark.part, "numStart")))
        value, name = earlier + (1 if start is None else start), options[mark.part, "numFmt"]
        mark.label = format_number(value, name)
        mark.uncertain = restart == "eachPage" or value not in certain_values(name, None)
        mark.uncertain |= bool(main.unread) and main.unread[0] < mark.paragraph_index


def fill_comments(anchored: list[Comment], root: xml.Element, extended: xml.Element | None) -> list[Comment]:
    """Those of the anchored comments that the part has, with what it says of them ([MS-DOCX] 2.5.3.1)."""
    namespace = xml.namespace_of(root)
    written = {element.get(namespace + "id"): element for element in root.iterchildren(namespace + "comment")}
    states = {
        entry.get(xml.WORD_2012 + "paraId", "").upper(): entry for entry in ([] if extended is None else extended)
    }
    comments = [comment for comment in anchored if comment.id in written]
    for comment in comments:
        element = written[comment.id]
        paragraphs = list(element.iter(namespace + "p"))
        comment.author = element.get(namespace + "author", "")
        comment.text = "\n".join("".join(t.text or "" for t in each.iter(namespace + "t")) for each in paragraphs)
        state = states.get(paragraphs[-1].get(xml.PARAGRAPH_ID, "").upper()) if paragraphs else None
        if state is not None:
            parent = states.get(state.get(xml.WORD_2012 + "paraIdParent", "-").upper())
            comment.resolved = _is_done(state) or (parent is not None and _is_done(parent))
    return comments


def _is_done(state: xml.Element) -> bool:
    return xml.is_on(state.get(xml.WORD_2012 + "done", "0").lower())
