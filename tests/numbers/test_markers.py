import pytest

from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.numbers.markers import MarkerGrammar, respell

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
