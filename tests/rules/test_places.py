import pytest

import ooxml_numbering as on
from tests.support.word import docx, paragraph

DEFINITIONS = """\
1.\tDefinitions
1.1\tIn this Agreement:
“Crop” means:
(a)\twheat; and
{limb}
{second}
1.2\tHeadings do not count under clause 1.1."""


@pytest.mark.parametrize(
    ("limb", "second", "place"),
    [
        ("(b)\tthe oats in clause 9.", "“Farm” means the land.", "Definition of “Crop”, 1.1(b)"),
        ("(c)\toats.", "“Farm” means the land.", "Definition of “Crop”, 1.1(b)"),
        ("(b)\toats.", "“Farm” means the land in clause 9.", "Definition of “Farm”, 1.1"),
        ("(b)\toats.", "Farm Gate means the gate in clause 9.", "Definition of “Farm Gate”, 1.1"),
    ],
)
def test_a_place_in_a_definition_is_given_by_its_term(limb, second, place):
    lines = DEFINITIONS.format(limb=limb, second=second).splitlines()
    assert [finding.place for finding in on.check(docx(*map(paragraph, lines))).findings] == [place]
