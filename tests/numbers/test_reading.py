"""Printed numerals back to values."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.numbers.numerals.reading import read_numeral
from ooxml_numbering.numbers.numerals.roman import parse_roman, to_roman

ENGLISH_AND_SPANISH = load_vocabulary(languages=["en", "es"])
seeded = settings(derandomize=True, deadline=None, database=None)
LARGEST_READ = {
    "decimal": 2000, "decimalZero": 100, "decimalFullWidth": 100, "thaiNumbers": 100, "hindiNumbers": 100,
    "lowerLetter": 780, "upperLetter": 780, "lowerRoman": 399, "upperRoman": 399,
    "russianLower": 100, "russianUpper": 100, "hebrew1": 392, "hebrew2": 392, "arabicAbjad": 100,
    "decimalEnclosedCircle": 20, "ideographTraditional": 10, "chineseCounting": 2000, "japaneseCounting": 9999,
    "chineseCountingThousand": 9999, "chineseLegalSimplified": 2000, "ideographLegalTraditional": 2000,
}  # fmt: skip


def values_of(text):
    return [value for _, value in read_numeral(text, ENGLISH_AND_SPANISH)]


@pytest.mark.parametrize("name", LARGEST_READ)
def test_every_numeral_reads_back_as_its_value(name):
    values = range(1, LARGEST_READ[name] + 1)
    assert [value for value in values if value not in values_of(format_number(value, name))] == []


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
@pytest.mark.parametrize("name", ["cardinalText", "ordinalText"])
def test_number_words_up_to_a_hundred_read_back(name, language):
    values, vocabulary = range(1, 101), load_vocabulary(languages=[language])
    assert [read_numeral(format_number(value, name, language), vocabulary) for value in values] == [
        [(name, value)] for value in values
    ]


@seeded
@given(st.integers(1, 32_767))
def test_roman_numerals_round_trip(value):
    assert parse_roman(to_roman(value)) == parse_roman(to_roman(value).lower()) == value


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("i", [("lowerRoman", 1), ("lowerLetter", 9)]),
        ("C", [("upperLetter", 3), ("upperRoman", 100)]),
        ("ii", [("lowerRoman", 2), ("lowerLetter", 35)]),
        ("ט״ו", [("hebrew1", 15)]),
        ("SEGUNDA", [("ordinalText", 2)]),
        ("", []),
        ("iiv", []),
        ("Ii", []),
        ("Rent", []),
    ],
)
def test_a_numeral_gives_each_reading_with_the_likeliest_first(text, readings):
    assert read_numeral(text, ENGLISH_AND_SPANISH) == readings


@pytest.mark.parametrize("texts", ["5 5ZA 5A 5AA 5B 5Z 6", "5 5bis 5ter 5quater 6", "5 5א 5ב 6"])
def test_inserted_numbers_fall_between_their_neighbours(texts):
    values = [values_of(text)[0] for text in texts.split()]
    assert values == sorted(set(values))


@seeded
@given(st.text("0159aizAIZ ²٣אטת׳十百〇①", max_size=6) | st.text(max_size=6))
def test_any_text_gives_readings_that_are_not_negative(text):
    assert all(value >= 0 for value in values_of(text))
