"""Read the numbers of a typed reference: "paragraphs 2.1 to 2.4", "§ 5 Abs. 2", "第3条第2項", "3. maddesi"."""

from __future__ import annotations

import re
from functools import lru_cache

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.vocabulary import WORD_LETTER, Vocabulary
from ooxml_numbering.numbers.cores import CORE, read_core
from ooxml_numbering.references.typed.lexicon import CITING, GAP, KEYWORD, Word, lexicon_of
from ooxml_numbering.references.typed.mentions import Mention, Phrase, Rank
from ooxml_numbering.references.typed.owners import PLACING, SCOPES, TITLE, Owners

_LIMB = r"[(（](?:[a-z]{1,2}|[ivxl]{3,6}|[A-Z]{1,2}|[IVXL]{3,5}|\d{1,3}[A-Za-z]?|[^\W\d_])[)）]"
_LIMBS = rf"(?:(?:\.|{GAP}(?=\([a-z]{{1,4}}\)))?{_LIMB}){{0,8}}"
_NUMBER = re.compile(
    rf"(?:[(\[]s[)\]]?)?{GAP}{{0,4}}+\[{{0,2}}(?P<number>(?P<head>\d{{1,3}}\.[A-Z](?!\w)|{CORE})(?:\.?[º°ª]|(?<=1)(?:er|re))?"
    rf"(?!{WORD_LETTER}|\.?\d)(?P<limbs>{_LIMBS})|(?P<bare>(?:{_LIMB}){{1,8}}))\]{{0,2}}"
)
_NUMBER_FIRST = re.compile(r"(?<![\w.])(?:\d{1,4}(?:\.\d{1,3}){0,4}[a-z]?|\(\w{1,3}\))[.'’]? ?(?:[^\W\d]{3,4} )?$")
_PLAIN_WORDS = re.compile(r"[A-Za-z]++(?:[,;:)]|\.$| (?![ivx]+\b)([a-z]{2,}+) (?!\d))")
_SPACED = re.compile(WORD_LETTER)
_INITIAL = re.compile(r"\w\.")
_TAIL = re.compile(r"\.?[º°ª]?[-‑][A-Z]\b|[-‑:/](\d++)(?:[-‑:/]\d+)*+(?!\.\d)")
"""The rest of "2º-A", "7:400" or "14-3"."""
_LIMB_CORE = re.compile(r"\w+")
_RUNS_ON = re.compile(r"[-‑/:_,]\d|\.?[_●•]|\.?\[|\s?%|\(")
_CODE_NUMBER = re.compile(rf"\*?\.?{GAP}?\*?\d[\d-]*")
_PLACEHOLDER = re.compile(r"([XYZ])\1+")
_COMMAS = frozenset(",、，·ㆍ")
_ENDS = frozenset({"", ".", ")"})
_DASHES = frozenset("-‑–—~～〜")
_RANKS = {
    "citing_sentence": Rank.SENTENCE,
    "citing_item": Rank.ITEM,
    "citing_subdivision": Rank.SUBDIVISION,
    "citing_article": Rank.ARTICLE,
}
_UNITS = frozenset({KEYWORD, "citing_sentence"})
_LONGEST_LIST = 60
_REACH = 24


@lru_cache(maxsize=64)
def mention_grammar(vocabulary: Vocabulary, keyword_lists: tuple[str, ...] = CITING) -> MentionGrammar:
    return MentionGrammar(vocabulary, keyword_lists)


class MentionGrammar:
    """Reads references with the words of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary, keyword_lists: tuple[str, ...]) -> None:
        self.lexicon = lexicon_of(vocabulary, keyword_lists)
        self.owners = Owners(vocabulary, self.lexicon)
        self.openers = self.lexicon.keywords | vocabulary["number_opener"]
        """The words at which ``read`` may find a reference."""
        if keyword_lists == CITING and vocabulary["number_opener"]:  # 条 is found by the 第 before it
            self.openers -= {word for word in self.lexicon.keywords if len(word) == 1 and word.isalpha()}
        self._vocabulary = vocabulary
        self._at = self.lexicon.at

    def read(self, text: str, position: int) -> Phrase | None:
        """The reference whose first keyword starts at this position, if there is one."""
        plain = None if self._vocabulary.number_first else _PLAIN_WORDS.match(text, position)
        if plain and not (plain[1] and self._vocabulary.number_words.end_of(text, plain.start(1))):
            return None  # most keywords have no number: "this clause applies"
        word = self._at(text, position)
        read = self._unit(text, self._number_before(text, word)) if "citing_after_number" in word.lists else None
        read = read or self._unit(text, word)
        if read is None or read[0].rank is Rank.SENTENCE or _INITIAL.match(text, max(0, position - 2), position):
            return None
        return self.read_on(text, *read)

    def read_on(self, text: str, first: Mention, end: int) -> Phrase | None:
        """The reference that opens with this mention."""
        phrase = Phrase([first], first.opening, end)
        last, following = first, self._at(text, end)
        for _ in range(_LONGEST_LIST):
            if not (later := self._read_next(text, phrase, last, following)):
                break
            last, following = later, self._at(text, phrase.end)
        if last is not first:
            phrase.mentions = [each for each in dict.fromkeys(map(_labelled, phrase.mentions)) if each]
        self.owners.read_after(text, phrase, following)
        if last.tentative and last.joined == "list" and text.endswith(", ", 0, last.start) and not phrase.leads:
            phrase.mentions = [each for each in phrase.mentions if each is not last]  # "clause 5, 30 days after"
        self.owners.read_before(text, phrase, first)
        if first.rank is Rank.ITEM and first.is_relative and not (first.holder or phrase.says_where or phrase.scopes):
            return None  # "Nr. 5" alone may number anything
        return phrase if phrase.mentions else None

    # One word with its number

    def _number_before(self, text: str, word: Word) -> Word:
        """Where the number of "3 §" or "3'üncü madde" starts."""
        number = _NUMBER_FIRST.search(text, max(0, word.start - _REACH), word.start)
        return self._at(text, number.start()) if number else word

    def _unit(self, text: str, word: Word) -> tuple[Mention, int] | None:
        """The keyword and number that start with this word, in either order, and where they end."""
        if not word.lists.isdisjoint(_UNITS):
            return self.numbered(text, word.end, word, word.start)
        has_opener = "number_opener" in word.lists
        if not (has_opener or self._vocabulary.number_first or not self._vocabulary.spaced):
            return None
        number = _NUMBER.match(text, word.end if has_opener else word.start)
        if number is None:
            return None
        keyword = self._at(text, number.end() + text.startswith((".", "'", "’"), number.end()))
        if fold(keyword.text) in self._vocabulary["ordinal_ending"]:
            keyword = self._at(text, keyword.end)
        follows_number = "citing_after_number" in keyword.lists or not self._vocabulary.spaced  # 第2条3項
        if KEYWORD not in keyword.lists or not (has_opener or follows_number):
            return None
        read = self._mention(text, number, keyword, word.start, keyword.end)
        link = self._at(text, keyword.end)
        if read and "insertion_link" in link.lists and (inserted := self._at(text, link.end)).text.isnumeric():
            mention = read[0]  # 第3条の2 is the article inserted after 第3条
            mention.tentative = KEYWORD in self._at(text, inserted.end).lists
            mention.head, mention.end, mention.closing = text[mention.start : inserted.end], inserted.end, inserted.end
            return mention, _read_title(text, mention, inserted.end)
        return read

    def numbered(self, text: str, position: int, keyword: Word, opening: int) -> tuple[Mention, int] | None:
        """The number at this position, as one that the keyword cites."""
        number = _NUMBER.match(text, position)
        if number and " " in number[0].strip() and number[0].rpartition(" ")[2] in self._vocabulary["reference_range"]:
            number = _NUMBER.match(text, position, text.rindex(" ", position, number.end()))  # German "1 bis 3"
        if number and (read := self._mention(text, number, keyword, opening, number.end("number"))):
            if number.start("number") == keyword.end and _SPACED.match(keyword.text[-1:]):  # "clause11"
                read[0].tentative = True
                if len(keyword.text) == 1:  # the code "П4"
                    return None
            # The S. of a name or of "U.S.C." is no keyword.
            return read if not (read[0].head[:1].isalpha() and _INITIAL.fullmatch(keyword.text)) else None
        word = self._at(text, position)
        if "number_word" in word.lists and keyword.end == position:
            return self.numbered(text, word.end, keyword, opening)
        return self._in_words(text, word.start, keyword, opening) if word.text.isalpha() else None

    def _in_words(self, text: str, start: int, keyword: Word, opening: int) -> tuple[Mention, int] | None:
        """As in "Article Fourth" and "cláusula décima tercera"."""
        end = self._vocabulary.number_words.end_of(text, start)
        if end is None or not read_core(text[start:end], self._vocabulary):
            return None
        mention = self._new(keyword, opening, end, (start, end), text[start:end], ())
        mention.is_in_words = True
        return mention, _read_title(text, mention, end)

    def _mention(
        self, text: str, number: re.Match[str], keyword: Word, opening: int, closing: int
    ) -> tuple[Mention, int] | None:
        head, limbs, span = number["head"] or "", number["limbs"] or number["bare"], number.span("number")
        mention = self._new(keyword, opening, closing, span, head, tuple(_LIMB_CORE.findall(limbs)) if limbs else ())
        end = max(closing, number.end())
        if head.isdecimal() and (tail := _TAIL.match(text, number.end("head"))) and not _is_range(head, tail, keyword):
            closing = end = mention.closing = mention.end = tail.end()
            mention.head, mention.tentative = text[mention.start : end], tail[0][-1].isdigit()
        elif not head and mention.rank is Rank.ARTICLE:  # المادة (5) is article 5, but "this Article (a)" has none
            if not mention.limbs[0].isdecimal():
                return None
            mention.head, mention.limbs = mention.limbs[0], mention.limbs[1:]
        elif head and not head[0].isdigit():
            if not (readings := read_core(head, self._vocabulary)) or "Text" in readings[0].family:
                return None
            if starts_small(head):  # a word, unless the keyword is one for letters: "lit. a"
                if mention.rank is not Rank.ITEM:
                    return None
                mention.head, mention.limbs, end = "", (head, *mention.limbs), end + text.startswith(")", end)
            elif len(head) == 1 and (code := _CODE_NUMBER.match(text, end)):  # "article L. 353-1"
                mention.tentative, mention.end, mention.closing = True, code.end(), code.end()
                mention.head = text[mention.start : code.end()]
                return mention, code.end()
            mention.tentative = bool(_PLACEHOLDER.fullmatch(head)) or (head == "I" and keyword.text.islower())
        after_title = _read_title(text, mention, end)
        mention.tentative = not mention.title and (mention.tentative or _RUNS_ON.match(text, closing) is not None)
        return mention, after_title

    def _new(
        self, keyword: Word, opening: int, closing: int, span: tuple[int, int], head: str, limbs: tuple[str, ...]
    ) -> Mention:
        lemma = self._vocabulary.lemma(keyword.text)
        return Mention(keyword.text, lemma, _rank(keyword.lists), opening, closing, *span, head, limbs)

    # What follows it

    def _read_next(self, text: str, phrase: Phrase, last: Mention, word: Word) -> Mention | None:
        """Take in the mention after ``last``: the next of a list, a finer unit, or the clause that holds it."""
        if word.text == "." and starts_small(text[word.end : word.end + 2]):  # "п. 4.1. и 4.2."
            word = self._at(text, word.end)
        has_comma = word.text in _COMMAS
        if has_comma:
            word = self._at(text, word.end)
        elif not (word.lists or word.text in _DASHES or word.text[:1].isdigit() or word.text == "("):
            return None
        if "reference_in" in word.lists and self._names_other_scope(text, word, last):
            return None
        if word.text in _DASHES or "reference_joiner" in word.lists or "reference_range" in word.lists:
            is_range = word.text in _DASHES or "reference_range" in word.lists
            return self._read_listed(text, phrase, last, self._at(text, word.end), is_range=is_range)
        links, noun = self.owners.links(text, word)
        is_unit = not links or ("reference_of" in links and noun.lists.isdisjoint(SCOPES))
        read = self._unit(text, noun) if is_unit else None
        if read is None or not (links or _nests(last, read[0], has_comma=has_comma)):
            return self._read_listed(text, phrase, last, word, is_range=False) if has_comma else None
        mention, phrase.end = read
        mention.is_this = "reference_this" in links
        inner = last.outermost
        is_unspaced = bool(links) and not self._vocabulary.spaced  # 第5条の第2項 goes from the outside in
        if (links and not is_unspaced) or _holds(mention, inner):
            for outermost in [each.outermost for each in phrase.mentions]:
                if outermost is inner or (outermost.lemma != mention.lemma and outermost.rank >= mention.rank):
                    outermost.holder = mention
        else:
            finest = phrase.mentions[-1]
            mention.holder, mention.joined, phrase.mentions[-1] = finest, finest.joined, mention
        return mention

    def _names_other_scope(self, text: str, link: Word, last: Mention) -> bool:
        """ "Annex 3 to Schedule 2" is no range."""
        noun = self._at(text, link.end)
        return not noun.lists.isdisjoint(SCOPES) and self._vocabulary.lemma(noun.text) != last.lemma

    def _read_listed(self, text: str, phrase: Phrase, last: Mention, word: Word, *, is_range: bool) -> Mention | None:
        read = self._unit(text, self._at(text, word.end) if "reference_the" in word.lists else word)
        if read is None:
            keyword = Word(last.word, -1, -1, self._at(last.word, 0).lists)
            read = self.numbered(text, word.start - text.endswith(" ", 0, word.start), keyword, word.start)
            if read is None:
                return None
            after = self._at(text, read[1])
            is_clear = "citing_several" in keyword.lists or (
                not text.endswith(", ", 0, word.start) and (after.text in _ENDS or bool(after.lists & PLACING))
            )
            if not _continues(last, read[0], is_clear=is_clear):
                return None
            if text[read[0].end - 1] == "°" != text[last.end - 1]:  # "l'article 1, 2°" narrows the citation down
                return None
            # A hyphen joins two clauses in 2.1-2.4, and is part of one number in 1.897-2.
            last.tentative &= not (is_range and "." in read[0].head)
            read[0].tentative |= last.tentative
        mention, phrase.end = read
        mention.joined = "range" if is_range else "list"
        # In "§ 5 Abs. 1 und Abs. 2" both are in § 5.
        peer = next((each for each in last.lineage() if each.lemma == mention.lemma), None)
        if peer and peer.holder and peer.holder.start < peer.start:
            mention.holder = peer.holder
        phrase.mentions.append(mention)
        return mention


@lru_cache(maxsize=256)
def _rank(lists: frozenset[str]) -> Rank:
    return next((rank for name, rank in _RANKS.items() if name in lists), Rank.CLAUSE)


def _is_range(head: str, tail: re.Match[str], keyword: Word) -> bool:
    """As "Sections 3-5" is."""
    return "citing_several" in keyword.lists and tail[0] == f"-{tail[1]}" and int(tail[1][:9]) > int(head)


def _read_title(text: str, mention: Mention, end: int) -> int:
    title = TITLE.match(text, end)
    mention.title = title[1] if title else ""
    return title.end() if title else end


def _labelled(mention: Mention) -> Mention | None:
    """The mention without the sentences that it counts, for "Satz 2" has no label."""
    labelled = [each for each in mention.lineage() if each.rank is not Rank.SENTENCE]
    for inner, outer in zip(labelled, [*labelled[1:], None], strict=False):
        inner.holder = outer
    return labelled[0] if labelled else None


def _nests(last: Mention, mention: Mention, *, has_comma: bool) -> bool:
    """Whether one of two mentions side by side is within the other: "Article IV, Section 2"."""
    if any(each.lemma == mention.lemma for each in last.lineage()):
        return False
    if _holds(mention, last.outermost):
        return not (has_comma and "." in last.head)
    return "." not in mention.head and (mention.rank is not Rank.ARTICLE or last.rank is Rank.ARTICLE)


def _holds(later: Mention, earlier: Mention) -> bool:
    """Whether they go from the inside out, as "khoản 2 Điều 5" does. In "Abs. 2 Ziffer 3" the Ziffer is an item."""
    return later.rank < earlier.rank and (earlier.rank, later.rank) != (Rank.SUBDIVISION, Rank.CLAUSE)


def _continues(last: Mention, mention: Mention, *, is_clear: bool) -> bool:
    """Whether a number with no keyword of its own belongs to the list. A bare "(b)" is given its stem."""
    if mention.head:
        mention.tentative |= ("." in mention.head) != ("." in last.head) or not (is_clear or "." in mention.head)
        return mention.head[0].isdigit() == last.head[:1].isdigit()
    for depth in reversed(range(len(last.limbs))):
        if _comes_after(last.limbs[depth], mention.limbs[0]):
            mention.head, mention.limbs = last.head, last.limbs[:depth] + mention.limbs
            mention.tentative |= not is_clear  # it may be the next item of the sentence's own list
            return True
    return False


def _comes_after(earlier: str, later: str) -> bool:
    return any(
        one.family == other.family and one.ordinal < other.ordinal < one.ordinal + 8
        for one in read_core(earlier)
        for other in read_core(later)
    )
