"""What the text around a reference, and the document as a whole, say about what is being cited."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from ooxml_numbering.language.letter_case import fold, in_capitals, starts_small
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import Paragraph, Part
from ooxml_numbering.references.lookups import remembered
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.references.typed.lexicon import CITING, lexicon_of
from ooxml_numbering.references.typed.mentions import Phrase

_NUMBERED_WORK = re.compile(r"(?: [^\s,;.]{1,20}\.?){1,8}? (?:\d{1,5}/\d{2,4}(?!/|\d)|№)")
"""A few words and then a number such as 89/2012, as the name of a decree has in most languages."""
_VERB_REACH = 40
_WORDS_BEFORE = 3
_QUOTATION_REACH = 600
_FIRST_LINES = 2
_TITLE_LINES = 6
_TITLE_LENGTH = 100
_STEM_LENGTH = 5
_AMENDING_SHARE = 0.2
_FAR_MORE = 2


class Context:
    def __init__(
        self, part: Part, tree: ClauseTree, vocabulary: Vocabulary, phrases: Sequence[tuple[Paragraph, int, Phrase]]
    ) -> None:
        self.schedule_words = frozenset(map(vocabulary.lemma, vocabulary["citing_schedule_clause"]))
        """The lemmas of the keywords that schedules use for their own clauses."""
        self.statute_words = frozenset(map(vocabulary.lemma, vocabulary["citing_statute"]))
        self.loose_words = frozenset(map(vocabulary.lemma, vocabulary["citing_loosely"]))
        self._part = part
        self._tree = tree
        self._vocabulary = vocabulary
        self._lexicon = lexicon_of(vocabulary, CITING)
        self._phrases = phrases

    # The sentence

    def is_amended(self, paragraph: Paragraph, phrase: Phrase) -> bool:
        """ "Section 7.2 is deleted"."""
        words = fold(paragraph.text[phrase.end : phrase.end + _VERB_REACH]).partition(". ")[0]
        has_verb = any(map(words.__contains__, self._vocabulary["reference_amended"]))
        verb = self._vocabulary.finder("reference_amended").search(words) if has_verb else None
        # "Section 3 may not be amended" changes nothing.
        return verb is not None and "reference_may" not in self._lexicon.before(words, verb.start()).lists

    def is_changed(self, paragraph: Paragraph, phrase: Phrase) -> bool:
        """ "Add new Section 4.1", "the former clause 9"."""
        position = phrase.start
        for _ in range(_WORDS_BEFORE):
            word = self._lexicon.before(paragraph.text, position)
            if "reference_changing" in word.lists or word.text in (".", ";", ","):
                return bool(word.lists)
            position = word.start
        return False

    def precedes_a_name(self, paragraph: Paragraph, phrase: Phrase) -> bool:
        """Some languages name the owner with no word for "of": "п. 12 Плана мероприятий"."""
        following = self._lexicon.at(paragraph.text, phrase.end)
        word = following.text
        if "reference_in" in following.lists and not self._vocabulary["reference_the"]:  # "avsnitt 4 i guiden"
            return True
        is_name = self._vocabulary.is_name(word) and not (in_capitals(word) or phrase.mentions[-1].title)
        return bool(is_name or _NUMBERED_WORK.match(paragraph.text, phrase.end))

    def is_quoted(self, paragraph: Paragraph, phrase: Phrase) -> bool:
        before = paragraph.text[max(0, phrase.start - _QUOTATION_REACH) : phrase.start]
        after = paragraph.text[phrase.end : phrase.end + _QUOTATION_REACH]
        return any(
            before.count(mark) % 2 if mark in closings else before.rfind(mark) > max(map(before.rfind, closings))
            for mark, closings in self._vocabulary.quotation_marks.items()
            if mark not in "'‘" and any(closing in after for closing in closings)
        )

    # The document

    @cached_property
    def is_titled_amendment(self) -> bool:
        finder = self._vocabulary.finder("reference_amending_title")
        return any(finder.search(line, 0, _TITLE_LENGTH // 2) for line in self._opening[:_FIRST_LINES])

    @cached_property
    def amends_another(self) -> bool:
        """Whether a good share of its references are to clauses that it changes."""
        unnamed = [(paragraph, phrase) for paragraph, _, phrase in self._phrases if phrase.leads != "here"]
        changing = (each[0] for each in unnamed if self.is_amended(*each) or self.is_changed(*each))
        count = sum(each.part != self._part.name or not self.is_history(each.index) for each in changing)
        return count > max(1, _AMENDING_SHARE * len(self._phrases))

    @cached_property
    def words_in_names(self) -> set[str]:
        """The keywords that stand somewhere as in "a Section 8 voucher"."""
        words = self._vocabulary["citing_in_names"]
        named = (each for each in self._phrases if each[2].mentions[0].lemma in words)
        return {phrase.mentions[0].lemma for paragraph, _, phrase in named if self._is_in_name(paragraph.text, phrase)}

    def _is_in_name(self, text: str, phrase: Phrase) -> bool:
        """Whether it stands between two plain words, and not after one such as "in" or "under"."""
        before, after = self._lexicon.before(text, phrase.start), self._lexicon.at(text, phrase.end)
        is_plain = starts_small(before.text) and before.lists <= {"reference_the"}
        return bool(is_plain) and after.text.isalpha() and not (after.lists or phrase.mentions[0].title or phrase.leads)

    def is_history(self, index: int) -> bool:
        return index in self._history

    @cached_property
    def _history(self) -> set[int]:
        """The paragraphs of each revision history: from its title up to the next heading or clause."""
        titles, tree, history, is_open = tuple(self._vocabulary["reference_history"]), self._tree, set(), False
        for each in self._part.paragraphs:
            if len(each.text) < _TITLE_LENGTH // 2 and fold(each.text).rstrip(" :.\t\n").endswith(titles):
                is_open |= each.index not in tree.contents
            elif is_open and each.container.kind == "body":
                is_open = each.format.outline_level is None and tree.clause_at(each.index) is None
            if is_open:
                history.add(each.index)
        return history

    @cached_property
    def is_schedule_file(self) -> bool:
        """Whether the file is one schedule of a larger contract."""
        first = self._tree.clauses[0]
        if first.scope.schedule:
            return not self._tree.scopes[0].clauses
        title = rf"\W*(?:\w+[ -]){{0,3}}{self._vocabulary.pattern('schedule')}\s*(?:\d++(?!\.\d)|[^\W\d]\b)"
        return any(len(line) < _TITLE_LENGTH and re.match(title, fold(line)) for line in self._opening)

    @cached_property
    def _opening(self) -> list[str]:
        """The first lines, before any clause."""
        before = self._part.paragraphs[: self._tree.clauses[0].paragraph.index]
        return [each.text for each in before if each.text.strip()][:_TITLE_LINES]

    def is_title(self, name: str) -> bool:
        """Whether the name ends the document's title, as "Plan" ends "Equity Incentive Plan"."""
        return bool(name and self._title) and f" {self._title}".endswith(f" {title_key(name)}")

    @cached_property
    def _title(self) -> str:
        """Empty if the opening lines name a second work, as those of an order under a master agreement do."""
        works = self._vocabulary.finder("other_instrument", "schedule", "reference_amending_title")
        short = (line for line in self._opening if len(line) < _TITLE_LENGTH and not line.endswith((".", ":")))
        lines = {title_key(line) for line in short if works.search(line)}
        title = lines.pop() if len(lines) == 1 else ""
        if len(works.findall(title)) != 1 or self._vocabulary.finder("reference_in", "reference_of").search(title):
            return ""
        return title if self.calls_itself(title.rpartition(" ")[2]) else ""

    @remembered
    def is_usual_own_name(self, name: str) -> bool:
        """Whether the name means this document with no "this" before it.

        It does in some languages, as "Договора" in Russian, and where "this Agreement" far outnumbers "the Agreement".
        """
        this, the = (
            sum(self._text.count(f"{word} {fold(name)}") for word in self._vocabulary[words])
            for words in ("reference_this", "reference_the")
        )
        return "reference_own" in self._lexicon.at(name, 0).lists or this > _FAR_MORE * the

    @cached_property
    def _text(self) -> str:
        return " \n ".join([fold(each.text) for each in self._part.paragraphs])  # ASCII ones fold far faster alone

    @remembered
    def calls_itself(self, name: str) -> bool:
        """Whether the document puts "this" beside some form of a name for a whole work, such as "Agreement"."""
        lexicon, text = self._lexicon, self._text
        if lexicon.at(name, 0).lists.isdisjoint(("other_instrument", "reference_own", "citing_loosely")):
            return False
        stem = name[1:_STEM_LENGTH] if len(name) > _STEM_LENGTH else name  # a prefix or an ending may differ
        for found in re.finditer(re.escape(fold(stem)), text):
            start = text.rfind(" ", 0, found.start()) + 1 if self._vocabulary.spaced else found.start()
            after = lexicon.at(text, lexicon.at(text, start).end)
            if "reference_this" in lexicon.before(text, start).lists or "reference_this_after" in after.lists:
                return True
        return False
