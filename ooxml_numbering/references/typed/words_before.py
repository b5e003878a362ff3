"""Read whose clause a reference cites from the words before it: "this", "Schedule 2,", "Core Terms", "本法"."""

from __future__ import annotations

import re

from ooxml_numbering.language.letter_case import in_capitals, starts_small
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, COMMAS, DASHES, marks
from ooxml_numbering.references.typed.lexicon import CLOSES, NOUNS, SCOPES, YEAR, Lexicon, Word, is_abbreviation
from ooxml_numbering.references.typed.mentions import Follows, Mention, Phrase, direction_of

_TITLE_END = re.compile(rf"(?:[(（][^()（）\n]{{2,100}}[)）])?[{marks(',')}]? ?$")
_SOURCE_NUMBER = re.compile(r"\d{3}|\d[-:/]\d|\d[^\W\d_]")
_SEPARATORS = frozenset(marks(",") + DASHES + ":(（")
_NAMES_ONE = frozenset({"reference_the", "reference_in", "reference_of", "reference_joiner"})
_MOST_WORDS = 8
_REACH = 120


class WordsBefore:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._vocabulary = lexicon.vocabulary
        self._before, self._is_name = lexicon.before, lexicon.vocabulary.is_name

    def read(self, text: str, phrase: Phrase, first: Mention) -> None:
        word = self._before(text, phrase.start)
        first.tentative |= word.text in ("-", "‑") and word.end == phrase.start  # "cross-section 5"
        if (
            "reference_in" in word.lists and "reference_range" not in word.lists and not phrase.says_where
        ):  # "referred to above in clause 4"
            phrase.direction = direction_of(self._before(text, word.start).lists)
        if "reference_subject" in word.lists:
            phrase.is_condition = True
        elif "reference_this" in word.lists and self._vocabulary.spaced:
            first.is_this = True
            if phrase.leads == "named" or starts_small(phrase.work):  # "receipt under this Section 2.8 of notice"
                phrase.leads, phrase.work = "", ""
        elif direction := direction_of(word.lists):
            phrase.direction = direction
        elif phrase.leads != "here" and not phrase.scopes:
            if not (starts_small(word.text) and word.text.isalpha()):
                word = self._read_scopes(text, phrase, word)
            if not phrase.leads:
                self._read_work(text, phrase, word, is_in_capitals=bool(in_capitals(first.word)))

    def _read_scopes(self, text: str, phrase: Phrase, word: Word) -> Word:
        """Take in "Schedule 2, Part B," or "第2章", and give the word before them."""
        while len(phrase.scopes) < _MOST_WORDS:
            last = self._before_title(text, word)
            other = self._before(text, last.start)
            if "number_word" in other.lists:
                other = self._before(text, other.start)
            noun, number = (last, other) if last.lists & SCOPES else (other, last)
            if not (noun.lists & SCOPES and self._lexicon.is_scope_number(number)):
                break
            phrase.name_scope(self._vocabulary.lemma(noun.text), number.text, other.start)
            word = self._before(text, other.start)
            if "number_opener" in word.lists:
                word = self._before(text, word.start)
        return word

    def _before_title(self, text: str, word: Word) -> Word:
        """The word itself, or the one before the comma or the words in brackets that it ends."""
        if word.text not in (*COMMAS, ")", "）"):
            return word
        title = _TITLE_END.search(text, max(0, word.end - _REACH), word.end)
        return self._before(text, title.start()) if title else word

    def _read_work(self, text: str, phrase: Phrase, word: Word, *, is_in_capitals: bool) -> None:
        if "reference_of" in word.lists and not self._vocabulary.spaced:  # 本契約の第5条
            word = self._before(text, word.start)
        if word.text in _SEPARATORS:
            phrase.follows = self._pinned_down(text, phrase, word)
            return
        if self._lexicon.is_instrument(named := self._before_title(text, word)):  # "the Act (as amended) section 5"
            word = named
        is_noun = not word.lists.isdisjoint(NOUNS) or self._lexicon.has_ending(word)
        if "reference_here" in word.lists and not is_noun:
            phrase.leads = "here"
        if phrase.leads or (starts_small(word.text) and not is_noun):
            return
        earlier = self._before(text, word.start)
        if "reference_this" in earlier.lists and word.lists:
            phrase.leads, phrase.work = "here", word.text
        elif self._is_source(word, earlier):
            phrase.follows = "source"
        elif is_noun or (not is_in_capitals and (is_abbreviation(text, word) or self._is_name_within(word, earlier))):
            phrase.leads = "named" if "reference_own" in word.lists else "outside"
            phrase.work = self._name(text, word)

    def _pinned_down(self, text: str, phrase: Phrase, separator: Word) -> Follows:
        """What stands before the comma in "see the Style Guide, Section 2.7.", where no verb follows."""
        word = self._before(text, separator.start)
        if starts_small(word.text) and not word.lists:
            return ""
        earlier = self._before(text, word.start)
        is_last = text.startswith(",", phrase.end) or CLOSES.match(text, phrase.end) is not None
        if self._is_source(word, earlier) and (is_last or not YEAR.fullmatch(word.text)):
            return "source"
        if not is_last or "reference_this" in earlier.lists:
            return ""
        if self._lexicon.is_instrument(word):
            if separator.text == "," and self._opens_a_list(text, phrase, word):
                return ""
            phrase.source_name = word.text if "reference_the" in earlier.lists else ""
            return "title" if self._is_name(word.text) is False else "source"
        # "the Deposit (clause 4)" is as common, so a name before a bracket is not enough
        is_title = separator.text not in "(（" and (self._is_name(word.text) or word.text.isdecimal())
        return "title" if is_title or word.text in (")", *CLOSING_QUOTES) else ""

    def _opens_a_list(self, text: str, phrase: Phrase, word: Word) -> bool:
        """Whether a name has no article, and more follows: "complies with Law, Clause 12.1 and Clause 27"."""
        opening = self._before(text, word.end - len(self._name(text, word)))
        has_no_article = self._vocabulary["reference_the"] and _NAMES_ONE.isdisjoint(opening.lists)
        goes_on = phrase.mentions[1:] or text.startswith(",", phrase.end)
        return bool(has_no_article and goes_on and starts_small(opening.text))

    def read_lead_in(self, lead_in: str, phrase: Phrase) -> None:
        """Take in a work that ends it: "The sections below refer to Standard 63:"."""
        last = self._before(lead_in, len(lead_in.rstrip(marks(":") + DASHES + " \t\n")))
        earlier = self._before(lead_in, last.start)
        is_named = self._is_name(last.text) and self._lexicon.is_instrument(last)
        if (is_named and "reference_this" not in earlier.lists) or self._is_source(last, earlier):
            phrase.follows, phrase.source_name = "source", last.text if "reference_the" in earlier.lists else ""

    def _is_source(self, word: Word, earlier: Word) -> bool:
        """Whether the word ends the number of a work: "ISO 9001:2015", "[14]", "Standard 63". A label is none."""
        is_numbered = (
            _SOURCE_NUMBER.search(word.text)
            or (word.text == "]" and earlier.text.isdecimal())
            or (word.text.isdecimal() and self._lexicon.is_instrument(earlier))
        )
        return bool(is_numbered) and earlier.end > 0 and earlier.text not in ("\n", "(", "[")

    def _is_name_within(self, word: Word, earlier: Word) -> bool:
        """Whether the word has a capital that the start of a sentence does not explain."""
        is_within = earlier.text[-1:].isalpha() or earlier.text == ","
        return is_within and bool(self._is_name(word.text)) and not word.text.endswith(".")

    def _name(self, text: str, last: Word) -> str:
        for opening, closings in self._vocabulary.quotation_marks.items():  # 《民法典》
            if last.text in closings and (start := text.rfind(opening, max(0, last.start - _REACH), last.start)) >= 0:
                return text[start + 1 : last.start]
        first = last
        for _ in range(_MOST_WORDS):
            word = self._before(text, first.start)
            if not self._is_name_within(word, self._before(text, word.start)):
                break
            first = word
        return text[first.start : last.end]
