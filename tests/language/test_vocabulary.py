import re

import pytest

from ooxml_numbering.language.files import packaged_languages
from ooxml_numbering.language.letter_case import bare, fold, in_capitals, starts_small
from ooxml_numbering.language.number_words import Speller, speller
from ooxml_numbering.language.vocabulary import LABEL_LISTS, load_vocabulary


def of(*codes):
    return load_vocabulary(languages=codes)


@pytest.mark.parametrize("code", packaged_languages())
def test_a_file_has_what_every_language_needs_and_no_misspelt_list(code):
    language = packaged_languages()[code]
    assert all(language.lists.get(name) for name in (*LABEL_LISTS, "reserved", "conjunction"))
    assert language.common or language.signs
    assert all(len(pair) == 2 for pair in language.quotation_marks)
    others = {name for other in packaged_languages().values() if other is not language for name in other.lists}
    assert code == "en" or set(language.lists) <= others


@pytest.mark.parametrize("code", packaged_languages())
def test_every_number_that_is_spelled_reads_back(code):
    language, numbers = packaged_languages()[code], of(code).number_words
    for series in (name for name in language.numbers if name.startswith(("cardinal", "ordinal"))):
        spelled = {value: words for value in range(1, 101) if (words := speller(language).spell(series, value))}
        assert len(spelled) >= 10
        assert {value: numbers.read(words.upper()).value for value, words in spelled.items()} == {
            value: value for value in spelled
        }


def test_only_the_words_of_the_chosen_languages_apply():
    assert "anlage" in of("de", "en")["schedule"] - of("en")["schedule"]
    assert re.search(of("en").pattern("number_opener"), "any text") is None


def test_the_error_texts_of_word_apply_in_every_language():
    assert of("en").finder("field_error").search("Fehler! Textmarke nicht definiert.")


@pytest.mark.parametrize(
    ("code", "forms", "lemma"),
    [
        ("en", "Sections Sec. sub-section SUBSECTIONS", "section"),
        ("en", "Appendices appendix", "appendix"),
        ("de", "Abs. Absätze Absatzes", "absatz"),
        ("fr", "l'article Articles art.", "article"),
        ("es", "ARTICULO artículos", "artículo"),
        ("ru", "пунктом п. пунктах", "пункт"),
        ("tr", "MADDESİ maddelerinde", "madde"),
        ("he", "בסעיפים לסעיף", "סעיף"),
        ("en", "Supplier", "supplier"),
    ],
)
def test_the_forms_of_a_word_have_one_lemma(code, forms, lemma):
    assert {of(code).lemma(form) for form in forms.split()} == {lemma}


@pytest.mark.parametrize(
    ("text", "small", "capitals"),
    [("[the", True, False), ("The", False, False), ("ЦЕНА", False, True), ("מחיר", None, None), ("价款 1", None, None)],
)
def test_a_cue_from_letter_case_may_have_no_answer(text, small, capitals):
    assert (starts_small(text), in_capitals(text)) == (small, capitals)


def test_a_capital_marks_no_name_in_german():
    assert [of("en").is_name("Lease"), of("en").is_name("lease"), of("de").is_name("Vertrag")] == [True, False, None]


def test_turkish_keeps_its_length_in_lower_case():
    assert (fold("İKİNCİ"), bare("ALTINCI"), bare("altıncı")) == ("ikinci", "altinci", "altinci")


def test_letters_are_left_out_only_in_the_language_that_does_so():
    assert [of(code).letters_follow("i", "l") for code in ("it", "en")] == [True, False]


def test_a_series_gives_no_words_beyond_its_last_rule():
    spell = Speller({"cardinal": ["1: one", "two", "20: twenty[-{>}]"]}).spell
    assert [spell("cardinal", value) for value in (0, 20, 22, 30)] == [None, "twenty", "twenty-two", None]
    assert spell("ordinal", 1) is None
