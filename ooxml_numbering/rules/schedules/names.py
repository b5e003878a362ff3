"""What a schedule is called: in its title, in its file's name, and where it is cited."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import fold, in_capitals
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, OPENING_QUOTES, marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.numbers.markers import MarkerGrammar

_WORD = re.compile(r"[^\W_]+(?:[-‑][^\W\d_]+)*")
_WORD_BEFORE = re.compile(r"\b([^\W\d_]+(?:[-‑][^\W\d_]+)*)[ \xa0]+$")
_IN_FILE_NAME = re.compile(r"[-_ ]+|(?<=[^\W\d_]{2})(?=\d)")
_LINE_END = re.compile(r"\n|\{%[^{}]{0,200}%\}")  # a template may offer two headings in one line
_QUOTED_NUMBER = re.compile(rf"[{OPENING_QUOTES}](\w{{1,3}})[{CLOSING_QUOTES}]")  # Exhibit “A”
_TITLE_LINES = 12
_LONGEST_TITLE = 150
_SERIES_WORDS = 2
_REACH = 40


class ScheduleName(NamedTuple):
    """``Call-Off Schedule 2 (Staff Transfer)``."""

    series: str
    """The word before the keyword, by which a contract tells its sets of schedules apart. Mostly empty."""
    lemma: str
    number: str
    printed: str
    """Without the title."""
    title: str = ""


def series_key(series: str) -> str:
    """A file's name has no way to tell Call-Off from Call Off, so only the last part counts."""
    return re.split("[-‑]", fold(series))[-1]


def name_in(line: str, markers: MarkerGrammar, *, words_before: int = _SERIES_WORDS) -> ScheduleName | None:
    """The schedule's name that a line opens with."""
    vocabulary, series = markers.vocabulary, ""
    line = _QUOTED_NUMBER.sub(r"\1", line)
    for word in islice(_WORD.finditer(line), words_before + 1):
        found = markers.leading(line, word.start())
        if found and found.marker.word in vocabulary["schedule"]:
            printed = " ".join(f"{series} {found.marker.text}".split()).rstrip(".:")
            title = line[found.end :].strip(" \t\n\xa0.:–—-")
            title = title[1:].partition(")")[0] if title.startswith("(") else title
            return ScheduleName(series, vocabulary.lemma(found.marker.word), found.marker.core, printed, title)
        series = word[0] if word[0][0].isalpha() else ""
    return None


def title_lines(analysis: Analysis) -> list[str]:
    """The short lines that open the document, before any clause or prose."""
    tree = analysis.tree
    lines: list[str] = []
    first = next((clause.paragraph.index for clause in tree.clauses if clause.role == "clause"), None)
    for paragraph in analysis.document.main.paragraphs:
        if paragraph.index == first or len(paragraph.text) > _LONGEST_TITLE or len(lines) >= _TITLE_LINES:
            break
        if paragraph.index not in tree.contents:
            lines += _lines(paragraph)
    return lines


def header_lines(analysis: Analysis) -> list[str]:
    headers = (part for part in analysis.document.parts if part.kind == "header")
    return [line for part in headers for paragraph in part.paragraphs for line in _lines(paragraph)]


def name_by_title(analysis: Analysis) -> ScheduleName | None:
    """The schedule that the whole file is, by its own first lines."""
    lines, markers = title_lines(analysis), analysis.markers
    named = [(at, name) for at, line in enumerate(lines) if _is_title(line) and (name := name_in(line, markers))]
    if not named:
        return None
    at, name = named[0]
    # Further down, the main terms may list their schedules, or a short letter come to its own.
    has_others = any(other.lemma == name.lemma and other.number != name.number for _, other in named)
    follows_prose = any(len(line.split()) > _SERIES_WORDS * 2 and not _is_title(line) for line in lines[:at])
    if at and (has_others or follows_prose or _body_follows(analysis, name)):
        return None
    return name if name.title else name._replace(title=next(iter(lines[at + 1 :]), ""))


def name_by_header(analysis: Analysis) -> ScheduleName | None:
    """The schedule that the running heads name, unless the file has a body and a schedule of that name."""
    names = list(filter(None, (name_in(line, analysis.markers) for line in header_lines(analysis))))
    if not names or any(each[1:3] != names[0][1:3] for each in names if each.lemma == names[0].lemma):
        return None
    index = analysis.typed_references.index
    return None if index.scopes_named(names[0].lemma, names[0].number, None) else names[0]


def file_words(path: str | None) -> str:
    """``call-off-schedule_2.docx`` gives ``call off schedule 2``."""
    stem = os.path.splitext(os.path.basename((path or "").replace("\\", "/")))[0]
    return " ".join(_IN_FILE_NAME.sub(" ", stem).split())


def name_by_file(path: str | None, markers: MarkerGrammar) -> ScheduleName | None:
    words = file_words(path)
    name = name_in(words, markers, words_before=len(words))
    return name and name._replace(printed=name.printed.removeprefix(name.series).lstrip())


def word_before(text: str, start: int, vocabulary: Vocabulary) -> tuple[str, bool]:
    """The word before a cited schedule's keyword, and whether it has a capital that only a series explains."""
    match = _WORD_BEFORE.search(text, max(0, start - _REACH), start)
    if match is None:
        return "", False
    before = text[max(0, match.start() - _REACH) : match.start()].rstrip(" \xa0")
    is_within = before[-1:].isalpha() or before.endswith((",", "("))
    return match[1], is_within and bool(vocabulary.is_name(match[1])) and not in_capitals(before + match[1])


def printed_names(analysis: Analysis) -> Iterator[ScheduleName]:
    """Each line that reads as a schedule's heading, whether or not the tree took it for one."""
    finder = analysis.vocabulary.finder("schedule")
    for paragraph in analysis.document.main.paragraphs:
        if paragraph.index not in analysis.tree.contents:
            for line in _lines(paragraph):
                if finder.search(line, 0, _REACH) and _is_title(line) and (name := name_in(line, analysis.markers)):
                    yield name


def _lines(paragraph: Paragraph) -> list[str]:
    label = paragraph.label.display or "" if paragraph.label else ""
    return [line.strip() for line in _LINE_END.split(f"{label} {paragraph.text}") if line.strip()]


def _is_title(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and not (line.endswith(tuple(marks(".;,"))) and len(line.split()) > 3)


def _body_follows(analysis: Analysis, name: ScheduleName) -> bool:
    """Whether the same schedule has a heading further on, so that the first mention only announced it."""
    scopes = analysis.typed_references.index.scopes_named(name.lemma, name.number, None)
    return len(scopes) > 1 or (bool(scopes) and bool(analysis.tree.scopes[0].clauses))
