"""Typed references and captions become fields."""

import pytest

from ooxml_numbering.read.load import load
from ooxml_numbering.references import stale_fields
from tests.conversion.documents import converted, fields, left, typed, with_clause_before
from tests.conversion.test_labels import BODY, HEADING
from tests.support.copies import find, tree
from tests.support.word import NORMAL, TRACKED, bookmark, field, paragraph, run


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("clause 1", [("1", "\\w \\h", 0)]),
        ("clause 1.1(b)(ii)", [("1.1(b)(ii)", "\\w \\h", 5)]),
        ("clauses 1.1 to 1.2", [("1.1", "\\w \\h", 1), ("1.2", "\\w \\h", 6)]),
        ("clauses 1.1(a) and (b)", [("1.1(a)", "\\w \\h", 2), ("(b)", "\\n \\h", 3)]),
        ("paragraph 1 of Schedule 1", [("1", "\\w \\h", 11), ("Schedule 1", "\\w \\h", 10)]),
    ],
)
def test_each_number_becomes_a_field(words, expected):
    data = typed(*BODY, f"2.2\tIt is subject to {words}.", "Schedule 1", "1.\tRates", "2.\tTax")
    copy, conversion = converted(data, audited=True)
    assert (fields(copy), conversion.references, conversion.left) == (expected, len(expected), [])


def test_a_field_follows_its_clause():
    copy, _ = converted(typed(*BODY, "2.2\tSee clause 1.2."))
    assert [each.right for each in stale_fields(load(with_clause_before(copy, 1)))] == ["1.3"]


def test_a_label_with_a_word():
    lines = ["Section 1\tPrice", "Section 2\tTerm", "Section 3\tSee Section 1. So do Sections 1 and 2."]
    assert fields(converted(typed(*lines))[0]) == [
        ("Section 1", "\\w \\h", 0), ("1", "\\w \\t \\h", 0), ("2", "\\w \\t \\h", 1),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("first", "second", "words", "expected"),
    [
        ("ARTICLE 1", "ARTICLE 2", "Article 1", ("Article 1", "\\w \\* Lower \\* Caps \\h", 0)),
        ("Article 1", "Article 2", "article 1", ("article 1", "\\w \\* Lower \\h", 0)),
        ("ARTICLE I", "ARTICLE II", "Article I", ("I", "\\w \\t \\h", 0)),  # the next would read "Article Ii"
    ],
)
def test_a_word_in_another_case(first, second, words, expected):
    copy, _ = converted(typed(f"{first}\tPrice", f"{second}\tTerm", f"It is subject to {words} above."))
    assert fields(copy) == [expected]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["§ 1 Miete", "(1) Sie ist fällig.", "(2) Sie ist fest.", "§ 2 Dauer", "Es gilt der § 1 Abs. 2."], ["§ 1"]),
        (["第一条 服务内容", "第二条 合同期限", "第三条 按照第一条的规定付款。"], ["第一条"]),
        (["1. Предмет договора", "1.1. Цена твердая.", "1.2. Оплата по п. 1.1 настоящего Договора."], ["1.1"]),
    ],
)  # fmt: skip
def test_other_languages(lines, expected):
    assert [shown for shown, _, _ in fields(converted(typed(*lines))[0])] == expected


def test_an_inline_item_stays_typed_after_its_clause():
    copy, _ = converted(typed("1.\tIt shall (a) clean and (b) sweep.", "2.\tSee clause 1(b)."))
    assert fields(copy) == [("1", "\\w \\h", 0)]


def test_a_number_that_was_linked_in_pieces_is_so_again():
    citing = paragraph(run("2.\tSee clause ") + run("1") + run("(b)."))
    copy, _ = converted(typed(paragraph(bookmark("old", run("1.\tIt shall:"))), "(a)\tclean;", "(b)\tsweep.", citing))
    assert fields(copy) == [("1", "\\w \\h", 0), ("(b)", "\\n \\h", 2)]


@pytest.mark.parametrize(
    "words", ["clause 9", "clause 1 of the Lease", "section 2 of the Sale of Goods Act 1979", "clause 1 (Term)"]
)
def test_a_dangling_doubtful_or_outward_reference_stays_text(words):
    copy, conversion = converted(typed(*BODY, f"2.2\tIt is subject to {words}."))
    assert (fields(copy), [each.kind for each in conversion.left]) == ([], ["reference"])
    assert conversion.left[0].location == "2.2"


def test_a_number_that_two_clauses_have_stays_text():
    copy, _ = converted(typed("1.\tPrice", "2.\tTerm", "2.\tTitle", "3.\tSee clause 2."))
    assert fields(copy) == []


def test_a_reference_in_a_tracked_change_stays_text():
    inserted = paragraph(run("2.\tSee ") + f"<w:ins {TRACKED}>{run('clause 1')}</w:ins>")
    assert left(converted(typed("1.\tPrice", inserted))[1]) == [("reference", "clause 1")]


def test_a_reference_in_a_footnote_and_across_runs():
    mark = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    note = f'<w:footnote w:id="1">{paragraph(run("See clause 1.", "<w:i/>") + run("2.", "<w:i/>"))}</w:footnote>'
    copy, _ = converted(typed(*BODY, paragraph(run("2.2\tTax") + mark), footnotes=note))
    assert fields(copy, 1) == [("1.2", "\\w \\h", 6)]
    assert all(find(each, "i") for each in find(tree(copy, "footnotes"), "r"))


def test_captions_become_seq_fields_and_references_follow_them():
    lines = ["See Table 2 below.", "Table 1: Rates", "Ten.", "Table 2: Hours", "Nine.", "Table 4: Sites"]
    copy, conversion = converted(typed(*lines), audited=True)
    assert fields(copy) == [
        ("2", "\\h \\* MERGEFORMAT", 3),
        ("1", "\\* ARABIC", "SEQ Table"),
        ("2", "\\* ARABIC", "SEQ Table"),
        ("4", "\\* ARABIC \\r 4", "SEQ Table"),
    ]
    assert (conversion.captions, left(conversion)) == (3, [("fixed-value", "Table 4")])


def test_a_caption_takes_its_chapter_from_heading_1():
    lines = []
    for number in (1, 2):
        lines += [paragraph(f"{number}.\tTitle", style="Heading1"), f"Figure {number}-1: Plan", "See Figure 2-1 too."]
    copy, conversion = converted(typed(*lines, styles=NORMAL + HEADING))
    assert fields(copy)[3:] == [
        ("2", "\\s", "STYLEREF 1"), ("1", "\\* ARABIC \\s 1", "SEQ Figure"), ("2-1", "\\h \\* MERGEFORMAT", 4),
    ]  # fmt: skip
    assert conversion.left == []


def test_a_typed_caption_joins_the_fields_of_its_series_unless_it_would_shift_them():
    def counted(number):
        return paragraph(run("Table ") + field("SEQ Tab \\* ARABIC", number) + run(": Rates"))

    copy, _ = converted(typed(counted("1"), "See Table 1 too.", "Table 2: Hours"))
    assert fields(copy)[1:] == [("1", "\\h \\* MERGEFORMAT", 0), ("2", "\\* ARABIC", "SEQ Tab")]
    _, conversion = converted(typed(counted("1"), "Ten.", "Table 2: Hours", "Nine.", counted("2")))
    assert left(conversion) == [("caption", "Table 2")]


def test_a_reference_never_leads_into_another_form_with_the_same_numbers():
    form = ["1.\tSee clause 2 for the price.", "2.\tThe price is ten.", "3.\tIt is due at once."]
    copy, _ = converted(typed("FORM OF ORDER", *form, "FORM OF RENEWAL", *form))
    assert [target for _, _, target in fields(copy)] == [2, 6]


def draft(*clauses):
    return typed(*(f"{number}.\t{text}" for number, text in enumerate(clauses, 1)))


TERMS = "The supplier cleans the offices.", "The buyer pays each invoice.", "Interest runs under clause 2."


def test_a_reference_that_the_earlier_draft_shows_to_be_outdated_stays_typed():
    later = draft("The buyer hands over the keys.", *TERMS)
    assert converted(later)[1].references == 1
    assert left(converted(later, against=draft(*TERMS))[1]) == [("reference", "clause 2")]


def test_a_letter_that_has_lost_its_clauses_number_stays_typed():
    lines = "1.\tFees", "(a)\tThey are ten.", "(b)\tThey are due at once.", "(c)\tTax is added under Section (b)."
    assert left(converted(typed(*lines))[1]) == [("reference", "Section (b)")]
    assert fields(converted(typed(*lines[:-1], "(c)\tTax is added under Section (b) above."))[0])[0][2] == 2


def test_a_number_that_two_wordings_share_leads_to_the_first():
    first, second = "1.1\tThe price is ten.", "1.1\tThe price is that of the day."
    later = "1.2\tThe buyer pays.", "2.\tTerm", "2.1\tIt is subject to clause 1.1."
    assert fields(converted(typed("1.\tFees", first, "[OR]", second, *later))[0]) == [("1.1", "\\w \\h", 1)]
    assert fields(converted(typed("1.\tFees", first, second, *later))[0]) == []


@pytest.mark.parametrize(("second", "expected"), [("The buyer gives access.", []), ("", [("reference", "clause 3")])])
def test_a_reference_that_may_be_older_than_an_empty_clause_stays_typed(second, expected):
    lines = TERMS[0], second, TERMS[1], "Interest runs under clause 3, and tax under clause 1."
    _, conversion = converted(typed(*(paragraph(line, level=0) for line in lines)))
    assert left(conversion) == expected


def test_none_is_linked_if_that_would_change_the_findings(monkeypatch):
    monkeypatch.setattr("ooxml_numbering.conversion.linking.changed_findings", lambda *_: [2])
    assert left(converted(draft(*TERMS))[1]) == [("reference", "clause 2")]


def test_the_clause_that_holds_a_dangling_item_stays_typed_with_it():
    _, conversion = converted(typed(*BODY, "2.2\tSee paragraph (f) of clause 1.1, and also clause 1.2."))
    assert ([text for _, text in left(conversion)], conversion.references) == (["paragraph (f)", "clause 1.1"], 1)
