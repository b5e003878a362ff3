"""References in their less usual forms are found, and numbers that only look like them are not."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.read.plain import read_text
from tests.references.typed.test_typed import contract, findings


def sure_targets(text):
    """Those that an edit would follow with no question."""
    cited = Analysis(read_text(text), on.Settings()).typed_references.all
    return [each.target.citation for each in cited if each.target and each.belongs == "here"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("The following Clauses survive the end of this contract: 1.1, 2, 3.1.", "1.1 2 3.1"),
        ("These clauses survive: 1, 2.1 and 3 and any that are meant to.", "1 2.1 3"),
        ("Only Clauses 1.1[, 2.1] and 3.1 bind a guarantor.", "1.1 2.1 3.1"),
        ("Only Sections 1.1, [1.2, 2.1 and] [3] bind a guarantor.", "1.1 1.2 2.1 3"),
        ("Only Section[s 1.1(b) or] 2.1 binds a guarantor.", "1.1(b) 2.1"),
        ("Sections 1.1; 2; and 3.1 survive.", "1.1 2 3.1"),
        ("See Sections 1.1,2.1, and 3.1.", "1.1 2.1 3.1"),
        ("Subject to 3 (Liability), either party may publish.", "3"),
        ("Sections 1 (Price) for two years, 2 (Title) and 3 (Liability) survive.", "1 2 3"),
        ("Clause 1.1 for two years, and 3.1 for ever, survive.", "1.1 3.1"),
        ("See clause 1.1 and, where it applies, 3.1.", "1.1 3.1"),
        ("See clause 1.1 or (as the case may be) 3.1.", "1.1 3.1"),
        ("See clauses 1.1 through and including 3.1.", "1.1 3.1"),
        ("Section 1 (other than Section 1.2) survives.", "1 1.2"),
        ("Sections 1 (but not its limb (a)), 2 and 3 survive.", "1 2 3"),
        ("It is paid in accordance with 1.1.", "1.1"),
        ("It is paid under 1.1(a) and capped under 3.1.", "1.1(a) 3.1"),
        ("It is capped as in 3 below.", "3"),
        ("It may (a) sell or (b) let them, but a sale under (a) above needs consent.", "2.2"),
        ("The Seller complies with Law, Clause 2.1 and Clauses 1 to 3.", "2.1 1 3"),
        ("On receipt under this Section 2.2 of notice, it pays.", "2.2"),
        ("It pays [under Clause 3] OR [at once].", "3"),
        ("It is bound by SECTION 3, AS APPLICABLE.", "3"),
        ("These Rules bind all. See rule 3.", "3"),
        ("See Condition 3.1 and cl 1.2.", "3.1 1.2"),
        ("It must report a breach of:\n\n- Clause 3.1\n\n- Clauses 1 to 2", "3.1 1 2"),
        ("It is paid under Section 3.1 and Section 2 of the Code.", "3.1"),
        ("See clause 1. It is paid under clause 3 or section 2 of the Finance Act.", "1 3"),
        ("Section 3 may not be amended.", "3"),
        ("This Agreement binds both, and this Agreement is final. See Section 3.1 of the Agreement.", "3.1"),
    ],
)
def test_a_reference_is_found(words, expected):
    assert sure_targets(contract(words)) == expected.split()
    assert findings(contract(words)) == []


@pytest.mark.parametrize(
    "words",
    [
        "The rate rises to 3.1.",
        "The ratio must stay under 3.1.",
        "It is done in 1.1 hours, or in 1.2 or 2.1 days.",
        "See version 2.1, at a rate of 1.2%.",
        "Phase 3 (Liability) starts in May.",
        "The sums are: 1, 2 and 3.",
        "It is filed with the SEC. A copy is kept.",
        "Under this clause O’Hare shall pay.",
        "A group as in Section 3.1(d), Securities Exchange Act of 1934, may buy.",
        "It needs 2 (two) copies, and 3 (Three) keys.",
        "A sale under Rule 3 is exempt.",
        "It may sell to (a) a bank or (b) a fund.",
        "Sections 8.1 of the Lease for two years, 2.1 and 3.1 survive.",
        "The following clauses of the Lease survive: 1.1, 2 and 3.",
        "See Article 3 and Section 2 of the Lease.",
        "See the Style Guide, Sections 2.1 and 3.1.",
    ],
)
def test_another_number_is_not_taken_for_one(words):
    assert sure_targets(contract(words)) == []
    assert findings(contract(words)) == []


@pytest.mark.parametrize(
    "words", ["Under clauses 1.1 and 1.2, 3 days are allowed.", "Under clauses 1.1 and 1.2, 3 keys are given."]
)
def test_an_amount_after_a_list_is_no_member_of_it(words):
    assert sure_targets(contract(words)) == ["1.1", "1.2"]


def instrument(title, reference):
    clauses = "".join(f"{n}.\tHeading\n{n}.1\tIt binds both parties.\n" for n in range(1, 13))
    return f"{title}\n{clauses}12.2\t{reference}\nSigned by the parties.\n"


def paragraphs_cited(text):
    cited = Analysis(read_text(text), on.Settings()).typed_references.all
    return [each.target.paragraph.index for each in cited if each.target]


def test_each_instrument_of_a_file_cites_its_own_clauses():
    first, second = instrument("LEASE", "See Section 1."), instrument("GUARANTEE", "See Section 1.")
    assert paragraphs_cited(first + second) == [1, first.count("\n") + 1]


def test_a_schedule_belongs_to_the_instrument_before_it():
    schedule = "SCHEDULE 1\n1.\tThe rent is due.\n2.\tParagraph 1 is subject to clause 2.\n"
    first, second = instrument("LEASE", "It ends."), instrument("GUARANTEE", "It ends.")
    assert paragraphs_cited(first + second + schedule)[-1] == first.count("\n") + 3


@pytest.mark.parametrize(
    ("title", "expected"),
    [("SUPPLY AGREEMENT", ["3.1"]), ("ORDER UNDER THE SUPPLY AGREEMENT", []), ("AMENDMENT\nSUPPLY AGREEMENT", [])],
)
def test_a_document_may_cite_itself_by_its_title(title, expected):
    assert sure_targets(f"{title}\n" + contract(schedule="See Section 3.1 of the Supply Agreement.")) == expected


def test_a_bare_item_is_that_of_the_nearest_list():
    text = "1.\tTerms\n“Audit” means:\n(a)\ta visit; or\n(b)\ta call.\n“End” means:\n(a)\tJune; or"
    assert paragraphs_cited(text + "\n(b)\tif due under (a) above, May.\n2.\tPrice") == [5]


def test_a_work_named_before_a_chapter_owns_its_article():
    assert sure_targets("第一章 总则\n第一条 双方约定如下。\n第二条 依照《民法典》第一章第一条的规定。") == []
