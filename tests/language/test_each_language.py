"""Every language that has a file is recognised, and its headings are judged."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.language.choosing import vocabulary_for
from ooxml_numbering.language.files import packaged_languages
from ooxml_numbering.read.load import load
from tests.language.samples import SAMPLES
from tests.support.word import docx, paragraph

SERIES = [(code, series) for code, sample in SAMPLES.items() for series in sample.headings]


def document(code, headings):
    return docx(*(paragraph(line) for heading in headings for line in (heading, SAMPLES[code].sentence)))


def alarms(code, headings):
    """Each as its type and the position of its heading."""
    findings = on.check(document(code, headings)).findings
    return [(each.type, each.paragraph_index // 2) for each in findings if each.severity != "info"]


def test_every_language_has_a_sample():
    assert set(SAMPLES) == set(packaged_languages())


@pytest.mark.parametrize("code", SAMPLES)
def test_one_sentence_shows_the_language(code):
    vocabulary = vocabulary_for(load(document(code, [""])), None, {})
    assert (vocabulary.languages[0], vocabulary.recognised) == (code, True)


@pytest.mark.parametrize(("code", "series"), SERIES)
def test_a_series_of_headings_is_followed(code, series):
    headings = series.split("|")
    assert alarms(code, headings) == []
    assert alarms(code, headings[:2] + headings[3:]) == [("skip", 2)]
    assert alarms(code, [*headings[:2], headings[3], *headings[3:]]) != []


@pytest.mark.parametrize("code", SAMPLES)
def test_a_schedule_may_start_again(code):
    clauses = [f"{number} {SAMPLES[code].sentence}" for number in ("1.", "1.1", "1.2", "2.", "2.1", "2.2")]
    outline = on.outline(document(code, [*clauses, SAMPLES[code].schedule, *clauses[1:3]]))
    assert outline.clauses[-1].scope.strip("[]") == SAMPLES[code].schedule.strip("[]")
    assert alarms(code, [*clauses, SAMPLES[code].schedule, *clauses[1:3]]) == []


@pytest.mark.parametrize("code", SAMPLES)
def test_articles_run_on_through_chapters(code):
    (one, two, three, *_), articles = SAMPLES[code].chapters.split("|"), SAMPLES[code].headings[0].split("|")
    assert alarms(code, [one, *articles[:2], two, *articles[2:4], three, articles[4]]) == []
    findings = on.check(document(code, [one, *articles[:2], three, *articles[2:]])).findings
    assert [(each.type, each.label) for each in findings] == [("skip", findings[0].label)]
    assert three.startswith(findings[0].label.rstrip("."))
    assert alarms(code, [one, *articles[:2], two, *articles[3:]]) == [("skip", 4)]


@pytest.mark.parametrize("code", [code for code, sample in SAMPLES.items() if sample.letters])
def test_a_list_is_lettered_in_the_alphabet_of_its_language(code):
    def types(letters):
        lines = [f"{label} {SAMPLES[code].sentence}" for label in ("1.", *(f"{letter})" for letter in letters))]
        return [each.type for each in on.check(docx(*map(paragraph, lines))).findings]

    letters = list(SAMPLES[code].letters)
    assert types(letters) == []
    assert types(letters[:1] + letters[2:]) == ["skip"]


@pytest.mark.parametrize(
    ("code", "series", "expected"),
    [
        ("zh", "第一条|第2条|第三条|第4条|第五条", "3"),
        ("id", "Pasal 1|Pasal 2|Pasal III|Pasal Empat|Pasal 5", "Tiga"),
        ("pt", "Cláusula Primeira|Cláusula Segunda|Cláusula 3.ª|Cláusula 4ª|Cláusula Quinta", "3"),
        ("ar", "المادة الاولى|المادة الثانيه|( المادة الثالثة )|(المادة الرابعة)|المادة (5)", "الثالثة"),
    ],
)
def test_a_series_may_change_its_numerals(code, series, expected):
    headings = series.split("|")
    assert on.check(document(code, headings)).findings == []
    [finding] = on.check(document(code, headings[:2] + headings[3:])).findings
    assert (finding.type, finding.expected) == ("skip", expected)


def test_a_wrong_number_after_a_chapter_heading_is_not_taken_for_other_numerals():
    headings = ["Article 1", "Article 2", "Article 3", "Titre II", "Article 5", "Article 5", "Article 6"]
    assert alarms("fr", headings) == [("skip", 4)]
