"""Which of two clauses the words around a number mean."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.read.plain import read_text

TEXT = """\
1.\tPrice and Payment
1.1\tThe Buyer pays (a) a deposit and (b) the rest.
2.\tGeneral
2.1\t{words}
3.\tLimits of Liability
3.1\tNeither is liable for floods, storms or earthquakes.
"""


def preferred(words, one, other, sign):
    analysis = Analysis(read_text(TEXT.format(words=words.replace("#", "9"))), on.Settings())
    clauses = {clause.citation: clause for clause in analysis.tree.clauses}
    start = len("2.1\t") + words.index("#")
    meaning = analysis.typed_references.meaning(clauses["2.1"].paragraph, (start, start + 1))
    margin = getattr(meaning, sign)(clauses[one]) - getattr(meaning, sign)(clauses[other])
    return one if margin > 0 else other if margin < 0 else None


@pytest.mark.parametrize(
    ("words", "one", "other", "sign", "expected"),
    [
        ("See clause # (Price & Payment).", "3", "1", "title_fit", "1"),
        ("See clause # (Liability).", "1.1", "3.1", "title_fit", "3.1"),
        ("See clause #, “Limits of Liability”.", "1", "3", "title_fit", "3"),
        ("See clause # - Price and Payment.", "1", "3", "title_fit", "1"),
        ("Nothing in this clause # binds.", "1", "2", "is_this", "2"),
        ("See clause #(b).", "3.1", "1.1", "has_limb", "1.1"),
        ("See paragraph (b) of clause #.", "3.1", "1.1", "has_limb", "1.1"),
        ("See clause # below.", "1", "3", "lies_that_way", "3"),
        ("The limits of liability in clause # hold.", "1", "3", "heading_echo", "3"),
        ("Storms and floods are as clause # says.", "1.1", "3.1", "sentence_fit", "3.1"),
        ("See clause #.", "1.1", "3.1", "sentence_fit", None),
    ],
)
def test_each_sign_tells_two_clauses_apart(words, one, other, sign, expected):
    assert preferred(words, one, other, sign) == expected
