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


def preferred(words, one, other):
    analysis = Analysis(read_text(TEXT.format(words=words.replace("#", "9"))), on.Settings())
    clauses = {clause.citation: clause for clause in analysis.tree.clauses}
    start = len("2.1\t") + words.index("#")
    meaning = analysis.typed_references.meaning(clauses["2.1"].paragraph, (start, start + 1))
    choice = meaning.prefers(clauses[one], clauses[other])
    return choice and (choice.clause.citation, choice.sign)


@pytest.mark.parametrize(
    ("words", "one", "other", "expected"),
    [
        ("See clause # (Price & Payment).", "3", "1", ("1", "title")),
        ("See clause # (Liability).", "1.1", "3.1", ("3.1", "title")),
        ("See clause #, “Limits of Liability”.", "1", "3", ("3", "title")),
        ("See clause # - Price and Payment.", "1", "3", ("1", "title")),
        ("Nothing in this clause # binds.", "1", "2", ("2", "this")),
        ("See clause #(b).", "3.1", "1.1", ("1.1", "limb")),
        ("See paragraph (b) of clause #.", "3.1", "1.1", ("1.1", "limb")),
        ("See clause # below.", "1", "3", ("3", "direction")),
        ("The limits of liability in clause # hold.", "1", "3", ("3", "heading")),
        ("Storms and floods are as clause # says.", "1.1", "3.1", ("3.1", "sentence")),
        ("See clause #.", "1.1", "3.1", None),
    ],
)
def test_the_surest_sign_decides(words, one, other, expected):
    assert preferred(words, one, other) == expected
