"""Find block quotations. Evidence adds up, and an indent alone is never enough."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from unicodedata import category, name

from ooxml_numbering.evidence import QUOTATION
from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.language.punctuation import CLOSED_BY, CLOSING_QUOTES, OPENING_QUOTES, marks
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Format, Paragraph, Trait
from ooxml_numbering.model.numbers import Marker
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues.prose import LEAD_IN_ENDS, is_lead_in

SET_OFF = 200
"""The least difference of indent, in twips, that sets a passage off from the text before it."""
REACH = 80
"""How many paragraphs are searched for a closing mark, or for the numbers of the host."""

_STOPS = marks(".?!") + "…"
_FLUSH = Format()
_LEAD_IN_TAIL = 70
_LEAD_IN_LENGTH = 240
_SHORTEST_PASSAGE = 40
_STYLE_WORDS = re.compile(r"[^\W\d_]+")
_ASIDE = re.compile(r"\([^()]*\)")
_CITED = re.compile(r"\((\w{1,5})\)|[^\W\d]{3}\.?\s+(\d\w*(?:\.\w+)*|[IVX]+\b)")
_CODE_STYLES = frozenset({"code", "preformatted", "verbatim", "listing"})
_ATTRIBUTION = re.compile(r"(?:^|\n)[ \t]*(?:[—―–]|--) ?(?P<name>[^\W\d_])[^\n]{2,100}$")
_ALL = OPENING_QUOTES + CLOSING_QUOTES
_SINGLE = "".join(mark for mark in _ALL if "SINGLE" in name(mark) or mark == "'")
_DOUBLE_MARKS = re.compile(f"[{''.join(mark for mark in _ALL if mark not in _SINGLE)}]")
# An apostrophe has a letter after it, and so has an opening mark, which has none before it.
_SINGLE_MARKS = re.compile(rf"[{_SINGLE}](?:(?<![^\W_].)(?<=[{OPENING_QUOTES}])|(?![^\W_]))")
_AFTER_QUOTATION = marks(".,;:") + " \xa0"
_CITATION_LENGTH = 60


def quoted_paragraphs(paragraphs: list[Paragraph], markers: MarkerGrammar) -> dict[int, Decision]:
    """By paragraph index, the evidence for each paragraph that lies in a block quotation."""
    return _Quotations(paragraphs, markers).find()


def is_code(paragraph: Paragraph) -> bool:
    style = paragraph.format.style_name
    fixed_width = paragraph.format.monospace or paragraph.traits & Trait.MONOSPACE
    return bool(fixed_width) or not _CODE_STYLES.isdisjoint(style.split())


class _Quotations:
    def __init__(self, paragraphs: list[Paragraph], markers: MarkerGrammar) -> None:
        self.paragraphs = paragraphs
        self.markers = markers
        self.quoted: dict[int, Decision] = {}
        formats = {paragraph.format for paragraph in paragraphs}
        names = markers.vocabulary["quotation_style"]
        styles = {format.style_name for format in formats}
        self.styles = {style for style in styles if not names.isdisjoint(_STYLE_WORDS.findall(style))}
        self.telling = {
            format
            for format in formats
            if format.style_name in self.styles or format.border == "bar" or min(format.left, format.right) >= SET_OFF
        }

    def find(self) -> dict[int, Decision]:
        done = 0
        for position in self._candidates():
            if position >= done and (decision := self._judge(position)).outcome == "error":
                members = self._members(position, decision.facts)
                decision = decision.adding(uniform_format=len(members) > 1)
                self.quoted.update((self.paragraphs[member].index, decision) for member in members)
                done = members[-1] + 1
        return self.quoted

    def _candidates(self) -> Iterator[int]:
        """The positions where a cheap sign shows. A wrong guess costs only time."""
        previous, introduces = None, False
        for position, paragraph in enumerate(self.paragraphs):
            if text := paragraph.text.strip():
                has_sign = introduces or text[0] in OPENING_QUOTES or paragraph.format in self.telling
                if has_sign and self._may_open(paragraph, text, previous, introduces):
                    yield position
                previous, introduces = paragraph, text[-1] in LEAD_IN_ENDS

    def _may_open(self, paragraph: Paragraph, text: str, lead: Paragraph | None, introduced: bool) -> bool:
        format = paragraph.format
        if format.style_name in self.styles or format.border == "bar":
            return True
        is_bullet = paragraph.label is not None and paragraph.label.definition.is_bullet
        if is_bullet or lead is None or lead.container is not paragraph.container:
            return False
        if format.right > lead.format.right:
            return True
        if text[0] in OPENING_QUOTES:
            return introduced or format.left > lead.format.left or self._quotes_heading(text)
        tail = lead.text.rstrip()[-_LEAD_IN_TAIL:]
        lists = ("amending", "reporting") if format.left > lead.format.left else ("amending",)
        return introduced and (_cites_its_number(lead.text, text) or self._mentions(tail, *lists))

    def _before(self, position: int) -> Iterator[Paragraph]:
        for earlier in range(position - 1, max(position - REACH, -1), -1):
            if self.paragraphs[earlier].text.strip():
                yield self.paragraphs[earlier]

    def _after(self, position: int) -> Iterator[tuple[int, Paragraph]]:
        for later in range(position + 1, len(self.paragraphs)):
            if self.paragraphs[later].text.strip():
                yield later, self.paragraphs[later]

    def _lead(self, position: int) -> Paragraph | None:
        """The paragraph that a quotation here would hang from."""
        lead = next(self._before(position), None)
        return lead if lead is not None and lead.container is self.paragraphs[position].container else None

    def _judge(self, position: int) -> Decision:
        paragraph, lead = self.paragraphs[position], self._lead(position)
        format, outer, text = paragraph.format, lead.format if lead else _FLUSH, paragraph.text.strip()
        lead_in = lead.text if lead and is_lead_in(lead.text) else ""
        tail = _ASIDE.sub("", lead_in.rstrip()[-_LEAD_IN_TAIL:])
        is_styled, has_mark = format.style_name in self.styles, text[0] in OPENING_QUOTES
        is_enclosed = has_mark and self._is_enclosed(text, bool(lead_in))
        is_indented, is_short = format.left >= outer.left + SET_OFF, format.right >= max(outer.right, 0) + SET_OFF
        amends = self._mentions(tail, "amending") or _cites_its_number(lead_in, text)
        reports = is_indented and self._mentions(tail, "reporting", "amending")
        is_foreign = (amends or reports) and self._is_foreign_number(position)
        # "The notice states: (a) ..." is the host's own list.
        is_numbered = paragraph.label or self.marker_of(paragraph)
        is_passage = (is_short or is_foreign) if is_numbered else len(text) >= _SHORTEST_PASSAGE
        is_aside = format.border == "box" or format.framed or paragraph.traits & Trait.CONTENTS
        is_listing = not is_styled and is_code(paragraph) and not (lead and is_code(lead))
        return QUOTATION.decide(
            quotation_style=is_styled,
            quote_bar=format.border == "bar",
            quotation_marks=is_enclosed,
            quoted_heading=has_mark and self._quotes_heading(text),
            indent=is_indented,
            short_line=is_short,
            introduction=lead_in,
            amendment=amends,
            foreign_number=amends and is_foreign,
            reported=reports and is_passage,
            attribution=is_indented and is_short and self._is_attributed(position),
            set_apart=is_aside or is_listing or (format.align == "center" and not lead_in),
            in_host_list=_HostNumbering(self, position).lists_hold(paragraph),
        )

    def _is_enclosed(self, text: str, introduced: bool) -> bool:
        """Whether the opening mark covers the passage, and not just a defined term or a title."""
        depth, closed = _follow_marks(text, text[0])
        if closed is None:
            return not self._mentions(text[:_LEAD_IN_TAIL], "defines")  # a term that lacks its closing mark
        is_sentence = closed >= _SHORTEST_PASSAGE or (introduced and text[closed - 2] in _STOPS)
        return is_sentence and (_is_citation(text[closed:]) or (text[closed - 2] in _STOPS and not depth))

    def _is_attributed(self, position: int) -> bool:
        ending = self.paragraphs[position].text.rstrip()[-120:]
        following = next(self._after(position), None)
        last_line = _ATTRIBUTION.search(ending, ending.index("\n")) if "\n" in ending else None
        line = last_line or (following and following[1].text[0] in "—―" and _ATTRIBUTION.match(following[1].text))
        return not starts_small(line["name"]) if line else False

    def _quotes_heading(self, text: str) -> bool:
        """Whether a label such as "Art. 4" follows the opening mark, as in an act that amends another."""
        word, _, rest = text[1:24].partition(" ")
        is_word = self.markers.word_of(word) in self.markers.label_words
        return is_word and (rest[:1].isdigit() or self.markers.leading(text, 1) is not None)

    def _mentions(self, text: str, *lists: str) -> bool:
        return self.markers.vocabulary.finder(*lists).search(text) is not None

    def marker_of(self, paragraph: Paragraph) -> Marker | None:
        if paragraph.label is not None and paragraph.label.text.strip():
            return self.markers.parse(paragraph.label.text)
        found = self.markers.leading(paragraph.text)
        return found.marker if found else None

    def _is_foreign_number(self, position: int) -> bool:
        """Whether the paragraph's number is one that the lead-in cites, or one with no place in the host's lists."""
        marker = self.marker_of(self.paragraphs[position])
        if marker is None or marker.kind != "number":
            return False
        lead = self._lead(position)
        is_cited = lead is not None and marker.core in _cited_numbers(lead.text[-_LEAD_IN_LENGTH:])
        opens_list = any({number.ordinal, *number.prefix} == {1} for number in marker.readings)
        return is_cited or not (opens_list or _HostNumbering(self, position).goes_on_with(marker))

    def _members(self, position: int, evidence: tuple[str, ...]) -> list[int]:
        """The positions of the quotation's paragraphs: up to its closing mark, or else as far as its layout goes."""
        host = _HostNumbering(self, position)
        if "quotation_marks" in evidence and (members := self._up_to_closing_mark(position, host)):
            return members
        first = self.paragraphs[position]
        set_off = not {"quotation_style", "quote_bar", "indent", "short_line"}.isdisjoint(evidence)
        members = [position]
        for later, paragraph in self._after(position):
            if paragraph.container is not first.container or host.lists_hold(paragraph):
                break
            if not set_off and "amendment" in evidence and len(members) < REACH:
                if host.resumes_at(paragraph):
                    return members
            elif not set_off or not _is_laid_out_like(paragraph, first, evidence):
                break
            members.append(later)
        return members if set_off else members[:1]  # the host never resumed, so only the first is surely quoted

    def _up_to_closing_mark(self, position: int, host: _HostNumbering) -> list[int]:
        first = self.paragraphs[position]
        mark = first.text.lstrip()[0]
        depth, _ = _follow_marks(first.text, mark)
        members = [position]
        text = first.text.lstrip()
        word = self.markers.word_of(text[1:24].partition(" ")[0]) if self._quotes_heading(text) else ""
        inner: list[Marker] = []
        for later, paragraph in islice(self._after(position), REACH):
            if not depth:
                break
            marker = self.marker_of(paragraph)
            goes_on_inside = marker is not None and any(_is_next(earlier, marker) for earlier in inner)
            goes_on_inside |= marker is not None and bool(word) and marker.word != word  # a § in a quoted Art.
            if host.lists_hold(paragraph) or (host.resumes_at(paragraph) and not goes_on_inside):
                return []
            inner += [marker] if marker else []
            depth, _ = _follow_marks(paragraph.text, mark, depth)
            members.append(later)
        if depth:
            return []
        for later, paragraph in self._after(members[-1]):  # further passages under the same lead-in
            text = paragraph.text.strip()
            runs_on = text[0] == mark and _follow_marks(text, mark)[0]  # so it is followed from its own opening
            if text[0] != mark or runs_on or paragraph.container is not first.container or host.lists_hold(paragraph):
                break
            members.append(later)
        return members


def _is_next(earlier: Marker, later: Marker) -> bool:
    alike = (earlier.word, earlier.brackets) == (later.word, later.brackets)
    return alike and any(last._replace(ordinal=int(last.ordinal) + 1) in later.readings for last in earlier.readings)


def _cites_its_number(lead_in: str, text: str) -> bool:
    """Whether a lead-in names the number that the next paragraph opens with: "Clause 6 now says:", then 6."""
    number = text[:12].partition(" ")[0].partition("\t")[0].rstrip(".") if text[0].isdigit() else ""
    is_first = number.rpartition(".")[2] in ("", "1")
    return not is_first and number in _cited_numbers(lead_in[-_LEAD_IN_LENGTH:])


def _cited_numbers(text: str) -> set[str]:
    return {match[1] or match[2] for match in _CITED.finditer(text)}


def _is_laid_out_like(paragraph: Paragraph, first: Paragraph, evidence: tuple[str, ...]) -> bool:
    format, model = paragraph.format, first.format
    if "quotation_style" in evidence or "quote_bar" in evidence:
        return format.style_name == model.style_name and format.border == model.border
    return format.left > model.left - SET_OFF


class _HostNumbering:
    """The numbering of the text that a quotation interrupts."""

    def __init__(self, quotations: _Quotations, position: int) -> None:
        self._quotations = quotations
        self._position = position

    @cached_property
    def _paragraphs(self) -> list[Paragraph]:
        quoted = self._quotations.quoted
        return [each for each in self._quotations._before(self._position) if each.index not in quoted]

    @cached_property
    def _latest(self) -> list[Marker]:
        """The last marker of each shape, since only that one can be carried on."""
        latest: dict[tuple[str, str, str, int], Marker] = {}
        for marker in map(self._quotations.marker_of, self._paragraphs):
            if marker is not None and marker.readings:
                number = marker.readings[0]
                latest.setdefault((marker.word, marker.brackets, number.family, len(number.prefix)), marker)
        return list(latest.values())

    def lists_hold(self, paragraph: Paragraph) -> bool:
        """Whether the paragraph carries on one of the host's automatic lists."""
        label = paragraph.label
        if label is None or label.definition.is_bullet or not label.text.strip():
            return False
        return any(
            each.label and each.label.definition.list_id == label.definition.list_id for each in self._paragraphs
        )

    def goes_on_with(self, marker: Marker) -> bool:
        """Whether the marker is the next sibling or the first child of one of the host's."""
        parents = {number.prefix for number in marker.readings if number.ordinal == 1}
        return any(
            _is_next(earlier, marker) or any(last.components in parents for last in earlier.readings)
            for earlier in self._latest
        )

    def resumes_at(self, paragraph: Paragraph) -> bool:
        """Whether the host's typed numbering goes on here, at the indent of the lead-in."""
        marker, lead = self._quotations.marker_of(paragraph), self._quotations._lead(self._position)
        if marker is None or (lead is not None and paragraph.format.left >= lead.format.left + SET_OFF):
            return False
        return marker.word in self._quotations.markers.vocabulary["schedule"] or self.goes_on_with(marker)


def _follow_marks(text: str, mark: str, depth: int = 0) -> tuple[int, int | None]:
    """How many quotations of this mark's kind are open after the text, and where the outermost first closed.

    ``depth`` is how many were open before it. A later paragraph of a quotation may repeat the opening mark.
    """
    first = len(text) - len(text.lstrip())
    closed = None
    for match in (_SINGLE_MARKS if mark in _SINGLE else _DOUBLE_MARKS).finditer(text):
        at = match.start()
        if at == first:
            depth = max(depth, 1)
        elif _opens(text, at, mark):
            depth += 1
        elif depth:
            depth -= 1
            if not depth and closed is None:
                closed = at + 1
    return depth, closed


def _opens(text: str, at: int, first_mark: str) -> bool:
    """German closes with the marks that English opens with, and Swedish opens and closes with one mark."""
    mark, closers = text[at], CLOSED_BY[first_mark]
    if category(mark) == "Po" or (mark == first_mark and mark in closers):  # it looks the same at both ends
        return text[at - 1] in " \t\n\xa0([" and text[at + 1 : at + 2].strip() != ""
    return mark == first_mark or (mark not in closers and category(mark) in ("Pi", "Ps"))


def _is_citation(tail: str) -> bool:
    """Whether the words after a closing mark are no more than punctuation or a note of the source."""
    tail = tail.strip()
    words = tail.lstrip(_AFTER_QUOTATION)
    is_source = (words != tail or words[:1] in "([（") and any(map(str.isdigit, words))
    return len(words) < 4 or (is_source and len(words) < _CITATION_LENGTH)
