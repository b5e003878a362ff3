"""Read typed references such as "paragraphs 2.1 to 2.4 of Schedule 3" out of a paragraph's words."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.numbers.markers import CORE, read_core
from ooxml_numbering.numbers.numerals.east_asian import HAN_SIGNS
from ooxml_numbering.references.typed.keywords import CITING, HAN_OPENER, is_han

_GAP = r"[ \xa0\u2000-\u200f\u202f]"
_SPACE = rf"{_GAP}{{0,4}}+"
_LETTER = r"[^\W\d_\u3000-\u9fff]"
_LIMB = r"\((?:[a-z]{1,2}|[ivxl]{3,6}|[A-Z]{1,2}|[IVXL]{3,5}|\d{1,3}[A-Z]?|[а-яא-ת])\)"
_NUMBER = (
    rf"\[{{0,2}}(?P<number>(?P<head>{CORE}|[A-Z][a-z]{{2,10}}|[A-Z]{{4,11}})(?![^\W_]|\.\d)"
    rf"(?P<limbs>(?:(?:\.|{_GAP}(?=\([a-z]{{1,4}}\)))?{_LIMB}){{0,8}})|(?P<bare>(?:{_LIMB}){{1,8}}))\]{{0,2}}"
    rf"(?:\.?{_SPACE}\((?P<title>[^\W\d_][^()\n]{{2,100}}|[“\"‘][^()\n]{{3,100}})\))?"
)
_ASIDE = r"\[[^\[\]\n]{3,100}\]|\((?:[^()\n]|\([^()\n]{1,40}\)){5,200}+\)"
_LIMB_CORE = re.compile(r"\((\w+)\)")
# Over reversed text: the word before, and whether the sentence has another before that.
_WORD_BEFORE = re.compile(rf"{_GAP}{{1,4}}([\w.’']{{1,30}})([(\[“\"]?{_GAP}{{1,4}}(?:[^\W\d]|,))?")
_NAME = re.compile(rf"(?:{_GAP}{{1,4}}[\w.’'-]{{1,30}}){{1,6}}")
_TITLE = re.compile(r"[A-Z][\w-]*(?: [A-Z\d][\w-]*){0,6}")
_RUNS_ON = re.compile(r"[-‑/:_,]\d|\.?[_●•]|\.?\[|\s?%|\(")
_PLACEHOLDERS = frozenset({"XX", "XXX", "YY", "YYY", "ZZ", "ZZZ"})
_REACH = 120
_LONGEST_LIST = 60

Direction = Literal["", "above", "below"]


@dataclass(slots=True, eq=False)
class Mention:
    """One cited number. A list of clauses gives one for each."""

    word: str
    """As printed: ``Sections``."""
    opening: int
    """Where its words start: at the keyword, or at the number for a later one in a list."""
    start: int
    end: int
    """With ``start``, the span of the number."""
    head: str
    """``4.2`` of 4.2(a)(i); empty for a bare "(a)"."""
    limbs: tuple[str, ...]
    title: str = ""
    """The words in brackets after the number."""
    is_this: bool = False
    tentative: bool = False
    """Whether it may be no reference at all, as the 30 in "clause 5, 30 days" is not."""
    joined: Literal["first", "list", "range"] = "first"
    """How it follows the mention before it. ``range`` marks the end of a range that the one before opens."""


@dataclass(slots=True, eq=False)
class Phrase:
    """Mentions that share the words saying where they lead."""

    mentions: list[Mention]
    end: int
    within: list[Mention] = field(default_factory=list)
    """The clauses named as holding them, innermost first: "of Article IV"."""
    scopes: list[tuple[str, str]] = field(default_factory=list)
    """The word and number of each scope named, innermost first. "This Schedule" has no number."""
    leads: Literal["", "here", "named", "outside"] = ""
    """``here`` for "of this Agreement", and ``named`` for "of the Agreement", which may be this one."""
    name: str = ""
    direction: Direction = ""
    work: str = ""
    """The name of what it is said to be part of, as printed: ``Core Terms``."""


@lru_cache(maxsize=16)
def mention_grammar(vocabulary: Vocabulary, lists: tuple[str, ...] = CITING) -> MentionGrammar:
    return MentionGrammar(vocabulary, lists)


class MentionGrammar:
    """Reads references with the words of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary, lists: tuple[str, ...]) -> None:
        def words(*names: str) -> str:
            return rf"(?i:{vocabulary.pattern(*names)})(?:(?<=['’])|(?!{_LETTER}))"

        self._vocabulary = vocabulary
        self._several = vocabulary["citing_several"]
        self._this = vocabulary["reference_this"]
        self._instruments = vocabulary["other_instrument"]
        self._scope_words = vocabulary["schedule"] | vocabulary["part"]
        self._citing = frozenset().union(*(vocabulary[name] for name in lists))
        self._word = re.compile(rf"(§§?|{_LETTER}{{1,20}}(?:-{_LETTER}{{1,20}}|\.(?:{_LETTER}\.)?)?)(?:\(s\))?{_SPACE}")
        self._number = re.compile(_NUMBER)
        self._joiner = re.compile(rf"{_SPACE}(?:,?{_SPACE}{words('reference_joiner')}|[,–‑-]){_SPACE}")
        self._qualifier = re.compile(
            rf"(?:{_SPACE}(?:inclusive|{_ASIDE}))?\.?{_SPACE}(?:(?P<above>{words('reference_above')})"
            rf"|(?P<below>{words('reference_below')})|(?P<here>{words('reference_here')})"
            rf"|,?{_SPACE}(?P<outside>{words('reference_elsewhere')})"
            rf"|(?:(?:(?P<of>{words('reference_of')})|(?P<in>{words('reference_in')})){_SPACE})?"
            rf"(?P<the>{words('reference_the')}{_SPACE})?(?P<this>{words('reference_this')}{_SPACE})?\[?)"
        )
        self._scope_number = re.compile(
            rf"(?:(?:No\.|№){_SPACE})?\[?({CORE})\]?(?![^\W_])(?:{_SPACE}\([^()\n]{{3,100}}\))?"
        )
        self._scope_before = re.compile(
            rf"\b({words('schedule', 'part')}){_SPACE}({CORE})(?:{_SPACE}\([^()\n]*\))?,?{_SPACE}$"
        )
        self._announcing = re.compile(rf"\b{words('citing_several', 'citing_unnumbered')}")
        han_words = re.escape("".join(sorted(word for word in self._citing if word and is_han(word))))
        self._han = re.compile(
            rf"{HAN_OPENER} ?([{HAN_SIGNS}]{{1,7}}|\d{{1,4}}(?:\.\d{{1,3}}){{0,5}}) ?([{han_words or HAN_OPENER}])"
        )

    def read(self, text: str, position: int) -> Phrase | None:
        """The reference whose keyword starts at this position, if there is one."""
        if text.startswith(HAN_OPENER, position):
            return self._read_han(text, position)
        first = self._worded(text, position)
        if first is None:
            return None
        phrase = Phrase([first[0]], first[1])
        self._read_list(text, phrase)
        self._read_after(text, phrase)
        last = phrase.mentions[-1]
        if last.tentative and last is not first[0] and text.endswith(", ", 0, last.start) and not phrase.leads:
            phrase.mentions.pop()  # "clause 5, 30 days after"
        self._read_before(text, position, phrase)
        return phrase

    def follow_lead_in(self, lead_in: str, phrase: Phrase) -> None:
        """Lead a phrase where its lead-in says: "the following clauses of the Lease"."""
        for words in self._announcing.finditer(lead_in):
            announced = Phrase([], words.end())
            self._read_after(lead_in, announced)
            if announced.leads in ("named", "outside"):
                phrase.leads, phrase.name = announced.leads, announced.name
            # "Subject to the provisions of Schedule 2, these survive:" does not put the clauses in the schedule.
            if not phrase.scopes and word_family(words[0]) == word_family(phrase.mentions[0].word):
                phrase.scopes = announced.scopes

    def _worded(self, text: str, position: int) -> tuple[Mention, int] | None:
        opening = self._word.match(text, position)
        if opening is None or opening[1].lower() not in self._citing:
            return None
        return self._numbered(text, opening.end(), opening[1], position)

    def _numbered(self, text: str, position: int, word: str, opening: int) -> tuple[Mention, int] | None:
        match = self._number.match(text, position)
        if match is None:
            return None
        head, limbs = match["head"] or "", match["limbs"] or match["bare"]
        if head and not head[0].isdigit() and not (head[0].isupper() and read_core(head)):
            return None
        start, end = match.span("number")
        mention = Mention(word, opening, start, end, head, tuple(_LIMB_CORE.findall(limbs)) if limbs else ())
        mention.title = match["title"] or ""
        mention.tentative = not mention.title and (
            _RUNS_ON.match(text, end) is not None or head in _PLACEHOLDERS or (head == "I" and word.islower())
        )
        return mention, match.end()

    def _read_list(self, text: str, phrase: Phrase) -> None:
        mentions = phrase.mentions
        while len(mentions) < _LONGEST_LIST:
            last = mentions[-1]
            joiner = self._joiner.match(text, phrase.end)
            if self._read_subdivision(text, phrase, joiner):
                continue
            if joiner is None:
                return
            following = self._worded(text, joiner.end())
            if following is None:
                following = self._numbered(text, joiner.end(), last.word, joiner.end())
                if following is None or not self._continues(last, following[0]):
                    return
                last.tentative &= not _is_range(last, following[0])
                following[0].tentative |= last.tentative
            sign = joiner[0].strip(", \xa0").lower()
            following[0].joined = "list" if sign in ("", "&") or sign in self._vocabulary["conjunction"] else "range"
            mentions.append(following[0])
            phrase.end = following[1]

    def _read_subdivision(self, text: str, phrase: Phrase, joiner: re.Match[str] | None) -> bool:
        """Read on where a finer number follows with no joining word: "§ 5 Abs. 2", "Article IV, Section 2"."""
        outer = phrase.mentions[-1]
        if len(phrase.mentions) > 1 or not outer.head or (joiner and joiner[0].strip() != ","):
            return False
        inner = self._worded(text, joiner.end() if joiner else phrase.end + 1)
        if inner is None or word_family(inner[0].word) == word_family(outer.word) or "." in inner[0].head:
            return False
        phrase.within.insert(0, outer)
        phrase.mentions[0], phrase.end = inner
        return True

    def _continues(self, last: Mention, mention: Mention) -> bool:
        """Whether a number with no keyword of its own belongs to the list. A bare "(b)" is given its stem."""
        several = last.word.lower() in self._several
        if mention.head:
            if mention.head[0].isdigit() != last.head[:1].isdigit():
                return False
            mention.tentative |= ("." in mention.head) != ("." in last.head) or not (several or "." in mention.head)
            return True
        for depth in reversed(range(len(last.limbs))):
            if _comes_after(last.limbs[depth], mention.limbs[0]):
                mention.head, mention.limbs = last.head, last.limbs[:depth] + mention.limbs
                mention.tentative |= not several  # it may be the next item of the sentence's own list
                return True
        return False

    def _read_after(self, text: str, phrase: Phrase) -> None:
        for _ in range(_LONGEST_LIST):
            match = self._qualifier.match(text, phrase.end)
            if match is None or match.end() == phrase.end:
                return
            if match.lastgroup in ("above", "below"):
                phrase.direction, phrase.end = "above" if match["above"] else "below", match.end()
            elif match.lastgroup in ("here", "outside"):
                # In Hebrew the name follows, with the article: להסכם הקיבוצי is "of the collective agreement".
                is_named = text.startswith(" ה", match.end())
                phrase.leads = "here" if match["here"] and not is_named else "outside"
                return
            elif text[phrase.end] == "." or not self._read_holder(text, phrase, match):
                return

    def _read_holder(self, text: str, phrase: Phrase, match: re.Match[str]) -> bool:
        """Read what follows "of". True if it is a clause or a scope, after which more may follow."""
        opening = self._word.match(text, match.end())
        word = opening[1].lower().rstrip(".") if opening else ""
        # "Under clause 5 this Schedule ends" does not say that the clause is the schedule's.
        this = (match["this"] or "").strip().lower()
        of_this = bool(this and (match["of"] or this in self._vocabulary["reference_of_this"]))
        if this and not of_this and not phrase.scopes:
            return False
        if opening and word in self._scope_words:
            number = self._scope_number.match(text, opening.end())
            core = number[1] if number and not number[1].islower() and read_core(number[1]) else ""
            if core or this or (match["the"] and match["of"]):
                phrase.scopes.append((word, core))
                phrase.leads = "here" if this else phrase.leads
                phrase.end = number.end() if number and core else opening.start() + len(word)
                return True
        elif not match["in"] and (outer := self._worded(text, match.end())):
            outer[0].is_this = of_this
            phrase.within.append(outer[0])
            phrase.end = outer[1]
            return True
        if title := _TITLE.match(text, match.end()):
            phrase.work = title[0]
        if this:
            phrase.leads, phrase.name = "here", word
        elif match["of"]:
            name = _NAME.match(text, match.end() - 1)
            is_one_word = match["the"] and name and not "".join(name[0].split()[1:2]).istitle()
            phrase.leads, phrase.name = ("named", word) if is_one_word else ("outside", "")
        elif self._names_instrument(text, match.end()):
            phrase.leads = "outside"
        return False

    def _names_instrument(self, text: str, position: int) -> bool:
        """Whether a name such as "GDPR" or "Securities Act" starts here."""
        name = _NAME.match(text, position - 1)
        for place, printed in enumerate(name[0].split() if name else ()):
            word = printed.rstrip(".") or printed
            if word.lower() in self._instruments and (word[0].isupper() or not word.isascii()):
                return True
            if not (word[0].isupper() or (place == 0 and word.isdigit()) or (place and word in ("and", "of"))):
                break
            if not place and word.isalpha() and not word[1:].islower() and len(word) > 1:
                return not text[max(0, position - _REACH) : position].isupper()
            if word != printed:
                break
        return False

    def _read_before(self, text: str, position: int, phrase: Phrase) -> None:
        before = text[max(0, position - _REACH) : position]
        if before.endswith(("-", "‑")):
            phrase.mentions[0].tentative = True
        match = _WORD_BEFORE.match(before[::-1])
        word = match[1][::-1] if match else ""
        lower = word.lower()
        first = phrase.within[0] if phrase.within and phrase.within[0].opening == position else phrase.mentions[0]
        if lower in self._this:
            first.is_this = True
        elif phrase.leads == "here" or phrase.scopes or (word.islower() and word.isalpha() and word.isascii()):
            return
        elif scope := self._scope_before.search(before):
            phrase.scopes.append((scope[1].lower(), scope[2]))
        elif lower in self._instruments:
            phrase.leads = "outside"
        elif match and word[0].isupper() and not first.word.isupper():
            opens_sentence = match[2] is None and word[1:].islower()
            if word.count(".") > 1 or (not word.endswith(".") and not opens_sentence):
                phrase.leads = "outside"

    def _read_han(self, text: str, position: int) -> Phrase | None:
        """第五条, or 第五条第二款, which goes from the outside in. What it belongs to is named before it."""
        mentions: list[Mention] = []
        end = position
        while len(mentions) < _LONGEST_LIST and (match := self._han.match(text, end)):
            mentions.append(Mention(match[2], match.start(), match.start(1), match.end(1), match[1], ()))
            end = match.end()
        if not mentions:
            return None
        phrase = Phrase(mentions[-1:], end, within=mentions[-2::-1])
        before = text[max(0, position - _REACH) : position]
        if before.endswith(tuple(self._vocabulary["reference_here"])):
            phrase.leads = "here"
        elif before.endswith(tuple(self._vocabulary["reference_elsewhere"])) or "》" in before:
            phrase.leads = "outside"
        return phrase


@lru_cache(maxsize=256)
def word_family(word: str) -> str:
    """What the forms of one keyword share: Section, sections and sub-section give the same."""
    word = word.lower().removeprefix("sub").removeprefix("под").lstrip("-")
    return word[:3] if word.isascii() else word.lstrip("ובלמש")[:1]


def _is_range(first: Mention, second: Mention) -> bool:
    """Whether a hyphen joins two clauses, as in 2.1-2.4, and is not part of one number, as in 1.897-2."""
    return second.start == first.end + 1 and "." in second.head


def _comes_after(earlier: str, later: str) -> bool:
    return any(
        one.family == other.family and one.ordinal < other.ordinal < one.ordinal + 8
        for one in read_core(earlier)
        for other in read_core(later)
    )
