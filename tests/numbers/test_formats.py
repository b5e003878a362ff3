"""Every number format, against the sequences of ECMA-376 and the reports of what Word does."""

import pytest

from ooxml_numbering.numbers.numerals import certain_values, format_number, is_known
from ooxml_numbering.numbers.numerals.symbols import drawn_in_font

# Several names on one line are formats that count alike.
SEQUENCES = {
    "decimal decimalHalfWidth bahtText": {0: "0", 1: "1", 40_000: "40000"},
    "decimalZero": {0: "00", 9: "09", 10: "10", 100: "100"},
    "lowerLetter": {1: "a", 26: "z", 27: "aa", 28: "bb", 53: "aaa", 780: "z" * 30, 781: "a"},
    "upperLetter": {1: "A", 28: "BB"},
    "lowerRoman": {4: "iv", 49: "xlix"},
    "upperRoman": {3999: "MMMCMXCIX", 4000: "MMMM", 10_000: "M" * 10},
    "hex": {9: "9", 10: "A", 16: "10", 31: "1F", 65_535: "FFFF"},
    "numberInDash": {3: "- 3 -"},
    "chicago": {1: "*", 2: "†", 3: "‡", 4: "§", 5: "**", 116: "§" * 29},
    "decimalFullWidth decimalFullWidth2": {0: "０", 19: "１９"},
    "thaiNumbers": {10: "๑๐"},
    "hindiNumbers": {29: "२९"},
    "decimalEnclosedCircle decimalEnclosedCircleChinese": {1: "①", 20: "⑳", 21: "21"},
    "decimalEnclosedParen": {1: "⑴", 20: "⒇", 21: "21"},
    "decimalEnclosedFullstop": {1: "⒈", 20: "⒛", 21: "21"},
    "ideographEnclosedCircle": {1: "㈠", 10: "㈩", 11: "11"},
    "russianLower": {1: "а", 7: "ж", 10: "к", 29: "я", 30: "аа"},
    "russianUpper": {1: "А", 31: "ББ"},
    "hebrew1": {0: "", 1: "א", 11: "יא", 15: "טו", 16: "טז", 20: "כ", 115: "קטו", 392: "שצב", 393: "א"},
    "hebrew2": {0: "", 11: "\u200fכ", 22: "\u200fת", 23: "\u200fתא", 46: "\u200fתתב", 393: "\u200fא"},
    "arabicAlpha": {1: "أ\u200c", 3: "ت\u200c", 20: "ف\u200c", 28: "ي\u200c", 29: "أأ\u200c"},
    "arabicAbjad": {1: "\u0623", 3: "\u062c", 10: "\u064a", 27: "\u063a", 28: "\u0638", 30: "\u0628\u0628"},
    "hindiVowels": {1: "क", 37: "ह", 38: "कक"},
    "hindiConsonants": {1: "अ", 16: "औ", 17: "अं", 18: "अः", 19: "अअ"},
    "thaiLetters": {1: "ก", 3: "ค", 4: "ง", 41: "ฮ", 42: "กก"},
    "aiueoFullWidth": {1: "ア", 46: "ン", 47: "ア"},
    "aiueo": {1: "ｱ", 44: "ﾜ", 45: "ｦ", 46: "ﾝ", 47: "ｱ"},
    "irohaFullWidth": {1: "イ", 25: "ヰ", 48: "ン", 49: "イ"},
    "iroha": {1: "ｲ", 25: "ヰ", 43: "ヱ", 48: "ﾝ", 49: "ｲ"},
    "ganada": {1: "가", 14: "하"},
    "chosung": {1: "ㄱ", 14: "ㅎ"},
    "ideographTraditional": {1: "甲", 10: "癸", 11: "11"},
    "ideographZodiac": {1: "子", 12: "亥", 13: "13"},
    "ideographZodiacTraditional": {1: "甲子", 2: "乙丑", 11: "甲戌", 60: "癸亥", 61: "甲子"},
    "ideographDigital japaneseDigitalTenThousand": {10: "一\u3007", 29: "二九"},
    "taiwaneseDigital": {10: "一\u25cb"},
    "koreanDigital2": {10: "一零"},
    "koreanDigital": {10: "일영", 29: "이구"},
    "chineseCounting taiwaneseCounting": {10: "十", 11: "十一", 21: "二十一", 99: "九十九", 101: "一\u25cb一"},
    "chineseCountingThousand": {
        11: "十一", 100: "一百", 101: "一百〇一", 110: "一百一十", 1010: "一千〇一十", 10_001: "一万〇一",
        50_000: "五万", 1_000_000: "",
    },
    "taiwaneseCountingThousand": {105: "一百零五", 10_000: "一萬"},
    "japaneseCounting": {0: "〇", 10: "十", 101: "百一", 1100: "千百", 10_000: "一万"},
    "chineseLegalSimplified": {2: "贰", 105: "壹佰零伍"},
    "ideographLegalTraditional": {2: "貳", 11: "壹拾壹"},
    "japaneseLegal": {1: "壱", 50: "伍拾", 2000: "弐阡"},
    "koreanCounting": {11: "십일", 50: "오십"},
    "koreanLegal": {1: "하나", 11: "열하나", 20: "스물", 99: "아흔아홉"},
    "hindiCounting": {1: "एक", 3: "तीन"},
    "thaiCounting": {1: "หนึ่ง", 3: "สาม"},
    "vietnameseCounting": {1: "một", 3: "ba"},
    "none bullet": {-1: "", 1: ""},
}  # fmt: skip

WORDS = {
    ("ordinal", "en-US"): {0: "0th", 1: "1st", 2: "2nd", 3: "3rd", 11: "11th", 13: "13th", 21: "21st", 111: "111th"},
    ("ordinal", "fr-FR"): {1: "1er", 2: "2e"},
    ("ordinal", "de-DE"): {1: "1."},
    ("ordinal", "es-ES"): {2: "2º"},
    ("cardinalText", None): {0: "Zero", 21: "Twenty-one", 101: "One hundred one", 42_000: "Forty-two thousand"},
    ("ordinalText", "en-GB"): {1: "First", 12: "Twelfth", 20: "Twentieth", 21: "Twenty-first", 100: "One hundredth"},
    ("cardinalText", "de-CH"): {1: "Eins", 16: "Sechzehn", 21: "Einundzwanzig", 101: "Einhunderteins"},
    ("ordinalText", "DE"): {1: "Erste", 2: "Zweite", 3: "Dritte", 7: "Siebte", 8: "Achte", 20: "Zwanzigste"},
    ("cardinalText", "fr-FR"): {
        21: "Vingt et un", 71: "Soixante et onze", 80: "Quatre-vingts", 81: "Quatre-vingt-un",
        97: "Quatre-vingt-dix-sept", 200: "Deux cents", 201: "Deux cent un", 1000: "Mille",
    },
    ("ordinalText", "fr-CA"): {1: "Premier", 4: "Quatrième", 5: "Cinquième", 9: "Neuvième", 21: "Vingt et unième"},
    ("cardinalText", "es-MX"): {
        1: "Uno", 22: "Veintidós", 31: "Treinta y uno", 100: "Cien", 101: "Ciento uno", 500: "Quinientos",
        21_000: "Veintiún mil",
    },
    ("ordinalText", "es-ES"): {1: "Primero", 7: "Séptimo", 11: "Undécimo", 21: "Vigésimo primero", 100: "Centésimo"},
}  # fmt: skip


@pytest.mark.parametrize(
    ("name", "language", "expected"),
    [
        *((name, None, expected) for names, expected in SEQUENCES.items() for name in names.split()),
        *((*key, expected) for key, expected in WORDS.items()),
        ("custom:001, 002, 003, ...", None, {7: "007", 1234: "1234"}),
        ("custom:α, β, γ, ...", None, {3: "γ", 6: "στ", 11: "ια", 24: "κδ"}),
    ],
)
def test_a_format_gives_its_sequence_with_certainty(name, language, expected):
    assert is_known(name)
    assert {value: format_number(value, name, language) for value in expected} == expected
    assert all(value in certain_values(name, language) for value in expected)


@pytest.mark.parametrize(
    ("name", "language", "value", "default"),
    [
        ("lowerLetter", None, 0, ""),
        ("upperRoman", None, 0, ""),
        ("upperRoman", None, 40_000, "40000"),
        ("lowerRoman", None, -3, "-3"),
        ("lowerLetter", "nb-NO", 27, "aa"),
        ("chicago", None, 117, "*" * 30),
        ("ganada", None, 15, "가가"),
        ("chosung", None, 15, "ㄱㄱ"),
        ("thaiCounting", None, 11, "11"),
        ("dollarText", None, 1, "one and 00/100"),
        ("cardinalText", "pl-PL", 2, "Dwa"),
        ("ordinalText", "cy-GB", 2, "Second"),
        ("ordinal", "it-IT", 2, "2°"),
        ("cardinalText", None, 1_000_000, "1000000"),
        ("klingon", None, 4, "4"),
        ("custom:ა, ბ, გ, ...", None, 4, "4"),
    ],
)
def test_a_disputed_or_unknown_value_takes_its_default_and_is_uncertain(name, language, value, default):
    assert (format_number(value, name, language), value in certain_values(name, language)) == (default, False)


@pytest.mark.parametrize(
    ("font", "stored", "drawn"),
    [
        ("Symbol", "\uf0b7\uf02d\uf0a7\uf0a8\uf0ae\uf0de", "•−♣♦→⇒"),
        ("Wingdings", "\uf0a7\uf09f\uf06c\uf06e\uf071\uf075\uf076\uf0d8\uf0fc", "▪•⚫◼❑◆❖⮚✓"),
        ("Courier New", "o", "o"),
        (None, "\uf0b7", "\uf0b7"),
    ],
)
def test_the_font_decides_what_a_symbol_is(font, stored, drawn):
    assert drawn_in_font(stored, font) == drawn


@pytest.mark.parametrize(("sequence", "value", "letter"), [("a, ç, ĝ, ...", 4, "ç"), ("А, Й, К, ...", 5, "Д")])
def test_turkish_and_bulgarian_letters_are_certain_only_at_first(sequence, value, letter):
    certain = certain_values(f"custom:{sequence}")
    assert (format_number(value, f"custom:{sequence}"), value in certain, 12 in certain) == (letter, True, False)
