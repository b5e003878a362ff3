"""The numbers of footnotes and endnotes (ECMA-376 Part 1, 17.11)."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable

from ooxml_numbering.model.document import NoteMark, Part
from ooxml_numbering.numbers.numerals import CUSTOM, certain_values, format_number
from ooxml_numbering.read.word import xml

NoteOptions = dict[tuple[str, str], str]
"""By kind of note and name of the element: ``("footnotes", "numStart")``."""

OPTION_NAMES = ("numFmt", "numStart", "numRestart")
_DEFAULTS: NoteOptions = {("footnotes", "numFmt"): "decimal", ("endnotes", "numFmt"): "lowerRoman"}


def note_options(holder: xml.Element) -> NoteOptions:
    """What a ``w:sectPr`` or the settings say."""
    namespace = xml.namespace_of(holder)
    options: NoteOptions = {}
    for kind in ("footnote", "endnote"):
        for group in holder.iterchildren(f"{namespace}{kind}Pr"):
            for name in OPTION_NAMES:
                for option in group.iter(namespace + name):
                    value = option.get(namespace + "val", "")
                    custom = CUSTOM + option.get(namespace + "format", "")
                    options.setdefault((kind + "s", name), custom if value == "custom" else value)
    return options


def number_notes(main: Part, sections: list[tuple[int, NoteOptions]], general: NoteOptions) -> None:
    """Give each note mark its label. ``sections`` has the last paragraph index and the options of each."""
    ends = [end for end, _ in sections]
    in_force = [_DEFAULTS | general | options for options in (*(options for _, options in sections), {})]
    counts: dict[str, tuple[int, int, int]] = {}  # by kind: the notes since a restart; the last one's section and page
    for mark in _counted(main):
        section = bisect_left(ends, mark.paragraph_index)
        options = in_force[section]
        restart = options.get((mark.part, "numRestart"), "")
        earlier, last_section, last_page = counts.get(mark.part, (0, section, mark.page))
        if {"eachSect": section != last_section, "eachPage": (section, mark.page) != (last_section, last_page)}.get(
            restart
        ):
            earlier = 0
        counts[mark.part] = earlier + 1, section, mark.page
        start = xml.integer(options.get((mark.part, "numStart")))
        value, name = earlier + (1 if start is None else start), options[mark.part, "numFmt"]
        mark.label = format_number(value, name)
        mark.uncertain = restart == "eachPage" or value not in certain_values(name, None)
        mark.uncertain |= bool(main.unread) and main.unread[0] < mark.paragraph_index


def _counted(main: Part) -> Iterable[NoteMark]:
    """The marks that take a number. One that the author chose is the text after it, and uses up none (17.11.14)."""
    for mark in main.note_marks:
        paragraph = main.paragraph(mark.paragraph_index)
        if paragraph is not None and mark.custom:
            mark.label = mark.custom
        elif paragraph is not None:
            yield mark
