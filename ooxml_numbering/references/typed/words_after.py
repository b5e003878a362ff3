"""Read whose clause a reference cites from the words after it: "above", "of Schedule 3", "BGB", "của Luật này"."""

from __future__ import annotations

import re

from ooxml_numbering.language.letter_case import in_capitals, starts_small
from ooxml_numbering.numbers.cores import read_core
from ooxml_numbering.references.typed.lexicon import (
    CLOSES,
    KEYWORD,
    NOUNS,
    SCOPES,
    YEAR,
    Lexicon,
    Word,
    is_abbreviation,
)
from ooxml_numbering.references.typed.mentions import Leads, Phrase, direction_of
from ooxml_numbering.references.typed.units import TITLE

_ASIDE = re.compile(r"\[[^\[\]\n]{3,100}\]|\((?:[^()\n]|\([^()\n]{1,40}\)){1,200}+\)")
_FINE_UNITS = frozenset({"citing_subdivision", "citing_item", "citing_sentence"})
_PASSED_OVER = _FINE_UNITS | {"reference_onward", "number_word"}
_MOST_WORDS = 8


class WordsAfter:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._vocabulary = lexicon.vocabulary
        self._at, self._is_name = lexicon.at, lexicon.vocabulary.is_name

    def read(self, text: str, phrase: Phrase, word: Word) -> None:
        """``word`` is the first after the phrase's end."""
        has_comma = False
        for _ in range(2 * _MOST_WORDS):
            if word.lists and (end := self._read_place(text, phrase, word)):
                phrase.end, has_comma = end, False
            elif phrase.leads or not (end := self._pinpoint_end(text, word)):
                break
            else:
                has_comma = word.text == "," or (has_comma and word.text == ".")
            word = self._at(text, end)
        if not phrase.leads and word.text[:1].isalpha():
            self._read_work(text, phrase, word, has_comma=has_comma)

    def _pinpoint_end(self, text: str, word: Word) -> int | None:
        """The end of something that may stand between a number and its owner: "et seq.", "(1)", "tweede lid"."""
        if word.text in ("(", "["):
            aside = _ASIDE.match(text, word.start)
            return aside.end() if aside else None
        if word.text in (".", "\n"):  # "п. 2.4. Договора"
            names_itself = self._vocabulary["reference_own"] and "reference_own" in self._at(text, word.end).lists
            return word.end if names_itself or starts_small(text[word.end : word.end + 2]) else None
        if word.text == "," or not word.lists.isdisjoint(_PASSED_OVER):
            return word.end
        if word.lists or not word.text[:1].isalnum() or not self._vocabulary.spaced:
            return None
        is_plain = starts_small(word.text) and len(word.text) > 1
        following = self._at(text, word.end)
        if len(word.text) <= 4 and not is_plain and read_core(word.text):  # "art. 4, V da lei", "b)"
            is_article = starts_small(word.text) and starts_small(following.text)
            return None if is_article else word.end + text.startswith((")", "°", "º"), word.end)
        if self._is_name(word.text) and following.text[:1].isdigit():  # "clause 5, Table 3 of the Standard"
            return following.end if "reference_of" in self._at(text, following.end).lists else None
        return None if following.lists.isdisjoint(_FINE_UNITS) else following.end

    def _read_place(self, text: str, phrase: Phrase, word: Word) -> int | None:
        """Take in "above", "this" or "of Schedule 3", and give its end."""
        if direction := direction_of(word.lists):
            phrase.direction = direction
            return word.end
        if "reference_this_after" in word.lists:
            phrase.mentions[-1].outermost.is_this = True
            return word.end
        links, noun = self._lexicon.links(text, word)
        if noun.lists.isdisjoint(SCOPES):
            return None
        number = self._at(text, noun.end)
        if "number_word" in number.lists or number.text == "[":
            number = self._at(text, number.end)
        # "Under clause 5 this Schedule ends" does not say that the clause is the schedule's.
        is_this = "reference_this_after" in number.lists or ("reference_this" in links and len(links) > 1)
        is_numbered = self._lexicon.is_scope_number(number) and (bool(links) or not text.startswith(",", phrase.end))
        if not (is_numbered or is_this or {"reference_of", "reference_the"} <= links):
            return None
        phrase.name_scope(self._vocabulary.lemma(noun.text), number.text if is_numbered else "", noun.start)
        phrase.leads = "here" if is_this else phrase.leads
        end = number.end + text.startswith("]", number.end) if is_numbered else noun.end
        title = TITLE.match(text, end)
        return title.end() if title else end

    def _read_work(self, text: str, phrase: Phrase, word: Word, *, has_comma: bool) -> None:
        links, noun = self._lexicon.links(text, word)
        if not (links or noun.lists or self._is_name(noun.text) is not False or self._lexicon.has_ending(noun)):
            return  # the sentence goes on
        if has_comma and noun.text[:1].isdecimal():
            return  # an amount: "under clause 5, of 15%"
        if noun.text == ":" or not (self._vocabulary.spaced or noun.text.isascii()):
            return  # "the provisions of:" opens a list of them, and Chinese names the work first
        if "reference_here" in noun.lists or "reference_elsewhere" in noun.lists:
            phrase.leads = "outside" if "reference_elsewhere" in noun.lists else "" if has_comma else "here"
            return
        name = self._name(text, noun, may_hold_and="reference_of" not in links or bool(phrase.scopes))
        phrase.leads = self._whose(text, phrase, links, name, has_comma=has_comma)
        phrase.work = text[noun.start : name[-1].end] if phrase.leads else ""

    def _whose(self, text: str, phrase: Phrase, links: frozenset[str], name: list[Word], *, has_comma: bool) -> Leads:
        noun, is_of = name[0], "reference_of" in links
        if "reference_this" in links:
            return "here" if is_of or phrase.scopes else ""
        if not has_comma and (is_of or noun.lists & NOUNS or KEYWORD in noun.lists) and self._is_this(text, noun):
            return "here"
        if "reference_own" in noun.lists and not has_comma:
            is_whole = len(name) == 1 and "reference_about" not in self._at(text, noun.end).lists
            return "named" if is_whole else "outside"
        if is_of:
            return "named" if "reference_the" in links and len(name) == 1 else "outside"
        # After a comma, a name that a verb follows is the subject of the sentence.
        if phrase.mentions[0].is_this or (has_comma and not CLOSES.match(text, name[-1].end)):
            return ""
        if self._is_name(noun.text) is False and links:  # "in order to"
            return "outside" if self._lexicon.has_ending(noun) else ""
        words = name[:1] if self._is_name(noun.text) is False else name
        # After a schedule's number it is the schedule's title, and after "SECTION 7" a plain word.
        is_short_name = is_abbreviation(text, noun) and not (phrase.scopes or in_capitals(phrase.mentions[0].word))
        return "outside" if is_short_name or any(map(self._lexicon.is_instrument, words)) else ""

    def _name(self, text: str, first: Word, *, may_hold_and: bool) -> list[Word]:
        """The words of a name: "Sale of Goods Act 1979"."""
        name = [first]
        while len(name) < _MOST_WORDS:
            word = self._at(text, name[-1].end)
            if "reference_of" in word.lists or word.text == "-" or (may_hold_and and "reference_joiner" in word.lists):
                word = self._at(text, word.end)
            if not (self._is_name(word.text) or YEAR.fullmatch(word.text)):
                break
            name.append(word)
        return name

    def _is_this(self, text: str, noun: Word) -> bool:
        """Whether "this" follows the noun, as in "Perjanjian Kerja ini"."""
        for _ in range(4 if self._vocabulary["reference_this_after"] else 0):
            noun = self._at(text, noun.end)
            if "reference_this_after" in noun.lists:
                return True
            if not noun.text.isalpha() or noun.lists - NOUNS:
                break
        return False

    def read_elsewhere(self, text: str, position: int, phrase: Phrase) -> Phrase:
        """What the words at a place in some other text would say of the phrase's numbers."""
        other = Phrase(phrase.mentions, position, position)
        self.read(text, other, self._at(text, position))
        return other
