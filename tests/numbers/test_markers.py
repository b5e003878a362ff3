import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.numbers.markers import MarkerGrammar, respell, visible

grammar = MarkerGrammar(load_vocabulary())


@pytest.mark.parametrize(
    ("text", "label", "prefix", "ordinal"),
    [
        ("1. Supply", "1.", (), 1),
        ("01.\tSupply", "01.", (), 1),
        ("1.2.3\xa0Supply", "1.2.3", (1, 2), 3),
        ("2.0 Scope", "2.0", (), 2),
        ("[3.7. Secrecy]", "3.7.", (3,), 7),
        ("1.1(a) Supply", "1.1", (1,), 1),
        ("(c) seed", "(c)", (), 3),
        ("（2）seed", "（2）", (), 2),
        ("iv) seed", "iv)", (), 4),
        ("B.Heading", "B.", (), 2),
        ("Article IV\tSupply", "Article IV", (), 4),
        ("SECTION 4.01 Supply", "SECTION 4.01", (4,), 1),
        ("§ 3 Garten", "§ 3", (), 3),
        ("Part Two", "Part Two", (), 2),
        ("FOURTH: The shares", "FOURTH:", (), 4),
        ("SEGUNDA.- Precio", "SEGUNDA.-", (), 2),
        ("Приложение № 2", "Приложение № 2", (), 2),
        ("ג. תשלום", "ג.", (), 3),
        ("б) оплата", "б)", (), 2),
        ("十一、付款", "十一、", (), 11),
        ("第三条 付款", "第三条", (), 3),
        ("第12条 付款", "第12条", (), 12),
        ("乙、付款", "乙、", (), 2),
        ("㉑ 대금", "㉑", (), 21),
        ("Subsection 2. Fees", "Subsection 2.", (), 2),
    ],
)
def test_a_marker_is_kept_as_printed_and_read_as_a_number(text, label, prefix, ordinal):
    marker, start, end = grammar.leading(text)
    assert marker.text == text[start:end] == label
    assert (marker.readings[0].prefix, marker.readings[0].ordinal) == (prefix, ordinal)


@pytest.mark.parametrize("text", ["The Supplier", "U.S. law", "e.g. seed", "No. 5", "Schedule of rates", "§ 66-57.1"])
def test_ordinary_words_are_no_marker(text):
    assert grammar.leading(text) is None


def test_i_is_both_a_letter_and_a_numeral():
    assert {number[:2] for number in grammar.parse("(i)").readings} == {("lowerRoman", 1), ("lowerLetter", 9)}


def test_inserted_numbers_fall_between_their_neighbours():
    ordinals = [grammar.parse(label).readings[0].ordinal for label in ("5", "5ZA", "5A", "5AA", "5B", "6")]
    assert ordinals == sorted(set(ordinals))


@pytest.mark.parametrize(("label", "spelled"), [("4.01", "4.03"), ("(a)", "c"), ("II.", "III"), ("1.0", "3.0")])
def test_another_value_is_spelled_in_the_same_way(label, spelled):
    marker = grammar.parse(label)
    assert respell(marker, marker.readings[0], 3) == spelled


def grammar_of(code):
    return MarkerGrammar(load_vocabulary(languages=[code]))


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        ("pt", "Art. 2º|Art. 2º-A|Art. 2º-B|Art. 3º"),
        ("pt", "II -|II-A -|III -"),
        ("fr", "2°|2° bis|2° ter|3°"),
        ("fr", "II.|II bis.|III."),
        ("it", "Art. 2|Art. 2-bis|Art. 2 TER|Art. 2-septies|Art. 3"),
        ("it", "a)|a-bis)|b)"),
        ("da", "§ 1.|§ 1 a.|§ 1 b.|§ 2."),
        ("sv", "1 §|1 a §|2 §"),
        ("pl", "Art. 3.|Art. 3¹.|Art. 3².|Art. 4."),
        ("bg", "Чл. 3.|Чл. 3а.|Чл. 3б.|Чл. 4."),
        ("tr", "MADDE 2|MADDE 2/A|MADDE 3"),
        ("ko", "제2조|제2조의2|제2조의10|제3조"),
        ("ko", "7.|7의2.|8."),
        ("ja", "第2条|第2条の2|第3条"),
        ("zh", "第二条|第二条之一|第三条"),
        ("ar", "المادة (1)|المادة (1) مكرر|المادة (2)"),
        ("vi", "d)|đ)|e)"),
        ("fa", "الف)|ب)|پ)|ج)"),
    ],
)
def test_each_language_inserts_numbers_in_its_own_way(code, labels):
    ordinals = [grammar_of(code).parse(label).readings[0].ordinal for label in labels.split("|")]
    assert ordinals == sorted(set(ordinals))
    assert ordinals[-1] - ordinals[0] in (1, 2)


@pytest.mark.parametrize(
    ("code", "label", "value", "spelled"),
    [
        ("es", "SEXTA.-", 7, "SÉPTIMA"),
        ("es", "DÉCIMO\xa0 TERCERA.-", 14, "DÉCIMO CUARTA"),
        ("es", "Segunda.", 3, "Tercera"),
        ("pt", "CLÁUSULA SEGUNDA", 3, "TERCEIRA"),
        ("de", "Zweiter Abschnitt", 3, "Dritter"),
        ("tr", "ÜÇÜNCÜ BÖLÜM", 2, "İKİNCİ"),
        ("fr", "Article premier", 2, "2"),
        ("en", "Article Twenty-One", 22, "Twenty-Two"),
        ("fa", "ماده ۹", 10, "۱۰"),
        ("ja", "第９条", 10, "１０"),
        ("ko", "제2조의2", 3, "3조"),
        ("el", "ε)", 6, "στ"),
    ],
)
def test_an_expected_number_is_spelled_as_the_document_does(code, label, value, spelled):
    marker = grammar_of(code).parse(label)
    assert respell(marker, marker.readings[0], value) == spelled


@pytest.mark.parametrize(
    ("code", "text", "label"),
    [
        ("en", ".2 Store it dry.", ".2"),
        ("en", ".5 percent is due.", None),
        ("en", "k.iii\tthe price", "k.iii"),
        ("en", "Third-party rights", None),
        ("en", "Anlage 1", None),
        ("de", "1.1 bis 1.3 gelten.", "1.1"),
        ("de", "3. Teil der Ware", "3."),
        ("es", "10. CLÁUSULA PENAL", "10."),
        ("es", "Tercero: cualquier persona", None),
        ("en", "(Article 4)", None),
        ("tr", "a-) bir", "a-)"),
        ("vi", "đ/ một", "đ/"),
        ("it", "Allegato “B”", "Allegato “B”"),
        ("it", "2 .Analisi", "2 ."),
        ("nl", "Artikel 1:2 Begrippen", "Artikel 1:2"),
        ("ja", "第1条第2項を準用する。", None),
        ("ja", "第3条の規定は存続する。", None),
        ("ja", "第1条～第3条", None),
        ("ko", "제3조에 따른다.", None),
    ],
)
def test_a_label_is_told_from_its_look_alikes(code, text, label):
    found = grammar_of(code).leading(text)
    assert (found and found.marker.text) == label


def test_direction_marks_inside_a_label_are_passed_over():
    text = "\u200f1.\u200f2\u200e. מחיר"
    marker, start, end = grammar_of("he").leading(text)
    assert (marker.core, marker.readings[0].components, text[:start], text[end:]) == ("1.2", (1, 2), "\u200f", " מחיר")


PIECES = [
    *"0129aiAIVXé§.-/:()[ \t¹ºـ۱①㉑第条の제조의一十هאαΣđİб\u200f\u0301",
    "Art",
    "bis",
    "الف",
    "PRIMERA",
    "único",
    "kap",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_marker_stands_in_its_text_and_can_be_respelled(text):
    if found := grammar.leading(text):
        assert visible(text[found.start : found.end]) == found.marker.text
        assert found.marker.core in found.marker.text
        assert all(respell(found.marker, number, 3) for number in found.marker.readings)
