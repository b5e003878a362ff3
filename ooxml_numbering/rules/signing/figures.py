"""``number-mismatch``: numbers that are given twice, in words and in figures, and differently."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, takewhile

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.amounts import amounts_of
from ooxml_numbering.language.number_words import WORD, sound
from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.numbers.numerals.east_asian import HAN_AMOUNT, parse_han_amount
from ooxml_numbering.rules.signing.review import warning_at

_REACH = 200
_FIGURE = r"(?:(?<![\w.])\.)?\d{1,12}(?:[ \xa0\u202f'’](?=\d{3}(?!\d))\d{3}|[.,٬]\d{1,6}){0,6}"
_SIGNS = r"(?!\.\d)[^\w()/]"
_BRACKETS = re.compile(rf"[(（]([^()（）]{{1,{_REACH}}})[)）]")
_TOKEN = re.compile(rf"{WORD}|\d+/100|\d+|[^\s‑\-,\[\]]")


def find_mismatches(analysis: Analysis) -> Iterator[Finding]:
    reader = FigureReader(analysis.vocabulary)
    alike: dict[tuple[int, str], list[tuple[Paragraph, tuple[int, int]]]] = {}
    for paragraph in (paragraph for part in analysis.document.parts for paragraph in part.paragraphs):
        for span, in_words, figures in reader.mismatches(paragraph.text):
            alike.setdefault((in_words, figures), []).append((paragraph, span))
    for (in_words, figures), places in alike.items():
        printed = [" ".join(paragraph.text[slice(*span)].split()) for paragraph, span in places]
        yield warning_at(
            analysis,
            *places[0],
            [(paragraph, f"“{words}”.") for (paragraph, _), words in zip(places, printed, strict=True)][1:],
            type="number-mismatch",
            label=printed[0],
            message=f"In “{printed[0]}” the words say {in_words}, and the figures say {figures}.",
            cause="One of the two was changed, and the other was not.",
            advice="Find out which was agreed, and change the other.",
        )


class FigureReader:
    """Reads "thirty (30)" and "30 (thirty)". Whatever it does not wholly understand, it takes to agree."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._units = {sound(word) for phrase in vocabulary["amount_unit"] for word in phrase.split()}
        self._fractions = frozenset(map(sound, vocabulary["fraction"]))
        unit = rf"(?:{_SIGNS}|{vocabulary.pattern('amount_unit')}){{0,8}}"
        ending = rf"(?P<ending>{vocabulary.pattern('ordinal_ending')})?"
        self._figure_alone = re.compile(rf"{unit}(?P<figure>{_FIGURE}){ending}{unit}", re.IGNORECASE)
        self._figure_last = re.compile(rf"(?<![\d/.,])(?P<figure>{_FIGURE}){unit}$", re.IGNORECASE)
        self._han_last = re.compile(rf"(?P<words>{HAN_AMOUNT}){unit}$", re.IGNORECASE)
        self._han_alone = re.compile(rf"{unit}(?P<words>{HAN_AMOUNT}){unit}", re.IGNORECASE)

    def mismatches(self, text: str) -> Iterator[tuple[tuple[int, int], int, str]]:
        """For each, its span, what the words say, and the figures."""
        for brackets in _BRACKETS.finditer(text):
            start = max(0, brackets.start() - _REACH)
            inside = re.split(f"[{marks(':')}]", brackets[1])[-1]  # (in words: ten)
            if figure := self._figure_alone.fullmatch(inside):
                found = self._words_before(text, start, brackets.start(), figure)
            elif figure := self._figure_last.search(text, start, brackets.start()):
                found = self._words_inside(inside, figure)
            else:
                continue
            if found:
                yield (found[0], brackets.end()), found[1], figure["figure"]

    def _words_before(self, text: str, start: int, end: int, figure: re.Match[str]) -> tuple[int, int] | None:
        """Where the words start and what they say, if the figure says otherwise."""
        values = _values(figure["figure"])
        if han := self._han_last.search(text, start, end):
            said = parse_han_amount(han["words"])
            is_money = han.end("words") < end and bool(figure.start("figure") or figure.end("figure") < len(figure[0]))
            return (han.start(), said) if is_money and said and said not in map(int, values) else None
        amounts = amounts_of(self._vocabulary, ordinals=bool(figure["ending"]))
        tokens = list(_TOKEN.finditer(text, start, end))[::-1]
        phrase = list(takewhile(lambda token: self._belongs(sound(token[0]), bool(figure["ending"])), tokens))
        before, earlier, *_ = (*(sound(token[0]) for token in tokens[len(phrase) : len(phrase) + 2]), "", "")
        while phrase and not amounts.is_number_word(sound(phrase[-1][0])):
            phrase.pop()
        words = [sound(token[0]) for token in reversed(phrase)]
        if not words or words[-1] in amounts.joiners or before.isdigit():
            return None
        if earlier in self._fractions and min(values) < 1:  # one-quarter of one percent
            return None
        amount = self._disagreeing(words, values, bool(figure["ending"]))
        if amount is None or (amounts.resembles_one(before) and figure["figure"].endswith(str(amount))):
            return None
        return phrase[-1].start(), amount

    def _words_inside(self, inside: str, figure: re.Match[str]) -> tuple[int, int] | None:
        values = _values(figure["figure"])
        if han := self._han_alone.fullmatch(inside):
            amount = parse_han_amount(han["words"]) if han.end("words") < len(inside) else None
            return (figure.start(), amount) if amount and amount not in map(int, values) else None
        words = [sound(token) for token in _TOKEN.findall(inside)]
        if not all(self._belongs(word, False) for word in words):
            return None
        amount = self._disagreeing(words, values, False)
        return None if amount is None else (figure.start(), amount)

    def _belongs(self, word: str, ordinals: bool) -> bool:
        amounts = amounts_of(self._vocabulary, ordinals=ordinals)
        is_known = word in self._units or word in self._fractions or word in amounts.joiners
        return is_known or word.endswith("/100") or amounts.is_number_word(word)

    def _disagreeing(self, words: Sequence[str], values: set[Fraction], ordinals: bool) -> int | None:
        """The first amount in the words, unless one of them agrees with a reading of the figure."""
        amounts = amounts_of(self._vocabulary, ordinals=ordinals)
        has_fraction = any(word in self._fractions or "/" in word for word in words)

        def counts(word: str) -> bool:
            # The "and" of "twenty and one-half" ends the whole number.
            is_joiner = word in amounts.joiners and not has_fraction
            return word not in self._fractions and (is_joiner or amounts.is_number_word(word))

        found = [amount for is_number, run in groupby(words, counts) if is_number for amount in amounts.read(run)]
        if has_fraction:
            found += amounts.read(takewhile(lambda it: it in amounts.joiners or amounts.is_number_word(it), words))
            if not self._fractions.isdisjoint(words) and (min(values) < 1 or amounts.joiners.isdisjoint(words)):
                return None  # one-half, ten point five
        wholes = {Fraction(int(value)) for value in values} if has_fraction or len(found) > 1 else set()
        hundredths = {value * 100 for value in values if value < 1}  # fifty cents ($0.50)
        return found[0] if found and (values | wholes | hundredths).isdisjoint(found) else None


def _values(figure: str) -> set[Fraction]:
    """A point and a comma may each part thousands or mark decimals, and a space may part two numbers."""
    values = set()
    ending = figure.split()[-1]
    for text in (figure,) if ending.startswith("0") else (figure, ending):
        *groups, last = re.split(r"\D", text)
        if not groups or len(last) == 3:
            values.add(Fraction(int("".join(groups) + last)))
        if groups:
            values.add(Fraction(int("".join(groups) + last), 10 ** len(last)))
    return values
