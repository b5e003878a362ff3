"""The signs that a reference leads to the wrong clause, each beside wording that is sound."""

import pytest

from tests.references.typed.test_typed import verdicts

TEXT = """\
1.\tServices
1.1\tThe Seller installs the goods.
1.2\t“Site” means the Buyer's yard.
2.\tEnding
2.1\tThis clause 2.1 binds both.
2.2\t{words}
3.\tGoverning Law
3.1\tThe law of Ohio governs.
4.\tNotice
4.1\tA notice is given in writing.
SCHEDULE A Prices
Ten pounds an hour.
SCHEDULE B Service Levels
Repairs take a day.
SCHEDULE C Data Processing Agreement
Data is processed in Ohio.
"""


@pytest.mark.parametrize(
    ("wrong", "label", "meant", "sound"),
    [
        ("See clause 3.1 above.", "3.1", None, "See clause 1.1 above."),
        ("It is as stated below in clause 1.1.", "1.1", None, "It is as stated below in clause 3.1."),
        ("Clauses 1.1, 3.1 and 3.1 survive.", "3.1", None, "Clauses 1.1, 3.1 and 4.1 survive."),
        ("Only clauses 4 to 3 survive.", "3", None, "Only clause 4 and clause 3 survive."),
        ("A sum due under clause 2.2 is paid.", "2.2", None, "Clauses 2.2 and 3 survive."),
        ("It ends by notice given under Section 3.", "3", "4", "It ends by notice given under Section 4."),
        ("It may assign under clause 1.2.", "1.2", None, "It may enter the Site in clause 1.2."),
        ("The Data Processing Agreement (Schedule B) applies.", "B", "C", "The prices in Schedule B apply."),
        ("See Schedule A (Service Levels).", "A", "B", "See Schedule A (Price List)."),
        ("See clause 1, “Services” and clause 3, “Notice”.", "3", "4", "In clause 3, “Notice” means a letter."),
    ],
)
def test_the_words_betray_a_wrong_number(wrong, label, meant, sound):
    assert verdicts(TEXT.format(words="So: " + wrong)) == [("misdirected", label, meant)]
    assert verdicts(TEXT.format(words="So: " + sound)) == []


def test_a_lead_in_may_cite_its_own_clause():
    words = "Except as provided in clause 2.2, the Seller shall not:\n(a)\tcompete, save in Ohio; or\n(b)\thire staff."
    assert verdicts(TEXT.format(words=words)) == []


def test_an_amount_after_a_reference_names_no_other_work():
    assert verdicts(TEXT.format(words="A fine is due under clause 1.4, of 15% of the price.")) == [
        ("dangling", "1.4", None)
    ]


def test_a_definition_may_be_cited_for_a_second_term_that_it_holds():
    text = TEXT.replace("the Buyer's yard.", "the Buyer's yard, whose gate is referred to as “Entrance”.")
    assert verdicts(text.format(words="“Entrance” has the meaning given in clause 1.2.")) == []


def test_several_items_of_a_clause_that_has_none_are_one_finding():
    words = "A fine is due under paragraphs (a), (b), (c) and (d) of clause 1.1."
    assert [kind for kind, *_ in verdicts(TEXT.format(words=words))] == ["dangling"]


PAY = """\
1.\tPay
1.1\tThe Employee gets a wage of ten pounds (the “Basic Wage”).
1.2\tThe Employee gets a bus pass.
1.3\tThe Employee may assign the wage to a bank.
2.\tOther terms
2.1\t{}
2.2\t{}
2.3\t{}
"""


@pytest.mark.parametrize(("number", "expected"), [("1.2", [("misdirected", "1.2", "1.1")]), ("1.1", [])])
def test_a_term_before_a_reference_names_the_clause_that_defines_it(number, expected):
    words = f"A pension rests on the Basic Wage referred to in clause {number}."
    assert verdicts(PAY.format(words, "It is paid monthly.", "It is taxed.")) == expected


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [("1.3 1.3 1.2", [("misdirected", "1.2", "1.3")]), ("1.3 1.3 1.3", []), ("1.3 1.1 1.2", [])],
)
def test_the_same_words_lead_up_to_the_same_number(numbers, expected):
    lines = (f"Nobody may assign it to a bank except as provided in clause {each}." for each in numbers.split())
    assert verdicts(PAY.format(*lines)) == expected


def test_a_title_well_before_a_schedule_is_not_its_own():
    assert (
        verdicts(TEXT.format(words="It meets the Data Processing Agreement and is not otherwise listed on Schedule B."))
        == []
    )


def test_an_item_of_an_undivided_clause_is_missed_where_such_references_are_usual():
    text = "1.\tIt may (a) sell, (b) let or (c) lend.\n2.\tIt pays.\n3.\tSee Sections 1(a), 1(b), 1(c) and 2(a)."
    assert verdicts(text) == [("dangling", "2(a)", None)]
