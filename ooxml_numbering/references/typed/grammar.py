"""Read a typed reference whole: its list of numbers, the units that hold them, and whose they are."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import product

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.punctuation import COMMAS
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.numbers.cores import read_core
from ooxml_numbering.references.typed.lexicon import CITING, PLACING, SCOPES, Word, lexicon_of
from ooxml_numbering.references.typed.mentions import Mention, Phrase, Rank
from ooxml_numbering.references.typed.owners import Owners
from ooxml_numbering.references.typed.units import Units

_PLAIN_WORDS = re.compile(r"[A-Za-z]++(?:[,;:)]|\.$| (?![ivx]+\b)([a-z]{2,}+) (?!\d))")
"""A shortcut for most keywords, which have no number: "this clause applies"."""
_COMMAS = frozenset((*COMMAS, "·", "ㆍ"))
_DASHES = frozenset("-‑–—~～〜")
_SQUARE_BRACKETS = ("[", "]")
_MOST_BRACKETS = 3
_LONGEST_LIST = 60


@lru_cache(maxsize=64)
def mention_grammar(vocabulary: Vocabulary, keyword_lists: tuple[str, ...] = CITING) -> MentionGrammar:
    return MentionGrammar(vocabulary, keyword_lists)


class MentionGrammar:
    """Reads references with the words of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary, keyword_lists: tuple[str, ...]) -> None:
        self.lexicon = lexicon = lexicon_of(vocabulary, keyword_lists)
        self.units, self.owners = Units(lexicon), Owners(lexicon)
        self.openers = lexicon.keywords | vocabulary["number_opener"]
        """The words at which ``read`` may find a reference."""
        if keyword_lists == CITING and vocabulary["number_opener"]:  # 条 is found by the 第 before it
            self.openers -= {word for word in lexicon.keywords if len(word) == 1 and word.isalpha()}
        self._vocabulary = vocabulary
        self._units_of_measure = (vocabulary["time_unit"] | vocabulary["amount_unit"]) - {"only", "no"}
        self._at = lexicon.at

    def read(self, text: str, position: int) -> Phrase | None:
        """The reference whose first keyword starts at this position, if there is one."""
        plain = None if self._vocabulary.number_first else _PLAIN_WORDS.match(text, position)
        if plain and not (plain[1] and self._vocabulary.number_words.end_of(text, plain.start(1))):
            return None
        first = self.units.around(text, self._at(text, position))
        return self.read_on(text, first) if first and first.rank is not Rank.SENTENCE else None

    def read_bare(self, text: str, position: int, keyword: str = "") -> Phrase | None:
        """The reference that opens with the number at this position, read as if it had this keyword."""
        if self.units.starting(text, self._at(text, position)):  # its own keyword follows, as in "3 §"
            return None
        first = self.units.numbered(text, position, Word(keyword, -1, -1, self._at(keyword, 0).lists), position)
        return self.read_on(text, first) if first else None

    def ends_number(self, text: str, mention: Mention) -> bool:
        """Whether what follows cannot be counted or measured by the number, as "days" and "%" can."""
        word = self._at(text, mention.stop)
        if mention.title or word.lists & PLACING or fold(word.text) in self.lexicon.common:
            return True
        return not (word.text[:1].isalnum() or word.text in ("%", "°", "€", "×"))

    def read_on(self, text: str, first: Mention) -> Phrase | None:
        """The reference that opens with this mention."""
        mentions, last, following = [first], first, self._at(text, first.stop)
        for _ in range(_LONGEST_LIST):
            if not (later := self._read_next(text, mentions, last, following)):
                break
            last, following = later, self._at(text, later.stop)
        if last is not first:
            mentions = [each for each in dict.fromkeys(map(_labelled, mentions)) if each] or [first]
        phrase = Phrase(mentions, first.opening, last.stop)
        self.owners.read_after(text, phrase, following)
        if last.tentative and last in mentions[1:] and text.endswith((", ", "; "), 0, last.start) and not phrase.leads:
            mentions.remove(last)  # "clause 5, 30 days after"
        self.owners.read_before(text, phrase, first)
        if first.rank is Rank.ITEM and first.is_relative and not (first.holder or phrase.says_where or phrase.scopes):
            return None  # "Nr. 5" alone may number anything
        return phrase

    def _read_next(self, text: str, mentions: list[Mention], last: Mention, word: Word) -> Mention | None:
        """Take in the mention after ``last``: the next of a list, a finer unit, or the clause that holds it."""
        if word.text == "." and starts_small(text[word.end : word.end + 2]):  # "п. 4.1. и 4.2."
            word = self._at(text, word.end)
        word = self._unbracketed(text, word)
        if has_comma := word.text in _COMMAS or (word.text == ";" and "citing_several" in self._at(last.word, 0).lists):
            word = self._unbracketed(text, self._at(text, word.end))
        is_range = word.text in _DASHES or "reference_range" in word.lists
        if is_range or "reference_joiner" in word.lists:
            word = self._unbracketed(text, self._at(text, word.end))
            if is_range and word.lists & SCOPES and self._vocabulary.lemma(word.text) != last.lemma:
                return None  # "Annex 3 to Schedule 2"
            return self._read_listed(text, mentions, last, word, is_range=is_range)
        may_be_number = word.text[:1].isdigit() or word.text == "(" or (has_comma and not starts_small(word.text[1:]))
        if not (word.lists or may_be_number):
            return None
        links, noun = self.lexicon.links(text, word)
        is_of = "reference_of" in links and noun.lists.isdisjoint(SCOPES)
        mention = self.units.starting(text, noun) if is_of or not links else None
        # In "пп. 14 п. 2", two forms of one word name a point and its sub-point.
        is_of |= bool(mention and not has_comma and mention.lemma == last.lemma and mention.word in last.word[1:])
        if mention is None or not (is_of or _nests(last, mention, has_comma=has_comma)):
            return self._read_listed(text, mentions, last, word, is_range=False) if has_comma else None
        mention.is_this = "reference_this" in links
        inner = last.outermost
        if (is_of and self._vocabulary.spaced) or _holds(mention, inner):  # but 第5条の第2項 goes from the outside in
            for outermost in [each.outermost for each in mentions]:
                if outermost is inner or (outermost.lemma != mention.lemma and outermost.rank >= mention.rank):
                    outermost.holder = mention
        else:
            mention.holder, mention.joined, mentions[-1] = mentions[-1], mentions[-1].joined, mention
        return mention

    def _unbracketed(self, text: str, word: Word) -> Word:
        """The first word that is no square bracket. A form puts them around optional members: "1.1[, 2.1] and 3"."""
        for _ in range(_MOST_BRACKETS):
            if word.text in _SQUARE_BRACKETS:
                word = self._at(text, word.end)
        return word

    def _read_listed(
        self, text: str, mentions: list[Mention], last: Mention, word: Word, *, is_range: bool
    ) -> Mention | None:
        mention = self.units.starting(text, self._at(text, word.end) if "reference_the" in word.lists else word)
        mention = mention or self._read_member(text, last, word, is_range=is_range)
        if mention is None:
            return None
        mention.joined = "range" if is_range else "list"
        # In "§ 5 Abs. 1 und Abs. 2" both are in § 5.
        peer = next((each for each in last.lineage() if each.lemma == mention.lemma), None)
        if peer and peer.holder and peer.holder.start < peer.start:
            mention.holder = peer.holder
        mentions.append(mention)
        return mention

    def _read_member(self, text: str, last: Mention, word: Word, *, is_range: bool) -> Mention | None:
        """A later number of a list that has no keyword of its own."""
        keyword = Word(last.word, -1, -1, self._at(last.word, 0).lists)
        mention = self.units.numbered(text, word.start, keyword, word.start)
        if mention is None or text[mention.end - 1] == "°" != text[last.end - 1]:  # "l'article 1, 2°" is no list
            return None
        after = self._at(text, mention.stop)
        if fold(after.text) in self._units_of_measure and not mention.limbs:
            return None
        has_joiner, is_several = not text.endswith((", ", "; "), 0, word.start), "citing_several" in keyword.lists
        if mention.head:
            is_alike = ("." in mention.head) == ("." in last.head)
            signs = (has_joiner or after.text in _COMMAS) + is_several + is_alike + ("." in mention.head)
            is_clear = bool(mention.title) or signs + 2 * self.ends_number(text, mention) > 2
        else:  # a bare "(b)" may be the next item of the sentence's own list
            is_clear = is_several or (has_joiner and (after.text in ("", ".", ")") or bool(after.lists & PLACING)))
        if not _continues(last, mention):
            return None
        # A hyphen joins two clauses in 2.1-2.4, and is part of one number in 1.897-2.
        last.tentative &= not (is_range and mention.head != last.head and ("." in mention.head) == ("." in last.head))
        mention.tentative |= last.tentative or not is_clear
        return mention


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


def _continues(last: Mention, mention: Mention) -> bool:
    """Whether a number with no keyword of its own belongs to the list. A bare "(b)" is given its stem."""
    if mention.head:
        return mention.head[0].isdigit() == last.head[:1].isdigit()
    for depth in reversed(range(len(last.limbs))):
        if _comes_after(last.limbs[depth], mention.limbs[0]):
            mention.head, mention.limbs = last.head, last.limbs[:depth] + mention.limbs
            return True
    return False


def _comes_after(earlier: str, later: str) -> bool:
    pairs = product(read_core(earlier), read_core(later))
    return any(one.family == other.family and one.ordinal < other.ordinal < one.ordinal + 8 for one, other in pairs)
