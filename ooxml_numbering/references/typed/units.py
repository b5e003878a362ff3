"""Read one keyword with its number: "clause 4.2(a)", "cláusula quinta", "3 §", "第3条の2"."""

from __future__ import annotations

import re
from functools import lru_cache

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.punctuation import CLOSING_QUOTES, OPENING_QUOTES
from ooxml_numbering.language.scripts import UNSPACED_LETTER, WORD_LETTER
from ooxml_numbering.numbers.cores import CORE, read_core
from ooxml_numbering.references.typed.lexicon import GAP, KEYWORD, Lexicon, Word
from ooxml_numbering.references.typed.mentions import Mention, Rank

_IN_BRACKETS = r"(?:[^()（）\n]|\([^()\n]{1,40}\)){2,200}+"
TITLE = re.compile(rf"\.?{GAP}{{0,4}}+[(（]([{OPENING_QUOTES}\[]?[^\W\d_](?:{_IN_BRACKETS}|{UNSPACED_LETTER}))[)）]")
"""Words in brackets after a number."""

_LIMB = r"[(（](?:[a-z]{1,2}|[ivxl]{3,6}|[A-Z]{1,2}|[IVXL]{3,5}|\d{1,3}[A-Za-z]?|[^\W\d_])[)）]"
_NUMBER = re.compile(
    rf"""(?:[(\[][^\W\d][)\]]?(?={GAP}\[?[\d(]))?  # the optional ending of "Section[s]"
    {GAP}{{0,4}}+\[{{0,2}}(?P<number>
        (?P<head>\d{{1,3}}\.[A-Z](?!\w)|{CORE})(?:\.?[º°ª]|(?<=\d)(?P<ending>[a-z]{{2}}))?(?!{WORD_LETTER}|\.?\d)
        (?P<limbs>(?:(?:\.|{GAP}(?=\([a-z]{{1,4}}\)))?{_LIMB}){{0,8}})
      | (?P<bare>(?:{_LIMB}){{1,8}}|[{OPENING_QUOTES}][^\W\d_][{CLOSING_QUOTES}])
    )\]{{0,2}}""".replace(CORE, f"(?-x:{CORE})"),
    re.VERBOSE,
)
_NUMBER_FIRST = re.compile(r"(?<![\w.])(?:\d{1,4}(?:\.\d{1,3}){0,4}[a-z]?|\(\w{1,3}\))[.'’]? ?(?:[^\W\d]{3,4} )?$")
_TAIL = re.compile(r"\.?[º°ª]?[-‑][A-Z]\b|[-‑:/](\d++)(?:[-‑:/]\d+)*+(?!\.\d)")
"""The rest of "2º-A", "7:400" or "10b-5"."""
_CODE_TAIL = re.compile(rf"\*?\.?{GAP}?\*?\d[\d-]*")
"""The rest of "L. 353-1"."""
_RUNS_ON = re.compile(r"[-‑/:_]\d|,\d++(?!\.\d)|-[A-Z]\b|\.?[_●•]|\.?\[(?![,;. ])|\s?%|\(")
_PLACEHOLDER = re.compile(r"([XYZ])\1+")
_INITIAL = re.compile(r"\w\.")
_LETTER = re.compile(WORD_LETTER)
_LIMB_CORE = re.compile(r"\w+")
_RANKS = {
    "citing_sentence": Rank.SENTENCE,
    "citing_item": Rank.ITEM,
    "citing_subdivision": Rank.SUBDIVISION,
    "citing_article": Rank.ARTICLE,
}
_REACH = 24


class Units:
    def __init__(self, lexicon: Lexicon) -> None:
        self._vocabulary = lexicon.vocabulary
        self._at = lexicon.at

    def around(self, text: str, keyword: Word) -> Mention | None:
        """The mention that has this keyword, or this 第, whichever side its number is on."""
        if _INITIAL.match(text, max(0, keyword.start - 2), keyword.start):  # the S. of "U.S.C."
            return None
        if "citing_after_number" in keyword.lists:
            number = _NUMBER_FIRST.search(text, max(0, keyword.start - _REACH), keyword.start)
            if number and (mention := self.starting(text, self._at(text, number.start()))):
                return mention
        return self.starting(text, keyword)

    def starting(self, text: str, word: Word) -> Mention | None:
        """The mention that starts with this word."""
        if KEYWORD in word.lists or "citing_sentence" in word.lists:
            return self.numbered(text, word.end, word, word.start)
        has_opener, is_unspaced = "number_opener" in word.lists, not self._vocabulary.spaced
        if not (has_opener or is_unspaced or self._vocabulary.number_first):
            return None
        number = _NUMBER.match(text, word.end if has_opener else word.start)
        if number is None:
            return None
        keyword = self._at(text, number.end() + text.startswith((".", "'", "’"), number.end()))
        if fold(keyword.text) in self._vocabulary["ordinal_ending"]:  # 5'inci madde
            keyword = self._at(text, keyword.end)
        if KEYWORD not in keyword.lists or not (is_unspaced or "citing_after_number" in keyword.lists):
            return None
        mention = self._in_figures(text, number, keyword, word.start, keyword.end)
        link = self._at(text, keyword.end)
        if mention and "insertion_link" in link.lists and (inserted := self._at(text, link.end)).text.isnumeric():
            _extend(text, mention, inserted.end, tentative=KEYWORD in self._at(text, inserted.end).lists)
        return mention and _with_title(text, mention)

    def numbered(self, text: str, position: int, keyword: Word, opening: int) -> Mention | None:
        """The number at this position, as one that the keyword cites."""
        number = _NUMBER.match(text, position)
        if number and number[0].rpartition(" ")[2] in self._vocabulary["reference_range"] and " " in number["number"]:
            number = _NUMBER.match(text, position, text.rindex(" ", position, number.end()))  # German "1 bis 3"
        if number and (mention := self._in_figures(text, number, keyword, opening, number.end("number"))):
            touches = mention.start == keyword.end and _LETTER.match(keyword.text[-1:]) is not None
            if len(keyword.text.rstrip(".")) == 1 and (touches or mention.head[:1].isalpha()) and keyword.text != "§":
                return None  # the code "П4", or the initials "S. R."
            mention.tentative |= touches  # "clause11"
            return _with_title(text, mention)
        word = self._at(text, position)
        if "number_word" in word.lists and keyword.end == position:
            return self.numbered(text, word.end, keyword, opening)
        end = self._vocabulary.number_words.end_of(text, word.start) if word.text.isalpha() else None
        if end is None or not read_core(text[word.start : end], self._vocabulary):
            return None
        return _with_title(text, self._new(keyword, opening, (word.start, end), text[word.start : end]))

    def _new(self, keyword: Word, opening: int, span: tuple[int, int], head: str) -> Mention:
        lemma, (start, end) = self._vocabulary.lemma(keyword.text), span
        return Mention(keyword.text, lemma, _rank(keyword.lists), opening, start, end, end, end, head)

    def _in_figures(
        self, text: str, number: re.Match[str], keyword: Word, opening: int, closing: int
    ) -> Mention | None:
        """The mention that a match of ``_NUMBER`` makes, unless its letters are no number."""
        head = number["head"] or ""
        if number["ending"] and number["ending"] not in self._vocabulary["ordinal_ending"]:
            return None
        mention = self._new(keyword, opening, number.span("number"), head)
        mention.closing, mention.stop = closing, max(closing, number.end())
        mention.tentative = _RUNS_ON.match(text, closing) is not None
        if limbs := number["limbs"] or number["bare"]:
            if limbs[0] in OPENING_QUOTES and not starts_small(limbs[1:]):  # alínea "b", but not Exhibit "B"
                return None
            mention.limbs = tuple(_LIMB_CORE.findall(limbs))
        tail = _TAIL.match(text, number.end("head")) if head[:1].isdecimal() and "." not in head else None
        if tail and not (head.isdecimal() and _is_range(head, tail, keyword)):
            _extend(text, mention, tail.end(), tentative=tail[0][-1].isdigit())
        elif not head and mention.rank is Rank.ARTICLE:  # المادة (5) is article 5, but "this Article (a)" has none
            mention.head, mention.limbs = mention.limbs[0], mention.limbs[1:]
            return mention if mention.head.isdecimal() else None
        elif head and not head[0].isdigit():
            return self._in_letters(text, mention)
        return mention

    def _in_letters(self, text: str, mention: Mention) -> Mention | None:
        head, readings = mention.head, read_core(mention.head, self._vocabulary)
        if not readings or "Text" in readings[0].family or text.startswith(("'", "’"), mention.end):  # O'Hare
            return None
        if starts_small(head):  # a word, unless the keyword is one for letters: "lit. a"
            mention.head, mention.limbs = "", (head, *mention.limbs)
            mention.stop += text.startswith(")", mention.stop)
            return mention if mention.rank is Rank.ITEM else None
        if len(head) == 1 and (tail := _CODE_TAIL.match(text, mention.stop)):
            _extend(text, mention, tail.end(), tentative=True)
        # In "in this section I set out" and "with the SEC. A copy", the letter opens a sentence.
        may_end_one = starts_small(mention.word) or (mention.word.isupper() and mention.word.endswith("."))
        is_word = len(head) == 1 and may_end_one and starts_small(text[mention.end : mention.end + 2])
        mention.tentative |= bool(is_word or _PLACEHOLDER.fullmatch(head))
        return mention


@lru_cache(maxsize=256)
def _rank(lists: frozenset[str]) -> Rank:
    return next((rank for name, rank in _RANKS.items() if name in lists), Rank.CLAUSE)


def _is_range(head: str, tail: re.Match[str], keyword: Word) -> bool:
    """As "Sections 3-5" is."""
    return "citing_several" in keyword.lists and tail[0] == f"-{tail[1]}" and int(tail[1][:9]) > int(head)


def _extend(text: str, mention: Mention, end: int, *, tentative: bool) -> None:
    mention.end = mention.closing = mention.stop = end
    mention.head, mention.tentative = text[mention.start : end], tentative


def _with_title(text: str, mention: Mention) -> Mention:
    if title := TITLE.match(text, mention.stop):
        mention.title, mention.stop, mention.tentative = title[1], title.end(), False
    return mention
