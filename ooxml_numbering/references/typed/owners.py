"""Read whose clause a reference cites, from the words on either side: "of Schedule 3", "BGB", "本法"."""

from __future__ import annotations

import re

from ooxml_numbering.language.letter_case import fold, in_capitals, starts_small
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.numbers.cores import read_core
from ooxml_numbering.references.typed.lexicon import GAP, KEYWORD, Lexicon, Word
from ooxml_numbering.references.typed.mentions import Mention, Phrase

TITLE = re.compile(rf"\.?{GAP}{{0,4}}+[(（]((?:[^\W\d_]|[“\"‘][^\W\d_])(?:[^()（）\n]{{2,100}}|[^\x00-\u2fff]))[)）]")
"""Words in brackets after a number."""

_ASIDE = re.compile(r"\[[^\[\]\n]{3,100}\]|\((?:[^()\n]|\([^()\n]{1,40}\)){1,200}+\)")
_TITLE_BEFORE = re.compile(r"(?:[(（][^()（）\n]{2,100}[)）])?[,，]? ?$")
_SOURCE_NUMBER = re.compile(r"\d{3}|\d[-:/]\d|\d[^\W\d_]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_CLOSES = re.compile(rf"{GAP}*(?:[.;)）。\n]|$)")
_LINKS = frozenset({"reference_of", "reference_in", "reference_the", "reference_this", "reference_of_this"})
SCOPES = frozenset({"schedule", "part", "citing_schedule", "citing_part"})
_NOUNS = frozenset({"other_instrument", "reference_own", "reference_elsewhere"})
_FINE_UNITS = frozenset({"citing_subdivision", "citing_item", "citing_sentence"})
PLACING = frozenset({"reference_above", "reference_below", "reference_here", "reference_elsewhere"})
_NO_LINKS: frozenset[str] = frozenset()
_SEPARATORS = frozenset(",，(（:–—-")
_MOST_WORDS = 8
_REACH = 120


class Owners:
    def __init__(self, vocabulary: Vocabulary, lexicon: Lexicon) -> None:
        self._vocabulary = vocabulary
        self._at, self._before = lexicon.at, lexicon.before
        self._endings = tuple(vocabulary["other_instrument_ending"])

    # After the numbers

    def links(self, text: str, word: Word) -> tuple[frozenset[str], Word]:
        """The lists of the words such as "of the" that start here, and the word after them."""
        links = _NO_LINKS
        for _ in range(_MOST_WORDS):
            if (word.lists.isdisjoint(_LINKS) or not word.lists.isdisjoint(PLACING)) and not (
                links and word.text == "["
            ):
                break
            links, word = links | word.lists, self._at(text, word.end)
        return (links | {"reference_of", "reference_this"} if "reference_of_this" in links else links), word

    def read_after(self, text: str, phrase: Phrase, word: Word) -> None:
        """``word`` is the first after the phrase's end."""
        has_comma = False
        for _ in range(2 * _MOST_WORDS):
            if end := self._read_place(text, phrase, word):
                phrase.end, has_comma = end, False
            elif phrase.leads or not (end := self._pinpoint_end(text, word)):
                break
            else:
                has_comma = word.text == "," or (has_comma and word.text == ".")
            word = self._at(text, end)
        if not phrase.leads and word.text[:1].isalpha():
            self._read_work(text, phrase, word, has_comma=has_comma)

    def _pinpoint_end(self, text: str, word: Word) -> int | None:
        """The end of something that only narrows a citation down: "et seq.", "(1)", "tweede lid", "b)"."""
        if word.text in ("(", "["):
            aside = _ASIDE.match(text, word.start)
            return aside.end() if aside else None
        if word.text == "\n":
            return word.end if starts_small(text[word.end : word.end + _MOST_WORDS]) else None
        if word.text == ".":  # "п. 2.4. Договора"
            if not (self._vocabulary["reference_own"] or starts_small(text[word.end : word.end + 2])):
                return None
            following = self._at(text, word.end)
            return word.end if starts_small(following.text) or "reference_own" in following.lists else None
        if word.text == "," or "reference_onward" in word.lists or not word.lists.isdisjoint(_FINE_UNITS):
            return word.end
        if word.lists or not word.text[:1].isalnum():
            return None
        if len(word.text) <= 4 and self._vocabulary.spaced and read_core(word.text):
            is_closed = text.startswith((")", "°", "º", ","), word.end)
            if (
                is_closed
                or not starts_small(word.text)
                or (len(word.text) == 1 and self._is_name(self._at(text, word.end)) is not False)
            ):
                return word.end + (is_closed and text[word.end] != ",")
        if not (self._vocabulary["citing_subdivision"] or self._is_name(word)):
            return None
        following = self._at(text, word.end)
        if following.text[:1].isdigit() and "reference_of" in self._at(text, following.end).lists:
            return following.end if self._is_name(word) else None  # "clause 5, Table 3 of the Standard"
        return None if following.lists.isdisjoint(_FINE_UNITS) else following.end

    def _read_place(self, text: str, phrase: Phrase, word: Word) -> int | None:
        """Take in "above", "hereof" or "of Schedule 3", and give its end."""
        if not word.lists:
            return None
        if "reference_above" in word.lists or "reference_below" in word.lists:
            phrase.direction = "above" if "reference_above" in word.lists else "below"
            return word.end
        if "reference_this_after" in word.lists:
            phrase.mentions[-1].outermost.is_this = True
            return word.end
        links, noun = self.links(text, word)
        if noun.lists.isdisjoint(SCOPES) or (phrase.scopes and not links and text[phrase.end] == ","):
            return None
        number = self._at(text, noun.end)
        if "number_word" in number.lists or number.text == "[":
            number = self._at(text, number.end)
        # "Under clause 5 this Schedule ends" does not say that the clause is the schedule's.
        is_this = "reference_this_after" in number.lists or ("reference_this" in links and len(links) > 1)
        is_numbered = self._is_scope_number(number) and (bool(links) or not text.startswith(",", phrase.end))
        if not (is_numbered or is_this or {"reference_of", "reference_the"} <= links):
            return None
        phrase.name_scope(self._vocabulary.lemma(noun.text), number.text if is_numbered else "", noun.start)
        phrase.leads = "here" if is_this else phrase.leads
        end = number.end + text.startswith("]", number.end) if is_numbered else noun.end
        title = TITLE.match(text, end)
        return title.end() if title else end

    def _read_work(self, text: str, phrase: Phrase, word: Word, *, has_comma: bool) -> None:
        links, noun = self.links(text, word)
        is_of = "reference_of" in links
        if not (links or noun.lists or self._is_name(noun) is not False or self._is_instrument(noun)):
            return  # the sentence goes on
        if noun.text == ":":
            return  # "the provisions of:" opens a list of them
        if not self._vocabulary.spaced and not noun.text.isascii():
            return  # the work is named first
        name = self._name(text, noun, may_hold_and=not is_of or bool(phrase.scopes))
        printed = text[noun.start : name[-1].end]
        if "reference_this" in links:
            if is_of or phrase.scopes:
                phrase.leads, phrase.work = "here", printed
        elif not has_comma and (is_of or noun.lists & _NOUNS or KEYWORD in noun.lists) and self._is_this(text, noun):
            phrase.leads, phrase.work = "here", printed
        elif "reference_own" in noun.lists and not has_comma:
            is_whole = len(name) == 1 and "reference_about" not in self._at(text, noun.end).lists
            phrase.leads, phrase.work = "named" if is_whole else "outside", printed
        elif "reference_here" in noun.lists:
            phrase.leads = "" if has_comma else "here"
        elif "reference_elsewhere" in noun.lists:
            phrase.leads = "outside"
        elif is_of:
            is_one_word = "reference_the" in links and len(name) == 1
            phrase.leads, phrase.work = "named" if is_one_word else "outside", printed
        elif phrase.mentions[0].is_this:
            return
        elif self._names_work(text, name, is_linked=bool(links)) and not (
            has_comma and not _CLOSES.match(text, name[-1].end)
        ):
            phrase.leads, phrase.work = "outside", printed

    def _name(self, text: str, first: Word, *, may_hold_and: bool) -> list[Word]:
        """The words of a name: "Sale of Goods Act 1979"."""
        name = [first]
        while len(name) < _MOST_WORDS:
            word = self._at(text, name[-1].end)
            if "reference_of" in word.lists or word.text == "-" or (may_hold_and and "reference_joiner" in word.lists):
                word = self._at(text, word.end)
            is_year = _YEAR.fullmatch(word.text)
            if not (self._is_name(word) or is_year or ("other_instrument" in word.lists and not word.text.isascii())):
                break
            name.append(word)
        return name

    def _is_this(self, text: str, noun: Word) -> bool:
        """Whether "this" follows the noun, as in "Perjanjian Kerja ini"."""
        for _ in range(4 if self._vocabulary["reference_this_after"] else 0):
            noun = self._at(text, noun.end)
            if "reference_this_after" in noun.lists:
                return True
            if not noun.text.isalpha() or noun.lists - _NOUNS:
                break
        return False

    def _names_work(self, text: str, name: list[Word], *, is_linked: bool) -> bool:
        first = name[0]
        if self._is_name(first) is False and is_linked:  # "in order to"
            return self._has_ending(first)
        if self._is_name(first) is False and not first.text.isdecimal():
            return self._is_instrument(first)
        return any(map(self._is_instrument, name)) or _is_abbreviation(text, first)

    def _is_scope_number(self, word: Word) -> bool:
        return not starts_small(word.text) and word.text[:1].isalnum() and bool(read_core(word.text, self._vocabulary))

    def _is_name(self, word: Word) -> bool | None:
        return self._vocabulary.is_name(word.text)

    def _is_instrument(self, word: Word) -> bool:
        return "other_instrument" in word.lists or self._has_ending(word)

    def _has_ending(self, word: Word) -> bool:
        return fold(word.text).endswith(self._endings)

    # Before them

    def read_before(self, text: str, phrase: Phrase, first: Mention) -> None:
        word = self._before(text, phrase.start)
        if word.text in ("-", "‑") and word.end == phrase.start:  # "cross-section 5"
            first.tentative = True
        if "reference_subject" in word.lists:
            phrase.is_condition = True
        elif "reference_this" in word.lists and self._vocabulary.spaced:
            first.is_this = True
        elif "reference_above" in word.lists or "reference_below" in word.lists:
            phrase.direction = "above" if "reference_above" in word.lists else "below"
        elif not (phrase.leads == "here" or phrase.scopes):
            if not (starts_small(word.text) and word.text.isalpha()):
                word = self._read_scopes_before(text, phrase, word)
            if not phrase.leads:
                self._read_work_before(text, phrase, word, is_in_capitals=bool(in_capitals(first.word)))

    def _read_scopes_before(self, text: str, phrase: Phrase, word: Word) -> Word:
        """Take in "Schedule 2, Part B," or "第2章", and give the word before them."""
        while len(phrase.scopes) < _MOST_WORDS:
            last = word
            if word.text in (",", "，", ")", "）") and (
                title := _TITLE_BEFORE.search(text, max(0, word.end - _REACH), word.end)
            ):
                last = self._before(text, title.start())
            other = self._before(text, last.start)
            if "number_word" in other.lists:
                other = self._before(text, other.start)
            noun, number = (last, other) if last.lists & SCOPES else (other, last)
            if not (noun.lists & SCOPES and self._is_scope_number(number)):
                break
            phrase.name_scope(self._vocabulary.lemma(noun.text), number.text, other.start)
            word = self._before(text, other.start)
            if "number_opener" in word.lists:
                word = self._before(text, word.start)
        return word

    def _read_work_before(self, text: str, phrase: Phrase, word: Word, *, is_in_capitals: bool) -> None:
        if "reference_of" in word.lists and not self._vocabulary.spaced:  # 本契約の第5条
            word = self._before(text, word.start)
        if word.text in (")", "）") and (aside := _TITLE_BEFORE.search(text, max(0, word.end - _REACH), word.end)):
            named = self._before(text, aside.start())  # "the Companies Act (as amended) section 5"
            word = named if self._is_instrument(named) else word
        is_parted, is_bracketed = word.text in _SEPARATORS, word.text in ("(", "（")
        if is_parted:
            word = self._before(text, word.start)
        is_noun = not word.lists.isdisjoint(_NOUNS) or self._has_ending(word)
        is_last = is_parted and (text.startswith(",", phrase.end) or _CLOSES.match(text, phrase.end) is not None)
        if "reference_here" in word.lists and not (is_parted or is_noun):
            phrase.leads = "here"
        elif not (is_noun or KEYWORD in word.lists or starts_small(word.text) is not True):
            return
        elif "reference_this" in (earlier := self._before(text, word.start)).lists and (is_noun or word.lists):
            if not is_parted:
                phrase.leads, phrase.work = "here", word.text
        elif self._is_source(word, earlier) and not (is_parted and _YEAR.fullmatch(word.text) and not is_last):
            phrase.follows = "source"
        elif is_parted:  # "see the Style Guide, Section 2.7.", where no verb follows
            # "The Deposit (clause 4)" is as common, so there one capital is not enough.
            is_title = (self._is_name(word) or word.text.isdecimal()) and (
                not is_bracketed or self._is_name(earlier) or word.text.isupper()
            )
            if is_last and (is_noun or is_title or word.text in (")", "”", "»")):
                phrase.follows = "source" if is_noun and self._is_name(word) is not False else "title"
        elif is_noun and not (word.text.islower() and word.text.isascii() and not self._has_ending(word)):
            is_own = "reference_own" in word.lists
            phrase.leads, phrase.work = "named" if is_own else "outside", self._name_before(text, word)
        elif not is_in_capitals and (_is_abbreviation(text, word) or self._is_name_within(word, earlier)):
            phrase.leads, phrase.work = "outside", self._name_before(text, word)

    def _is_source(self, word: Word, earlier: Word) -> bool:
        """Whether the word ends the number of a work: "ISO 9001:2015", "[14]", "Standard 63". A label is none."""
        is_numbered = (
            _SOURCE_NUMBER.search(word.text)
            or (word.text == "]" and earlier.text.isdecimal())
            or (word.text.isdecimal() and self._is_instrument(earlier))
        )
        return bool(is_numbered) and earlier.end > 0 and earlier.text not in ("\n", "(", "[")

    def _is_name_within(self, word: Word, earlier: Word) -> bool:
        """Whether the word has a capital that the start of a sentence does not explain."""
        is_within = earlier.text[-1:].isalpha() or earlier.text == ","
        return is_within and bool(self._is_name(word)) and not word.text.endswith(".")

    def _name_before(self, text: str, last: Word) -> str:
        first = last
        for opening, closings in self._vocabulary.quotation_marks.items():  # 《民法典》
            if last.text in closings and (start := text.rfind(opening, max(0, last.start - _REACH), last.start)) >= 0:
                return text[start + 1 : last.start]
        for _ in range(_MOST_WORDS):
            word = self._before(text, first.start)
            if not self._is_name_within(word, self._before(text, word.start)):
                break
            first = word
        return text[first.start : last.end]

    # In the sentence that introduces a list

    def follow_lead_in(self, lead_in: str, phrase: Phrase) -> None:
        """Lead a phrase where its lead-in says: "the following clauses of the Lease"."""
        for words in self._vocabulary.finder("citing_several", "citing_unnumbered").finditer(lead_in):
            announced = Phrase(phrase.mentions, words.start(), words.end())
            self.read_after(lead_in, announced, self._at(lead_in, words.end()))
            if announced.leads in ("named", "outside"):
                phrase.leads, phrase.work = announced.leads, announced.work
            # "Subject to the provisions of Schedule 2, these survive:" does not put the clauses in the schedule.
            if not phrase.scopes and self._vocabulary.lemma(words[0]) == phrase.mentions[0].lemma:
                phrase.scopes, phrase.scope_starts = announced.scopes, (phrase.start,) * len(announced.scopes)
        last = self._before(lead_in, len(lead_in.rstrip(":：—–- \t\n")))
        earlier = self._before(lead_in, last.start)
        is_work = self._is_name(last) and self._is_instrument(last) and "reference_this" not in earlier.lists
        if is_work or self._is_source(last, earlier):  # "The sections below refer to Standard 63:"
            phrase.follows = "source"


def _is_abbreviation(text: str, word: Word) -> bool:
    """ "GDPR", "BeurkG" or "U.S.C.", in a sentence that is not all in capitals."""
    if "-" in word.text or (word.text.endswith(".") and word.text.count(".") == 1):  # a sentence may end on a name
        return False
    has_capitals = word.text[:1].isupper() and sum(map(str.isupper, word.text)) > 1
    return has_capitals and not in_capitals(text[max(0, word.start - _REACH) : word.end + _MOST_WORDS])
