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
        ("Borrower: ______", "______"),
        ("This Agreement is dated ______.", "______"),
        ("Interest rate:\t.......... per annum", ".........."),
        ("Lender: " + "\u2002" * 5, "\u2002" * 5),
        ("[15] minutes", "[15]"),
        ("[ ] days", "[ ]"),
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
        "By: ______________",
        "Date: ____ / ____ / ____",
        "Definitions ............ 3",
        "___ Monthly",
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


def test_every_blank_of_a_form_is_named_and_its_signature_block_is_left_alone():
    terms = ["It is dated ______.", "“Borrower” means ______.", "The loan is: ______.", "Rate: ______ a year."]
    block = ["IN WITNESS of which the parties have signed.", "Borrower: ______", "Address: ______"]
    data = docx(*(paragraph(text, level=0) for text in terms), *map(paragraph, block))
    [finding] = on.check(data, settings=SIGNING).findings
    assert finding.message == (
        "The blank “It is dated ___” is not filled in. The like is in 3 more paragraphs: "
        "““Borrower” means ___”, “The loan is: ___”, “Rate: ___”."
    )


def test_a_blank_in_a_schedule_below_the_signatures_counts():
    lines = ["1. Rent is due.", "2. Gas is due.", "By: ______", "Tenant: ______", "Schedule 1", "Premises: ______"]
    assert [finding.label for finding in placeholders(*lines)] == ["Premises: ___"]


def test_underlined_tabs_are_a_blank_and_underlined_words_are_not():
    line = '<w:u w:val="single"/>'
    tab = f"<w:r><w:rPr>{line}</w:rPr><w:tab/></w:r>"
    found = placeholders(run("Borrower: ") + tab * 2, run("Lender: ") + run("A  Bank", line), run("Signed: ") + tab)
    assert [finding.label for finding in found] == ["Borrower: ___"]


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (("Response time", "[15] minutes"), ["[15] minutes"]),
        (("Users", "[15]"), ["Users [15]"]),
        (("[15] users", "Monthly"), ["[15] users"]),
        (("Borrower", "________"), ["Borrower ___"]),
        (("Signature", "________"), []),
        (("[15]", "Guide to Leases, second edition"), []),
    ],
)
def test_what_is_left_open_in_a_table_cell(cells, named):
    row = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in cells)
    findings = on.check(docx(f"<w:tbl><w:tr>{row}</w:tr></w:tbl>"), settings=SIGNING).findings
    assert [finding.label for finding in findings] == named


def test_twenty_in_roman_numerals_is_no_blank():
    assert placeholders("ARTICLE XIX", "Fees are due.", "ARTICLE XX", "This Article XX survives.") == []


def test_a_paragraph_has_one_finding():
    [finding] = placeholders("[Buyer] pays [Seller] on [●].")
    assert finding.message.endswith("The paragraph has 2 more: “[Seller]”, “on [●]”.")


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
