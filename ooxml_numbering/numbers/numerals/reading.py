"""Read one printed numeral in every way that it can be meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize, numeric

from ooxml_numbering.language.letter_case import fold
from ooxml_numbering.language.scripts import ALPHABETS, INSERTIONS, LATIN_TWINS, TYPED_FOR, UNSPACED_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.numbers.numerals import east_asian, hebrew, letters, roman

HAN_FAMILY = "chineseCountingThousand"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
COUNT = rf"(?:\d{{1,6}}|[{east_asian.HAN_SIGNS}]{{1,7}})"
"""A regular expression for a number in digits or in Han signs."""
LINKED = re.compile(rf"({COUNT})\s*((?:(?!{COUNT}){UNSPACED_LETTER}){{1,2}})({COUNT})")
"""An inserted number of East Asia, such as 2조의2. The label's word may stand before the linking sign."""

_DECIMAL = re.compile(rf"\(?(\d{{1,6}})(?:\.?[ºª°]|\))?[\s/‑-]?([^\W\d_]*|[{SUPERSCRIPTS}]+)")
_LETTERS_AND_INSERTION = re.compile(r"([IVXL]{1,7}|[a-z])[\s‑-]([A-Z]|[a-z]{3,})")
_OTHER_CIRCLED = re.compile("[㉑-㉟➀-➉]")  # Word has none of these, but typists do
_SLOTS = len(letters.LATIN) + 2
_LETTERED = "russianLower russianUpper arabicAlpha arabicAbjad ganada aiueoFullWidth irohaFullWidth".split()
_SYMBOLS = {name: signs for name, signs in letters.BOUNDED.items() if not name.endswith(("Chinese", "Zodiac"))}
_SYMBOLS |= {name: (letters.REPEATING | letters.CYCLING)[name] for name in _LETTERED}
_AS_LATIN = str.maketrans(LATIN_TWINS)
_TWIN_OF = {latin: own for own, latin in LATIN_TWINS.items() if latin in "aeAE"}  # the others are also numerals
_AS_IN_WORD = str.maketrans({typed: letter for typed, letter in TYPED_FOR.items() if len(typed) == 1})

Reading = tuple[str, float]


def read_numeral(text: str, vocabulary: Vocabulary) -> list[Reading]:
    """Each reading as a number format and a value, the likeliest first. 5A is a little over 5."""
    if match := _DECIMAL.fullmatch(text):
        fraction = insertion(match[2], vocabulary) if match[2] else 0
        return [] if fraction is None else [("decimal", int(match[1]) + fraction)]
    if (match := _LETTERS_AND_INSERTION.fullmatch(text)) and (fraction := insertion(match[2], vocabulary)):
        return [(family, value + fraction) for family, value in _read_latin(match[1])]
    if match := LINKED.fullmatch(text):
        main, inserted = read_numeral(match[1], vocabulary), read_numeral(match[3], vocabulary)
        return [(family, value + fraction_at(rank)) for family, value in main for _, rank in inserted]
    readings = _read_latin(text) if text.isascii() else list(_read_other_script(text, vocabulary))
    if text in _TWIN_OF and any(fold(_TWIN_OF[text]) in each for each in vocabulary.alphabets):
        readings += _read_symbol(_TWIN_OF[text])
    if not readings and (spelled := vocabulary.number_words.read(text)):
        return [("ordinalText" if spelled.is_ordinal else "cardinalText", spelled.value)]
    return readings


def insertion(suffix: str, vocabulary: Vocabulary) -> float | None:
    """The fraction that puts an inserted number in its place: 5 < 5ZA < 5A < 5AA < 5B < 6."""
    suffix = fold(suffix)
    if suffix in INSERTIONS:
        return INSERTIONS[suffix] / _SLOTS
    if suffix in vocabulary["inserted"]:
        return 1 / _SLOTS
    if suffix[0] in SUPERSCRIPTS:
        return fraction_at(int(normalize("NFKC", suffix)))
    alphabets = (letters.LATIN, *vocabulary.alphabets, *ALPHABETS)
    ranks = [min(next((each.index(sign) + 1 for each in alphabets if sign in each), 0), _SLOTS - 1) for sign in suffix]
    if len(ranks) > 2 or not all(ranks):
        return None
    return _fraction([0, ranks[1]] if len(suffix) == 2 and suffix[0] == "z" else ranks)


def fraction_at(rank: float) -> float:
    """The fraction for the first, second or any later number that is inserted at one place."""
    return rank / (rank + _SLOTS)


def _fraction(ranks: Sequence[int]) -> float:
    return float(sum(rank / _SLOTS**place for place, rank in enumerate(ranks, 1)))


def _read_latin(text: str) -> list[Reading]:
    if not (text.isascii() and text.isalpha() and (text.islower() or text.isupper())):
        return []
    case = "lower" if text.islower() else "upper"
    lower = text.lower()
    readings: list[Reading] = []
    if value := letters.parse_repeating(letters.LATIN, lower):
        readings.append((case + "Letter", value))
    if (value := roman.parse_roman(text)) and value < 400:
        readings.insert(0 if len(text) > 1 or lower == "i" else len(readings), (case + "Roman", value))
    if len(text) == 2 and not (readings and readings[0][0].endswith("Roman")):
        first, second = (letters.LATIN.index(letter) + 1 for letter in lower)
        if first == 1 and second > 1:  # z, aa, ab
            readings.append((case + "Letter", len(letters.LATIN) + second))
        if second <= 4 or first == second:  # (aa) between (a) and (b)
            readings.append((case + "Letter", first + _fraction([second])))
    return readings


def _read_other_script(text: str, vocabulary: Vocabulary) -> Iterator[Reading]:
    as_latin = _read_latin(normalize("NFKC", text).translate(_AS_LATIN))
    own = _read_symbol(text) or _read_added_letter(text, vocabulary)
    is_numeral = bool(as_latin) and as_latin[0][0] == "upperRoman"
    yield from (*as_latin, *own) if is_numeral else (*own, *as_latin)
    candidates = (
        ("hebrew1", hebrew.parse_numeral(text)),
        ("hebrew2", hebrew.parse_letters(text.rstrip("׳'"))),
        (HAN_FAMILY, east_asian.parse_han(text)),
        (
            letters.GREEK_LOWER if text.islower() else letters.GREEK_UPPER,
            letters.GREEK_VALUES.get(text.lower().rstrip("΄'")),
        ),
    )
    yield from ((name, value) for name, value in candidates if value)


def _read_symbol(text: str) -> list[Reading]:
    if _OTHER_CIRCLED.fullmatch(text):
        return [("decimalEnclosedCircle", int(numeric(text)))]
    text = TYPED_FOR.get(text, text).translate(_AS_IN_WORD)
    values = ((name, letters.parse_repeating(symbols, text)) for name, symbols in _SYMBOLS.items())
    readings: list[Reading] = [(name, value) for name, value in values if value]
    # The two Arabic orders open alike, so a list that was taken for the commoner one may go on in the other.
    others = [("arabicAbjad", value) for name, value in readings if name == "arabicAlpha"]
    return sorted(dict.fromkeys(readings + others), key=lambda reading: reading[0] != "arabicAbjad")


def _read_added_letter(text: str, vocabulary: Vocabulary) -> list[Reading]:
    """A letter that Word's alphabets lack counts as inserted after the nearest one that they have: d < đ < e.

    An alphabet that Word lacks altogether is a family of its own.
    """
    for alphabet in vocabulary.alphabets if len(text) == 1 else ():
        before, found, _ = alphabet.partition(fold(text))
        for distance, letter in enumerate(reversed(before) if found else (), 1):
            letter = letter.upper() if text.isupper() else letter
            if readings := _read_latin(letter) or _read_symbol(letter):
                return [(name, value + _fraction([distance])) for name, value in readings if "Roman" not in name]
        if found and alphabet[0] not in (hebrew.ALPHABET[0], *letters.GREEK_VALUES):
            return [(letters.family_of(alphabet.upper() if text.isupper() else alphabet), len(before) + 1)]
    return []
