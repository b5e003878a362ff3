from unicodedata import normalize

import pytest

import ooxml_numbering as on
from ooxml_numbering.language.choosing import UNKNOWN_LANGUAGE, vocabulary_for
from ooxml_numbering.language.files import language_codes
from ooxml_numbering.read.load import load
from tests.language.samples import SAMPLES
from tests.support.word import docx, paragraph, run

ENGLISH, GERMAN = SAMPLES["en"].sentence, SAMPLES["de"].sentence
WELSH = "Mae'r partïon yn cytuno fel hyn ac yn derbyn pob amod."
CROATIAN = "Ugovorne strane su suglasne da se ovaj ugovor sklapa na neodređeno vrijeme te vrijedi danom potpisa."


def document(lines, tag=None):
    return docx(*(paragraph(run(line, f'<w:lang w:val="{tag}"/>' if tag else "")) for line in lines))


def chosen(lines, tag=None, setting=None):
    return vocabulary_for(load(document(lines, tag)), setting, {}).languages


def headed(word, sentence, numbers=(1, 2, 4, 5)):
    return [line for number in numbers for line in (f"{word} {number}", sentence)]


def test_the_words_beat_a_wrong_tag():
    assert chosen([GERMAN] * 3, "en-US") == ("de",)


def test_the_tag_settles_what_the_words_leave_open():
    shared = ["Dette er en kontrakt, og den kan ikke sendes til andre."]
    assert (chosen(shared, "nb-NO")[0], chosen(shared, "da-DK")[0]) == ("no", "da")


@pytest.mark.parametrize("pairs", [1, 32, 64, 500])
def test_two_languages_may_take_turns(pairs):
    assert set(chosen([ENGLISH, GERMAN] * pairs)) == {"en", "de"}


def test_one_heading_brings_in_its_language():
    assert chosen([ENGLISH] * 400 + ["Bijlage 1"] + [ENGLISH] * 400) == ("en", "nl")


def test_a_document_with_no_words_is_read_as_english():
    assert chosen(["1.", "2."]) == chosen([]) == ("en",)


def test_the_setting_overrides_the_words():
    assert chosen([ENGLISH], setting="pt-BR, nb") == ("pt", "no")


@pytest.mark.parametrize("setting", ["xx", "de,", "German"])
def test_an_unknown_code_is_refused_with_the_choices(setting):
    with pytest.raises(on.SettingsError, match=r"de \(German\)"):
        language_codes(setting)


@pytest.mark.parametrize(("word", "sentence", "tag"), [("Erthygl", WELSH, "en-GB"), ("Članak", CROATIAN, "hr-HR")])
def test_in_a_language_with_no_file_headings_are_followed_and_a_note_is_given(word, sentence, tag):
    report = on.check(document(headed(word, sentence), tag))
    assert [(each.type, each.paragraph_index) for each in report.findings] == [("skip", 4)]
    assert list(report.notes) == [UNKNOWN_LANGUAGE]


def test_a_language_with_no_words_for_references_says_so_unless_the_settings_give_some():
    data = document([SAMPLES["fi"].sentence])
    assert "References typed in Finnish were not read" in on.check(data).notes[0]
    assert not on.check(data, settings=on.Settings(words={"citing": ["kohta"]})).notes


def test_a_series_of_headings_is_followed_whatever_its_word():
    assert [each.type for each in on.check(document(headed("By-law", ENGLISH))).findings] == ["skip"]


def test_a_short_or_restarting_series_is_not_taken_for_headings():
    assert on.check(document([ENGLISH] * 20 + headed("Week", ENGLISH))).findings == []
    assert on.check(document(headed("Week", ENGLISH, (1, 2, 3, 1, 2, 4)))).findings == []


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        ("ข้อ", "คู่สัญญาตกลงปฏิบัติตามสัญญานี้"),
        ("धारा", "दोनों पक्ष इस अनुबंध की शर्तों से सहमत हैं"),
        ("Kifungu cha", "Pande zote mbili zinakubali masharti yote yaliyomo katika mkataba huu."),
        ("Члан", "Уговорне стране су сагласне да се овај уговор закључује на неодређено време и да њиме мењају све."),
    ],
)
def test_other_scripts_and_related_languages_are_not_taken_for_known_ones(word, sentence):
    report = on.check(document(headed(word, sentence, (1, 2, 4, 5, 6))))
    assert ([each.type for each in report.findings], list(report.notes)) == (["skip"], [UNKNOWN_LANGUAGE])


def test_accents_may_be_typed_as_separate_marks():
    lines = [normalize("NFD", line) for line in headed("Điều", SAMPLES["vi"].sentence)]
    assert chosen(lines) == ("vi",)
    assert [each.type for each in on.check(document(lines)).findings] == ["skip"]
