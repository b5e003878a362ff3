"""Formats that step through an alphabet, and Greek numerals."""

from __future__ import annotations

from collections.abc import Sequence

MOST_REPEATS = 30
"""After thirty z's, a list label starts again at a."""
OWN_ALPHABET = "\0"
"""See ``family_of``. XML cannot hold this sign, so no document can name such a format."""


def _span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


LATIN = _span(0x61, 0x7A)
RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
STEMS = "甲乙丙丁戊己庚辛壬癸"
BRANCHES = "子丑寅卯辰巳午未申酉戌亥"
TURKISH = "abcçdefgğhıijklmnoöprsştuüvyz"
BULGARIAN = "абвгдежзийклмнопрстуфхцчшщъюя"

REPEATING: dict[str, Sequence[str]] = {
    "lowerLetter": LATIN,
    "upperLetter": LATIN.upper(),
    "russianLower": RUSSIAN,
    "russianUpper": RUSSIAN.upper(),
    "chicago": "*†‡§",
    "arabicAlpha": "\u0623\u0628" + _span(0x62A, 0x63A) + _span(0x641, 0x648) + "\u064a",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضغظ",
    # Word crosses the names of these two ([MS-OI29500], note to 17.18.59).
    "hindiVowels": _span(0x915, 0x939),
    "hindiConsonants": [*_span(0x905, 0x914), "अं", "अः"],
    "thaiLetters": "\u0e01\u0e02\u0e04" + _span(0xE07, 0xE23) + "\u0e25" + _span(0xE27, 0xE2E),
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
}
"""After the last symbol come the symbols doubled, then tripled: z, aa, bb."""

CYCLING: dict[str, Sequence[str]] = {
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "aiueo": _span(0xFF71, 0xFF9C) + "\uff66\uff9d",
    "irohaFullWidth": (
        "イロハニホヘトチリヌルヲワカヨタレソツネナラムウ"  # the iroha poem
        "ヰノオクヤマケフコエテアサキユメミシヱヒモセスン"
    ),
    "iroha": "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ",
    "ideographZodiacTraditional": [STEMS[year % 10] + BRANCHES[year % 12] for year in range(60)],
}

BOUNDED: dict[str, Sequence[str]] = {
    "decimalEnclosedCircle": _span(0x2460, 0x2473),
    "decimalEnclosedCircleChinese": _span(0x2460, 0x2473),
    "decimalEnclosedParen": _span(0x2474, 0x2487),
    "decimalEnclosedFullstop": _span(0x2488, 0x249B),
    "ideographEnclosedCircle": _span(0x3220, 0x3229),
    "ideographTraditional": STEMS,
    "ideographZodiac": BRANCHES,
}
"""Past the last symbol these go on in decimal."""

GREEK_LOWER, GREEK_UPPER = "custom:α, β, γ, ...", "custom:Α, Β, Γ, ..."
"""Word has them only as custom formats."""
LARGEST_GREEK = 89
"""The last that is certain. 90 and 900 are archaic letters, which have several code points each."""
_GREEK_PLACES = (("", *"αβγδε", "στ", *"ζηθ"), ("", *"ικλμνξοπϟ"), ("", *"ρστυφχψωϡ"))


def greek(value: int) -> str:
    """6 is στ, and 11 is ια."""
    digits = (row[value // 10**place % 10] for place, row in reversed([*enumerate(_GREEK_PLACES)]))
    return "".join(digits) if value < 1000 else str(value)


GREEK_VALUES = {greek(value): value for value in range(1, LARGEST_GREEK + 1)}


def family_of(alphabet: str) -> str:
    """The name of the format for an alphabet that only a language's file has."""
    return f"{alphabet}{OWN_ALPHABET}{'upper' if alphabet.isupper() else 'lower'}Letter"


def repeating(alphabet: Sequence[str], value: int) -> str:
    if value == 0:
        return ""
    rounds, position = divmod((value - 1) % (len(alphabet) * MOST_REPEATS), len(alphabet))
    return alphabet[position] * (rounds + 1)


def cycling(alphabet: Sequence[str], value: int) -> str:
    return alphabet[(value - 1) % len(alphabet)] if value else "0"


def bounded(alphabet: Sequence[str], value: int) -> str:
    return alphabet[value - 1] if 0 < value <= len(alphabet) else str(value)


def parse_repeating(alphabet: Sequence[str], text: str) -> int | None:
    """The value of one letter of the alphabet, written once or more."""
    if not text or text[0] not in alphabet or text != text[0] * len(text):
        return None
    return (len(text) - 1) * len(alphabet) + alphabet.index(text[0]) + 1
