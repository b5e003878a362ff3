import pytest

import ooxml_numbering as on
from tests.support.word import docx, field, paragraph, run

SIGNING = on.Settings(select=["placeholder"])
YELLOW = '<w:highlight w:val="yellow"/>'


def placeholders(*lines):
    return on.check(docx(*map(paragraph, lines)), settings=SIGNING).findings


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("The date is [●].", "[●]"),
        ("Pay within [ ] days.", "[ ]"),
        ("Pay within [30] days.", "[30]"),
        ("Pay within ● days.", "●"),
        ("The term ends on 1 May [2031].", "[2031]"),
        ("The fee is $[5].", "[5]"),
        ("Notice is given under clause XX.", "XX"),
        ("Notice is given under clause [7].", "[7]"),
        ("It was made in 20XX.", "XX"),
        ("Notice takes {{ days }} days.", "{{ days }}"),
        ("The Supplier is ${supplier}.", "${supplier}"),
        ("The Supplier is <Name of Supplier>.", "<Name of Supplier>"),
        ("The Supplier is [NAME OF SUPPLIER].", "[NAME OF SUPPLIER]"),
        ("The Director[s] shall sign.", "[s]"),
        ("The start date is TBC.", "TBC"),
        ("The Buyer is Click or tap here to enter text.", "Click or tap here to enter text"),
        ("The fee is fixed. [Note to draft: ask the client]", "[Note to draft: ask the client]"),
        ("Drafting note: ask the client.", "Drafting note: ask the client."),
        ("The Supplier shall [promptly clean.", "[promptly clean."),
        ("The Supplier shall promptly] clean.", "]"),
        ("The rent is payable within ____ days of the invoice.", "____"),
        ("Price: £______", "______"),
        ("甲は、〇〇円を支払うものとする。", "〇〇"),
    ],
)
def test_what_was_left_open_is_reported(sentence, left):
    [finding] = placeholders(sentence)
    assert (finding.severity, sentence[slice(*finding.span)]) == ("warning", left)


@pytest.mark.parametrize(
    "sentence",
    [
        "[Reserved]",
        "[Intentionally omitted.]",
        "[Remainder of page intentionally left blank]",
        "The rates are agreed. [Signature page follows]",
        "The rule in Smith v Jones [1932] AC 562 applies, as the court said at [12] and [31-34].",
        "The letter said that “[t]he goods [...] were recieved [sic]”.",
        "It said that “the tenant had kept the [flat] in good repair for the whole of the first year of the term”.",
        "Keys are made as [RFC 2119] and [NIST SP 800-78] require.",
        "[ ] Monthly\t[x] Yearly",
        "Signed: ______________",
        "Name: ______________  Title: ______________  Date: ______________",
        "Signed by ______________ for and on behalf of the Supplier",
        "______________________",
        "The limb (xx) applies, and so does the rest……",
        "Write to <office@example.org> if x < y and y > z.",
    ],
)
def test_what_a_signed_text_may_have_is_left_alone(sentence):
    assert placeholders(sentence) == []


def test_it_is_off_until_the_check_before_signing():
    data = docx(paragraph("The date is [●]."))
    assert on.check(data).findings == []
    assert [finding.type for finding in on.check(data, settings=on.Settings(signing=True)).findings] == ["placeholder"]


def test_twenty_in_roman_numerals_is_no_blank():
    assert placeholders("ARTICLE XIX", "Fees are due.", "ARTICLE XX", "This Article XX survives.") == []


def test_a_paragraph_has_one_finding():
    [finding] = placeholders("[Buyer] pays [Seller] on [●].")
    assert finding.message.endswith("The paragraph has 2 more, such as “[Seller]”.")


def test_a_passage_in_brackets_is_reported_where_it_opens():
    assert [finding.paragraph_index for finding in placeholders("[The Buyer may", "return", "the goods.]")] == [0]


def test_a_name_that_repeats_is_one_finding():
    first, second = placeholders("[Buyer] pays.", "[BUYER] collects.", "[Buyer] tells [Seller].", "[Seller] waits.")
    assert [(finding.label, [each.paragraph_index for each in finding.related]) for finding in (first, second)] == [
        ("[Buyer]", [1]),
        ("[Seller]", [3]),
    ]
    assert first.related[0].message.startswith("Also")


@pytest.mark.parametrize(("count", "findings"), [(3, 3), (30, 1)])
def test_blanks_with_no_name_are_grouped_when_they_are_many(count, findings):
    assert len(placeholders(*["The sum is [●]."] * count)) == findings


def test_highlighting_is_reported_as_one_stretch():
    [finding] = placeholders(run("Pay in ") + run("thirty ", YELLOW) + run("days", YELLOW), run(" ", YELLOW))
    assert finding.message == "“thirty days” is still highlighted."


def test_a_highlighted_passage_is_one_finding():
    [finding] = placeholders(*(run(f"Goods are {word}.", YELLOW) for word in ("packed", "sent", "checked")))
    assert len(finding.related) == 2


def test_a_merge_field_that_was_not_merged_is_reported():
    assert [each.label for each in placeholders(run("Dear ") + field("MERGEFIELD Name", "«Name»"))] == ["«Name»"]
    assert placeholders(run("Dear ") + field("MERGEFIELD Name", "Ann")) == []
