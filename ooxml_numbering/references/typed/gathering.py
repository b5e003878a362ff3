"""Gather the typed references of a document, and how the document uses each keyword."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.document import MAIN_PART, Document, Paragraph, Part, Trait
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.typed.clause_index import ClauseIndex, in_schedule
from ooxml_numbering.references.typed.keywords import CITING, joined_blocks, keywords
from ooxml_numbering.references.typed.lead_ins import lead_in_of
from ooxml_numbering.references.typed.mentions import Mention, Phrase, mention_grammar, word_family
from ooxml_numbering.references.typed.resolve import Resolution, Resolver
from ooxml_numbering.structure.cues.wording import phrase_finder

_LINE_OPENING = re.compile(r"(?:^|\n)[\s\[]*$")
_GOES_ON = re.compile(r"\s*[,;]|\s+[^\W\d_A-ZА-Я]")
_MARGIN = 8
_VERB_REACH = 40
_TITLE_LINES = 6
_TITLE_LENGTH = 100


@dataclass(slots=True)
class Habit:
    """How a document uses one keyword. Each set holds the distinct numbers cited."""

    found: set[str] = field(default_factory=set)
    sure: set[str] = field(default_factory=set)
    """Those found that could hardly match by chance, as a plain "section 5" could."""
    outside: set[str] = field(default_factory=set)
    missed: set[str] = field(default_factory=set)
    """Those that are neither found nor said to be outside."""
    names_itself: bool = False
    """Whether it says "this clause 4" or "clause 4 above"."""


class TypedReferences:
    """The typed references in the main text and the notes."""

    def __init__(self, document: Document, tree: ClauseTree, markers: MarkerGrammar) -> None:
        self.index = ClauseIndex(document.main, tree, markers)
        self.resolver = Resolver(self.index)
        self.resolutions: list[Resolution] = []
        """Those that are not known to lead out of the document, in reading order."""
        self.all: list[Resolution] = []
        """Every cited clause number in reading order, wherever it leads."""
        self.habits: defaultdict[str, Habit] = defaultdict(Habit)
        """By ``word_family``."""
        self.outside_words: dict[Paragraph, set[str]] = {}
        """For each paragraph that cites another document, the ``word_family`` of each keyword that does so."""
        self._document = document
        self._tree = tree
        self.vocabulary = markers.vocabulary
        self._paragraph_words = {word_family(word) for word in self.vocabulary["citing_schedule_clause"]}
        if tree.clauses:
            phrases = [found for part in document.parts for found in self._phrases(part)]
            self._says_paragraph = {
                tree.scope_at(place) for _, place, phrase, _ in phrases if self.is_paragraph_word(phrase.mentions[0])
            }
            for found in phrases:
                self._add(*found)
            for each in self.resolutions:
                if self.may_lead_out(each):
                    each.belongs = "elsewhere"
                elif each.mention.tentative and not each.matches:
                    each.belongs = "unsure"

    def citing(self, *lists: str) -> list[Resolution]:
        """What is cited by the words of other lists, as "Figure 3" is. None is looked up, so none has a target."""
        return [
            Resolution(paragraph, phrase, mention, place, [], belongs=_said_to_belong(phrase, mention))
            for part in self._document.parts
            for paragraph, place, phrase, fields in self._phrases(part, lists)
            for mention in phrase.mentions
            if not _overlaps(fields, mention)
        ]

    @cached_property
    def schedules(self) -> list[Resolution]:
        """Each citation of a schedule by its number. ``scopes`` holds those of this file that it can mean."""
        cited = self.citing("schedule")
        for each in cited:
            each.scopes = self.index.scopes_named(each.mention.word.lower(), each.mention.head, None)
        return cited

    def resolve_foreign(self, cited: Resolution, *, whole: bool = False) -> Resolution:
        """Look here for what another file cites. With ``whole``, this file is the schedule that it names."""
        phrase = replace(cited.phrase, scopes=cited.phrase.scopes[:-1]) if whole else cited.phrase
        scopes = self.resolver.scopes_for(phrase, -1, body_first=True)
        if whole and not phrase.scopes:
            scopes = self._tree.scopes
        return self.resolver.resolve(cited.paragraph, phrase, cited.mention, -1, scopes)

    def find(self, citation: str) -> Clause | None:
        """The clause that a citation standing alone names, with or without its keyword."""
        grammar, text = mention_grammar(self.vocabulary), citation.strip()
        starts = [each.start() for each in re.finditer(r"(?<![\w.)])\S", text)]
        phrase = next(filter(None, (grammar.read(text, start) for start in starts)), None)
        if phrase is None:
            scope, comma, number = text.rpartition(", ")
            text = f"{scope}{comma}§ {number}"
            phrase = grammar.read(text, len(scope + comma))
        if phrase is None or phrase.leads == "outside" or not self._tree.clauses:
            return None
        paragraph = replace(self._tree.clauses[0].paragraph, text=text)
        return self.resolve_foreign(Resolution(paragraph, phrase, phrase.mentions[0], -1, [])).target

    def is_paragraph_word(self, mention: Mention) -> bool:
        """Whether the keyword is the one that schedules use for their own clauses."""
        return word_family(mention.word) in self._paragraph_words

    def may_lead_out(self, resolution: Resolution) -> bool:
        """Whether it may cite the agreement that this document amends, or of which it is a schedule."""
        mention, phrase = resolution.mention, resolution.phrase
        if not mention.head or mention.is_this or phrase.direction:
            return False
        if phrase.leads != "here" and self._is_amended(resolution):
            return True
        if phrase.scopes or self.is_paragraph_word(mention) or not self.is_schedule_file:
            return False
        if phrase.leads == "here":
            return phrase.name in self.vocabulary["other_instrument"]
        habit = self.habits[word_family(mention.word)]
        if self._says_paragraph:
            return not (habit.names_itself and (resolution.matches or resolution.reached))
        return not habit.names_itself and len(habit.found) <= len(habit.missed)

    def _is_amended(self, resolution: Resolution) -> bool:
        end = resolution.phrase.end
        words = resolution.paragraph.text[end : end + _VERB_REACH].lower().partition(". ")[0]
        return phrase_finder(self.vocabulary, "reference_amended").search(words) is not None

    @cached_property
    def is_schedule_file(self) -> bool:
        """Whether the file is one schedule of a larger contract."""
        if in_schedule(self._tree.clauses[0].scope):
            return not self._tree.scopes[0].clauses
        first = self._tree.clauses[0].paragraph.index
        opening = [each.text for each in self._document.main.paragraphs[:first] if each.text.strip()][:_TITLE_LINES]
        title = re.compile(
            rf"\W*(?:\w+[ -]){{0,3}}{self.vocabulary.pattern('schedule')}\s*(?:\d++(?!\.\d)|[a-z]\b)", re.IGNORECASE
        )
        return any(len(line) < _TITLE_LENGTH and title.match(line) for line in opening)

    def _phrases(
        self, part: Part, lists: tuple[str, ...] = CITING
    ) -> Iterator[tuple[Paragraph, int, Phrase, list[tuple[int, int]]]]:
        if part.kind in ("header", "footer"):
            return
        grammar = mention_grammar(self.vocabulary, lists)
        marks = {
            mark.note_id: mark.paragraph_index for mark in self._document.main.note_marks if mark.part == part.kind
        }
        fields = _field_spans(part)
        last, end = None, 0
        for paragraph, position in keywords(part, self.vocabulary, lists):
            if (paragraph is last and position < end) or not self._is_prose(paragraph, position):
                continue
            if not (phrase := grammar.read(paragraph.text, position)):
                continue
            last, end = paragraph, phrase.end
            says_where = phrase.leads or phrase.direction or phrase.mentions[0].is_this
            if not says_where and (lead_in := lead_in_of(self._tree, paragraph, position)):
                grammar.follow_lead_in(lead_in, phrase)
            story = paragraph.container.story
            place = marks.get(story.note_id or "") if part.kind != "document" else story.anchor
            if place is None and part.kind == "document":
                place = paragraph.index
            if place is not None and not _is_heading(paragraph.text, position, phrase):
                yield paragraph, place, phrase, fields.get(paragraph.index, [])

    def _is_prose(self, paragraph: Paragraph, position: int) -> bool:
        """Labels, contents lines, code and quoted passages hold no references."""
        if paragraph.traits & Trait.CONTENTS or paragraph.format.monospace:
            return False
        if paragraph.part != MAIN_PART:
            return True
        if paragraph.index in self._tree.contents or paragraph.index in self._tree.quoted:
            return False
        clause = self._tree.clause_at(paragraph.index) if position < _MARGIN else None
        return clause is None or position >= clause.end

    def _add(self, paragraph: Paragraph, place: int, phrase: Phrase, fields: list[tuple[int, int]]) -> None:
        scope = self._tree.scope_at(place)
        # In British forms a schedule has paragraphs, and its "clause" is one of the body.
        body_first = (
            scope in self._says_paragraph
            and not self.is_paragraph_word(phrase.mentions[0])
            and not phrase.mentions[0].is_this
            and bool(phrase.mentions[0].head)
            and in_schedule(scope)
        )
        is_outside = phrase.leads == "outside" or (
            phrase.leads == "named" and (scope is self._tree.scopes[0] or phrase.name not in self._own_names)
        )
        scopes = [] if is_outside else self.resolver.scopes_for(phrase, place, body_first=body_first)
        for mention in phrase.mentions:
            habit = self.habits[word_family(mention.word)]
            habit.names_itself |= mention.is_this or bool(phrase.direction)
            if fields and any(
                _overlaps(fields, each) for each in (mention, *phrase.within)
            ):  # the field's own bookmark says where it leads
                habit.found.add(mention.head)
                habit.sure.add(mention.head)
            elif not scopes:
                habit.outside.add(mention.head)
                self.all.append(Resolution(paragraph, phrase, mention, place, [], belongs="elsewhere"))
                self.outside_words.setdefault(paragraph, set()).add(word_family(mention.word))
            else:
                own_phrase, own_scopes = phrase, scopes
                if phrase.scopes and word_family(mention.word) != word_family(phrase.mentions[-1].word):
                    # In "clause 4 and paragraph 2 of Schedule 1", the schedule may go with the paragraph alone.
                    own_phrase = replace(phrase, scopes=[])
                    own_scopes = [*self.resolver.scopes_for(own_phrase, place, body_first=True), *scopes]
                resolution = self.resolver.resolve(paragraph, own_phrase, mention, place, own_scopes)
                self._record(resolution)
                if resolution.mention is not mention:  # the clause that holds the whole list is missing
                    break

    def _record(self, resolution: Resolution) -> None:
        mention, phrase = resolution.mention, resolution.phrase
        habit = self.habits[word_family(mention.word)]
        self.resolutions.append(resolution)
        self.all.append(resolution)
        if resolution.matches:
            habit.found.add(mention.head)
            if mention.limbs or "." in mention.head or mention.is_this or phrase.leads or phrase.direction:
                habit.sure.add(mention.head)
            for outer in phrase.within:
                self.habits[word_family(outer.word)].found.add(outer.head)
        elif not mention.tentative:
            habit.missed.add(mention.head)
            self.index.cited.setdefault(resolution.paragraph, set()).add(mention.end)

    @cached_property
    def _own_names(self) -> set[str]:
        """What follows "this" with a capital. In a schedule, "the Agreement" is then the body."""
        # Without its first letter, which may be a capital, each word is a literal that is quick to find.
        endings = {this[1:] for this in self.vocabulary["reference_this"] if this.isascii() and this[1:]}
        return {
            name.lower()
            for _, _, text in joined_blocks(self._document.main)
            for ending in endings
            for name in re.findall(rf"{re.escape(ending)} ([A-Z]\w+)", text)
        }


def _said_to_belong(phrase: Phrase, mention: Mention) -> Literal["here", "unsure", "elsewhere"]:
    return (
        "elsewhere"
        if phrase.leads == "outside"
        else "unsure"
        if phrase.leads == "named" or mention.tentative
        else "here"
    )


def _is_heading(text: str, position: int, phrase: Phrase) -> bool:
    """Whether the words open a line as a label does, though the tree has no clause there."""
    first = phrase.mentions[0]
    if phrase.leads or phrase.scopes or first.title or first.word.islower():
        return False
    return bool(_LINE_OPENING.search(text[max(0, position - _MARGIN) : position])) and not _GOES_ON.match(
        text, phrase.end
    )


def _field_spans(part: Part) -> dict[int, list[tuple[int, int]]]:
    """By paragraph, the end and the start of each result that Word computes."""
    spans: dict[int, list[tuple[int, int]]] = {}
    for each in part.fields:
        if each.kind in ("REF", "SEQ", "STYLEREF") or each.label:
            spans.setdefault(each.paragraph_index, []).append((each.end, each.start))
    return spans


def _overlaps(spans: list[tuple[int, int]], mention: Mention) -> bool:
    position = bisect_left(spans, (mention.start + 1, 0))
    return position < len(spans) and spans[position][1] < mention.end
