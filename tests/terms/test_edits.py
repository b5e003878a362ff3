import pytest

import ooxml_numbering as on
from ooxml_numbering.api import analyse
from ooxml_numbering.compose import Composer
from ooxml_numbering.rules.terms import term_effects
from tests.support.word import docx, paragraph, run

DRAFT = """\
1.\tDefinitions
“Harvest Date” means the day on which reaping ends.
“Grain Price” means the sum for each tonne.
2.\tThe Miller (the “Buyer”) shall pay the Grain Price after the Harvest Date.
3.\tThe Buyer shall weigh the grain on the Harvest Date, and bear the Storage Fee.
4.\tRisk passes when the carts are loaded.
5.\tNotices are given in writing."""
DEFINITION = "“Harvest Date” means the day on which reaping ends."


def word(text):
    return docx(*map(paragraph, text.splitlines()))


def edited(old, new):
    assert old in DRAFT
    return word(DRAFT.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (DEFINITION, "", ("undefined-term", "Harvest Date", None)),
        ("“Harvest Date”", "“Reaping Date”", ("undefined-term", "Harvest Date", "Reaping Date")),
        ("(the “Buyer”)", "(the “Purchaser”)", ("undefined-term", "Buyer", "Purchaser")),
        ("on the Harvest Date", "on the Harvest Day", ("undefined-term", "Harvest Day", "Harvest Date")),
        ("are loaded", "are loaded by the Supplier", ("undefined-term", "Supplier", None)),
        ("in writing.", "in writing.\n“Grain Price” means nothing.", ("duplicate-term", "Grain Price", None)),
    ],
)
def test_what_an_edit_did_is_found_with_no_flag(old, new, expected):
    for findings in (
        on.check(edited(old, new), against=word(DRAFT)).findings,
        on.compare(word(DRAFT), edited(old, new)).findings,
    ):
        assert [(each.type, each.label, each.expected) for each in findings] == [expected]


@pytest.mark.parametrize(
    ("old", "new"),
    [("Harvest Date", "Reaping Date"), ("reaping ends", "threshing ends"), ("are loaded", "reach New York")],
)
def test_a_whole_edit_and_an_older_fault_are_not_reported(old, new):
    assert on.check(edited(old, new), against=word(DRAFT)).findings == []


def test_an_edit_that_touches_no_term_needs_no_index():
    before, after = analyse(word(DRAFT)), analyse(edited("in writing", "by post to the Buyer"))
    assert term_effects(before, after) == []
    assert "terms" not in vars(after)


def test_a_fragment_that_brings_a_term_with_no_definition_or_a_second_one_is_found():
    composer = Composer(word(DRAFT))
    composer.append(word("6.\tThe Buyer shall pay each Drying Charge.\n“Grain Price” means nothing."))
    assert [(each.type, each.label) for each in composer.check().findings] == [
        ("undefined-term", "Drying Charge"),
        ("duplicate-term", "Grain Price"),
    ]


def test_with_the_flag_a_term_still_has_one_finding():
    findings = on.check(edited(DEFINITION, ""), against=word(DRAFT), settings=on.Settings(terms=True)).findings
    assert [each.label for each in findings] == ["Harvest Date", "Storage Fee"]


def test_a_tracked_deletion_of_a_definition_is_found():
    deleted = f'<w:del w:id="1" w:author="A">{run(DEFINITION).replace("w:t", "w:delText")}</w:del>'
    (finding,) = on.check(edited(DEFINITION, deleted)).findings
    assert (finding.type, finding.label, finding.location) == ("undefined-term", "Harvest Date", "2")
