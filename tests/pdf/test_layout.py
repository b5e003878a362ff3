"""Paragraphs are rebuilt from where the words of a PDF stand."""

import random

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from tests.pdf.printing import LEFT, LETTER, Words, flow, pdf

PROSE = (
    "The Supplier shall deliver the goods to the address that the Buyer names in its order, and shall bear every "
    "risk of loss or damage until the Buyer has signed for them."
)
TOPICS = "Delivery Payment Warranty Notices Insurance Audit Privacy Disputes Waiver Assignment Term Law".split()
CLAUSES = [f"{number}.\t{topic}. {PROSE}" for number, topic in enumerate(TOPICS, 1)]


def texts(*pages, **keys):
    return [paragraph.text for paragraph in load(pdf(*pages, **keys)).main.paragraphs if paragraph.text]


def in_pages(drawn, lines):
    """Words that were set on one long page with no gaps, cut into pages of so many lines."""
    pages = {}
    for words in drawn:
        page, y = divmod(words.y - 100, 12 * lines)
        pages.setdefault(page, []).append(words._replace(y=100 + y))
    return list(pages.values())


@pytest.mark.parametrize(("gap", "leading"), [(0, 12), (6, 12), (0, 24), (12, 18)])
def test_lines_are_joined_whatever_the_spacing(gap, leading):
    assert texts(flow(*CLAUSES[:6], gap=gap, leading=leading)) == CLAUSES[:6]


def test_the_order_of_drawing_does_not_matter():
    drawn = flow(*CLAUSES[:5])
    random.Random(1).shuffle(drawn)
    assert texts(drawn) == CLAUSES[:5]


def test_a_paragraph_runs_over_running_heads_page_numbers_and_stamps():
    pages = in_pages(flow(*CLAUSES, gap=0), 8)
    for number, page in enumerate(pages, 1):
        page += [Words(LEFT, 40, "Supply Agreement (2031)"), Words(260, 780, f"Page {number} of {len(pages)}")]
        page += [Words(290, 800, f"- {number} -"), Words(150, 200, "DRAFT", 60, turn="0.7 0.7 -0.7 0.7")]
        page += [Words(30, 400, "Envelope 4471", turn="0 1 -1 0"), Words(200, 160, "COPY", 60)]
    assert texts(*pages) == CLAUSES


def test_findings_and_clauses_give_their_page():
    wrong = [*CLAUSES[:2], f"3.\tWarranty. {PROSE} {PROSE} See clause 19.", *CLAUSES[4:6]]
    data = pdf(*in_pages(flow(*wrong, gap=0), 7))
    assert [(each.type, each.page) for each in on.check(data).findings] == [("dangling-reference", 2), ("skip", 2)]
    assert [(each.citation, each.page) for each in on.outline(data).clauses] == [
        ("1", 1), ("2", 1), ("3", 1), ("5", 2), ("6", 3),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("end", "start"),
    [
        ("within thirty", "(30) days."),
        ("under clause", "2.1. It is due at once."),
        ("by 1 January", "2031. It is due at once."),
        ("(a) in cash; or", "(b) by transfer."),
        ("as set out in", "Schedule 1 (Fees)."),
    ],
)
def test_a_number_that_falls_at_the_start_of_a_line_is_no_label(end, start):
    first = "Payment. The Buyer shall pay the whole of the price, and all tax"[: 64 - len(end)].rstrip() + " " + end
    page = [*flow(CLAUSES[0], gap=0), Words(LEFT, 136, "2."), Words(102, 136, first), Words(102, 148, start)]
    assert texts([*page, *flow(CLAUSES[2], y=160)]) == [CLAUSES[0], f"2.\t{first} {start}", CLAUSES[2]]


def test_a_wrong_number_after_a_full_line_still_opens_a_clause():
    lines = [f"{number}. The Buyer shall pay each invoice in full and on the day it is due." for number in (1, 2, 2, 4)]
    assert texts([Words(LEFT, 100 + 12 * at, line) for at, line in enumerate(lines)]) == lines


@pytest.mark.parametrize("order", [list, lambda drawn: sorted(drawn, key=lambda words: words.y)])
def test_two_columns_are_read_one_after_the_other(order):
    left, right = in_pages(flow(*CLAUSES[:7], width=38, gap=0), 22)
    drawn = [Words(220, 70, "TERMS AND CONDITIONS"), *left, *(words._replace(x=words.x + 250) for words in right)]
    assert texts(order(drawn)) == ["TERMS AND CONDITIONS", *CLAUSES[:7]]


def test_a_table_is_read_cell_by_cell():
    rows = [("Goods", PROSE), ("Price and taxes", "The sum in the order."), ("Site", PROSE)]
    page = []
    for at, (term, meaning) in enumerate(rows):
        page += [*flow(term, y=100 + 70 * at, width=10), *flow(meaning, x=200, y=100 + 70 * at, width=50)]
    blocks = on.outline(pdf(page)).blocks
    assert [(each.row, each.column, each.text) for each in blocks] == [
        (row, column, text) for row, cells in enumerate(rows) for column, text in enumerate(cells)
    ]


def test_a_translation_beside_each_clause_is_no_repeat():
    german = "Der Lieferant liefert die Waren an die Anschrift, die der Käufer in der Bestellung nennt."
    page = []
    for at, clause in enumerate(CLAUSES[:5]):
        page += flow(clause, y=100 + 90 * at, width=38) + flow(f"{at + 1}.\t{german}", x=322, y=100 + 90 * at, width=38)
    assert texts(page)[:3] == [CLAUSES[0], f"1.\t{german}", CLAUSES[1]]
    assert on.check(pdf(page)).findings == []


def test_a_heading_in_the_margin_does_not_hide_its_clause():
    page = [*flow(f"1.1\t{PROSE}", f"1.2\t{PROSE}", f"1.3\t{PROSE}", x=180, width=55), Words(LEFT, 154, "Risk")]
    assert [clause.citation for clause in on.outline(pdf(page)).clauses] == ["1.1", "1.2", "1.3"]


def test_a_label_that_is_centred_beside_its_paragraph_opens_it():
    drawn = flow(*CLAUSES[:3], gap=12)
    assert texts([words._replace(y=words.y + 12) if words.x == LEFT else words for words in drawn]) == CLAUSES[:3]


def test_a_label_that_touches_its_words_is_parted_from_them():
    page = [
        Words(LEFT, 100, "3.6"),
        Words(LEFT + 18.5, 100, "A copy of the plan is kept."),
        Words(LEFT, 130, "3.6A Tax"),
    ]
    assert texts(page) == ["3.6\tA copy of the plan is kept.", "3.6A Tax"]


@pytest.mark.parametrize("every", [1, 5])
def test_line_numbers_are_set_aside(every):
    numbers = [Words(40, 88 + 12 * line, str(line)) for line in range(every, 25, every)]
    assert texts([*flow(*CLAUSES[:8], gap=0), *numbers]) == CLAUSES[:8]


def test_a_list_of_short_items_is_not_taken_for_line_numbers():
    items = [f"{number}\t{topic}" for number, topic in enumerate(TOPICS, 1)]
    assert texts(flow(*items, gap=0)) == items


def test_headings_and_rows_that_look_alike_on_each_page_are_kept():
    pages = [
        [Words(260, 60, f"Schedule {page}"), *flow(CLAUSES[0], f"Lot {9 * page} is sold.", gap=20)]
        for page in (1, 2, 3)
    ]
    assert texts(*pages) == [
        text for page in (1, 2, 3) for text in (f"Schedule {page}", CLAUSES[0], f"Lot {9 * page} is sold.")
    ]


def test_a_footnote_is_no_part_of_the_body_and_its_mark_no_part_of_a_number():
    first, second = in_pages(flow("1.\tThis is subject to clause 2", *CLAUSES[1:5], gap=0), 9)
    first += [Words(102 + 27 * LETTER, 96, "1", 6), Words(LEFT, 757, "1", 5), Words(80, 760, "To be agreed with", 8)]
    second += [Words(LEFT, 760, "the insurers.", 8)]
    assert texts(first, second) == ["1.\tThis is subject to clause 2", *CLAUSES[1:5]]
    notes = on.outline(pdf(first, second)).notes
    assert [(note.label, note.text, note.offset) for note in notes] == [("1", "To be agreed with the insurers.", 27)]


def test_a_contents_page_is_not_read_as_clauses():
    contents = [Words(260, 70, "Contents")]
    for at, topic in enumerate(TOPICS[:4]):
        contents += [*flow(f"{at + 1}.\t{topic}", y=100 + 14 * at), Words(500, 100 + 14 * at, "2")]
    data = pdf(contents, flow(*CLAUSES[:4]))
    assert [clause.page for clause in on.outline(data).clauses] == [2] * 4 and on.check(data).findings == []


def test_a_page_that_is_turned_is_read_as_it_is_shown():
    turned = [Words(words.y, 842 - words.x, words.text, turn="0 1 -1 0") for words in flow(*CLAUSES[:4])]
    assert texts(turned, page_keys="/Rotate 90") == CLAUSES[:4]


def test_a_hyphen_at_the_end_of_a_line_goes_if_the_word_has_none_elsewhere():
    lines = [
        "The insurance is renewed each year. The Supplier proves its insur-",
        "ance to the Buyer, which treats that proof as it would any other non-",
        "public paper.",
    ]
    assert texts([Words(LEFT, 100 + 12 * at, line) for at, line in enumerate(lines)]) == [
        "The insurance is renewed each year. The Supplier proves its insurance to the Buyer, which treats that proof "
        "as it would any other non-public paper."
    ]


@pytest.mark.parametrize("brackets", ["()", ")("])
def test_hebrew_is_read_from_the_right_with_its_numbers_and_brackets(brackets):
    def drawn(right, y, shown):
        shown = shown.translate(str.maketrans("()", brackets))
        return Words(right - LETTER * len(shown), y, shown, font="hebrew")

    page = [drawn(520, 100, ".1"), drawn(490, 100, ".(א)12.3 ףיעס יפל םלשי רכושה")]
    page += [drawn(490, 120, "(ב)"), drawn(460, 120, ".םוי 30 ךות")]
    assert texts(page) == ["1.\tהשוכר ישלם לפי סעיף 12.3(א).", "(ב)\tתוך 30 יום."]


def test_labels_lists_the_printed_numbers():
    data = pdf(flow(CLAUSES[0], "(a)\tby road; or", "(b)\tby rail.", CLAUSES[1]))
    assert [(each.label, each.level, each.values) for each in on.labels(data)] == [
        ("1.", 0, (1,)), ("(a)", 1, (1, 1)), ("(b)", 1, (1, 2)), ("2.", 0, (2,)),
    ]  # fmt: skip


def test_a_label_under_a_centred_heading_stays_with_its_own_words():
    page = [*flow(CLAUSES[0]), Words(260, 160, "GENERAL TERMS"), *flow(CLAUSES[1], y=172)]
    assert texts(page) == [CLAUSES[0], "GENERAL TERMS", CLAUSES[1]]


def test_a_reference_that_ends_a_sentence_at_the_start_of_a_line_is_no_heading():
    first = "The Buyer shall pay the whole of the price on the terms set out in this"
    page = [Words(LEFT, 100, first), Words(LEFT, 112, "Section 5."), Words(LEFT + 12 * LETTER, 112, "It is due.")]
    assert [text.split() for text in texts(page)] == [f"{first} Section 5. It is due.".split()]


def test_a_running_head_may_name_its_schedule_and_count_the_pages():
    pages = in_pages(flow(*CLAUSES, gap=0), 12)
    for number, page in enumerate(pages, 7):
        page += [b"BT /plain 10 Tf 72 802 Td [(Schedule 2: Fees and other sums) -22000 (%d)] TJ ET" % number]
    assert texts(*pages) == CLAUSES
