"""Read whose clause a reference cites, from the words on each side of it.

After it stand "above", "of Schedule 3", "BGB" or "của Luật này", and before it "this", "Core Terms" or "本法".
"""

from __future__ import annotations

import re

from ooxml_numbering.language.letter_case import in_capitals, is_acronym, starts_small
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, COMMAS, DASHES, marks
from ooxml_numbering.numbers.cores import read_core
from ooxml_numbering.references.typed.lexicon import GAP, KEYWORD, SCOPES, Lexicon, Word
from ooxml_numbering.references.typed.mentions import Follows, Leads, Mention, Phrase, direction_of
from ooxml_numbering.references.typed.units import TITLE

_NOUNS = frozenset({"other_instrument", "reference_own", "reference_elsewhere"})
"""The lists of words that name a whole work."""
_YEAR = re.compile(r"(?:19|20)\d\d")
_CLOSES = re.compile(rf"{GAP}*(?:[{marks('.;')})）\n]|$)")
_ASIDE = re.compile(r"\[[^\[\]\n]{3,100}\]|\((?:[^()\n]|\([^()\n]{1,40}\)){1,200}+\)")
_FINE_UNITS = frozenset({"citing_subdivision", "citing_item", "citing_sentence"})
_PASSED_OVER = _FINE_UNITS | {"reference_onward", "number_word"}
_TITLE_END = re.compile(rf"(?:[(（][^()（）\n]{{2,100}}[)）])?[{marks(',')}]? ?$")
_SOURCE_NUMBER = re.compile(r"\d{3}|\d[-:/]\d|\d[^\W\d_]")
_SEPARATORS = frozenset(marks(",") + DASHES + ":(（")
_NAMES_ONE = frozenset({"reference_the", "reference_in", "reference_of", "reference_joiner"})
_REACH = 120
_MOST_WORDS = _MARGIN = 8


class Owners:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._vocabulary = lexicon.vocabulary
        self._at, self._before, self._is_name = lexicon.at, lexicon.before, lexicon.vocabulary.is_name

    def read_after(self, text: str, phrase: Phrase, word: Word) -> None:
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
            self._read_work_after(text, phrase, word, has_comma=has_comma)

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

    def _read_work_after(self, text: str, phrase: Phrase, word: Word, *, has_comma: bool) -> None:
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
        name = self._name_from(text, noun, may_hold_and="reference_of" not in links or bool(phrase.scopes))
        phrase.leads = self._whose(text, phrase, links, name, has_comma=has_comma)
        phrase.work = text[noun.start : name[-1].end] if phrase.leads else ""

    def _whose(self, text: str, phrase: Phrase, links: frozenset[str], name: list[Word], *, has_comma: bool) -> Leads:
        noun, is_of = name[0], "reference_of" in links
        if "reference_this" in links:
            return "here" if is_of or phrase.scopes else ""
        if not has_comma and (is_of or noun.lists & _NOUNS or KEYWORD in noun.lists) and self._is_this(text, noun):
            return "here"
        if "reference_own" in noun.lists and not has_comma:
            is_whole = len(name) == 1 and "reference_about" not in self._at(text, noun.end).lists
            return "named" if is_whole else "outside"
        if is_of:
            return "named" if "reference_the" in links and len(name) == 1 else "outside"
        # After a comma, a name that a verb follows is the subject of the sentence, unless it ends in a statute's year.
        is_subject = has_comma and not (_CLOSES.match(text, name[-1].end) or _YEAR.fullmatch(name[-1].text))
        if phrase.mentions[0].is_this or is_subject:
            return ""
        if self._is_name(noun.text) is False and links:  # "in order to"
            return "outside" if self._lexicon.has_ending(noun) else ""
        words = name[:1] if self._is_name(noun.text) is False else name
        # After a schedule's number it is the schedule's title, and after "SECTION 7" a plain word.
        is_short_name = _is_abbreviation(text, noun) and not (phrase.scopes or in_capitals(phrase.mentions[0].word))
        return "outside" if is_short_name or any(map(self._lexicon.is_instrument, words)) else ""

    def _name_from(self, text: str, first: Word, *, may_hold_and: bool) -> list[Word]:
        """The words of a name: "Sale of Goods Act 1979"."""
        name = [first]
        while len(name) < _MOST_WORDS:
            word = self._at(text, name[-1].end)
            if "reference_of" in word.lists or word.text == "-" or (may_hold_and and "reference_joiner" in word.lists):
                word = self._at(text, word.end)
            if not (self._is_name(word.text) or _YEAR.fullmatch(word.text)):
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

    def read_before(self, text: str, phrase: Phrase, first: Mention) -> None:
        word = self._before(text, phrase.start)
        first.tentative |= word.text in ("-", "‑") and word.end == phrase.start  # "cross-section 5"
        if "reference_in" in word.lists and "reference_range" not in word.lists and not phrase.says_where:
            phrase.direction = direction_of(self._before(text, word.start).lists)  # "referred to above in clause 4"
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
                self._read_work_before(text, phrase, word, is_in_capitals=bool(in_capitals(first.word)))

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
            word = self._before(text, word.start) if "number_opener" in word.lists else word
        return word

    def _before_title(self, text: str, word: Word) -> Word:
        """The word itself, or the one before the comma or the words in brackets that it ends."""
        if word.text not in (*COMMAS, ")", "）"):
            return word
        title = _TITLE_END.search(text, max(0, word.end - _REACH), word.end)
        return self._before(text, title.start()) if title else word

    def _read_work_before(self, text: str, phrase: Phrase, word: Word, *, is_in_capitals: bool) -> None:
        if "reference_of" in word.lists and not self._vocabulary.spaced:  # 本契約の第5条
            word = self._before(text, word.start)
        if word.text in _SEPARATORS:
            phrase.follows = self._pinned_down(text, phrase, word)
            return
        if self._lexicon.is_instrument(named := self._before_title(text, word)):  # "the Act (as amended) section 5"
            word = named
        is_noun = not word.lists.isdisjoint(_NOUNS) or self._lexicon.has_ending(word)
        if "reference_here" in word.lists and not is_noun:
            phrase.leads = "here"
        if phrase.leads or (starts_small(word.text) and not is_noun):
            return
        earlier = self._before(text, word.start)
        if "reference_this" in earlier.lists and word.lists:
            phrase.leads, phrase.work = "here", word.text
        elif self._is_source(word, earlier):
            phrase.follows = "source"
        elif is_noun or (not is_in_capitals and (_is_abbreviation(text, word) or self._is_name_within(word, earlier))):
            phrase.leads = "named" if "reference_own" in word.lists else "outside"
            phrase.work = self._name_up_to(text, word)

    def _pinned_down(self, text: str, phrase: Phrase, separator: Word) -> Follows:
        """What stands before the comma in "see the Style Guide, Section 2.7.", where no verb follows."""
        word = self._before(text, separator.start)
        if starts_small(word.text) and not word.lists:
            return ""
        earlier = self._before(text, word.start)
        is_last = text.startswith(",", phrase.end) or _CLOSES.match(text, phrase.end) is not None
        if self._is_source(word, earlier) and (is_last or not _YEAR.fullmatch(word.text)):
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
        opening = self._before(text, word.end - len(self._name_up_to(text, word)))
        has_no_article = self._vocabulary["reference_the"] and _NAMES_ONE.isdisjoint(opening.lists)
        goes_on = phrase.mentions[1:] or text.startswith(",", phrase.end)
        return bool(has_no_article and goes_on and starts_small(opening.text))

    def read_lead_in(self, lead_in: str, phrase: Phrase) -> None:
        """Lead a phrase where its lead-in says: "the following clauses of the Lease", "these refer to Standard 63"."""
        for words in self._vocabulary.finder("citing_several", "citing_unnumbered").finditer(lead_in):
            announced = Phrase(phrase.mentions, words.end(), words.end())
            self.read_after(lead_in, announced, self._at(lead_in, words.end()))
            if announced.leads in ("named", "outside"):
                phrase.leads, phrase.work = announced.leads, announced.work
            # "Subject to the provisions of Schedule 2, these survive:" does not put the clauses in the schedule.
            if not phrase.scopes and self._vocabulary.lemma(words[0]) == phrase.mentions[0].lemma:
                phrase.scopes, phrase.scope_starts = announced.scopes, (phrase.start,) * len(announced.scopes)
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

    def _name_up_to(self, text: str, last: Word) -> str:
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


def _is_abbreviation(text: str, word: Word) -> bool:
    """Whether the word is like "GDPR", "BeurkG" or "U.S.C.", in a sentence that is not all in capitals."""
    if "-" in word.text or (word.text.endswith(".") and word.text.count(".") == 1):  # a sentence may end on a name
        return False
    if "reference_joiner" in word.lists:  # [this] OR [that]
        return False
    return is_acronym(word.text) and not in_capitals(text[max(0, word.start - _REACH) : word.end + _MARGIN])
