"""The words around a reference show which clause it means."""

import pytest

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.read.plain import read_text
from ooxml_numbering.references.fit import stems
from ooxml_numbering.settings import Settings

CONTRACT = """\
1. Delivery
1.1 The Seller shall deliver the timber to the yard.
1.2 Late delivery does not excuse payment of an invoice under clause 9.
2. Price and payment
2.1 The Buyer shall pay each invoice in thirty days.
3. Insurance
3.1 The Seller shall insure against fire.
"""


@pytest.fixture
def analysis():
    return Analysis(read_text(CONTRACT), Settings())


def main_clauses(analysis):
    return [clause for clause in analysis.tree.clauses if clause.parent is None]


def test_the_sentence_fits_the_clause_on_its_subject_best(analysis):
    citing = analysis.document.main.paragraphs[2]
    start = citing.text.index("clause 9")
    delivery, payment, insurance = (
        analysis.typed_references.fit.sentence(citing, (start, start + 8), c) for c in main_clauses(analysis)
    )
    assert 1 > payment > delivery > insurance == 0


def test_a_script_without_spaces_is_cut_into_pairs():
    assert stems("违约责任 Payments") == ["违约", "约责", "责任", "paymen"]
