import pytest

import ooxml_numbering as on
from tests.support.word import docx, paragraph, table

CLAUSES = [
    "2.\tSale",
    "2.1\tThe grower shall deliver the Crop.",
    "2.2\tThe miller shall pay a sum (the “Grain Price”).",
    "3.\tRisk passes when the Grain Price is paid.",
]
WAYS = [
    lambda number: paragraph(f"“Grain Price” has the meaning given to it in clause {number}."),
    lambda number: paragraph(f"Tax is added to the Grain Price (as defined in clause {number})."),
    lambda number: table([paragraph("“Grain Price”"), paragraph(f"has the meaning given in clause {number};")]),
]


def findings(pointer):
    return on.check(docx(paragraph("1.\tDefinitions"), pointer, *map(paragraph, CLAUSES))).findings


@pytest.mark.parametrize("way", WAYS)
def test_a_pointer_to_a_clause_that_does_not_define_the_term_is_misdirected(way):
    (finding,) = findings(way("2.1"))
    assert (finding.type, finding.label, finding.expected) == ("misdirected-reference", "2.1", "2.2")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("number", ["2.2", "2", "2.1 of the Farming Act"])
def test_a_pointer_to_its_clause_a_holder_or_another_work_is_sound(way, number):
    assert findings(way(number)) == []


def test_a_term_that_no_clause_defines_is_left_alone():
    assert findings(paragraph("“Crop” has the meaning given in clause 3.")) == []
